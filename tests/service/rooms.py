"""A card room's three fronts behind the methods of a `Store`, and a table whose players have wallets."""

import io
import json
import subprocess
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from fairdeal import IllegalStep, InputError, Wallet, verify_wallet
from fairdeal.service import NotFound, StoreError
from tests.service.nearby import serving

ERRORS = {
    "bad-input": InputError,
    "not-found": NotFound,
    "illegal-step": IllegalStep,
    "unavailable": StoreError,
}
ODD_IDS = [
    "玩家 一号",
    'o\'brien "x"',
    "100%_",
    "a%",
    "'; DROP TABLE fairdeal_deals; --",
    "1=a&b+c/?#",
    "--x",
    "😀",
]


def _raise(answer):
    raise ERRORS[answer["error"]["code"]](answer["error"]["message"])


def _given(**values):
    return {name: value for name, value in values.items() if value is not None}


class _Front:
    """What a front leaves out, such as the players' side of a deal, goes straight to the store."""

    def __getattr__(self, name):
        return getattr(self.store, name)


class OverHttp(_Front):
    def __init__(self, client):
        self.client, self.store = client, client.store

    def _ask(self, path, body=None, request_id=None, **query):
        headers = _given(**{"Idempotency-Key": request_id})
        method = "GET" if body is None else "POST"
        response = self.client.request(
            method, f"/v1/{path}", json=body, params=_given(**query), headers=headers
        )
        if response.status_code != 200:
            _raise(response.json())
        return (
            response.json() if response.headers["content-type"] == "application/json" else [response.content]
        )

    def seat(self, table, game, seats, request_id=None, **settings):
        return self._ask("tables", {"table": table, "game": game, "seats": seats, **settings}, request_id)

    def create(self, game, seats, **settings):
        return self._ask("matches", {"game": game, "seats": seats, **settings})

    def lock(self, match, seats=None, hand=None):
        return self._ask(f"matches/{match}/lock", _given(seats=seats, hand=hand))

    def move(self, match, seat, action, auto=None, request_id=None):
        return self._ask(
            f"matches/{match}/moves", {"seat": seat, **_given(action=action, auto=auto)}, request_id
        )

    def sitting(self, sitting, start=0):
        return self._ask(f"sittings/{sitting}", start=start)

    def export_sitting(self, sitting):
        return self._ask(f"sittings/{sitting}/bundles")

    def export_public(self, **query):
        return self._ask("bundles", **query)

    def deals(self, **query):
        return self._ask("deals", **query)

    def delete(self, **body):
        return self._ask("deletions", body)

    def issue_token(self, name, rights):
        return self._ask("tokens", {"name": name, "rights": rights})

    def revoke_token(self, name):
        self._ask("tokens/revocations", {"name": name})

    def tokens(self):
        return self._ask("tokens")["tokens"]


class ByCommands(_Front):
    def __init__(self, store, run, place):
        self.store, self._run, self._place = store, run, place

    def _ask(self, *words, **flags):
        typed = [
            f"--{name.replace('_', '-')}={value}" for name, value in _given(**self._place, **flags).items()
        ]
        result = self._run("dealer", *words, *typed)
        return _raise(result.json) if result.code else result.json

    def _archive(self, step, **flags):
        file = Path(self._ask(step, "archive", **flags)["file"])
        content = file.read_bytes()
        file.unlink()
        return [content]

    def seat(self, table, game, seats, **settings):
        words = [f"--player={each['seat']}={each['player']}" for each in seats]
        words += [f"--label={each['seat']}={each['label']}" for each in seats if "label" in each]
        words += [f"--bot={each['seat']}" for each in seats if each.get("bot")]
        return self._ask("seat", *words, table=table, game=game, **settings)

    def create(self, game, seats, players=(), strict_auto=False, **settings):
        words = [*(f"--seat={seat}" for seat in seats), *(f"--player={player or ''}" for player in players)]
        return self._ask("create", *words, *["--strict-auto"] * strict_auto, game=game, **settings)

    def lock(self, match, seats=None, hand=None):
        return self._ask("lock", *(f"--seat={seat}" for seat in seats or ()), match=match, hand=hand)

    def move(self, match, seat, action, auto=None, request_id=None):
        words = {None: [], True: ["--auto"], False: ["--saved-by-device"]}[auto]
        return self._ask("move", *words, match=match, seat=seat, action=action, request_id=request_id)

    def sitting(self, sitting, start=0):
        return self._ask("sitting", sitting=sitting, start=start)

    def export_sitting(self, sitting):
        return self._archive("export-sitting", sitting=sitting)

    def export_public(self, **flags):
        return self._archive("export-public", **flags)

    def deals(self, **flags):
        return self._ask("deals", **flags)

    def delete(self, **flags):
        return self._ask("delete", **flags)

    def issue_token(self, name, rights):
        return self._ask("issue-token", name=name, rights=rights)

    def revoke_token(self, name):
        self._ask("revoke-token", name=name)

    def tokens(self):
        return self._ask("tokens")["tokens"]


@pytest.fixture(params=["store", "http", "commands"])
def front(request, store, database, tmp_path, monkeypatch):
    monkeypatch.delenv("FAIRDEAL_DATABASE", raising=False)
    with ExitStack() as stack:
        if request.param == "http":
            yield OverHttp(stack.enter_context(serving(store, tmp_path / "data")))
        elif request.param == "commands":
            yield ByCommands(
                store, request.getfixturevalue("run"), {"data": tmp_path / "data", "database": database}
            )
        else:
            yield store


def occupants(*players):
    """Each player in the seat of its place. None leaves a seat empty, and a pair has a label."""
    return [
        {
            "seat": seat,
            **dict(zip(("player", "label"), [each] if isinstance(each, str) else each, strict=False)),
        }
        for seat, each in enumerate(players)
        if each
    ]


class Room:
    """One table of hold'em. `seated` has each player's latest place, also of those who have left."""

    def __init__(self, front, folder, table="table"):
        self.front, self.folder, self.table = front, folder, table
        self.seated, self.wallets = {}, {}

    def seat(self, *players, **settings):
        answer = self.front.seat(self.table, "holdem", occupants(*players), **settings)
        self.match, self.present = answer["match"], {each["seat"]: each["player"] for each in answer["seats"]}
        for each in answer["seats"]:
            self.seated[each["player"]] = each
            if each["sitting"] not in self.wallets:
                self.wallets[each["sitting"]] = Wallet(self.folder / each["sitting"])
        return answer

    def sitting(self, player):
        return self.seated[player]["sitting"]

    def answer(self, *seats):
        for seat in seats or self.present:
            updates = self.front.updates(self.match, seat)
            for message in self.wallets[self.sitting(self.present[seat])].receive(updates, join=True).send:
                self.front.receive(self.match, seat, message)

    def deal(self, seats=None, hand=None):
        self.front.lock(self.match, seats, hand=hand)
        for _ in ("commit", "reveal", "look"):
            self.answer()
        self.dealt = seats or list(self.present)

    def finish(self):
        for seat in self.dealt[1:]:
            wallet = self.wallets[self.sitting(self.present[seat])]
            self.front.receive(self.match, seat, *wallet.move("fold", match=self.match).send)
        self.front.close(self.match)
        self.answer()

    def play(self, seats=None, hand=None):
        self.deal(seats, hand)
        self.finish()
        return self.match

    def report(self, sitting):
        """What the player sees on checking the sitting's one download against the wallet."""
        download = self.folder / f"{sitting}.zip"
        download.write_bytes(b"".join(self.front.export_sitting(sitting)))
        return verify_wallet(self.folder / sitting, download)

    def verified(self, sitting):
        """How many deals, provided that the whole sitting verifies."""
        report = self.report(sitting)
        assert report.verdict == "verified"
        return sum(counts.verified for counts in report.by_key)


def unpacked(pieces):
    """The JSON files of a zip or a tar.gz, by name."""
    packed = io.BytesIO(b"".join(pieces))
    if packed.getvalue().startswith(b"PK"):
        with zipfile.ZipFile(packed) as archive:
            return {name: json.loads(archive.read(name)) for name in archive.namelist()}
    with tarfile.open(fileobj=packed) as archive:
        return {member.name: json.load(archive.extractfile(member)) for member in archive}


def rows(store):
    """Every row of every table but the settings, whose clock moves."""
    with store._database.reading() as connection:
        (tables := MetaData()).reflect(connection)
        return {
            name: sorted(" ".join(map(str, row)) for row in connection.execute(select(table)))
            for name, table in tables.tables.items()
            if name != "fairdeal_settings"
        }


def traces(store, data, *texts):
    """Those of the texts that are in a row, or anywhere in a file of the data folder."""
    stored = "".join(row for table in rows(store).values() for row in table).encode()
    # Closing a file drops this process's SQLite locks on it, so another process reads them.
    stored += subprocess.run(
        ["find", data, "-type", "f", "-exec", "cat", "{}", "+"], capture_output=True, check=True
    ).stdout
    return {text for text in texts if text.encode() in stored or json.dumps(text)[1:-1].encode() in stored}


def change(store, statement):
    with store._database.writing() as connection:
        assert connection.execute(statement).rowcount
