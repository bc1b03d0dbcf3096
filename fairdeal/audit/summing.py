"""Turns the index into the result. Nothing here depends on the order in which files were checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from sqlite3 import Connection, Row

from fairdeal.audit.across import gaps, history_findings, reuse_findings
from fairdeal.audit.checking import CHECKED_BY
from fairdeal.audit.result import SEVERITIES, AuditedGame, AuditFinding, AuditResult, Rates, Totals
from fairdeal.core.checks import Check, Fault, Remark
from fairdeal.reporting.explanations import explain
from fairdeal.text import Text

_UNREADABLE = Text("The file could not be read: {cause}.", "无法读取该文件：{cause}。")
_IN_SEVERAL_DEALS = Text(
    "{text} That is so in {count} deals of this match.", "{text}这场比赛共有 {count} 局如此。"
)
# These follow from a game's definition, and would otherwise be listed for every deal.
_OF_A_DEFINITION = (
    Remark.UNEQUAL_HANDS,
    Remark.STAGES_UNDEALT,
    Remark.OPTIONAL_DRAW,
    Remark.TABLE_PICKS_SEAT,
    Remark.UNGUARDED_END,
)
_ONCE_A_MATCH = ", ".join(f"'{remark.code}'" for remark in _OF_A_DEFINITION)

_LISTED = """
CREATE TEMP TABLE listed (bundle INTEGER PRIMARY KEY, digest, file, copies, dealer_key, match_id, header);
CREATE TEMP TABLE report (
    rank, code, en, zh, file, other_file, dealer_key, match_id, deal, seat, batch, check_number, signed);
INSERT OR IGNORE INTO unreadable SELECT name, en, zh FROM files JOIN refused USING (digest);
"""
# A log's lock and ending follow from it, so `max` only picks the copy that held, if any did.
_LOGS = """
CREATE TEMP TABLE logs AS
SELECT dealer_key, match_id, header, deal, log, min(file) AS file, max(lock) AS lock, max(ending) AS ending,
    max(seats) AS seats, max(withheld) AS withheld, max(aborted) AS aborted,
    max(false_ending) AS false_ending, max(uncommitted) AS uncommitted, max(folded) AS folded,
    max(drawn_for) AS drawn_for, max(stalled) AS stalled, max(called_off) AS called_off, min(bundle) AS bundle
FROM deals JOIN listed USING (bundle) GROUP BY dealer_key, match_id, header, deal, log
"""
_REPORT_ORDER = "rank, code, dealer_key, match_id, deal, batch, seat, file, other_file, check_number, en"


@dataclass(frozen=True)
class _StoredFindings:
    db: Connection

    def __iter__(self) -> Iterator[AuditFinding]:
        for rank, code, en, zh, *rest in self.db.execute(f"SELECT * FROM report ORDER BY {_REPORT_ORDER}"):
            rest[-1] = bool(rest[-1])
            yield AuditFinding(code, SEVERITIES[rank], Text(en, zh), *rest)


def sum_up(db: Connection, pinned: str | None, pinned_hash: str | None) -> AuditResult:
    db.row_factory = Row
    db.executescript(_LISTED)
    db.execute(
        "INSERT INTO listed SELECT id, digest, min(name), count(*), dealer_key, match_id, header "
        "FROM files JOIN bundles USING (digest) WHERE checked_by = ? GROUP BY id",
        (CHECKED_BY,),
    )
    db.execute(_LOGS)
    for finding in chain(
        _unpinned(db, pinned, pinned_hash),
        _file_findings(db),
        _match_findings(db),
        history_findings(db),
        reuse_findings(db),
    ):
        _report(db, finding)
    missing = 0
    for finding, length in gaps(db):
        _report(db, finding)
        missing += length

    def number(query: str) -> int:
        return int(db.execute(query).fetchone()[0])

    totals = Totals(
        bundles=number("SELECT total(copies) FROM listed"),
        skipped=number("SELECT count(*) FROM skipped"),
        unreadable=number("SELECT count(*) FROM unreadable"),
        matches=number("SELECT count(*) FROM (SELECT DISTINCT dealer_key, match_id FROM logs)"),
        deals=number(
            "SELECT count(*) FROM (SELECT DISTINCT dealer_key, match_id, deal FROM logs WHERE deal)"
        ),
        missing_deals=missing,
    )
    counted = db.execute("SELECT rank, code, count(*) FROM report GROUP BY rank, code ORDER BY rank, code")
    counts = {(SEVERITIES[rank], code): count for rank, code, count in counted}
    rates = _rates(db)
    by_key, by_seat = [r for r in rates if r.seat is None], [r for r in rates if r.seat is not None]
    return AuditResult(totals, by_key, by_seat, counts, _StoredFindings(db), pinned, pinned_hash, _games(db))


def _report(db: Connection, f: AuditFinding) -> None:
    place = f.file, f.other_file, f.dealer_key, f.match, f.deal, f.seat, f.batch
    row = SEVERITIES.index(f.severity), f.code, *f.text, *place, f.check, f.signed
    db.execute("INSERT INTO report VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)", row)


def _unpinned(db: Connection, key: str | None, game_hash: str | None) -> Iterator[AuditFinding]:
    """1 and 66. The key and the definition are the pinned ones. With none pinned, a query selects nothing."""
    bundles = (
        "SELECT name, dealer_key, match_id FROM listed JOIN games USING (bundle) JOIN files USING (digest)"
    )
    for check, other, pinned in (
        (Check.PINNED_KEY, "dealer_key != ?", key),
        (Check.PINNED_GAME, "coalesce(game_hash, '') != ?", game_hash),
    ):
        text = explain(Fault(check))
        for name, dealer, match in db.execute(f"{bundles} WHERE {other}", (pinned,)):
            yield AuditFinding(check.code, "failed", text, name, None, dealer, match, check=check.number)


def _file_findings(db: Connection) -> Iterator[AuditFinding]:
    for name, *cause in db.execute("SELECT name, en, zh FROM unreadable"):
        yield AuditFinding("unreadable-file", "unreadable", _UNREADABLE.fill(cause=Text(*cause)), name)
    # What the dealer signed is reported once for all copies. What it did not sign is put on the file alone.
    found = db.execute(
        f"""
        SELECT code, severity, en, zh, min(name), CASE WHEN check_number IS NOT :unsigned THEN dealer_key END,
            match_id, deal, seat, batch, check_number, signed
        FROM findings JOIN listed USING (bundle) JOIN files USING (digest)
        WHERE code NOT IN ({_ONCE_A_MATCH})
        GROUP BY code, severity, en, zh, dealer_key, match_id, deal, seat, batch, check_number, signed,
            CASE WHEN check_number = :unsigned THEN name END""",
        {"unsigned": Check.DEAL_SIGNATURE.number},
    )
    for code, severity, en, zh, name, *place in found:
        yield AuditFinding(code, severity, Text(en, zh), name, None, *place)


def _match_findings(db: Connection) -> Iterator[AuditFinding]:
    """Each stands at its first deal. SQLite takes `file` from the row that has the least `deal`."""
    found = db.execute(
        f"""
        SELECT code, en, zh, count(*), file, dealer_key, match_id, min(deal) FROM (
            SELECT code, en, zh, min(file) AS file, dealer_key, match_id, deal
            FROM findings JOIN listed USING (bundle) WHERE code IN ({_ONCE_A_MATCH})
            GROUP BY code, en, zh, dealer_key, match_id, deal)
        GROUP BY code, en, zh, dealer_key, match_id"""
    )
    for code, en, zh, count, file, *place in found:
        text = _IN_SEVERAL_DEALS.fill(text=Text(en, zh), count=count) if count > 1 else Text(en, zh)
        yield AuditFinding(code, "warning", text, file, None, *place)


def _games(db: Connection) -> list[AuditedGame]:
    """Only signed deals count, so that a forged header puts no game on a dealer."""
    found = db.execute("""
        SELECT dealer_key, game, title_en, title_zh, game_hash, draws,
            count(DISTINCT match_id), count(*), mode
        FROM (
            SELECT DISTINCT dealer_key, game, title_en, title_zh, game_hash, draws, mode, match_id, deal
            FROM logs JOIN games USING (bundle) WHERE deal)
        GROUP BY dealer_key, game, title_en, title_zh, game_hash, draws, mode
        ORDER BY count(*) DESC, dealer_key, game, title_en, game_hash, draws, mode""")
    return [AuditedGame(key, name, Text(en, zh), *rest) for key, name, en, zh, *rest in found]


def _rates(db: Connection) -> list[Rates]:
    """A deal with several logs counts once, by the one that went worst."""
    columns = (
        "dealer_key, seats, aborted, false_ending, withheld, uncommitted, folded, drawn_for, "
        "stalled, called_off"
    )
    kinds = db.execute(f"""
        SELECT {columns}, count(*) FROM (
            SELECT {columns},
                row_number() OVER (PARTITION BY dealer_key, match_id, deal ORDER BY
                    aborted DESC, withheld DESC, uncommitted DESC, false_ending DESC, folded DESC, log
                ) AS place
            FROM logs WHERE ending IS NOT NULL)
        WHERE place = 1 GROUP BY {columns}""")
    tallies: dict[tuple[str, int | None], Counter[str]] = defaultdict(Counter)
    for key, seats, aborted, false_ending, withheld, uncommitted, folded, drawn_for, *blind, count in kinds:
        stalled, called_off = blind
        for seat in (None, *(seat for seat in range(seats.bit_length()) if seats >> seat & 1)):
            concerned = seats if seat is None else 1 << seat
            applies = {
                "deals": True,
                "aborted_before_seal": aborted == 1,
                "aborted_after_seal": aborted == 2,
                "false_endings": false_ending,
                "withheld": withheld & concerned,
                "missing_commitments": uncommitted & concerned,
                "folded_automatically": folded & concerned,
                "drawn_automatically": drawn_for & concerned,
                "stalled": not called_off and stalled & concerned,
                "voided_by_stall": aborted and stalled & concerned,
                "called_off": called_off,
            }
            tallies[key, seat].update({name: count * bool(it) for name, it in applies.items()})
    rates = [Rates(key, seat, **tally) for (key, seat), tally in tallies.items()]
    return sorted(rates, key=lambda r: (r.dealer_key, r.seat or 0))
