"""What a wallet remembers of its receipts, so that a step need not read them all.

The receipts are the record. All but the joined tables and their pins can be worked out from them again.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from fairdeal.core.messages import EndState
from fairdeal.core.saved import DealKey
from fairdeal.errors import InputError
from fairdeal.files.writing import SQLITE_FULL_SYNC
from fairdeal.player.following import FollowedMatch
from fairdeal.text import Text, printable

_VERSION = 1
_TO_LIST = "state IN ('open', 'aborted') AND NOT answered"
_TO_TELL = "state IS NOT NULL AND NOT told"
_SCHEMA = f"""
BEGIN;
CREATE TABLE settings (name PRIMARY KEY, value);
CREATE TABLE joined (match PRIMARY KEY, joined);
CREATE TABLE receipts (match PRIMARY KEY, name, seat, dealer_key, size, next_index, in_deal);
CREATE TABLE deals (match, deal, dealer_key, state, answered DEFAULT 0, PRIMARY KEY (match, deal));
CREATE TABLE listings (match, deal, lister, state, told DEFAULT 0, PRIMARY KEY (match, deal, lister));
CREATE INDEX in_deal ON receipts (match) WHERE in_deal;
CREATE INDEX to_list ON deals (dealer_key, match, deal) WHERE {_TO_LIST};
CREATE INDEX to_tell ON listings (lister) WHERE {_TO_TELL};
PRAGMA user_version = {_VERSION};
COMMIT;
"""

_NEWER = Text(
    "{name}: a newer fairdeal wrote this wallet; update fairdeal",
    "{name}：这个回执夹由更新版本的 fairdeal 生成，请升级 fairdeal",
)
_UNUSABLE = Text(
    "{name}: the wallet's index cannot be used ({cause}). If it is damaged, delete it: it is made again from "
    "the receipts, and you then join your tables again",
    "{name}：回执夹的索引无法使用（{cause}）。如果它已损坏，可以删除：索引会根据回执重建，之后重新加入牌桌即可",
)


class Indexed(NamedTuple):
    """One receipt, as it was when its file had `size` bytes."""

    match: str
    name: str
    seat: int
    dealer_key: str
    size: int
    next_index: int
    in_deal: bool


class WalletIndex:
    """Nothing is kept until `commit`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def commit(self) -> None:
        self._db.commit()

    def setting(self, name: str) -> Any:
        return self._value("SELECT value FROM settings WHERE name = ?", name)

    def put_setting(self, name: str, value: object) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def joined(self, match: str) -> bool | None:
        """None if the user has neither joined that table nor left it."""
        joined = self._value("SELECT joined FROM joined WHERE match = ?", match)
        return None if joined is None else bool(joined)

    def pinned_game(self, match: str) -> str | None:
        """The hash with which the user joined that table."""
        game_hash: str | None = self.setting(f"game {match}")
        return game_hash

    def put_joined(self, match: str, joined: bool, game_hash: str | None = None) -> None:
        self._db.execute("REPLACE INTO joined VALUES (?, ?)", (match, joined))
        if game_hash != self.pinned_game(match):
            self.put_setting(f"game {match}", game_hash)

    def receipt(self, match: str) -> Indexed | None:
        row = self._db.execute("SELECT * FROM receipts WHERE match = ?", (match,)).fetchone()
        return Indexed(*row) if row else None

    def receipts(self, *, in_deal: bool = False) -> list[Indexed]:
        query = "SELECT * FROM receipts" + " WHERE in_deal" * in_deal + " ORDER BY match"
        return [Indexed(*row) for row in self._db.execute(query)]

    def record(self, name: str, size: int, saved: FollowedMatch) -> None:
        """Take in a receipt, or its last deals. Doing so twice changes nothing."""
        db, match, key = self._db, saved.match.id, saved.match.key
        row = Indexed(match, name, saved.seat, key, size, saved.next_index, saved.in_deal)
        db.execute("REPLACE INTO receipts VALUES (?,?,?,?,?,?,?)", row)
        for other in saved.unfinished:
            self._put_deal(other, key, "state = coalesce(state, 'open')")
        for own in saved.own_deals.values():
            self._put_deal((match, own.number), key, "state = :state", own.state)
            if own.state != "open":
                query = "UPDATE listings SET state = ? WHERE match = ? AND deal = ?"
                db.execute(query, (own.state, match, own.number))
            for other in own.listed if own.answers else ():
                self._put_deal(other, key, "answered = 1")
            if own.answers and own.retry:
                earlier = f"dealer_key = ? AND match = ? AND deal < ? AND {_TO_LIST}"
                db.execute(f"UPDATE deals SET answered = 1 WHERE {earlier}", (key, match, own.number))
        for other in (other for deal in saved.deals.values() for other in deal.listed):
            state = self._value(
                "SELECT nullif(state, 'open') FROM deals WHERE match = ? AND deal = ?", *other
            )
            db.execute("INSERT OR IGNORE INTO listings VALUES (?, ?, ?, ?, 0)", (*other, match, state))
        for other in saved.ended:
            self.told(match, other)

    def to_list(self, dealer_key: str) -> list[DealKey]:
        """The deals under this key that stay open, and are not answered."""
        query = f"SELECT match, deal FROM deals WHERE dealer_key = ? AND {_TO_LIST} ORDER BY match, deal"
        return self._db.execute(query, (dealer_key,)).fetchall()

    def to_tell(self) -> list[tuple[str, DealKey, EndState]]:
        """Each match whose receipt has yet to learn that a deal which it lists has ended."""
        rows = self._db.execute(f"SELECT lister, match, deal, state FROM listings WHERE {_TO_TELL}")
        return [(lister, (match, deal), state) for lister, match, deal, state in rows]

    def told(self, lister: str, other: DealKey) -> None:
        query = "UPDATE listings SET told = 1 WHERE match = ? AND deal = ? AND lister = ?"
        self._db.execute(query, (*other, lister))

    def _put_deal(self, name: DealKey, key: str, change: str, state: str | None = None) -> None:
        values = {"match": name[0], "deal": name[1], "key": key, "state": state}
        self._db.execute("INSERT OR IGNORE INTO deals VALUES (:match, :deal, :key, NULL, 0)", values)
        self._db.execute(f"UPDATE deals SET {change} WHERE match = :match AND deal = :deal", values)

    def _value(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None


@contextmanager
def open_index(path: Path) -> Iterator[WalletIndex]:
    """The caller holds the wallet's lock."""
    name = printable(str(path))
    try:
        with closing(sqlite3.connect(path.absolute())) as db:
            db.execute(SQLITE_FULL_SYNC)
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > _VERSION:
                raise InputError(_NEWER.fill(name=name))
            if not version:
                db.executescript(_SCHEMA)
            yield WalletIndex(db)
    except sqlite3.Error as error:
        raise InputError(_UNUSABLE.fill(name=name, cause=error)) from None
