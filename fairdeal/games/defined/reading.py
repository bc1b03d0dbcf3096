"""Turns a well-formed definition into `Rules`, or refuses the first field that makes no sense."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fairdeal.games.defined import form
from fairdeal.games.defined.decks import deck_of
from fairdeal.games.defined.mistakes import refuse, refuse_unknown
from fairdeal.games.defined.rules import (
    EACH,
    MOVER,
    THE_HAND,
    THE_STOCK,
    Cards,
    Effect,
    Guards,
    Pile,
    Refill,
    Roll,
    Rule,
    Rules,
    Standing,
)
from fairdeal.games.limits import MAX_CARDS
from fairdeal.games.table import COUNT, END, Action
from fairdeal.text import Text, plain, printable

_BACKWARDS = Text("least is more than most", "least 大于 most")
_TAKEN = Text(
    "the name {name} is reserved or already used; choose another", "名称 {name} 是保留字或已被使用，请换一个"
)
_NO_PILE = Text("there is no such place", "没有这个位置")
_NO_ACTION = Text("there is no such action", "没有这个操作")
_NO_SEAT = Text(
    "this names no seat here; give a number of places on, other than 0, or a name",
    "此处不能这样指定座位；请写一个非 0 的座位偏移量，或一个名称",
)
_TABLE_OWN = Text("only a seat's action can have this; remove it", "只有座位的操作才能有这一项，请删去")
_OPENING = Text('the opening only rolls, and moves cards "from": "stock"', '开局只能掷骰，或从 "stock" 发牌')
_NEEDS_SEAT = Text(
    'there is no mover here, so say whose this is, as with "seat": "each"',
    '此处没有操作者，请指明座位，如 "seat": "each"',
)
_NEEDLESS_SEAT = Text("this effect is about no seat; remove the field", "这个效果与座位无关，请删去该字段")
_NEEDLESS_TO_SEAT = Text(
    "this is for a move from one seat's place to another's; otherwise use \"seat\"",
    '仅用于把牌从一个座位移到另一个座位；其他情况请用 "seat"',
)
_NEEDS_TO = Text('a move needs "to": a pile, or "hand"', '移动须有 "to"：某个牌堆或 "hand"')
_TO_STOCK = Text(
    "cards return to the stock only by a reshuffle; use a pile", "牌只能通过重洗回到牌库，请改用牌堆"
)
_NOWHERE = Text('the cards would stay where they are; change "to"', '牌会留在原处，请修改 "to"')
_NOT_FOR_SHOW = Text(
    'a show has no such field: it is to all, unless it has "to_seat"',
    '亮牌没有这个字段：不写 "to_seat" 即亮给所有人',
)
_SHOW_WHAT = Text("only a hand or a face-down pile can be shown", "只能亮出手牌或背面朝上的牌堆")
_COUNT_OR_CHOOSE = Text('give either "count" or "choose"', '"count" 和 "choose" 须恰好写一个')
_CHOOSE_FIRST = Text(
    "only the first effect of a seat's action can choose cards", "只有座位操作的第一个效果才能选牌"
)
_CHOOSE_WHERE = Text(
    "a seat chooses only from its own hand, or from one face-up pile",
    "座位只能从自己的手牌或一个正面朝上的牌堆中选牌",
)
_CHOOSE_NONE = Text("a choice must allow at least one card", "至少须允许选一张牌")
_HAND_COUNT = Text(
    'a hand has no order, so take "all" of it, or let its seat "choose"',
    '手牌没有顺序：请用 "all" 取全部，或用 "choose" 让该座位自己选',
)
_SAME = Text(
    '"same" must follow a move or a show that is not for each seat',
    '"same" 须紧跟一个不是针对 each 的移动或亮牌',
)
_OR_FEWER = Text('this goes only with a number or "same" as the count', '仅当 count 为数字或 "same" 时可用')
_REFILL = Text("name one of the table's face-up piles", "须是牌桌上一个正面朝上的牌堆")


def read_rules(definition: form.DefinitionV2) -> Rules:
    seats = _range("seats", form.Bounds(**definition["seats"]))
    deck = deck_of(definition["deck"])
    piles = {pile.name: pile for pile in (THE_STOCK, THE_HAND)}
    for number, pile in enumerate(definition.get("piles", ())):
        name = pile["name"]
        _require_new(f"piles.{number}.name", name, list(piles))
        piles[name] = Pile(name, _title(pile.get("title", name)), pile["face"], pile.get("per_seat", False))
    names: list[str] = []
    for number, action in enumerate(definition["actions"]):
        _require_new(f"actions.{number}.name", action["name"], [END.name, *names])
        names.append(action["name"])
    rules = [_rule(f"actions.{n}", action, piles, names) for n, action in enumerate(definition["actions"])]
    return Rules(
        title=_title(definition["title"]),
        seats=seats,
        deck=deck,
        piles=list(piles.values())[2:],
        opening=_Effects(piles, None, {}).read("opening", definition["opening"]),
        actions=dict(zip(names, rules, strict=True)),
        end=_conditions("end", definition["end"], "table", names),
        refill=_refill(definition["reshuffle"], piles) if "reshuffle" in definition else None,
    )


def _title(title: form.Title) -> Text:
    return (
        plain(printable(title))
        if isinstance(title, str)
        else Text(*map(printable, (title["en"], title["zh"])))
    )


def _require_new(field: str, name: str, taken: Sequence[str]) -> None:
    if name in taken:
        refuse(field, _TAKEN.fill(name=name))


def _range(field: str, bounds: form.Bounds) -> range:
    least, most = bounds.get("least", 0), bounds.get("most", MAX_CARDS)
    if least > most:
        refuse(field, _BACKWARDS)
    return range(least, most + 1)


def _refill(reshuffle: form.Reshuffle, piles: Mapping[str, Pile]) -> Refill:
    fitting = [name for name, pile in piles.items() if pile.face == "up" and not pile.per_seat]
    if reshuffle["pile"] not in fitting:
        refuse_unknown("reshuffle.pile", _REFILL, reshuffle["pile"], fitting)
    return Refill(piles[reshuffle["pile"]].of(None), reshuffle["keep"])


def _rule(field: str, given: form.ActionForm, piles: Mapping[str, Pile], names: Sequence[str]) -> Rule:
    by, args = given["by"], given.get("args", {})
    for name in args:
        _require_new(f"{field}.args", name, (COUNT, MOVER, EACH))
    if by == "table" and "per_seat" in given:
        refuse(f"{field}.per_seat", _TABLE_OWN)
    when = _conditions(f"{field}.when", given.get("when", ()), by, names)
    effects = _Effects(piles, by, args).read(f"{field}.effects", given.get("effects", ()))
    action = _action(given["name"], _title(given.get("title", given["name"])), tuple(args), effects)
    return Rule(action, by, given.get("per_seat"), given.get("per_deal"), args, when, effects)


def _opens_unnamed(effect: Cards) -> bool:
    closed = effect.source.per_seat and effect.source.face != "up"
    return closed and effect.public and effect.seat == MOVER and not isinstance(effect.how_many, range)


def _action(name: str, title: Text, args: tuple[str, ...], effects: Sequence[Effect]) -> Action:
    """The action as the table knows it. The table finds the chosen cards, and the effects move them."""
    cards = [effect for effect in effects if isinstance(effect, Cards)]
    action = Action(
        name,
        title,
        args=args,
        puts_out=Standing("out", MOVER) in effects,
        bares_hand=any(
            c.target is None and c.public and c.source.per_seat and c.seat == MOVER for c in cards
        ),
        opens_unnamed=any(map(_opens_unnamed, cards)),
        draws=any(c.draws for c in cards) or any(isinstance(effect, Roll) for effect in effects),
    )
    if not cards or not isinstance(chosen := cards[0].how_many, range):
        return action
    action = action._replace(least=chosen[0], most=chosen[-1])
    if cards[0].source is not THE_HAND:
        return action._replace(effect="name")
    if cards[0].public:
        return action._replace(effect="show")
    return action._replace(effect="mark", args=(*args, COUNT))


def _conditions(
    field: str, conditions: Sequence[form.Condition], by: form.Mover, names: Sequence[str]
) -> list[Guards]:
    return [_guards(f"{field}.{number}", given, by, names) for number, given in enumerate(conditions)]


def _guards(field: str, given: form.Condition, by: form.Mover, names: Sequence[str]) -> Guards:
    def actions(guard: Literal["after", "before", "after_own", "before_own"]) -> frozenset[str]:
        if by == "table" and guard.endswith("_own") and guard in given:
            refuse(f"{field}.{guard}", _TABLE_OWN)
        for number, name in enumerate(given.get(guard, ())):
            if name not in names:
                refuse_unknown(f"{field}.{guard}.{number}", _NO_ACTION, name, names)
        return frozenset(given.get(guard, ()))

    return Guards(
        after=actions("after"),
        before=actions("before"),
        after_own=actions("after_own"),
        before_own=actions("before_own"),
        seats_in=_range(f"{field}.seats_in", given.get("seats_in", {})),
        empty_hands=_range(f"{field}.empty_hands", given.get("empty_hands", {})),
        stock=_range(f"{field}.stock", given.get("stock", {})),
        all_moved=given.get("all_moved", False),
    )


class _Effects(NamedTuple):
    """Reads the effects of one action, or with no `by` those of the opening."""

    piles: Mapping[str, Pile]
    by: form.Mover | None
    args: Mapping[str, form.ArgKind]

    @property
    def has_mover(self) -> bool:
        return self.by in ("seat", "any")

    def read(self, field: str, given: Sequence[form.EffectForm]) -> list[Effect]:
        effects: list[Effect] = []
        for number, each in enumerate(given):
            effect = self._effect(f"{field}.{number}", each, effects)
            from_stock = isinstance(effect, Cards) and effect.source is THE_STOCK
            if self.by is None and not from_stock and not isinstance(effect, Roll):
                refuse(f"{field}.{number}", _OPENING)
            effects.append(effect)
        return effects

    def _effect(self, field: str, given: form.EffectForm, earlier: Sequence[Effect]) -> Effect:
        if given["type"] == "roll":
            name = given["name"]
            _require_new(f"{field}.name", name, [roll.name for roll in earlier if isinstance(roll, Roll)])
            return Roll(name, _title(given.get("title", name)), given["sides"], given.get("dice", 1))
        if given["type"] == "move" or given["type"] == "show":
            return self._cards(field, given, earlier)
        return Standing(given["type"], self._seat(field, given.get("seat")))

    def _cards(self, field: str, given: form.CardsEffect, earlier: Sequence[Effect]) -> Cards:
        source = self._pile(f"{field}.from", given["from"])
        to_seat = self._whose(f"{field}.to_seat", given["to_seat"], ()) if "to_seat" in given else None
        if given["type"] == "move":
            target = self._target(field, given, source)
            public = given.get("public", False) or "up" in (source.face, target.face)
        else:
            for name in ("to", "public"):
                if name in given:
                    refuse(f"{field}.{name}", _NOT_FOR_SHOW)
            if source is not THE_HAND and source.face != "down":
                refuse(f"{field}.from", _SHOW_WHAT)
            target, public = None, to_seat is None
        seat = None
        if source.per_seat or (target and target.per_seat) or isinstance(to_seat, int):
            seat = self._seat(field, given.get("seat"))
        elif "seat" in given:
            refuse(f"{field}.seat", _NEEDLESS_SEAT)
        if ("count" in given) == ("choose" in given):
            refuse(field, _COUNT_OR_CHOOSE)
        if "or_fewer" in given and given.get("count", "all") == "all":
            refuse(f"{field}.or_fewer", _OR_FEWER)
        count: int | range | Literal["all", "same"]
        if "choose" in given:
            count = self._choice(f"{field}.choose", given["choose"], source, seat, earlier)
        else:
            count = _count(f"{field}.count", given["count"], source, earlier)
        return Cards(source, target, seat, to_seat, count, given.get("or_fewer", False), public)

    def _target(self, field: str, given: form.CardsEffect, source: Pile) -> Pile:
        if "to" not in given:
            refuse(field, _NEEDS_TO)
        target = self._pile(f"{field}.to", given["to"])
        if target is THE_STOCK:
            refuse(f"{field}.to", _TO_STOCK)
        if "to_seat" in given and not (source.per_seat and target.per_seat):
            refuse(f"{field}.to_seat", _NEEDLESS_TO_SEAT)
        if target is source and "to_seat" not in given:
            refuse(f"{field}.to", _NOWHERE)
        return target

    def _choice(
        self,
        field: str,
        given: int | form.Bounds,
        source: Pile,
        seat: str | int | None,
        earlier: Sequence[Effect],
    ) -> range:
        if earlier or not self.has_mover:
            refuse(field, _CHOOSE_FIRST)
        if not (seat == MOVER if source is THE_HAND else source.face == "up" and seat != EACH):
            refuse(field, _CHOOSE_WHERE)
        chosen = range(given, given + 1) if isinstance(given, int) else _range(field, given)
        if not chosen[-1]:
            refuse(field, _CHOOSE_NONE)
        return chosen

    def _pile(self, field: str, name: str) -> Pile:
        if name not in self.piles:
            refuse_unknown(field, _NO_PILE, name, self.piles)
        return self.piles[name]

    def _seat(self, field: str, given: str | int | None) -> str | int:
        if given is None and not self.has_mover:
            refuse(field, _NEEDS_SEAT)
        return MOVER if given is None else self._whose(f"{field}.seat", given, (EACH,))

    def _whose(self, field: str, given: str | int, also: Sequence[str]) -> str | int:
        names = [
            *[MOVER] * self.has_mover,
            *also,
            *(arg for arg, kind in self.args.items() if kind == "seat"),
        ]
        if given == 0 or (isinstance(given, str) and given not in names):
            refuse_unknown(field, _NO_SEAT, str(given), names)
        return given


def _count(
    field: str, given: int | Literal["all", "same"], source: Pile, earlier: Sequence[Effect]
) -> int | Literal["all", "same"]:
    if source is THE_HAND and given != "all":
        refuse(field, _HAND_COUNT)
    if given == "same" and not (earlier and isinstance(earlier[-1], Cards) and earlier[-1].seat != EACH):
        refuse(field, _SAME)
    return given
