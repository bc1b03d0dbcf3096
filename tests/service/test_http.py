import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from fairdeal import Player, verify
from fairdeal.service import Store, StoreError
from fairdeal.service.http import limits, running, waiting
from fairdeal.service.http.describing import document
from fairdeal.service.http.refusals import Refusal
from fairdeal.service.http.routes import ROUTES
from tests.service.nearby import bearer, ok, serving, until
from tests.service.tables import CHANGE_TWO
from tests.support import ROOT, exhaustive_except

ORIGIN = "https://game.example"
# Random text is hardly ever a time or a page.
TEXT_QUERIES = ("deals", "public_bundles")


@pytest.fixture
def api(tmp_path):
    with Store(tmp_path) as store, serving(store, tmp_path, [ORIGIN]) as client:
        yield client


class Hand:
    def __init__(self, api, **settings):
        created = ok(
            api.post("/v1/matches", json={"game": "short-deck", "seats": ["a", {"label": "乙"}], **settings})
        )
        self.api, self.match, self.path = api, created["match"], f"/v1/matches/{created['match']}"
        self.tokens = [seat["token"] for seat in created["seats"]]
        self.players = [Player(seat, created["dealer_key"]) for seat in (0, 1)]
        self.receipts = ["", ""]

    def get(self, seat, route, **query):
        return self.api.get(
            f"{self.path}/seats/{seat}/{route}", params=query, headers=bearer(self.tokens[seat])
        )

    def send(self, seat, message):
        return self.api.post(
            f"{self.path}/seats/{seat}/messages", json=message, headers=bearer(self.tokens[seat])
        )

    def step(self, name, **body):
        return self.api.post(f"{self.path}/{name}", json=body or None)

    def answer(self, *seats):
        for seat in seats:
            player = self.players[seat]
            reply = player.receive(ok(self.get(seat, "updates", start=player.status.next_index))["updates"])
            self.receipts[seat] += reply.save
            for message in reply.send:
                ok(self.send(seat, message))
        return self

    def deal(self):
        ok(self.step("lock"))
        return self.answer(0, 1, 0, 1, 0, 1)

    def finish(self):
        ok(self.step("moves", seat=1, action="fold", auto=True))
        ok(self.step("close"))
        return self.answer(0, 1)

    @property
    def status(self):
        return ok(self.api.get(self.path))


def test_a_whole_hand_verifies(store, tmp_path):
    with serving(store, tmp_path / "data") as api:
        hand = Hand(api).deal()
        assert ok(hand.get(0, "hand"))["cards"] == hand.players[0].hand != []
        reply = hand.players[1].move("fold")
        hand.receipts[1] += reply.save
        assert hand.send(1, reply.send[0]).status_code == 403
        ok(api.post(f"{hand.path}/seats/1/messages", json=reply.send[0]))
        ok(hand.step("close"))
        hand.answer(0, 1)
        key = ok(api.get("/v1/key"))["dealer_key"]
        for seat in (0, 1):
            bundle = ok(hand.get(seat, "bundle", deal=1))
            assert verify(bundle, hand.receipts[seat], dealer_key=key).verdict == "verified"
        public = ok(api.get(f"{hand.path}/bundle", headers=bearer(hand.tokens[0])))
        assert public["seat"] is None and verify(public).proofs_hold


def test_each_token_opens_only_its_own_routes_whatever_the_body(api):
    hand, other = Hand(api), Hand(api)
    forged = hand.tokens[1].replace(".1.", ".0.")
    tokens = {
        "forged": forged,
        "empty": "",
        "own": hand.tokens[0],
        "next": hand.tokens[1],
        "far": other.tokens[0],
    }
    allowed = {"GET ": {"own", "next"}, "GET /bundle": {"own", "next"}, "POST /seats/0/messages": {"own"}}
    allowed |= {f"GET /seats/0/{name}": {"own"} for name in ("updates", "hand", "bundle")}
    before = hand.status
    for route in (route for route in ROUTES if route.path.startswith("/v1/matches")):
        path = route.path.format(match=hand.match, seat=0)
        for name, token in tokens.items():
            for body in (b"", b"{", b" " * (limits.MOST_BODY_BYTES + 1)):
                status = api.request(route.method, path, content=body, headers=bearer(token)).status_code
                if name in allowed.get(f"{route.method} {path.removeprefix(hand.path)}", ()):
                    assert status in (200, 400, 409, 413)
                else:
                    assert status == (401 if name in ("forged", "empty") else 403), (path, name)
    del api.headers["Authorization"]
    assert api.post(f"{hand.path}/lock").status_code == 401
    assert ok(api.get(hand.path, headers=bearer(hand.tokens[0]))) == before
    assert all(
        api.get(path).status_code == 200 for path in ("/health", "/metrics", "/openapi.json", "/v1/key")
    )
    assert api.get("/docs").json()["error"]["code"] == "not-found"
    assert api.delete("/health").json()["error"]["code"] == "wrong-method"


def test_refused_requests_change_nothing(api):
    hand = Hand(api).deal()
    before = hand.status, ok(hand.get(0, "updates"))
    for name in ("lock", "seal", "order"):
        assert hand.step(name).json()["error"]["code"] == "illegal-step"
    assert hand.step("moves", seat=0, action="show", cards=hand.players[1].hand).status_code == 409
    fold = b'"action": "fold"}'
    seats = (
        b'"1"',
        b"1.0",
        b"true",
        b'0, "seat": 1',
        b'1, "extra": 1',
        b'1, "auto": 1',
        b'"\xff"',
        b"[" * 9999,
    )
    for body in (b"", b"null", b"[]", *(b'{"seat": ' + seat + b", " + fold for seat in seats)):
        assert api.post(f"{hand.path}/moves", content=body).status_code == 400, body
    for query in ({"start": -1}, {"start": [0, 1]}, {"wait": 31}, {"wait": "nan"}, {"strat": 1}):
        assert hand.get(0, "updates", **query).status_code == 400
    for wait in ("31", "-1", "nan", "1&wait=1"):
        assert api.post(f"{hand.path}/moves?wait={wait}", content=b'{"seat": 1, ' + fold).status_code == 400
    assert api.get(f"{hand.path}/moved?start=999").status_code == 409
    assert hand.get(0, "updates", start=999, wait=5).status_code == hand.get(0, "bundle").status_code == 409
    for path in (f"/v1/matches/{'0' * 32}", f"{hand.path}/seats/7/hand", f"{hand.path}/seats/x/hand"):
        assert api.get(path).status_code == 404
    assert (hand.status, ok(hand.get(0, "updates"))) == before


def test_a_repeated_key_gets_the_first_answer(api):
    hand, key = Hand(api), {"Idempotency-Key": "one"}
    first = ok(api.post(f"{hand.path}/lock", headers=key))
    hand.answer(0)
    assert ok(api.post(f"{hand.path}/lock", headers=key)) == first
    assert first["waiting"] != hand.status["waiting"]
    assert api.post(f"{hand.path}/abort", headers=key).status_code == 409


def test_a_post_passes_over_a_query_that_it_does_not_know(api):
    ok(api.post(f"{Hand(api).path}/lock?trace=1"))


def test_a_bad_game_is_refused_with_its_field_and_a_hint(api):
    def create(game):
        return api.post("/v1/matches", json={"game": game, "seats": ["a", "b"]})

    first = json.loads((ROOT / "tests/release/v1/game.json").read_text())
    for game in (CHANGE_TWO, first, "omaha"):
        ok(create(game))
    astray = [{**CHANGE_TWO["opening"][0], "to": "hnad"}]
    for game, words in (
        ({**CHANGE_TWO, "pile": []}, "game: pile: there is no such field here; did you mean piles?"),
        ({**CHANGE_TWO, "actions": [{"name": "x", "by": "me"}]}, 'game: actions.0.by: this should be "seat"'),
        ({**CHANGE_TWO, "opening": astray}, "game: opening.0.to: .* did you mean hand?"),
        ({**CHANGE_TWO, "version": 3}, "game: .* update fairdeal"),
        ({**first, "hands": 1}, "game: hands is malformed"),
        ("Omaha", "game: .* no game Omaha; it has: .* omaha"),
        (None, "game.* is malformed"),
    ):
        answer = create(game)
        assert answer.status_code == 400 and re.match(words, answer.json()["error"]["message"]), answer.text
    long = [{"faces": [f"{number:040}" for number in range(1024)]}]
    ok(create({**CHANGE_TWO, "deck": long}))
    answer = create({**CHANGE_TWO, "deck": long * 7})
    assert answer.status_code == 413 and str(limits.MOST_BODY_BYTES) in answer.text


def test_a_body_is_limited_with_or_without_a_length(api):
    path, full = f"{Hand(api).path}/lock", b"{}".ljust(limits.MOST_BODY_BYTES)
    assert api.post(path, content=full + b" ").status_code == 413
    chunked = api.post(path, content=iter([full, b" "]))
    assert chunked.status_code == 413 and "content-length" not in chunked.request.headers
    ok(api.post(path, content=full))


def test_each_caller_has_its_own_rate(tmp_path, monkeypatch):
    for name in limits.RATES:
        monkeypatch.setitem(limits.RATES, name, limits.Rate(0.01, 3))
    with Store(tmp_path) as store, serving(store, tmp_path) as api:
        hand = Hand(api)
        assert [api.get(hand.path, headers=bearer(n)).status_code for n in range(4)] == [401, 401, 401, 429]
        assert [hand.get(0, "hand").status_code for _ in range(4)] == [200, 200, 200, 429]
        assert int(hand.get(0, "hand").headers["Retry-After"]) > 1
        ok(hand.get(1, "hand"))
        assert [api.get(hand.path).status_code for _ in range(3)] == [200, 200, 429]


def test_buckets_refill_and_forget_the_idlest(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CALLERS", 2)
    now = [0]
    buckets = limits.Buckets(limits.Rate(1, 1), lambda: now[0])
    for caller in "abca":
        buckets.spend(caller)
    with pytest.raises(Refusal):
        buckets.spend("a")
    now[0] = 1
    buckets.spend("a")
    buckets.earn("a", 5)
    buckets.spend("a")
    with pytest.raises(Refusal):
        buckets.spend("a")


def test_only_configured_origins_are_allowed(api, tmp_path):
    def allowed(client, origin):
        asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        answers = [
            client.options("/v1/matches", headers={"Origin": origin, **asks}),
            client.post("/v1/matches", headers={"Origin": origin, **bearer("wrong")}),
        ]
        return {answer.headers.get("Access-Control-Allow-Origin") for answer in answers}

    assert allowed(api, ORIGIN) == {ORIGIN}
    assert allowed(api, "https://other.example") == {None}
    with serving(api.store, tmp_path) as plain:
        assert allowed(plain, ORIGIN) == {None}


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_step_wakes_a_long_poll(tmp_path, monkeypatch, elsewhere):
    if not elsewhere:
        monkeypatch.setattr(running, "WATCH_SECONDS", 3600)
    with Store(tmp_path) as store, Store(tmp_path) as other, serving(store, tmp_path) as api:
        hand = Hand(api).deal()
        start = hand.status["next_index"]
        assert ok(hand.get(0, "updates", start=start, wait=0.01)) == {"updates": []}
        with ThreadPoolExecutor() as pool:
            polls = [pool.submit(hand.get, seat, "updates", start=start, wait=30) for seat in (0, 1)]
            until(lambda: len(api.service.waiting.polls.get(hand.match, ())) == 2)
            (other if elsewhere else store).move(hand.match, None, "stage")
            for seat, poll in enumerate(polls):
                assert ok(poll.result(15))["updates"]
                assert poll.result().content == hand.get(seat, "updates", start=start).content
        assert not api.service.waiting.polls


def test_a_seats_oldest_poll_gives_way():
    async def crowd():
        room = waiting.Waiting()
        polls = [asyncio.create_task(room.wait("m", 0, 1, 30)) for _ in range(waiting.MOST_POLLS_A_SEAT + 1)]
        done, _ = await asyncio.wait(polls, timeout=10, return_when=asyncio.FIRST_COMPLETED)
        assert done == {polls[0]}

    asyncio.run(crowd())


def test_slow_exports_are_limited_and_hold_up_no_table(api, monkeypatch):
    hand, release, export = Hand(api).deal().finish(), threading.Event(), api.store._exports.line
    monkeypatch.setattr(api.store._exports, "line", lambda *asked: release.wait(20) and export(*asked))
    with ThreadPoolExecutor() as pool:
        bundles = [pool.submit(hand.get, 0, "bundle") for _ in range(running.MOST_EXPORTS_A_SEAT)]
        until(lambda: f"fairdeal_waiting_exports {len(bundles)}" in api.get("/metrics").text)
        assert hand.get(0, "bundle").status_code == 429
        hand.deal()
        release.set()
    assert len({json.dumps(ok(bundle.result())) for bundle in bundles}) == 1


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_the_clock_survives_an_outage_and_goes_on_without_a_silent_seat(api, monkeypatch, caplog):
    hand = Hand(api, commit_seconds=1)
    with monkeypatch.context() as patch:
        for name in ("reading", "writing"):
            patch.setattr(api.store._database, name, failing(StoreError("db.internal is down")))
        for answer in (api.get("/health"), hand.step("lock")):
            assert answer.status_code == 503 and "db.internal" not in answer.text
        until(lambda: "enforcing deadlines failed" in caplog.text)
    assert ok(api.get("/health")) == {"status": "ok"}
    start = ok(hand.step("lock"))["next_index"]
    hand.answer(0)
    seal = ok(hand.get(0, "updates", start=start, wait=20))["updates"][0]["entry"]
    assert [commitment["seat"] for commitment in seal["commitments"]] == [0]


def test_no_log_error_or_metric_quotes_a_secret(api, monkeypatch, caplog):
    caplog.set_level("DEBUG", "fairdeal")
    hand = Hand(api).deal()
    token, cards, value = hand.tokens[0], hand.players[0].hand, "5e" * 32
    reveal = {"type": "reveal", "match": hand.match, "deal": 1, "batch": 1, "value": value}
    answers = [hand.send(0, reveal | change) for change in ({}, {"value": value + "0"}, {"type": value})]
    answers += [
        hand.step("moves", seat=1, action="show", cards=faces) for faces in (cards, [cards], cards[0])
    ]
    answers += [api.get(f"/{token}"), api.get(f"/v1/matches/{token}"), hand.get(0, "updates", start=token)]
    monkeypatch.setattr(api.store, "hand", failing(KeyError(f"{token} {cards} {value}")))
    answers.append(hand.get(0, "hand"))
    assert answers[-1].status_code == 500 and all(answer.status_code >= 400 for answer in answers)
    logged = [record.getMessage() for record in caplog.records if record.name == "fairdeal"]
    metrics = api.get("/metrics").text
    assert "KeyError at test_http.py" in logged[0]
    assert 'fairdeal_requests_total{route="hand",status="500"} 1' in metrics
    told = "\n".join([*logged, metrics, *(answer.text for answer in answers)])
    assert not [secret for secret in (token[-64:], value, hand.match, *cards) if secret in told]


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    data = tmp_path_factory.mktemp("fuzzed")
    with Store(data) as store, serving(store, data) as api:
        yield api


@pytest.mark.parametrize("name", exhaustive_except([route.name for route in ROUTES], "move", "updates"))
def test_schemathesis_finds_no_server_error(fuzzed, name):
    (route,) = [route for route in ROUTES if route.name == name]
    fresh, locked, dealt, ended = (
        Hand(fuzzed),
        Hand(fuzzed),
        Hand(fuzzed).deal(),
        Hand(fuzzed).deal().finish(),
    )
    ok(locked.step("lock"))
    sitting = fuzzed.store.seat(name, "holdem", [{"seat": 0, "player": "p"}])["seats"][0]["sitting"]
    operation = schemathesis.openapi.from_dict(document())[route.path][route.method]
    modes = (
        list(schemathesis.GenerationMode)
        if route.body or route.query
        else [schemathesis.GenerationMode.POSITIVE]
    )
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])
    wanted = [not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
    seen = set()

    @settings(
        max_examples=20,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def attempt(case):
        for hand in (fresh, locked, dealt, ended):
            query = {name: value for name, value in (case.query or {}).items() if name != "wait"}
            body = case.body if isinstance(case.body, (dict, list, str, int, float)) else None
            if route.name == "message" and isinstance(body, dict):
                body = {**body, "match": hand.match, "deal": 1}
            if route.name == "create" and isinstance(body, dict) and hand is not fresh:
                body = {**body, "game": "holdem"} | ({"seats": ["a", "b"]} if hand is ended else {})
            if route.name == "seat" and isinstance(body, dict) and hand is not fresh:
                body = {**body, "game": "holdem"}
            if route.name == "delete" and isinstance(body, dict) and hand is ended:
                body = {"player": "nobody"}
            if route.name == "revoke_token" and hand is ended:
                body = {"name": fuzzed.store.issue_token("spare", "export")["name"]}
            path = route.path.format(match=hand.match, seat=0, sitting=sitting)
            answer = fuzzed.request(
                route.method,
                path,
                params={} if hand is ended and route.name in TEXT_QUERIES else query,
                content=json.dumps(body) if route.body else None,
            )
            seen.add(answer.status_code)
            case.validate_response(answer, checks=wanted)

    attempt()
    assert seen & {200, 409} and not seen & {401, 403, 429}
