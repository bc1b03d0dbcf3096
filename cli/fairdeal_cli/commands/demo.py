"""`fairdeal demo`."""

import json
import os
import shlex
import subprocess
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Literal

import click

from fairdeal import InputError, Text, verify_files
from fairdeal.files import naming, write_new
from fairdeal.reporting import plain
from fairdeal.simulation import BLIND_CHEATS, CHEATS, MAX_DEALS, PlayedMatch, play_match
from fairdeal_cli import exit_codes
from fairdeal_cli.arguments.games import game_named, game_options
from fairdeal_cli.arguments.options import PATH, output_options
from fairdeal_cli.output.console import Console
from fairdeal_cli.output.reports import CHECKING, show_report

_DEFAULT_GAMES = {"dealer": "guandan", "blind": "house-holdem"}
_PUBLIC = "public.bundle.json"
_BUNDLE = "seat-{}.bundle.json"
_RECEIPT = "seat-{}.receipt.jsonl"

_TAKEN = Text(
    "it already exists, and is left as it is; choose another folder with --out",
    "文件已存在，未作改动；请用 --out 另选一个文件夹",
)
_NOT_FOLDER = Text("it is not a folder that can be written to", "这不是可写入的文件夹")
_NO_FOLDER = Text("the folder cannot be made ({cause})", "无法创建文件夹（{cause}）")
_CHEATED = Text("This demo cheated on purpose ({kind}): {how}", "本次演示故意作弊（{kind}）：{how}")
_ENDED = Text(
    "The match ended after {played} of the {asked} deals that you asked for.",
    "比赛打完 {played} 局就已结束，不足你指定的 {asked} 局。",
)
_NEXT = Text(
    "Simulated players played this match, and its files are in {folder}. To check seat 0's yourself:",
    "这场比赛由模拟玩家打完，文件保存在 {folder}。你可以自己再验证一次座位 0 的文件：",
)


def _listed(title: str, cheats: Mapping[str, Text]) -> str:
    return f"\b\n{title}:\n" + "\n".join(f"  {kind}: {how.en}" for kind, how in cheats.items())


@click.command(
    "demo", epilog=_listed("Kinds of cheat", CHEATS) + "\n\n" + _listed("With --mode blind", BLIND_CHEATS)
)
@click.option(
    "--game",
    metavar="GAME",
    help="A name from `fairdeal games`, or a definition of your own, as in --game FILE.json. "
    "The default is guandan, or house-holdem with --mode blind.",
)
@click.option(
    "--deals",
    metavar="N",
    type=click.IntRange(1, MAX_DEALS),
    default=3,
    show_default=True,
    help="How many deals to play.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=PATH,
    help="Where to write. The default is a new fairdeal-demo folder.",
)
@click.option("--cheat", metavar="KIND", help="Play with a dishonest dealer or table.")
@click.option(
    "--mode",
    type=click.Choice(["dealer", "blind"]),
    default="dealer",
    show_default=True,
    help="Who shuffles. At a blind table the players do, and the server never knows the cards.",
)
@click.option("--seed", metavar="TEXT", help="Fix the key, the match id and every card.")
@click.option("--seats", metavar="N", type=click.IntRange(1, 10), help="How many players.")
@click.option(
    "--option",
    "typed",
    metavar="NAME=VALUE",
    multiple=True,
    help="Set a game option, as in --option draws=fresh; repeatable.",
)
@output_options
def command(
    console: Console,
    game: str | None,
    deals: int,
    out: Path | None,
    cheat: str | None,
    mode: Literal["dealer", "blind"],
    seed: str | None,
    seats: int | None,
    typed: tuple[str, ...],
) -> int:
    """Play a simulated match, write its files and verify them.

    It verifies seat 0's bundle and receipt, and exits as `verify` would. No file is ever overwritten.
    """
    chosen = game_named(_DEFAULT_GAMES[mode] if game is None else game)
    options = game_options(chosen, typed)
    _check_room(out)
    with console.progress(Text("Playing deals", "正在模拟牌局")) as progress:
        played = play_match(
            chosen, deals, seats=seats, options=options, cheat=cheat, seed=seed, progress=progress, mode=mode
        )
    folder = _make_folder(out)
    files = _write(folder, played)
    bundle, receipt = folder / _BUNDLE.format(0), folder / _RECEIPT.format(0)
    with console.progress(CHECKING) as progress:
        report = verify_files(bundle, receipt, jobs=None, progress=progress)
    if console.as_json:
        demo = {"files": files, "cheat": cheat, "deals_asked": deals, "deals_played": played.deals}
        console.json({**report.to_json(console.language), "demo": demo})
    else:
        show_report(console, report)
        console.blank()
        if cheat:
            console.say(_CHEATED.fill(kind=cheat, how={**CHEATS, **BLIND_CHEATS}[cheat]))
        if played.deals < deals:
            console.say(_ENDED.fill(played=played.deals, asked=deals))
        console.say(_NEXT.fill(folder=folder))
        console.verbatim(plain("  " + _verify_command(bundle, receipt)))
    return exit_codes.BY_VERDICT[report.verdict]


def _check_room(out: Path | None) -> None:
    """Refuse before playing. Any seat's file counts, so that two matches never share a folder."""
    start = out or Path()
    nearest = next(path for path in (start, *start.parents) if os.path.lexists(path))
    with naming(nearest):
        if not os.path.isdir(nearest) or not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(_NOT_FOLDER)
    if out == nearest:
        for pattern in (_BUNDLE.format("*"), _RECEIPT.format("*"), _PUBLIC + "*"):
            for path in sorted(nearest.glob(pattern)):
                with naming(path):
                    raise InputError(_TAKEN)


def _make_folder(out: Path | None) -> Path:
    fresh = (Path("fairdeal-demo" if number == 1 else f"fairdeal-demo-{number}") for number in count(1))
    while True:
        folder = out or next(fresh)
        with naming(folder):
            try:
                folder.mkdir(parents=True, exist_ok=out is not None)
                return folder
            except OSError as error:
                if out or not isinstance(error, FileExistsError):
                    raise InputError(_NO_FOLDER.fill(cause=error.strerror)) from None


def _write(folder: Path, played: PlayedMatch) -> list[str]:
    paths = []
    for seat, bundle in played.bundles.items():
        paths.append(folder / (_PUBLIC if seat is None else _BUNDLE.format(seat)))
        write_new(paths[-1], json.dumps(bundle, separators=(",", ":")) + "\n")
    for seat, receipt in played.receipts.items():
        paths.append(folder / _RECEIPT.format(seat))
        write_new(paths[-1], receipt, private=True)
    return sorted(map(str, paths))


def _verify_command(bundle: Path, receipt: Path) -> str:
    # A path that starts with a dash would be read as an option.
    first, second = (os.path.join(".", p) if str(p).startswith("-") else str(p) for p in (bundle, receipt))
    words = ["fairdeal", "verify", first, "--receipt", second]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
