"""Plays one shoe of blackjack on the service, and shows what each call costs as the deal grows."""

import asyncio
import json
import time
from collections import defaultdict
from statistics import median
from typing import Any

from measure import table
from service_client import Connection, Seat, serving

from fairdeal.games.shoes.blackjack import total_of

SHOE = {"game": "blackjack", "seats": list("abc"), "options": {"decks": 8, "cut": 95, "peek": False}}
SHOE_METHOD = (
    "Three seats hit until their hands are over, with no pause. Each runs a `Player`, which checks every "
    "update. The engine knows the cards from `moved` alone. A draw is timed from its move to the answer with "
    "its cards, so it includes the seats' commitments and reveals. Each figure is a median. The load comes "
    "from the same machine."
)


class Shoe:
    """An engine that plays one shoe of blackjack, and times its calls."""

    def __init__(self, port: int, token: str) -> None:
        self.port, self.operator = port, Connection(port, token)
        self.seconds: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self.places: dict[int | None, list[str]] = defaultdict(list)
        self.status: dict[str, Any] = {"batch": 0}

    async def run(self) -> None:
        created = await self.operator.call("/v1/matches", SHOE)
        self.path = f"/v1/matches/{created['match']}"
        self.seats = [Seat(self.port, self.path, seat["seat"], seat["token"]) for seat in created["seats"]]
        began = time.monotonic()
        await asyncio.gather(self._play(), *(seat.play() for seat in self.seats))
        self.whole, self.batches = time.monotonic() - began, self.status["batch"]
        began = time.monotonic()
        await self.operator.fetch(f"{self.path}/lock", {})
        self.next_lock = time.monotonic() - began

    async def _play(self) -> None:
        self.status = await self.operator.call(f"{self.path}/lock?wait=30", {})
        while self.status["phase"] == "play":
            offers = {offer["seat"]: offer["actions"] for offer in self.status["moves"]}
            if "bet" in offers.get(0, ()):
                await self._probe()
                for seat in offers:
                    await self._move("A bet", seat, "bet", amount=1)
                await self._move("A draw", None, "deal")
            elif hitting := [seat for seat, actions in offers.items() if "hit" in actions]:
                await self._move("A draw", hitting[0], "hit")
            else:
                hands = [cards for seat, cards in self.places.items() if seat is not None]
                live = any(total_of(cards)[0] == 21 and len(cards) > 2 for cards in hands)
                draws = live and total_of(self.places[None])[0] < 17
                await self._move("A draw" if draws else "", None, "draw" if draws else "stand")
        await self.operator.fetch(f"{self.path}/close", {})

    async def _move(self, kind: str, seat: int | None, action: str, **args: int) -> None:
        move = {"seat": seat, "action": action, "args": args, "auto": True}
        self.status = json.loads(await self._timed(kind, "moves?wait=30", move))
        for moved in self.status["moved"]:
            if moved["source"] == "stock":
                self.places[moved["target_seat"]] += moved["cards"]
            else:
                self.places[moved["source_seat"]].clear()

    async def _probe(self) -> None:
        last = self.status["next_index"] - 1
        await self._timed("A poll that reads the database", f"seats/0/updates?start={last}")
        await self._timed("A read of `moved`", f"moved?start={last}")
        if self.status["batch"] > 1:
            stale = {"type": "move", "match": self.status["match"], "deal": 1, "index": 1, "action": "pass"}
            await self._timed(
                "Refusing a late move", "seats/0/messages", {**stale, "cards": [], "args": {}}, b"409"
            )
        await self._timed("Refusing a move not on offer", "moves", {"seat": 0, "action": "hit"}, b"409")
        broken = {"seat": 0, "action": "bet", "args": {"amount": "all"}}
        await self._timed("Refusing a move that breaks a rule", "moves", broken, b"409")

    async def _timed(self, kind: str, route: str, body: object = None, status: bytes = b"200") -> bytes:
        began = time.monotonic()
        answer = await self.operator.fetch(f"{self.path}/{route}", body, status)
        if kind:
            self.seconds[kind].append((self.status["batch"], time.monotonic() - began))
        return answer


def measure_shoe(database: str | None) -> Shoe:
    with serving(database) as (port, token, _):
        shoe = Shoe(port, token)
        asyncio.run(asyncio.wait_for(shoe.run(), 300))
    return shoe


def report_shoe(shoe: Shoe) -> bool:
    """Print the figures, and say whether every seat's bundle verified."""

    def quarter(times: list[tuple[int, float]], number: int) -> str:
        within = [seconds for batch, seconds in times if 4 * (batch - 1) // shoe.batches == number]
        return f"{1000 * median(within):.1f} ms"

    rows = [(kind, *(quarter(times, n) for n in range(4))) for kind, times in sorted(shoe.seconds.items())]
    good = sum(seat.verdict() == "verified" for seat in shoe.seats)
    summary = (
        f"The shoe took {shoe.batches} batches and {shoe.whole:.1f} s, with its bundles. The next lock took "
        f"{1000 * shoe.next_lock:.0f} ms. Bundles that verify: {good} of {len(shoe.seats)}."
    )
    heads = ("Call", "First quarter", "Second", "Third", "Last")
    print(table(heads, rows), summary, SHOE_METHOD, sep="\n\n")
    return good == len(shoe.seats)
