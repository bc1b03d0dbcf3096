"""Reading the fields of a record, with errors that name the field and never repeat its value."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from fairdeal.errors import InputError
from fairdeal.parsing import parse_json
from fairdeal.text import Text, printable

_MALFORMED = Text("{field} is missing or malformed: it must be {form}", "{field} 缺失或格式不对：应为{form}")
_HEX = Text("{digits} hex digits", " {digits} 位十六进制字符")
_NUMBER = Text("a whole number from {least} to {most}", " {least} 到 {most} 的整数")
_UNKNOWN = Text(
    "{field} is not part of the {title} format that fairdeal reads",
    "{field} 不属于 fairdeal 能读取的{title}格式",
)


def loose_json(text: str) -> Any:
    """Other sites' files may have fractions, in members that are not checked."""
    return parse_json(text, fractions=True)


def malformed(field: str, form: Text) -> InputError:
    return InputError(_MALFORMED.fill(field=printable(field[:60]), form=form))


def unknown(field: str, title: Text) -> InputError:
    return InputError(_UNKNOWN.fill(field=printable(field[:60]), title=title))


def only_fields(value: Mapping[str, object], names: Collection[str], title: Text) -> None:
    """Refuse other fields, since they might hold cards that would then go unchecked."""
    for name in value:
        if name not in names:
            raise unknown(name, title)


def squeezed(copied: str) -> str:
    """Hand-copied hex or tiles without spaces, capitals or full-width letters."""
    return "".join(unicodedata.normalize("NFKC", copied).lower().split())


def hex_field(value: object, field: str, *digits: int) -> str:
    spelled = squeezed(value) if isinstance(value, str) else ""
    if len(spelled) not in digits or not re.fullmatch("[0-9a-f]+", spelled):
        raise malformed(field, _HEX.fill(digits="/".join(map(str, digits))))
    return spelled


def number_field(value: object, field: str, most: int, least: int = 0) -> int:
    """A number, written as one or as ASCII digits."""
    if isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,8}", value):
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise malformed(field, _NUMBER.fill(least=least, most=most))
    return value
