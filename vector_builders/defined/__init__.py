"""Vectors of defined games, blackjack and baccarat. They follow scripts, so no bot has a part in them."""
