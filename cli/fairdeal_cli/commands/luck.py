"""`fairdeal luck`."""

import os
from itertools import groupby
from pathlib import Path

import click

from fairdeal import InputError, Text
from fairdeal.audit import Luck, assess_luck
from fairdeal.files import refuse_existing, write_new
from fairdeal.reporting import printable
from fairdeal_cli.arguments.options import PATH, once, output_options
from fairdeal_cli.output.console import Console

_BAD_PLOT = Text(
    "{name}: a plot's name must end in .png or .svg", "{name}：图片的文件名须以 .png 或 .svg 结尾"
)
_SAME_FILE = Text("--plot and --html each need a file of their own", "--plot 和 --html 不能是同一个文件")
_PAGE_WRITTEN = Text("The page was saved as {name}.", "网页已保存为 {name}。")
_WRITTEN = Text("The plot was saved as {name}.", "图片已保存为 {name}。")


@click.command("luck")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@once("--seat", "N", "Use only this seat, from 0. Other sites' records need it.", click.IntRange(min=0))
@once("--player", "NAME", "Tenhou logs: your name, which gives your seat in each.")
@once("--plot", "FILE", "Also draw the answers, as a .png or .svg file.", PATH)
@once("--html", "FILE", "Also write the answers as a web page.", PATH)
@output_options
def command(
    console: Console,
    files: tuple[Path, ...],
    seat: int | None,
    player: str | None,
    plot: Path | None,
    html: Path | None,
) -> int:
    """Compare your starting hands with what chance gives.

    FILE is one of your own bundles, a zip, tar or tar.gz of them, another site's record, or - for
    standard input. Give all that you have, or their folder. A file that cannot be used is skipped and named.
    For a blind table, give your receipts too: only they can read your cards.
    A Tenhou log with tw= in its file name needs neither --seat nor --player.

    Statistics never change a verdict. Exit codes: 0 whatever they say, 2 bad usage or no usable hand.
    """
    kind = plot.suffix[1:].lower() if plot else ""
    if plot and kind not in ("png", "svg"):
        raise InputError(_BAD_PLOT.fill(name=printable(str(plot))))
    if plot and html and os.path.realpath(plot) == os.path.realpath(html):
        raise InputError(_SAME_FILE)
    for path in filter(None, (plot, html)):
        refuse_existing(path)
    with console.progress(Text("Checking matches", "正在验证比赛")) as progress:
        luck = assess_luck(files, seat=seat, player=player, jobs=None, progress=progress)
    if plot:
        write_new(plot, luck.plot("svg" if kind == "svg" else "png", console.language))
    if html:
        write_new(html, luck.page(console.language))
    if console.as_json:
        console.json(luck.to_json(console.language))
    else:
        _show(console, luck)
        if plot:
            console.say(_WRITTEN.fill(name=plot))
        if html:
            console.say(_PAGE_WRITTEN.fill(name=html))
    return 0


def _show(console: Console, luck: Luck) -> None:
    console.say(luck.headline, bold=True)
    for line in luck.scope:
        console.say(line)
    for warning in luck.warnings:
        console.say(warning, hang=2, colour="yellow")
    for heading, answers in groupby(luck.answers, lambda answer: answer.heading):
        console.heading(heading)
        for answer in answers:
            console.say(answer.text, 2, hang=2, colour="yellow" if answer.unusual else None)
    console.blank()
    console.say(luck.method)
