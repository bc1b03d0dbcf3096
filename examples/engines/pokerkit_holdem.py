"""pokerkit's no-limit hold'em on `house-holdem`, with 2 to 10 seats, all-ins and running it twice."""

from poker_betting import AUTOMATIONS, STREETS, UNKNOWN, deal_holes, faces, play_on, uneven_stacks
from pokerkit import Mode, NoLimitTexasHoldem
from runner import cards_to, main

from fairdeal.simulation import LocalTable

# Only a cash game lets the seats run it twice.
GAME = NoLimitTexasHoldem(AUTOMATIONS, True, 0, (1, 2), min_bet=2, mode=Mode.CASH_GAME)


def play(draws, mode="dealer"):
    stacks = uneven_stacks(most_seats=10)
    table = LocalTable("house-holdem", len(stacks), {"draws": draws}, mode=mode)
    play_hand(table, stacks)
    return table


def play_hand(table, stacks):
    """Play one hand, and give the stacks after it."""
    state = GAME(stacks, len(stacks))
    opening = table.deal()
    play_on(state, table)  # The blinds are posted.
    deal_holes(state, opening)

    board, second_board = [], []
    while play_on(state, table):
        street = STREETS[state.street_index]
        if len(board) < 5:
            cards = cards_to(table.move(None, street), "board")
            board += cards
        else:
            cards = cards_to(table.move(None, f"second-{street}"), "second-board")
            second_board += cards
        state.burn_card(UNKNOWN)
        state.deal_board("".join(cards))

    # The engine's second board starts with the cards that were out before the all-in.
    assert faces(state.get_board_cards(0)) == board
    if second_board:
        assert faces(state.get_board_cards(1)) == board[: 5 - len(second_board)] + second_board
    table.close()
    return state.stacks


if __name__ == "__main__":
    main(play)
