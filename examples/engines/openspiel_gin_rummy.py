"""OpenSpiel's `gin_rummy` on a definition of its own, gin-rummy.json."""

import random
import re
from pathlib import Path

import pyspiel
from openspiel_chance import named_actions, tell
from runner import cards_to, check_hand, main

from fairdeal.files import read_game
from fairdeal.simulation import LocalTable

GAME = pyspiel.load_game("gin_rummy")
DEFINITION = read_game(Path(__file__).with_name("gin-rummy.json"))
MOVES = {"Draw upcard": "take", "Pass": "pass", "Knock": "knock"}


def choose(state, care):
    """Blind play almost never gets to knock. So with the chance `care`, the agent sheds the most deadwood."""
    seat, moves = state.current_player(), named_actions(state)
    if "Knock" in moves:
        return "Knock"
    if "Draw upcard" in moves or random.random() > care:
        return random.choice(list(moves))
    return min(moves, key=lambda move: (state.child(moves[move]).deadwood()[seat], random.random()))


def play(draws):
    state, table = GAME.new_initial_state(), LocalTable(DEFINITION, 2, {"draws": draws})
    for moved in table.deal().moved:  # Seat 0's hand, seat 1's and the upcard come in the engine's order.
        for card in moved.cards:
            tell(state, card)

    care = random.random()
    while not state.is_terminal():
        seat, move = state.current_player(), choose(state, care)
        state.apply_action(named_actions(state)[move])
        held = len(table.dealer.hand(seat))
        if move == "Draw upcard" and state.is_terminal():
            break  # It was one upcard too many, and the engine has called the game off.
        if move == "Knock" and held == 10:  # When the stock is down to two, a knock includes the upcard.
            table.move(seat, "take", auto=False)
        if move == "Draw stock":
            tell(state, *cards_to(table.move(seat, "draw", auto=False), "hand", seat))
        elif move in MOVES:
            table.move(seat, MOVES[move], auto=False)
        else:
            table.move(seat, "discard" if held == 11 else "lay", re.findall("..", move), auto=False)
        for each, hand in enumerate(state.to_dict()["hands"]):
            check_hand(table, each, hand)

    if any(state.knocked()):
        for each in (0, 1):
            table.move(each, "show", auto=True)
    elif state.stock_size() > 2:  # The engine calls a game off when the seats go on taking the upcard.
        table.move(seat, "stalemate", auto=True)
    table.close()
    return table


if __name__ == "__main__":
    main(play)
