"""The result of checking another site's record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from fairdeal.core.checks import Verdict
from fairdeal.games.base import Game
from fairdeal.reporting.report import DealReport, Finding
from fairdeal.text import Language, Text


@dataclass(frozen=True)
class LegacyReport:
    """Compare `verdict` with `"verified"`. A report has no truth value, so that it cannot be misread.

    `shows` and `limits` describe the protocol, whatever the verdict. `advice` is keyed by finding code.
    """

    verdict: Verdict
    findings: Sequence[Finding]
    deals: Sequence[DealReport]
    seat: int | None
    only_deal: int | None
    protocol: str
    title: Text
    shows: Text
    limits: Sequence[Text]
    advice: Mapping[str, Text]
    game: Game = field(repr=False)
    _more_json: Mapping[int, Mapping[str, Any]] = field(default_factory=dict, repr=False)

    def __bool__(self) -> NoReturn:
        raise TypeError("a LegacyReport has no truth value: compare its verdict with 'verified'")

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            "version": 1,
            **{name: getattr(self, name) for name in ("verdict", "protocol", "seat", "only_deal")},
            "game": self.game.about.name,
            "shows": self.shows.say(language),
            "limits": [limit.say(language) for limit in self.limits],
            "findings": [finding.to_json(language) for finding in self.findings],
            "deals": [
                {**deal.to_json(), "board": list(deal.story.board), **self._more_json.get(deal.deal, {})}
                for deal in self.deals
            ],
        }
