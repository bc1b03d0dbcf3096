"""Finds the faults in any selection of what one key signed about one match, as `spec/evidence.md` says.

The accuser chooses the statements, so nothing may follow from their order or from one being absent.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from fairdeal.core import checks, hashes
from fairdeal.core.checks import Check, Fault
from fairdeal.core.exports import BundledDeal, deal_number, judge_exports
from fairdeal.core.follow import Follower, check_header_update
from fairdeal.core.log import check_starts_deal
from fairdeal.core.match import Ending, Match
from fairdeal.core.messages import Entry, ExportedDeal, Header, SeatNumber, Update


class Export(TypedDict):
    """One deal of a bundle, with the rest of what its signature covers."""

    header: Header
    seat: SeatNumber | None
    deal: ExportedDeal


SignedStatement = Update | Export


@dataclass(frozen=True)
class ProvenFault:
    """A fault, and the statements that are enough to show it. One may be listed twice."""

    fault: Fault
    deal: int | None
    statements: Sequence[SignedStatement]


class _Claim(NamedTuple):
    """What a statement says stands at one index of the log."""

    position: int
    entry: Entry
    head: str
    deal: int | None
    source: SignedStatement


_Endings = list[tuple[Ending, Sequence[SignedStatement]]]


def find_faults(updates: Sequence[Update], exports: Sequence[Export]) -> Iterator[ProvenFault]:
    """Every fault, in the specification's order. The signatures must have been checked."""
    claims = [*map(_update_claim, updates), *(claim for e in exports for claim in _export_claims(e))]
    headers = headers_in(updates, exports)
    for mismatch in _differences(Check.SAME_HEADER, [(0, header, None, s) for header, s in headers]):
        # Under two headers there is no one set of rules to go on with.
        yield mismatch
        return
    locks = [
        ((c.entry["deal"], c.entry["batch"]), (c.position, c.entry), c.entry["deal"], c.source)
        for c in claims
        if c.entry["type"] == "lock"
    ]
    yield from _differences(Check.SAME_LOCK, locks)
    entries = [(c.position, (c.entry, c.head), c.deal, c.source) for c in claims]
    yield from _differences(Check.SAME_LOG, entries)
    notes = [((update["seat"], update["index"]), update["note"], None, update) for update in updates]
    yield from _differences(Check.SAME_UPDATE, notes)
    if not headers:
        return

    header, source = headers[0]
    with_header = {id(statement) for _, statement in headers}
    for proof in _broken_rules(Match(header), updates, exports, claims):
        known = any(id(statement) in with_header for statement in proof.statements)
        yield proof if known else ProvenFault(proof.fault, proof.deal, [source, *proof.statements])


def headers_in(updates: Sequence[Update], exports: Sequence[Export]) -> list[tuple[Header, SignedStatement]]:
    headers: list[tuple[Header, SignedStatement]] = [
        (update["entry"], update) for update in updates if update["entry"]["type"] == "header"
    ]
    return headers + [(export["header"], export) for export in exports]


def _update_claim(update: Update) -> _Claim:
    entry = update["entry"]
    deal = entry["deal"] if entry["type"] == "lock" else None
    return _Claim(update["index"], entry, update["head"], deal, update)


def _export_claims(export: Export) -> Iterator[_Claim]:
    yield _Claim(0, export["header"], hashes.header_hash(export["header"]), None, export)
    log = export["deal"]["log"]
    first = log[0]
    if first["type"] == "lock":
        head = first["previous"]
        for index, entry in enumerate(log, first["index"]):
            head = hashes.next_head(head, entry)
            yield _Claim(index, entry, head, first["deal"], export)


def _differences(
    check: Check, said: Sequence[tuple[Hashable, object, int | None, SignedStatement]]
) -> Iterator[ProvenFault]:
    """Each item is a subject, what is said of it, its deal if known, and the statement that says it."""
    first: dict[Hashable, tuple[object, int | None, SignedStatement]] = {}
    for subject, value, deal, source in said:
        earlier, earlier_deal, other = first.setdefault(subject, (value, deal, source))
        try:
            checks.require(value == earlier, check)
        except Fault as fault:
            yield ProvenFault(fault, earlier_deal or deal, [other, source])


def _broken_rules(
    match: Match, updates: Sequence[Update], exports: Sequence[Export], claims: Sequence[_Claim]
) -> Iterator[ProvenFault]:
    at: dict[int, dict[int, Update]] = defaultdict(dict)
    for update in updates:
        at[update["index"]].setdefault(update["seat"], update)
    endings: _Endings = [(match.start, [])]
    for export in exports:
        yield from _in_export(match, export, at, endings)
    for update in [update for index in sorted(at) for update in at[index].values()]:
        yield from _in_run(match, update, at, endings)
    yield from _in_links(claims, endings)


def _in_export(
    match: Match, export: Export, at: dict[int, dict[int, Update]], endings: _Endings
) -> Iterator[ProvenFault]:
    ((replay, failure, _),) = judge_exports([BundledDeal(match, export["seat"], export["deal"])])
    number = deal_number(export["deal"])
    if failure:
        yield ProvenFault(failure, number, [export])
        return
    assert replay and replay.log and replay.log.ending
    endings.append((replay.log.ending, [export]))
    for place in range(len(replay.told)):
        for update in at.get(replay.log.lock["index"] + place, {}).values():
            try:
                replay.check_note(place, update)
            except Fault as fault:
                yield ProvenFault(fault, number, [export, update])


def _in_run(
    match: Match, first: Update, at: dict[int, dict[int, Update]], endings: _Endings
) -> Iterator[ProvenFault]:
    """Follow a seat's updates from the header or a deal's first lock, for as long as none is missing."""
    entry, run = first["entry"], [first]
    try:
        if entry["type"] == "header":
            check_header_update(match, first)
        elif entry["type"] == "lock" and entry["batch"] == 1:
            follower = Follower(match, first)
            log = follower.log
            while not log.ending and (update := at.get(log.next_index, {}).get(first["seat"])):
                run.append(update)
                follower.take(update)
            if log.ending:
                endings.append((log.ending, run))
    except Fault as fault:
        yield ProvenFault(fault, entry["deal"] if entry["type"] == "lock" else None, run)


def _in_links(claims: Sequence[_Claim], endings: _Endings) -> Iterator[ProvenFault]:
    at: dict[int, list[_Claim]] = defaultdict(list)
    starts: dict[int, list[_Claim]] = defaultdict(list)
    for claim in claims:
        at[claim.position].append(claim)
        if claim.entry["type"] == "lock" and claim.entry["batch"] == 1:
            starts[claim.entry["deal"]].append(claim)
    for ending, statements in endings:
        for claim in [*at[ending.next_index], *starts[ending.deal + 1]]:
            entry = claim.entry
            try:
                check_starts_deal(entry)
                assert entry["type"] == "lock"
                ending.check_next(entry)
            except Fault as fault:
                yield ProvenFault(fault, ending.deal + 1, [*statements, claim.source])
