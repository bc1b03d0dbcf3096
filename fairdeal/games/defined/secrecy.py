"""Whether a definition can be dealt at a blind table, as `spec/blind.md` says under "Which games".

Shares stand in the public log. So a card that one seat has seen can reach no other eyes, unless that seat
makes it public by a move of its own.
"""

from enum import IntEnum

from fairdeal.games.defined.rules import MOVER, THE_HAND, THE_STOCK, Cards, Pile, Rule, Rules, Standing


class _Mark(IntEnum):
    """Who may have seen a place's cards privately: nobody, only the seat whose place it is, or any seat."""

    CLEAN = 0
    OWN = 1
    FOREIGN = 2


def obstacle(rules: Rules) -> Rule | None:
    """An action that could show a seat's hidden card without that seat's own public move."""
    marks = dict.fromkeys([THE_STOCK, *rules.piles], _Mark.CLEAN) | {THE_HAND: _Mark.OWN}
    # One that does so by itself is the better one to name.
    return _first_obstacle(rules, marks) or _first_obstacle(rules, _raised(rules, marks))


def _first_obstacle(rules: Rules, marks: dict[Pile, _Mark]) -> Rule | None:
    for rule in rules.actions.values():
        viewer_may_be_out = rule.by == "any"
        for effect in rule.effects:
            if isinstance(effect, Standing):
                viewer_may_be_out |= effect.kind == "out"
            elif isinstance(effect, Cards):
                private_show = effect.target is None and not effect.public
                if _exposes(effect, marks[effect.source]) or (private_show and viewer_may_be_out):
                    return rule
    return None


def _raised(rules: Rules, marks: dict[Pile, _Mark]) -> dict[Pile, _Mark]:
    effects = [effect for rule in rules.actions.values() for effect in rule.card_effects]
    while True:
        before = dict(marks)
        for effect in effects:
            pile = effect.target or effect.source
            if effect.public or pile.face != "down":
                continue
            brought = _Mark.OWN if effect.target is None else marks[effect.source]
            if brought:
                marks[pile] = max(marks[pile], brought if _stays_with_its_seat(effect) else _Mark.FOREIGN)
        if marks == before:
            return marks


def _exposes(effect: Cards, source: _Mark) -> bool:
    if source is _Mark.CLEAN or not (effect.public or effect.target in (None, THE_HAND)):
        return False
    by_its_seat = effect.seat == MOVER if effect.public else _stays_with_its_seat(effect)
    return source is _Mark.FOREIGN or not by_its_seat


def _stays_with_its_seat(effect: Cards) -> bool:
    same_seat = effect.to_seat is None or (isinstance(effect.to_seat, str) and effect.to_seat == effect.seat)
    return (effect.target or effect.source).per_seat and same_seat
