"""Cards, decks and the rules that decide who gets which card."""
