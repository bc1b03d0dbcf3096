"""Shows that `fairdeal verify` refuses input past each limit within two seconds and 1 GB. For Linux.

Each file is built in a temporary folder, one at a time, and takes up to 257 MiB there.
"""

import argparse
import gzip
import io
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from fairdeal.simulation.demo import play_match

SECONDS = 2
MEMORY = 10**9
LARGE = 200 * 10**6
FAIRDEAL = Path(sys.executable).with_name("fairdeal")

Parts = list[tuple[str, int]]
"""A file, as pieces of text and how often each is repeated."""


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def stuffed(text: str, field: str, item: str, count: int | None = None) -> Parts:
    """The text with more items at the start of the first list called `field`."""
    before, opening, after = text.partition(f'"{field}":[')
    assert opening, field
    last = item if after.startswith("]") else f"{item},"
    return [
        (before + opening, 1),
        (f"{item},", (count or LARGE // (len(item.encode()) + 1)) - 1),
        (last + after, 1),
    ]


def cases(bundle: str, receipt: str, guandan: str) -> Iterator[tuple[str, str, Parts, str]]:
    """The kind of file, the case's name, the file, and words that the refusal must hold."""
    seat, deep = compact({"seat": 0, "label": "", "bot": False}), "[" * 33 + "]" * 33
    for kind, text in (("bundle", bundle), ("receipt", receipt)):
        faces = text.replace('"definition":null', '"definition":{"faces":[]}', 1)
        yield kind, "over 256 MiB", [(text, 1), (" ", 256 * 2**20)], "256 MiB"
        yield kind, "11 seats", stuffed(text, "roster", seat, 7), "limit of 10"
        yield kind, "200 MB of seats", stuffed(text, "roster", seat), "limit of 10"
        yield kind, "1,025 cards", stuffed(text, "cards", '"As"', 1025), "limit of 1024"
        yield kind, "200 MB of faces", stuffed(faces, "faces", '"As"'), "limit of 1024"
        yield kind, "200 MB of emoji faces", stuffed(faces, "faces", '"🀄]"'), "limit of 1024"
        yield kind, "nesting over 32", stuffed(text, "roster", deep, 1), "nested"
        yield kind, "200 MB of open brackets", [(text[: text.index("[")], 1), ("[", LARGE)], "nested"
        yield kind, "200 MB of fields", [(text[: text.index(",") + 1], 1), ('"a":0,', LARGE // 6)], "limit"
    for game, text in (("hold'em", bundle), ("guandan", guandan)):
        deal = compact(json.loads(text)["deals"][0])
        parts = stuffed(text, "deals", deal, 10_000)
        yield "bundle", f"10,001 {game} deals", parts, "limit of 10000" if size(parts) <= 2**28 else "256 MiB"
    deal = compact(json.loads(bundle)["deals"][0])
    yield "bundle", "200 MB of empty deals", stuffed(bundle, "deals", "{}"), "limit of 10000"
    yield "bundle", "200 MB of [] in a log", stuffed(bundle, "log", "[]"), "more lists"
    yield "bundle", "1 MB of bad batches", stuffed(bundle, "batches", "{}", 330_000), "malformed"
    for name, field, item, count, words in (
        ("nesting over 32", "log", deep, 1, "nested"),
        ("1,025 cards", "cards", '"As"', 1025, "limit of 1024"),
        ("11 seats", "seats", "0", 7, "limit of 10"),
    ):
        ending = stuffed(deal, field, item, count)
        start = bundle[: bundle.index('"deals":[')] + '"deals":['
        parts = [(start, 1), (f"{deal},", 9_999), *ending, ("]}", 1)]
        yield "bundle", f"{name} in deal 10,000", parts, words
        if field != "log":
            first, rest = receipt.split("\n", 1)
            parts = [(f"{first}\n", 1), (rest, LARGE // len(rest)), *stuffed(rest, field, item, count)]
            yield "receipt", f"{name} after 200 MB", parts, words


def bombs(text: str) -> Iterator[tuple[str, Callable[[Path], object], str]]:
    """A compressed case's name, how to write it, and words that the refusal must hold."""

    def packed(parts: Parts) -> bytes:
        held = io.BytesIO()
        with gzip.GzipFile(fileobj=held, mode="wb", compresslevel=1) as file:
            for block in blocks(parts):
                file.write(block)
        return held.getvalue()

    def zipped(content: Parts | bytes, copies: int, path: Path, method: int = zipfile.ZIP_DEFLATED) -> None:
        with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
            for number in range(copies):
                with archive.open(str(number), "w") as member:
                    member.writelines([content] if isinstance(content, bytes) else blocks(content))

    def layered(path: Path) -> None:
        data = text.encode()
        for _ in range(100):
            data = gzip.compress(data)
        path.write_bytes(data)

    def padded(mebibytes: int) -> Parts:
        return [(text, 1), (" ", mebibytes * 2**20)]

    deep: Parts = [(text[: text.index("[")], 1), ("[", LARGE)]
    yield "gzip of 10 GiB", lambda path: path.write_bytes(packed(padded(64)) * 160), "256 MiB"
    yield "gzip of 200 MB of brackets", lambda path: path.write_bytes(packed(deep)), "nested"
    yield "gzip of 5,000,000 parts", lambda path: path.write_bytes(packed([]) * 5_000_000), "too many"
    yield "gzip 100 layers deep", layered, "nested"
    yield "zip of 300 MiB", partial(zipped, padded(300), 1), "256 MiB"
    yield "zip of 300 files of 1 MiB", partial(zipped, padded(1), 300), "256 MiB"
    yield "zip of 50 gzips of 250 MiB", lambda path: zipped(packed(padded(250)), 50, path), "256 MiB"
    yield "zip of 150,000 files", partial(zipped, b"", 150_000, method=zipfile.ZIP_STORED), "too many"
    yield "zip with bzip2", partial(zipped, padded(250), 1, method=zipfile.ZIP_BZIP2), "method"


def size(parts: Parts) -> int:
    return sum(len(text.encode()) * count for text, count in parts)


def blocks(parts: Parts) -> Iterator[bytes]:
    for text, count in parts:
        block = max(1, 2**20 // len(text))
        for done in range(0, count, block):
            yield text.encode() * min(block, count - done)


def write(parts: Parts, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(blocks(parts))


def every_case(
    bundle: str, receipt: str, guandan: str
) -> Iterator[tuple[str, str, Callable[[Path], object], str]]:
    for kind, name, parts, words in cases(bundle, receipt, guandan):
        yield kind, name, partial(write, parts), words
    for kind, text in (("bundle", bundle), ("receipt", receipt)):
        for name, build, words in bombs(text):
            yield kind, name, build, words


def run(arguments: list[str | Path], wall_limit: bool) -> tuple[int, str, float, float, float]:
    """The exit code, standard error, seconds of wall and CPU time, and peak resident megabytes."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        signal.alarm(SECONDS if wall_limit else 60)

    started = time.monotonic()
    command = [FAIRDEAL, "verify", "--lang", "en", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap
    ) as child:
        assert child.stderr is not None
        error = child.stderr.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    cpu = usage.ru_utime + usage.ru_stime
    return child.returncode, error, time.monotonic() - started, cpu, usage.ru_maxrss * 1024 / 10**6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="limit CPU time alone, for a busy machine")
    parser.add_argument("--only", default="", help="run the cases whose name holds this text")
    options = parser.parse_args()
    played = play_match("holdem", 1, seed="limits")
    bundle, guandan = compact(played.bundles[0]), compact(play_match("guandan", 1, seed="limits").bundles[0])
    results = []
    print(f"{'file':8}{'case':32}{'MB':>5}{'wall s':>8}{'CPU s':>7}{'peak MB':>9}  result")
    with tempfile.TemporaryDirectory() as folder:
        honest, path = Path(folder, "honest"), Path(folder, "input")
        honest.write_text(bundle)
        for kind, name, build, words in every_case(bundle, played.receipts[0], guandan):
            if options.only not in name:
                continue
            build(path)
            arguments: list[str | Path] = [path] if kind == "bundle" else [honest, "--receipt", path]
            code, error, wall, cpu, peak = run(arguments, not options.cpu)
            results.append(code == 2 and words in error and "Traceback" not in error)
            result = "refused" if results[-1] else f"MISSED (exit {code}) {error.strip()[-100:]}"
            figures = f"{path.stat().st_size / 10**6:5.0f}{wall:8.2f}{cpu:7.2f}{peak:9.0f}"
            print(f"{kind:8}{name:32}{figures}  {result}", flush=True)
    print(f"{sum(results)} of {len(results)} refused within the caps")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
