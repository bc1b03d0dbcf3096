"""Holds Guandan tables on `fairdeal serve`, over loopback, and prints the figures as Markdown.

python benchmarks/service.py [--tables 200] [--seconds 60] [--database URL]
python benchmarks/service.py --shoe [--database URL]

With `--shoe` it plays one shoe of blackjack instead, and shows what each call costs as the deal grows.
"""

import argparse
import asyncio
import gc
import json
import math
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from measure import BenchmarkError, against, machine, resident_bytes, table

from fairdeal import Player, verify
from fairdeal.games.guandan.patterns import rank_of
from fairdeal.games.shoes.blackjack import total_of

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
SHOE = {"game": "blackjack", "seats": list("abc"), "options": {"decks": 8, "cut": 95, "peek": False}}
SHOE_METHOD = (
    "Three seats hit until their hands are over, with no pause. Each runs a `Player`, which checks every "
    "update. The engine knows the cards from `moved` alone. A draw is timed from its move to the answer with "
    "its cards, so it includes the seats' commitments and reveals. Each figure is a median. The load comes "
    "from the same machine."
)


class Connection:
    """The least of HTTP/1.1, since the load shares the processor with the service."""

    def __init__(self, port: int, token: str) -> None:
        self._port, self._token = port, token
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: object = None, status: bytes = b"200") -> bytes:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        headers = f"Host: localhost\r\nAuthorization: Bearer {self._token}\r\nContent-Length: {len(text)}"
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{text}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if head[9:12] != status:
            raise BenchmarkError(f"{head[9:12].decode()} {answer.decode().strip()}")
        return answer

    async def call(self, path: str, body: object = None) -> Any:
        return json.loads(await self.fetch(path, body))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Seat:
    """Runs a `Player` until the cards are dealt. Later updates are only kept, and checked afterwards."""

    def __init__(self, port: int, match: str, number: int, token: str) -> None:
        self.link, self.path = Connection(port, token), f"{match}/seats/{number}"
        self.player, self.receipt = Player(number), ""
        self.later: list[bytes] = []
        self.bundle = b""

    async def take_cards(self) -> None:
        while not self.player.hand:
            await self._answer()

    async def play(self) -> None:
        """Run the `Player` through a whole deal, as fresh draws need."""
        while self.player.status.phase != "lock" or not self.player.status.deal:
            await self._answer()
        self.bundle = await self.link.fetch(f"{self.path}/bundle?deal=1")

    async def follow(self) -> None:
        start, kind = self.player.status.next_index, ""
        while kind != "close":
            self.later.append(await self._poll(start))
            for update in json.loads(self.later[-1])["updates"]:
                start, kind = update["index"] + 1, update["entry"]["type"]
        self.bundle = await self.link.fetch(f"{self.path}/bundle?deal=1")
        self.link.close()

    def verdict(self) -> str:
        saved = (self.player.receive(json.loads(answer)["updates"]).save for answer in self.later)
        return verify(json.loads(self.bundle), self.receipt + "".join(saved)).verdict

    async def _answer(self) -> None:
        reply = self.player.receive(json.loads(await self._poll(self.player.status.next_index))["updates"])
        self.receipt += reply.save
        for message in reply.send:
            await self.link.fetch(f"{self.path}/messages", message)

    async def _poll(self, start: int) -> bytes:
        return await self.link.fetch(f"{self.path}/updates?start={start}&wait=25")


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
    moves: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    ended: list[Match] = field(default_factory=list)
    peak: int = 0
    followers: dict[Match, list[asyncio.Task[None]]] = field(default_factory=dict)

    async def run(self, tables: int, seconds: int, server: int) -> None:
        watcher = asyncio.create_task(self._watch_memory(server))
        matches = []
        for first in range(0, tables, 4):
            numbers = range(first, min(first + 4, tables))
            # The stride keeps tables that end together from also moving together.
            matches += await asyncio.gather(*(self._prepare(n * 37 % DEAL_MOVES) for n in numbers))
        for match in matches:
            match.operator.close()
            for seat in match.seats:
                seat.link.close()
            self._follow(match)
            while not all(seat.later for seat in match.seats) and match.status["next_index"] > match.dealt:
                await asyncio.sleep(0.005)
        gc.freeze()
        start = time.monotonic() + 1
        await asyncio.gather(
            *(
                self._play(m, start + n * MOVE_SECONDS / tables, start + seconds)
                for n, m in enumerate(matches)
            )
        )
        for match, tasks in self.followers.items():
            for task in tasks if match not in self.ended else ():
                task.cancel()
        everyone = [task for tasks in self.followers.values() for task in tasks]
        results = await asyncio.gather(*everyone, return_exceptions=True)
        self.errors.update(repr(result) for result in results if isinstance(result, Exception))
        watcher.cancel()

    async def _prepare(self, moves: int) -> Match:
        match = await Match(self.port, Connection(self.port, self.token)).deal()
        for _ in range(moves):
            if match.offers:
                await match.move()
        return match

    def _follow(self, match: Match) -> None:
        self.followers[match] = [asyncio.create_task(seat.follow()) for seat in match.seats]

    async def _play(self, match: Match, due: float, end: float) -> None:
        try:
            while due < end:
                await asyncio.sleep(due - time.monotonic())
                if match.offers:
                    await match.move()
                    self.moves.append(time.monotonic() - due)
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


@contextmanager
def serving(database: str | None) -> Iterator[tuple[int, str, int]]:
    """A new service's port, its operator's token and its process id."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as data:
        command = [str(Path(sys.executable).with_name("fairdeal")), "serve", "--data", data, "--port", "0"]
        env = {**os.environ, "FAIRDEAL_DATABASE": database or ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
            try:
                if not (server.stdout and (line := server.stdout.readline())):
                    raise BenchmarkError("the service did not start")
                port = int(json.loads(line)["url"].rpartition(":")[2])
                yield port, Path(data, "operator.token").read_text().strip(), server.pid
            finally:
                server.terminate()


def measure(tables: int, seconds: int, database: str | None) -> Load:
    with serving(database) as (port, token, server):
        load = Load(port, token)
        asyncio.run(asyncio.wait_for(load.run(tables, seconds, server), seconds + 120 + 3 * tables))
    return load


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


def report(load: Load) -> bool:
    """Print the figures, and say whether the run was free of errors and every bundle verified."""
    if not load.moves:
        raise BenchmarkError(f"no move was answered: {dict(load.errors)}")
    moves, errors, megabytes = sorted(load.moves), load.errors.total(), load.peak / 1e6
    p50, p99, worst = (1000 * moves[math.ceil(share * len(moves)) - 1] for share in (0.5, 0.99, 1))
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, choices=range(1, 1001), metavar="1..1000", default=200)
    parser.add_argument("--seconds", type=int, choices=range(2, 601), metavar="2..600", default=60)
    parser.add_argument(
        "--database", metavar="URL", help="An empty PostgreSQL database. The default is SQLite."
    )
    parser.add_argument("--shoe", action="store_true", help="Play one shoe of blackjack instead.")
    args = parser.parse_args()
    store = "PostgreSQL" if args.database else "SQLite"
    if args.shoe:
        print(f"One shoe of blackjack, on {store}. {machine()}.\n", flush=True)
        return 0 if report_shoe(measure_shoe(args.database)) else 1
    load = measure(args.tables, args.seconds, args.database)
    print(f"{args.tables} Guandan tables for {args.seconds} s, on {store}. {machine()}.\n", flush=True)
    return 0 if report(load) else 1


if __name__ == "__main__":
    sys.exit(main())
