"""Puts a match together from its deals: whose files they are, how deals link, and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairdeal.errors import InputError
from fairdeal.protocol import hashes
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.keys import pinned_key
from fairdeal.protocol.match import Ending, Match
from fairdeal.protocol.messages import Bundle, ExportedDeal
from fairdeal.protocol.parsing import BUNDLE
from fairdeal.protocol.receipt import Receipt, parse_receipt
from fairdeal.text import Text
from fairdeal.verifier.compare import check_start, judge_saved
from fairdeal.verifier.cores import check_all
from fairdeal.verifier.deals import (
    Outcome,
    Reader,
    check_unexported,
    deal_is_signed,
    deal_number,
)
from fairdeal.verifier.gaps import unless
from fairdeal.verifier.report import DealReport, Finding, Report, Story, finding_of, verdict_of
from fairdeal.verifier.saved import SavedDeal, SavedMatch

Progress = Callable[[int, int], None]
"""Told how many deals are done, and of how many."""

_NO_BUNDLE = Text("there is no bundle to verify", "没有可验证的证明文件")
_MIXED_MATCHES = Text("the bundles are of different matches", "这些证明文件不属于同一场比赛")
_MIXED_SEATS = Text("the bundles are for different seats", "这些证明文件不属于同一个座位")
_NO_SUCH_SEAT = Text("the bundle is for a seat that is not at the table", "证明文件所属的座位不在本桌")
_OTHER_MATCH = Text("the receipt is of another match than the bundle", "回执与证明文件不属于同一场比赛")
_OTHER_SEAT = Text(
    "the receipt is seat {theirs}'s, but the bundle is for seat {ours}",
    "回执属于座位 {theirs}，而证明文件属于座位 {ours}",
)
_NO_SUCH_DEAL = Text("there is no deal {deal} in these files", "这些文件中没有第 {deal} 局")


def verify(
    bundles: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    receipt: str | None = None,
    *,
    deal: int | None = None,
    dealer_key: str | None = None,
) -> Report:
    """Check a match's bundle, or its per-deal bundles together, against the text of a player's receipt.

    `deal` limits the verdict to one deal, and `dealer_key` pins the operator's published key. Files that
    cannot be judged raise `InputError`.
    """
    several = bundles if isinstance(bundles, (list, tuple)) else [bundles]
    saved = None if receipt is None else parse_receipt(receipt)
    return verify_parsed([BUNDLE.check(bundle) for bundle in several], saved, deal, dealer_key)


def verify_parsed(
    bundles: Sequence[Bundle],
    receipt: Receipt | None,
    only_deal: int | None = None,
    dealer_key: str | None = None,
    progress: Progress | None = None,
    cores: int = 1,
) -> Report:
    """As `verify`. With more `cores` it may start processes, which a library call must not do unasked."""
    match, reader = whose(bundles, receipt)
    pinned = None if dealer_key is None else pinned_key(dealer_key)
    # 1. The dealer's key is the pinned one.
    findings = unless(pinned in (None, match.key), Check.PINNED_KEY, None)
    # 2. Every file has the same header. If not, there is no one match to go on with.
    mismatch = _header_mismatch(match, bundles, receipt)
    outcomes: dict[int, Outcome] = {}
    if mismatch:
        findings += mismatch
    else:
        saved = SavedMatch(receipt) if receipt else None
        deals = [deal for bundle in bundles for deal in bundle["deals"]]
        outcomes = _check_deals(
            match, reader, deals, saved.deals if saved else {}, only_deal, progress, cores
        )
        if only_deal is not None and (only_deal not in outcomes or only_deal < 1):
            raise InputError(_NO_SUCH_DEAL.fill(deal=only_deal))
        findings += outcomes.pop(0).failures if 0 in outcomes else []
        _link(match, reader, outcomes)
        _count_delayed_retries(reader.seat, outcomes)
        if saved:
            findings += _whole_receipt(match, saved, outcomes)
        if only_deal is not None:
            outcomes = {only_deal: outcomes[only_deal]}

    overall = list(findings)
    reports = []
    for number, outcome in sorted(outcomes.items()):
        own = outcome.failures or outcome.gaps
        findings += own
        reports.append(
            DealReport(number, verdict_of(overall + own), Story() if outcome.failures else outcome.story)
        )
    broken = [
        f for f in findings if f.check and Check.SAME_HEADER.number <= f.check <= Check.STATE_CARRIED.number
    ]
    exported = {deal_number(deal) for bundle in bundles for deal in bundle["deals"]}
    return Report(
        verdict=verdict_of(findings),
        findings=findings,
        deals=reports,
        proofs_hold=not broken and not exported.isdisjoint(outcomes),
        match=match.id,
        dealer_key=match.key,
        key_pinned=pinned == match.key,
        seat=reader.seat,
        only_deal=only_deal,
        game=match.game,
        labels={seat["seat"]: seat["label"] for seat in match.header["roster"]},
    )


def whose(bundles: Sequence[Bundle], receipt: Receipt | None) -> tuple[Match, Reader]:
    """Refuse files that are simply not each other's, which is nobody's fault."""
    if not bundles:
        raise InputError(_NO_BUNDLE)
    header, owner = bundles[0]["header"], bundles[0]["seat"]
    if any(bundle["header"]["match"] != header["match"] for bundle in bundles):
        raise InputError(_MIXED_MATCHES)
    if any(bundle["seat"] != owner for bundle in bundles):
        raise InputError(_MIXED_SEATS)
    if receipt and receipt.header["match"] != header["match"]:
        raise InputError(_OTHER_MATCH)
    if receipt and owner not in (None, receipt.seat):
        raise InputError(_OTHER_SEAT.fill(theirs=receipt.seat, ours=owner))
    match = Match(header)
    # A header that no match could have is refused in any file, before check 2 can blame the dealer for it.
    matches = [match, *(Match(bundle["header"]) for bundle in bundles if bundle["header"] != header)]
    if owner is not None and any(owner not in each.seats for each in matches):
        raise InputError(_NO_SUCH_SEAT)
    if receipt and receipt.header != header:
        Match(receipt.header)
    return match, Reader(owner, receipt.seat if receipt else owner, receipt is not None)


def _header_mismatch(match: Match, bundles: Sequence[Bundle], receipt: Receipt | None) -> list[Finding]:
    headers = [bundle["header"] for bundle in bundles] + ([receipt.header] if receipt else [])
    found = unless(
        all(hashes.header_hash(header) == match.hash for header in headers), Check.SAME_HEADER, None
    )
    if not found:
        return []
    signed = all(header["dealer_key"] == match.key for header in headers)
    for bundle in bundles:
        deal = bundle["deals"][0]
        message = hashes.deal_message(hashes.header_hash(bundle["header"]), bundle["seat"], deal)
        signed = signed and hashes.is_signed(match.key, message, deal["signature"])
    if receipt:
        signed = signed and hashes.update_is_signed(match.key, receipt.start["update"])
    return [replace(found[0], signed=signed)]


def _check_deals(
    match: Match,
    reader: Reader,
    deals: Sequence[ExportedDeal],
    saved: Mapping[int, SavedDeal],
    only_deal: int | None,
    progress: Progress | None,
    cores: int,
) -> dict[int, Outcome]:
    """An outcome for each deal number. Exports that name no deal go under 0."""
    copies: dict[int, list[ExportedDeal]] = {}
    for deal in deals:
        number = deal_number(deal) or 0
        # Later deals cannot change the verdict on one deal, and a file given twice counts once.
        if (only_deal is None or number <= only_deal) and deal not in copies.setdefault(number, []):
            copies[number].append(deal)
    jobs = [(deal, saved.get(n) if n else None) for n, found in sorted(copies.items()) for deal in found]
    outcomes: dict[int, Outcome] = {}
    for done, outcome in enumerate(check_all(match, reader, jobs, cores), 1):
        first = outcomes.setdefault(outcome.number or 0, outcome)
        if first is not outcome:
            first.failures = first.failures or outcome.failures
            first.gaps += [gap for gap in outcome.gaps if gap not in first.gaps]
        if progress:
            progress(done, len(jobs))
    for number, found in copies.items():
        if number and len(found) > 1:
            # 36. All signed exports of one deal have one log.
            logs = [deal["log"] for deal in found if deal_is_signed(match, reader.owner, deal)]
            different = unless(all(log == logs[0] for log in logs), Check.SAME_DEAL, number)
            outcomes[number].failures += [replace(finding, signed=True) for finding in different]
    for number, kept in saved.items():
        if number and number not in outcomes and (only_deal is None or number <= only_deal):
            outcomes[number] = check_unexported(match, kept)
    return outcomes


def _link(match: Match, reader: Reader, outcomes: Mapping[int, Outcome]) -> None:
    endings: dict[int, Ending] = {0: match.start}
    confirmed = {0}
    for number, outcome in sorted(outcomes.items()):
        if outcome.lock and not outcome.failures and number - 1 in endings:
            try:
                # 37 to 39. The deal follows on from the one before.
                endings[number - 1].check_next(outcome.lock)
            except Fault as fault:
                outcome.failures.append(finding_of(fault, number, signed=True))
        if outcome.ending and not outcome.failures:
            endings[number] = outcome.ending
            if number - 1 in confirmed:
                confirmed.add(number)
        if reader.has_receipt:
            # 55. An unbroken run of deals leads from the header to this one.
            outcome.gaps += unless(number - 1 in confirmed, Check.STATE_KNOWN, number, reader.seat)


def _count_delayed_retries(seat: int | None, outcomes: Mapping[int, Outcome]) -> None:
    """Leaving a seat out of an abort's retry must not hide that its own next deal is a second try."""
    aborted = delayed = False
    for number, outcome in sorted(outcomes.items()):
        if outcome.lock is None:
            continue
        if seat not in outcome.lock["seats"]:
            delayed = aborted
            continue
        # 48. The seat did not sit out from an abort until this deal. A marked retry is already reported.
        outcome.gaps += unless(not delayed or outcome.lock["retry"], Check.NOT_A_RETRY, number, seat)
        aborted, delayed = bool(outcome.ending and outcome.ending.aborted), False


def _whole_receipt(match: Match, saved: SavedMatch, outcomes: Mapping[int, Outcome]) -> list[Finding]:
    seat, start = saved.receipt.seat, saved.deals[0]
    failure = judge_saved(match, start, lambda: check_start(match, start))
    # 59. No update is missing before the receipt's last.
    findings = ([failure] if failure else []) + unless(not saved.has_gap, Check.NO_GAP, None, seat)
    locks = [deal.updates[0]["entry"] for deal in saved.deals.values()]
    dealt = [lock["deal"] for lock in locks if lock["type"] == "lock" and seat in lock["seats"]]
    # 57. The seat was dealt in at least once, so that something of its own was checked.
    findings += unless(dealt or len(locks) == 1, Check.TOOK_PART, None, seat)
    if dealt and dealt[0] in outcomes:
        # 49. The seat's first deal does not follow one that another match left unfinished.
        fresh = not saved.receipt.start["unfinished"]
        outcomes[dealt[0]].gaps += unless(fresh, Check.NOT_RESTARTED, dealt[0], seat)
    return findings
