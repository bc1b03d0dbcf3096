"""The result of an audit. With no receipts it says whether proofs and rules hold, and no more."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, NoReturn

from fairdeal.core.checks import Remark
from fairdeal.core.messages import Mode
from fairdeal.games import custom
from fairdeal.games.defined.game import DRAWS
from fairdeal.reporting.blind_words import BLIND_TABLE
from fairdeal.reporting.phrases import SENTENCES, STATEMENTS
from fairdeal.text import Language, Text

Status = Literal["holds", "incomplete", "unreadable", "empty", "failed"]
Severity = Literal["failed", "unreadable", "incomplete", "warning"]

SEVERITIES: Sequence[Severity] = ("failed", "unreadable", "incomplete", "warning")

HEADLINES: Mapping[Status, Text] = {
    "holds": Text("The proofs and rules hold in every deal.", "每一局的证明和规则都成立。"),
    "incomplete": Text(
        "The proofs and rules hold, but some deals were aborted, withheld, left unopened or are missing.",
        "证明和规则成立，但有的牌局被中止、随机数未公开、牌未公开或有缺失。",
    ),
    "unreadable": Text(
        "Some files could not be read, so the audit is not whole.", "有文件无法读取，因此审计并不完整。"
    ),
    "empty": Text("No bundle was found.", "没有找到证明文件。"),
    "failed": Text(
        "FAILED: a bundle does not hold, or files contradict each other.",
        "未通过：有证明文件不成立，或文件之间互相矛盾。",
    ),
}
# These warnings make an audit incomplete, and its headline says so.
_GRAVE_WARNINGS = {
    Remark.NO_CONTRIBUTIONS.code: Text(
        "No player's randomness went into some deals, so the dealer could choose their cards.",
        "有的牌局没有任何玩家的随机数参与，发牌方可以任意挑选牌面。",
    ),
    Remark.HAND_EXPOSED.code: Text("Some players' hidden cards were exposed.", "有玩家的暗牌被公开了。"),
}
_WITH_BLIND_TABLES = {
    Remark.NO_CONTRIBUTIONS.code: Text(
        "No player's randomness went into some deals, so the dealer could choose their cards, or at a blind "
        "table their rolls.",
        "有的牌局没有任何玩家的随机数参与，发牌方可以任意挑选牌面；在盲发牌桌上则是挑选掷骰结果。",
    )
}
_BLIND_LIMITS = Text(
    "For a blind table, it cannot show that the cards were hidden from the server, which may have held every "
    "seat's key.",
    "对于盲发牌桌，审计不能证明服务器看不到牌：所有座位的密钥都可能在它手里。",
)
_NOT_ENOUGH = Text("The proofs and rules hold, but that is not all.", "证明和规则成立，但另有问题。")
_GAME = Text("{title}: {deals} deal(s) in {matches} match(es)", "{title}：{matches} 场比赛共 {deals} 局")
_HASH = Text("definition {hash}", "玩法定义 {hash}")
_LIMITS = Text(
    "An audit cannot show that the dealer did not choose the cards: it uses no receipts, and public bundles "
    "cannot rule out that the dealer invented the players' contributions. Nor can it show that players saw "
    "these cards, or that no whole match, or end of a match, was left out.",
    "审计不能证明发牌方没有挑选牌面：审计不使用回执，而仅凭公开的证明文件，无法排除玩家的随机数是发牌方编造的。"
    "审计也无法证明玩家看到的就是这些牌，无法发现整场比赛或比赛结尾被隐去。",
)


@dataclass(frozen=True)
class AuditFinding:
    """`signed` says that the dealer's signature covers a failure. `file` clashes with `other_file`."""

    code: str
    severity: Severity
    text: Text
    file: str
    other_file: str | None = None
    dealer_key: str | None = None
    match: str | None = None
    deal: int | None = None
    seat: int | None = None
    batch: int | None = None
    check: int | None = None
    signed: bool = False

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "text"}
        return {**fields, "message": self.text.say(language)}


@dataclass(frozen=True)
class FailedMatch:
    """A match with the `codes` of its failed findings, and the `file` of the first.

    `signed` says that the dealer's signature covers one of them. Without `dealer_key`, it covers none.
    """

    dealer_key: str | None
    match: str | None
    file: str
    codes: Sequence[str]
    signed: bool


@dataclass(frozen=True)
class Rates:
    """Distinct deals whose proofs and rules hold: all of a key's, or those that `seat` was dealt into.

    `aborted_after_seal` counts aborts once players may have revealed, so that the dealer could know the
    cards, whether or not it logged the reveals.
    `false_endings` counts deals that were closed after an unjudged false win or illegal play, by any seat.

    The rest count deals in which it happened to that seat, or to anybody. `withheld` is a commitment that
    was never revealed. `missing_commitments` is a seal without a person who was still in. In a person's name,
    `folded_automatically` is a fold, and `drawn_automatically` a draw or roll. These three skip the roster's
    bots.

    At a blind table every abort counts as after the seal, and a deal that is `called_off` is no abort.
    `stalled` counts the other deals whose stall names that seat, or anybody. `voided_by_stall` counts those
    of them that were aborted.
    """

    dealer_key: str
    seat: int | None
    deals: int
    aborted_before_seal: int
    aborted_after_seal: int
    withheld: int
    missing_commitments: int = 0
    false_endings: int = 0
    folded_automatically: int = 0
    drawn_automatically: int = 0
    stalled: int = 0
    voided_by_stall: int = 0
    called_off: int = 0

    @property
    def aborted(self) -> int:
        return self.aborted_before_seal + self.aborted_after_seal

    @property
    def abort_rate(self) -> float:
        return self.aborted / self.deals

    @property
    def withholding_rate(self) -> float:
        return self.withheld / self.deals

    @property
    def missing_commitment_rate(self) -> float:
        return self.missing_commitments / self.deals

    @property
    def false_ending_rate(self) -> float:
        return self.false_endings / self.deals

    def to_json(self) -> dict[str, Any]:
        shares = ("abort_rate", "withholding_rate", "missing_commitment_rate", "false_ending_rate")
        return asdict(self) | {name: getattr(self, name) for name in shares}


@dataclass(frozen=True)
class AuditedGame:
    """The signed `deals` of one game under one key. Each definition, kind of `draws` and `mode` counts apart.

    Any game that does not come with fairdeal has the name `custom`, whatever its header calls it.
    """

    dealer_key: str
    name: str
    title: Text
    game_hash: str | None
    draws: str | None
    matches: int
    deals: int
    mode: Mode = "dealer"

    @property
    def text(self) -> Text:
        """All but the key, in words."""
        parts = [_GAME.fill(title=self.title, deals=self.deals, matches=self.matches)]
        parts += [DRAWS.words[self.draws]] if self.draws else []
        parts += [BLIND_TABLE] if self.mode == "blind" else []
        parts += [_HASH.fill(hash=self.game_hash)] if self.name == custom.NAME else []
        return STATEMENTS.join(parts)

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {**vars(self), "title": self.title.say(language)}


@dataclass(frozen=True)
class Totals:
    """Each member of an archive is a file. `matches` and `deals` count signed ones, each once."""

    bundles: int = 0
    skipped: int = 0
    unreadable: int = 0
    matches: int = 0
    deals: int = 0
    missing_deals: int = 0


@dataclass(frozen=True)
class AuditResult:
    """`findings` come gravest first. They are read from the disk, afresh each time, while the audit is open.

    `finding_counts` has their number for each severity and code, in the same order. `games` come with the
    most dealt first.
    """

    totals: Totals
    by_key: Sequence[Rates]
    by_seat: Sequence[Rates]
    finding_counts: Mapping[tuple[Severity, str], int]
    findings: Iterable[AuditFinding] = field(repr=False)
    pinned_key: str | None = None
    pinned_game_hash: str | None = None
    games: Sequence[AuditedGame] = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("an AuditResult has no truth value: look at its status")

    @property
    def status(self) -> Status:
        severities = {severity for severity, _ in self.finding_counts}
        if "failed" in severities:
            return "failed"
        if "unreadable" in severities:
            return "unreadable"
        if not self.totals.bundles:
            return "empty"
        return "incomplete" if "incomplete" in severities or self._grave_warnings else "holds"

    @property
    def headline(self) -> Text:
        """The status in words."""
        if self.status != "incomplete":
            return HEADLINES[self.status]
        has_gaps = any(severity == "incomplete" for severity, _ in self.finding_counts)
        return SENTENCES.join([HEADLINES["incomplete"] if has_gaps else _NOT_ENOUGH, *self._grave_warnings])

    @property
    def _grave_warnings(self) -> list[Text]:
        words = _GRAVE_WARNINGS | (_WITH_BLIND_TABLES if self.has_blind_tables else {})
        return [text for code, text in words.items() if ("warning", code) in self.finding_counts]

    @property
    def has_blind_tables(self) -> bool:
        return any(game.mode == "blind" for game in self.games)

    @property
    def limits(self) -> Text:
        """What an audit cannot show."""
        return SENTENCES.join([_LIMITS, _BLIND_LIMITS]) if self.has_blind_tables else _LIMITS

    @cached_property
    def failed_matches(self) -> list[FailedMatch]:
        """Each match that has a failed finding, once. Those that the dealer signed come first."""
        found: dict[str, dict[str | None, FailedMatch]] = {}
        # The gravest come first, and an audit with none need not read any.
        findings = self.findings if self.status == "failed" else ()
        for f in takewhile(lambda finding: finding.severity == "failed", findings):
            by_key = found.setdefault(f.match or f.file, {})
            new = FailedMatch(f.dealer_key, f.match, f.file, [f.code], f.signed)
            by_key[f.dealer_key] = _joined(by_key.get(f.dealer_key, new), new)
        for by_key in found.values():
            # A bad signature names no key, and must not count its match twice.
            if len(by_key) > 1 and (unsigned := by_key.pop(None, None)):
                key = next(iter(by_key))
                by_key[key] = _joined(by_key[key], unsigned)
        matches = [match for by_key in found.values() for match in by_key.values()]
        return sorted(matches, key=lambda match: (not match.signed, match.file))

    @property
    def worst_keys_first(self) -> list[Rates]:
        """`by_key` in the order of a report: the keys of failed matches, and then by their mishaps."""
        failed = {match.dealer_key for match in self.failed_matches}

        def badness(r: Rates) -> tuple[bool, int, int]:
            mishaps = r.aborted + r.false_endings + r.withheld + r.missing_commitments
            return r.dealer_key in failed, mishaps + r.folded_automatically + r.stalled, r.deals

        return sorted(self.by_key, key=badness, reverse=True)

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            **self._summary(language),
            "findings": [finding.to_json(language) for finding in self.findings],
        }

    def json_pieces(self, language: Language = "en") -> Iterator[str]:
        """The text of `to_json`, with one finding in memory at a time."""
        yield json.dumps(self._summary(language)).removesuffix("}") + ', "findings": ['
        for number, finding in enumerate(self.findings):
            yield (", " if number else "") + json.dumps(finding.to_json(language))
        yield "]}"

    def _summary(self, language: Language) -> dict[str, Any]:
        return {
            "version": 1,
            "status": self.status,
            "pinned_key": self.pinned_key,
            "pinned_game_hash": self.pinned_game_hash,
            "totals": asdict(self.totals),
            "games": [game.to_json(language) for game in self.games],
            "by_key": [rates.to_json() for rates in self.by_key],
            "by_seat": [rates.to_json() for rates in self.by_seat],
            "finding_counts": [
                {"severity": severity, "code": code, "count": count}
                for (severity, code), count in self.finding_counts.items()
            ],
            "failed_matches": [asdict(match) for match in self.failed_matches],
            "limits": self.limits.say(language),
        }


def _joined(first: FailedMatch, other: FailedMatch) -> FailedMatch:
    codes = list(dict.fromkeys([*first.codes, *other.codes]))
    return replace(first, codes=codes, signed=first.signed or other.signed)
