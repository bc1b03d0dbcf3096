"""Reads a bundle or a receipt. Every error names the file and the cause."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairdeal.errors import InputError
from fairdeal.files.scanning import (
    BUNDLE_OUTLINE,
    EVIDENCE_OUTLINE,
    GAME_OUTLINE,
    RECEIPT_OUTLINE,
    Outline,
    scan,
)
from fairdeal.games.custom import Definition, describe
from fairdeal.protocol.messages import Bundle
from fairdeal.protocol.parsing import BUNDLE, DEFINITION, parse_json
from fairdeal.protocol.receipt import Receipt, parse_receipt
from fairdeal.text import Text, printable

MAX_FILE_BYTES = 256 * 2**20
_SMALL_BYTES = 2**20
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*+[\[{]")

_IN_FILE = Text("{name}: {cause}", "{name}：{cause}")
_MISSING = Text("there is no such file", "文件不存在")
_FOLDER = Text("it is a folder, not a file", "这是文件夹，不是文件")
_UNREADABLE = Text("it cannot be read ({cause})", "无法读取（{cause}）")
_TOO_BIG = Text("it is past the limit of 256 MiB", "超过 256 MiB 的上限")
_NO_MEMORY = Text("there is not enough memory to read it", "内存不足，无法读取")
_EMPTY = Text("the file is empty", "文件是空的")
_NOT_TEXT = Text("it is not a text file", "不是文本文件")
_IS_RECEIPT = Text(
    "it is a receipt, not a bundle; give it with --receipt", "这是回执而不是证明文件，请用 --receipt 指定"
)
_IS_EVIDENCE = Text(
    "it is evidence, not a bundle; check it with fairdeal evidence --check",
    "这是证据文件而不是证明文件，请用 fairdeal evidence --check 检查",
)
_IS_BUNDLE = Text("it is a bundle, not a receipt", "这是证明文件而不是回执")
_NOT_BUNDLE = Text("it is not a fairdeal bundle", "不是 fairdeal 证明文件")
_NOT_RECEIPT = Text("it is not a fairdeal receipt", "不是 fairdeal 回执")


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put a file's name before the cause of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(_IN_FILE.fill(name=printable(str(name)), cause=error.text)) from None


def read_bundle(path: Path) -> Bundle:
    with naming(path), _within_memory():
        return _bundle(_read_bytes(path))


def read_receipt(path: Path) -> Receipt:
    with naming(path), _within_memory():
        return _receipt(_read_bytes(path))


def parse_bundle(text: str) -> Bundle:
    """A bundle from a file's text."""
    return _bundle(text.encode(errors="surrogatepass"))


def parse_saved_receipt(text: str) -> Receipt:
    """A receipt from a file's text."""
    return _receipt(text.encode(errors="surrogatepass"))


def read_game(path: Path) -> Definition:
    """An operator's own game."""
    with naming(path), _within_memory():
        definition = DEFINITION.check(parse_json(_text(_read_bytes(path), GAME_OUTLINE)))
        describe(definition)
        return definition


def read_small(path: Path) -> str:
    """The text of a key, token or message. The caller names the file in any error."""
    with _within_memory():
        return _text(_read_bytes(path), GAME_OUTLINE)


def read_evidence(path: Path) -> str:
    """An evidence file's text."""
    with naming(path), _within_memory():
        return _text(_read_bytes(path), EVIDENCE_OUTLINE)


def _bundle(data: bytes) -> Bundle:
    if _starts_as_receipt(data):
        raise InputError(_IS_RECEIPT)
    value = parse_json(_text(data, BUNDLE_OUTLINE))
    kind = value.get("format") if isinstance(value, dict) else None
    if kind != "fairdeal-bundle":
        raise InputError(_IS_EVIDENCE if kind == "fairdeal-evidence" else _NOT_BUNDLE)
    return BUNDLE.check(value)


def _receipt(data: bytes) -> Receipt:
    if len(data) > _SMALL_BYTES and b'"fairdeal-receipt"' not in data[:_SMALL_BYTES]:
        raise InputError(_IS_BUNDLE if b'"fairdeal-bundle"' in data else _NOT_RECEIPT)
    text = _text(data, RECEIPT_OUTLINE)
    if not _starts_as_receipt(data):
        value = parse_json(text if text.lstrip().startswith("{\n") else text.lstrip().partition("\n")[0])
        kind = value.get("format") if isinstance(value, dict) else None
        if kind != "fairdeal-receipt":
            raise InputError(_IS_BUNDLE if kind == "fairdeal-bundle" else _NOT_RECEIPT)
    return parse_receipt(text)


def _starts_as_receipt(data: bytes) -> bool:
    line = data[:_SMALL_BYTES].removeprefix(BOM_UTF8).lstrip().partition(b"\n")[0]
    if b"fairdeal-receipt" not in line:
        return False
    try:
        value = parse_json(line.decode(errors="replace"))
    except InputError:
        return False
    return isinstance(value, dict) and value.get("format") == "fairdeal-receipt"


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(_NO_MEMORY) from None


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(_TOO_BIG)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(_MISSING) from None
    except OSError as error:
        raise InputError(_FOLDER if path.is_dir() else _UNREADABLE.fill(cause=error.strerror)) from None


def _text(data: bytes, outline: Outline) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_TOO_BIG)
    # A small file is cheap to parse whatever it holds, and the parsed value names a fault more exactly.
    if len(data) > _SMALL_BYTES and _OPENING.match(data):
        scan(data, outline)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT) from None
    if not text or text.isspace():
        raise InputError(_EMPTY)
    return text
