"""Verifies files on disk, for `verify` and `demo` alike."""

from collections.abc import Sequence
from pathlib import Path

from fairdeal.files.reading import naming, read_bundle, read_receipt
from fairdeal.protocol.keys import pinned_key
from fairdeal.text import Text
from fairdeal.verifier.cores import usable_cores
from fairdeal.verifier.report import Report
from fairdeal.verifier.verify import verify_parsed
from fairdeal_cli.console import Console

_MOST_NAMES = 5


def check_files(
    console: Console,
    files: Sequence[Path],
    receipt: Path | None,
    deal: int | None = None,
    dealer_key: str | None = None,
) -> Report:
    with naming("--dealer-key"):
        key = None if dealer_key is None else pinned_key(dealer_key)
    bundles = []
    with console.progress(Text("Reading files", "正在读取文件")) as progress:
        for path in files:
            bundles.append(read_bundle(path))
            progress(len(bundles), len(files))
    saved = None if receipt is None else read_receipt(receipt)
    # Of many bundles, an error names the first and those that do not belong with it.
    owners = [(bundle["header"]["match"], bundle["seat"]) for bundle in bundles]
    strays = [path for path, owner in zip(files, owners, strict=True) if owner != owners[0]]
    named = [files[0], *strays] if strays else [*files]
    names = [*named[:_MOST_NAMES], *["..."] * (len(named) > _MOST_NAMES)]
    names += [receipt] if receipt and not strays else []
    with (
        naming(", ".join(map(str, names))),
        console.progress(Text("Checking deals", "正在验证牌局")) as progress,
    ):
        return verify_parsed(bundles, saved, deal, key, progress, usable_cores())
