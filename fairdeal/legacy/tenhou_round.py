"""One round of a Tenhou log, replayed against the wall that the seed gives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairdeal.games.mahjong.tiles import tile_name
from fairdeal.games.table import Fact
from fairdeal.legacy.games import TILES
from fairdeal.legacy.tenhou_wall import Shuffle
from fairdeal.reporting.report import Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_DICE = Text("The dice are not those that the seed gives.", "骰子点数与种子算出的不符。")
_HAND = Text("Seat {seat}'s starting hand is not the one in the wall.", "座位 {seat} 的起手牌与牌山不符。")
_DRAW = Text(
    "Seat {seat} drew {tile}, but the wall gives {due}.", "座位 {seat} 摸到{tile}，但按牌山应为{due}。"
)
_INDICATOR = Text("An indicator is {tile}, but the wall gives {due}.", "指示牌是{tile}，但按牌山应为{due}。")
_NO_MORE = Text("no further tile", "无牌可取")
_TILE = Text("{name} (tile {number})", "{name}（{number} 号）")
_TURN = Text("Seat {seat} drew, discarded or called out of turn.", "座位 {seat} 摸牌、打牌或鸣牌的顺序不对。")
_NOT_HELD = Text("Seat {seat} used {tile}, which it did not have.", "座位 {seat} 用了并不持有的{tile}。")
_SHOWN = Text("Seat {seat} showed tiles other than those it held.", "座位 {seat} 亮出的牌与其持有的牌不符。")

_UNCONFIRMED = Text(
    "A replacement tile or an indicator, {tile}, is not from the place in the wall that fairdeal expects. No "
    "real three-player log has confirmed that place, so this shows no fault.",
    "岭上牌或指示牌{tile}不在 fairdeal 预期的牌山位置上。该位置尚未经真实的三人麻将牌谱证实，"
    "所以这不说明有问题。",
)

_REPLACEMENTS = (1, 0, 3, 2, 5, 4, 7, 6)
_DEAD_WALL = 14
_MOST_INDICATORS = 5
_NORTHS = range(120, 124)
# With three players, real play has confirmed only this many replacements, all of them for norths.
_CONFIRMED_NORTHS = 3


class Event(NamedTuple):
    """An element of the log: `draw`, `discard` or its own tag, with its numbers by attribute."""

    kind: str
    seat: int
    numbers: Mapping[str, Sequence[int]]


class _Meld(NamedTuple):
    kind: str
    tiles: Sequence[int]
    key: int
    """The tile that was claimed, or that was added to a pung."""


def _meld(code: int, seats: int) -> _Meld:
    if seats == 3 and code & 63 == 32 and code >> 8 in _NORTHS:
        return _Meld("north", [code >> 8], code >> 8)
    if code & 4:
        run, claimed = divmod(code >> 10, 3)
        low = run // 7 * 9 + run % 7
        tiles = [4 * (low + step) + (code >> 3 + 2 * step & 3) for step in range(3)]
        return _Meld("chow", tiles, tiles[claimed])
    if code & 24:
        face, claimed = divmod(code >> 9, 3)
        spare = 4 * face + (code >> 5 & 3)
        tiles = [tile for tile in range(4 * face, 4 * face + 4) if tile != spare]
        return _Meld("pung", tiles, tiles[claimed]) if code & 8 else _Meld("added", [*tiles, spare], spare)
    first = (code >> 10) * 4
    return _Meld("kong" if code & 3 else "closed", range(first, first + 4), code >> 8)


def _named(tile: int | None) -> Text:
    if tile is None:
        return _NO_MORE
    # A damaged call can encode a number past the last tile.
    return _TILE.fill(name=tile_name(TILES[tile]) if tile < len(TILES) else "?", number=tile)


def _faces(tiles: Sequence[int]) -> list[str]:
    return [TILES[tile] for tile in tiles]


class _Mismatch(Exception):
    def __init__(self, code: str, text: Text, seat: int | None = None, **tiles: int | None) -> None:
        self.code, self.seat = code, seat
        self.text = text.fill(seat=seat, **{name: _named(tile) for name, tile in tiles.items()})


class Round:
    """A replay that stops at the first mismatch, since later ones would only be its echoes."""

    def __init__(self, number: int, shuffle: Shuffle, events: Sequence[Event]) -> None:
        self._shuffle = shuffle
        self._banker = events[0].seat
        self._seats = shuffle.seats
        self._dealt = [shuffle.hand((seat - self._banker) % self._seats) for seat in range(self._seats)]
        self._untaken = set(shuffle.wall).difference(*self._dealt)
        self._hands = [set(hand) for hand in self._dealt]
        self._drawn: list[list[int]] = [[], [], [], []]
        self._claimed: list[list[int]] = [[], [], [], []]
        self._melds: list[list[int]] = [[], [], [], []]
        self._public: dict[int, None] = {}
        # The dead wall starts with the replacements: four for kongs and, with three players, four for norths.
        self._most_replacements = 4 if self._seats == 4 else 8
        self._indicators: list[int] = []
        self._uras: list[int] = []
        self._turned = 1
        self._kongs = self._replacements = self._live_draws = 0
        self._doubted: list[int] = []
        self._due = ("draw", self._banker)
        self._replacing = False
        # The seat and the tiles that others may claim or win on: a discard, or a kong or north to rob.
        self._offered: tuple[int, Sequence[int]] = (self._banker, ())
        self.finding: Finding | None = None
        try:
            for event in events:
                self._step(event)
        except _Mismatch as fault:
            self.finding = Finding(fault.code, "failed", fault.text, number, fault.seat)
        else:
            if self._doubted:
                text = _UNCONFIRMED.fill(tile=_named(self._doubted[0]))
                self.finding = Finding("place-unconfirmed", "incomplete", text, number)

    def story(self, seat: int | None) -> Story:
        board = _faces(self._indicators[: self._turned] or [self._shuffle.wall[self._most_replacements + 1]])
        facts = [
            Fact(Text("Banker's seat", "庄家座位"), plain(self._banker)),
            Fact(Text("Dice", "骰子"), plain(", ".join(str(die + 1) for die in self._shuffle.dice))),
            Fact(Text("Dora indicators", "宝牌指示牌"), faces=board),
        ]
        dealt, drawn, claimed = (
            [] if seat is None else _faces(tiles[seat]) for tiles in (self._dealt, self._drawn, self._claimed)
        )
        return Story(dealt, drawn, claimed, board + _faces(list(self._public)), facts, board=board)

    def _step(self, event: Event) -> None:
        kind, seat, numbers = event
        if kind == "INIT":
            self._start(numbers)
        elif kind == "draw":
            self._draw(seat, numbers["hai"][0])
        elif kind == "discard":
            self._require_turn(self._due == ("discard", seat), seat)
            self._give_up(seat, numbers["hai"])
            self._due, self._offered = ("draw", (seat + 1) % self._seats), (seat, numbers["hai"])
        elif kind == "N":
            self._call(seat, numbers["m"][0])
        elif kind == "DORA":
            self._compare_indicators([*self._indicators[: self._turned], *numbers["hai"]])
            self._turned += 1
        elif kind == "AGARI":
            self._win(seat, numbers)
        else:
            self._drawn_round(numbers)

    def _start(self, numbers: Mapping[str, Sequence[int]]) -> None:
        if list(numbers["seed"][3:5]) != self._shuffle.dice:
            raise _Mismatch("wrong-roll", _DICE)
        self._compare_indicators(numbers["seed"][5:])
        for seat, hand in enumerate(self._dealt):
            if sorted(numbers[f"hai{seat}"]) != sorted(hand):
                raise _Mismatch("wrong-card", _HAND, seat)

    def _take(self, tile: int, place: int | None, *, confirmed: bool) -> int | None:
        """The tile due from a place. Where the place is a guess, any tile still in the wall may be."""
        if place is None:
            return None
        due = self._shuffle.wall[place]
        if not confirmed and tile != due and tile in self._untaken:
            self._doubted.append(due := tile)
        if due not in self._untaken:
            return None
        self._untaken.remove(due)
        return due

    def _compare_indicators(self, tiles: Sequence[int], *, ura: bool = False) -> None:
        known = self._uras if ura else self._indicators
        for step, tile in enumerate(tiles):
            due: int | None
            if step < len(known):
                due = known[step]
            else:
                place = self._most_replacements + 2 * step + (not ura) if step < _MOST_INDICATORS else None
                due = self._take(tile, place, confirmed=self._seats == 4 or step == 0)
                known += [] if due is None else [due]
            if tile != due:
                raise _Mismatch("wrong-public-card", _INDICATOR, tile=tile, due=due)

    def _require_turn(self, holds: bool, seat: int) -> None:
        if not holds:
            raise _Mismatch("illegal-move", _TURN, seat)

    def _draw(self, seat: int, tile: int) -> None:
        self._require_turn(self._due == ("draw", seat), seat)
        left = len(self._shuffle.wall) - 13 * self._seats - self._live_draws
        confirmed = True
        if left - self._replacements == _DEAD_WALL or (
            self._replacing and (self._replacements == self._most_replacements or self._kongs > 4)
        ):
            place = None
        elif self._replacing:
            place = _REPLACEMENTS[self._replacements]
            confirmed = self._seats == 4 or (not self._kongs and self._replacements < _CONFIRMED_NORTHS)
            self._replacements += 1
        else:
            place = left - 1
            self._live_draws += 1
        due = self._take(tile, place, confirmed=confirmed)
        if tile != due:
            raise _Mismatch("wrong-card", _DRAW, seat, tile=tile, due=due)
        self._hands[seat].add(tile)
        self._drawn[seat].append(tile)
        self._due, self._replacing, self._offered = ("discard", seat), False, (seat, ())

    def _give_up(self, seat: int, tiles: Sequence[int]) -> None:
        for tile in tiles:
            if tile not in self._hands[seat]:
                raise _Mismatch("card-not-held", _NOT_HELD, seat, tile=tile)
            self._hands[seat].remove(tile)
            self._public[tile] = None

    def _claim(self, seat: int, source: int, tile: int) -> None:
        if seat == source or source != self._offered[0] or tile not in self._offered[1]:
            raise _Mismatch("card-not-held", _NOT_HELD, seat, tile=tile)
        self._hands[seat].add(tile)
        self._claimed[seat].append(tile)

    def _call(self, seat: int, code: int) -> None:
        meld, melds = _meld(code, self._seats), self._melds[seat]
        own = meld.kind in ("added", "closed", "north")
        self._require_turn(self._due == ("discard", seat) if own else not self._replacing, seat)
        if not own:
            self._claim(seat, (seat + (code & 3)) % 4, meld.key)
        used = meld.tiles
        if meld.kind == "added":
            # An added kong has the code of its pung, but for the two bits that give the kind.
            pung = code ^ 24
            if pung not in melds:
                raise _Mismatch("card-not-held", _SHOWN, seat)
            melds.remove(pung)
            used = [meld.key]
        self._give_up(seat, used)
        melds.append(code)
        self._kongs += len(meld.tiles) == 4
        self._replacing = len(meld.tiles) != 3
        self._due = ("draw" if self._replacing else "discard", seat)
        self._offered = (seat, used if own else ())

    def _show(self, seat: int, tiles: Sequence[int]) -> None:
        if sorted(tiles) != sorted(self._hands[seat]):
            raise _Mismatch("card-not-held", _SHOWN, seat)
        self._public.update(dict.fromkeys(tiles))

    def _win(self, seat: int, numbers: Mapping[str, Sequence[int]]) -> None:
        source, winning = numbers["fromWho"][0], numbers["machi"][0]
        if source != seat:
            self._claim(seat, source, winning)
        elif self._due != ("discard", seat) or self._drawn[seat][-1:] != [winning]:
            raise _Mismatch("card-not-held", _NOT_HELD, seat, tile=winning)
        self._show(seat, numbers["hai"])
        if sorted(numbers.get("m", ())) != sorted(self._melds[seat]):
            raise _Mismatch("card-not-held", _SHOWN, seat)
        self._compare_indicators(numbers["doraHai"])
        self._compare_indicators(numbers.get("doraHaiUra", ()), ura=True)

    def _drawn_round(self, numbers: Mapping[str, Sequence[int]]) -> None:
        for seat in range(self._seats):
            if tiles := numbers.get(f"hai{seat}"):
                # When three seats win on one discard the round is void, and their hands may include it.
                spare = self._offered[1] if len(tiles) == len(self._hands[seat]) + 1 else ()
                self._show(seat, [tile for tile in tiles if tile not in spare])
