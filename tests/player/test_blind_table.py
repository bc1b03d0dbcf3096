"""A `Dealer` and its `Player`s at a blind table."""

import pytest

from fairdeal import (
    HIDDEN,
    Dealer,
    DealerFault,
    DealerKey,
    IllegalStep,
    InputError,
    Player,
    Step,
    Wallet,
    verify,
)
from fairdeal.simulation import LocalTable, play_match
from tests.player.blind_tables import BlindTable, definition
from tests.support import exhaustive_except

GAMES = "house-holdem omaha stud five-card-draw niu-niu house-doudizhu pao-de-kuai house-color-cards"


@pytest.mark.parametrize("game", exhaustive_except([*GAMES.split(), "house-mahjong"], "five-card-draw"))
def test_every_seat_verifies_with_one_table_code_and_cards_of_its_own(game):
    played = play_match(game, 1, seats=3 if game == "house-doudizhu" else 2, seed="blind", mode="blind")
    deals = [verify(played.bundles[None], receipt).deals[0] for receipt in played.receipts.values()]
    assert {deal.verdict for deal in deals} == {"verified"}
    assert len({deal.table_code for deal in deals} - {None}) == 1
    assert all(deal.shown and {card.proof for card in deal.shown} == {"proven"} for deal in deals)
    assert len({str(bundle["deals"][0]["log"]) for bundle in played.bundles.values()}) == 1


@pytest.mark.parametrize(
    ("game", "seats", "options", "words"),
    [
        ("holdem", 2, {}, "version 2 definition"),
        ("zha-jin-hua", 2, {}, "its action compare"),
        ("sheng-ji", 4, {}, "its action take"),
        ("house-holdem", 2, {"draws": "fresh"}, "draws=lanes"),
        (definition(seats={"least": 1, "most": 3}), 1, {}, "at least two seats"),
    ],
)
def test_a_game_that_cannot_be_blind_is_refused_at_the_start(game, seats, options, words):
    arguments = DealerKey.generate(), game, ["a"] * seats, options
    assert Dealer(*arguments).mode == "dealer"
    with pytest.raises(InputError, match=words):
        Dealer(*arguments, mode="blind")


def test_the_engine_is_told_public_cards_and_never_hidden_ones():
    table = LocalTable(definition(), 2, mode="blind")
    assert [moved.cards for moved in table.deal().moved] == [(HIDDEN, HIDDEN)] * 2
    shown, hidden = table.players[0].hand
    table.move(0, "show", [shown])
    assert table.dealer.hand(0) == [shown, HIDDEN]
    assert [moved.cards for moved in table.move(0, "discard", [hidden]).moved] == [(HIDDEN,)]
    table.move(1, "show-all")
    assert table.dealer.hand(1) == table.players[1].hand
    ((turned,),) = [moved.cards for moved in table.move(None, "turn").moved]
    table.close()
    assert [report.deals[0].story.board for report in table.reports().values()] == [[turned]] * 2


class ForgetfulTable(BlindTable):
    """Every party is rebuilt from what it stored, before each thing that it does."""

    def answers(self, seat):
        if self.receipts[seat]:
            self.players[seat] = Player.resume(self.receipts[seat])
        return super().answers(seat)

    def pass_on(self, seat, message):
        for _ in range(2):
            self.dealer = Dealer.restore(self.key, self.journal)
            super().pass_on(seat, message)


def test_a_crash_at_any_step_loses_nothing_and_repeats_nothing():
    roll = {"type": "roll", "name": "first", "sides": "seats"}
    table = ForgetfulTable(definition(opening=[*definition()["opening"], roll]), seats=2).deal()
    table.move(0, "discard", table.players[0].hand[:1])
    table.move(1, "show-all")
    table.move(None, "turn")
    table.close()
    assert [table.result(seat) for seat in (0, 1)] == [("verified", set())] * 2
    assert [len(table.lines(0, kind)) for kind in ("secret", "shuffle", "shares")] == [1, 1, 2]


@pytest.mark.parametrize("kind", ["shuffle", "shares"])
def test_a_reloaded_device_sends_the_same_bytes(kind):
    table = BlindTable(seats=2)
    pass_on = table.pass_on
    table.pass_on = lambda seat, message: (seat, message["type"]) == (0, kind) or pass_on(seat, message)
    table.deal()
    assert (table.dealer.status.waiting, table.sent[0][-1]["type"]) == ((0,), kind)
    again = Player.resume(table.receipts[0]).receive([])
    assert (again.save, again.send) == ("", table.sent[0][-1:])


def test_nobody_moves_while_a_share_is_held_back():
    table = BlindTable().deal()
    table.holding.add(0)
    table.move(None, "turn")
    assert (table.dealer.status.phase, table.dealer.status.waiting) == ("share", (0,))
    assert len(table.lines(0, "shares")) == 1
    with pytest.raises(IllegalStep):
        table.dealer.move(1, "fold", auto=True)
    with pytest.raises(IllegalStep, match="not sent"):
        table.players[1].move("show", table.players[1].hand)
    table.holding.clear()
    table.pass_on(*table.answers(0)[0])
    assert table.close().result() == ("verified", set())


@pytest.mark.parametrize(("action", "cards"), [("show", 1), ("discard", 1), ("show-all", 0)])
def test_the_server_cannot_use_a_seats_hidden_cards(action, cards):
    table = BlindTable().deal()
    with pytest.raises(IllegalStep, match="only the seat's device"):
        table.dealer.move(0, action, table.players[0].hand[:cards], auto=True)
    table.move(0, action, table.players[0].hand[:cards])
    assert table.entries("move")[-1]["action"] == action


@pytest.mark.parametrize(("action", "cards"), [("fold", 1), ("unknown", 1), ("discard", 2), ("show", 0)])
def test_a_move_that_cannot_be_logged_never_takes_a_card_off_the_device(action, cards):
    player = BlindTable().deal().players[0]
    with pytest.raises(IllegalStep, match="not sent"):
        player.move(action, player.hand[:cards])


@pytest.mark.parametrize("honest", [True, False])
def test_a_show_that_is_held_back_over_a_draw_opens_nothing(honest):
    draw = {"type": "move", "from": "stock", "to": "hand", "count": 1}
    table = BlindTable(
        definition(actions=[*definition()["actions"], {"name": "draw", "by": "seat", "effects": [draw]}]), 2
    )
    table.deal()
    show = table.saved_move(0, "show-all")
    table.step(table.dealer.move(0, "draw", auto=True))
    with pytest.raises(IllegalStep, match="only the seat's device"):
        table.dealer.move(0, "show-all", auto=False)
    if honest:
        table.move(0, "show-all")
        table.move(None, "turn")
        assert table.close().result()[0] == "verified"
        return
    table.dealer.receive(0, {**show, "index": table.dealer.status.next_index})
    with pytest.raises(DealerFault) as fault:
        table.answers(0)
    assert (fault.value.code, table.dealer.hand(0)) == ("forged-move", [HIDDEN] * 3)


def test_the_dealer_refuses_a_show_that_was_made_before_the_seats_latest_card():
    deal = {"type": "move", "from": "stock", "to": "hand", "seat": "each", "count": 1}
    table = BlindTable(
        definition(actions=[*definition()["actions"], {"name": "deal", "by": "table", "effects": [deal]}]), 2
    )
    show, fold = table.deal().saved_move(0, "show-all"), table.saved_move(0, "fold")
    table.move(None, "deal")
    with pytest.raises(IllegalStep, match="cards have changed since"):
        table.dealer.receive(0, show)
    assert table.dealer.receive(0, fold).updates


@pytest.mark.parametrize("honest", [True, False])
def test_a_show_that_is_held_back_until_the_pile_has_grown_opens_nothing(honest):
    lay = {"type": "move", "from": "hand", "to": "laid"}
    actions = [
        {"name": "lay", "by": "seat", "effects": [{**lay, "choose": {"least": 1, "most": 1}}]},
        {"name": "reveal", "by": "seat", "effects": [{"type": "show", "from": "laid", "count": "all"}]},
        {"name": "time-up", "by": "table", "effects": [{**lay, "seat": "each", "count": "all"}]},
    ]
    piles = [{"name": "laid", "face": "down", "per_seat": True}]
    table = BlindTable(definition(piles=piles, actions=actions, end=[{"after": ["reveal"]}]), 2).deal()
    table.move(0, "lay", laid := table.players[0].hand[:1])
    reveal = table.saved_move(0, "reveal")
    if honest:
        table.step(table.dealer.receive(0, reveal))
        assert (table.entries("turn")[-1]["cards"], table.close().result()[0]) == (laid, "verified")
        return
    table.move(None, "time-up")
    with pytest.raises(IllegalStep, match="cards have changed since"):
        table.dealer.receive(0, reveal)
    table.dealer.receive(0, {**reveal, "index": table.dealer.status.next_index})
    with pytest.raises(DealerFault) as fault:
        table.answers(0)
    assert (fault.value.code, table.entries("turn")) == ("forged-move", [])


def test_a_tap_that_comes_after_the_next_lock_is_not_saved():
    table = BlindTable()
    table.silent.add(1)
    table.deal()
    with pytest.raises(IllegalStep, match="not open to you now"):
        table.players[0].move("show-all")
    early = {"type": "move", "match": table.dealer.match, "deal": 1, "index": table.dealer.status.next_index}
    table.silent.clear()
    table.step(Step())
    with pytest.raises(IllegalStep, match="cards have changed since"):
        table.dealer.receive(0, {**early, "action": "show-all", "cards": [], "args": {}})
    table.move(0, "show-all")
    assert table.dealer.hand(0) == table.players[0].hand


def test_an_automatic_show_is_refused_before_its_roll_is_begun():
    effects = [{"type": "roll", "name": "die", "sides": 6}, {"type": "show", "from": "hand", "count": "all"}]
    game = definition(actions=[*definition()["actions"], {"name": "dare", "by": "seat", "effects": effects}])
    table = BlindTable(game, 2).deal()
    with pytest.raises(IllegalStep, match="only the seat's device"):
        table.dealer.move(0, "dare", auto=True)
    table.move(0, "dare")
    assert table.dealer.hand(0) == table.players[0].hand


def test_a_folded_seat_that_shows_its_hand_must_stay_for_its_shares():
    table = BlindTable(definition(cards=52)).deal()
    table.move(0, "fold")
    assert table.players[0].may_leave
    table.silent.add(0)
    table.move(0, "show-all")
    assert (table.dealer.status.waiting, table.players[0].may_leave) == ((0,), False)
    table.silent.clear()
    table.step(Step())
    assert table.players[0].may_leave


def test_choosing_no_card_needs_the_devices_own_choice():
    keep = {"type": "move", "from": "hand", "to": "muck", "choose": {"least": 0, "most": 1}}
    game = definition(actions=[*definition()["actions"], {"name": "keep", "by": "seat", "effects": [keep]}])
    table = BlindTable(game, 2).deal()
    message = table.saved_move(0, "keep")
    bare = {name: value for name, value in message.items() if name != "choice"}
    for step in (lambda: table.dealer.receive(0, bare), lambda: table.dealer.move(0, "keep", auto=False)):
        with pytest.raises(IllegalStep, match="only the seat's device"):
            step()
    table.step(table.dealer.receive(0, message))
    table.dealer.move(None, "turn")
    table.answers(0)
    with pytest.raises(IllegalStep, match="not open to you now"):
        table.players[0].move("keep")
    table.step(Step())
    assert table.close().result()[0] == "verified"


def test_a_show_that_is_never_logged_has_still_shown_its_card():
    table = BlindTable().deal()
    table.move(None, "turn")
    table.saved_move(0, "show", table.players[0].hand[:1])
    table.saved_move(1, "discard", table.players[1].hand[:1])
    table.close()
    assert table.result(0) == ("incomplete", {"share-not-logged", "moves-not-logged"})
    assert table.result(1) == ("verified", {"moves-not-logged"})


@pytest.mark.parametrize("field", ["key", "deck", "points"])
def test_a_false_message_is_refused_and_the_deal_goes_on(field):
    table, refused = BlindTable(seats=2), []
    pass_on = table.pass_on

    def first_falsely(seat, message):
        theirs = next((m for m in table.sent[0] if m["type"] == message["type"]), None)
        if seat == 1 and field in message and not refused:
            with pytest.raises(IllegalStep, match="proof") as error:
                pass_on(seat, {**message, field: theirs[field]})
            refused.append(error)
        pass_on(seat, message)

    table.pass_on = first_falsely
    table.deal().move(None, "turn")
    assert refused and table.close().result() == ("verified", set())
    assert Dealer.restore(table.key, table.journal).status == table.dealer.status


def test_a_seat_that_is_silent_before_the_shuffle_costs_the_others_nothing():
    table = BlindTable()
    table.silent.add(2)
    assert table.deal().dealer.status.waiting == (2,)
    table.step(table.dealer.stall())
    assert table.result() == ("incomplete", {"own-contribution-missing", "called-off", "stalled"})
    table.deal([0, 1]).move(None, "turn")
    assert table.close().result() == ("verified", {"called-off", "stalled"})


def test_calling_a_deal_off_does_not_wipe_out_an_abort():
    table = BlindTable(seats=2).deal()
    table.step(table.dealer.abort())
    table.silent.add(1)
    table.deal().step(table.dealer.stall())
    table.silent.clear()
    table.deal().move(None, "turn")
    table.close()
    assert [lock["retry"] for lock in table.entries("lock")] == [False, True, True]
    assert verify(table.dealer.export(0), table.receipts[0], deal=3).verdict == "incomplete"


@pytest.mark.parametrize(
    ("seats", "all_in", "fold", "verdict"),
    [
        (2, False, True, "verified"),
        (2, False, False, "incomplete"),
        (2, True, True, "incomplete"),
        (3, False, True, "incomplete"),
    ],
)
def test_a_silent_seat_is_folded_only_where_that_ends_the_deal(seats, all_in, fold, verdict):
    table = BlindTable(seats=seats).deal()
    with pytest.raises(IllegalStep, match="no key, shuffle or share"):
        table.dealer.stall()
    if all_in:
        table.move(1, "all-in")
    table.silent.add(1)
    table.move(None, "turn")
    table.step(table.dealer.stall(fold=fold))
    assert table.entries("stall") == [{"type": "stall", "seats": [1], "fold": verdict == "verified"}]
    assert table.result(0)[0] == verdict
    # Its device did send that share, so for all that it knows, the dealer looked at the card.
    assert (table.result(1)[0], "share-not-logged" in table.result(1)[1]) == ("incomplete", True)


def test_parting_shares_that_the_close_overtakes_are_no_gap_and_no_error():
    table = BlindTable(definition(cards=28), seats=2).deal()
    table.silent.add(0)
    table.move(0, "fold")
    table.close()
    assert table.dealer.receive(0, table.lines(0, "shares")[-1]).save == ""
    assert (len(table.entries("shares")), len(table.lines(0, "shares"))) == (2, 2)
    assert table.result() == ("verified", set())


def test_among_twins_the_slot_is_the_same_each_time_and_not_always_the_lowest():
    twins, lowest = definition(deck=[{"faces": ["x"], "copies": 12}], hand=3), set()
    for _ in range(40):
        table = BlindTable(twins, seats=2).deal()
        first, second = (table.saved_move(0, "show", ["x"])["choice"]["slots"] for _ in range(2))
        assert first == second
        lowest.add(first == [0])
        if lowest == {True, False}:
            break
    assert lowest == {True, False}


@pytest.mark.parametrize(("last_taken", "verdict"), [("shuffle", "verified"), ("shares", "incomplete")])
def test_a_wallet_holds_an_abandoned_deal_against_the_next_once_it_has_given_a_share(
    tmp_path, last_taken, verdict
):
    wallet, key = Wallet(tmp_path), DealerKey.generate()

    def play(stop=None):
        dealer, other = Dealer(key, definition(), ["a", "b"], mode="blind"), Player(1)
        dealer.start(), dealer.lock()
        while (phase := dealer.status.phase) != "lock":
            if phase == "play":
                dealer.close() if "end" in dealer.status.moves[None] else dealer.move(None, "turn")
            own, theirs = (
                wallet.receive(dealer.updates(0), join=True).send,
                other.receive(dealer.updates(1)).send,
            )
            if any(message["type"] == stop for message in own):
                break
            for seat, message in [*((0, m) for m in own), *((1, m) for m in theirs)]:
                dealer.receive(seat, message)
        return dealer

    play(stop=last_taken)
    played = play()
    (table,) = [table for table in wallet.tables() if table.match == played.match]
    assert verify(played.export(0), table.receipt.read_text()).verdict == verdict
