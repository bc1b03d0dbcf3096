"""RLCard's UNO on `house-color-cards`, with 2 to 10 seats."""

import random
from copy import copy
from unittest.mock import patch

from rlcard.games.uno.game import UnoGame
from rlcard.games.uno.utils import init_deck
from runner import cards_to, check_hand, main

from fairdeal.simulation import LocalTable

COLORS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
RANKS = {"draw_2": "draw2", "wild_draw_4": "wild-draw4"}


def face(card):
    rank = RANKS.get(card.trait, card.trait)
    return rank if card.type == "wild" else f"{COLORS[card.color]}-{rank}"


CARDS = {face(card): card for card in init_deck()}


def play(draws):
    game = UnoGame(num_players=random.randint(2, 10))
    table = LocalTable("house-color-cards", game.num_players, {"draws": draws})
    opening = table.deal()
    # The engine's player 0 always starts, so it sits where the roll fell.
    (first,) = opening.rolled[0].values
    seats = [(first + player) % game.num_players for player in range(game.num_players)]

    class Deck:
        def __len__(self):
            return 108  # The engine must never reshuffle. fairdeal does, when its stock runs out.

        def pop(self):
            seat = seats[game.get_player_id()]
            (card,) = cards_to(table.move(seat, "draw", auto=False), "hand", seat)
            return copy(CARDS[card])  # The engine writes the chosen colour on a wild.

    class Dealer:
        deck = Deck()

        def deal_cards(self, player, count):
            seat, penalty = seats[player.player_id], {2: "draw-two", 4: "draw-four"}.get(count)
            step = table.move(seat, penalty, auto=True) if penalty else opening
            player.hand += [copy(CARDS[card]) for card in cards_to(step, "hand", seat)]

        def flip_top_card(self):
            (card,) = cards_to(opening, "discards")
            while card == "wild-draw4":  # The engine would put it back into the stock.
                (card,) = cards_to(table.move(first, "turn-another", auto=True), "discards")
            return copy(CARDS[card])

    class Pile(list):
        """Logs each card as it lands, which is before the engine deals the penalty for it."""

        def append(self, card):
            super().append(card)
            move, args = ("wild", {"color": COLORS[card.color]}) if card.type == "wild" else ("play", {})
            # A drawn card that fits is played by the engine, which does not ask the player.
            table.move(seats[game.get_player_id()], move, [face(card)], args, auto=action == "draw")

    with patch("rlcard.games.uno.game.Dealer", return_value=Dealer()):
        game.init_game()
    game.round.played_cards = Pile(game.round.played_cards)

    while not game.is_over():
        action = random.choice(game.get_legal_actions())
        game.step(action)
        for seat, player in zip(seats, game.players, strict=True):
            check_hand(table, seat, map(face, player.hand))
    table.close()
    return table


if __name__ == "__main__":
    main(play)
