"""pokerkit's no-limit deuce-to-seven single draw on `five-card-draw`, with 2 to 5 seats."""

import random

from poker_betting import AUTOMATIONS, UNKNOWN, deal_holes, play_on, spelled, uneven_stacks
from pokerkit import Mode, NoLimitDeuceToSevenLowballSingleDraw
from runner import cards_to, main

from fairdeal.simulation import LocalTable

GAME = NoLimitDeuceToSevenLowballSingleDraw(AUTOMATIONS, True, 0, (1, 2), min_bet=2, mode=Mode.CASH_GAME)


def play(draws, mode="dealer"):
    stacks = uneven_stacks(most_seats=5)
    state = GAME(stacks, len(stacks))
    table = LocalTable("five-card-draw", len(stacks), {"draws": draws}, mode=mode)

    opening = table.deal()
    play_on(state, table)  # The blinds are posted.
    deal_holes(state, opening)

    if play_on(state, table):
        table.move(None, "open-draw")
        # fairdeal replaces a seat's discards at once. The engine takes the new cards when all have discarded.
        replacements = []
        while (seat := state.stand_patter_or_discarder_index) is not None:
            discards = random.sample(table.players[seat].hand, random.randint(0, 5))
            replacements.append(step := table.move(seat, "draw", discards, auto=False))
            state.stand_pat_or_discard(spelled(cards_to(step, "muck")))
        state.burn_card(UNKNOWN)
        for step in replacements:
            deal_holes(state, step)
        play_on(state, table)

    assert not state.status
    table.close()
    return table


if __name__ == "__main__":
    main(play)
