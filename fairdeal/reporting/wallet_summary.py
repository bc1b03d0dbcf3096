"""What a wallet's report says, in both languages and with no layout. Its length is bounded, unless every
deal is asked for. A failed match is never left out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairdeal.core.checks import Check, Verdict
from fairdeal.reporting import blind_words
from fairdeal.reporting.definitions.summary import is_defined, is_own
from fairdeal.reporting.phrases import (
    CLAUSES,
    GAME_HASH,
    LABELLED,
    NO_SEAT,
    SEVERITY_HEADINGS,
    deal_list,
    game_details,
    options_of,
    seat_name,
    some_of,
    unchecked_in,
)
from fairdeal.reporting.reasons import reasons
from fairdeal.reporting.report import WORST_FIRST, Report, unmet_checks
from fairdeal.reporting.summary import (
    ALSO_FAILED,
    TIMES,
    VERDICTS,
    deal_summary,
    deals_at_fault,
    definition_pinning,
    tally,
)
from fairdeal.reporting.times import saved, times_of, when
from fairdeal.reporting.wallet_report import KeyCounts, WalletReport
from fairdeal.reporting.wallet_timeline import (
    Standing,
    deal_lines,
    played_amid,
    spells,
    standings,
    state_lines,
)
from fairdeal.text import Text, plain

_MOST_SHOWN = 20
_MOST_NAMED = 3

_MATCHES = Text("{good} of {total} match{s} verified", "共 {total} 场比赛，{good} 场通过验证")
_FAILED = Text("{n} failed", "{n} 场未通过")
_INCOMPLETE = Text("{n} incomplete", "{n} 场无法完全验证")
_UNREAD = Text("{n} file(s) unreadable", "{n} 个文件无法读取")
_CUT_SHORT = Text("{n} deal(s) ended without you", "{n} 局在你没有参与操作的情况下结束")
_IN_SHORT = Text("In short", "概要")
_NONE_GIVEN = Text(
    "The files that you gave hold no bundle of these matches.", "你提供的文件里没有这些比赛的证明文件。"
)
_ALL_GIVEN = Text(
    "You gave the bundles of {n} match(es), and all of those are verified.",
    "你提供了 {n} 场比赛的证明文件，这些比赛全部通过验证。",
)
_SOME_GIVEN = Text(
    "You gave the bundles of {n} match(es), and {good} of those are verified.",
    "你提供了 {n} 场比赛的证明文件，其中 {good} 场通过验证。",
)
_ONLY_LACKING = Text(
    "{n} match(es) in your wallet only lack their bundles. Their receipts show nothing wrong, but their "
    "cards are unchecked, so the whole wallet is not verified. Get those bundles from the operator, and give "
    "all the files together.",
    "回执夹里有 {n} 场比赛只是缺少证明文件。它们的回执没有显示任何问题，但牌还没有核对，"
    "所以整个回执夹不算通过验证。请向运营方索取这些证明文件，再把所有文件放在一起验证。",
)
_LEFT_OUT = Text(
    "Take care: {n} of those you played at about the same time as the matches whose bundles you gave. Unless "
    "that was another sitting, the operator LEFT THEM OUT, as a cheat would. Ask for them: {matches}",
    "请注意：其中 {n} 场与已提供证明文件的比赛时间相近。如果它们不属于另一次入座，就是运营方漏给了，"
    "而作弊者正会这样做。请索取：{matches}",
)
_MAYBE_LEFT_OUT = Text(
    "If one of those belongs to the sitting that you are checking, the operator left it out, as a cheat "
    "would.",
    "如果其中有哪场属于你正在验证的这次入座，就是运营方漏给了，而作弊者正会这样做。",
)
_NO_DEAL = Text(
    "In {n} match(es) your device saved no deal that you were dealt into, as when the seats change between "
    "two deals. There is nothing to verify in those.",
    "有 {n} 场比赛，你的设备没有保存任何你参与的牌局（例如两局之间有人入座或离座）。它们没有需要验证的内容。",
)
_APART_FROM = Text(
    "That leaves out {n} file(s) that could not be judged, and are named below.",
    "这不包括 {n} 个无法核对的文件，详见下文。",
)
_TROUBLED = Text(
    "{n} match(es) need your attention, and are told below.", "有 {n} 场比赛需要你留意，详见下文。"
)
_NOT_ONLY_LACKING = Text(
    "More than its bundle is missing: by your receipt, a deal was aborted, was not seen to end, or went "
    "without your randomness.",
    "缺的不只是证明文件：回执显示，有的牌局被中止、没有保存到结束，或没有用到你的随机数。",
)
_BLIND_NOT_ONLY_LACKING = Text(
    "More than its bundle is missing: by your receipt, a deal was aborted, was not seen to end, or went "
    "without your key or one of your shares.",
    "缺的不只是证明文件：回执显示，有的牌局被中止、没有保存到结束，或没有记入你的密钥或解密份额。",
)
_IN_ORDER = Text("Your matches, in time order", "你的比赛（按时间排序）")
_EVERY_DEAL = Text("Every deal with its match, in time order", "每一局及其比赛编号（按时间排序）")
_FIND_A_DEAL = Text(
    "To find one deal by its time, add --every-deal.", "要按时间查找某一局，请加上 --every-deal。"
)
_WARNED = Text("[{code}] in {n} match(es): {matches}", "[{code}] 共 {n} 场比赛：{matches}")
_FIRST = Text("In the first: {case}", "其中第一场：{case}")
_AT = Text("{match} ({when})", "{match}（{when}）")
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
    "任何人都能生成密钥，换一个密钥重新发牌也不会被发现。请与运营方公布的公钥核对，或用 --dealer-key 指定。",
)
_MATCH = Text("Match {match} ({game}, {seat})", "比赛 {match}（{game}，{seat}）")
_DEFINED = Text("The game of {count} match(es): {title}", "{count} 场比赛的玩法：{title}")
_PROMISED = Text("In the {n} of these that are verified: {promise}", "其中通过验证的 {n} 场比赛：{promise}")
_NOT_PROVEN = Text("Not proven: {limit}", "{limit}")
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
    """One part of the report. Only one that tells a single match has a `verdict`."""

    title: Text
    lines: Sequence[Text]
    verdict: Verdict | None = None


class WalletSummary(NamedTuple):
    """`notes` stand after the `sections`."""

    headline: Text
    sections: Sequence[WalletSection]
    notes: Sequence[Text]


def summarise_wallet(report: WalletReport, *, every_deal: bool = False) -> WalletSummary:
    """All that `fairdeal verify --wallet` says. With `every_deal`, the last section has a line for each."""
    matches, games = standings(report), _by_definition(report.matches)
    bare = set(map(id, report.without_bundles))
    given = [match for match in report.counted if id(match) not in bare]
    # Old trouble, whose bundles were not even given, must not crowd out that of the sitting in hand.
    troubled = sorted(
        _standing(matches, "failed", "incomplete"),
        key=lambda match: (WORST_FIRST.index(match.verdict), id(match) in bare),
    )
    told = troubled[: max(_MOST_SHOWN, len(_standing(matches, "failed")))]
    calm = _standing(matches, "verified", "lacks-bundle", "no-deal")
    idle = [_NO_DEAL.fill(n=count)] if (count := len(_standing(matches, "no-deal"))) else []
    sections = [
        WalletSection(
            _IN_SHORT,
            [*(() if report.verdict == "verified" else _in_short(matches, given, report.unreadable)), *idle],
        ),
        *(_match_section(match, bare=id(match) in bare) for match in told if match.verdict == "failed"),
        WalletSection(_IN_ORDER, _in_order(matches, bare)),
        *(_match_section(match, bare=id(match) in bare) for match in told if match.verdict != "failed"),
        WalletSection(_UNREADABLE, [*report.unreadable[:_MOST_SHOWN], *_more(report.unreadable)]),
        WalletSection(SEVERITY_HEADINGS["warning"], list(_warnings(calm))),
        *map(_key_section, report.by_key[:_MOST_SHOWN]),
        *map(_game_section, games[:_MOST_SHOWN]),
        WalletSection(_EVERY_DEAL, list(deal_lines(matches)) if every_deal else []),
    ]
    notes = [*_more(report.by_key), *_more(games), *_more(troubled, len(told))]
    if any(map(times_of, report.matches)):
        notes += [LABELLED.fill(name=TIMES[0], value=TIMES[1]), *([] if every_deal else [_FIND_A_DEAL])]
    notes += [_SKIPPED.fill(count=report.skipped)] if report.skipped else []
    notes += [] if all(match.key_pinned for match in report.matches) else [_UNPINNED]
    return WalletSummary(_headline(report), [each for each in sections if each.lines], [*notes, _PATTERN])


def _standing(matches: Sequence[tuple[Standing, Report]], *wanted: Standing) -> list[Report]:
    return [match for standing, match in matches if standing in wanted]


def _in_short(
    matches: Sequence[tuple[Standing, Report]], given: Sequence[Report], unreadable: Sequence[Text]
) -> Iterator[Text]:
    """The dealer chooses what is in a sitting's zip, so the matches in it are never told as all there are."""
    good = sum(match.verdict == "verified" for match in given)
    told = _ALL_GIVEN if good == len(given) else _SOME_GIVEN
    yield told.fill(n=len(given), good=good) if given else _NONE_GIVEN
    if unreadable:
        yield _APART_FROM.fill(n=len(unreadable))
    if troubled := _standing(matches, "failed", "incomplete"):
        yield _TROUBLED.fill(n=len(troubled))
    if lacking := _standing(matches, "lacks-bundle"):
        yield _ONLY_LACKING.fill(n=len(lacking))
        if amid := played_amid(lacking, given):
            yield _LEFT_OUT.fill(n=len(amid), matches=_named(amid))
        elif given:
            yield _MAYBE_LEFT_OUT


def _in_order(matches: Sequence[tuple[Standing, Report]], bare: set[int]) -> list[Text]:
    """Of many spells, those are kept that have bundles, and then the latest."""
    every = spells(matches)
    ranked = sorted(every, key=lambda spell: (not bare.issuperset(map(id, spell.matches)), bool(spell.times)))
    kept = set(map(id, ranked[-_MOST_SHOWN:]))
    return [*(spell.line for spell in every if id(spell) in kept), *_more(every)]


def _warnings(matches: Sequence[Report]) -> Iterator[Text]:
    """Each kind once, since every match of a sitting may have it."""
    by_code: dict[str, list[Report]] = {}
    for match in matches:
        for code in dict.fromkeys(each.code for each in match.findings if each.severity == "warning"):
            by_code.setdefault(code, []).append(match)
    for code, warned in by_code.items():
        reason = next(reason for reason in reasons(warned[0]) if reason.code == code)
        yield _WARNED.fill(code=code, n=len(warned), matches=_named(warned))
        yield from reason.cases if len(warned) == 1 else [_FIRST.fill(case=reason.cases[0])]
        yield reason.advice


def _named(matches: Sequence[Report]) -> Text:
    names = [
        _AT.fill(match=match.match, when=when(times)) if (times := times_of(match)) else plain(match.match)
        for match in matches
    ]
    return some_of(names, _MOST_NAMED)


def _headline(report: WalletReport) -> Text:
    verdicts, total = Counter(match.verdict for match in report.counted), len(report.counted)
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
    """The matches of each definition, kind of draws and mode. An own game may have a shipped one's hash."""
    games: dict[object, list[Report]] = {}
    for match in matches:
        if match.game_hash:
            kind = match.game.about.name, match.game_hash, match.game.fresh, match.mode
            games.setdefault(kind, []).append(match)
    return list(games.values())


def _game_section(matches: Sequence[Report]) -> WalletSection:
    first = matches[0]
    (_, title), *details = game_details(first.game, first.mode)
    lines = [LABELLED.fill(name=name, value=value) for name, value in (*details, *definition_pinning(first))]
    if first.mode == "blind":
        if good := sum(match.verdict == "verified" for match in matches):
            lines.append(_PROMISED.fill(n=good, promise=blind_words.PROMISE))
        lines += [_NOT_PROVEN.fill(limit=limit) for limit in blind_words.LIMITS]
    return WalletSection(_DEFINED.fill(count=len(matches), title=title), [*lines, unchecked_in(first.game)])


def _match_section(report: Report, *, bare: bool) -> WalletSection:
    seat = NO_SEAT if report.seat is None else seat_name(report.seat)
    lines = [_RESULT.fill(verdict=VERDICTS[report.verdict], tally=tally(report)), *state_lines(report)]
    explained = any(deal.state in ("open", "aborted") for deal in report.deals)
    if bare and not explained and unmet_checks(report) == {Check.EXPORTED.number}:
        lines.append(_BLIND_NOT_ONLY_LACKING if report.mode == "blind" else _NOT_ONLY_LACKING)
    if is_own(report.game.about):
        lines.append(LABELLED.fill(name=GAME_HASH, value=report.game_hash))
    for deal in deals_at_fault(report)[:_MOST_NAMED]:
        told = deal_summary(report, deal)
        lines += [told.title, *told.lines]
    if others := [deal.deal for deal in deals_at_fault(report)[_MOST_NAMED:]]:
        lines.append(ALSO_FAILED.fill(deals=deal_list(others, len(others))))
    for reason in reasons(report):
        if reason.severity != "note":
            first, *rest = filter(None, [*reason.cases, reason.blame, reason.advice])
            lines += [plain("[{code}] {text}").fill(code=reason.code, text=first), *rest]
    game = report.game.about.title
    if is_defined(report.game):
        game = CLAUSES.join([game, options_of(report.game)])
    if report.mode == "blind":
        game = CLAUSES.join([game, blind_words.BLIND_TABLE])
    title = _MATCH.fill(match=report.match, game=game, seat=seat)
    return WalletSection(saved(title, *times_of(report)), lines, report.verdict)


def _more(items: Sequence[object], shown: int = _MOST_SHOWN) -> Iterator[Text]:
    if len(items) > shown:
        yield _MORE.fill(count=len(items) - shown)
