"""What blackjack and baccarat share: the shoe with its cut card, and the bets between rounds."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from fairdeal.games.base import Game, GameInfo, Option, Options, Procedure, State, counted
from fairdeal.games.cards import STANDARD
from fairdeal.games.stock import Discards, Fresh
from fairdeal.games.table import HAND, STOCK, Action, Card, Move, Offers, Place, Script, Table, Transfer
from fairdeal.text import Text

PASS = Action("pass", Text("sits the round out", "本轮不下注"))
LEAVE = Action("leave", Text("leaves the shoe", "离开本靴"), puts_out=True)
DEAL = Action("deal", Text("deals a round", "发一轮牌"))

_DISCARDS = Place("discards")
_AMOUNT = Text("the amount must be a number", "金额必须是数字")


def shoe_options(decks: int) -> tuple[Option, ...]:
    """The options of every shoe. `decks` is the usual number."""
    others = [count for count in range(1, 9) if count != decks]
    return (
        Option(
            "decks",
            (decks, *others),
            Text("how many decks the shoe holds", "一靴有几副牌"),
            words={
                **counted(Text("{count} decks", "{count} 副牌"), range(2, 9)),
                1: Text("one deck", "1 副牌"),
            },
        ),
        Option(
            "cut",
            (75, 50, 55, 60, 65, 70, 80, 85, 90, 95),
            Text(
                "the cut card: no round starts once this many percent of the cards have been drawn",
                "切牌位置：发出的牌达到这个百分比后不再开始新的一轮",
            ),
            words=counted(Text("the cut card at {count}%", "切牌位置在 {count}% 处"), range(50, 100, 5)),
        ),
        Option(
            "one_round",
            (False, True),
            Text("a new shoe for every round", "每轮都换一靴新牌"),
            words={
                False: Text("a shoe is played to the cut card", "一靴打到切牌位置为止"),
                True: Text("a new shoe for every round", "每轮换一靴新牌"),
            },
        ),
    )


class ShoeGame(Game):
    fresh = True
    is_shoe = True

    def __init__(self, about: GameInfo, options: Options) -> None:
        super().__init__(about, options)
        self.faces = tuple(face for face in STANDARD for _ in range(int(options["decks"])))
        self.cut = 1 if options["one_round"] else len(self.faces) * int(options["cut"]) // 100

    def first_state(self) -> State:
        return {"cut": self.cut}

    def allows_state(self, state: State) -> bool:
        return state == self.first_state()


class ShoeProcedure(Procedure):
    bet: ClassVar[Action]
    deals_without_bets: ClassVar[bool] = False

    def __init__(self, table: Table, game: ShoeGame) -> None:
        super().__init__(table)
        self.game = game
        self.round = 0
        self.drawn = 0
        self.bets: dict[int, bool] = {}
        """Whether each seat that has spoken for the coming round bets on it."""
        self.places: dict[Place, list[Card]] = {Place(HAND, seat): table.hands[seat] for seat in table.seats}
        """The latest round's cards."""
        self._discards: list[Card] = []
        self.stock = Fresh(table, range(len(game.faces)), Discards(_DISCARDS, self._discards, keep=0))

    @abstractmethod
    def play_round(self, seats: Sequence[int]) -> Script[None]:
        """Deal and play one round for the seats that have bet. All of its cards must end up public."""

    def play(self) -> Script[State]:
        while self.drawn < self.game.cut and (seats := (yield from self._take_bets())) is not None:
            self.round += 1
            for place, cards in self.places.items():
                self.table.transfers.append(Transfer(cards[:], place, _DISCARDS))
                self._discards += cards
                cards.clear()
            yield from self.play_round(seats)
        return self.game.first_state()

    def move(self, offers: Offers) -> Script[Move]:
        move = yield from self.table.move(offers)
        self.table.require(isinstance(move.args.get("amount", 0), int), _AMOUNT)
        return move

    def draw(self, *places: Place, closed: int = 0) -> Script[list[Card]]:
        """A card for each place in turn. All are turned up, but for the last `closed` of them."""
        table, cards = self.table, list[Card]()
        for place in places:
            cards.append((yield from self.stock.draw(place)))
        self.drawn += len(cards)
        yield from table.publish(cards[: len(cards) - closed], held=False)
        for place, card in zip(places, cards, strict=True):
            self.places.setdefault(place, []).append(card)
            table.transfers.append(Transfer([card], STOCK, place))
            if place.seat is None:
                table.board += [card] * card.public
            else:
                card.seen_by.add(place.seat)
                table.drawn[place.seat].append(card)
        return cards

    def _take_bets(self) -> Script[list[int] | None]:
        """The seats that have bet when the table deals, or None once no seat is in."""
        table, bets = self.table, self.bets
        bets.clear()
        while staying := table.seats_in():
            betting = [seat for seat in staying if bets.get(seat)]
            offers: dict[int | None, Sequence[Action]] = dict.fromkeys(staying, (self.bet, PASS, LEAVE))
            if bets.keys() >= set(staying) and (betting or self.deals_without_bets):
                offers[None] = (DEAL,)
            move = yield from self.move(offers)
            if move.action is DEAL:
                return betting
            if move.action is LEAVE:
                table.put_out(move.seat)
            bets[move.seat] = move.action is self.bet
        return None


def faces_of(cards: Sequence[Card]) -> list[str]:
    """The faces of cards that are public."""
    return [card.face for card in cards if card.face is not None]
