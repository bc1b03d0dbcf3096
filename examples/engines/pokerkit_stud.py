"""pokerkit's fixed-limit seven-card stud on `stud`, with 2 to 7 seats."""

from poker_betting import AUTOMATIONS, UNKNOWN, deal_holes, play_on, uneven_stacks
from pokerkit import FixedLimitSevenCardStud, Mode
from runner import main

from fairdeal.simulation import LocalTable

GAME = FixedLimitSevenCardStud(AUTOMATIONS, True, 1, bring_in=2, small_bet=4, big_bet=8, mode=Mode.CASH_GAME)
STREETS = {1: "fourth", 2: "fifth", 3: "sixth", 4: "seventh"}


def play(draws, mode="dealer"):
    stacks = uneven_stacks(most_seats=7)
    state = GAME(stacks, len(stacks))
    table = LocalTable("stud", len(stacks), {"draws": draws}, mode=mode)

    opening = table.deal()
    play_on(state, table)  # The antes are posted.
    deal_holes(state, opening)  # The two closed cards come first, as the engine expects.

    while play_on(state, table):
        state.burn_card(UNKNOWN)
        deal_holes(state, table.move(None, STREETS[state.street_index]))

    table.close()
    return table


if __name__ == "__main__":
    main(play)
