"""Strict JSON, with errors that name the cause."""

import json
import re
from typing import Any, NoReturn

from fairdeal.errors import InputError
from fairdeal.text import Text, printable

MAX_NESTING = 32
MEMORY_CHECK_BYTES = 2**20
"""So much JSON may be parsed and checked between two calls of `require_room`."""

_REPEATED = Text("the field {name} appears twice", "字段 {name} 出现了两次")
_NOT_INTEGER = Text("it holds a number that is not a plain integer", "其中含有不是普通整数的数字")
TOO_DEEP = Text("it is nested more than 32 levels deep", "嵌套超过 32 层")
_NOT_TEXT = Text("it holds half of a surrogate pair, which is not text", "其中含有不完整的代理对字符")
_CUT = Text("it is cut off before its end; download it again", "文件不完整（中途被截断），请重新下载")
_NOT_JSON = Text(
    "it is not valid JSON (line {line}, column {column})", "不是有效的 JSON（第 {line} 行，第 {column} 列）"
)
LAST_COMMA = Text(
    "it is not valid JSON: a comma stands before a closing bracket (line {line}, column {column})",
    "不是有效的 JSON：右括号前多了一个逗号（第 {line} 行，第 {column} 列）",
)

_SPACE = " \t\r\n"
_OPENING = re.compile(r"\s*+[\[{]")
# The parser reports a cut word, number or escape at its start, and not where the text ends.
_CUT_VALUE = re.compile(r"(?:t|tr|tru|f|fa|fal|fals|n|nu|nul|-)?\s*+")
_CUT_REST = re.compile(r"(?:(?<=[0-9])(?:\.|[eE][+-]?)|\\|\\?u[0-9a-fA-F]{0,4})?\s*+")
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


class Misplaced(InputError):
    """A fault at one character, which a caller that parsed only a part of a file can place anew."""

    at: int
    unplaced: Text


def misplaced(cause: Text, text: str, at: int) -> Misplaced:
    fault = Misplaced(cause.fill(line=text.count("\n", 0, at) + 1, column=at - text.rfind("\n", 0, at)))
    fault.at, fault.unplaced = at, cause
    return fault


def syntax_fault(error: json.JSONDecodeError) -> InputError:
    """The parser's complaint, in the words of its true cause."""
    text, at, cause = error.doc, error.pos, _NOT_JSON
    rest = _CUT_VALUE if error.msg == "Expecting value" else _CUT_REST
    cut = error.msg.startswith("Unterminated") or rest.fullmatch(text, at)
    if cut and error.msg != "Extra data" and _OPENING.match(text):
        return InputError(_CUT)
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    if error.msg.startswith("Illegal trailing comma"):
        cause = LAST_COMMA
    elif text.startswith(("]", "}"), at):
        comma = text.rfind(",", 0, at)
        if comma >= 0 and not text[comma + 1 : at].strip(_SPACE):
            at, cause = comma, LAST_COMMA
    return misplaced(cause, text, at)


def require_room(size: int) -> None:
    """Raise `MemoryError` unless there is room to check a value that was parsed from `size` bytes.

    The validator is native code, which crashes if memory runs out. These bytes are never touched.
    """
    bytes(2**25 + 5 * size)


def parse_json(text: str, *, fractions: bool = False) -> Any:
    """JSON with one reading: no repeated keys, no broken characters, and unless allowed, no fractions."""
    try:
        value = (_WITH_FRACTIONS if fractions else _DECODER).decode(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise syntax_fault(error) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None
    except ValueError:
        raise InputError(_NOT_INTEGER) from None
    if len(text) > MEMORY_CHECK_BYTES:
        require_room(len(text))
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


def is_id(text: str) -> bool:
    """Whether this could be the id of a match or a sitting. A database or a path may choke on other text."""
    return bool(re.fullmatch("[0-9a-f]{32}", text))
