"""What each kind of token opens, and what the request log keeps."""

import json
import re

import pytest

from fairdeal import IllegalStep, InputError
from fairdeal.service import NotFound, schema
from fairdeal.service.http import access
from fairdeal.service.http.request_log import RequestLog
from fairdeal.service.http.routes import ROUTES
from tests.service.nearby import bearer, ok, serving, until
from tests.service.rooms import ODD_IDS, Room, change, front, traces, unpacked  # noqa: F401

# ruff: noqa: F811
exhaustive = pytest.mark.exhaustive

# The path names seat 1 of a match, and the sitting of its `owner`. That player has since moved to seat 0,
# and the `newcomer` has seat 1. The `neighbour` had seat 0, and the `returner` is the owner, come back later.
PLAYERS = {"owner", "neighbour", "seat-1", "seat-0"}
LIVE = {"deal", "owner", "seat-1"}
EVERYONE = {
    "deal",
    "support",
    "export",
    "newcomer",
    "returner",
    "other-seat-1",
    "nobody",
    "forged",
    "revoked",
    *PLAYERS,
}
WHO_BESIDES_THE_OPERATOR = {
    "create": {"deal"},
    "seat": {"deal"},
    "lock": {"deal"},
    "seal": {"deal"},
    "order": {"deal"},
    "move": {"deal"},
    "hand_over": {"deal"},
    "close": {"deal"},
    "abort": {"deal"},
    "stall": {"deal"},
    "moved": {"deal"},
    "updates": LIVE,
    "message": LIVE,
    "hand": LIVE,
    "status": {"deal", "support", *PLAYERS},
    "public_bundle": {"deal", "support", "export", *PLAYERS},
    "seat_bundle": {"deal", "support", "owner", "seat-1"},
    "sitting": {"deal", "support", "owner"},
    "sitting_bundles": {"deal", "support", "owner"},
    "deals": {"support"},
    "public_bundles": {"export"},
    "delete": set(),
    "tokens": set(),
    "issue_token": set(),
    "revoke_token": set(),
    "key": EVERYONE,
    "health": EVERYONE,
    "metrics": EVERYONE,
}


@pytest.fixture
def client(store, tmp_path):
    with serving(store, tmp_path / "data") as client:
        yield client


def staff(store):
    return {rights: store.issue_token(rights, rights)["token"] for rights in ("deal", "support", "export")}


@exhaustive
def test_every_route_with_every_kind_of_token(client, store, tmp_path):
    room = Room(store, tmp_path)
    room.seat("neighbour", "owner")
    match, sitting = room.play(), room.sitting("owner")
    room.seat("owner", "newcomer")
    later = room.play()
    tokens = staff(store) | {player: each["token"] for player, each in room.seated.items()}
    room.seat("newcomer", "owner")
    room.seat("newcomer")
    tokens["returner"] = room.seat("newcomer", "owner")["seats"][1]["token"]
    tokens |= {f"seat-{seat}": store._folder.seat_token(match, seat) for seat in (0, 1)}
    tokens["other-seat-1"] = store._folder.seat_token(later, 1)
    tokens["revoked"] = store.issue_token("revoked", "deal")["token"]
    store.revoke_token("revoked")
    tokens |= {"nobody": "none", "forged": tokens["support"].replace("support", "deal")}
    assert set(tokens) == EVERYONE
    # Using the seat in a later match must not open it in this one.
    for player, seat in (("newcomer", 1), ("owner", 0)):
        ok(client.get(f"/v1/matches/{later}/seats/{seat}/bundle", headers=bearer(tokens[player])))

    let_in = {}
    for route in ROUTES:
        path = route.path.format(match=match, seat=1, sitting=sitting)
        assert client.request(route.method, path).status_code not in (401, 403, 404, 405, 500), route.name
        let_in[route.name] = set()
        for who, token in tokens.items():
            answer = client.request(route.method, path, headers=bearer(token))
            assert route.body or client.head(path, headers=bearer(token)).status_code == answer.status_code
            if answer.status_code != (401 if who in ("nobody", "forged", "revoked") else 403):
                let_in[route.name].add(who)
    assert let_in == WHO_BESIDES_THE_OPERATOR
    for seat in ("0", "01", "+1", "1.0", "1%20", "١"):
        answer = client.get(f"/v1/matches/{match}/seats/{seat}/bundle", headers=bearer(tokens["owner"]))
        assert answer.status_code == 403


@exhaustive
@pytest.mark.parametrize("rights", ["support", "export"])
def test_staff_read_no_card_of_a_live_hand_and_no_token(client, store, tmp_path, rights):
    room, token = Room(store, tmp_path), staff(store)[rights]
    room.seat("ann", "bo")
    room.play()
    room.deal()
    locks = [u["entry"] for u in store.updates(room.match, 1) if u["entry"]["type"] == "lock"]
    told = []
    for route in ROUTES:
        path = route.path.format(match=room.match, seat=1, sitting=room.sitting("bo"))
        for query in ("", "?deal=2", "?wait=0", "?until=9999999999", "?player=bo"):
            answer = client.request(route.method, path + query, headers=bearer(token))
            packed = answer.status_code == 200 and route.answer is bytes
            told.append(json.dumps(unpacked([answer.content])) if packed else answer.text)
    shown = "".join(json.dumps(json.loads(text), sort_keys=True) for text in told if text.startswith("{"))
    told = "\n".join(told).replace(": ", ":")
    # Cards come in a bundle's deal, an update's note, a hand's `cards` or `moved`.
    assert [json.dumps(lock, sort_keys=True) in shown for lock in locks] == [True, False]
    assert not re.search(r'"(note|moved)":|"cards":\["', told)
    assert not re.search(r"\.[0-9a-f]{64}", told) and re.search(r"\.[0-9a-f]{64}", token)
    assert client.headers["Authorization"].split()[1] not in told


@exhaustive
def test_a_sittings_token_plays_but_neither_moves_nor_hears_what_moved(client, store, tmp_path):
    room = Room(store, tmp_path)
    room.seat("ann", "bo")
    store.lock(room.match)
    wallet, path = room.wallets[room.sitting("bo")], f"/v1/matches/{room.match}/seats/1"
    own = bearer(room.seated["bo"]["token"])
    for _ in ("commit", "reveal"):
        room.answer(0)
        (message,) = wallet.receive(ok(client.get(f"{path}/updates", headers=own))["updates"], join=True).send
        assert client.post(f"{path}/messages?wait=0", json=message, headers=own).status_code == 403
        assert "moved" not in ok(client.post(f"{path}/messages", json=message, headers=own))
    room.answer()
    assert ok(client.get(f"{path}/hand", headers=own))["cards"] == list(wallet.look().hand) != []
    assert client.post(f"{path}/messages", json=wallet.move("fold").send[0], headers=own).status_code == 403


@exhaustive
def test_tokens_are_issued_listed_and_revoked(front, store, tmp_path):
    issued = [front.issue_token(name, "support") for name in ODD_IDS]
    assert front.issue_token(ODD_IDS[0], "support") == issued[0]
    assert [(each["name"], each["rights"]) for each in front.tokens()] == [
        (name, "support") for name in ODD_IDS
    ]
    secret = issued[0]["token"].rpartition(".")[2]
    assert secret not in json.dumps(front.tokens()) and not traces(store, tmp_path / "data", secret)
    with pytest.raises(IllegalStep, match="other rights"):
        front.issue_token(ODD_IDS[0], "deal")
    for name, rights in (("x", "operator"), ("x", "sitting"), ("", "deal")):
        with pytest.raises(InputError):
            front.issue_token(name, rights)
    front.revoke_token("a%")
    assert [each["name"] for each in front.tokens()] == [name for name in ODD_IDS if name != "a%"]
    with pytest.raises(NotFound):
        front.revoke_token("a%")
    assert front.issue_token("a%", "support")["token"] not in [each["token"] for each in issued]


def test_a_revoked_token_stays_so_when_its_name_is_issued_again(client, store, monkeypatch):
    monkeypatch.setattr(access, "NAME_SECONDS", 0.01)
    old = bearer(store.issue_token("desk", "support")["token"])
    ok(client.get("/v1/deals", headers=old))
    store.revoke_token("desk")
    new = bearer(store.issue_token("desk", "support")["token"])
    until(lambda: client.get("/v1/deals", headers=old).status_code == 401)
    change(store, schema.tokens.update().values(rights="deal"))
    ok(client.get("/v1/deals", headers=new))
    assert client.post("/v1/tables", headers=new).status_code == 403


@exhaustive
def test_a_deleted_sittings_token_opens_nothing(client, store, tmp_path, monkeypatch):
    monkeypatch.setattr(access, "SEAT_SECONDS", 0.01)
    room = Room(store, tmp_path)
    room.seat("ann", "bo")
    path, own = f"/v1/matches/{room.play()}/seats/1/bundle", bearer(room.seated["bo"]["token"])
    room.seat("ann")
    ok(client.get(path, headers=own))
    store.delete(player="bo")
    until(lambda: client.get(path, headers=own).status_code == 403)
    assert client.get(f"/v1/sittings/{room.sitting('bo')}/bundles", headers=own).status_code == 404


@exhaustive
def test_the_request_log_keeps_nothing_that_a_caller_wrote(store, tmp_path):
    # Many sites name a player by 32 hexadecimal digits, which is also the form of a match's id.
    player, label, log = "ab" * 16, "Secret label", tmp_path / "requests.log"
    room = Room(store, tmp_path)
    room.seat((player, label), "bo")
    room.play()
    room.deal()
    with serving(store, tmp_path / "data", request_log=RequestLog(log)) as client:
        tokens = [
            client.headers["Authorization"].split()[1],
            staff(store)["support"],
            room.seated[player]["token"],
        ]
        card, sent = store.hand(room.match, 0)[0], 0
        real = {"match": room.match, "seat": 0, "sitting": room.sitting(player)}
        for route in ROUTES:
            for token in [*tokens, player]:
                for text in (player, token, card):
                    headers = bearer(token) | dict.fromkeys(
                        ("Idempotency-Key", "User-Agent", "X-Forwarded-For"), text
                    )
                    for place in (real, real | {"match": text, "sitting": text}, real | {"seat": text}):
                        asked = {"params": {"player": text}, "json": {text: text}, "headers": headers}
                        client.request(route.method, route.path.format(**place), **asked)
                        sent += 1
        client.get(f"/{tokens[0]}")
        ok(client.get(f"/v1/matches/{room.match}", headers=bearer(tokens[1])))
        client.service.request_log.add(f"fe80::1%{label}", {"by": "stranger", "status": 401})
        client.service.request_log.add(label, {"by": "stranger", "status": 401})
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert len(lines) == sent + 4 and log.stat().st_mode & 0o077 == 0
    assert (
        lines[-3].items()
        >= {
            "route": "status",
            "status": 200,
            "by": "support",
            "token_name": "support",
            "match": room.match,
        }.items()
    )
    assert [line["address"] for line in lines[-2:]] == ["fe80::1", None]
    names = {
        "unknown",
        "operator",
        "support",
        "sitting",
        "stranger",
        "fe80::1",
        *(route.name for route in ROUTES),
    }
    kept = {
        value for line in lines for name, value in line.items() if isinstance(value, str) and name != "time"
    }
    assert kept - names == {room.match, room.sitting(player)}
