"""What the three pokerkit adapters share: all that happens between two rounds of dealing."""

import random

from pokerkit import Automation
from runner import check_hand

from fairdeal import HIDDEN

# The engine still moves the chips by itself. It no longer deals, since its cards come from fairdeal.
AUTOMATIONS = (
    Automation.BET_COLLECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)
# fairdeal burns no cards, so the engine burns unknown ones. At a blind table it deals them too.
UNKNOWN = "??"
STREETS = {1: "flop", 2: "turn", 3: "river"}


def uneven_stacks(most_seats):
    """Some are too short for a forced bet, and some are deep."""
    return [random.randint(1, random.choice([10, 100, 400])) for _ in range(random.randint(2, most_seats))]


def faces(cards):
    """pokerkit writes a card as fairdeal does."""
    return [repr(card) for card in cards]


def spell(face):
    return UNKNOWN if face == HIDDEN else face


def spelled(cards):
    return "".join(map(spell, cards))


def deal_holes(state, step):
    for moved in step.moved:
        if moved.target == "hand":
            state.deal_hole(spelled(moved.cards), moved.target_seat)


def play_on(state, table):
    """Play until the engine wants cards, and say whether it does. If not, the hand is over."""

    def wager(action, operation, auto=False):
        # A seat that is all in rests, so the next street does not wait for it.
        seat = operation.player_index
        action = action if state.stacks[seat] else "all-in"
        table.move(seat, action, args={"amount": operation.amount}, auto=auto)

    while state.can_post_ante():
        wager("post", state.post_ante(), auto=True)
    while state.can_post_blind_or_straddle():
        wager("post", state.post_blind_or_straddle(), auto=True)
    if state.can_post_bring_in():
        wager("post", state.post_bring_in(), auto=True)

    while (seat := state.actor_index) is not None:
        choice, to_call = random.random(), state.checking_or_calling_amount
        if choice < 0.2 and to_call:
            state.fold()
            table.move(seat, "fold", auto=False)
        elif choice > 0.8 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            amount = random.choice([least, least, random.randint(least, most), most])
            wager("raise" if any(state.bets) else "bet", state.complete_bet_or_raise_to(amount))
        elif to_call:
            wager("call", state.check_or_call())
        else:
            state.check_or_call()
            table.move(seat, "check", auto=False)

    while state.can_select_runout_count():
        vote = state.select_runout_count(random.choices([2, 1], weights=[9, 1])[0])
        if state.runout_count == 2 and not state.can_select_runout_count():
            table.move(vote.player_index, f"twice-from-{STREETS[state.street_index + 1]}", auto=False)

    while (seat := state.showdown_index) is not None:
        if not all(state.hole_cards[seat]):
            # Only the player can show cards that the server does not know. The engine then learns them.
            table.move(seat, "show", table.players[seat].hand, auto=False)
            state.show_or_muck_hole_cards(spelled(table.dealer.hand(seat)))
        elif shown := state.show_or_muck_hole_cards().hole_cards:
            table.move(seat, "show", faces(shown), auto=True)

    # The engine throws away the cards of a seat that folds or loses.
    for seat, cards in enumerate(state.hole_cards):
        if cards:
            check_hand(table, seat, faces(cards), spell)
    return state.status
