"""Finds Mahjong Soul's walls in what players keep: JSON, replay exports and notes made by hand."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress

from fairdeal.errors import InputError
from fairdeal.legacy.fields import loose_json, only_fields, squeezed
from fairdeal.legacy.mahjong_soul import PROTOCOL, TILE, Walls, naming_wall, read_wall
from fairdeal.legacy.record import Record
from fairdeal.text import Text

_UNREAD_LINE = Text(
    "line {line} is not a wall, a salt or a hash, or gives one a second time; keep one wall to a file, "
    'label its lines "wall:", "salt:" and "hash:", and save it as UTF-8',
    "第 {line} 行不是牌山、盐值或哈希值，或者与前面重复；每个文件只放一副牌山，"
    "各行以“牌山：”“盐值：”“哈希：”开头，并保存为 UTF-8",
)
_NO_WALL = Text(
    "this Mahjong Soul replay leaves out the wall (paishan); export it again in full, or copy the wall and "
    "its hash from the client",
    "这份雀魂牌谱缺少牌山（paishan）；请重新完整导出，或从客户端复制牌山及其哈希值",
)
_TWO_VALUES = Text(
    "{field} is given under two names, with different values; keep the one that the client shows",
    "{field} 以两个名称出现且值不同；请只保留客户端显示的那个",
)

# Exporters differ in capitals and underscores, so these keys have neither.
_FIELDS = {
    "wall": "wall",
    "paishan": "wall",
    "salt": "salt",
    "saltsha256": "salt_sha256",
    "wallsaltsha256": "wall_salt_sha256",
    "sha256": "wall_salt_sha256",
    "md5": "md5",
}
_EXPORT = re.compile(r'"(?i:pai_?shan)"\s*:|"[.\w]{0,9}RecordNewRound"|"\.lq\.GameDetailRecords"')

_CODE = "(?:[值値]|代?[码碼]|コード)?"
_HASH = rf"(?:sha[ _-]?256|hash|哈希|雜湊|杂凑|散列|ハッシュ|[校验驗证證検証]{{2}}(?=[码碼コ])){_CODE}"
_SALT, _WALL = f"(?:salt|[盐鹽塩]|ソルト){_CODE}", f"(?:wall|tiles|paishan|牌山){_CODE}"
_OF = "[ _+&的の・と與与和-]*"
_LABELS = {
    "salt_sha256": rf"{_SALT}{_OF}{_HASH}|{_HASH} ?(?:\({_SALT}\)|of (?:the )?salt)",
    "hash": rf"(?:{_WALL}{_OF}(?:{_SALT}{_OF})?)?(?:{_HASH}|md5{_CODE})(?: ?\([^)]*\))?"
    "|commitment|承[诺諾]值?",
    "salt": _SALT,
    "wall": f"{_WALL}(?: code)?",
}
_LABELLED = {
    name: re.compile(rf"(?:{label})(?:\s*[:=,]\s*|\s+|$|(?<=[^\x00-\x7f]))(.*)", re.IGNORECASE)
    for name, label in _LABELS.items()
}
_MOST_NOTES = 5000


def read_export(text: str) -> Record | None:
    """JSON with the site's own field names: one round, or a replay with its rounds at any depth."""
    if not _EXPORT.search(text):
        return None
    rounds = list(_rounds(loose_json(text)))
    if not rounds:
        raise InputError(_NO_WALL)
    walls = []
    for number, found in enumerate(rounds, 1):
        with naming_wall(number, len(rounds)):
            # An exporter writes a field that the site left out as an empty string.
            fields = _renamed({name: value for name, value in found.items() if value != ""})
            if fields.get("wall") is None:
                raise InputError(_NO_WALL)
            walls.append(read_wall(fields))
    return Walls(walls)


def read_json(value: object) -> Record | None:
    """One wall's object, a list of them, or an object of such lists."""
    items = value if isinstance(value, list) else [value]
    if isinstance(value, dict) and "wall" not in value and all(isinstance(v, list) for v in value.values()):
        items = [item for group in value.values() for item in group]
    if not any(isinstance(item, dict) and "wall" in item for item in items):
        return None
    walls = []
    for number, item in enumerate(items, 1):
        with naming_wall(number, len(items)):
            fields = item if isinstance(item, dict) else {}
            only_fields(fields, [name for name in fields if _field(name)], PROTOCOL.title)
            walls.append(read_wall(_renamed(fields)))
    return Walls(walls)


def _field(name: str) -> str | None:
    return _FIELDS.get(name.lower().replace("_", ""))


def _renamed(item: Mapping[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in item.items():
        if (field := _field(name)) and fields.setdefault(field, value) != value:
            raise InputError(_TWO_VALUES.fill(field=field))
    return fields


def _rounds(value: object) -> Iterator[Mapping[str, object]]:
    """In the file's order. A round that lacks its wall is found too, so that none is passed over."""
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            if "tiles0" in item or any(_field(name) for name in item):
                yield item
            item = list(item.values())
        if isinstance(item, list):
            waiting += reversed(item)


def read_notes(text: str) -> Record | None:
    """A hand-made text file with one value a line. A label may stand on the line before its value."""
    if len(text) > _MOST_NOTES or not re.search(TILE + "{13}", re.sub("[,、;]", "", squeezed(text))):
        return None
    try:
        return _notes(text)
    except InputError:
        # A file that is not Unicode was read as GB18030, which garbles labels saved in Japan or Taiwan.
        for encoding in ("cp932", "cp950", "euc-jp"):
            with suppress(UnicodeError, InputError):
                return _notes(text.encode("gb18030").decode(encoding))
        raise


def _notes(text: str) -> Record:
    fields: dict[str, str] = {}
    waiting = None
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        for part in re.split(r"[;|]|,\s*(?=[^\s,:=]+\s*[:=])", line):
            name, value = _labelled(part.strip())
            if not value:
                waiting = name or waiting
                continue
            name, waiting = name or waiting or _guessed(value), None
            if name == "hash":
                name = "md5" if len(squeezed(value)) <= 32 else "wall_salt_sha256"
            if name == "more":
                fields["wall"] = fields.get("wall", "") + value
            elif name is not None and name not in fields:
                fields[name] = value
            elif name is not None or re.search("[0-9A-Za-z]{16}", value):
                # A heading or a date is passed over, but a value must not be dropped in silence.
                raise InputError(_UNREAD_LINE.fill(line=number))
    return Walls([read_wall(fields)])


def _labelled(line: str) -> tuple[str | None, str]:
    for name, pattern in _LABELLED.items():
        if match := pattern.match(line):
            return name, match[1].strip(" \"'“”,")
    return None, line


def _guessed(value: str) -> str | None:
    spelled = squeezed(value)
    if re.fullmatch(f"(?:{TILE}[,、]?)+", spelled):
        return "more"
    return "hash" if re.fullmatch("[0-9a-f]{32}|[0-9a-f]{64}", spelled) else None
