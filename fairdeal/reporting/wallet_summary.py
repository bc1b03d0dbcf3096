"""What a wallet's report says, in both languages and with no layout. Its length is bounded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairdeal.core.checks import Verdict
from fairdeal.reporting.definitions.summary import is_defined, is_own
from fairdeal.reporting.phrases import (
    CLAUSES,
    GAME_HASH,
    LABELLED,
    NO_SEAT,
    game_details,
    seat_name,
    unchecked_in,
)
from fairdeal.reporting.reasons import reasons
from fairdeal.reporting.report import Report
from fairdeal.reporting.summary import VERDICTS, definition_pinning, tally
from fairdeal.reporting.wallet_report import KeyCounts, WalletReport
from fairdeal.text import Text, plain

_MOST_SHOWN = 20

_MATCHES = Text("{good} of {total} match{s} verified", "共 {total} 场比赛，{good} 场通过验证")
_FAILED = Text("{n} failed", "{n} 场未通过")
_INCOMPLETE = Text("{n} incomplete", "{n} 场无法完全验证")
_UNREAD = Text("{n} file(s) unreadable", "{n} 个文件无法读取")
_CUT_SHORT = Text("{n} deal(s) ended without you", "{n} 局在你没有参与操作的情况下结束")
_UNREADABLE = Text("Files that could not be judged", "无法核对的文件")
_KEY = Text("Dealer key {key}", "发牌方公钥 {key}")
_COUNTS = (
    Text(
        "You took part in {deals} deal(s). Verified: {verified}",
        "你参与了 {deals} 局，其中 {verified} 局通过验证。",
    ),
    Text("Aborted: {aborted}", "被中止：{aborted} 局"),
    Text("Abandoned, or still being played: {abandoned}", "被放弃或仍在进行：{abandoned} 局"),
    Text(
        "Ended by an automatic fold, or with no move of yours: {cut_short}",
        "以自动弃牌告终，或你没有任何操作就结束：{cut_short} 局",
    ),
    Text("Not exported: {not_exported}", "没有证明文件：{not_exported} 局"),
)
_UNPINNED = Text(
    "Anybody can make a key, and a restart under another key is not seen. Compare the keys with the "
    "operator's published one, or give it with --dealer-key.",
    "任何人都能生成密钥，换一个密钥重新发牌也不会被发现。请与平台公布的公钥核对，或用 --dealer-key 指定。",
)
_MATCH = Text("Match {match} ({game}, {seat})", "比赛 {match}（{game}，{seat}）")
_DEFINED = Text("The game of {count} match(es): {title}", "{count} 场比赛的玩法：{title}")
_RESULT = Text("{verdict}: {tally}", "{verdict}：{tally}")
_MORE = Text("And {count} more; --json lists all.", "另有 {count} 项，可用 --json 查看全部。")
_SKIPPED = Text("{count} other file(s) played no part.", "另有 {count} 个文件没有用到。")
_PATTERN = Text(
    "A dealer can be rid of a deal that it dislikes by aborting it, abandoning it or ending it without you. "
    "Each can also be an accident or a time-out, so it is their number that tells. To see one match in full, "
    "verify its bundle with --receipt.",
    "发牌方可以通过中止、放弃或不等你操作就结束，甩掉不想要的牌局。这些情况也可能只是故障或超时，"
    "所以要看次数多不多。要查看某场比赛的详情，请用 --receipt 单独验证它的证明文件。",
)


class WalletSection(NamedTuple):
    """One dealer key, one definition, one match with its `verdict`, or the files that were unreadable."""

    title: Text
    lines: Sequence[Text]
    verdict: Verdict | None = None


class WalletSummary(NamedTuple):
    """`notes` stand after the `sections`."""

    headline: Text
    sections: Sequence[WalletSection]
    notes: Sequence[Text]


def summarise_wallet(report: WalletReport) -> WalletSummary:
    """All that `fairdeal verify --wallet` says."""
    matches = [_match_section(match) for match in report.matches[:_MOST_SHOWN]]
    games = _by_definition(report.matches)
    causes = [*report.unreadable[:_MOST_SHOWN], *_more(report.unreadable)]
    sections = [
        *(match for match in matches if match.verdict != "verified"),
        *([WalletSection(_UNREADABLE, causes)] if causes else []),
        *map(_key_section, report.by_key[:_MOST_SHOWN]),
        *map(_game_section, games[:_MOST_SHOWN]),
        *(match for match in matches if match.verdict == "verified"),
    ]
    notes = [*_more(report.by_key), *_more(games), *_more(report.matches)]
    notes += [_SKIPPED.fill(count=report.skipped)] if report.skipped else []
    notes += [] if all(match.key_pinned for match in report.matches) else [_UNPINNED]
    return WalletSummary(_headline(report), sections, [*notes, _PATTERN])


def _headline(report: WalletReport) -> Text:
    verdicts, total = Counter(match.verdict for match in report.matches), len(report.matches)
    counted = (
        (_FAILED, verdicts["failed"]),
        (_INCOMPLETE, verdicts["incomplete"]),
        (_UNREAD, len(report.unreadable)),
        (_CUT_SHORT, sum(counts.cut_short for counts in report.by_key)),
    )
    parts = [_MATCHES.fill(good=verdicts["verified"], total=total, s="es" * (total != 1))]
    parts += [text.fill(n=count) for text, count in counted if count]
    word = VERDICTS[report.verdict]
    return LABELLED.fill(name=Text(word.en.upper(), word.zh), value=CLAUSES.join(parts))


def _key_section(counts: KeyCounts) -> WalletSection:
    return WalletSection(
        _KEY.fill(key=counts.dealer_key), [line.fill(**counts._asdict()) for line in _COUNTS]
    )


def _by_definition(matches: Sequence[Report]) -> list[list[Report]]:
    """The matches of each definition and kind of draws. An own game may have a shipped one's hash."""
    games: dict[object, list[Report]] = {}
    for match in matches:
        if match.game_hash:
            games.setdefault((match.game.about.name, match.game_hash, match.game.fresh), []).append(match)
    return list(games.values())


def _game_section(matches: Sequence[Report]) -> WalletSection:
    first = matches[0]
    (_, title), *details = game_details(first.game)
    lines = [LABELLED.fill(name=name, value=value) for name, value in (*details, *definition_pinning(first))]
    return WalletSection(_DEFINED.fill(count=len(matches), title=title), [*lines, unchecked_in(first.game)])


def _match_section(report: Report) -> WalletSection:
    seat = NO_SEAT if report.seat is None else seat_name(report.seat)
    lines = [_RESULT.fill(verdict=VERDICTS[report.verdict], tally=tally(report))]
    if is_own(report.game.about):
        lines.append(LABELLED.fill(name=GAME_HASH, value=report.game_hash))
    for reason in reasons(report):
        if reason.severity != "note":
            first, *rest = filter(None, [*reason.cases, reason.blame, reason.advice])
            lines += [plain("[{code}] {text}").fill(code=reason.code, text=first), *rest]
    game = report.game.about.title
    if is_defined(report.game):
        game = CLAUSES.join([game, plain(f"draws={report.game.options['draws']}")])
    title = _MATCH.fill(match=report.match, game=game, seat=seat)
    return WalletSection(title, lines, report.verdict)


def _more(items: Sequence[object]) -> Iterator[Text]:
    if len(items) > _MOST_SHOWN:
        yield _MORE.fill(count=len(items) - _MOST_SHOWN)
