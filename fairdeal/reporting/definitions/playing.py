"""A definition's piles, actions and conditions. Each line starts with our words or with a plain name."""

from collections.abc import Iterator

from fairdeal.games.defined.rules import (
    ANY_NUMBER,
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
)
from fairdeal.reporting.layouts import card_count
from fairdeal.reporting.phrases import ITEMS, SENTENCES, quoted
from fairdeal.text import Text, plain

_AND = Text(" and ", "，且")
_OR = Text("; or ", "；或")
_THEN = Text("; then ", "；然后")

_TITLED = Text("{name} ({title})", "{name}（{title}）")
_PILE = Text("{name}: {whose}, {face}", "{name}：{whose}，{face}")
_OWNERS = {False: Text("the table's", "全桌共用"), True: Text("one for each seat", "每个座位各一份")}
_FACES = {"up": Text("face up", "正面朝上"), "down": Text("face down", "背面朝上")}
_REFILL = Text(
    "when a card is needed and the stock is empty, {pile} is shuffled into a new stock{kept}",
    "需要摸牌而牌库已空时，把{pile}重洗为新的牌库{kept}",
)
_KEPT = Text(", but for its top {count}", "，最上面的 {count}留下")

_ACTION = Text("{name}: by {who}, {often}.", "{name}：由{who}做出，{often}。")
_MOVERS = {
    "seat": Text("any seat that is in", "仍在局中的任一座位"),
    "any": Text("any seat, even one that is out", "任一座位（含已出局的）"),
    "table": Text("the table", "牌桌"),
}
_UNLIMITED = Text("any number of times", "次数不限")
_PER_SEAT = Text("at most {times} by each seat", "每个座位每局最多 {times}")
_PER_DEAL = Text("at most {times} in a deal", "全桌每局最多 {times}")
_ARGS = Text("It gives: {args}.", "须给出：{args}。")
_KINDS = {"seat": Text("a seat", "座位"), "number": Text("a number", "数字"), "word": Text("a word", "文字")}
_WHEN = Text("When: {conditions}.", "条件：{conditions}。")
_ALWAYS = Text("at any time", "任何时候")
_DOES = Text("Effect: {effects}.", "效果：{effects}。")
_NO_EFFECT = Text("it is only logged, and moves no card", "只作记录，不动牌")

_AFTER = Text("after {names}", "已有过 {names}")
_BEFORE = Text("before any {names}", "还没有过 {names}")
_AFTER_OWN = Text("after the seat's own {names}", "该座位已做过 {names}")
_BEFORE_OWN = Text("before the seat's own {names}", "该座位还没做过 {names}")
_SEATS_IN = Text("{number} seat{s} {be} in", "仍在局中的座位{number} 个")
_EMPTY_HANDS = Text(
    "{number} of the seats that are in {have} an empty hand", "仍在局中且没有手牌的座位{number} 个"
)
_STOCK = Text("the stock has {number} card{s}", "牌库中的牌{number} 张")
_ALL_MOVED = Text(
    "each seat that is in and not at rest has moved since cards last left the stock",
    "自上次从牌库出牌以来，每个仍在局中且未歇手的座位都已操作",
)

_THE_MOVER = Text("the mover", "操作者")
_THAT_SEAT = Text("that seat", "该座位")
_FOR_EACH = Text("for each seat that is in, {what}", "对每个仍在局中的座位，{what}")
_ARG_SEAT = Text("the seat given as {name}", "参数 {name} 所指的座位")
_PLACES_ON = Text("seat number {count} {way} {seat}", "{seat}{way}的第 {count} 个座位")
_FROM_AN_END = Text("seat number {count} counted from the {end}", "从{end}数起的第 {count} 个座位")
_OF_SEAT = Text("the {place} of {seat}", "{seat}的{place}")
_MOVES = Text("move {cards} from {source} to {target}{seen}", "从{source}取{cards}，放到{target}{seen}")
_SHOWS = Text("show {cards} in {source} to {viewer}", "把{source}中的{cards}亮给{viewer}")
_ALONE = Text("nobody but {seat}", "{seat}（别人看不到）")
_ROLLS = Text("roll {dice} for {title}, with {sides}", "为{title}掷 {dice}，{sides}")
_STANDINGS = {
    "out": Text("put {seat} out", "{seat}出局"),
    "rest": Text("put {seat} at rest, so that no round waits for it", "{seat}歇手，之后各轮不再等它操作"),
}


def pile_line(pile: Pile) -> Text:
    face = _FACES[pile.face or "down"]
    return _PILE.fill(name=_titled(pile.name, pile.title), whose=_OWNERS[pile.per_seat], face=face)


def refill_line(rules: Rules, refill: Refill) -> Text:
    [pile] = (pile for pile in rules.piles if pile.name == refill.place.name)
    kept = _KEPT.fill(count=card_count(refill.keep)) if refill.keep else ""
    return _REFILL.fill(pile=quoted(pile.title), kept=kept)


def action_line(rule: Rule) -> Text:
    limits = [
        text.fill(times=Text("once" if most == 1 else f"{most} times", f"{most} 次"))
        for text, most in ((_PER_SEAT, rule.per_seat), (_PER_DEAL, rule.per_deal))
        if most
    ]
    name, often = _titled(rule.action.name, rule.action.title), _AND.join(limits or [_UNLIMITED])
    sentences = [_ACTION.fill(name=name, who=_MOVERS[rule.by], often=often)]
    if rule.args:
        args = (_TITLED.fill(name=arg, title=_KINDS[kind]) for arg, kind in rule.args.items())
        sentences.append(_ARGS.fill(args=ITEMS.join(args)))
    effects = [effect_line(effect, has_mover=rule.by != "table") for effect in rule.effects]
    sentences.append(_WHEN.fill(conditions=_OR.join(map(condition, rule.when)) if rule.when else _ALWAYS))
    sentences.append(_DOES.fill(effects=_THEN.join(effects or [_NO_EFFECT])))
    return SENTENCES.join(sentences)


def condition(guards: Guards) -> Text:
    return _AND.join(list(_guards(guards)) or [_ALWAYS])


def effect_line(effect: Effect, *, has_mover: bool) -> Text:
    if isinstance(effect, Roll):
        return _roll(effect)
    seat = _seat(effect.seat, _THE_MOVER if has_mover else None)
    told = _cards(effect, seat) if isinstance(effect, Cards) else _STANDINGS[effect.kind].fill(seat=seat)
    return _FOR_EACH.fill(what=told) if effect.seat == EACH else told


def _titled(name: str, title: Text) -> Text:
    return plain(name) if title == plain(name) else _TITLED.fill(name=name, title=quoted(title))


def _guards(guards: Guards) -> Iterator[Text]:
    for text, names in (
        (_AFTER, guards.after),
        (_BEFORE, guards.before),
        (_AFTER_OWN, guards.after_own),
        (_BEFORE_OWN, guards.before_own),
    ):
        if names:
            between = Text(" and ", " 和 ") if text in (_AFTER, _AFTER_OWN) else Text(" or ", " 或 ")
            yield text.fill(names=between.join(map(plain, sorted(names))))
    for text, bounds in (
        (_SEATS_IN, guards.seats_in),
        (_EMPTY_HANDS, guards.empty_hands),
        (_STOCK, guards.stock),
    ):
        if bounds != ANY_NUMBER:
            yield _counted(text, bounds)
    if guards.all_moved:
        yield _ALL_MOVED


def _counted(text: Text, bounds: range) -> Text:
    """The words agree with the last number that is said."""
    one = (bounds[0] if bounds[0] and bounds[-1] == ANY_NUMBER[-1] else bounds[-1]) == 1
    forms = {"s": "", "be": "is", "have": "has"} if one else {"s": "s", "be": "are", "have": "have"}
    return text.fill(number=_bounds(bounds), **forms)


def _bounds(bounds: range) -> Text:
    least, most = bounds[0], bounds[-1]
    if least == most:
        return Text(f"exactly {least}", f"恰好 {least}")
    if most == ANY_NUMBER[-1] and least:
        return Text(f"at least {least}", f"至少 {least}")
    return (
        Text(f"{least} to {most}", f" {least} 到 {most}")
        if least
        else Text(f"at most {most}", f"至多 {most}")
    )


def _seat(whose: str | int | None, counted_from: Text | None) -> Text:
    if whose is None or whose == EACH:
        return _THAT_SEAT
    if isinstance(whose, str):
        return _THE_MOVER if whose == MOVER else _ARG_SEAT.fill(name=whose)
    if counted_from is None:
        end = Text("lowest", "最小号") if whose > 0 else Text("highest", "最大号")
        return _FROM_AN_END.fill(count=abs(whose), end=end)
    way = Text("after", "之后") if whose > 0 else Text("before", "之前")
    return _PLACES_ON.fill(count=abs(whose), way=way, seat=counted_from)


def _cards(effect: Cards, seat: Text) -> Text:
    source, cards = _place(effect.source, seat), _how_many(effect)
    other = seat if effect.to_seat is None else _seat(effect.to_seat, seat)
    if effect.target is None:
        viewer = Text("all", "所有人") if effect.public else _ALONE.fill(seat=other)
        return _SHOWS.fill(cards=cards, source=source, viewer=viewer)
    seen = Text(", for all to see", "，所有人可见") if effect.public else Text(", hidden", "，不公开")
    return _MOVES.fill(cards=cards, source=source, target=_place(effect.target, other), seen=seen)


def _place(pile: Pile, seat: Text) -> Text:
    name = pile.title if pile in (THE_STOCK, THE_HAND) else quoted(pile.title)
    return _OF_SEAT.fill(place=name, seat=seat) if pile.per_seat else name


def _how_many(effect: Cards) -> Text:
    count = effect.how_many
    if isinstance(count, range):
        return _counted(Text("{number} card{s} of the mover's choice", "操作者自选的{number} 张牌"), count)
    if count == "all":
        return Text("all the cards", "所有牌")
    if count == "same":
        cards = Text("the same number of cards", "同样多的牌")
    elif effect.source is THE_STOCK:
        cards = Text("{count}", " {count}牌").fill(count=card_count(count))
    else:
        cards = Text("the top {count}", "最上面的 {count}牌").fill(count=card_count(count))
    fewer = Text("{cards} (or as many as there are)", "{cards}（不够则有多少算多少）")
    return fewer.fill(cards=cards) if effect.or_fewer else cards


def _roll(roll: Roll) -> Text:
    if isinstance(roll.sides, int):
        sides = Text(f"{roll.sides} sides", f"有 {roll.sides} 面")
    elif roll.sides == "seats":
        sides = Text("a side for each dealt seat", "每个参与的座位各占一面")
    else:
        labels = ITEMS.join(quoted(plain(label)) for label in roll.sides)
        sides = Text("the sides {labels}", "各面为{labels}").fill(labels=labels)
    dice = Text("a die" if roll.dice == 1 else f"{roll.dice} dice", f"{roll.dice} 颗骰子")
    return _ROLLS.fill(dice=dice, title=quoted(roll.title), sides=sides)
