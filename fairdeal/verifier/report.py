"""The result of a verification."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from fairdeal.games.base import Game
from fairdeal.games.table import Fact
from fairdeal.protocol.checks import Fault
from fairdeal.protocol.explain import explain
from fairdeal.text import Language, Text

Verdict = Literal["verified", "incomplete", "failed"]
Severity = Literal["failed", "incomplete", "warning", "note"]

EXIT_CODES: Mapping[Verdict, int] = {"verified": 0, "failed": 1, "incomplete": 3}


@dataclass(frozen=True)
class Finding:
    """One reason for a verdict. Warnings and notes never change it.

    A finding with no `deal` counts against every deal. `signed` says whether the dealer's signature covers
    a failure; if not, a file may simply be damaged. `check` is the number in the specification.
    """

    code: str
    severity: Severity
    text: Text
    deal: int | None = None
    seat: int | None = None
    batch: int | None = None
    check: int | None = None
    signed: bool = False

    @property
    def message(self) -> str:
        """In English. `to_json("zh")` gives it in Chinese."""
        return self.text.en

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        names = ("code", "severity", "deal", "seat", "batch", "check", "signed")
        return {**{name: getattr(self, name) for name in names}, "message": self.text.say(language)}


def finding_of(fault: Fault, deal: int | None, *, signed: bool = False) -> Finding:
    check = fault.check
    severity: Severity = "failed" if check.fails else "incomplete"
    return Finding(check.code, severity, explain(fault), deal, fault.seat, fault.batch, check.number, signed)


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if "failed" in severities:
        return "failed"
    return "incomplete" if "incomplete" in severities else "verified"


@dataclass(frozen=True)
class Story:
    """What a deal's proofs show of the seat's own cards, and the public facts. `None` is an unproven card.

    `public` holds every proven card that all seats saw, and `board` those of them that were turned up from
    the deck. `unproven_public` counts the public cards that have no proof.
    """

    dealt: Sequence[str | None] = ()
    drawn: Sequence[str | None] = ()
    received: Sequence[str | None] = ()
    public: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    board: Sequence[str] = ()
    unproven_public: int = 0


@dataclass(frozen=True)
class DealReport:
    deal: int
    verdict: Verdict
    story: Story = field(default=Story(), repr=False)

    def to_json(self) -> dict[str, Any]:
        story = self.story
        cards = {"dealt": list(story.dealt), "drawn": list(story.drawn), "received": list(story.received)}
        return {"deal": self.deal, "verdict": self.verdict, "cards": cards}


@dataclass(frozen=True)
class Report:
    """Compare `verdict` with `"verified"`. A report has no truth value, so that it cannot be misread.

    `proofs_hold` says only that the bundle's proofs and rules hold, which needs no receipt.
    """

    verdict: Verdict
    findings: Sequence[Finding]
    deals: Sequence[DealReport]
    proofs_hold: bool
    match: str
    dealer_key: str
    key_pinned: bool
    seat: int | None
    only_deal: int | None
    game: Game = field(repr=False)
    labels: Mapping[int, str] = field(repr=False)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Report has no truth value: compare its verdict with 'verified'")

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        names = ("verdict", "proofs_hold", "match", "dealer_key", "key_pinned", "seat", "only_deal")
        return {
            "version": 1,
            **{name: getattr(self, name) for name in names},
            "game": self.game.about.name,
            "findings": [finding.to_json(language) for finding in self.findings],
            "deals": [deal.to_json() for deal in self.deals],
        }
