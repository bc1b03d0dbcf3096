"""A bot's device, with a dealer in memory and with a store."""

import pytest

from fairdeal import BotSeat, Dealer, DealerKey, IllegalStep, InputError, Seat, verify
from tests.service.test_blind import GAME

SEATS = [Seat("a", bot=True), Seat("b", bot=True)]


def test_bots_take_a_dealers_steps_as_they_are(tmp_path):
    key = DealerKey.generate()
    dealer = Dealer(key, GAME, SEATS, mode="blind")
    bots = [BotSeat(tmp_path / str(seat), seat, dealer_key=key.public) for seat in (0, 1)]
    assert (bots[0].receive(), bots[0].next_index, bots[0].hand, bots[0].actions) == ([], 0, [], ())

    def deliver(*steps):
        steps = list(steps)
        while steps:
            updates = steps.pop(0).updates
            sent = [(bot.seat, message) for bot in bots for message in bot.receive(updates)]
            steps += [dealer.receive(*each) for each in sent]

    deliver(dealer.start(), dealer.lock())
    assert len({*bots[0].hand, *bots[1].hand}) == 4 and "show" in bots[0].actions
    with pytest.raises(IllegalStep, match="do not hold"):
        bots[0].move("show", bots[1].hand)
    deliver(dealer.receive(0, bots[0].move("show", bots[0].hand)), dealer.close())
    assert dealer.hand(0) == bots[0].hand and "card" not in repr(bots[0])
    for seat in (0, 1):
        assert verify(dealer.export(seat), (tmp_path / str(seat)).read_text()).verdict == "verified"


def test_a_bot_that_crashes_before_it_sends_goes_on_from_its_receipt(store, tmp_path):
    match = store.create(GAME, SEATS, mode="blind")["match"]
    status = store.lock(match)
    while status["waiting"]:
        seat = status["waiting"][0]
        crashed = BotSeat(tmp_path / str(seat), seat)
        (lost,) = crashed.receive(store.updates(match, seat, crashed.next_index))
        (message,) = BotSeat(tmp_path / str(seat), seat).receive()
        # A key's proof is made anew.
        assert message == lost or message["key"] == lost["key"]
        status = store.receive(match, seat, message)
    assert status["phase"] == "play"
    with pytest.raises(InputError, match="receipt of seat 0"):
        BotSeat(tmp_path / "0", 1)


def test_a_damaged_receipt_is_never_started_afresh(store, tmp_path):
    match = store.create(GAME, SEATS, mode="blind")["match"]
    (tmp_path / "bot").write_text("something else\n")
    with pytest.raises(InputError, match="bot"):
        BotSeat(tmp_path / "bot", 0).receive(store.updates(match, 0))
    assert (tmp_path / "bot").read_text() == "something else\n"
