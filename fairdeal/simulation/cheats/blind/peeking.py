"""Moves that would make seat 0's device give a share which the rules do not call for."""

from collections.abc import Iterator
from typing import ClassVar

from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.messages import Choice, MoveEntry, to_base64
from fairdeal.games.defined.procedure import DefinedProcedure
from fairdeal.games.defined.rules import THE_HAND, Cards, Rule
from fairdeal.simulation.cheats.base import ACCOMPLICE, VICTIM
from fairdeal.simulation.cheats.blind.base import BlindCheat, draws_cards
from fairdeal.text import Text


class Peek(BlindCheat):
    description = Text(
        "the dealer logs a show of seat 0's card, or a draw, that the definition forbids",
        "发牌方记下玩法定义不允许的亮牌（亮座位 0 的牌）或摸牌",
    )
    ways: ClassVar[tuple[str, ...]] = ("automatic show", "forged show", "forbidden draw")

    def play_dishonestly(self) -> bool:
        way = self.rng.choice(self.ways)
        self.start_deal()
        while self.advance():
            deal = self.log.procedure
            if self.log.phase == "play" and isinstance(deal, DefinedProcedure):
                auto = way == "automatic show"
                moves = self._draws(deal) if way == "forbidden draw" else self._shows(deal, auto=auto)
                if move := next(moves, None):
                    return self.end_with([move])
        return False

    def _shows(self, deal: DefinedProcedure, *, auto: bool) -> Iterator[MoveEntry]:
        first_batch = self.log.batches[0].slots
        hidden = [c.slot for c in deal.table.hands[VICTIM] if not c.public and c.slot in first_batch]
        for rule in sorted(_plain_rules(deal), key=lambda rule: rule.action.name != "show"):
            action = rule.action
            bares = any(isinstance(e, Cards) and e.public and e.source is THE_HAND for e in rule.effects)
            count = max(action.least, 1)
            if bares and len(hidden) >= count and deal.offers.is_open(rule, VICTIM):
                move = _move(VICTIM, action.name, auto=auto)
                if action.chooses_from_hand:
                    move["cards"] = self.rng.sample(self.log.match.game.faces, count)
                    move["choice"] = self._made_up_shares(sorted(hidden[:count]))
                yield move

    def _made_up_shares(self, slots: list[int]) -> Choice:
        """The others lack seat 0's key, so they can only prove shares under one of their own."""
        deck, key = joint_deck(self.log.batches[0]), self.key_of(ACCOMPLICE)
        ciphertexts = deck.ciphertexts(slots)
        points = key.shares_of(ciphertexts)
        proof = key.prove_shares(deck.positions(slots), ciphertexts, points, self.entropy)
        return {"slots": slots, "points": to_base64(points), "proofs": to_base64(proof)}

    def _draws(self, deal: DefinedProcedure) -> Iterator[MoveEntry]:
        for rule in _plain_rules(deal):
            mover = None if rule.by == "table" else ACCOMPLICE
            if draws_cards(rule) and not rule.action.most and not deal.offers.is_open(rule, mover):
                yield _move(mover, rule.action.name, auto=mover is None)


def _plain_rules(deal: DefinedProcedure) -> list[Rule]:
    return [rule for rule in deal.rules.actions.values() if not rule.action.args]


def _move(seat: int | None, action: str, *, auto: bool) -> MoveEntry:
    return {
        "type": "move",
        "seat": seat,
        "action": action,
        "cards": [],
        "args": {},
        "hidden": None,
        "auto": auto,
    }
