"""Reads a bundle or a receipt. Every error names the file and the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairdeal.errors import InputError
from fairdeal.games.custom import Definition, describe
from fairdeal.protocol.messages import Bundle
from fairdeal.protocol.parsing import BUNDLE, DEFINITION, parse_json
from fairdeal.protocol.receipt import Receipt, parse_receipt
from fairdeal.text import Text, printable

MAX_FILE_BYTES = 256 * 2**20

_IN_FILE = Text("{name}: {cause}", "{name}：{cause}")
_MISSING = Text("there is no such file", "文件不存在")
_FOLDER = Text("it is a folder, not a file", "这是文件夹，不是文件")
_UNREADABLE = Text("it cannot be read ({cause})", "无法读取（{cause}）")
_TOO_BIG = Text("it is past the limit of 256 MiB", "超过 256 MiB 的上限")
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
    with naming(path):
        return parse_bundle(_read_text(path))


def read_receipt(path: Path) -> Receipt:
    with naming(path):
        return parse_saved_receipt(_read_text(path))


def parse_bundle(text: str) -> Bundle:
    """A bundle from a file's text."""
    text = _content(text)
    if _first_line_format(text) == "fairdeal-receipt":
        raise InputError(_IS_RECEIPT)
    value = parse_json(text)
    kind = value.get("format") if isinstance(value, dict) else None
    if kind != "fairdeal-bundle":
        raise InputError(_IS_EVIDENCE if kind == "fairdeal-evidence" else _NOT_BUNDLE)
    return BUNDLE.check(value)


def parse_saved_receipt(text: str) -> Receipt:
    """A receipt from a file's text."""
    text = _content(text)
    if _first_line_format(text) != "fairdeal-receipt":
        value = parse_json(text if text.lstrip().startswith("{\n") else text.lstrip().partition("\n")[0])
        is_bundle = isinstance(value, dict) and value.get("format") == "fairdeal-bundle"
        raise InputError(_IS_BUNDLE if is_bundle else _NOT_RECEIPT)
    return parse_receipt(text)


def read_game(path: Path) -> Definition:
    """An operator's own game."""
    with naming(path):
        definition = DEFINITION.check(parse_json(_content(_read_text(path))))
        describe(definition)
        return definition


def _first_line_format(text: str) -> object:
    line = text.lstrip()[:1_000_000].partition("\n")[0]
    if "fairdeal-receipt" not in line:
        return None
    try:
        value = parse_json(line)
    except InputError:
        return None
    return value.get("format") if isinstance(value, dict) else None


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(_TOO_BIG)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(_MISSING) from None
    except OSError as error:
        raise InputError(_FOLDER if path.is_dir() else _UNREADABLE.fill(cause=error.strerror)) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_TOO_BIG)
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT) from None


def _content(text: str) -> str:
    """The text without the byte order mark that some editors add."""
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError(_EMPTY)
    return text
