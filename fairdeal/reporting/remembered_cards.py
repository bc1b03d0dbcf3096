"""Compares the cards that a player remembers with the proven ones. They can only make a verdict worse."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from fairdeal.core.checks import Verdict, verdict_of
from fairdeal.errors import InputError
from fairdeal.games.base import Game
from fairdeal.games.families import PLAIN_FIVES, family_of
from fairdeal.reporting.report import WORST_FIRST, DealReport, Finding, Report
from fairdeal.reporting.typed_cards import any_suit, as_typed, goes_by_rank, read_remembered, typed_name
from fairdeal.text import Text, printable

SEEN_CODES = ("seen-mismatch", "seen-matches")

_DEAL = re.compile(r"\s*(?:(?:deal\s*)?(\d{1,9})\s*[:：]|第\s*(\d{1,9})\s*局\s*[:：]?)", re.IGNORECASE)
_TABLE = re.compile(r"(?:table|桌面)\s*[:：]", re.IGNORECASE)

_IN_OPTION = Text('--seen "{typed}": {cause}', "--seen “{typed}”：{cause}")
_NO_CARDS = Text("it names no card", "其中没有写任何牌")
_WHICH_DEAL = Text(
    'say which deal these cards are from by starting with its number, as in "{deal}: {cards}"',
    "请在开头写明这些牌属于第几局，例如“第{deal}局：{cards}”",
)
_NO_DEALS = Text("there is no deal to compare it with", "没有可供比对的牌局")
_NO_SUCH_DEAL = Text("deal {deal} is not among the deals checked", "所验证的牌局中没有第 {deal} 局")
_MATCHES = Text("The cards that you typed agree with this deal: {cards}.", "你输入的牌与本局相符：{cards}。")
_MISMATCH = Text(
    "You typed cards that this deal did not show you, or not that many times: {cards}. {hint}"
    "This rests on your word alone: the dealer did not sign what you typed.",
    "你输入的这些牌，本局并没有给你看过，或没有那么多张：{cards}。{hint}"
    "这一结论仅以你的说法为依据：你输入的内容没有发牌方的签名。",
)
_OTHERS = Text(
    'Another seat showed or played {cards}: if that is where you saw it, type it after "table:". ',
    "其他座位亮出或打出过 {cards}；如果你是在那里看到的，请把它写在“桌面：”之后。",
)
_UNPROVEN = Text(
    "These typed cards could not be compared, since not all of your cards in this deal are proven: {cards}.",
    "本局你的牌并未全部得到证明，因此无法比对你输入的这些牌：{cards}。",
)


@dataclass
class _Typed:
    """Everything typed for one deal."""

    own: Counter[str] = field(default_factory=Counter)
    table: Counter[str] = field(default_factory=Counter)


def compare_seen(typed: Sequence[str], game: Game, deals: Sequence[DealReport]) -> list[Finding]:
    """A finding for each deal that the texts name. Several texts for one deal add up."""
    by_number = {deal.deal: deal for deal in deals}
    cards: dict[int, _Typed] = {}
    for text in typed:
        number, own, table = read_typed(text, game, list(by_number))
        entry = cards.setdefault(number, _Typed())
        entry.own.update(own)
        entry.table.update(table)
    return [_compare(cards[number], game, by_number[number]) for number in sorted(cards)]


def read_typed(text: str, game: Game, numbers: Sequence[int]) -> tuple[int, list[str], list[str]]:
    """The deal that one `--seen` names, the player's own cards, and those typed after "table:"."""
    try:
        number, rest = _deal_of(text, numbers)
        own, *table = (read_remembered(part, game) for part in _sections(rest))
        if not own and not any(table):
            raise InputError(_NO_CARDS)
    except InputError as error:
        raise InputError(_IN_OPTION.fill(typed=_brief(text), cause=error.text)) from None
    return number, own, [face for part in table for face in part]


def with_seen(report: Report, typed: Sequence[str]) -> Report:
    """The report with the typed cards' findings, and with the verdicts that follow from them."""
    typed = [typed] if isinstance(typed, str) else typed
    found = [replace(finding, seat=report.seat) for finding in compare_seen(typed, report.game, report.deals)]
    deals = [
        replace(deal, verdict=_worse(deal.verdict, (f for f in found if f.deal == deal.deal)))
        for deal in report.deals
    ]
    verdict = _worse(report.verdict, found)
    return replace(report, verdict=verdict, findings=[*report.findings, *found], deals=deals)


def _worse(verdict: Verdict, findings: Iterable[Finding]) -> Verdict:
    return min(verdict, verdict_of(findings), key=WORST_FIRST.index)


def _brief(text: str) -> str:
    return printable(text if len(text) <= 60 else text[:60] + "...")


def _sections(text: str) -> list[str]:
    return _TABLE.split(unicodedata.normalize("NFKC", text))


def _deal_of(text: str, numbers: Sequence[int]) -> tuple[int, str]:
    if not numbers:
        raise InputError(_NO_DEALS)
    named = _DEAL.match(normal := unicodedata.normalize("NFKC", text))
    if not named:
        if len(numbers) > 1:
            raise InputError(_WHICH_DEAL.fill(deal=numbers[0], cards=_brief(text)))
        return numbers[0], text
    number = int(named[1] or named[2])
    if number not in numbers:
        raise InputError(_NO_SUCH_DEAL.fill(deal=number))
    return number, normal[named.end() :]


def _compare(typed: _Typed, game: Game, deal: DealReport) -> Finding:
    def count(faces: Iterable[str | None]) -> Counter[str]:
        return Counter(as_typed((face for face in faces if face is not None), game))

    def named(faces: Counter[str]) -> Text:
        names = (typed_name(face, game) for face in faces.elements())
        return Text(*(printable(" ".join(side)) for side in zip(*names, strict=True)))

    def together(some: Counter[str], more: Counter[str]) -> Counter[str]:
        """One card may be in both, as a played one is. So they add up only as far as the deck goes."""
        return some | more | ((some + more) & deck)

    def lacking(wanted: Counter[str], seen: Counter[str]) -> Counter[str]:
        """People call a red five a five, and may leave out a suit. Cards typed in full are matched first."""
        spare = list((seen - wanted).elements())
        if goes_by_rank(game):
            return wanted - seen - Counter(map(any_suit, spare))
        return (
            wanted - seen - Counter(PLAIN_FIVES[f] for f in spare if f in PLAIN_FIVES and family_of(game, f))
        )

    deck = count(game.faces)
    story, everything = deal.story, typed.own + typed.table
    if deal.verdict == "failed":
        return Finding("card-not-opened", "incomplete", _UNPROVEN.fill(cards=named(everything)), deal.deal)
    held = [*story.dealt, *story.drawn, *story.received]
    own = together(count([*held, *story.board]), count(story.glimpsed) & deck)
    anywhere = together(own, count(story.public))
    missing = lacking(typed.own, own) + lacking(typed.table, anywhere)
    if not missing:
        return Finding("seen-matches", "note", _MATCHES.fill(cards=named(everything)), deal.deal)
    if not (held or story.seated) or None in (*held, *story.glimpsed) or story.unproven_public:
        return Finding("card-not-opened", "incomplete", _UNPROVEN.fill(cards=named(missing)), deal.deal)
    explained = lacking(typed.own, own) - lacking(typed.own, anywhere)
    hint = _OTHERS.fill(cards=named(explained)) if explained else ""
    return Finding("seen-mismatch", "failed", _MISMATCH.fill(cards=named(missing), hint=hint), deal.deal)
