"""Strict JSON, with errors that name the cause."""

import json
import re
from typing import Any, NoReturn

from fairdeal.errors import InputError
from fairdeal.text import Text, printable

MAX_NESTING = 32

_REPEATED = Text("the field {name} appears twice", "字段 {name} 出现了两次")
_NOT_INTEGER = Text("it holds a number that is not a plain integer", "其中含有不是普通整数的数字")
TOO_DEEP = Text("it is nested more than 32 levels deep", "嵌套超过 32 层")
_NOT_TEXT = Text("it holds half of a surrogate pair, which is not text", "其中含有不完整的代理对字符")
_CUT = Text("it is cut off before its end; download it again", "文件不完整（中途被截断），请重新下载")
_NOT_JSON = Text(
    "it is not valid JSON (line {line}, column {column})", "不是有效的 JSON（第 {line} 行，第 {column} 列）"
)

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        # Each name is in `fields` once, so the first that cannot be taken out of it is a repeat.
        repeat = next(name for name, _ in pairs if fields.pop(name, pairs) is pairs)
        raise InputError(_REPEATED.fill(name=printable(repeat[:40])))
    return fields


def _no_fractions(_: str) -> NoReturn:
    raise InputError(_NOT_INTEGER)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_no_repeats, parse_float=_no_fractions, parse_constant=_no_fractions
)
_WITH_FRACTIONS = json.JSONDecoder(object_pairs_hook=_no_repeats, parse_constant=_no_fractions)


def parse_json(text: str, *, fractions: bool = False) -> Any:
    """JSON with one reading: no repeated keys, no broken characters, and unless allowed, no fractions."""
    try:
        value = (_WITH_FRACTIONS if fractions else _DECODER).decode(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        # A cut can fall inside a word such as `false`, a few characters after the error's position.
        cut = error.pos >= len(text.rstrip()) - 5 or error.msg.startswith("Unterminated")
        if cut and error.msg != "Extra data" and text.lstrip()[:1] in ("{", "["):
            raise InputError(_CUT) from None
        raise InputError(_NOT_JSON.fill(line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None
    except ValueError:
        raise InputError(_NOT_INTEGER) from None
    return value


def is_torn(row: str) -> bool:
    """Whether a line is no JSON at all, as opposed to JSON that the strict reading refuses."""
    # Python also reads NaN and Infinity, which JSON lacks, and gives up at a very long integer.
    constants: list[str] = []
    try:
        json.loads(row, parse_constant=constants.append, parse_int=str)
    except json.JSONDecodeError:
        return True
    except RecursionError:
        pass
    return bool(constants)


_ENCODER = json.JSONEncoder(separators=(",", ":"))


def to_line(value: object) -> str:
    """One line of JSON Lines, in ASCII, so that no change of encoding can harm it."""
    return _ENCODER.encode(value) + "\n"
