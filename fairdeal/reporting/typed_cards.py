"""Reads cards as people type them, for the game at hand: `2s` is a spade in one and a bamboo in another."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial

from fairdeal.errors import InputError
from fairdeal.games.base import Game
from fairdeal.games.cards import BIG_JOKER, SMALL_JOKER, WITH_JOKERS
from fairdeal.games.color_cards import COLORS, ColorCards
from fairdeal.games.families import PLAIN_FIVES, Family, family_of
from fairdeal.games.mahjong.tiles import DRAGONS, SUITED, WINDS
from fairdeal.reporting.definitions.summary import is_defined
from fairdeal.text import Text, plain, printable

_MOST_CHARACTERS = 2000

_TOO_LONG = Text("the typed cards run to more than {most} characters", "输入的牌超过了 {most} 个字符")
_UNREADABLE = Text(
    "cannot read {words} as cards of this game; write them like this: {example}",
    "无法把 {words} 识别为本游戏的牌；请参照这样的写法：{example}",
)
_NOT_IN_DECK = Text("this game's deck has no {words}", "本游戏的牌里没有 {words}")
_AMBIGUOUS = Text(
    "{words} could be more than one card of this game; write it exactly as the report does",
    "{words} 在本游戏中可能指不止一种牌；请完全按报告中的写法输入",
)

_VARIANTS = str.maketrans(
    "♤♡❤♢♧紅黃綠藍萬餅條東發髮財風塊變轉過伍蘭", "♠♥♥♦♣红黄绿蓝万饼条东发发财风块变转过五兰", "\ufe0e\ufe0f"
)
_GAP = r"[\s_·-]*"
_TILES = frozenset((*SUITED, *WINDS, *DRAGONS))
_FOREIGN = "\0"
"""Stands for a card that the deck lacks, though it has another that is spelled the same."""

_RANK = "10|[2-9tjqka]"
_ANY_SUIT = "?"
# Players of these games speak of ranks alone. Nothing tells whether those of an operator's own game do.
_BY_RANK = frozenset(
    (
        *("doudizhu", "house-doudizhu", "pao-de-kuai", "guandan"),
        *("blackjack", "baccarat", "niu-niu", "san-gong", "custom"),
    )
)
_SUIT_SIGNS = {"s": "♠|黑桃|葵扇", "h": "♥|红桃|红心", "d": "♦|方块|方片|方砖", "c": "♣|梅花|草花"}
_SUIT_WORDS = {"s": "spades?", "h": "hearts?", "d": "diamonds?", "c": "clubs?"}
_RANK_WORDS = {"ace": "A", "king": "K", "queen": "Q", "jack": "J", "ten": "T", "10": "T"}
_JOKERS = {
    SMALL_JOKER: "sj|小王|小鬼|(?:small|little|black) joker",
    BIG_JOKER: "bj|大王|大鬼|(?:big|red) joker",
}
_NUMERALS = str.maketrans("一二三四五六七八九幺", "1234567891")
_TILE_SUITS = {"m": "characters?|man|万|m|w", "p": "dots?|pin|筒|饼|p", "s": "bamboos?|sou|条|索|s"}
_NAMED_TILES = {
    "1z": "east(?: wind)?|东风?",
    "2z": "south(?: wind)?|南风?",
    "3z": "west(?: wind)?|西风?",
    "4z": "north(?: wind)?|北风?",
    "5z": "white(?: dragon)?|白板?",
    "6z": "green(?: dragon)?|发财?",
    "7z": "red(?: dragon)?|红?中",
    "1s": "幺鸡",
}
_FLOWERS = {"3f": "fall", "5f": "梅花", "6f": "兰花", "7f": "竹子", "8f": "菊花"}
_DRAW = r"(?:\+|draw|加) "
_COLOR_RANKS = {
    **{digit: digit for digit in "0123456789"},
    "skip": "skip|禁止|跳过|禁",
    "reverse": "reverse|反转|转向",
    "draw2": _DRAW + "[2二]",
}
_WILD = "(?:wild|变色牌?|万能牌?)"


@dataclass(frozen=True)
class _Spelling:
    pattern: re.Pattern[str]
    faces: Callable[[re.Match[str]], Sequence[str]]
    exact: str | None = None
    """The game's own spelling, which wins when it is typed letter for letter."""


@dataclass(frozen=True)
class _Reading:
    end: int
    faces: tuple[str, ...]
    ambiguous: bool = False


def read_faces(typed: str, game: Game) -> list[str]:
    """The faces that a text names, in order. An `InputError` names what is unreadable or not in the deck."""
    return _read(typed, game, list(_spellings(game)), set(as_typed(game.faces, game)))


def read_remembered(typed: str, game: Game) -> list[str]:
    """`read_faces`, but where players ignore suits a rank may stand alone, and comes as in `any_suit`."""
    if not goes_by_rank(game):
        return read_faces(typed, game)
    deck = {*game.faces, *map(any_suit, game.faces)}
    return _read(typed, game, [*_spellings(game), _bare_ranks()], deck)


def goes_by_rank(game: Game) -> bool:
    return game.about.name in _BY_RANK and all(family_of(game, face) == "cards" for face in set(game.faces))


def any_suit(card: str) -> str:
    """What stands for every playing card of this one's rank. A joker stands for itself."""
    return card if card in _JOKERS else card[0] + _ANY_SUIT


def typed_name(face: str, game: Game) -> Text:
    """The name of something that `read_remembered` gave."""
    return game.face_name(face) if face in game.faces else plain(face[0].replace("T", "10"))


def _read(typed: str, game: Game, spellings: Sequence[_Spelling], deck: Set[str]) -> list[str]:
    if len(typed) > _MOST_CHARACTERS:
        raise InputError(_TOO_LONG.fill(most=_MOST_CHARACTERS))
    text = _fold(typed)
    pieces = list(_split(text, spellings, deck))
    unread = re.findall(r"[^\0]+", "".join("\0" if found else words for words, found in pieces))
    if unread:
        example = [game.face_name(face) for face in dict.fromkeys((game.faces[0], game.faces[-1]))]
        names = Text(*(printable(" ".join(side)) for side in zip(*example, strict=True)))
        raise InputError(_UNREADABLE.fill(words=_quoted(_whole_words(text, unread)), example=names))
    readings = [(words, found) for words, found in pieces if found]
    if unclear := [words for words, found in readings if found.ambiguous]:
        raise InputError(_AMBIGUOUS.fill(words=_quoted(unclear)))
    if absent := [words for words, found in readings if not deck >= set(found.faces)]:
        raise InputError(_NOT_IN_DECK.fill(words=_quoted(absent)))
    return [face for _, found in readings for face in found.faces]


def as_typed(faces: Iterable[str], game: Game) -> list[str]:
    """Faces as `read_faces` gives them. It tells a red five from a five only in a definition's deck."""
    if game.definition is None and _has_tiles(game):
        return [PLAIN_FIVES.get(face, face) for face in faces]
    return list(faces)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_VARIANTS)


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f'"{printable(word)}"' for word in dict.fromkeys(words))


def _whole_words(text: str, parts: Sequence[str]) -> list[str]:
    """Widen each unread part to a word that holds it: "11h" tells more than "1"."""
    words = re.split(r"[\s,;、]+", text)
    return [part if part in words else next((w for w in words if part in w), part) for part in parts]


def _is_separator(character: str) -> bool:
    """Letters, digits and pictures may be meant as cards, so they are never passed over."""
    category = unicodedata.category(character)
    return category[0] in "PZ" or category in ("Cc", "Cf", "Sm", "Sk")


def _split(
    text: str, spellings: Sequence[_Spelling], deck: Set[str]
) -> Iterator[tuple[str, _Reading | None]]:
    """Cut the text so that the least is left unread, and among such cuts take the longest names first."""
    unread = [0] * (len(text) + 1)
    best: list[_Reading | None] = [None] * len(text)
    for start in reversed(range(len(text))):
        unread[start] = unread[start + 1] + 1
        for reading in _readings(text, start, spellings, deck):
            if unread[reading.end] < unread[start]:
                unread[start], best[start] = unread[reading.end], reading
    start = 0
    while start < len(text):
        found = best[start]
        end = found.end if found else start + 1
        yield text[start:end], found
        start = end


def _readings(text: str, start: int, spellings: Sequence[_Spelling], deck: Set[str]) -> Iterator[_Reading]:
    """Every way to read on from here, the longest first."""
    by_end: dict[int, list[tuple[bool, tuple[str, ...]]]] = {}
    for spelling in spellings:
        if match := spelling.pattern.match(text, start):
            found = (match[0] == spelling.exact, tuple(spelling.faces(match)))
            by_end.setdefault(match.end(), []).append(found)
    for end, options in sorted(by_end.items(), reverse=True):
        meanings = {faces for exact, faces in options if exact} or {faces for _, faces in options}
        meanings = {faces for faces in meanings if deck >= set(faces)} or meanings
        yield _Reading(end, min(meanings), len(meanings) > 1)
    if _is_separator(text[start]):
        yield _Reading(start + 1, ())


def _spell(pattern: str, faces: Callable[[re.Match[str]], Sequence[str]]) -> _Spelling:
    """A space in the pattern stands for any gap, or none."""
    return _Spelling(re.compile(pattern.replace(" ", _GAP), re.IGNORECASE), faces)


def _always(face: str, _: re.Match[str]) -> list[str]:
    return [face]


def _has_tiles(game: Game) -> bool:
    return not _TILES.difference(WITH_JOKERS).isdisjoint(game.faces)


def _spellings(game: Game) -> Iterator[_Spelling]:
    yield from _own(game)
    if is_defined(game):
        yield from _by_family(game)
        return
    tiles = _has_tiles(game)
    if tiles:
        yield from _tiles(reds=())
    if set(WITH_JOKERS).intersection(game.faces) - (_TILES if tiles else set()):
        yield from _playing_cards()
    if set(ColorCards.faces).intersection(game.faces):
        yield from _color_cards()


def _by_family(game: Game) -> Iterator[_Spelling]:
    """One deck may hold both cards and tiles, so each way of writing names only its own family's faces."""
    families = {face: family_of(game, face) for face in set(game.faces)}

    def read(family: Family, spelling: _Spelling, match: re.Match[str]) -> list[str]:
        return [face if families.get(face) == family else _FOREIGN for face in spelling.faces(match)]

    ways: dict[Family, Iterable[_Spelling]] = {
        "cards": _playing_cards(),
        "tiles": _tiles(reds=families.keys() & PLAIN_FIVES.keys()),
        "colors": _color_cards(),
    }
    for family in ways.keys() & families.values():
        yield from (_Spelling(each.pattern, partial(read, family, each)) for each in ways[family])


def _own(game: Game) -> Iterator[_Spelling]:
    """Faces as the log spells them and as reports print them."""
    # Faces that are ranks, with no suit, run together in only one way, unless other faces are numbers too.
    ranks_run = all(re.fullmatch(_RANK, face) for face in game.faces if re.search("[0-9]", face))
    for face, meant in dict(zip(game.faces, as_typed(game.faces, game), strict=True)).items():
        names = (face, *game.face_name(face))
        for name in {_fold(form) for raw in names for form in (raw, printable(raw))} - {""}:
            pattern = _GAP.join(map(re.escape, name.split() or [name]))
            # Without this a deck of 1 to 12 would read a mistyped 13 as a 1 and a 3.
            edge = "(?![0-9a-z])" if name[-1].isascii() and name[-1].isalnum() else ""
            if ranks_run and re.fullmatch(_RANK, name, re.IGNORECASE):
                edge = ""
            yield _Spelling(re.compile(pattern + edge, re.IGNORECASE), partial(_always, meant), name)


def _ranks(suit: str, match: re.Match[str]) -> list[str]:
    ranks = re.findall(f"{'|'.join(_RANK_WORDS)}|.", match[1].lower())
    return [_RANK_WORDS.get(rank, rank.upper()) + suit for rank in ranks]


def _playing_cards() -> Iterator[_Spelling]:
    rank = f"({'|'.join(_RANK_WORDS)}|{_RANK})"
    for suit, signs in _SUIT_SIGNS.items():
        read = partial(_ranks, suit)
        yield _spell(f"{rank} (?:{signs}|(?:of )?{_SUIT_WORDS[suit]})", read)
        yield _spell(f"{rank} {suit}", read)
        yield _spell(f"(?:{signs}|{_SUIT_WORDS[suit]}) {rank}", read)
        yield _spell(f"(?:{signs}) ((?:{_RANK}){{2,}})", read)
    for face, names in _JOKERS.items():
        yield _spell(names, partial(_always, face))


def _bare_ranks() -> _Spelling:
    """Only whole words are read so, since "44♠5" does not say which card is the spade. A joker may adjoin."""
    before, after = r"(?<![^\W王鬼])(?<![♠♥♦♣])", r"(?![^\W大小]|[♠♥♦♣])"
    return _spell(f"{before}((?:{_RANK})++){after}", partial(_ranks, _ANY_SUIT))


def _numbers(suit: str, match: re.Match[str], zero: str = "5") -> list[str]:
    return [number + suit for number in match[1].translate(_NUMERALS).replace("0", zero)]


def _tiles(reds: Collection[str]) -> Iterator[_Spelling]:
    """A red five that is not among `reds` is read as a five."""
    for suit, names in _TILE_SUITS.items():
        zero = "0" if "0" + suit in reds else "5"
        yield _spell(f"([0-9一二三四五六七八九幺]+) (?:{names})", partial(_numbers, suit, zero=zero))
        yield _spell(f"[赤红][5五] (?:{names})", partial(_always, zero + suit))
    for suit in "zf":
        yield _spell(f"([1-9]+){suit}", partial(_numbers, suit))
    for face, names in (_NAMED_TILES | _FLOWERS).items():
        yield _spell(names, partial(_always, face))


def _color_cards() -> Iterator[_Spelling]:
    for color, name in COLORS.items():
        for rank, names in _COLOR_RANKS.items():
            pattern = f"(?:{color}|{color[0]}|{name.zh}色?) (?:{names})"
            yield _spell(pattern, partial(_always, f"{color}-{rank}"))
    yield _spell(_WILD, partial(_always, "wild"))
    yield _spell(f"(?:{_WILD} )?{_DRAW}[4四]", partial(_always, "wild-draw4"))
