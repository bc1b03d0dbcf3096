"""The result of verifying a whole wallet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from fairdeal.core.checks import Check, Verdict
from fairdeal.reporting.report import WORST_FIRST, Report, unmet_checks
from fairdeal.text import Language, Text

_NOT_DEALT_IN = {Check.TOOK_PART.number, Check.SOMETHING_DEALT.number}


def has_no_deal(match: Report) -> bool:
    """At a table whose players come and go, a match may end before the user is dealt into it."""
    gaps = unmet_checks(match)
    return bool(gaps & _NOT_DEALT_IN) and gaps <= {*_NOT_DEALT_IN, Check.EXPORTED.number}


class KeyCounts(NamedTuple):
    """The `deals` under one key in which the device took part, and how many of them went each way.

    An `abandoned` deal may still be in play. One that was `cut_short` ended without the user.
    """

    dealer_key: str
    deals: int = 0
    verified: int = 0
    aborted: int = 0
    abandoned: int = 0
    cut_short: int = 0
    not_exported: int = 0


@dataclass(frozen=True)
class WalletReport:
    """`matches` come worst first. `unreadable` names each file that could not be judged, with the cause.

    `skipped` counts the other files that played no part. `without_bundles` are the matches for which no
    bundle was given, and `only_lacking_bundles` those of them whose receipts show nothing else amiss.
    """

    matches: Sequence[Report] = field(repr=False)
    by_key: Sequence[KeyCounts]
    unreadable: Sequence[Text]
    skipped: int
    without_bundles: Sequence[Report] = field(default=(), repr=False)
    only_lacking_bundles: Sequence[Report] = field(default=(), repr=False)

    @property
    def counted(self) -> Sequence[Report]:
        """The matches that decide the verdict: those with a deal of the user's, or all if none has one."""
        return [match for match in self.matches if not has_no_deal(match)] or self.matches

    @property
    def verdict(self) -> Verdict:
        """The worst of the counted matches'. It is never verified while a file is unreadable."""
        unread: list[Verdict] = ["incomplete"] if self.unreadable else []
        return min([*unread, *(report.verdict for report in self.counted)], key=WORST_FIRST.index)

    def __bool__(self) -> NoReturn:
        raise TypeError("a WalletReport has no truth value: compare its verdict with 'verified'")

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        counted = set(map(id, self.counted))
        return {
            "version": 1,
            "verdict": self.verdict,
            "by_key": [counts._asdict() for counts in self.by_key],
            "unreadable": [cause.say(language) for cause in self.unreadable],
            "skipped": self.skipped,
            "without_bundles": [report.match for report in self.without_bundles],
            "only_lacking_bundles": [report.match for report in self.only_lacking_bundles],
            "not_counted": [each.match for each in self.matches if id(each) not in counted],
            "matches": [report.to_json(language) for report in self.matches],
        }
