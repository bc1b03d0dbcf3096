"""What a definition deals, and what it leaves to the table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import mode

from fairdeal.core.checks import Remark
from fairdeal.games.base import Game
from fairdeal.games.defined import analysis
from fairdeal.games.defined.decks import deck_of
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.defined.planning import Planner
from fairdeal.games.defined.rules import THE_HAND, Cards, Pile, Rules
from fairdeal.games.table import STOCK
from fairdeal.reporting.definitions.playing import action_line, condition, effect_line, pile_line, refill_line
from fairdeal.reporting.definitions.summary import DefinitionPart, DefinitionSummary
from fairdeal.reporting.layouts import card_count, unequal_hands
from fairdeal.reporting.phrases import CLAUSES, ITEMS, card_names, quoted, some_of
from fairdeal.text import Text, plain

_MOST_BRIEFLY = 8
_MOST_FACES = 24

_TITLES = {
    "deck": Text("Deck", "牌组"),
    "dealt": Text("Dealt at the start", "开局发牌"),
    "draws": Text("Later draws", "之后的摸牌"),
    "piles": Text("Piles", "牌堆"),
    "opening": Text("The opening, step by step", "开局步骤"),
    "actions": Text("Actions", "操作"),
    "end": Text("A deal may end when any of these holds", "满足以下任一条件即可结束一局"),
    "reshuffle": Text("Reshuffle", "重洗"),
    "left_to_table": Text("Left to the table", "留给牌桌决定的事"),
}
_NONE = Text("none", "无")
_NOTHING = Text("nothing", "无")

_SETS = {
    "standard": Text("the 52 playing cards", "52 张扑克牌"),
    "jokers": Text("the two jokers", "大小王"),
    "suited-tiles": Text("the 27 suited tiles", "27 种万筒条"),
    "honour-tiles": Text("the 7 honour tiles", "7 种字牌"),
    "red-fives": Text("the 3 red fives", "3 张赤五"),
    "flowers": Text("the 8 flowers", "8 张花牌"),
    "color-cards": Text("the 108 colour cards", "108 张彩色牌"),
}
_DECK = Text("{count} in all: {parts}", "共 {count}：{parts}")
_COPIES = Text("{copies} sets of {what}", "{what} {copies} 套")
_WITHOUT = Text("without {faces}", "去掉 {faces}")
_EACH = Text("each ", "各 ")
_EACH_OF = Text("exactly {copies} {each}of {faces}", "{faces} {each}{copies} 张")

_EACH_SEAT = Text("each seat gets {shares}", "每个座位得到 {shares}")
_NO_SEAT = Text("no seat gets a card", "各座位都不得牌")
_SHARE = Text("{count} {way}in its {place}", "{count}{way}（放入其{place}）")
_IN_HAND = Text("{count}{way}", "{count}{way}")
_UNLIKE = Text(
    "NOT alike: each seat gets {count}, but some get them face up or in other places",
    "各座位发法不同。每个座位得到 {count}，但明暗或所放位置不一样",
)
_WITH_SEATS = Text("at a table of {seats}, {what}", "{seats} 个座位时，{what}")

_LANES = Text(
    "by lanes, so the shuffle fixes the cards that each seat and pile will draw, whoever draws first",
    "牌库按份分好，每个座位和牌堆将摸到的牌在洗牌时就已确定，与谁先摸无关",
)
_FRESH = Text(
    "fresh, so each card is picked by new randomness from the seats that are in, after its draw is logged",
    "现摸现定，即先记下摸牌，再由仍在局中的座位提供新的随机数，决定摸到哪一张",
)

_OPTIONAL = Text(
    "whether, or how often, it makes these draws: {moves}", "以下摸牌或掷骰做不做、做几次：{moves}"
)
_PICKS = Text("which seat these moves are about: {moves}", "以下操作针对哪个座位：{moves}")
_UNGUARDED = Text("it can end a deal before any seat has moved", "可以不等任何座位操作就结束一局")
_SHARED = Text(
    "the play, and not the shuffle, decides where the face-down cards of {piles} go",
    "{piles}中的暗牌归谁，由打牌过程而不是洗牌决定",
)

_Share = Counter[tuple[Pile, bool]]
"""A seat's cards from the opening, by their place and by whether all see them."""


def summary_of(game: Game, *, full: bool) -> DefinitionSummary:
    assert isinstance(game, DefinedGame)
    rules, most = game.rules, None if full else _MOST_BRIEFLY
    shares = {seats: _shares(rules, seats) for seats in rules.seats}
    left = dict(_left_to_table(rules, most))
    lines = {
        "deck": [_deck(game, most)],
        "dealt": _by_seats(rules, {seats: _dealt(each) for seats, each in shares.items()}),
    }
    if full:
        lines["piles"] = [pile_line(pile) for pile in rules.piles]
        lines["opening"] = [effect_line(effect, has_mover=False) for effect in rules.opening]
        lines["actions"] = [action_line(rule) for rule in rules.actions.values()]
        lines["end"] = [condition(guards) for guards in rules.end]
        lines["reshuffle"] = [refill_line(rules, rules.refill)] if rules.refill else []
    else:
        lines["draws"] = [_FRESH if game.fresh else _LANES]
    lines["left_to_table"] = [line for each in left.values() for line in each] or [_NOTHING]
    return DefinitionSummary(
        len(game.faces),
        {seats: [share.total() for share in each] for seats, each in shares.items()},
        [remark.code for remark in left],
        [DefinitionPart(name, _TITLES[name], each or [_NONE]) for name, each in lines.items()],
    )


def _deck(game: DefinedGame, most: int | None) -> Text:
    """The deck as it comes out, since a later part of a definition may undo an earlier one."""
    assert game.definition is not None
    held, told, parts = Counter(game.faces), dict[str, int](), []
    for part in game.definition["deck"]:
        whole = Counter(deck_of([{"set": part["set"]}]).faces if "set" in part else ())
        if new := {face: count for face, count in whole.items() if face not in told}:
            copies = mode(held[face] // count for face, count in new.items())
            told |= {face: count * copies for face, count in new.items()}
            if copies:
                what = _SETS[part["set"]]
                parts.append(_COPIES.fill(copies=copies, what=what) if copies > 1 else what)
    others: dict[int, list[str]] = {}
    for face in {**told, **held}:
        if held[face] != told.get(face):
            others.setdefault(held[face], []).append(face)
    for copies, faces in sorted(others.items(), reverse=True):
        names, each = card_names(game, faces, _MOST_FACES if most else None), _EACH if faces[1:] else ""
        parts.append((_EACH_OF if copies else _WITHOUT).fill(copies=copies, each=each, faces=names))
    return _DECK.fill(count=card_count(len(game.faces)), parts=some_of(parts, most, CLAUSES))


def _shares(rules: Rules, seats: int) -> list[_Share]:
    planner = Planner({STOCK: rules.deck.faces}, range(seats), None)
    shares = [_Share() for _ in range(seats)]
    for effect, legs in map(planner.effect, rules.opening):
        for _, receiver, count in legs:
            if isinstance(effect, Cards) and effect.target and receiver is not None and count:
                shares[receiver][effect.target, effect.public] += count
    return shares


def _dealt(shares: Sequence[_Share]) -> Text:
    first, totals = shares[0], [share.total() for share in shares]
    if unequal := unequal_hands(totals):
        return unequal
    if any(share != first for share in shares):
        return _UNLIKE.fill(count=card_count(totals[0]))
    told = []
    for (pile, public), count in first.items():
        if pile is THE_HAND:
            told.append(
                _IN_HAND.fill(count=card_count(count), way=Text(" face up", "明牌") if public else "")
            )
        else:
            way = Text("face up ", "明牌") if public else Text("face down ", "暗牌")
            told.append(_SHARE.fill(count=card_count(count), way=way, place=quoted(pile.title)))
    return _EACH_SEAT.fill(shares=Text(" and ", "和 ").join(told)) if told else _NO_SEAT


def _by_seats(rules: Rules, said: Mapping[int, Text]) -> list[Text]:
    """What is said for some numbers of seats. If it is the same for all, they are not named."""
    seats: dict[Text, list[int]] = {}
    for number, text in said.items():
        seats.setdefault(text, []).append(number)
    return [
        text if len(numbers) == len(rules.seats) else _WITH_SEATS.fill(seats=_numbers(numbers), what=text)
        for text, numbers in seats.items()
    ]


def _numbers(numbers: Sequence[int]) -> Text:
    is_run = len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    return plain(f"{numbers[0]}-{numbers[-1]}") if is_run else ITEMS.join(map(plain, numbers))


def _left_to_table(rules: Rules, most: int | None) -> Iterator[tuple[Remark, list[Text]]]:
    for remark, text, found in (
        (Remark.OPTIONAL_DRAW, _OPTIONAL, analysis.optional_draws(rules)),
        (Remark.TABLE_PICKS_SEAT, _PICKS, analysis.seat_choices(rules)),
    ):
        if found:
            yield remark, [text.fill(moves=some_of([quoted(rule.action.title) for rule in found], most))]
    if unguarded := [seats for seats in rules.seats if analysis.end_is_unguarded(rules, seats)]:
        yield Remark.UNGUARDED_END, _by_seats(rules, dict.fromkeys(unguarded, _UNGUARDED))
    effects = [effect for rule in rules.actions.values() for effect in rule.card_effects]
    if shared := dict.fromkeys(effect.source for effect in effects if _redirects(effect)):
        piles = some_of([quoted(pile.title) for pile in shared], most)
        yield Remark.PLAY_DECIDED_CARDS, [_SHARED.fill(piles=piles)]


def _redirects(effect: Cards) -> bool:
    """Whether it takes face-down cards anywhere but to another place of the seat that they lie before."""
    if effect.source.face != "down" or effect.target is None:
        return False
    return not (effect.source.per_seat and effect.target.per_seat and effect.to_seat is None)
