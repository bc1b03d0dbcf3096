"""Refuses a definition by naming the field at fault, with a hint of what it should hold."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NoReturn

from pydantic_core import ErrorDetails, ValidationError

from fairdeal.errors import InputError
from fairdeal.games.custom import Definition
from fairdeal.games.defined import form
from fairdeal.shapes import TOO_MANY, Shape
from fairdeal.text import Text, printable

_SHAPE: Shape[form.DefinitionV2] = Shape(form.DefinitionV2)

_MISTAKE = Text("{field}: {hint}", "{field}：{hint}")
_MISSING = Text("this field is missing; it holds {what}", "缺少这个字段，它应是{what}")
_MALFORMED = Text("this should be {what}", "这里应是{what}")
_UNKNOWN_FIELD = Text("there is no such field here", "此处没有这个字段")
_FIRST_VERSION = Text('this field belongs to "version": 1', '这个字段属于 "version": 1')
_NO_OPTIONS = Text(
    "a definition has no options; choose the draws for each match, as with --option draws=fresh",
    "玩法定义中没有选项；请在每场比赛中选择摸牌方式，如 --option draws=fresh",
)
_EFFECT_TYPE = Text('"move", "show", "roll", "out" or "rest"', ' "move"、"show"、"roll"、"out" 或 "rest"')
_ONE_OF = Text("an object in braces, as an item of {what}", "花括号中的对象，是{what}中的一项")
_DID_YOU_MEAN = Text("{hint}; did you mean {name}?", "{hint}；是不是想写 {name}？")
_SUCH_AS = Text("{hint}; there are: {names}", "{hint}；可用的有：{names}")

_NAME = Text(
    "a name of up to 40 lower-case letters, digits, - and _, which starts with a letter",
    "以小写字母开头、由小写字母、数字、- 和 _ 组成的名称，最多 40 个字符",
)
_FLAG = Text("true or false", " true 或 false")
_WHOSE = Text(
    '"mover", "each", the name of a seat arg, or a number of places on from -9 to 9',
    ' "mover"、"each"、座位参数的名称，或 -9 到 9 的座位偏移量',
)
_BOUNDS = Text(
    '{"least": N, "most": N}, of which one may be left out', ' {"least": N, "most": N}，可只写其一'
)
_ACTIONS = Text("a list of 1 to 16 actions' names", " 1 到 16 个操作名称的列表")
_CONDITIONS = Text(
    'a list of 1 to 8 conditions, any of which will do, such as [{"after": ["river"]}]',
    ' 1 到 8 个条件的列表（满足其一即可），如 [{"after": ["river"]}]',
)
_EFFECTS = Text(
    'a list of effects, each an object whose "type" is move, show, roll, out or rest',
    '效果的列表，每个效果的 "type" 为 move、show、roll、out 或 rest',
)
_AMOUNT = Text("a whole number from 0 to 1024", " 0 到 1024 的整数")
_TITLE = Text('1 to 40 characters, or {"en": …, "zh": …}', ' 1 到 40 个字符，或 {"en": …, "zh": …}')
_PLACE = Text('"stock", "hand" or a pile\'s name', ' "stock"、"hand" 或某个牌堆的名称')
_HOLDS = {
    "format": Text('"fairdeal-game"', ' "fairdeal-game"'),
    "version": Text("the number 2", "数字 2"),
    "title": _TITLE,
    "seats": Text('{"least": N, "most": N}, from 1 to 10', ' {"least": N, "most": N}，取 1 到 10'),
    "deck": Text(
        'a list of parts, such as [{"set": "standard"}]', '牌组各部分的列表，如 [{"set": "standard"}]'
    ),
    "set": Text(
        "standard, jokers, suited-tiles, honour-tiles, red-fives, flowers or color-cards",
        " standard、jokers、suited-tiles、honour-tiles、red-fives、flowers 或 color-cards",
    ),
    "faces": Text("a list of faces, each of 1 to 40 characters", "牌面的列表，每个 1 到 40 个字符"),
    "piles": Text(
        'a list such as [{"name": "board", "face": "up"}]', '列表，如 [{"name": "board", "face": "up"}]'
    ),
    "face": Text('"up" or "down"', ' "up" 或 "down"'),
    "actions": Text(
        'a list such as [{"name": "pass", "by": "seat"}]', '列表，如 [{"name": "pass", "by": "seat"}]'
    ),
    "by": Text('"seat", "any" or "table"', ' "seat"、"any" 或 "table"'),
    "per_seat": Text(
        "for a pile true or false, and for an action a number from 1 to 1024",
        " true 或 false（牌堆），或 1 到 1024 的整数（操作）",
    ),
    "per_deal": Text("a whole number from 1 to 1024", " 1 到 1024 的整数"),
    "args": Text(
        'up to 8 names, each with "seat", "number" or "word"',
        '最多 8 个名称，各取 "seat"、"number" 或 "word"',
    ),
    "count": Text('a number from 1 to 1024, "all" or "same"', ' 1 到 1024 的整数、"all" 或 "same"'),
    "choose": Text(
        'a number from 1 to 1024, or {"least": N, "most": N}', ' 1 到 1024 的整数，或 {"least": N, "most": N}'
    ),
    "sides": Text(
        'a number from 2 to 1000000, "seats", or a list of 2 to 64 words',
        ' 2 到 1000000 的整数、"seats"，或 2 到 64 个词的列表',
    ),
    "dice": Text("a whole number from 1 to 16", " 1 到 16 的整数"),
    "reshuffle": Text(
        'an object such as {"pile": "discards", "keep": 1}', '对象，如 {"pile": "discards", "keep": 1}'
    ),
    **dict.fromkeys(("name", "pile"), _NAME),
    **dict.fromkeys(("from", "to"), _PLACE),
    **dict.fromkeys(("seat", "to_seat"), _WHOSE),
    **dict.fromkeys(("copies", "keep"), _AMOUNT),
    **dict.fromkeys(("or_fewer", "public", "all_moved"), _FLAG),
    **dict.fromkeys(("seats_in", "empty_hands", "stock"), _BOUNDS),
    **dict.fromkeys(("after", "before", "after_own", "before_own"), _ACTIONS),
    **dict.fromkeys(("when", "end"), _CONDITIONS),
    **dict.fromkeys(("opening", "effects"), _EFFECTS),
}
_OBJECTS: dict[object, Any] = {
    None: form.DefinitionV2,
    "title": form.BothLanguages,
    "deck": form.DeckPart,
    "piles": form.PileForm,
    "actions": form.ActionForm,
    "reshuffle": form.Reshuffle,
    "roll": form.RollEffect,
    **dict.fromkeys(("move", "show"), form.CardsEffect),
    **dict.fromkeys(("out", "rest"), form.SeatEffect),
    **dict.fromkeys(("when", "end"), form.Condition),
    **dict.fromkeys(("seats", "choose", "seats_in", "empty_hands", "stock"), form.Bounds),
}
"""By the field that holds each kind of object, or by an effect's type."""


def refuse(field: str, hint: Text) -> NoReturn:
    raise InputError(_MISTAKE.fill(field=printable(field), hint=hint)) from None


def refuse_unknown(field: str, hint: Text, name: str, known: Iterable[str]) -> NoReturn:
    """Refuse a name that is none of the known ones, and suggest what may have been meant."""
    names = list(known)
    if close := get_close_matches(name, names, n=1):
        refuse(field, _DID_YOU_MEAN.fill(hint=hint, name=close[0]))
    refuse(field, _SUCH_AS.fill(hint=hint, names=", ".join(names)) if names else hint)


def check_form(value: object) -> form.DefinitionV2:
    """A checked copy of a value that says it is a version 2 definition."""
    try:
        checked: form.DefinitionV2 = _SHAPE.validator.validate_python(value)
    except ValidationError as error:
        problems = error.errors(include_url=False, include_input=False)
        # A misspelled field is both unknown and missing, and its spelling is the better clue.
        _refuse_form(value, next((p for p in problems if p["type"] == "extra_forbidden"), problems[0]))
    return checked


def _refuse_form(value: object, problem: ErrorDetails) -> NoReturn:
    kind, path = problem["type"], _path(value, problem["loc"])
    if kind == "missing":
        path.append(str(problem["loc"][-1]))
    field = ".".join(path)
    if kind == "too_long":
        raise InputError(TOO_MANY.fill(field=printable(field), limit=problem["ctx"]["max_length"])) from None
    if kind == "extra_forbidden":
        holder = next((name for name in reversed(path[:-1]) if not name.isdecimal()), None)
        if holder is None and path[-1] in Definition.__annotations__:
            refuse(field, _FIRST_VERSION)
        if holder is None and path[-1] in ("draws", "options"):
            refuse(field, _NO_OPTIONS)
        kind_of_effect = problem["loc"][-2] if holder in ("opening", "effects") else None
        refuse_unknown(field, _UNKNOWN_FIELD, path[-1], _OBJECTS[kind_of_effect or holder].__annotations__)
    if kind.startswith("union_tag"):
        refuse(f"{field}.type", _MALFORMED.fill(what=_EFFECT_TYPE))
    # The names under `args` are the operator's own, and may be spelled like a field.
    names = path[: path.index("args") + 1] if "args" in path else path
    what = next(_HOLDS[name] for name in reversed(names) if name in _HOLDS)
    if kind == "dict_type" and path[-1].isdecimal():
        what = _ONE_OF.fill(what=what)
    refuse(field, (_MISSING if kind == "missing" else _MALFORMED).fill(what=what))


def _path(value: Any, location: Sequence[int | str]) -> list[str]:
    """The parts of an error's location that are in the file. The validator adds labels of its own."""
    path = []
    for part in location:
        if part in value if isinstance(value, dict) else isinstance(value, list) and isinstance(part, int):
            value = value[part]
            path.append(str(part)[:40])
    return path
