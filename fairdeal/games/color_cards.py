"""Colour cards: match the top discard or draw. When the stock runs out, the discards become a new batch."""

from fairdeal.games.base import Game, GameInfo, Procedure, State
from fairdeal.games.table import Action, Card, Move, Script, Table
from fairdeal.text import Text, plain

COLORS = {
    "red": Text("red", "红"),
    "yellow": Text("yellow", "黄"),
    "green": Text("green", "绿"),
    "blue": Text("blue", "蓝"),
}
WILDS = {"wild": Text("wild", "变色"), "wild-draw4": Text("wild+4", "变色+4")}
_SYMBOLS = {"skip": Text("skip", "禁止"), "reverse": Text("reverse", "反转"), "draw2": plain("+2")}
_RANKS = ("0", *(rank for rank in (*"123456789", *_SYMBOLS) for _ in range(2)))
_PENALTIES = {"draw2": 2, "draw4": 4}
_HAND = 7

PLAY = Action("play", Text("plays", "出牌"), 1, 1)
WILD = Action("wild", Text("plays and names a colour", "出牌并指定颜色"), 1, 1, args=("color",))
DRAW = Action("draw", Text("draws", "摸牌"))
PASS = Action("pass", Text("keeps the drawn card", "摸牌后不出"))

_WRONG_KIND = Text(
    "a wild must be played with a colour, and any other card without one",
    "出变色牌必须指定颜色，出其他牌不能指定颜色",
)
_BAD_COLOR = Text("the colour must be red, yellow, green or blue", "指定的颜色只能是红、黄、绿、蓝")
_NO_MATCH = Text(
    "the card matches neither the colour in force nor the top card's number or symbol",
    "所出的牌既不是当前颜色，数字或符号也与上一张牌不同",
)

_FACE = Text("{color}-{rank}", "{color}{rank}")
_FIRST = Text("Turned up before seat {n} began", "开局翻出的牌（座位 {n} 先出）")
_RESHUFFLE = Text("Discards reshuffled", "弃牌重洗")
_BATCH = Text("{count} cards, as batch {batch}", "{count} 张，第 {batch} 轮随机")
_SINGLE = Text("Only spare discard, drawn by seat {n}", "仅剩的一张弃牌（由座位 {n} 摸走）")
_RESULT = Text("End of the deal", "本局结果")
_OUT = Text("seat {n} is out of cards", "座位 {n} 出完了牌")
_STALLED = Text("a full round passed with no play and no card to draw", "整整一圈无人出牌，也无牌可摸")

_CHECKED = Text(
    "the hands, the first seat, the cards turned up, turn order, every draw and penalty, that each card "
    "played was held and matched, every reshuffle, and the end of the deal",
    "手牌、先出的座位、开局翻出的牌、出牌顺序、每次摸牌和罚牌、打出的牌确实在手中且可以出、"
    "每次重洗，以及本局的结束",
)
_UNCHECKED = Text(
    "scores, calling the last card, and whether a seat that played a wild+4 had another card to play",
    "计分、剩最后一张时的报牌，以及出变色+4 时手中是否另有可出的牌",
)


def color_of(face: str) -> str:
    return face.partition("-")[0]


def rank_of(face: str) -> str:
    return face.partition("-")[2]


def color_card_name(face: str) -> Text:
    color, rank = color_of(face), rank_of(face)
    if color in COLORS:
        return _FACE.fill(color=COLORS[color], rank=_SYMBOLS.get(rank, rank))
    return WILDS.get(face) or plain(face)


class ColorCardsProcedure(Procedure):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stock = range(_HAND * len(table.seats), len(ColorCards.faces))
        self.discards: list[tuple[Card, str]] = []
        """Each with its public face. The top card is the last."""
        self.color = ""
        self.turn = table.seats[0]
        self.direction = 1
        self.reshuffles = 0

    def matches(self, face: str) -> bool:
        """Whether a card can go on the pile now."""
        return face in WILDS or color_of(face) == self.color or rank_of(face) == rank_of(self.discards[-1][1])

    def play(self) -> Script[State]:
        table = self.table
        yield from self._start()
        idle = 0
        while idle < len(table.seats):
            move = yield from table.move({self.turn: (PLAY, WILD, DRAW)})
            if move.action is DRAW and (drawn := (yield from self._draw(1))):
                move = yield from table.move({self.turn: (PLAY, WILD, PASS)}, among=drawn)
            idle = idle + 1 if move.action is DRAW else 0
            if move.cards:
                self._discard(move)
                if not table.hands[self.turn]:
                    table.remark(_RESULT, _OUT.fill(n=self.turn))
                    return {}
                yield from self._take_effect(rank_of(move.faces[0]))
            self._next_seat()
        table.remark(_RESULT, _STALLED)
        return {}

    def _start(self) -> Script[None]:
        table, count = self.table, len(self.table.seats)
        for place, seat in enumerate(table.seats):
            table.deal(seat, range(place, _HAND * count, count))
        [place] = yield from table.roll("first", count)
        self.turn = table.seats[place]
        turned: list[str] = []
        while not (turned and rank_of(turned[-1]).isdigit()):
            # Ten seats leave 38 cards and only 32 have no number, so only false faces run the stock out.
            table.require_possible(bool(self.stock))
            [slot] = self._take(1)
            turned += yield from table.turn_up([slot])
            self.discards.append((table.cards[slot], turned[-1]))
        self.color = color_of(turned[-1])
        table.remark(_FIRST.fill(n=self.turn), faces=turned)

    def _discard(self, move: Move) -> None:
        table, face = self.table, move.faces[0]
        table.require((move.action is WILD) == (face in WILDS), _WRONG_KIND)
        table.require(move.action is PLAY or move.args["color"] in COLORS, _BAD_COLOR)
        table.require(self.matches(face), _NO_MATCH)
        self.discards.append((move.cards[0], face))
        self.color = str(move.args.get("color", color_of(face)))

    def _take_effect(self, rank: str) -> Script[None]:
        """Carry out a card's symbol. A seat that loses its turn is left with it, to be stepped past."""
        if rank == "reverse" and len(self.table.seats) > 2:
            self.direction = -self.direction
        elif rank in ("skip", "reverse", *_PENALTIES):
            self._next_seat()
            yield from self._draw(_PENALTIES.get(rank, 0))

    def _next_seat(self) -> None:
        seats = self.table.seats
        self.turn = seats[(seats.index(self.turn) + self.direction) % len(seats)]

    def _draw(self, count: int) -> Script[list[Card]]:
        """Give the seat in turn this many cards, or as many as there are, and return them."""
        table, seat = self.table, self.turn
        held = len(table.hands[seat])
        old = self._take(count)
        if old:
            table.deal(seat, old)
        if len(old) < count and len(self.discards) > 1:
            spare, self.discards = self.discards[:-1], self.discards[-1:]
            faces = [face for _, face in spare]
            if len(spare) == 1:
                table.remark(_SINGLE.fill(n=seat), faces=faces)
                table.give(seat, [spare[0][0]])
            else:
                self.stock = yield from table.shuffle(faces)
                self.reshuffles += 1
                table.remark(_RESHUFFLE, _BATCH.fill(count=len(faces), batch=self.reshuffles + 1))
                table.deal(seat, self._take(count - len(old)))
        return table.hands[seat][held:]

    def _take(self, count: int) -> range:
        slots, self.stock = self.stock[:count], self.stock[count:]
        return slots


class ColorCards(Game):
    faces = (
        *(f"{color}-{rank}" for color in COLORS for rank in _RANKS),
        *(wild for wild in WILDS for _ in range(4)),
    )

    def start(self, table: Table, state: State) -> ColorCardsProcedure:
        return ColorCardsProcedure(table)

    def face_name(self, face: str) -> Text:
        return color_card_name(face)


COLOR_CARDS = GameInfo("color-cards", Text("Colour cards", "彩色牌"), 2, 10, _CHECKED, _UNCHECKED, ColorCards)
VERSIONS = (COLOR_CARDS,)
