"""Verifies one match, and gives its report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from fairdeal.core import verify as core
from fairdeal.core.match import Match
from fairdeal.core.messages import BUNDLE, Bundle
from fairdeal.core.outcomes import Audience, ExportAndSaved, Outcome
from fairdeal.core.receipt import Receipt, parse_receipt
from fairdeal.core.saved import SavedMatch
from fairdeal.reporting.report import Report, report_of
from fairdeal.reporting.stories import Story, unexported_story
from fairdeal.verification.processes import check_all

Progress = Callable[[int, int], None]
"""Told how many deals are done, and of how many."""


def verify(
    bundles: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    receipt: str | None = None,
    *,
    deal: int | None = None,
    dealer_key: str | None = None,
    game_hash: str | None = None,
) -> Report:
    """Check a match's bundle, or its per-deal bundles together, against the text of a player's receipt.

    `deal` limits the verdict to one deal. `dealer_key` pins the operator's published key, and `game_hash` a
    game's definition. Files that cannot be judged raise `InputError`.
    """
    saved = None if receipt is None else parse_receipt(receipt)
    return verify_parsed(parse_bundles(bundles), saved, deal, dealer_key, game_hash=game_hash)


def parse_bundles(bundles: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> list[Bundle]:
    several = bundles if isinstance(bundles, (list, tuple)) else [bundles]
    return [BUNDLE.check(bundle) for bundle in several]


def verify_parsed(
    bundles: Sequence[Bundle],
    receipt: Receipt | None,
    only_deal: int | None = None,
    dealer_key: str | None = None,
    progress: Progress | None = None,
    cores: int = 1,
    game_hash: str | None = None,
) -> Report:
    """As `verify`. With more `cores` it may start processes, which a library call must not do unasked."""
    stories: dict[int | None, Story] = {}
    failed: set[int | None] = set()

    def check_exports(match: Match, audience: Audience, pairs: Sequence[ExportAndSaved]) -> Iterator[Outcome]:
        for done, (outcome, story) in enumerate(check_all(match, audience, pairs, cores), 1):
            # Of several exports of one deal, the first with a failure is told, or else the first.
            if outcome.failures and outcome.number not in failed:
                failed.add(outcome.number)
                stories[outcome.number] = story
            stories.setdefault(outcome.number, story)
            if progress:
                progress(done, len(pairs))
            yield outcome

    result = core.verify(bundles, receipt, only_deal, dealer_key, check_exports, game_hash)
    if receipt and (unexported := result.deals.keys() - stories.keys()):
        saved = SavedMatch.read(receipt).deals
        stories |= {n: unexported_story(result.match, saved[n], result.deals[n]) for n in unexported}
    return report_of(result, stories, only_deal, game_hash)
