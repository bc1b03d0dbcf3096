"""RLCard's mahjong on `house-mahjong`. The engine has no flowers, so they are replaced as they come."""

import random
from unittest.mock import patch

from rlcard.games.mahjong.game import MahjongGame
from rlcard.games.mahjong.utils import init_deck
from runner import cards_to, check_hand, main

from fairdeal.simulation import LocalTable

SUITS = {"characters": "m", "dots": "p", "bamboo": "s"}
HONOURS = ["east", "south", "west", "north", "white", "green", "red"]


def face(tile):
    return tile.trait + SUITS[tile.type] if tile.type in SUITS else f"{HONOURS.index(tile.trait) + 1}z"


WALL = init_deck()
TILES = {face(tile): tile for tile in WALL}


def play(draws):
    game, table = MahjongGame(), LocalTable("house-mahjong", 4, {"draws": draws})
    opening = table.deal()

    class Dealer:
        def __init__(self):
            self.deck, self.table = list(WALL), []  # The engine's game ends when this deck is empty.

        def deal_cards(self, player, count):
            seat = player.player_id
            drawn = cards_to(opening if count == 13 else table.move(seat, "draw", auto=True), "hand", seat)
            while flowers := [each for each in drawn if each not in TILES]:
                drawn = [each for each in drawn if each in TILES]
                drawn += cards_to(table.move(seat, "flower", flowers, auto=True), "hand", seat)
            for each in drawn:
                self.deck.remove(TILES[each])
                player.hand.append(TILES[each])

    with patch("rlcard.games.mahjong.game.Dealer", return_value=Dealer()):
        state, seat = game.init_game()

    while not game.is_over():
        # A move is logged before the engine makes it, since the engine goes straight on to the next draw.
        action = random.choice(game.get_legal_actions(state))
        if action == "stand":
            table.move(seat, "pass", auto=False)
        elif action in ("chow", "pong", "gong"):
            table.move(seat, "claim", [face(tile) for tile in state["action_cards"][:-1]], auto=False)
        else:
            table.move(seat, "discard", [face(action)], auto=False)
        state, seat = game.step(action)
        for player in game.players:
            check_hand(table, player.player_id, map(face, player.hand))

    if game.winner != -1:
        table.move(game.winner, "win", auto=True)
    table.close()
    return table


if __name__ == "__main__":
    main(play)
