"""What shows only across files: split histories, broken links, gaps and reuse.

Only signed deals are compared, and only with others under the same key. So neither a forged file nor one
that copies from an honest dealer under another key can put anything on that dealer.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection, Row

from fairdeal.audit.result import AuditFinding, Severity
from fairdeal.core.checks import Check, Fault
from fairdeal.core.match import Ending
from fairdeal.reporting.explanations import explain
from fairdeal.text import Text

_MISSING_ONE = Text(
    "Deal {first} is in no bundle, though a later deal is.",
    "第 {first} 局不在任何证明文件中，但其后的牌局在。",
)
_MISSING = Text(
    "Deals {first} to {last} are in no bundle, though a later deal is.",
    "第 {first} 至 {last} 局不在任何证明文件中，但其后的牌局在。",
)
_REUSE: dict[str, Text] = {
    "reused-deck": Text(
        "The dealer locked the same encrypted deck in deal {deal} of match {match}, so cards opened in one "
        "give away hidden cards in the other.",
        "发牌方在比赛 {match} 的第 {deal} 局锁定过同一副加密牌堆，一局中公开的牌会泄露另一局的暗牌。",
    ),
    "reused-deck-key": Text(
        "The dealer used this one-time deck key in deal {deal} of match {match} too.",
        "发牌方在比赛 {match} 的第 {deal} 局也用过这个一次性牌堆密钥。",
    ),
    "reused-randomness": Text(
        "Seat {seat} gave randomness that was also given in deal {deal} of match {match}, so it could be "
        "foreseen. A player's device chooses it, and the dealer need not be at fault.",
        "座位 {seat} 提供的随机数在比赛 {match} 的第 {deal} 局也出现过，因而可以被预知。"
        "随机数由玩家设备生成，未必是发牌方的过错。",
    ),
    "reused-key": Text(
        "Seat {seat} used a key that was also used in deal {deal} of match {match}, so one party held both. "
        "A player's device chooses it, and the dealer need not be at fault.",
        "座位 {seat} 使用的密钥在比赛 {match} 的第 {deal} 局也出现过，说明两处由同一方掌握。"
        "密钥由玩家设备生成，未必是发牌方的过错。",
    ),
    "reused-shuffle": Text(
        "Seat {seat}'s shuffle gave an encrypted deck that also came up in deal {deal} of match {match}, "
        "so it was not random. A player's device makes it, and the dealer need not be at fault.",
        "座位 {seat} 洗出的加密牌堆在比赛 {match} 的第 {deal} 局也出现过，说明这次洗牌并不随机。"
        "洗牌由玩家设备完成，未必是发牌方的过错。",
    ),
}


def history_findings(db: Connection) -> Iterator[AuditFinding]:
    logs = db.execute("SELECT * FROM logs ORDER BY dealer_key, match_id, header, deal, log")
    for _, of_match in groupby(logs, itemgetter("dealer_key", "match_id")):
        first: Row | None = None
        for _, of_header in groupby(of_match, itemgetter("header")):
            before: list[Row] = []
            for deal, found in groupby(of_header, itemgetter("deal")):
                versions = list(found)
                first = first or versions[0]
                if not before and versions[0]["header"] != first["header"]:
                    # 2. A match has one header.
                    yield replace(_clash(Fault(Check.SAME_HEADER), versions[0], first), deal=None)
                # 36. A deal has one log. Exports that name no deal are under 0, and have failed already.
                if deal:
                    yield from (_clash(Fault(Check.SAME_DEAL), other, versions[0]) for other in versions[1:])
                for version in versions:
                    yield from _link(version, [row for row in before if row["deal"] == deal - 1])
                before = versions


def gaps(db: Connection) -> Iterator[tuple[AuditFinding, int]]:
    """Each run of missing deals, and its length."""
    found = db.execute("""
        SELECT * FROM (
            SELECT dealer_key, match_id, deal, min(file) AS file,
                lag(deal, 1, 0) OVER (PARTITION BY dealer_key, match_id ORDER BY deal) + 1 AS due
            FROM logs GROUP BY dealer_key, match_id, deal)
        WHERE deal > due""")
    for row in found:
        first, last = row["due"], row["deal"] - 1
        text = (_MISSING_ONE if first == last else _MISSING).fill(first=first, last=last)
        yield replace(_at(row, Check.EXPORTED.code, "incomplete", text), deal=first), last - first + 1


def reuse_findings(db: Connection) -> Iterator[AuditFinding]:
    """A batch is known by its lock, so the copies of a deal are no reuse. The first use is not reported."""
    uses = db.execute("""
        SELECT dealer_key, value, code, match_id, deal, batch, seat, deck, min(file) AS file
        FROM marks JOIN listed USING (bundle)
        WHERE value IN (
            SELECT value FROM marks GROUP BY value HAVING min(lock) < max(lock) OR min(seat) < max(seat))
        GROUP BY dealer_key, value, code, deck, match_id, deal, batch, lock, seat
        ORDER BY dealer_key, value, code, deck, match_id, deal, batch, lock, seat""")
    for (_, _, code), same in groupby(uses, itemgetter("dealer_key", "value", "code")):
        first = first_of_deck = None
        for use in same:
            if first is None or first_of_deck is None:
                first = first_of_deck = use
            elif code:
                yield _reuse(code, "warning", use, first)
            elif use["deck"] == first_of_deck["deck"]:
                yield _reuse("reused-deck", "failed", use, first_of_deck)
            else:
                first_of_deck = use
                yield _reuse("reused-deck-key", "failed", use, first)


def _link(row: Row, before: list[Row]) -> Iterator[AuditFinding]:
    """37 to 39. If the deal before has several logs, that is reported already, and following one will do."""
    ended = [earlier for earlier in before if earlier["ending"]]
    if not row["lock"] or not ended:
        return
    faults = []
    for earlier in ended:
        try:
            Ending(*json.loads(earlier["ending"])).check_next(json.loads(row["lock"]))
        except Fault as fault:
            faults.append(_clash(fault, row, earlier))
    if len(faults) == len(ended):
        yield faults[0]


def _clash(fault: Fault, row: Row, other: Row) -> AuditFinding:
    finding = _at(row, fault.check.code, "failed", explain(fault))
    return replace(finding, other_file=other["file"], check=fault.check.number)


def _reuse(code: str, severity: Severity, use: Row, first: Row) -> AuditFinding:
    text = _REUSE[code].fill(seat=use["seat"], deal=first["deal"], match=first["match_id"])
    finding = _at(use, code, severity, text)
    return replace(finding, other_file=first["file"], seat=use["seat"], batch=use["batch"])


def _at(row: Row, code: str, severity: Severity, text: Text) -> AuditFinding:
    place = row["dealer_key"], row["match_id"], row["deal"]
    return AuditFinding(code, severity, text, row["file"], None, *place, signed=severity == "failed")
