"""Checks a JSON value against a type annotation: a `TypedDict`, with `Limits` on its fields.

The annotations are the only statement of each format. They are turned into pydantic-core's schema here,
because importing pydantic itself to do that takes longer than verifying a hand.
"""

from collections.abc import Callable
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    NotRequired,
    TypeVar,
    Union,
    get_args,
    get_origin,
    is_typeddict,
)

from pydantic_core import CoreSchema, ErrorDetails, SchemaValidator, ValidationError, core_schema

from fairdeal.errors import InputError
from fairdeal.parsing import MAX_NESTING, TOO_DEEP
from fairdeal.text import Text, printable

T = TypeVar("T")

TOO_MANY = Text("{field} is past the limit of {limit}", "{field} 超过上限 {limit}")
_NEWER = Text(
    "it is of a newer format than this fairdeal reads; update fairdeal",
    "文件格式比当前 fairdeal 更新，请升级 fairdeal",
)
_MALFORMED = Text("{field} is malformed: {cause}", "{field} 格式不对：{cause}")
_UNKNOWN_FIELD = Text("{field} is malformed: there is no such field", "{field} 格式不对：没有这个字段")
_WHOLE = Text("the content", "内容")

_OPEN_ENDED: set[object] = set()


class Limits(NamedTuple):
    """`least` and `most` bound a number, or the length of anything else. `check` raises `ValueError`."""

    least: int | None = None
    most: int | None = None
    pattern: str | None = None
    check: Callable[[Any], Any] | None = None


def open_ended(kind: T) -> T:
    """Mark a `TypedDict` that may gain fields. Any other refuses a field that it does not list."""
    _OPEN_ENDED.add(kind)
    return kind


class Shape(Generic[T]):
    """One message type. Nothing is coerced. Its checker is built on first use, to keep start-up light."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind

    @cached_property
    def schema(self) -> CoreSchema:
        return _schema(self.kind, Limits())

    @cached_property
    def validator(self) -> SchemaValidator:
        return SchemaValidator(self.schema)

    def check(self, value: object) -> T:
        """A checked copy. An error names the field but never its value, which may be a secret."""
        try:
            checked: T = self.validator.validate_python(value)
        except ValidationError as error:
            raise InputError(_cause(value, error.errors(include_url=False, include_input=False))) from None
        return checked


def _schema(kind: Any, limits: Limits) -> CoreSchema:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        for more in parts[1:]:
            limits = limits._replace(**{name: v for name, v in more._asdict().items() if v is not None})
        schema = _schema(parts[0], limits)
        return core_schema.no_info_after_validator_function(limits.check, schema) if limits.check else schema
    if origin in (Union, UnionType):
        return _union(parts)
    if origin is Literal:
        return core_schema.literal_schema(list(parts))
    if is_typeddict(kind):
        return _object(kind)
    sized: dict[str, Any] = {"min_length": limits.least, "max_length": limits.most, "strict": True}
    if origin is list:
        # A list stops at its first bad item, since collecting every error can take gigabytes.
        return core_schema.list_schema(_schema(parts[0], Limits()), fail_fast=True, **sized)
    if origin is dict:
        return core_schema.dict_schema(_schema(parts[0], Limits()), _schema(parts[1], Limits()), **sized)
    if kind is str:
        return core_schema.str_schema(pattern=limits.pattern, **sized)
    if kind is int:
        return core_schema.int_schema(ge=limits.least, le=limits.most, strict=True)
    if kind is float:
        return core_schema.float_schema(strict=True)
    if kind is bool:
        return core_schema.bool_schema(strict=True)
    raise TypeError(f"{kind!r} is no JSON type")


@cache
def _object(kind: Any) -> CoreSchema:
    fields = {}
    for name, field in kind.__annotations__.items():
        optional = get_origin(field) is NotRequired
        schema = _schema(get_args(field)[0] if optional else field, Limits())
        fields[name] = core_schema.typed_dict_field(schema, required=not optional)
    extra: Literal["ignore", "forbid"] = "ignore" if kind in _OPEN_ENDED else "forbid"
    name = f"{kind.__module__}.{kind.__name__}"
    return core_schema.typed_dict_schema(fields, cls=kind, strict=True, extra_behavior=extra, ref=name)


def _union(parts: tuple[Any, ...]) -> CoreSchema:
    """Objects that all have a `type` are told apart by it, and versions of one format by their `version`."""
    if NoneType in parts:
        return core_schema.nullable_schema(_union(tuple(part for part in parts if part is not NoneType)))
    if len(parts) == 1:
        return _schema(parts[0], Limits())
    if all(is_typeddict(part) and "type" in part.__annotations__ for part in parts):
        by_tag = {tag: _object(part) for part in parts for tag in get_args(part.__annotations__["type"])}
        return core_schema.tagged_union_schema(by_tag, "type")
    if all(is_typeddict(part) and "format" in part.__annotations__ for part in parts):
        by_version = {get_args(part.__annotations__["version"])[1].most: _object(part) for part in parts}
        return core_schema.tagged_union_schema(by_version, "version")
    return core_schema.union_schema([_schema(part, Limits()) for part in parts])


def _cause(value: object, problems: list[ErrorDetails]) -> Text:
    if any(map(_is_later_version, problems)):
        return _NEWER
    # A misspelled field is both unknown and missing, and its spelling is the better clue.
    first = next((problem for problem in problems if problem["type"] == "extra_forbidden"), problems[0])
    field = printable(".".join(str(part)[:40] for part in first["loc"])) or _WHOLE
    if first["type"] == "too_long":
        return TOO_MANY.fill(field=field, limit=first["ctx"]["max_length"])
    if _too_deep(value):
        return TOO_DEEP
    if first["type"] == "extra_forbidden":
        return _UNKNOWN_FIELD.fill(field=field)
    cause = "unknown type" if first["type"] == "union_tag_invalid" else first["msg"]
    return _MALFORMED.fill(field=field, cause=printable(cause[:1].lower() + cause[1:200]))


def _is_later_version(problem: ErrorDetails) -> bool:
    if problem["type"] == "union_tag_invalid":
        tag = str(problem["ctx"]["tag"])
        return str(problem["ctx"]["discriminator"]) == "'version'" and tag.isdecimal() and tag != "0"
    return problem["type"] == "less_than_equal" and problem["loc"][-1:] == ("version",)


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            item
            for parent in level
            if isinstance(parent, (dict, list))
            for item in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(item, (dict, list))
        ]
    return bool(level)


Name = Annotated[str, Limits(pattern="^[a-z][a-z0-9_-]{0,39}$")]
Word = Annotated[str, Limits(least=1, most=40)]
