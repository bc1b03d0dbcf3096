"""`fairdeal inspect`."""

from pathlib import Path

import click

from fairdeal import Text
from fairdeal.inspection import Inspection, inspect_file
from fairdeal_cli.arguments.options import only_once, output_options
from fairdeal_cli.output.console import LABELLED, Console
from fairdeal_cli.output.reports import show_details

_STORY = Text("Deal {n}, as {name} tells it", "第 {n} 局的经过（据 {name}）")
_OTHERS = Text("See another deal with --deal N.", "可用 --deal N 查看其他各局。")
_MORE_FILES = Text("And {count} more files; --json lists all.", "另有 {count} 个文件，可用 --json 查看全部。")
_MOST_FILES = 4


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.option(
    "--deal",
    metavar="N",
    type=click.IntRange(min=1),
    multiple=True,
    callback=only_once,
    help="Tell this deal. The default is the first.",
)
@click.option(
    "--seat",
    metavar="N",
    type=click.IntRange(min=0),
    multiple=True,
    callback=only_once,
    help="Your seat, in another site's record.",
)
@output_options
def command(console: Console, file: Path, deal: int | None, seat: int | None) -> int:
    """Say what a file is and holds, and tell a deal's story. Nothing is checked.

    Exit codes: 0 read, 2 bad usage or an unusable file.
    """
    inspection = inspect_file(file, deal=deal, seat=seat)
    if console.as_json:
        console.json(inspection.to_json(console.language))
    else:
        _show(console, inspection)
    return 0


def _show(console: Console, inspection: Inspection) -> None:
    files, story = inspection.files, inspection.story
    console.say(inspection.notice)
    for file in files[:_MOST_FILES]:
        console.heading(LABELLED.fill(name=file.name, value=file.what))
        show_details(console, file.details)
    if len(files) > _MOST_FILES:
        console.heading(_MORE_FILES.fill(count=len(files) - _MOST_FILES))
    if story is None:
        return
    console.heading(_STORY.fill(n=story.deal, name=story.file))
    for step in story.steps:
        console.say(step.text, 2, hang=2)
    console.blank()
    if any(number != story.deal for file in files for number in file.deals):
        console.say(_OTHERS)
    # By now the first line has scrolled away.
    console.say(inspection.notice)
