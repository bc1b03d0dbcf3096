"""Blind tables in the store and over HTTP."""

import json
import re
from base64 import b64decode, b64encode

import pytest
from sqlalchemy import select

from fairdeal import HIDDEN, IllegalStep, InputError, Player, Seat, verify
from fairdeal.games.limits import MAX_CARDS
from fairdeal.service import Store, records, schema
from fairdeal.service.http import limits, running, turns
from fairdeal.service.http.request_log import RequestLog
from tests.service.nearby import bearer, ok, serving
from tests.service.rooms import unpacked
from tests.service.serving import Served
from tests.service.tables import CHANGE_TWO, Table

_SHOW = {"type": "show", "from": "hand"}
GAME = {
    **CHANGE_TWO,
    "seats": {"least": 2, "most": 3},
    "actions": [
        *CHANGE_TWO["actions"],
        {"name": "show", "by": "seat", "effects": [{**_SHOW, "choose": {"least": 1, "most": 2}}]},
        {"name": "show-all", "by": "seat", "effects": [{**_SHOW, "count": "all"}]},
    ],
}
PLAYERS = [{"seat": 0, "player": "one"}, {"seat": 1, "player": "two"}]


class Blind(Table):
    def __init__(self, store, seats="ab", game=GAME, **settings):
        super().__init__(store, seats, game, {}, mode="blind", **settings)

    def due(self, seat):
        """The message that a seat's device has saved, and not sent."""
        player = self.players[seat]
        (message,) = self._saved(seat, player.receive(self.fetch(seat, player.status.next_index)))
        return message

    def reach(self, phase):
        self.store.lock(self.match)
        while (status := self.status)["phase"] != phase:
            self.answer(status["waiting"][0])
        return self


class OverHttp(Blind):
    """Each seat uses its own token."""

    def __init__(self, client, *args, **settings):
        super().__init__(client.store, *args, **settings)
        self.client, self.path = client, f"/v1/matches/{self.match}"

    def fetch(self, seat, start):
        path = f"{self.path}/seats/{seat}/updates?start={start}"
        return ok(self.client.get(path, headers=bearer(self.tokens[seat])))["updates"]

    def post(self, seat, message, token_of=None):
        token = self.tokens[seat if token_of is None else token_of]
        return self.client.post(f"{self.path}/seats/{seat}/messages", json=message, headers=bearer(token))

    def send(self, seat, message):
        assert "moved" not in ok(self.post(seat, message))

    def ask(self, path, body, **headers):
        return self.client.post(f"{self.path}/{path}", json=body, headers=headers)


@pytest.fixture
def client(tmp_path):
    log = RequestLog(str(tmp_path / "requests.log"))
    with Store(tmp_path / "data") as store, serving(store, tmp_path / "data", request_log=log) as client:
        yield client


def cards(answer, name="moved"):
    return [each["cards"] for each in answer.get(name, ())]


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_the_engine_is_told_public_cards_alone(client):
    table = OverHttp(client)
    phases = [ok(table.ask("lock?wait=0", {}))]
    while phases[-1]["waiting"]:
        table.answer(phases[-1]["waiting"][0])
        phases.append(table.status)
    expected = [(phase, waiting) for phase in ("keys", "shuffle", "share") for waiting in ([0, 1], [1])]
    expected[2] = ("shuffle", [0])
    assert [(each["phase"], each["waiting"]) for each in phases] == [*expected, ("play", [])]
    assert {each["deadline"] for each in phases} == {None}
    assert cards(ok(client.get(f"{table.path}/moved"))) == [[HIDDEN] * 2] * 2

    first, second = table.mix().players[0].hand
    shown = table.makes(0, "show", [first])
    assert refusal(table.post(0, shown)) == (403, "wrong-token")
    assert cards(ok(table.ask("seats/0/messages?wait=0", shown)), "shown") == [[first]]
    assert ok(client.get(f"{table.path}/seats/0/hand"))["cards"] == [first, HIDDEN]
    forced = table.ask("moves", {"seat": 0, "action": "show", "cards": [second], "auto": True})
    assert refusal(forced) == (409, "illegal-step")

    for seat, action, told in ((None, "burn", "moved"), (1, "show-all", "shown")):
        table.mix()
        path, body = "moves", {"seat": None, "action": action}
        if seat is not None:
            path, body = "seats/1/messages", table.makes(seat, action)
        begun = ok(table.ask(f"{path}?wait=0.01", body, **{"Idempotency-Key": action}))
        assert (begun["phase"], cards(begun, told)) == ("share", [])
        table.mix()
        (faces,) = cards(ok(table.ask(f"{path}?wait=20", body, **{"Idempotency-Key": action})), told)
        assert faces == table.fetch(0, table.status["next_index"] - 1)[0]["entry"]["cards"]
    assert sorted(faces) == table.hands()[1]
    assert table.verdicts() == {"verified"}


def test_neither_the_database_nor_the_log_holds_a_hidden_card_or_a_secret(tmp_path):
    log = tmp_path / "requests.log"
    with Store(tmp_path / "data") as store:
        with serving(store, tmp_path / "data", request_log=RequestLog(str(log))) as client:
            table = OverHttp(client).deal()
            public, mucked = table.players[0].hand
            for action, card in (("show", public), ("change", mucked)):
                ok(table.ask("seats/0/messages?wait=0", table.makes(0, action, [card])))
                table.mix()
            held = {mucked, *table.hands()[0], *table.hands()[1]}
            assert len(held) == 5 and table.verdicts() == {"verified"}
        folder = store._folder
        with store._database.reading() as connection:
            opened = [records.read_steps(connection, folder, table.match, records.ALL_STEPS)]
            for row in connection.execute(select(schema.exports)):
                opened.append(folder.unseal(table.match, f"export {row.deal} {row.seat}", row.sealed))
        files = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())

    # Even with the storage key, the only faces outside the game's own list are those that were shown.
    everything = files + "".join(opened).encode()
    listed = rb'"card-0",.{1,200}?"card-11"'
    assert set(re.findall(rb"card-\d+", re.sub(listed, b"", everything))) == {public.encode()}
    lines = [json.loads(line) for receipt in table.receipts for line in receipt.splitlines()]
    secrets = [line["value"] for line in lines if line.get("type") == "secret"]
    assert len(secrets) == 2 and '"route":"message"' in log.read_text()
    for secret in map(bytes.fromhex, secrets):
        assert not any(form in everything for form in (secret, secret.hex().encode(), b64encode(secret)))


def spoiled(message):
    """The message with a false proof, and with one that cannot be decoded."""
    field = "proofs" if message["type"] == "shares" else "proof"
    proof = b64decode(message[field])
    for changed in (proof[:-32] + bytes(32), proof[:-1]):
        yield {**message, field: b64encode(changed).decode()}


def test_a_bad_message_or_another_seats_token_is_refused_and_the_deal_goes_on(client):
    table, kinds = OverHttp(client), set()
    ok(table.ask("lock", {}))
    while (before := table.status)["waiting"]:
        seat = before["waiting"][0]
        message = table.due(seat)
        kinds.add(message["type"])
        for bad in spoiled(message):
            assert refusal(table.post(seat, bad)) == (409, "illegal-step")
        assert refusal(table.post(seat, {**message, "deal": "one"})) == (400, "bad-input")
        assert refusal(table.post(seat, message, token_of=1 - seat)) == (403, "wrong-token")
        assert refusal(table.post(1 - seat, message)) == (409, "illegal-step")
        assert table.status == before
        assert ok(table.post(seat, message)) == ok(table.post(seat, message)) != before
    assert kinds == {"key", "shuffle", "shares"}
    assert table.mix().verdicts() == {"verified"}


def test_only_refused_work_counts_against_a_seats_messages(client, monkeypatch):
    monkeypatch.setattr(running, "FREE_SECONDS", 0)
    charges = []
    monkeypatch.setattr(turns.Turn, "charge", lambda _, seconds: charges.append(seconds))
    table = OverHttp(client).reach("shuffle")
    message = table.due(0)
    charges.clear()
    table.post(0, next(spoiled(message)))
    assert len(charges) == 1
    table.send(0, message)
    assert len(charges) == 1


def test_a_players_body_may_be_as_large_as_the_largest_shuffle_at_a_blind_table_alone(client):
    table, plain = OverHttp(client).reach("shuffle"), Table(client.store)
    largest = {
        **table.due(0),
        "deck": b64encode(bytes(64 * MAX_CARDS)).decode(),
        "proof": b64encode(bytes(96 * MAX_CARDS + 480)).decode(),
    }
    assert refusal(table.post(0, largest)) == (409, "illegal-step")
    too_large = {**largest, "deck": "A" * limits.MOST_BODY_BYTES}
    assert refusal(table.post(0, too_large)) == (413, "too-large")
    path = f"/v1/matches/{plain.match}/seats/0/messages"
    assert refusal(client.post(path, json=largest, headers=bearer(plain.tokens[0]))) == (413, "too-large")


@pytest.mark.parametrize(
    ("phase", "fold", "outcome", "found"),
    [
        ("keys", True, "called-off", "called-off"),
        ("shuffle", True, "called-off", "called-off"),
        ("share", True, "folded", "closed"),
        ("share", False, "aborted", "aborted"),
    ],
)
def test_a_stall_says_what_became_of_the_deal(client, phase, fold, outcome, found):
    table = OverHttp(client, game={**GAME, "end": [{"seats_in": {"most": 1}}, {}]}).reach(phase)
    table.answer(0)
    assert refusal(table.ask("stall", {"seats": [0, 1]})) == (409, "illegal-step")
    by_seat = table.ask("stall", {}, **bearer(table.tokens[0]))
    assert refusal(by_seat) == (403, "wrong-token")
    stalled, again = (
        ok(table.ask("stall", {"fold": fold, "seats": [1]}, **{"Idempotency-Key": "one"})) for _ in range(2)
    )
    assert stalled == again and stalled["phase"] == "lock"
    assert stalled["stall"] == {"seats": [1], "outcome": outcome}
    assert refusal(table.ask("stall", {})) == (409, "illegal-step")
    assert [deal["outcome"] for deal in ok(client.get("/v1/deals"))["deals"]] == [found]
    metrics = client.get("/metrics").text
    assert f"fairdeal_aborts_total {float(outcome == 'aborted')}" in metrics
    assert "fairdeal_stalled_seats_total 1.0" in metrics
    if outcome == "called-off":
        assert table.deal().verdicts() == {"verified"}


def test_a_stall_ends_the_engines_wait_and_an_early_abort_is_no_abort(store):
    table = Blind(store)
    store.lock(table.match, request_id="one", wait=0)
    stalled = store.stall(table.match)["stall"]
    assert store.lock(table.match, request_id="one", wait=20)["stall"] == stalled
    store.lock(table.match)
    store.abort(table.match)
    assert [deal["outcome"] for deal in store.deals()["deals"]] == ["called-off"] * 2
    with pytest.raises(IllegalStep, match="no key, shuffle or share"):
        plain = Table(store).match
        store.lock(plain)
        store.stall(plain)


def test_a_bot_is_waited_for_like_any_seat(store):
    table = Blind(store, ["a", Seat("b", bot=True)]).deal()
    assert store.move(table.match, None, "toss")["waiting"] == [0, 1]
    table.answer(0)
    assert (table.status["phase"], table.status["waiting"]) == ("commit", [1])
    assert table.mix().verdicts() == {"verified"}


def test_the_mode_is_part_of_a_request_and_of_a_tables_setup(client):
    store = client.store
    seating = {"table": "t", "game": GAME, "seats": PLAYERS}
    modes = [{}, {"mode": "dealer"}, {"mode": "blind"}, {"mode": "blind"}]
    matches = [ok(client.post("/v1/tables", json=seating | mode))["match"] for mode in modes]
    assert matches[0] == matches[1] != matches[2] == matches[3]
    assert store.lock(matches[3])["phase"] == "keys"
    store.create(GAME, ["a", "b"], request_id="one")
    with pytest.raises(IllegalStep, match="different request"):
        store.create(GAME, ["a", "b"], request_id="one", mode="blind")
    refused = client.post("/v1/matches", json={"game": "zha-jin-hua", "seats": ["a", "b"], "mode": "blind"})
    assert refusal(refused) == (400, "bad-input") and "compare" in refused.text
    with pytest.raises(InputError, match="mode"):
        store.create(GAME, ["a", "b"], mode="deaf")


def test_a_table_that_is_too_empty_to_be_blind_waits_but_its_settings_are_checked(store):
    assert store.seat("t", CHANGE_TWO, PLAYERS[:1])["match"] is not None
    assert store.seat("t", CHANGE_TWO, PLAYERS[:1], mode="blind")["match"] is None
    for game, mode, cause in (("zha-jin-hua", "blind", "compare"), ("house-holdem", "deaf", "blind")):
        with pytest.raises(InputError, match=cause):
            store.seat("t", game, [], mode=mode)


def seated(store):
    table, seating = Blind(store), store.seat("t", GAME, PLAYERS, mode="blind")
    table.match, table.sitting = seating["match"], seating["seats"][0]["sitting"]
    return table


def test_late_shares_are_no_error_once_the_table_has_a_new_match(store):
    table = seated(store).reach("share")
    late = table.due(0)
    store.abort(table.match)
    store.seat("t", GAME, [], mode="blind")
    assert store.receive(table.match, 0, late)["phase"] == "retired"
    with pytest.raises(IllegalStep, match="retired"):
        store.receive(table.match, 0, {**late, "deal": 2})


def test_a_match_ends_before_its_files_grow_too_large(store, monkeypatch):
    table = seated(store).deal()
    assert table.verdicts() == {"verified"}
    assert store.seat("t", GAME, PLAYERS, mode="blind")["match"] == table.match
    size = store._row(table.match).journal_bytes
    assert len(json.dumps(store.export(table.match, 0))) < size < len(table.receipts[0]) < 2.5 * size
    monkeypatch.setattr(records, "MOST_BLIND_BYTES", size)
    with pytest.raises(IllegalStep, match="start a new match"):
        store.lock(table.match)
    assert store.seat("t", GAME, PLAYERS, mode="blind")["match"] != table.match

    assert store.purge(0) == 3
    (bundle,) = unpacked(store.export_sitting(table.sitting)).values()
    assert bundle["seat"] == 0 and verify(bundle, table.receipts[0]).verdict == "verified"


class Restarting:
    """Each call goes to a store that has nothing in memory, and then again to one that has fallen behind."""

    def __init__(self, data, database, other):
        self._opened, self._other = (data, database), other

    def __getattr__(self, name):
        def call(*args, **settings):
            with Store(*self._opened) as store:
                answer = getattr(store, name)(*args, **settings)
            if name == "receive":
                assert self._other.receive(*args) == answer
                self._other.moved(args[0])
            return answer

        return call


@pytest.mark.exhaustive
def test_a_restart_of_the_store_and_the_devices_after_every_step_loses_nothing(store, tmp_path, database):
    class Reloading(Blind):
        def answer(self, *seats):
            for seat in seats:
                if receipt := self.receipts[seat]:
                    self.players[seat] = Player.resume(receipt)
                super().answer(seat)

    table = Reloading(Restarting(tmp_path / "data", database, store)).deal()
    table.send(0, table.makes(0, "change", table.hands()[0][:1]))
    for action in ("burn", "toss", "burn"):
        table.mix().store.move(table.match, None, action)
    locks = [each["entry"] for each in table.mix().fetch(0, 0) if each["entry"]["type"] == "lock"]
    assert any(lock["cards"] for lock in locks), "there was no reshuffle"
    assert table.verdicts() == {"verified"}


@pytest.mark.exhaustive
def test_a_service_that_is_killed_after_each_kind_of_message_loses_nothing(tmp_path):
    class Killing(Blind):
        def send(self, seat, message):
            answer = service.receive(self.match, seat, message)
            if message["type"] not in killed_after:
                killed_after.append(message["type"])
                service.kill()
                service.launch()
                assert service.ready().status(self.match) == answer
                assert service.receive(self.match, seat, message) == answer

        def fetch(self, seat, start):
            return service.updates(self.match, seat, start)

    killed_after = []
    with Served(tmp_path / "data", None).ready() as service, Store(tmp_path / "data") as store:
        table = Killing(store).deal()
        table.send(0, table.makes(0, "show", table.hands()[0]))
        assert killed_after == ["key", "shuffle", "shares", "move"]
        assert table.verdicts() == {"verified"}
