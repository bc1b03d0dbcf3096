"""OpenSpiel's `blackjack` on the built-in game, whose draws are always fresh."""

import pyspiel
from openspiel_chance import act, tell
from runner import cards_to, check_hand, main

from fairdeal.simulation import LocalTable

GAME = pyspiel.load_game("blackjack")
RULES = {"decks": 1, "one_round": True, "peek": False, "hit_on_21": True}


def spell(face):
    return face[::-1].upper()


def play(_draws):
    state, table = GAME.new_initial_state(), LocalTable("blackjack", 1, RULES)
    table.deal()
    table.move(0, "bet", args={"amount": 1}, auto=False)

    dealt = table.move(None, "deal")
    upcard, hole = cards_to(dealt, "house")
    for face in [*cards_to(dealt, "hand", 0), hole, upcard]:  # The engine hides the house's first card.
        tell(state, spell(face))
    assert pyspiel.blackjack.card_to_string(state.dealers_visible_card()) == spell(upcard)

    while not state.is_terminal():
        if state.is_chance_node():
            step = table.move(None, "draw")  # fairdeal refuses this if the house must stand.
        else:
            seat, move = act(state)
            step = table.move(seat, move.lower(), auto=False)
        for moved in step.moved:
            tell(state, spell(moved.cards[0]))
        check_hand(table, 0, pyspiel.blackjack.cards_to_strings(state.cards(0), 0), spell)

    table.move(None, "stand")  # And it refuses this if the house must draw.
    table.close()
    return table


if __name__ == "__main__":
    main(play)
