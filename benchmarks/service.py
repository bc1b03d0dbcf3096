"""Holds Guandan tables on `fairdeal serve`, over loopback, and prints the figures as Markdown.

python benchmarks/service.py [--tables 600] [--seconds 60] [--abuse] [--database URL]
python benchmarks/service.py --shoe [--database URL]

With `--abuse` the tables then play on for as long again under each of one seat's abuses.
With `--shoe` it plays one shoe of blackjack instead, and shows what each call costs as the deal grows.
"""

import argparse
import asyncio
import gc
import json
import math
import sys
import time
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

import uvloop
from measure import BenchmarkError, against, machine, resident_bytes, table
from service_abuse import ABUSE_METHOD, ABUSES, Abuser
from service_client import Connection, Seat, serving
from service_shoe import measure_shoe, report_shoe

from fairdeal import verify
from fairdeal.games.guandan.patterns import rank_of

MOVE_SECONDS = 2
# About as many moves as the tables' way of playing needs for a deal.
DEAL_MOVES = 100
METHOD = (
    "Tables start at evenly spread points of a deal. Each moves every two seconds, and its four seats follow "
    "by long polls. A leader plays up to three cards of a rank, and the others pass. When a deal ends, its "
    "five bundles are downloaded while the table starts a new match. A move is timed from when it was due to "
    "its answer. The load comes from the same machine. Memory is that of the service and its workers, read "
    "every second, without PostgreSQL's. Bundles are verified afterwards: a seat's against its receipt, "
    "and the public one for its proofs and rules."
)


class Match:
    def __init__(self, port: int, operator: Connection) -> None:
        self.port, self.operator = port, operator
        self.bundle = b""

    async def deal(self) -> "Match":
        created = await self.operator.call("/v1/matches", {"game": "guandan", "seats": list("abcd")})
        self.path = f"/v1/matches/{created['match']}"
        self.seats = [Seat(self.port, self.path, seat["seat"], seat["token"]) for seat in created["seats"]]
        await self.operator.fetch(f"{self.path}/lock", {})
        await asyncio.gather(*(seat.take_cards() for seat in self.seats))
        self.hands = [seat.player.hand for seat in self.seats]
        self.dealt = max(seat.player.status.next_index for seat in self.seats)
        self.status = await self.operator.call(self.path)
        return self

    def hang_up(self) -> None:
        for link in (self.operator, *(seat.link for seat in self.seats)):
            link.close()

    @property
    def offers(self) -> list[dict[str, Any]]:
        return [offer for offer in self.status["moves"] if offer["seat"] is not None]

    async def move(self) -> None:
        seat, actions = self.offers[0]["seat"], self.offers[0]["actions"]
        move = {"seat": seat, "action": "pass", "auto": True}
        if "pass" not in actions:
            hand, rank = self.hands[seat], rank_of(self.hands[seat][0])
            cards = [face for face in hand if rank_of(face) == rank][:3]
            for face in cards:
                hand.remove(face)
            pattern = ("single", "pair", "triple")[len(cards) - 1]
            move |= {"action": "play", "cards": cards, "args": {"pattern": pattern, "rank": rank}}
        self.status = await self.operator.call(f"{self.path}/moves", move)


@dataclass
class Load:
    port: int
    token: str
    moves: list[tuple[float, float]] = field(default_factory=list)
    """When each was due, from the start, and how long it took."""
    start: float = 0
    errors: Counter[str] = field(default_factory=Counter)
    ended: list[Match] = field(default_factory=list)
    peak: int = 0
    followers: dict[Match, list[asyncio.Task[None]]] = field(default_factory=dict)

    async def run(self, tables: int, seconds: int, server: int, abuser: Abuser | None) -> None:
        watcher = asyncio.create_task(self._watch_memory(server))
        matches = []
        for first in range(0, tables, 20):
            numbers = range(first, min(first + 20, tables))
            # The stride keeps tables that end together from also moving together.
            matches += await asyncio.gather(*(self._prepare(n * 37 % DEAL_MOVES) for n in numbers))
        for match in matches:
            match.hang_up()
            self._follow(match)
            while not all(seat.later for seat in match.seats) and match.status["next_index"] > match.dealt:
                await asyncio.sleep(0.005)
        gc.freeze()
        # A collection here would be timed as if it were the service's.
        gc.disable()
        start = self.start = time.monotonic() + 1
        end = start + seconds * (1 + len(ABUSES) if abuser else 1)
        if abuser:
            abuser.begin(start + seconds, seconds)
        await asyncio.gather(
            *(self._play(m, start + n * MOVE_SECONDS / tables, end) for n, m in enumerate(matches))
        )
        for match, tasks in self.followers.items():
            for task in tasks if match not in self.ended else ():
                task.cancel()
        everyone = [task for tasks in self.followers.values() for task in tasks]
        results = await asyncio.gather(*everyone, return_exceptions=True)
        self.errors.update(repr(result) for result in results if isinstance(result, Exception))
        watcher.cancel()

    def times(self, phase: int, seconds: int) -> list[float]:
        return sorted(taken for due, taken in self.moves if due // seconds == phase)

    async def _prepare(self, moves: int) -> Match:
        match = await Match(self.port, Connection(self.port, self.token)).deal()
        for _ in range(moves):
            await match.move()
            if not match.offers:
                # Otherwise all the deals that ran short would end in the first two seconds.
                await match.operator.fetch(f"{match.path}/close", {})
                match.hang_up()
                match = await Match(self.port, match.operator).deal()
        return match

    def _follow(self, match: Match) -> None:
        self.followers[match] = [asyncio.create_task(seat.follow()) for seat in match.seats]

    async def _play(self, match: Match, due: float, end: float) -> None:
        try:
            while due < end:
                await asyncio.sleep(due - time.monotonic())
                if match.offers:
                    await match.move()
                    self.moves.append((due - self.start, time.monotonic() - due))
                if not match.offers:
                    await match.operator.fetch(f"{match.path}/close", {})
                    self.ended.append(match)
                    self.followers[match].append(asyncio.create_task(self._export(match)))
                    match = await Match(self.port, match.operator).deal()
                    self._follow(match)
                due += MOVE_SECONDS
        except (BenchmarkError, OSError, EOFError) as error:
            self.errors[repr(error)] += 1

    async def _export(self, match: Match) -> None:
        link = Connection(self.port, self.token)
        match.bundle = await link.fetch(f"{match.path}/bundle?deal=1")
        link.close()

    async def _watch_memory(self, server: int) -> None:
        while True:
            self.peak = max(self.peak, await asyncio.to_thread(resident_bytes, server))
            await asyncio.sleep(1)


def measure(
    tables: int, seconds: int, database: str | None, *, abuse: bool
) -> tuple[Load, list[Counter[str]]]:
    """The tables' figures, and the statuses that each abuse got."""
    with (
        serving(database) as (port, token, server),
        Abuser(port, token) if abuse else nullcontext() as abuser,
    ):
        load, longest = Load(port, token), seconds * (1 + len(ABUSES)) + 120 + 3 * tables
        uvloop.run(asyncio.wait_for(load.run(tables, seconds, server, abuser), longest))
        return load, abuser.answers() if abuser else []


def report(load: Load, seconds: int) -> bool:
    """Print the figures, and say whether the run was free of errors and every bundle verified."""
    if not load.moves:
        raise BenchmarkError(f"no move was answered: {dict(load.errors)}")
    moves, errors, megabytes = load.times(0, seconds), load.errors.total(), load.peak / 1e6
    p50, p99, worst = (percentile(moves, share) for share in (0.5, 0.99, 1))
    good = sum(seat.verdict() == "verified" for match in load.ended for seat in match.seats if seat.bundle)
    good += sum(verify(json.loads(m.bundle)).proofs_hold for m in load.ended if m.bundle)
    all_good = good == 5 * len(load.ended) > 0
    rows = [
        ("Moves", str(len(moves))),
        ("Errors", against(str(errors), "0", not errors)),
        ("Median move", f"{p50:.1f} ms"),
        ("99th percentile", against(f"{p99:.1f} ms", "100 ms", p99 <= 100)),
        ("Slowest move", f"{worst:.1f} ms"),
        ("Peak memory", against(f"{megabytes:.0f} MB", "500 MB", megabytes < 500)),
        ("Bundles that verify", against(f"{good} of {5 * len(load.ended)}", "all", all_good)),
    ]
    print(table(("Figure", "Result"), rows), METHOD, sep="\n\n")
    for error, count in load.errors.most_common(5):
        print(f"{count} times: {error}", file=sys.stderr)
    return all_good and not errors


def report_abuse(load: Load, seconds: int, answers: list[Counter[str]]) -> None:
    calm, rows = percentile(load.times(0, seconds), 0.99), []
    for phase, (abuse, statuses) in enumerate(zip(ABUSES, answers, strict=True), 1):
        p99 = percentile(load.times(phase, seconds), 0.99)
        got = ", ".join(f"{count} of {status}" for status, count in sorted(statuses.items()))
        rows.append((abuse, got, f"{p99:.1f} ms", against(f"{p99 / calm:.2f}", "2", p99 <= 2 * calm)))
    heads = ("One seat asks for", "Its answers", "The tables' 99th percentile", "Ratio")
    print("", table(heads, rows), ABUSE_METHOD, sep="\n\n")


def percentile(times: list[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * times[math.ceil(share * len(times)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, choices=range(1, 1001), metavar="1..1000", default=600)
    parser.add_argument("--seconds", type=int, choices=range(2, 601), metavar="2..600", default=60)
    parser.add_argument(
        "--database", metavar="URL", help="An empty PostgreSQL database. The default is SQLite."
    )
    parser.add_argument("--abuse", action="store_true", help="Then let one seat abuse each route in turn.")
    parser.add_argument("--shoe", action="store_true", help="Play one shoe of blackjack instead.")
    args = parser.parse_args()
    store = "PostgreSQL" if args.database else "SQLite"
    if args.shoe:
        print(f"One shoe of blackjack, on {store}. {machine()}.\n", flush=True)
        return 0 if report_shoe(measure_shoe(args.database)) else 1
    load, answers = measure(args.tables, args.seconds, args.database, abuse=args.abuse)
    print(f"{args.tables} Guandan tables for {args.seconds} s, on {store}. {machine()}.\n", flush=True)
    good = report(load, args.seconds)
    if answers:
        report_abuse(load, args.seconds, answers)
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
