"""Tenhou: a match's log, or its seed alone with the first wall."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from fairdeal.errors import InputError
from fairdeal.games.table import Fact
from fairdeal.legacy.fields import hex_field, malformed, number_field, only_fields, unknown
from fairdeal.legacy.games import RIICHI, RIICHI_FOR_THREE, TILES
from fairdeal.legacy.record import Given, Protocol, Record
from fairdeal.legacy.tenhou_round import Event, Round
from fairdeal.legacy.tenhou_wall import WORDS, commitments, shuffles
from fairdeal.legacy.tenhou_xml import parse
from fairdeal.legacy.wording import EXPOSES, NOT_COMMITTED, SITE_CHOSE, UNSIGNED, WITHOUT_SEEDS
from fairdeal.reporting.remembered_cards import compare_seen
from fairdeal.reporting.report import DealReport, Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, printable

_SHOWS = Text(
    "With the hash that Tenhou published before play, this protocol can show that every wall was fixed in "
    "advance, and that the tiles and dice in the record follow from it.",
    "有了天凤在开局前公布的哈希值，此协议可以证明每副牌山都是事先定好的，且记录中的牌和骰子都由它而来。",
)
_LIMITS = (
    SITE_CHOSE,
    Text(
        "The players' choices, the seating, winning shapes and scores are not checked.",
        "玩家的选择、座次、和牌牌型和点数不在检查范围内。",
    ),
    EXPOSES,
    UNSIGNED,
)
_LOG = Protocol(
    "tenhou", Text("Tenhou log", "天凤牌谱"), _SHOWS, _LIMITS, RIICHI, (128,), advice=WITHOUT_SEEDS
)
_UNCONFIRMED = Text(
    "With three players, the places of kong replacements, of north replacements after the third, and of "
    "further indicators are unconfirmed. A tile from another place does not fail the log.",
    "三人麻将中，杠后的岭上牌、第四张起的拔北补牌以及追加指示牌的位置尚未证实；这些牌位置不符时不会判为不通过。",
)
_LOG_OF_THREE = replace(_LOG, game=RIICHI_FOR_THREE, limits=(*_LIMITS, _UNCONFIRMED))
_SEED = replace(_LOG, title=Text("Tenhou seed", "天凤种子"), names_seats=False)

_FORMAT = "mt19937ar-sha512-n288-base64"
_OTHER_FORMAT = Text(
    "this Tenhou log has the seed format {name}, which is not the one that fairdeal reads ({known}). Older "
    "logs have such seeds, and another download will be the same; check a more recent game",
    "这份天凤牌谱的种子格式是 {name}，fairdeal 只支持 {known}。较早的牌谱使用旧的种子格式，"
    "重新下载也不会改变；请改为验证较新的对局",
)
_GET_THE_LOG = Text(
    "get the game's .mjlog file from Tenhou once the game is over, and give that",
    "请在对局结束后从天凤获取该对局的 .mjlog 文件，再用它验证",
)
_NO_SEED = Text(
    "this Tenhou log has no seed, so its walls cannot be recomputed; {step}",
    "这份天凤牌谱没有种子，无法重算牌山；{step}",
).fill(step=_GET_THE_LOG)
_VIEWER = Text(
    "this is the JSON of Tenhou's log viewer, a form that has no seed; {step}. If it was converted from "
    "Mahjong Soul, give that site's wall and hash",
    "这是天凤牌谱查看器的 JSON，这种形式不含种子；{step}。若它是由雀魂牌谱转换而来，请提供雀魂的牌山和哈希值",
).fill(step=_GET_THE_LOG)
_LINK = Text(
    "this is a link to a Tenhou log, and fairdeal downloads nothing; {step}",
    "这是天凤牌谱的链接，fairdeal 不会联网下载；{step}",
).fill(step=_GET_THE_LOG)
_HASH_OF_THREE = Text(
    "the seed does not give --commitment, but no real record has confirmed how Tenhou hashes a three-player "
    "game, so there is no verdict; check the hash, or leave it out to check the tiles alone",
    "种子算不出 --commitment，但天凤三人麻将的哈希算法尚未经真实记录证实，所以无法下结论；"
    "请核对哈希值，或去掉它只验证牌",
)
_ONCE = Text("present exactly once", "恰好出现一次")
_FIRST = Text("present before any play", "出现在所有操作之前")
_SEED_FORM = Text("2496 bytes in base64", " 2496 字节的 base64")
_COUNT = Text("a list of {count} numbers", " {count} 个数字")
_DIGITS = Text("the digits 0 to 3 in some order", " 0 到 3 这四个数字的一种排列")
_WRONG_HASH = Text("The seed does not give the hash that came with it.", "种子算不出随附的哈希值。")
_WRONG_WALL = Text("The wall is not the one that the seed gives.", "牌山与种子算出的不符。")

_TILELESS = ("SHUFFLE", "GO", "UN", "BYE", "TAIKYOKU", "REACH")
_HANDS = ("hai0", "hai1", "hai2", "hai3")
# For each element: the attribute that names its seat, then those that it must have, and those that it may.
_ELEMENTS: Mapping[str, tuple[str | None, Sequence[str], Sequence[str]]] = {
    "INIT": ("oya", ("seed", *_HANDS), ()),
    "N": ("who", ("m",), ()),
    "DORA": (None, ("hai",), ()),
    "AGARI": ("who", ("hai", "machi", "fromWho", "doraHai"), ("m", "doraHaiUra")),
    "RYUUKYOKU": (None, (), _HANDS),
}
_NAMES = ("n0", "n1", "n2", "n3")
_READ = {"SHUFFLE": ("seed",), "GO": ("type",), "UN": _NAMES} | {
    tag: (seat or "", *required, *optional) for tag, (seat, required, optional) in _ELEMENTS.items()
}
_THREE_PLAYERS = 16
_VIEWER_KEYS = {"log": r"\[", "name": r"\[", "rule": r"\{"}
_MOST = {"m": 0xFFFF, "fromWho": 3}
_COUNTS = {"INIT seed": 6, "N m": 1, "DORA hai": 1, "AGARI machi": 1, "AGARI fromWho": 1}


def _commitment_findings(seed: bytes, given: Given) -> list[Finding]:
    return [] if given.commitment in (None, *commitments(seed).values()) else [NOT_COMMITTED]


class Log(Record):
    def __init__(self, seed: bytes, names: Sequence[str], rounds: Sequence[Sequence[Event]]) -> None:
        """`names` has one for each seat, which is empty if the log gives none."""
        self.protocol = _LOG if len(names) == 4 else _LOG_OF_THREE
        self._seed, self._names = seed, names
        pairs = enumerate(zip(rounds, shuffles(seed, len(names)), strict=False), 1)
        self._rounds = [Round(number, shuffle, events) for number, (events, shuffle) in pairs]

    @property
    def deal_count(self) -> int:
        return len(self._rounds)

    @property
    def seats(self) -> Sequence[int]:
        return range(len(self._names))

    def seats_of(self, player: str) -> list[int]:
        """Guests share one name, so there may be several."""
        return [seat for seat, name in enumerate(self._names) if name and name == player]

    def findings(self, given: Given) -> list[Finding]:
        findings = [finding for deal in given.deals if (finding := self._rounds[deal - 1].finding)]
        if uncommitted := _commitment_findings(self._seed, given):
            if len(self.seats) == 4:
                findings = uncommitted + findings
            elif given.commitment not in commitments(self._seed, 3).values() and not any(
                finding.severity == "failed" for finding in findings
            ):
                raise InputError(_HASH_OF_THREE)
        if given.seen:
            deals = [DealReport(deal, "incomplete", self.story(deal, given.seat)) for deal in given.deals]
            findings += compare_seen(given.seen, self.protocol.game, deals)
        return findings

    def story(self, deal: int, seat: int | None) -> Story:
        return self._rounds[deal - 1].story(seat)


class Seed(Record):
    protocol = _SEED

    def __init__(self, seed: bytes, digits: str | None, published: str | None, wall: Sequence[int]) -> None:
        self._seed, self._digits, self._published, self._wall = seed, digits, published, wall
        self._shuffle = next(shuffles(seed))

    @property
    def deal_count(self) -> int:
        return 1

    @property
    def seats(self) -> Sequence[int]:
        return ()

    def findings(self, given: Given) -> list[Finding]:
        findings = _commitment_findings(self._seed, given)
        hashes = [value for order, value in commitments(self._seed).items() if self._digits in (None, order)]
        if self._published not in (None, *hashes):
            findings.append(Finding("deck-not-locked", "failed", _WRONG_HASH))
        if self._wall != self._shuffle.wall:
            findings.append(Finding("wrong-card", "failed", _WRONG_WALL, 1))
        return findings

    def story(self, deal: int, seat: int | None) -> Story:
        return Story(facts=[Fact(Text("Wall", "牌山"), faces=[TILES[tile] for tile in self._shuffle.wall])])


def read_seed(value: Mapping[str, object]) -> Record:
    only_fields(value, ("seed_base64", "seat_digits", "published_sha512", "first_wall"), _SEED.title)
    digits, published, wall = (value.get(name) for name in ("seat_digits", "published_sha512", "first_wall"))
    if digits is not None and not (isinstance(digits, str) and sorted(digits) == list("0123")):
        raise malformed("seat_digits", _DIGITS)
    if not isinstance(wall, list) or len(wall) != len(TILES):
        raise malformed("first_wall", _COUNT.fill(count=len(TILES)))
    return Seed(
        _seed(value["seed_base64"], "seed_base64"),
        digits,
        None if published is None else hex_field(published, "published_sha512", 128),
        [number_field(tile, "first_wall", 135) for tile in wall],
    )


def refuse_seedless(text: str) -> None:
    """Name the forms of a log that leave out its seed: the viewer's JSON, and a link."""
    if text.startswith(("{", "[")):
        if all(re.search(rf'"{key}"\s*:\s*{opening}', text) for key, opening in _VIEWER_KEYS.items()):
            raise InputError(_VIEWER)
    elif link := re.search(r"tenhou\.net/[0-9]/\S{0,40}?(log=|#json=)", text):
        raise InputError(_LINK if link[1] == "log=" else _VIEWER)


def read_log(text: str) -> Record:
    root = parse(text, _READ)
    seed = _seed_of(root)
    seats = 3 if number_field(_only(root, "GO").get("type"), "GO type", 0xFFFFFF) & _THREE_PLAYERS else 4
    # A later <UN> only tells of a player who came back.
    players = next(root.iter("UN"), Element("UN"))
    rounds: list[list[Event]] = []
    for element in root.iterfind(".//*"):
        if element.tag in _TILELESS:
            continue
        event = _event(element, seats)
        if event.kind == "INIT":
            rounds.append([])
        if not rounds:
            break
        rounds[-1].append(event)
    if not rounds:
        raise malformed("INIT", _FIRST)
    return Log(seed, [unquote(players.get(name, "")) for name in _NAMES[:seats]], rounds)


def _seed_of(root: Element) -> bytes:
    if root.find(".//SHUFFLE") is None:
        # The oldest logs have a seed in each round.
        written = next((start.get("shuffle", "") for start in root.iter("INIT")), "")
    else:
        written = _only(root, "SHUFFLE").get("seed", "")
    if not written:
        raise InputError(_NO_SEED)
    name, _, encoded = written.partition(",")
    if name and name != _FORMAT:
        raise InputError(_OTHER_FORMAT.fill(name=printable(name[:40]), known=_FORMAT))
    return _seed(encoded, "SHUFFLE seed")


def _only(root: Element, tag: str) -> Element:
    found = list(root.iter(tag))
    if len(found) != 1:
        raise malformed(tag, _ONCE)
    return found[0]


def _seed(encoded: object, field: str) -> bytes:
    try:
        seed = base64.b64decode("".join(encoded.split()), validate=True) if isinstance(encoded, str) else b""
    except ValueError:
        seed = b""
    if len(seed) != 4 * WORDS:
        raise malformed(field, _SEED_FORM)
    return seed


def _event(element: Element, seats: int) -> Event:
    tag = element.tag
    if move := re.fullmatch("([TUVWDEFG])([0-9]+)", tag):
        discards, seat = divmod("TUVWDEFG".index(move[1]), 4)
        return Event("discard" if discards else "draw", seat, {"hai": [number_field(move[2], tag, 135)]})
    if tag not in _ELEMENTS:
        raise unknown(f"<{tag}>", _LOG.title)
    seat_name, required, optional = _ELEMENTS[tag]
    if seats == 3:
        if element.get("hai3"):
            raise unknown(f"{tag} hai3", _LOG.title)
        required = [name for name in required if name != "hai3"]
    numbers = {}
    for name in (*required, *filter(element.get, optional)):
        field = f"{tag} {name}"
        items = element.get(name, "").split(",")
        if len(items) != _COUNTS.get(field, len(items)):
            raise malformed(field, _COUNT.fill(count=_COUNTS[field]))
        numbers[name] = [number_field(item, field, _MOST.get(name, 135)) for item in items]
    seat = number_field(element.get(seat_name), f"{tag} {seat_name}", seats - 1) if seat_name else 0
    return Event(tag, seat, numbers)
