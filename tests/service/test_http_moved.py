"""Over HTTP, the operator alone is told what moved, and waits for it on no thread."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairdeal.service import Store
from fairdeal.service.http import limits, running, waiting
from tests.service.nearby import bearer, ok, serving, until
from tests.service.tables import Table, hands_after


class Remote(Table):
    """The seats use their own tokens. `told` keeps the answers to their messages."""

    def __init__(self, api, *args, **settings):
        super().__init__(api.store, *args, **settings)
        self.api, self.path = api, f"/v1/matches/{self.match}"
        self.told = []

    def as_seat(self, seat, method, route, **request):
        return self.api.request(method, self.path + route, headers=bearer(self.tokens[seat]), **request)

    def fetch(self, seat, start):
        return ok(self.as_seat(seat, "GET", f"/seats/{seat}/updates?start={start}"))["updates"]

    def send(self, seat, message):
        self.told.append(
            (seat, message, ok(self.as_seat(seat, "POST", f"/seats/{seat}/messages", json=message)))
        )

    def post(self, route, body=None, key=None):
        return self.api.post(self.path + route, json=body, headers={"Idempotency-Key": key} if key else {})

    def polls(self):
        return len(self.api.service.waiting.polls.get(self.match, ()))


@pytest.fixture
def api(tmp_path, monkeypatch):
    # With one thread, a wait that held it would stop every seat.
    monkeypatch.setattr(running, "_THREADS", 1)
    with Store(tmp_path) as store, serving(store, tmp_path) as client:
        yield client


@pytest.fixture
def pool():
    with ThreadPoolExecutor(waiting.MOST_POLLS_A_SEAT + 1) as pool:
        yield pool


def test_one_call_a_step_and_no_card_for_a_seat_a_log_or_a_metric(api, pool, caplog):
    caplog.set_level("DEBUG")
    table = Remote(api)

    def waited(route, body=None, key=None):
        call = pool.submit(table.post, f"{route}?wait=30", body, key)
        until(table.polls)
        table.mix()
        answer = ok(call.result(15))
        assert answer["phase"] == "play" and ok(table.post(f"{route}?wait=0", body, key)) == answer
        return answer["moved"]

    moved = waited("/lock", key="lock")
    moved += waited("/seats/0/messages", table.makes(0, "change", table.players[0].hand))
    moved += waited("/moves", {"seat": 1, "action": "draw", "auto": True}, key="draw")
    assert hands_after(moved) == table.hands()
    assert ok(api.get(f"{table.path}/moved"))["moved"] == moved

    # The last reveal dealt a card. Only the operator can ask which.
    seat, reveal, first = table.told[-1]
    assert ok(table.post(f"/seats/{seat}/messages", reveal)) == first
    assert ok(table.post(f"/seats/{seat}/messages?wait=0", reveal)) == {
        **first,
        "moved": moved[-1:],
        "rolled": [],
    }
    table.send(seat, reveal)
    assert all(answer.keys() == table.status.keys() for _, _, answer in table.told)
    refused = [
        table.as_seat(seat, "GET", "/moved"),
        table.as_seat(seat, "POST", f"/seats/{seat}/messages?wait=0", json=reveal),
        table.post("/moves?wait=1", {"seat": 0, "action": "change", "cards": table.players[1].hand[:1]}),
    ]
    assert [answer.status_code for answer in refused] == [403, 403, 409]
    public = [*refused, table.as_seat(0, "GET", ""), api.get("/metrics")]
    assert "card-" not in "".join([caplog.text, json.dumps(table.told), *(answer.text for answer in public)])
    assert table.verdicts() == {"verified"}


@pytest.mark.exhaustive
def test_an_engine_whose_wait_ran_out_reads_the_rest(api, pool, tmp_path):
    table = Remote(api)
    begun = ok(table.post("/lock?wait=0.01"))
    assert (begun["phase"], begun["waiting"], begun["moved"]) == ("commit", [0, 1], [])
    read = pool.submit(api.get, f"{table.path}/moved?start={begun['next_index']}&wait=30")
    until(table.polls)
    with Store(tmp_path) as elsewhere:
        dealt = elsewhere.seal(table.match, wait=0)
    assert ok(read.result(15)) == dealt and len(dealt["moved"]) == 2


@pytest.mark.exhaustive
def test_a_deadline_fires_while_the_operator_waits(api):
    assert len(ok(Remote(api, commit_seconds=0.1).post("/lock?wait=30"))["moved"]) == 2


def test_the_oldest_wait_gives_way_and_stopping_ends_the_rest(api, pool, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_POLLS_A_SEAT", 1)
    table = Remote(api)
    oldest = pool.submit(table.post, "/lock?wait=30")
    until(table.polls)
    newest = pool.submit(api.get, f"{table.path}/moved?wait=30")
    assert ok(oldest.result(15))["phase"] == "commit"
    assert table.polls() == 1 and not newest.done()
    api.portal.call(api.service.waiting.stop)
    assert ok(newest.result(15))["phase"] == "commit"


@pytest.mark.exhaustive
def test_a_move_made_before_a_draw_is_refused_and_can_be_made_again(api):
    table = Remote(api).deal()
    early = table.makes(1, "pass")
    ok(table.post("/seats/0/messages", table.makes(0, "draw")))
    assert table.post("/seats/1/messages", early).status_code == 409
    refused = table.mix().post("/seats/1/messages", early)
    assert refused.status_code == 409 and "move again" in refused.text
    ok(table.post("/seats/1/messages", table.makes(1, "pass")))
    assert table.verdicts() == {"verified"}


def test_no_pace_of_draws_uses_up_a_seats_rate(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.RATES, "seat", limits.Rate(0.001, 4))
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        table = Remote(api, "a").deal()
        for _ in range(2):
            ok(table.post("/moves", {"seat": None, "action": "toss"}))
            table.mix()
        assert [table.as_seat(0, "GET", "").status_code for _ in range(5)][-1] == 429


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", ["blackjack", "baccarat"])
def test_a_round_from_a_shoe_is_told_and_verifies(api, game):
    table = Remote(api, "a", game, {"decks": 1, "one_round": True}).deal()
    bet = {"amount": 1, "on": "tie"} if game == "baccarat" else {"amount": 1}
    ok(table.post("/moves", {"seat": 0, "action": "bet", "args": bet, "auto": True}))
    deal = ("/moves?wait=0.01", {"seat": None, "action": "deal"}, "deal")
    assert ok(table.post(*deal))["moved"] == []
    table.mix()
    places = ["player", "banker"] if game == "baccarat" else ["hand", "house"]
    assert [each["target"] for each in ok(table.post(*deal))["moved"]] == places * 2
    while (status := table.mix().status)["phase"] == "play":
        # The house has exactly one right move, and the dealer refuses the others.
        offered = [(offer["seat"], action) for offer in status["moves"] for action in offer["actions"]]
        moves = [{"seat": s, "action": a, "auto": True} for s, a in offered if s is None or a == "stand"]
        assert any(table.post("/moves", move).status_code == 200 for move in moves)
    assert table.verdicts() == {"verified"}
