"""`fairdeal evidence`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from fairdeal import InputError, Text
from fairdeal.evidence import EvidenceResult, NoEvidence, check_evidence_file, make_evidence
from fairdeal.files import naming, read_bundle, read_receipt_text, write_new
from fairdeal.reporting import plain
from fairdeal_cli.arguments.options import PATH, only_once, output_options
from fairdeal_cli.output.console import LABELLED, Console

_CHECK_ALONE = Text(
    "--check takes no bundle, --receipt, --out or --yes",
    "--check 不能与证明文件、--receipt、--out 或 --yes 同用",
)
_KEY_ALONE = Text("--dealer-key goes with --check", "--dealer-key 只能与 --check 同用")
_WHAT_TO_GIVE = Text(
    "give bundles or receipts with --out FILE, or else --check FILE",
    "请提供证明文件或回执并指定 --out FILE，或者使用 --check FILE",
)
_HOLDS = Text("The evidence holds.", "证据成立。")
_DOES_NOT_HOLD = Text("The evidence does not hold, and accuses nobody.", "证据不成立，不能用来指控任何人。")
_FOUND = Text("These files prove a fault of the dealer.", "这些文件可以证明发牌方违规。")
_FAULT = plain("[{code}] {text}")
_MATCH, _KEY = Text("Match", "比赛"), Text("Dealer key", "发牌方公钥")
_IN_DEAL = Text("{match}, Deal {deal}", "{match}、第 {deal} 局")
_PINNED = Text(
    "This is the key that you gave, so the evidence accuses the operator that publishes it.",
    "这正是你指定的公钥，因此证据指向公布该公钥的运营方。",
)
_UNPINNED = Text(
    "Anybody can make a key, so this accuses the key and no operator. To tie it to one, check the evidence "
    "with --dealer-key and the key that the operator publishes.",
    "任何人都能生成公钥，因此证据只指向这个公钥，不指向任何运营方。要确认是哪个运营方，"
    "请在检查证据时用 --dealer-key 指定运营方公布的公钥。",
)
_DISCLOSES = Text("What anybody who gets the file will see", "拿到这份文件的人能看到什么")
_ASK = Text("Write the file? [y/N]", "要写入文件吗？[y/N]")
_WRITTEN = Text("Wrote {name}", "已写入 {name}")
_HOW = Text(
    "Anybody can check it with `fairdeal evidence --check`.",
    "任何人都可以用 `fairdeal evidence --check` 检查它。",
)
_DECLINED = Text("Nothing was written.", "没有写入任何文件。")


@click.command("evidence")
@click.argument("bundles", metavar="[BUNDLE]...", nargs=-1, type=PATH)
@click.option(
    "--receipt", "receipts", metavar="FILE", type=PATH, multiple=True, help="A player's receipt. Repeatable."
)
@click.option(
    "--out", metavar="FILE", type=PATH, multiple=True, callback=only_once, help="The new file to write."
)
@click.option("--yes", is_flag=True, help="Do not ask before writing.")
@click.option(
    "--check", metavar="FILE", type=PATH, multiple=True, callback=only_once, help="Check an evidence file."
)
@click.option(
    "--dealer-key",
    metavar="KEY",
    multiple=True,
    callback=only_once,
    help="With --check: the operator's published key. Evidence against any other does not hold.",
)
@output_options
def command(
    console: Console,
    bundles: tuple[Path, ...],
    receipts: tuple[Path, ...],
    out: Path | None,
    yes: bool,
    check: Path | None,
    dealer_key: str | None,
) -> int:
    """Write or check a file that proves a dealer's fault.

    Give the files of a failed verification, or two players' receipts. A stranger can check the result
    without trusting you. The cards that it discloses are listed before it is written.

    Exit codes: 0 written, or it holds; 1 not written, or it does not hold; 2 bad usage or an unusable file.
    """
    if check is not None:
        if bundles or receipts or out or yes:
            raise InputError(_CHECK_ALONE)
        return _check(console, check, dealer_key)
    if dealer_key is not None:
        raise InputError(_KEY_ALONE)
    if out is None or not (bundles or receipts):
        raise InputError(_WHAT_TO_GIVE)
    return _write(console, bundles, receipts, out, yes)


def _check(console: Console, path: Path, dealer_key: str | None) -> int:
    result = check_evidence_file(path, dealer_key)
    if console.as_json:
        console.json(result.to_json(console.language))
    elif result.holds:
        _show_fault(console, _HOLDS, result)
    else:
        console.say(_DOES_NOT_HOLD, bold=True)
        console.say(result.text)
    return 0 if result.holds else 1


def _write(
    console: Console, bundle_paths: Sequence[Path], receipt_paths: Sequence[Path], out: Path, yes: bool
) -> int:
    bundles, receipts = list(map(read_bundle, bundle_paths)), list(map(read_receipt_text, receipt_paths))
    try:
        with naming(", ".join(map(str, [*bundle_paths[:3], *receipt_paths[:3]]))):
            evidence = make_evidence(bundles, receipts)
    except NoEvidence as none:
        return _not_written(console, none.reason, none.text)
    # With --json, standard output holds one object, so the warning that comes first goes to standard error.
    if console.as_json:
        for line in (_DISCLOSES, *evidence.warnings):
            console.aside(line)
    else:
        _show_fault(console, _FOUND, evidence.result)
        console.heading(_DISCLOSES)
        for line in evidence.warnings:
            console.say(line, 2, hang=2)
        console.blank()
    if not yes and sys.stdin and sys.stdin.isatty():
        console.aside(_ASK)
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "是"):
            return _not_written(console, "declined", _DECLINED)
    write_new(out, evidence.text, private=True)
    if console.as_json:
        discloses = [
            {"seat": item.seat, "proven": item.proven, "faces": item.faces} for item in evidence.discloses
        ]
        console.json(
            {**evidence.result.to_json(console.language), "written": str(out), "discloses": discloses}
        )
    else:
        console.verbatim(_WRITTEN.fill(name=out))
        console.say(_HOW)
    return 0


def _not_written(console: Console, reason: str, words: Text) -> int:
    if console.as_json:
        console.json(
            {"version": 1, "written": None, "reason": reason, "message": words.say(console.language)}
        )
    else:
        console.say(words)
    return 1


def _show_fault(console: Console, headline: Text, result: EvidenceResult) -> None:
    console.say(headline, colour="red", bold=True)
    console.say(_FAULT.fill(code=result.code, text=result.text), 2, hang=2)
    place = _IN_DEAL.fill(match=result.match, deal=result.deal) if result.deal else plain(result.match)
    console.say(LABELLED.fill(name=_MATCH, value=place), 2)
    console.say(LABELLED.fill(name=_KEY, value=result.key), 2)
    console.say(_PINNED if result.key_pinned else _UNPINNED)
