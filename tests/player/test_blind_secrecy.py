"""The dealer and the other seats pool all that they hold, secrets included, to read seat 0's cards."""

from base64 import b64decode

import pytest

from fairdeal.core.hashes import lock_hash
from fairdeal.crypto import shares
from fairdeal.crypto.hashing import split
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.games import create_game
from tests.player.blind_tables import BlindTable, definition

HOLDEM_HAND, HOLDEM_BOARDS = {0, 3}, set(range(6, 16))


def readable(table, secrets_of=(1, 2)):
    """The card at each position that these seats' secrets open, with any point that seat 0 has ever sent."""
    (lock,) = table.entries("lock")
    keys = [
        SeatKey(bytes.fromhex(line["value"]), bytes.fromhex(lock_hash(lock)), seat)
        for seat in secrets_of
        for line in table.lines(seat, "secret")
    ]
    sent = {b64decode(message.get("choice", message).get("points", "")) for message in table.sent[0]}
    candidates = [[], *([point] for points in sent for point in split(points, 32))]
    game = table.entries("header")[0]["game"]
    faces = create_game(game["definition"], {}).faces
    cards, found = tuple(range(len(faces))), {}
    for position, ciphertext in enumerate(split(b64decode(table.entries("shuffle")[-1]["deck"]), 64)):
        own = [key.shares_of(ciphertext) for key in keys]
        for candidate in candidates:
            if (card := shares.card_of(ciphertext, own + candidate, cards)) is not None:
                found[position] = faces[card]
    return found


def folded(table):
    table.move(0, "fold")


def timed_out(table):
    table.step(table.dealer.move(0, "fold", auto=True))


def left(table):
    table.move(0, "fold")
    assert table.players[0].may_leave
    table.silent.add(0)
    for street in ("flop", "turn", "river"):
        table.move(1, "check")
        table.move(2, "check")
        table.move(None, street)
    for seat in (1, 2):
        table.move(seat, "show", table.players[seat].hand)
    table.close()


def aborted(table):
    table.step(table.dealer.abort())


def stalled_at_the_flop(table):
    for seat in table.players:
        table.move(seat, "check")
    table.silent.add(2)
    table.move(None, "flop")
    table.step(table.dealer.stall())


@pytest.mark.parametrize(
    ("ending", "board"),
    [
        pytest.param(folded, HOLDEM_BOARDS, marks=pytest.mark.exhaustive),
        pytest.param(timed_out, HOLDEM_BOARDS, marks=pytest.mark.exhaustive),
        (left, HOLDEM_BOARDS),
        pytest.param(aborted, set(), marks=pytest.mark.exhaustive),
        pytest.param(stalled_at_the_flop, {6, 8, 10}, marks=pytest.mark.exhaustive),
    ],
)
def test_they_read_their_own_cards_and_those_whose_share_seat_0_gave_and_no_other(ending, board):
    table = BlindTable("house-holdem").deal()
    hand = table.players[0].hand
    ending(table)
    pooled = readable(table)
    assert pooled.keys() == {1, 2, 4, 5} | board
    assert sorted(pooled[slot] for slot in (1, 4)) == sorted(table.players[1].hand)
    # The same attempt opens every card once it has seat 0's secret, so it is that secret alone that it lacks.
    whole = readable(table, secrets_of=(0, 1, 2))
    assert (len(set(whole.values())), {whole[slot] for slot in HOLDEM_HAND}) == (52, set(hand))

    (secret,) = table.lines(0, "secret")
    held = table.journal + table.receipts[1] + table.receipts[2] + repr(table.sent[0])
    assert [text for text in (secret["value"], *(f'"{face}"' for face in hand)) if text in held] == []


def test_a_discard_and_the_unshown_half_of_a_hand_stay_closed():
    table = BlindTable(definition(cards=12, hand=3)).deal()
    shown, discarded, kept = table.players[0].hand
    table.move(0, "show", [shown])
    assert table.saved_move(0, "discard", [discarded])["cards"] == []
    table.step(table.dealer.receive(0, table.sent[0][-1]))
    table.move(0, "fold")
    pooled = set(readable(table).values())
    assert (shown in pooled, discarded in pooled, kept in pooled) == (True, False, False)
    assert f'"{discarded}"' not in table.journal.partition("\n")[2]


def test_the_others_cannot_follow_a_card_through_seat_0s_shuffle():
    """They know their own permutations, so seat 0's must vary, and must leave no ciphertext as it was."""
    orders = set()
    for _ in range(3):
        table = BlindTable(definition(cards=12), seats=2).deal()
        decks = [b64decode(entry["deck"]) for entry in table.entries("shuffle")]
        assert len({point for deck in decks for point in split(deck, 32)}) == 2 * 2 * 12
        lock = bytes.fromhex(lock_hash(table.entries("lock")[0]))
        keys = [SeatKey(bytes.fromhex(table.lines(s, "secret")[0]["value"]), lock, s) for s in (0, 1)]
        first = [(each, [key.shares_of(each) for key in keys]) for each in split(decks[0], 64)]
        orders.add(tuple(shares.card_of(*pair, tuple(range(12))) for pair in first))
    assert len(orders) == 3


@pytest.mark.parametrize(("cards", "parts"), [(27, False), (28, True)])
def test_a_seat_parts_with_its_shares_only_if_twenty_other_cards_stay_closed(cards, parts):
    table = BlindTable(definition(cards)).deal()
    table.move(0, "fold")
    assert table.players[0].may_leave is parts
    assert readable(table).keys() == {1, 2, 4, 5} | ({6, 7} if parts else set())
    assert table.move(None, "turn") and table.close().result() == ("verified", set())
