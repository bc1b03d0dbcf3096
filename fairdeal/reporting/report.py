"""The result of a verification."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias

from fairdeal.core.checks import Check, Observation, Remark, Severity, Verdict
from fairdeal.core.match import pinned_game
from fairdeal.core.messages import EndState, Mode
from fairdeal.core.verify import Result
from fairdeal.games.base import Game
from fairdeal.reporting.definitions.summary import summarise_definition
from fairdeal.reporting.explanations import explain_observation
from fairdeal.reporting.faulty_steps import FaultyStep
from fairdeal.reporting.layouts import layout_of
from fairdeal.reporting.phrases import limits_in
from fairdeal.reporting.shown_cards import ShownCard
from fairdeal.reporting.stories import Story
from fairdeal.text import Language, Text

if TYPE_CHECKING:
    from datetime import datetime

    from fairdeal.reporting.legacy_report import LegacyReport

AnyReport: TypeAlias = "Report | LegacyReport"

WORST_FIRST: tuple[Verdict, ...] = ("failed", "incomplete", "verified")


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


def finding_of(found: Observation, game: Game, reader: int | None = None, mode: Mode = "dealer") -> Finding:
    """The seat `reader` is called "you"."""
    kind, text = found.kind, explain_observation(found, game, reader, mode)
    number = kind.number if isinstance(kind, Check) else None
    return Finding(kind.code, kind.severity, text, found.deal, found.seat, found.batch, number, found.signed)


@dataclass(frozen=True)
class DealReport:
    """`saved_at` is when the device saved the deal, if its wallet says. It is in the reader's time zone.

    `state` is as in `spec/wallet.md`. Only a wallet's report has it, for deals that the device took part in.
    """

    deal: int
    verdict: Verdict
    story: Story = field(default=Story(), repr=False)
    saved_at: "datetime | None" = None
    state: Literal["open", EndState] | None = None

    @property
    def table_code(self) -> str | None:
        """Players who sat at one table get the same code for this deal. None if no order was proven."""
        return self.story.table_code

    @property
    def shown(self) -> Sequence[ShownCard]:
        """Every card that the seat was shown, whatever the verdict, each with what the proofs say of it."""
        return self.story.shown

    @property
    def fault(self) -> FaultyStep | None:
        """The entry at which the deal failed, if its failure was found at one."""
        return self.story.fault

    @property
    def called_off(self) -> bool:
        """Whether its bundle shows that a blind deal ended before anybody could know a card."""
        return self.story.called_off

    def to_json(self) -> dict[str, Any]:
        story = self.story
        cards = {"dealt": list(story.dealt), "drawn": list(story.drawn), "received": list(story.received)}
        return {
            "deal": self.deal,
            "verdict": self.verdict,
            "cards": cards,
            "glimpsed": list(story.glimpsed),
            "shown": [card.to_json() for card in self.shown],
            "fault": self.fault and self.fault.to_json(),
            "table_code": self.table_code,
            "saved_at": self.saved_at and self.saved_at.isoformat(),
            "state": self.state,
            "called_off": self.called_off,
        }


@dataclass(frozen=True)
class Report:
    """Compare `verdict` with `"verified"`. A report has no truth value, so that it cannot be misread.

    `proofs_hold` says only that the bundle's proofs and rules hold, which needs no receipt. `game_hash` is
    that of the game's definition, if it has one, and `game_pinned` says that it is the one that was given.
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
    game_hash: str | None = None
    game_pinned: bool = False
    mode: Mode = "dealer"

    def __bool__(self) -> NoReturn:
        raise TypeError("a Report has no truth value: compare its verdict with 'verified'")

    @property
    def folded_automatically(self) -> int:
        """In how many deals the dealer folded the seat. It can be rid of a deal that way."""
        return len({f.deal for f in self.findings if f.code == Remark.FOLDED_AUTOMATICALLY.code})

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        names = ("verdict", "proofs_hold", "match", "dealer_key", "key_pinned", "seat", "only_deal", "mode")
        layout, summary = layout_of(self.game), summarise_definition(self.game)
        return {
            "version": 1,
            **{name: getattr(self, name) for name in names},
            "game": self.game.about.name,
            "game_title": self.game.about.title.say(language),
            "game_hash": self.game_hash,
            "game_pinned": self.game_pinned,
            "options": dict(self.game.options),
            "layout": layout.to_json() if layout else None,
            "definition_summary": summary.to_json(language) if summary else None,
            "folded_automatically": self.folded_automatically,
            "limits": [limit.say(language) for limit in limits_in(self.game, self.mode)],
            "findings": [finding.to_json(language) for finding in self.findings],
            "deals": [deal.to_json() for deal in self.deals],
        }


def unmet_checks(report: Report) -> set[int | None]:
    """The numbers of the checks that keep it from being verified."""
    return {finding.check for finding in report.findings if finding.severity in ("failed", "incomplete")}


def report_of(
    result: Result, stories: Mapping[int | None, Story], only_deal: int | None, pinned_hash: str | None = None
) -> Report:
    match, deals = result.match, []
    for number, own in result.deals.items():
        failed = any(found.severity == "failed" for found in own)
        story = stories[number].as_failed() if failed else stories[number]
        deals.append(DealReport(number, result.verdict_on(number), story))
    return Report(
        verdict=result.verdict,
        findings=[
            finding_of(found, match.game, result.seat, match.header["mode"]) for found in result.observations
        ],
        deals=deals,
        proofs_hold=result.proofs_hold,
        match=match.id,
        dealer_key=match.key,
        key_pinned=result.key_pinned,
        seat=result.seat,
        only_deal=only_deal,
        game=match.game,
        labels={seat["seat"]: seat["label"] for seat in match.header["roster"]},
        game_hash=match.game_hash,
        game_pinned=pinned_hash is not None and pinned_game(pinned_hash) == match.game_hash,
        mode=match.header["mode"],
    )
