"""The audit's index, in SQLite on the disk. Kept in a named file, it is the state that a run resumes from.

Results are stored under the hash of a bundle's content. The list of files is made afresh by each run, and
only listed content is reported, so a file that changed or vanished leaves nothing behind in the result.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fairdeal.audit.checking import CHECKED_BY, Checked
from fairdeal.errors import InputError
from fairdeal.files.writing import SQLITE_FULL_SYNC
from fairdeal.text import Text, printable

_APPLICATION_ID = b"fdau"
_SECONDS_BETWEEN_SAVES = 0.5

_FORMAT_1 = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};
CREATE TABLE IF NOT EXISTS bundles (
    id INTEGER PRIMARY KEY, digest, checked_by, dealer_key, match_id, header, UNIQUE (digest, checked_by));
CREATE TABLE IF NOT EXISTS deals (bundle INTEGER, deal, log, lock, ending, seats, withheld, aborted);
CREATE TABLE IF NOT EXISTS marks (bundle INTEGER, value, lock, deal, batch, seat, deck);
CREATE TABLE IF NOT EXISTS findings (
    bundle INTEGER, code, severity, en, zh, deal, seat, batch, check_number, signed);
"""
# The results in a file of format 1 lack these, and several warnings. Their `checked_by` is a bare version,
# which no `CHECKED_BY` equals, so their bundles are checked again.
_FORMAT_2 = """
ALTER TABLE deals ADD COLUMN false_ending;
ALTER TABLE deals ADD COLUMN uncommitted;
ALTER TABLE deals ADD COLUMN folded;
"""
# The same goes for formats 2 and 3, whose `checked_by` names an earlier revision.
_FORMAT_3 = """
ALTER TABLE deals ADD COLUMN drawn_for;
CREATE TABLE games (bundle INTEGER PRIMARY KEY, game, title_en, title_zh, game_hash, draws);
"""
_FORMAT_4 = """
ALTER TABLE deals ADD COLUMN stalled;
ALTER TABLE deals ADD COLUMN called_off;
ALTER TABLE marks ADD COLUMN code;
ALTER TABLE games ADD COLUMN mode;
"""
# Each leads from the format before it. A new file goes through them all.
_MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4)
_FORMAT_VERSION = len(_MIGRATIONS)
_OF_THIS_RUN = """
CREATE TEMP TABLE files (digest, name, PRIMARY KEY (digest, name)) WITHOUT ROWID;
CREATE TEMP TABLE skipped (name PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE unreadable (name, en, zh, PRIMARY KEY (name, en)) WITHOUT ROWID;
CREATE TEMP TABLE refused (digest PRIMARY KEY, en, zh) WITHOUT ROWID;
"""

_NOT_A_STATE = Text(
    "{name}: it is not an audit's state file, and is left as it is", "{name}：这不是审计进度文件，未作改动"
)
_NEWER = Text(
    "{name}: a newer fairdeal wrote this state file; update fairdeal, or name a new file",
    "{name}：该进度文件由更新版本的 fairdeal 生成，请升级 fairdeal 或另选文件",
)
_IN_USE = Text("{name}: another audit is using this state file", "{name}：另一个审计正在使用该进度文件")
_UNUSABLE = Text("{name}: it cannot be read or written ({cause})", "{name}：无法读写（{cause}）")
_TEMPORARY = Text("the audit's temporary index", "审计的临时索引")


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._saved_at = time.monotonic()

    def list_bundle(self, name: str, digest: bytes) -> bool:
        """Whether its content is still to be checked. Results of other checks are not relied on."""
        known = self.db.execute(
            "SELECT 1 FROM files WHERE digest = :digest "
            "UNION ALL SELECT 1 FROM bundles WHERE digest = :digest AND checked_by = :version",
            {"digest": digest, "version": CHECKED_BY},
        ).fetchone()
        self.db.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (digest, _storable(name)))
        return not known

    def list_skipped(self, name: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO skipped VALUES (?)", (_storable(name),))

    def list_unreadable(self, name: str, cause: Text) -> None:
        self.db.execute(
            "INSERT OR IGNORE INTO unreadable VALUES (?, ?, ?)", [*map(_storable, (name, *cause))]
        )

    def add(self, digest: bytes, shares: list[Checked]) -> None:
        """A bundle's whole result. A refusal is not kept, so that a resumed run tries the file again."""
        db, first = self.db, shares[0]
        if fault := next((share.fault for share in shares if share.fault), None):
            db.execute("INSERT INTO refused VALUES (?, ?, ?)", (digest, *map(_storable, fault)))
            return
        bundle = db.execute(
            "INSERT INTO bundles VALUES (NULL, ?, ?, ?, ?, ?)",
            (digest, CHECKED_BY, first.dealer_key, first.match, first.header),
        ).lastrowid
        db.execute("INSERT INTO games VALUES (?,?,?,?,?,?,?)", (bundle, *first.game))
        for share in shares:
            db.executemany(
                "INSERT INTO deals VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)", ((bundle, *r) for r in share.deals)
            )
            db.executemany("INSERT INTO marks VALUES (?,?,?,?,?,?,?,?)", ((bundle, *r) for r in share.marks))
            for f in share.findings:
                place = f.deal, f.seat, f.batch, f.check, f.signed
                row = bundle, f.code, f.severity, *map(_storable, f.text), *place
                db.execute("INSERT INTO findings VALUES (?,?,?,?,?,?,?,?,?,?)", row)
        # Saving only here, and never on the way out, keeps half a bundle from being saved.
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self.db.commit()
        self._saved_at = time.monotonic()


def own_files(state: Path | None) -> list[Path]:
    """The state may lie in a folder that is being audited."""
    return [state, Path(f"{state}-journal")] if state else []


@contextmanager
def open_index(state: Path | None) -> Iterator[Index]:
    """Without a name, SQLite keeps a temporary file that is gone however the process ends."""
    name = printable(str(state)) if state else _TEMPORARY
    try:
        if state:
            _refuse_other_files(state, name)
        with closing(sqlite3.connect(state.absolute() if state else "", timeout=1)) as db:
            db.execute(SQLITE_FULL_SYNC)
            db.executescript("PRAGMA temp_store = FILE; PRAGMA locking_mode = EXCLUSIVE;")
            _migrate(db)
            db.executescript(_OF_THIS_RUN)
            yield Index(db)
    except sqlite3.Error as error:
        busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise InputError((_IN_USE if busy else _UNUSABLE).fill(name=name, cause=error)) from None


def _migrate(db: sqlite3.Connection) -> None:
    """It is all or nothing. It writes even to a current file, which locks other audits out."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    steps = "".join(_MIGRATIONS[version:])
    db.executescript(f"BEGIN; {steps} PRAGMA user_version = {_FORMAT_VERSION}; COMMIT;")


def _refuse_other_files(state: Path, name: str | Text) -> None:
    """The header is read by hand, since SQLite may write to another program's database on opening it."""
    if os.path.exists(state) and not os.path.isfile(state):
        raise InputError(_NOT_A_STATE.fill(name=name))
    head = b""
    try:
        with suppress(FileNotFoundError), state.open("rb") as file:
            head = file.read(72)
    except OSError as error:
        raise InputError(_UNUSABLE.fill(name=name, cause=error.strerror)) from None
    # An empty file is what a run leaves that was killed as it began.
    if head and (head[:16], head[68:]) != (b"SQLite format 3\0", _APPLICATION_ID):
        raise InputError(_NOT_A_STATE.fill(name=name))
    if int.from_bytes(head[60:64]) > _FORMAT_VERSION:
        raise InputError(_NEWER.fill(name=name))


def _storable(words: str) -> str:
    """A file's name need not be valid Unicode."""
    return words.encode(errors="backslashreplace").decode()
