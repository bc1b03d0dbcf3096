"""Mahjong Soul: a hash shown before the deal and a wall shown after it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from fairdeal.errors import InputError
from fairdeal.games.table import Fact
from fairdeal.legacy.fields import hex_field, malformed, squeezed
from fairdeal.legacy.games import RIICHI, RIICHI_FOR_THREE, TILES
from fairdeal.legacy.record import Given, Protocol, Record
from fairdeal.legacy.wording import EXPOSES, NOT_COMMITTED, SITE_CHOSE, UNSIGNED, WITHOUT_SEEDS
from fairdeal.reporting.report import Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_SAVED_HASH = Text(
    "Give the hash that you saved before play with --commitment and, if there are several walls, say which "
    "it is for with --deal. One copied afterwards shows nothing.",
    "请用 --commitment 提供你在开局前保存的哈希值；有多副牌山时，请用 --deal 指明是哪一副。"
    "事后才复制的哈希值不能证明任何事。",
)
PROTOCOL = Protocol(
    "mahjong-soul",
    Text("Mahjong Soul wall", "雀魂牌山"),
    Text(
        "With the hash saved before the deal, this protocol can show that the wall was fixed in advance.",
        "有了发牌前保存的哈希值，此协议可以证明牌山是事先定好的。",
    ),
    (
        SITE_CHOSE,
        Text(
            "Only the wall is checked, and not the play, even in a replay: compare the wall yourself with "
            "the tiles that you drew.",
            "只验证牌山，不验证对局过程（即使提供的是完整牌谱）：请自行核对你摸到的牌。",
        ),
        EXPOSES,
        UNSIGNED,
    ),
    RIICHI,
    (32, 64),
    names_seats=False,
    advice={**WITHOUT_SEEDS, "no-receipt": _SAVED_HASH},
)

_TILES_FORM = Text("tiles such as 1m, 0p or 7z, written one after another", "连续书写的牌，如 1m、0p、7z")
_SALT_FORM = Text("the salt exactly as the client shows it", "客户端显示的盐值原文")
_LENGTH = Text(
    "the wall has {count} tiles, but it must have 136 or 108 with a salt, or 83 or 68 with MD5; "
    "copy it again",
    "牌山有 {count} 张牌，但带盐值时应为 136 或 108 张，用 MD5 时应为 83 或 68 张；请重新复制",
)
_GIVE_SALT = Text(
    'write it in the file as "salt", or give --wall with --salt',
    "请把它写进文件（标为“盐值”，JSON 中为 salt），或同时使用 --wall 和 --salt",
)
_NEEDS_SALT = Text("the salt is missing; {step}", "缺少盐值；{step}").fill(step=_GIVE_SALT)
_NOT_ALONE = Text(
    "the wall alone does not give this SHA-256 hash. No real record has confirmed hashes without a salt, so "
    "there is no verdict; if the client shows a salt, {step}",
    "仅凭牌山算不出这个 SHA-256 哈希。不带盐值的哈希尚未经真实记录证实，所以无法下结论；"
    "如果客户端显示了盐值，{step}",
).fill(step=_GIVE_SALT)
_IN_WALL = Text("wall {number}: {cause}", "第 {number} 副牌山：{cause}")
_NO_SALT = Text(
    "an MD5 hash takes no salt; with a salt the hash has 64 hex digits",
    "MD5 哈希不带盐值；带盐值的哈希应为 64 位十六进制字符",
)
_SALT_HASH_GIVEN = Text(
    "--commitment is the hash of the salt; give the wall's hash there. The salt's hash goes in the file, or "
    "with --wall in --salt-hash",
    "--commitment 填的是盐值的哈希；这里应填牌山的哈希。"
    "盐值的哈希请写进文件，或在使用 --wall 时用 --salt-hash",
)
_WHICH_WALL = Text(
    "a commitment covers one wall; say which with --deal", "一个承诺值只对应一副牌山，请用 --deal 指明"
)
_WRONG_HASH = Text("The wall does not give the hash that came with it.", "牌山算不出随附的哈希值。")
_WRONG_SALT = Text("The salt does not give the salt's hash.", "盐值算不出盐值的哈希。")
_ILLEGAL = Text("The wall is not a legal set of tiles.", "牌山不是一副合法的牌。")
_MD5 = Text(
    "MD5 binds weakly: two inputs with one MD5 hash can be made on purpose. The hash also leaves out the "
    "starting hands.",
    "MD5 的约束力很弱：可以故意造出 MD5 相同的两份内容。该哈希也不包含起手牌。",
)

_WHOLE, _LEFT_AFTER_DEAL = (136, 108), (83, 68)
_FULL = Counter(TILES)
# A set of 108 leaves out the middle characters, for three players, or else the honours.
_SETS = (
    _FULL,
    Counter(RIICHI_FOR_THREE.faces),
    Counter(face for face in TILES if face[1] != "z"),
)
TILE = "(?:[0-9][mps]|[1-7]z)"


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@contextmanager
def naming_wall(number: int, count: int) -> Iterator[None]:
    """Among several walls, say which one an `InputError` is about."""
    try:
        yield
    except InputError as error:
        raise InputError(
            _IN_WALL.fill(number=number, cause=error.text) if count > 1 else error.text
        ) from None


@dataclass(frozen=True)
class Wall:
    tiles: str
    salt: str | None
    salt_hash: str | None
    own_hashes: Sequence[str]

    @property
    def faces(self) -> list[str]:
        return re.findall("..", self.tiles.replace("0", "5"))

    def gives(self, value: str) -> bool:
        if len(value) == 32:
            return value == hashlib.md5(self.tiles.encode(), usedforsecurity=False).hexdigest()
        return value == _sha256(self.tiles + (self.salt or ""))

    def findings(self, commitment: str | None) -> Iterator[Finding]:
        hashes = [value for value in (commitment, *self.own_hashes) if value]
        self._require_usable(hashes)
        if self.salt is not None and commitment == _sha256(self.salt):
            raise InputError(_SALT_HASH_GIVEN)
        if commitment and not self.gives(commitment):
            yield NOT_COMMITTED
        if not all(map(self.gives, self.own_hashes)):
            yield Finding("deck-not-locked", "failed", _WRONG_HASH)
        if self.salt is not None and self.salt_hash not in (None, _sha256(self.salt)):
            yield Finding("deck-not-locked", "failed", _WRONG_SALT)
        counts = Counter(self.faces)
        if self.salt is None and len(self.faces) in _LEFT_AFTER_DEAL:
            size = _WHOLE[_LEFT_AFTER_DEAL.index(len(self.faces))]
            legal = any(counts <= tiles for tiles in _SETS if tiles.total() == size)
        else:
            legal = counts in _SETS
        if not legal:
            yield Finding("wrong-batch-cards", "failed", _ILLEGAL)
        # The saved commitment is what binds the site, whichever other hashes the record has.
        if self.salt is None and all(len(value) == 32 for value in ([commitment] if commitment else hashes)):
            yield Finding("weak-hash", "warning", _MD5)

    def _require_usable(self, hashes: Sequence[str]) -> None:
        count, strong = len(self.faces), [value for value in hashes if len(value) == 64]
        if self.salt is not None:
            if len(strong) < len(hashes):
                raise InputError(_NO_SALT)
            # A wrong length is a slip in copying, unless the hash shows that the site committed to it.
            usable = count in _WHOLE or any(map(self.gives, hashes))
        elif self.salt_hash or (count in _WHOLE and not hashes):
            raise InputError(_NEEDS_SALT)
        else:
            usable = count in _LEFT_AFTER_DEAL or (count in _WHOLE and len(strong) == len(hashes))
            if usable and not all(map(self.gives, strong)):
                raise InputError(_NOT_ALONE)
        if not usable:
            raise InputError(_LENGTH.fill(count=count))


class Walls(Record):
    protocol = PROTOCOL

    def __init__(self, walls: Sequence[Wall]) -> None:
        self._walls = walls

    @property
    def deal_count(self) -> int:
        return len(self._walls)

    @property
    def seats(self) -> Sequence[int]:
        return ()

    def findings(self, given: Given) -> list[Finding]:
        if given.commitment and len(given.deals) > 1:
            raise InputError(_WHICH_WALL)
        findings = []
        for deal in given.deals:
            with naming_wall(deal, self.deal_count):
                findings += [replace(f, deal=deal) for f in self._walls[deal - 1].findings(given.commitment)]
        return findings

    def story(self, deal: int, seat: int | None) -> Story:
        faces = self._walls[deal - 1].faces
        count = Fact(Text("Tiles in the wall", "牌山张数"), plain(len(faces)))
        return Story(facts=[count, Fact(Text("Wall", "牌山"), faces=faces)])


def read_wall(fields: Mapping[str, object]) -> Wall:
    wall, salt = fields.get("wall"), fields.get("salt")
    tiles = re.sub("[,、;]", "", squeezed(wall)) if isinstance(wall, str) else ""
    if not re.fullmatch(TILE + "{1,500}", tiles):
        raise malformed("wall", _TILES_FORM)
    if salt is not None and not (isinstance(salt, str) and salt.strip() and salt.strip().isprintable()):
        raise malformed("salt", _SALT_FORM)
    salt_hash, sha256, md5 = (
        None if fields.get(name) is None else hex_field(fields[name], name, digits)
        for name, digits in (("salt_sha256", 64), ("wall_salt_sha256", 64), ("md5", 32))
    )
    hashes = [value for value in (sha256, md5) if value]
    return Wall(tiles, salt.strip() if isinstance(salt, str) else None, salt_hash, hashes)


def wall_record(wall: str, salt: str | None = None, salt_hash: str | None = None) -> Record:
    """A Mahjong Soul wall that was given as options."""
    return Walls([read_wall({"wall": wall, "salt": salt, "salt_sha256": salt_hash})])
