"""`fairdeal verify`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from fairdeal import InputError, Text, verify_files
from fairdeal.files import refuse_existing, write_new
from fairdeal_cli import exit_codes
from fairdeal_cli.arguments.options import PATH, once, output_options
from fairdeal_cli.output.console import Console
from fairdeal_cli.output.reports import CHECKING, READING, show_report, show_wallet

_MATCHES = Text("Checking matches", "正在验证比赛")
_NOT_WITH_WALLET = Text("{option} cannot go with --wallet", "{option} 不能与 --wallet 同用")
_ONLY_WITH_WALLET = Text("--every-deal goes with --wallet", "--every-deal 须与 --wallet 一起使用")
_WRITTEN = Text("The report was also saved as {name}.", "报告已另存为 {name}。")


@click.command("verify")
@click.argument("files", metavar="FILE...", nargs=-1, type=PATH)
@once("--receipt", "FILE", "The receipt that your own device saved. No bundle is verified without it.", PATH)
@once("--wallet", "DIR-OR-ZIP", "In place of --receipt: all of your receipts, for one report on all.", PATH)
@click.option("--every-deal", is_flag=True, help="With --wallet: also list every deal, in time order.")
@once("--deal", "N", "Limit the verdict to this deal.", click.IntRange(min=1))
@once("--dealer-key", "KEY", "The operator's published key. A bundle under any other key fails.")
@once("--game-hash", "HASH", "The published hash of the game's definition. A match of any other game fails.")
@click.option(
    "--seen", metavar="CARDS", multiple=True, help='Cards that you remember, such as "3: As Kd"; repeatable.'
)
@once("--html", "FILE", "Also write the report as a web page.", PATH)
@click.option(
    "--commitment",
    metavar="HEX",
    multiple=True,
    help="Other sites: the hash that you saved before play; one for each deck.",
)
@click.option(
    "--my-seed", metavar="HEX", multiple=True, help="BluffKing: the seed that you sent; one for each deck."
)
@once("--seat", "N", "Other sites: your seat, from 0.", click.IntRange(min=0))
@once("--wall", "TILES", "Mahjong Soul: the wall, in place of FILE.")
@once("--salt", "TEXT", "Mahjong Soul: the salt.")
@once("--salt-hash", "HEX", "Mahjong Soul: the salt's hash.")
@output_options
def command(
    console: Console,
    files: tuple[Path, ...],
    html: Path | None,
    wallet: Path | None,
    every_deal: bool,
    **asked: Any,
) -> int:
    """Check a match's bundles against your receipt, or a BluffKing, Tenhou or Mahjong Soul record.

    FILE is the match's bundle, its per-deal bundles together or in a zip, or - for standard input. With
    --wallet it is any number of bundles, folders or archives.

    Exit codes: 0 verified, 1 failed, 2 no verdict (bad usage or an unusable file), 3 incomplete.
    """
    if html:
        refuse_existing(html)
    if wallet:
        return _whole_wallet(console, wallet, files, html, every_deal, asked)
    if every_deal:
        raise InputError(_ONLY_WITH_WALLET)
    with console.staged_progress() as show:
        reading, checking = partial(show, READING), partial(show, CHECKING)
        report = verify_files(files, jobs=None, progress=checking, reading_progress=reading, **asked)
    if html:
        from fairdeal.reporting import report_page

        names = [path.name for path in (*files, asked["receipt"]) if path]
        write_new(html, report_page(report, console.language, names))
    if console.as_json:
        console.json(report.to_json(console.language))
    else:
        show_report(console, report)
        if html:
            console.say(_WRITTEN.fill(name=html))
    return exit_codes.BY_VERDICT[report.verdict]


def _whole_wallet(
    console: Console,
    wallet: Path,
    files: tuple[Path, ...],
    html: Path | None,
    every_deal: bool,
    asked: dict[str, Any],
) -> int:
    from fairdeal import verify_wallet

    pins = {name: asked.pop(name) for name in ("dealer_key", "game_hash")}
    for name, value in asked.items():
        if value not in (None, ()):
            raise InputError(_NOT_WITH_WALLET.fill(option="--" + name.replace("_", "-")))
    with console.progress(_MATCHES) as progress:
        report = verify_wallet(wallet, files, jobs=None, progress=progress, **pins)
    if html:
        from fairdeal.reporting import wallet_page

        write_new(html, wallet_page(report, console.language))
    if console.as_json:
        console.json(report.to_json(console.language))
    else:
        show_wallet(console, report, every_deal=every_deal)
        if html:
            console.say(_WRITTEN.fill(name=html))
    if report.unreadable and report.verdict != "failed":
        return exit_codes.NO_VERDICT
    return exit_codes.BY_VERDICT[report.verdict]
