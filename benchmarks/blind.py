"""Measures a six-seat hand of `house-holdem` at a blind table, and prints a table as Markdown."""

import argparse
import json
from collections.abc import Callable

from measure import UNIT, against, machine, median_seconds, table, unit_seconds
from peer import ziffle_seconds

from fairdeal import Dealer, backend_name
from fairdeal.core import joint_deck
from fairdeal.crypto import elgamal
from fairdeal.crypto.hashing import canonical
from fairdeal.simulation.bots.base import Choice
from fairdeal.simulation.table import SimulatedPlayer, SimulatedTable

SEATS = 6
LAST = SEATS - 1
MOST_SECONDS = 0.060
LEAST_SPEED_UP = 10
MOST_BYTES = 150_000

METHOD = (
    "The device is the last seat's `Player`. Its work runs from the lock to reading its hole cards: it "
    "parses, authenticates and follows each update singly, makes its key, shuffle and shares, checks every "
    "seat's, its own included, and writes its receipt's lines as text. The dealer's work is checking, "
    "logging and signing the same messages. Neither touches a disk or a network, and nothing that was "
    "proven in one run is remembered in the next. ziffle makes and checks the same keys and shuffles and "
    "makes the same shares, but checks only the shares of its own two cards, and has no encoding, signature "
    "or log. The hand's log is its compact JSON, played to a showdown of all six seats."
)


def dealt() -> SimulatedTable:
    played = SimulatedTable("house-holdem", SEATS, seed="benchmark", mode="blind")
    played.start_deal()
    while played.dealer.status.phase != "play":
        played.advance()
    return played


def forget_earlier_runs() -> None:
    joint_deck._holds.cache_clear()
    elgamal._decoded.cache_clear()


def device_work(played: SimulatedTable) -> Callable[[], None]:
    texts = [json.dumps(update) for update in played.dealer.updates(LAST)]

    def work() -> None:
        forget_earlier_runs()
        # With the same randomness it makes the messages that the log holds.
        player = SimulatedPlayer(LAST)
        player.entropy = played.entropy.branch(f"seat {LAST}")
        for text in texts:
            json.dumps(player.receive([json.loads(text)]).send)
        assert len(player.hand) == 2 and player.hand == played.players[LAST].hand

    return work


def dealer_work(played: SimulatedTable) -> Callable[[], None]:
    place = {"match": played.dealer.match, "deal": 1}
    messages = []
    for entry in (update["entry"] for update in played.dealer.updates(0)):
        if entry["type"] == "keys":
            messages += [{"type": "key", **place, "batch": 1, **item} for item in entry["keys"]]
        elif entry["type"] in ("shuffle", "shares"):
            messages.append({**place, **entry, **({"batch": 1} if entry["type"] == "shuffle" else {})})
    sent = [(message.pop("seat"), json.dumps(message)) for message in messages]
    header = played.journal.splitlines(keepends=True)[0]

    def work() -> None:
        forget_earlier_runs()
        dealer = Dealer.restore(played.key, header)
        dealer.lock()
        for seat, text in sent:
            assert isinstance(seat, int)
            dealer.receive(seat, json.loads(text))
        assert dealer.status.phase == "play"

    return work


def log_bytes(played: SimulatedTable) -> int:
    for street in ("flop", "turn", "river", None):
        for seat in played.players:
            played.make(Choice(seat, "call", (), {"amount": 100}))
        if street:
            played.make(Choice(None, street))
        while played.dealer.status.phase == "share":
            played.advance()
    for seat, player in played.players.items():
        played.make(Choice(seat, "show", player.hand))
    played.deliver(played.dealer.close())
    return len(canonical(played.dealer.export(None)["deals"][0]["log"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="try each step once, without ziffle")
    quick = parser.parse_args().quick
    runs, played = 1 if quick else 31, dealt()
    peer = "--quick was given" if quick else ziffle_seconds("hand", 5)
    unit = unit_seconds()
    device, dealer = median_seconds(device_work(played), runs), median_seconds(dealer_work(played), runs)
    size = log_bytes(played)

    def shown(seconds: float) -> str:
        return f"{1000 * seconds:.0f} ms ({seconds / unit:.0f} U)"

    if isinstance(peer, str):
        beside = f"not measured, since {peer}"
    else:
        ratio = peer["hand"] / device
        words = f"{shown(peer['hand'])}, which is {ratio:.1f} times as long"
        beside = against(words, f"{LEAST_SPEED_UP} times", ratio >= LEAST_SPEED_UP)
    rows = [
        ["a device's work", against(shown(device), f"{1000 * MOST_SECONDS:.0f} ms", device <= MOST_SECONDS)],
        ["ziffle's", beside],
        ["the dealer's work", shown(dealer)],
        ["the hand's log", against(f"{size:,} bytes", f"under {MOST_BYTES:,}", size < MOST_BYTES)],
    ]
    print("# A blind hand of hold'em\n")
    if quick:
        print("This quick run shows only that the benchmark works. Do not quote its figures.\n")
    print(f"Machine: {machine()}. Back end: {backend_name()}. U, {UNIT}, is {1e6 * unit:.0f} µs.\n")
    print(table(["what", f"median of {runs}"], rows), METHOD, sep="\n\n")


if __name__ == "__main__":
    main()
