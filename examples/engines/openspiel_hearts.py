"""OpenSpiel's `hearts` on a definition of its own, hearts.json."""

from pathlib import Path

import pyspiel
from openspiel_chance import act, tell
from runner import cards_to, check_hand, main

from fairdeal.files import read_game
from fairdeal.simulation import LocalTable

GAME = pyspiel.load_game("hearts")
DEFINITION = read_game(Path(__file__).with_name("hearts.json"))
DIRECTIONS = ["No Pass", "Left", "Across", "Right"]


def play(draws):
    state, table = GAME.new_initial_state(), LocalTable(DEFINITION, 4, {"draws": draws})
    opening = table.deal()

    direction = DIRECTIONS[opening.rolled[0].values[0]]
    tell(state, direction)
    for cards in zip(*(cards_to(opening, "hand", seat) for seat in range(4)), strict=True):
        for card in cards:  # The engine deals round the table.
            tell(state, card.upper())

    # The cards wait face down until all have passed, so no seat chooses after seeing what it gets.
    for seat in range(4):
        if direction == "No Pass":
            table.move(seat, "keep", auto=True)
        else:
            table.move(seat, f"pass-{direction.lower()}", [face(act(state)[1]) for _ in range(3)], auto=False)
    table.move(None, "hand-over")

    while not state.is_terminal():
        for seat, hand in enumerate(state.to_dict()["hands"]):
            check_hand(table, seat, map(face, hand))
        seat, card = act(state)
        table.move(seat, "play", [face(card)], auto=False)
    table.close()
    return table


def face(card):
    """The engine writes `TH` where fairdeal writes `Th`."""
    return card[0] + card[1].lower()


if __name__ == "__main__":
    main(play)
