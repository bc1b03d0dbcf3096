"""`fairdeal audit`."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import click

from fairdeal import InputError, Text
from fairdeal.audit import AuditFinding, AuditResult, Rates, audit, rates_csv
from fairdeal.files import refuse_existing, write_new
from fairdeal.reporting import plain, printable
from fairdeal_cli import exit_codes
from fairdeal_cli.arguments.options import PATH, once, output_options
from fairdeal_cli.output.console import Console

_MOST_OF_A_CODE = 5
_MOST_MATCHES = 100
_MOST_KEYS = 20
_MOST_GAMES = 12
_COLOURS = {"holds": "green", "failed": "red"}

_WORK = Text("Files checked", "已检查的文件")
_SAME_FILE = Text(
    "--csv, --html and --state each need a file of their own", "--csv、--html 和 --state 不能是同一个文件"
)
_JOBS_OR_CLUSTER = Text(
    "--jobs is for this machine, and cannot go with --scheduler", "--jobs 只用于本机，不能与 --scheduler 同用"
)
_RESUME = Text(
    "Interrupted. Run the same command again to go on from {state}.",
    "已中断。再次运行同一命令，即可从 {state} 继续。",
)
_NOT_KEPT = Text(
    "Interrupted, and nothing was kept. With --state FILE, an audit can be resumed by running it again.",
    "已中断，进度没有保存。加上 --state 文件名，中断后再次运行即可继续。",
)
_WRITTEN = Text("The report was also saved as {name}.", "报告已另存为 {name}。")
_FILES = Text(
    "Files: {bundles} bundle(s), {skipped} skipped as not bundles, {unreadable} unreadable.",
    "文件：证明文件 {bundles} 个，跳过其他文件 {skipped} 个，无法读取 {unreadable} 个。",
)
_DEALS = Text(
    "Signed: {deals} deal(s) in {matches} match(es), with {missing_deals} missing.",
    "有效签名：{matches} 场比赛共 {deals} 局，另缺 {missing_deals} 局。",
)
_UNPINNED = Text(
    "Anybody can make a key. Compare the keys with the operator's published one, or give --dealer-key.",
    "任何人都能生成密钥。请与运营方公布的公钥核对，或使用 --dealer-key。",
)
_KEY = Text("Dealer key {key}", "发牌方公钥 {key}")
_ALL_SEATS = Text("All seats", "全部座位")
_SEAT = Text("Seat {seat}", "座位 {seat}")
_RATES = Text(
    "{who}: {deals} deal(s); aborted {abort_rate:.1%} ({aborted_before_seal} before the seal, "
    "{aborted_after_seal} after); false win or illegal play {false_ending_rate:.1%} ({false_endings}); "
    "withheld {withholding_rate:.1%} ({withheld}); commitment missing {missing_commitment_rate:.1%} "
    "({missing_commitments}); folded automatically in {folded_automatically}",
    "{who}：{deals} 局；中止 {abort_rate:.1%}（封存前 {aborted_before_seal} 局，"
    "封存后 {aborted_after_seal} 局）；诈胡或违规出牌 {false_ending_rate:.1%}（{false_endings} 局）；"
    "随机数未公开 {withholding_rate:.1%}（{withheld} 局）；"
    "承诺缺失 {missing_commitment_rate:.1%}（{missing_commitments} 局）；自动弃牌 {folded_automatically} 局",
)
_DRAWN = Text("{rates}; drawn for automatically in {count}", "{rates}；自动摸牌 {count} 局")
_STALLS = Text(
    "{rates}; stalled in {stalled}, which voided {voided_by_stall}; called off {called_off}",
    "{rates}；未响应 {stalled} 局，其中 {voided_by_stall} 局因此作废；取消 {called_off} 局",
)
_SEVERITIES = {
    "failed": Text("Failed", "未通过"),
    "unreadable": Text("Unreadable", "无法读取"),
    "incomplete": Text("Incomplete", "不完整"),
    "warning": Text("Warning", "警告"),
}
_GROUP = Text("{severity}: {code} ({count})", "{severity}：{code}（{count}）")
_FINDING = Text("- {place}: {text}", "- {place}：{text}")
_IN_DEAL = Text("{file}, deal {deal}", "{file}，第 {deal} 局")
_COMPARE = Text("Compare {file}", "请对照 {file}")
_FAILED_MATCHES = Text("Failed matches: {count}", "未通过的比赛：{count} 场")
_FAILED_MATCH = Text("- {file}: {codes}", "- {file}：{codes}")
_MORE = Text(
    "... and {count} more, which --json lists ({total} in all).",
    "……另有 {count} 项（共 {total} 项），可用 --json 全部列出。",
)
_MORE_KEYS = Text(
    "... and {count} more dealer key(s), which --csv and --json list ({total} in all).",
    "……另有 {count} 个发牌方公钥（共 {total} 个），可用 --csv 或 --json 全部列出。",
)


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@once("--csv", "FILE", "Also write the rates for a spreadsheet.", PATH)
@once("--html", "FILE", "Also write the report as a web page.", PATH)
@once("--state", "FILE", "Keep the work here, so that an interrupted audit goes on when run again.", PATH)
@once("--dealer-key", "KEY", "The operator's published key. A bundle under any other key fails.")
@once("--game-hash", "HASH", "The published hash of the game's definition. A bundle of any other game fails.")
@once("--jobs", "N", "How many processes check bundles. The default is one a core.", click.IntRange(1, 1024))
@once("--scheduler", "ADDRESS", "Check the bundles on this Dask cluster.")
@output_options
def command(
    console: Console, paths: tuple[Path, ...], csv: Path | None, html: Path | None, **asked: Any
) -> int:
    """Check whether the proofs and rules hold in folders and archives of bundles, and across them.

    PATH is a bundle, a folder, a zip, tar or tar.gz archive, or - for standard input. A tar or tar.gz of any
    size may come from a pipe. No receipts are needed.

    Exit codes: 1 if a bundle fails or files contradict each other; else 2 if a file was unreadable or no
    bundle was found; else 3 if a deal was aborted, withheld, left unopened or is missing, had no player's
    randomness or exposed a player's hand; else 0.
    """
    reports, state = [path for path in (csv, html) if path], asked["state"]
    if asked["jobs"] and asked["scheduler"] is not None:
        raise InputError(_JOBS_OR_CLUSTER)
    written = [os.path.realpath(path) for path in (*reports, state) if path]
    if len(set(written)) < len(written):
        raise InputError(_SAME_FILE)
    for path in reports:
        refuse_existing(path)
    try:
        with ExitStack() as stack:
            with console.progress(_WORK) as progress:
                result = stack.enter_context(audit(paths, progress=progress, **asked))
            _write_files(console, result, csv, html)
            if console.as_json:
                sys.stdout.writelines(result.json_pieces(console.language))
                console.blank()
            else:
                _show(console, result, reports)
            return exit_codes.BY_AUDIT_STATUS[result.status]
    except KeyboardInterrupt:
        advice = _RESUME.fill(state=printable(str(state))) if state else _NOT_KEPT
        click.echo(advice.say(console.language), err=True)
        raise


def _write_files(console: Console, result: AuditResult, csv: Path | None, html: Path | None) -> None:
    if csv:
        write_new(csv, rates_csv(result))
    if html:
        from fairdeal.audit import audit_page

        write_new(html, audit_page(result, console.language))


def _show(console: Console, result: AuditResult, reports: Sequence[Path]) -> None:
    console.say(result.headline, colour=_COLOURS.get(result.status, "yellow"), bold=True)
    console.say(_FILES.fill(**vars(result.totals)))
    console.say(_DEALS.fill(**vars(result.totals)))
    if failed := result.failed_matches:
        console.heading(_FAILED_MATCHES.fill(count=len(failed)), "red")
        for match in failed[:_MOST_MATCHES]:
            console.say(_FAILED_MATCH.fill(file=match.file, codes=", ".join(match.codes)), 2, hang=2)
        _show_more(console, len(failed), _MOST_MATCHES)
    for (severity, code), findings in groupby(result.findings, lambda f: (f.severity, f.code)):
        count = result.finding_counts[severity, code]
        console.heading(_GROUP.fill(severity=_SEVERITIES[severity], code=code, count=count))
        for finding in islice(findings, _MOST_OF_A_CODE):
            _show_finding(console, finding)
        _show_more(console, count, _MOST_OF_A_CODE)
    for of_key in result.worst_keys_first[:_MOST_KEYS]:
        console.heading(_KEY.fill(key=of_key.dealer_key))
        games = [game for game in result.games if game.dealer_key == of_key.dealer_key]
        for game in games[:_MOST_GAMES]:
            console.say(game.text, 2, hang=2)
        _show_more(console, len(games), _MOST_GAMES)
        for rates in (of_key, *(r for r in result.by_seat if r.dealer_key == of_key.dealer_key)):
            _show_rates(console, rates)
    _show_more(console, len(result.by_key), _MOST_KEYS, _MORE_KEYS)
    console.blank()
    if result.by_key and not result.pinned_key:
        console.say(_UNPINNED)
    console.say(result.limits)
    for path in reports:
        console.say(_WRITTEN.fill(name=path))


def _show_finding(console: Console, finding: AuditFinding) -> None:
    place = _IN_DEAL.fill(file=finding.file, deal=finding.deal) if finding.deal else plain(finding.file)
    console.say(_FINDING.fill(place=place, text=finding.text), 2, hang=2)
    if finding.other_file not in (None, finding.file):
        console.say(_COMPARE.fill(file=finding.other_file), 4)


def _show_rates(console: Console, rates: Rates) -> None:
    who = _ALL_SEATS if rates.seat is None else _SEAT.fill(seat=rates.seat)
    line, drawn = _RATES.fill(who=who, **rates.to_json()), rates.drawn_automatically
    if drawn:
        line = _DRAWN.fill(rates=line, count=drawn)
    if rates.stalled or rates.called_off:
        line = _STALLS.fill(rates=line, **rates.to_json())
    console.say(line, 2, hang=2)


def _show_more(console: Console, total: int, shown: int, words: Text = _MORE) -> None:
    if total > shown:
        console.say(words.fill(count=total - shown, total=total), 2, hang=4)
