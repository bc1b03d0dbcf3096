"""A worker's job: check a few bundles, and return what the index needs of them as plain data."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field
from itertools import islice
from typing import NamedTuple

from fairdeal.errors import InputError
from fairdeal.files.opening import SavedFile
from fairdeal.files.reading import bundle_of
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.log import DealLog
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import ExportedDeal
from fairdeal.text import Text
from fairdeal.verifier.deals import Reader, check_exports, deal_is_signed, deal_number
from fairdeal.verifier.gaps import public_gaps, unless
from fairdeal.verifier.proofs import all_proofs_hold
from fairdeal.verifier.replay import Replay
from fairdeal.verifier.report import Finding, finding_of
from fairdeal.verifier.verify import whose

_DEALS_A_FOLD = 12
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

    `seats` and `withheld` have a bit for each seat. `aborted` is 1 before the seal and 2 after it.
    """

    deal: int
    log: bytes
    lock: str | None = None
    ending: str | None = None
    seats: int = 0
    withheld: int = 0
    aborted: int = 0


class Mark(NamedTuple):
    """Something that must be used once: a deck key, with its `deck`, or the randomness of a `seat`."""

    value: bytes
    lock: bytes
    deal: int
    batch: int
    seat: int | None
    deck: bytes | None


@dataclass
class Checked:
    """With a `fault`, the file is unreadable and the rest is empty."""

    fault: Text | None = None
    dealer_key: str = ""
    match: str = ""
    header: str = ""
    deals: list[DealRow] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


class _Signed(NamedTuple):
    checked: Checked
    match: Match
    reader: Reader
    replay: Replay


def check_items(items: Sequence[Item]) -> list[Checked]:
    """One result for each item. Several bundles' proofs go into one multiplication."""
    try:
        results = [Checked() for _ in items]
        deals = (deal for pair in zip(items, results, strict=True) for deal in _signed_deals(*pair))
        while fold := list(islice(deals, _DEALS_A_FOLD)):
            proven = all_proofs_hold(pair for deal in fold for pair in deal.replay.proofs())
            for deal in fold:
                _judge(*deal, proven=proven)
        return results
    except Exception as error:
        if len(items) > 1:
            return [check_items([item])[0] for item in items]
        # The exception's own message is left out, since it could quote anything.
        return [Checked(_OWN_FAULT.fill(kind=type(error).__name__))]


def _signed_deals(item: Item, checked: Checked) -> Iterator[_Signed]:
    try:
        bundle = bundle_of(SavedFile("", item.data, maybe_gb18030=item.maybe_gb18030), lazy=True)
        match, reader = whose([bundle], None)
    except InputError as error:
        # A result belongs to the content, under whatever names it is found, so the empty name is cut off.
        checked.fault = Text(error.text.en.removeprefix(": "), error.text.zh.removeprefix("："))
        return
    checked.dealer_key, checked.match, checked.header = match.key, match.id, match.hash
    for deal in bundle["deals"][item.share :: item.shares]:
        if deal_is_signed(match, reader.owner, deal):
            yield _Signed(checked, match, reader, Replay(match, deal))
        else:
            checked.findings += unless(False, Check.DEAL_SIGNATURE, deal_number(deal))


def _judge(checked: Checked, match: Match, reader: Reader, replay: Replay, *, proven: bool) -> None:
    deal, log = replay.deal, replay.log
    row = DealRow(
        deal_number(deal) or 0, hashlib.sha256(json.dumps(deal["log"], sort_keys=True).encode()).digest()
    )
    # Where anything is amiss, the verifier goes over the deal alone and names the fault.
    failures = check_exports(match, reader, [(deal, None)])[0].failures if replay.fault or not proven else []
    if log and log.number == 1 and not failures:
        try:
            match.start.check_next(log.lock)
        except Fault as fault:
            failures = [finding_of(fault, 1, signed=True)]
    if failures:
        checked.findings += failures
        checked.deals.append(row)
        return
    assert log and log.ending
    # A retry would only count its abort a second time.
    checked.findings += [
        gap
        for gap in public_gaps(replay, log, None, reader.owner)
        if gap.severity != "note" and gap.check != Check.NOT_A_RETRY.number
    ]
    link = {name: value for name, value in log.lock.items() if name in _LINK_FIELDS}
    checked.deals.append(
        row._replace(
            lock=json.dumps(link, sort_keys=True),
            ending=json.dumps(astuple(log.ending), sort_keys=True),
            seats=sum(1 << seat for seat in log.lock["seats"]),
            withheld=sum({1 << seat for batch in log.batches for seat in batch.withheld()}),
            aborted=log.ending.aborted * (1 if log.batches[0].commitments is None else 2),
        )
    )
    checked.marks += _marks(deal, log)


def _marks(deal: ExportedDeal, log: DealLog) -> Iterator[Mark]:
    keys = (proofs["key"] for proofs in deal["batches"])
    for batch in log.batches:
        place = bytes.fromhex(batch.hash), log.number, batch.number
        if deck := batch.lock["deck"]:
            yield Mark(bytes.fromhex(next(keys)), *place, None, bytes.fromhex(deck))
        for reveal in batch.reveals or ():
            yield Mark(bytes.fromhex(reveal["value"]), *place, reveal["seat"], None)
