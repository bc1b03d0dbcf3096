"""Times defined games beside their built-in twins, a fresh draw, and the verifying of a whole shoe."""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from measure import UNIT, BenchmarkError, against, machine, process_seconds, table, unit_seconds

from fairdeal import Dealer, DealerKey, Player, Step, backend_name, verify
from fairdeal.games.table import Move
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.table import SimulatedTable

_TWINS = (
    ("holdem", "house-holdem", 6),
    ("doudizhu", "house-doudizhu", 3),
    ("color-cards", "house-color-cards", 4),
    ("mahjong-bengbu", "house-mahjong", 4),
)
_METHOD = (
    "A defined game is played to mirror its twin's deals: the same seats play and draw as many cards in the "
    "same order. It also logs what its twin does not: penalty cards as draws, and in hold'em a call by each "
    "seat on each street. The cost is that of `verify` on one seat's parsed bundle and its receipt, in one "
    "process. The two are timed in turns, and the ratio is the median of each turn's. A fresh draw is all "
    "the dealer's calls from a seat's move to its card, signing and the journal's text included. Those are "
    "medians of processor time, and a shoe's of wall time."
)


def _settle(played: SimulatedTable) -> None:
    while played.dealer.status.phase in ("commit", "reveal"):
        played.advance()


def _mirrored(move: Move, copy: SimulatedTable, game: str) -> Iterator[Choice]:
    """The defined game's moves for one of its twin's, but for the draws that follow."""
    seat, name, count = move.mover, move.action.name, len(move.cards)
    cards = copy.dealer.hand(seat)[:count] if seat is not None else []
    if game == "house-holdem":
        if seat is not None:
            yield Choice(seat, name, cards)
            return
        for other in copy.dealer.private.log.table.seats_in():
            yield Choice(other, "call", args={"amount": 10})
        if name != "end":
            yield Choice(None, copy.dealer.status.moves[None][0])
    elif seat is None:
        return
    elif game == "house-mahjong" and count:
        yield Choice(seat, "discard" if name == "discard" else "meld", cards[:4])
    else:
        yield Choice(seat, "play", cards) if count else Choice(seat, "pass")


def _mirror_deal(twin: SimulatedTable, copy: SimulatedTable, game: str) -> None:
    start = twin.dealer.status.next_index
    twin.play_deal()
    copy.start_deal()
    _settle(copy)
    entries = twin.dealer.updates(0, start)
    indexes = [update["index"] for update in entries if update["entry"]["type"] == "move"]
    events: list[tuple[int, int, Move | tuple[int, int]]] = [
        (index, 0, move) for index, move in zip(indexes, twin.dealer.private.log.table.moves, strict=True)
    ]
    events += [
        (moved.index, 1, (moved.target_seat, len(moved.cards)))
        for moved in twin.dealer.moved_since(indexes[0])
        if moved.target_seat is not None
    ]
    if game == "house-mahjong":
        # The banker's fourteenth tile.
        events.append((0, 1, (twin.dealer.private.log.table.moves[0].seat, 1)))
    for _, _, event in sorted(events, key=lambda event: event[:2]):
        if not isinstance(event, Move):
            seat, count = event
            name = "take" if game == "house-doudizhu" else "draw"
            choices = iter([Choice(seat, name)] * (1 if name == "take" else count))
        elif event.action.name == "draw":
            continue
        else:
            choices = _mirrored(event, copy, game)
        for choice in choices:
            copy.make(choice)
            _settle(copy)
    if game == "house-mahjong":
        copy.make(Choice(0, "win"))
    # A deal of colour cards may stall, with no card left to draw.
    while "end" not in copy.dealer.status.moves.get(None, ()):
        for seat in copy.players:
            copy.make(Choice(seat, "draw"))
            _settle(copy)
    copy.deliver(copy.dealer.close())


def _twin_row(built_in: str, defined: str, seats: int, deals: int, runs: int) -> list[str]:
    twin, copy = SimulatedTable(built_in, seats, seed="twins"), SimulatedTable(defined, seats, seed="twins")
    for _ in range(deals):
        _mirror_deal(twin, copy, defined)
    files = [(each.dealer.export(0), each.receipts[0]) for each in (twin, copy)]
    seconds: list[list[float]] = [[], []]
    for _ in range(runs):
        for taken, (bundle, receipt) in zip(seconds, files, strict=True):
            start = time.process_time()
            verdict = verify(bundle, receipt).verdict
            taken.append((time.process_time() - start) / deals)
            if verdict != "verified":
                raise BenchmarkError(f"a match of {built_in} or {defined} was {verdict}")
    costs = [median(taken) for taken in seconds]
    entries = [sum(len(deal["log"]) for deal in bundle["deals"]) / deals for bundle, _ in files]
    cells = [f"{1000 * cost:.1f} ms, {count:.0f} entries" for cost, count in zip(costs, entries, strict=True)]
    ratio = median(own / twins for twins, own in zip(*seconds, strict=True))
    return [f"`{built_in}`, `{defined}`", *cells, against(f"{ratio:.2f}", "1.5", ratio <= 1.5)]


def _fresh_draw_units(draws: int) -> float:
    """The dealer's share alone, at six seats. U is timed between the draws."""
    dealer = Dealer(DealerKey.generate(), "house-color-cards", list("abcdef"), {"draws": "fresh"})
    players, spent = [Player(seat) for seat in range(6)], 0.0

    def timed(step: Callable[..., Step], *given: object) -> None:
        nonlocal spent
        start = time.process_time()
        made = step(*given)
        spent += time.process_time() - start
        for seat, player in enumerate(players if made.updates else ()):
            for message in player.receive(u for u in made.updates if u["seat"] == seat).send:
                timed(dealer.receive, seat, message)

    for step in (dealer.start, dealer.lock, dealer.seal, dealer.order):
        timed(step)
    units = []
    for number in range(draws):
        spent, seat = 0.0, number % 6
        timed(dealer.receive, seat, players[seat].move("draw").send[0])
        timed(dealer.seal)
        timed(dealer.order)
        units.append(spent / unit_seconds())
    if sum(map(len, (player.hand for player in players))) != 42 + draws:
        raise BenchmarkError("the draws did not reach the players")
    return median(units)


class _WholeShoe(SimulatedTable):
    def choose(self) -> Choice:
        choice = super().choose()
        return Choice(choice.seat, "pass") if choice.action == "leave" else choice


def _shoe_row(game: str, seats: int, decks: int, runs: int) -> list[str]:
    played = _WholeShoe(game, seats, {"decks": decks}, "shoe").play(1)
    batches = played.dealer.status.batch
    with tempfile.TemporaryDirectory() as folder:
        bundle, receipt = Path(folder, "bundle.json"), Path(folder, "receipt.jsonl")
        bundle.write_text(json.dumps(played.dealer.export(0)))
        receipt.write_bytes(played.receipts[0].encode())
        command = [sys.executable, "-m", "fairdeal_cli", "verify", str(bundle), "--receipt", str(receipt)]
        seconds = process_seconds(command, runs, {"FAIRDEAL_BACKEND": "portable"})
    return [f"`{game}`", str(seats), str(batches), against(f"{seconds:.2f} s", "2 s", seconds < 2)]


def measure(deals: int, draws: int, decks: int, runs: int) -> str:
    twins = [_twin_row(*twin, deals, runs) for twin in _TWINS]
    units = _fresh_draw_units(draws)
    shoes = [
        _shoe_row(game, seats, decks, runs)
        for game, seats in (("blackjack", 1), ("blackjack", 7), ("baccarat", 6))
    ]
    return "\n\n".join(
        [
            f"Machine: {machine()}. Back end: {backend_name()}. U is {UNIT}: {1e6 * unit_seconds():.0f} µs.",
            table(["games", "built in, a deal", "defined, a deal", "ratio"], twins),
            "A fresh draw at six seats costs the dealer "
            + against(f"{units:.1f} U", "20 U", units < 20)
            + ".",
            table([f"a shoe of {decks} decks", "seats", "batches", "`fairdeal verify`, portable"], shoes),
            _METHOD,
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only show that the benchmark works")
    try:
        print(measure(1, 2, 1, 1) if parser.parse_args().quick else measure(12, 60, 8, 11))
    except BenchmarkError as error:
        sys.exit(f"The benchmark stopped: {error}")


if __name__ == "__main__":
    main()
