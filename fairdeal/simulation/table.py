"""A whole table in one process: a dealer, a `Player` for each seat, and bots that choose their moves."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from fairdeal.core.messages import Mode, PlayerMessage, Update
from fairdeal.dealer.dealer import Dealer, Seat, Step
from fairdeal.dealer.keys import DealerKey
from fairdeal.dealer.private_deal import PrivateDeal
from fairdeal.errors import DealerFault
from fairdeal.games.base import Options
from fairdeal.games.catalog import AnyDefinition, create_game
from fairdeal.games.table import END, WantsMove, find_offer
from fairdeal.player.player import Player
from fairdeal.simulation import bots
from fairdeal.simulation.bots.base import Choice


class Entropy:
    """Bytes that follow from a seed, or the system's when there is none. Never for real play."""

    def __init__(self, seed: str | None) -> None:
        self._seed = seed
        self._calls = 0

    def __call__(self, count: int) -> bytes:
        if self._seed is None:
            return os.urandom(count)
        self._calls += 1
        return hashlib.shake_256(f"{self._calls}/{self._seed}".encode(errors="replace")).digest(count)

    def branch(self, name: str) -> "Entropy":
        return Entropy(None if self._seed is None else f"{self._seed}/{name}")


class SimulatedDealer(Dealer):
    """An honest dealer on injected randomness, which lets the bots see its table."""

    def __init__(
        self,
        key: DealerKey,
        game: str | Mapping[str, Any],
        seats: Sequence[Seat | str],
        options: Options,
        entropy: Entropy,
        mode: Mode = "dealer",
    ) -> None:
        self.entropy = entropy
        super().__init__(key, game, seats, options, mode=mode)

    @property
    def private(self) -> PrivateDeal:
        assert self._current is not None
        return self._current

    def _random(self, count: int) -> bytes:
        return self.entropy(count)


class SimulatedPlayer(Player):
    entropy = Entropy(None)

    def _random(self, count: int) -> bytes:
        return self.entropy(count)


class SimulatedTable:
    """Plays a match. Dishonest tables are subclasses, with `dealer_type` or a step replaced.

    Seats in `offline` get nothing and answer nothing, and catch up when they are taken out of it.
    """

    dealer_type: type[SimulatedDealer] = SimulatedDealer

    def __init__(
        self,
        game: str | AnyDefinition,
        seats: int | None = None,
        options: Options | None = None,
        seed: str | None = None,
        *,
        key: DealerKey | None = None,
        earlier: Sequence[str] = (),
        mode: Mode = "dealer",
    ) -> None:
        about = create_game(game, options or {}).about
        count = min(max(4, about.least_seats), about.most_seats) if seats is None else seats
        self.entropy = Entropy(seed)
        self.rng = Random(self.entropy.branch("bots")(32))
        self.key = key or DealerKey(self.entropy.branch("key")(32))
        labels = [f"Player {seat}" for seat in range(count)]
        self.dealer = self.dealer_type(
            self.key, game, labels, options or {}, self.entropy.branch("dealer"), mode
        )
        self.players: dict[int, Player] = {}
        for seat in range(count):
            player = self.players[seat] = SimulatedPlayer(seat, earlier=earlier if seat == 0 else ())
            player.entropy = self.entropy.branch(f"seat {seat}")
        self.receipts = dict.fromkeys(self.players, "")
        self.journal = ""
        self.offline: set[int] = set()
        self.gone: set[int] = set()
        """Seats whose player caught the dealer out and left. Their moves are automatic from then on."""
        self._missed: dict[int, list[Update]] = {seat: [] for seat in self.players}
        self._inbox: list[tuple[int, PlayerMessage]] = []
        self._started = False

    def play(self, deals: int) -> "SimulatedTable":
        """Play this many more deals, or fewer if the match ends."""
        for _ in range(deals):
            if self.dealer.status.phase != "over":
                self.play_deal()
        return self

    def play_deal(self, seats: Iterable[int] | None = None) -> None:
        self.start_deal(seats)
        while self.advance():
            pass

    def start_deal(self, seats: Iterable[int] | None = None) -> None:
        if not self._started:
            self._started = True
            self.deliver(self.dealer.start())
        self.deliver(self.dealer.lock(seats))

    def advance(self) -> bool:
        """Make the deal's next step. False once it has ended."""
        phase = self.dealer.status.phase
        if phase in ("commit", "reveal"):
            self.collect()
            self.deliver(self.dealer.seal() if phase == "commit" else self.dealer.order())
        elif phase in ("keys", "shuffle", "share"):
            if not self.relay():
                self.deliver(self.dealer.stall())
        elif phase == "play":
            self.relay()
            self.make(self.choose())
        elif phase == "close":
            self.deliver(self.dealer.close())
        return phase not in ("lock", "over")

    def collect(self) -> None:
        """Hand the dealer the commitments or reveals that have been sent."""
        inbox, self._inbox = self._inbox, []
        for seat, message in inbox:
            if message["type"] == self.dealer.status.phase and self.accepts(seat, message):
                self.deliver(self.dealer.receive(seat, message))

    def relay(self) -> bool:
        """Hand the dealer one seat's key, shuffle or shares after another. False if none has come."""
        relayed = False
        while waiting := [item for item in self._inbox if item[1]["type"] in ("key", "shuffle", "shares")]:
            self._inbox.remove(waiting[0])
            if self.accepts(*waiting[0]):
                self.deliver(self.dealer.receive(*waiting[0]))
                relayed = True
                if self.dealer.status.phase != "play":
                    break
        return relayed

    def accepts(self, seat: int, message: PlayerMessage) -> bool:
        """Whether a player's message, other than a move, reaches the dealer."""
        return True

    def choose(self) -> Choice:
        log = self.dealer.private.log
        assert log.procedure is not None and isinstance(log.request, WantsMove)
        choice = bots.choose(log.procedure, log.request.offers, self.rng)
        action = find_offer(log.request.offers, choice.seat, choice.action)
        if log.match.blind and choice.seat is not None and action and action.chooses_from_hand:
            # The dealer's table has no faces to choose by, so the seat looks at its own hand.
            return replace(choice, cards=self.rng.sample(self.players[choice.seat].hand, len(choice.cards)))
        return choice

    def make(self, choice: Choice) -> None:
        seat = choice.seat
        if seat is None and choice.action == END.name:
            self.deliver(self.dealer.close())
        elif seat is None or seat in self.offline | self.gone:
            self.deliver(self.dealer.move(seat, choice.action, choice.cards, choice.args, auto=True))
        else:
            reply = self.players[seat].move(choice.action, choice.cards, choice.args)
            self.receipts[seat] += reply.save
            self.deliver(self.dealer.receive(seat, reply.send[0]))

    def deliver(self, step: Step) -> None:
        self.journal += step.save
        if not step.updates:
            return
        for seat, missed in self._missed.items():
            updates = [update for update in step.updates if update["seat"] == seat]
            if seat in self.offline:
                missed += updates
            else:
                self.catch_up(seat)
                self.send(seat, updates)

    def catch_up(self, seat: int) -> None:
        self.offline.discard(seat)
        if self._missed[seat]:
            self.send(seat, self._missed[seat], late=True)
            self._missed[seat].clear()

    def send(self, seat: int, updates: Sequence[Update], *, late: bool = False) -> None:
        if seat in self.gone:
            return
        self._inbox = [item for item in self._inbox if item[0] != seat]
        try:
            reply = self.players[seat].receive(updates, late=late)
        except DealerFault as fault:
            self.receipts[seat] += fault.save
            self.gone.add(seat)
        else:
            self.receipts[seat] += reply.save
            self._inbox += [(seat, message) for message in reply.send]
