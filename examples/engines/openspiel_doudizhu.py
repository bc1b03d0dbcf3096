"""OpenSpiel's `dou_dizhu` on `house-doudizhu`."""

import re

import pyspiel
from openspiel_chance import act, tell
from runner import cards_to, check_hand, main

from fairdeal.simulation import LocalTable

GAME = pyspiel.load_game("dou_dizhu")
JOKERS = {"SJ": "(BWJ)", "BJ": "(CJ)"}


def rank(face):
    return JOKERS.get(face, face[0])


def ranks_in(text):
    return re.findall(r"\(\w+\)|\w", text)


def pick(hand, ranks):
    """The engine plays ranks, so any suits will do."""
    of_rank = {each: [face for face in hand if rank(face) == each] for each in ranks}
    return [of_rank[each].pop() for each in ranks]


def play(draws):
    state, table = GAME.new_initial_state(), LocalTable("house-doudizhu", 3, {"draws": draws})
    opening = table.deal()

    # The engine deals round the table, and whoever gets the face-up card bids first. So the roll places it.
    (first,) = opening.rolled[0].values
    tell(state, f"Decide first card up position {first}")
    hands = [cards_to(opening, "hand", seat) for seat in range(3)]
    for cards in zip(*hands, strict=True):
        for face in cards:
            tell(state, "Deal " + JOKERS.get(face, face[::-1].upper()))
    assert state.current_player() == first
    table.move(first, "show", hands[first][:1], auto=True)

    while not state.is_terminal():
        seat, move = act(state)
        if move == "Pass":
            table.move(seat, "pass", auto=False)
        elif move.startswith("Bid"):
            table.move(seat, "bid", args={"points": int(move[-1])}, auto=False)
        else:
            table.move(seat, "play", pick(table.dealer.hand(seat), ranks_in(move)), auto=False)

        for seat in range(3):
            held = ranks_in(state.observation_string(seat).splitlines()[0].removeprefix("My hand "))
            if len(held) == 20 and "take" in table.dealer.status.moves[seat]:  # The bidding is over.
                table.move(seat, "take", auto=True)
            check_hand(table, seat, held, spell=rank)
    table.close()
    return table


if __name__ == "__main__":
    main(play)
