"""Which card each id of a BluffKing proof is, and who got each position. No proof checks any of this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from fairdeal.games.base import Game
from fairdeal.games.cards import BIG_JOKER, RANKS, SMALL_JOKER, STANDARD, card_name, rank_name
from fairdeal.games.color_cards import ColorCards, color_card_name
from fairdeal.legacy.bluffking_proofs.formats import Proof
from fairdeal.legacy.games import HOLDEM, Recorded
from fairdeal.text import Text, plain, printable

Basis = Literal["shown", "inferred", "unknown"]
"""Whether the site's published code shows something, only suggests it, or says nothing of it."""

NO_SUIT = "?"
"""As in a rank that a player types alone."""

_JOKERS = (SMALL_JOKER, BIG_JOKER)
_ACE_FIRST = "A23456789TJQK"
_TITLES = {
    "short-deck": Text("Short-deck hold'em", "短牌德州"),
    "niu-niu": Text("Niu niu", "牛牛"),
    "zha-jin-hua": Text("Zha jin hua", "炸金花"),
    "zha-jin-hua-jokers": Text("Zha jin hua with jokers", "炸金花（带王）"),
    "guandan": Text("Guandan", "掼蛋"),
    "color-cards": Text("Colour cards", "彩色牌"),
    "doudizhu": Text("Dou dizhu", "斗地主"),
    "san-gong": Text("San gong", "三公"),
    "blackjack": Text("Blackjack", "二十一点"),
    "baccarat": Text("Baccarat", "百家乐"),
}
_BOARD = Text("Board", "公共牌")


@dataclass(frozen=True)
class Layout:
    """One deck's faces by id, and its positions by where they went.

    `draws` went to seats that the file does not name. With `takes_board`, one seat picks up the board.
    Where the game is only told from the openings, `rival` has what each seat would see in the other game.
    """

    game: Game
    faces: Sequence[str]
    faces_basis: Basis
    basis: Basis
    hands: Mapping[int, Sequence[int]] = field(default_factory=dict)
    board: Sequence[int] = ()
    board_title: Text = _BOARD
    draws: Sequence[int] = ()
    takes_board: bool = False
    rival: Mapping[int, Sequence[int]] = field(default_factory=dict)

    @property
    def is_certain(self) -> bool:
        return self.basis == self.faces_basis == "shown"

    def face(self, card: int) -> str:
        return self.faces[card] if 0 <= card < len(self.faces) else f"#{card}"


def layout_of(proof: Proof) -> Layout:
    if proof.scheme == "card-shuffle-v1":
        return _card_shuffle(proof)
    seats, game = proof.seats, _game("short-deck", STANDARD[16:]) if proof.variant == "shortdeck" else HOLDEM
    if proof.scheme == "zjh-pf-shuffle-v2":
        zjh = _game("zha-jin-hua", game.faces)
        return Layout(zjh, STANDARD, "shown", "shown", _in_blocks(seats, 3))
    (holes, board), fives = _holdem(seats), _in_blocks(seats, 5)
    if game is not HOLDEM:
        return Layout(game, STANDARD, "shown", "shown", holes, board)
    # The file does not name its game. Niu niu opens every hand, which is more than hold'em deals.
    if proof.opened.keys() == set(range(5 * len(seats))):
        rival = {seat: (*hole, *board) for seat, hole in holes.items()}
        return Layout(_game("niu-niu", STANDARD), STANDARD, "shown", "shown", fives, rival=rival)
    return Layout(game, STANDARD, "shown", "shown", holes, board, rival=fives)


def _card_shuffle(proof: Proof) -> Layout:
    seats, count = proof.seats, len(proof.seats)

    def layout(name: str, faces: tuple[str, ...], basis: Basis) -> Callable[..., Layout]:
        return lambda *places, **more: Layout(_game(name, faces), faces, basis, basis, *places, **more)

    match proof.game:
        case "guandan":
            hands = {seat: range(seat, 108, 4) for seat in seats}
            return layout("guandan", (*_by_suit(RANKS, "cdsh"), *_JOKERS) * 2, "shown")(hands)
        case "colorcards":
            return _color_cards(proof)
        case "zjh":
            return layout("zha-jin-hua", _by_suit(RANKS), "shown")(_in_blocks(seats, 3))
        case "zjh-jokers":
            return layout("zha-jin-hua-jokers", (*_by_suit(RANKS), *_JOKERS), "shown")(_in_blocks(seats, 3))
        case "ddz":
            faces, bottom = (*STANDARD[4:], *STANDARD[:4], *_JOKERS), Text("The landlord's cards", "底牌")
            hands_of_17 = _in_blocks(seats, 17)
            return layout("doudizhu", faces, "inferred")(hands_of_17, range(51, 54), bottom, takes_board=True)
        case "shortdeck":
            return layout("short-deck", _by_suit(RANKS[4:]), "inferred")(*_holdem(seats))
        case "sangong":
            return layout("san-gong", _by_suit(_ACE_FIRST), "inferred")(_in_blocks(seats, 3))
        case "niuniu":
            return layout("niu-niu", _by_suit(_ACE_FIRST), "inferred")(_in_blocks(seats, 5))
        case "blackjack":
            pairs = [(51 - 2 * place, 50 - 2 * place) for place in range(count + 1)]
            dealer, draws = Text("The dealer's first cards", "庄家的起手牌"), range(49 - 2 * count, -1, -1)
            build = layout("blackjack", _by_suit(_ACE_FIRST, NO_SUIT * 4), "inferred")
            return build(dict(zip(seats, pairs, strict=False)), pairs[-1], dealer, draws)
        case "baccarat":
            shoe = _by_suit(_ACE_FIRST, "cdhs") * 8
            return Layout(_game("baccarat", shoe), shoe, "inferred", "unknown")
    name, ids = printable(str(proof.game)[:40]), tuple(f"#{card}" for card in proof.ids)
    return Layout(Recorded(name, plain(name), range(1, 257), ids, plain), (), "unknown", "unknown")


def _color_cards(proof: Proof) -> Layout:
    faces, count = ColorCards.faces, len(proof.seats)
    game = _game("color-cards", faces)
    if proof.epoch:
        return Layout(game, faces, "shown", "shown", draws=range(len(proof.ids) - 1, -1, -1))
    hands = {seat: range(107 - place, 107 - 7 * count, -count) for place, seat in enumerate(proof.seats)}
    stock, opened = range(108 - 7 * count), proof.opened
    numbers = [at for at in stock if opened.get(at, 100) in range(100) and faces[opened[at]][-2] == "-"]
    start, title = numbers[:1], Text("The starting discard", "开局翻出的牌")
    return Layout(
        game, faces, "shown", "shown", hands, start, title, [p for p in stock[::-1] if p not in start]
    )


def _by_suit(ranks: str, suits: str = "shcd") -> tuple[str, ...]:
    return tuple(rank + suit for suit in suits for rank in ranks)


def _in_blocks(seats: Sequence[int], size: int) -> dict[int, range]:
    return {seat: range(size * place, size * (place + 1)) for place, seat in enumerate(seats)}


def _holdem(seats: Sequence[int]) -> tuple[dict[int, tuple[int, int]], range]:
    count = len(seats)
    return {seat: (place, count + place) for place, seat in enumerate(seats)}, range(2 * count, 2 * count + 5)


def _name(face: str) -> Text:
    return plain(rank_name(face[0])) if face.endswith(NO_SUIT) else card_name(face)


def _game(name: str, faces: tuple[str, ...]) -> Game:
    """Formats number one deck differently, and `luck` must still count their hands together."""
    if name != "color-cards":
        order = [*(rank + suit for rank in RANKS for suit in "shdc" + NO_SUIT), *_JOKERS]
        faces = tuple(sorted(faces, key=order.index))
    return _stand_in(name, faces)


@cache
def _stand_in(name: str, faces: tuple[str, ...]) -> Game:
    return Recorded(
        name, _TITLES[name], range(1, 11), faces, color_card_name if name == "color-cards" else _name
    )
