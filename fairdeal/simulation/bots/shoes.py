"""Simulated players for blackjack and baccarat, and a house that keeps its rules."""

from random import Random

from fairdeal.games.shoes import baccarat, blackjack
from fairdeal.games.shoes.shoe import DEAL, LEAVE, PASS, ShoeProcedure, faces_of
from fairdeal.games.table import Offers
from fairdeal.simulation.bots.base import Choice

_ROUNDS = 6
"""After this many, seats start to leave, so that a demo need not play a whole shoe."""


def choose(deal: ShoeProcedure, offers: Offers, rng: Random) -> Choice:
    if any(LEAVE in actions for actions in offers.values()):
        return _between_rounds(deal, offers, rng)
    if isinstance(deal, baccarat.BaccaratProcedure):
        return Choice(None, deal.due().name)
    assert isinstance(deal, blackjack.BlackjackProcedure)
    insurers = [seat for seat, actions in offers.items() if blackjack.INSURE in actions]
    if insurers and rng.random() < 0.3:
        return Choice(rng.choice(insurers), blackjack.INSURE.name, args={"amount": 5})
    if hand := deal.hand_in_play:
        return Choice(hand.seat, _decide(hand, offers, rng))
    if blackjack.BLACKJACK in offers[None]:
        has_it = blackjack.total_of(faces_of(deal.places[blackjack.HOUSE]))[0] == 21
        return Choice(None, (blackjack.BLACKJACK if has_it else blackjack.NO_BLACKJACK).name)
    return Choice(None, (blackjack.DRAW if deal.house_must_draw() else blackjack.STAND).name)


def _between_rounds(deal: ShoeProcedure, offers: Offers, rng: Random) -> Choice:
    if None in offers:
        return Choice(None, DEAL.name)
    staying = deal.table.seats_in()
    seat = rng.choice([seat for seat in staying if seat not in deal.bets] or staying)
    if deal.round >= _ROUNDS and rng.random() < 0.5:
        return Choice(seat, LEAVE.name)
    if rng.random() < 0.1:
        return Choice(seat, PASS.name)
    args: dict[str, int | str] = {"amount": rng.choice((10, 25, 100))}
    if deal.bet is baccarat.BET:
        args["on"] = rng.choice(("player", "banker", "tie"))
    return Choice(seat, deal.bet.name, args=args)


def _decide(hand: blackjack.Hand, offers: Offers, rng: Random) -> str:
    wishes = (
        (blackjack.SPLIT, rng.random() < 0.8),
        (blackjack.DOUBLE, hand.total in (9, 10, 11)),
        (blackjack.SURRENDER, hand.total in (15, 16) and rng.random() < 0.3),
        (blackjack.HIT, hand.total < 17),
    )
    return next((a for a, wished in wishes if wished and a in offers[hand.seat]), blackjack.STAND).name
