"""Reads a receipt that an editor has laid out anew: indented, as a JSON array, or with other line ends."""

import json
import re
from collections.abc import Iterator

from fairdeal.core.receipt import Receipt, parse_receipt, receipt_of
from fairdeal.errors import InputError
from fairdeal.parsing import LAST_COMMA, Misplaced, misplaced, parse_json, syntax_fault
from fairdeal.text import Text

_SPACE = re.compile(r"[ \t\r\n]*")
_BARE_CR = re.compile(r"\r(?!\n)")
_FINDER = json.JSONDecoder()
_DAMAGED = Text(
    "it is cut off or damaged at line {line}; copy it again", "第 {line} 行处被截断或已损坏，请重新复制"
)


def parse_any_layout(text: str) -> Receipt:
    start = _skip(text, 0)
    if text.startswith("[", start):
        return receipt_of(_rows(text, _skip(text, start + 1), in_array=True))
    end = _end_of_value(text, start)
    following = _skip(text, end)
    gap = text[end:following]
    if re.search("[\r\n]", text[start:end]) or (following < len(text) and not re.search("[\r\n]", gap)):
        return receipt_of(_rows(text, start, in_array=False))
    return parse_receipt(_BARE_CR.sub("\n", text) if "\r" in text else text)


def _rows(text: str, at: int, *, in_array: bool) -> Iterator[tuple[int, str]]:
    """No crash leaves these layouts, so here a torn end is a cut copy, and is refused."""
    line, counted = 1, 0
    while True:
        line, counted = line + text.count("\n", counted, at), at
        end = _end_of_value(text, at)
        yield line, text[at:end]
        at = _skip(text, end)
        if not in_array:
            if at == len(text):
                return
        elif text.startswith(",", at):
            comma, at = at, _skip(text, at + 1)
            if text.startswith("]", at):
                raise misplaced(LAST_COMMA, text, comma)
        elif text.startswith("]", at) and _skip(text, at + 1) == len(text):
            return
        else:
            raise _damaged(text, at)


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    assert space is not None
    return space.end()


def _end_of_value(text: str, at: int) -> int:
    try:
        return _FINDER.raw_decode(text, at)[1]
    except json.JSONDecodeError as error:
        fault = syntax_fault(error)
        is_comma = isinstance(fault, Misplaced) and fault.unplaced is LAST_COMMA
        raise (fault if is_comma else _damaged(text, error.pos)) from None
    except (ValueError, RecursionError):
        # The strict reading stops at the same place, and names the cause.
        parse_json(text[at:])
        raise _damaged(text, at) from None


def _damaged(text: str, at: int) -> InputError:
    return InputError(_DAMAGED.fill(line=text.count("\n", 0, at) + 1))
