"""pokerkit's no-limit deuce-to-seven single draw on `five-card-draw`, with 2 to 5 seats."""

import random

from poker_betting import AUTOMATIONS, UNKNOWN, deal_holes, faces, play_on, uneven_stacks
from pokerkit import Mode, NoLimitDeuceToSevenLowballSingleDraw
from runner import main

from fairdeal.simulation import LocalTable

GAME = NoLimitDeuceToSevenLowballSingleDraw(AUTOMATIONS, True, 0, (1, 2), min_bet=2, mode=Mode.CASH_GAME)


def play(draws):
    stacks = uneven_stacks(most_seats=5)
    state = GAME(stacks, len(stacks))
    table = LocalTable("five-card-draw", len(stacks), {"draws": draws})

    opening = table.deal()
    play_on(state, table)  # The blinds are posted.
    deal_holes(state, opening)

    if play_on(state, table):
        table.move(None, "open-draw")
        # fairdeal replaces a seat's discards at once. The engine takes the new cards when all have discarded.
        replacements = []
        while (seat := state.stand_patter_or_discarder_index) is not None:
            discards = random.sample(state.hole_cards[seat], random.randint(0, 5))
            state.stand_pat_or_discard(discards)
            replacements.append(table.move(seat, "draw", faces(discards), auto=False))
        state.burn_card(UNKNOWN)
        for step in replacements:
            deal_holes(state, step)
        play_on(state, table)

    assert not state.status
    table.close()
    return table


if __name__ == "__main__":
    main(play)
