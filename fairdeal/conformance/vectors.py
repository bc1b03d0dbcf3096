"""The published vectors: what one is, how a file of them is written, and how they are found."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any

from fairdeal.errors import InputError
from fairdeal.files.writing import write_new
from fairdeal.text import Text, printable

VERSION = 1
LAYERS = (
    "group",
    "transcript",
    "rolls",
    "shuffle",
    "decryption",
    "signatures",
    "blind",
    "rules",
    "verify",
    "remarks",
    "cards",
    "wallet",
    "evidence",
)

Json = dict[str, Any]

_OTHER_VERSION = Text("{name}: these vectors are of another version", "{name}：测试向量的版本不符")
_NOT_EMPTY = Text("{name}: it is not empty, and is left as it is", "{name}：文件夹不是空的，未作改动")
_NO_FOLDER = Text("{name}: the folder cannot be made ({cause})", "{name}：无法创建文件夹（{cause}）")


@dataclass(frozen=True)
class Vector:
    """A question and its one right answer. `check` and `code` name the fault, if there is one."""

    layer: str
    name: str
    catches: str
    check: int | None
    code: str | None
    input: Json = field(repr=False)
    output: Json = field(repr=False)


def to_text(layer: str, vectors: Iterable[Vector]) -> str:
    """One JSON document in ASCII, with a line to each vector so that changes are easy to review."""
    rows = ({name: value for name, value in vars(vector).items() if name != "layer"} for vector in vectors)
    body = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    return f'{{"format":"fairdeal-vectors","version":{VERSION},"layer":"{layer}","vectors":[\n{body}\n]}}\n'


def installed(layers: Sequence[str] = LAYERS) -> Iterator[tuple[str, bytes]]:
    """The path and content of each file. A layer is one file, a folder of them, or both."""
    root = resources.files("fairdeal_vectors")
    for layer in (layer for layer in LAYERS if layer in layers):
        if (root / f"{layer}.json").is_file():
            yield f"{layer}.json", (root / f"{layer}.json").read_bytes()
        if (root / layer).is_dir():
            names = sorted(file.name for file in (root / layer).iterdir() if file.name.endswith(".json"))
            yield from ((f"{layer}/{name}", (root / layer / name).read_bytes()) for name in names)


def load(layers: Sequence[str] = LAYERS) -> list[Vector]:
    vectors = []
    for name, content in installed(layers):
        document = json.loads(content)
        if document["version"] != VERSION:
            raise InputError(_OTHER_VERSION.fill(name=name))
        vectors += [Vector(document["layer"], **row) for row in document["vectors"]]
    return vectors


def export(folder: Path) -> list[Path]:
    """Copy the vectors into a folder that is new or empty."""
    files = {folder / name: content for name, content in installed()}
    try:
        if folder.is_dir() and any(folder.iterdir()):
            raise InputError(_NOT_EMPTY.fill(name=printable(str(folder))))
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(_NO_FOLDER.fill(name=printable(str(folder)), cause=error.strerror)) from None
    for path, content in files.items():
        write_new(path, content)
    return list(files)
