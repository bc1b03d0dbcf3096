"""A worker's job: check a few bundles, and return what the index needs of them as plain data."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from fairdeal import __version__
from fairdeal.core import gaps, remarks
from fairdeal.core.checks import Check, Fault, Observation, Remark
from fairdeal.core.exports import BundledDeal, Judgement, deal_number, judge_exports
from fairdeal.core.joint_deck import JointDeck
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import ExportedDeal, Mode
from fairdeal.core.verify import identify
from fairdeal.errors import InputError
from fairdeal.files.opening import SavedFile
from fairdeal.files.reading import bundle_of
from fairdeal.reporting.definitions.summary import is_defined
from fairdeal.reporting.explanations import in_batches, without_batch
from fairdeal.reporting.report import Finding, finding_of
from fairdeal.text import Text

# Raise this whenever the same bundle could give another `Checked`, be it through the core or a game's rules.
_REVISION = 4
CHECKED_BY = f"{__version__}, checks {_REVISION}.{len(Check)}.{len(Remark)}"
"""A result is relied on only if it was made under this name. A new check or remark changes it unaided."""

_DEALS_A_FOLD = 12
_FALSE_ENDINGS = (Remark.NO_WINNING_SHAPE, Remark.NO_PATTERN)
_LINK_FIELDS = ("deal", "index", "previous", "retry", "state")

_OWN_FAULT = Text(
    "fairdeal met a fault of its own ({kind}) on this file; please report it",
    "fairdeal 处理此文件时自身出错（{kind}），请向开发者反馈",
)


@dataclass(frozen=True)
class Item:
    """A bundle's bytes. Of a big one, each worker checks every `shares`-th deal, from `share` on."""

    digest: bytes
    data: bytes = field(repr=False)
    maybe_gb18030: bool = False
    share: int = 0
    shares: int = 1


class DealRow(NamedTuple):
    """A signed deal. The fields after `log` are filled in only if its proofs and rules hold.

    `seats`, `withheld`, `uncommitted`, `folded`, `drawn_for` and `stalled` have a bit for each seat.
    `aborted` is 1 before the seal, and 2 after it or after a blind table's shuffles.
    """

    deal: int
    log: bytes
    lock: str | None = None
    ending: str | None = None
    seats: int = 0
    withheld: int = 0
    aborted: int = 0
    false_ending: bool = False
    uncommitted: int = 0
    folded: int = 0
    drawn_for: int = 0
    stalled: int = 0
    called_off: bool = False


class GameRow(NamedTuple):
    """The game as it is, whatever the header calls it."""

    name: str = ""
    title_en: str = ""
    title_zh: str = ""
    game_hash: str | None = None
    draws: str | None = None
    mode: Mode = "dealer"


class Mark(NamedTuple):
    """Something that must be used once: a deck key, with its `deck`, or something of a `seat`.

    For the latter, `code` is that of the warning which its reuse gets.
    """

    value: bytes
    lock: bytes
    deal: int
    batch: int
    seat: int | None
    deck: bytes | None
    code: str | None = None


@dataclass
class Checked:
    """With a `fault`, the file is unreadable and the rest is empty."""

    fault: Text | None = None
    dealer_key: str = ""
    match: str = ""
    header: str = ""
    game: GameRow = field(default_factory=GameRow)
    deals: list[DealRow] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def check_items(items: Sequence[Item]) -> list[Checked]:
    """One result for each item. Several bundles' proofs go into one multiplication."""
    try:
        results = [Checked() for _ in items]
        deals = (
            (checked, deal) for i, checked in zip(items, results, strict=True) for deal in _deals(i, checked)
        )
        while fold := list(islice(deals, _DEALS_A_FOLD)):
            for (checked, deal), judged in zip(fold, judge_exports([deal for _, deal in fold]), strict=True):
                _record(checked, deal, judged)
        return results
    except Exception as error:
        if len(items) > 1:
            return [check_items([item])[0] for item in items]
        # The exception's own message is left out, since it could quote anything.
        return [Checked(_OWN_FAULT.fill(kind=type(error).__name__))]


def _deals(item: Item, checked: Checked) -> Iterator[BundledDeal]:
    try:
        bundle = bundle_of(SavedFile("", item.data, maybe_gb18030=item.maybe_gb18030), lazy=True)
        match, audience = identify([bundle], None)
    except InputError as error:
        # A result belongs to the content, under whatever names it is found, so the empty name is cut off.
        checked.fault = Text(error.text.en.removeprefix(": "), error.text.zh.removeprefix("："))
        return
    checked.dealer_key, checked.match, checked.header = match.key, match.id, match.hash
    about, draws = match.game.about, str(match.game.options["draws"]) if is_defined(match.game) else None
    checked.game = GameRow(about.name, *about.title, match.game_hash, draws, match.header["mode"])
    for deal in bundle["deals"][item.share :: item.shares]:
        yield BundledDeal(match, audience.owner, deal)


def _record(checked: Checked, bundled: BundledDeal, judged: Judgement) -> None:
    (match, owner, deal), (replay, fault, _) = bundled, judged
    number, log = deal_number(deal), replay.log if replay else None
    if log and number == 1 and not fault:
        try:
            match.start.check_next(log.lock)
        except Fault as broken:
            fault = broken
    row = DealRow(number or 0, hashlib.sha256(json.dumps(deal["log"], sort_keys=True).encode()).digest())
    if fault:
        checked.findings.append(finding_of(fault.observed_in(number), match.game, mode=match.header["mode"]))
        # An export that is not signed says nothing about the match.
        checked.deals += [row] if replay else []
        return
    assert replay and log and log.ending
    found = [*gaps.in_export(replay, log, owner, None), *remarks.in_export(replay, log, owner, None)]
    # A retry would only count its abort a second time.
    listed = [each for each in found if each.severity != "note" and each.kind is not Check.NOT_A_RETRY]
    if match.blind:
        # A show in a seat's name can only be of public cards there.
        listed = [each for each in listed if each.kind is not Remark.HAND_EXPOSED]
    checked.findings += _once_a_deal(listed, match)
    link = {name: value for name, value in log.lock.items() if name in _LINK_FIELDS}
    checked.deals.append(
        row._replace(
            lock=json.dumps(link, sort_keys=True),
            ending=json.dumps(log.ending, sort_keys=True),
            seats=_bits(log.lock["seats"]),
            withheld=_bits(seat for batch in log.batches for seat in batch.withheld()),
            aborted=log.aborted * (2 if match.blind or log.batches[0].commitments is not None else 1),
            false_ending=not log.aborted and any(each.kind in _FALSE_ENDINGS for each in found),
            uncommitted=_bits(_left_out_of_a_seal(log)),
            folded=_bits(remarks.folded_automatically(log)),
            drawn_for=_bits(each.seat or 0 for each in found if each.kind is Remark.AUTOMATIC_DRAWS),
            stalled=_bits(each.seat or 0 for each in found if each.kind is Remark.STALLED),
            called_off=log.called_off,
        )
    )
    checked.marks += _marks(deal, log)


def _once_a_deal(found: Sequence[Observation], match: Match) -> Iterator[Finding]:
    """What is found in several batches stands at the first. With fresh draws a deal has hundreds."""
    alike: dict[object, list[Observation]] = {}
    for place, each in enumerate(found):
        alike.setdefault((each.kind, each.seat) if each.batch else place, []).append(each)
    for first, *more in alike.values():
        finding = finding_of(first, match.game, mode=match.header["mode"])
        if more:
            finding = replace(
                finding, text=in_batches(without_batch(finding.text, first.batch), 1 + len(more))
            )
        yield finding


def _bits(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats})


def _left_out_of_a_seal(log: DealLog) -> Iterator[int]:
    for batch in log.batches:
        if batch.commitments is not None:
            asked = log.match.persons.intersection(batch.seats)
            yield from asked.difference(item["seat"] for item in batch.commitments)


def _marks(deal: ExportedDeal, log: DealLog) -> Iterator[Mark]:
    keys = (proofs["key"] for proofs in deal["batches"])
    for batch in log.batches:
        place = bytes.fromhex(batch.hash), log.number, batch.number
        if deck := batch.lock["deck"]:
            yield Mark(bytes.fromhex(next(keys)), *place, None, bytes.fromhex(deck))
        for reveal in batch.reveals or ():
            yield Mark(bytes.fromhex(reveal["value"]), *place, reveal["seat"], None, "reused-randomness")
        if isinstance(batch.deck, JointDeck):
            for seat, key in batch.deck.keys.items():
                yield Mark(key, *place, seat, None, "reused-key")
            for seat, shuffled in batch.deck.shuffles.items():
                yield Mark(hashlib.sha256(shuffled).digest(), *place, seat, None, "reused-shuffle")
