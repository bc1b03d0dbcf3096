"""The seven steps of `spec/verifying.md`, in their order, with checks 1, 2, 36 and 66."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from fairdeal import refusals
from fairdeal.core import gaps, hashes
from fairdeal.core.checks import Check, Fault, Observation, Verdict, observe, verdict_of
from fairdeal.core.exports import BundledDeal, deal_number
from fairdeal.core.match import Ending, Match, pinned_game, pinned_key
from fairdeal.core.messages import Bundle, ExportedDeal
from fairdeal.core.outcomes import (
    Audience,
    ExportAndSaved,
    Outcome,
    outcome_without_export,
    outcomes_of_exports,
)
from fairdeal.core.receipt import Receipt
from fairdeal.core.saved import SavedMatch, check_before_first_deal
from fairdeal.errors import InputError

ExportChecker = Callable[[Match, Audience, Sequence[ExportAndSaved]], Iterable[Outcome]]
"""`outcomes_of_exports`, or something that shares its work out and gives the same outcomes in order."""


class Result(NamedTuple):
    """`general` counts against every deal. `exported` says whether one of `deals` was in a bundle."""

    match: Match
    seat: int | None
    key_pinned: bool
    general: Sequence[Observation]
    deals: Mapping[int, Sequence[Observation]]
    exported: bool

    @property
    def observations(self) -> list[Observation]:
        return [*self.general, *(found for of_deal in self.deals.values() for found in of_deal)]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.observations)

    @property
    def proofs_hold(self) -> bool:
        kinds = {found.kind for found in self.observations}
        return self.exported and not any(check.breaks_proofs and check in kinds for check in Check)

    def verdict_on(self, deal: int) -> Verdict:
        return verdict_of([*self.general, *self.deals[deal]])


def verify(
    bundles: Sequence[Bundle],
    receipt: Receipt | None,
    only_deal: int | None = None,
    dealer_key: str | None = None,
    check_exports: ExportChecker = outcomes_of_exports,
    game_hash: str | None = None,
) -> Result:
    """Judge files whose shape has been checked. Those that are not each other's raise `InputError`."""
    match, audience = identify(bundles, receipt)
    pinned = None if dealer_key is None else pinned_key(dealer_key)

    def wanted(number: int) -> bool:
        # Later deals cannot change the verdict on one deal.
        return only_deal is None or number <= only_deal

    # Step 1. The files.
    # 1. The dealer's key is the pinned one.
    general = observe(pinned in (None, match.key), Check.PINNED_KEY, None)
    # 66. The game's definition is the pinned one.
    general += observe(
        game_hash is None or pinned_game(game_hash) == match.game_hash, Check.PINNED_GAME, None
    )
    if mismatch := _check_headers(match, bundles, receipt):
        return Result(match, audience.seat, pinned == match.key, general + mismatch, {}, exported=False)

    # Step 2. Cut the receipt into saved deals.
    saved = SavedMatch.read(receipt) if receipt else None
    saved_deals = {n: deal for n, deal in saved.deals.items() if n and wanted(n)} if saved else {}

    # Steps 3 and 4. Each exported deal, and its saved deal. Exports that name no deal go under 0.
    exports = {n: copies for n, copies in _exports_by_number(bundles).items() if wanted(n)}
    pairs = [(deal, saved_deals.get(number)) for number, copies in exports.items() for deal in copies]
    outcomes = _merged(check_exports(match, audience, pairs))
    general += outcomes.pop(0).failures if 0 in outcomes else []
    for number, outcome in outcomes.items():
        outcome.failures += _check_one_log(match, audience.owner, number, exports[number])
        if outcome.failures:
            outcome.lock = outcome.ending = None

    # Step 5. Saved deals with no export.
    for number in saved_deals.keys() - exports.keys():
        outcomes[number] = outcome_without_export(match, saved_deals[number])
    if saved:
        general += check_before_first_deal(match, saved.deals[0])
    if only_deal is not None and only_deal not in outcomes:
        raise InputError(refusals.NO_SUCH_DEAL.fill(deal=only_deal))

    # Step 6. Links.
    _check_links(match, outcomes)

    # Step 7. Gaps, for the deals with no failure of their own.
    for gap in gaps.across_deals(outcomes, audience.seat, saved, has_bundle=bool(bundles)):
        if gap.deal is None:
            general.append(gap)
        elif gap.deal in outcomes:
            outcomes[gap.deal].gaps.append(gap)
    reported = sorted(outcomes) if only_deal is None else [only_deal]
    deals = {number: outcomes[number].failures or outcomes[number].gaps for number in reported}
    exported = any(outcomes[number].exported for number in reported)
    return Result(match, audience.seat, pinned == match.key, general, deals, exported)


def identify(bundles: Sequence[Bundle], receipt: Receipt | None) -> tuple[Match, Audience]:
    """Whose files these are. Files that are simply not each other's are refused, which is nobody's fault."""
    if not bundles:
        if receipt is None:
            raise InputError(refusals.NO_BUNDLE)
        return Match(receipt.header), Audience(receipt.seat, receipt.seat, has_receipt=True)
    header, owner = bundles[0]["header"], bundles[0]["seat"]
    if any(bundle["header"]["match"] != header["match"] for bundle in bundles):
        raise InputError(refusals.MIXED_MATCHES)
    if any(bundle["seat"] != owner for bundle in bundles):
        raise InputError(refusals.MIXED_SEATS)
    if receipt and receipt.header["match"] != header["match"]:
        raise InputError(refusals.OTHER_MATCH)
    if receipt and owner not in (None, receipt.seat):
        raise InputError(refusals.OTHER_SEAT.fill(theirs=receipt.seat, ours=owner))
    match = Match(header)
    # A header that no match could have is refused in any file, before check 2 can blame the dealer for it.
    matches = [match, *(Match(bundle["header"]) for bundle in bundles if bundle["header"] != header)]
    if owner is not None and any(owner not in each.seats for each in matches):
        raise InputError(refusals.NO_SUCH_SEAT)
    if receipt and receipt.header != header:
        Match(receipt.header)
    return match, Audience(owner, receipt.seat if receipt else owner, receipt is not None)


def _check_headers(match: Match, bundles: Sequence[Bundle], receipt: Receipt | None) -> list[Observation]:
    headers = [bundle["header"] for bundle in bundles] + ([receipt.header] if receipt else [])
    # 2. Every file has the same header.
    found = observe(all(hashes.header_hash(each) == match.hash for each in headers), Check.SAME_HEADER, None)
    if not found:
        return []
    # The dealer answers for the difference only if one key signed every header.
    signed = (
        all(header["dealer_key"] == match.key for header in headers)
        and all(BundledDeal(Match(b["header"]), b["seat"], b["deals"][0]).is_signed() for b in bundles)
        and (receipt is None or hashes.update_is_signed(match.key, receipt.start["update"]))
    )
    return [found[0]._replace(signed=signed)]


def _exports_by_number(bundles: Sequence[Bundle]) -> dict[int, list[ExportedDeal]]:
    """In ascending order. A file that is given twice counts once."""
    exports: dict[int, list[ExportedDeal]] = {}
    for bundle in bundles:
        for deal in bundle["deals"]:
            copies = exports.setdefault(deal_number(deal) or 0, [])
            if deal not in copies:
                copies.append(deal)
    return dict(sorted(exports.items()))


def _merged(outcomes: Iterable[Outcome]) -> dict[int, Outcome]:
    """Of several exports of one deal, the first with a failure gives the failures. Each adds its gaps."""
    merged: dict[int, Outcome] = {}
    for outcome in outcomes:
        first = merged.setdefault(outcome.number or 0, outcome)
        first.failures = first.failures or outcome.failures
        first.gaps += [gap for gap in outcome.gaps if gap not in first.gaps]
    return merged


def _check_one_log(
    match: Match, owner: int | None, number: int, copies: Sequence[ExportedDeal]
) -> list[Observation]:
    if len(copies) == 1:
        return []
    # 36. All signed exports of one deal have one log.
    logs = [deal["log"] for deal in copies if BundledDeal(match, owner, deal).is_signed()]
    return observe(all(log == logs[0] for log in logs), Check.SAME_DEAL, number)


def _check_links(match: Match, outcomes: Mapping[int, Outcome]) -> None:
    endings: dict[int, Ending] = {0: match.start}
    for number, outcome in sorted(outcomes.items()):
        if outcome.lock and not outcome.failures and number - 1 in endings:
            try:
                endings[number - 1].check_next(outcome.lock)
            except Fault as fault:
                outcome.failures.append(fault.observed_in(number))
        if outcome.ending and not outcome.failures:
            endings[number] = outcome.ending
