"""Small blind matches that the tests of reports, audits and evidence share."""

import json
from functools import cache

from fairdeal.simulation import PlayedMatch, play_match
from fairdeal.simulation.table import SimulatedTable


def table(seed, game="house-holdem", seats=2):
    return SimulatedTable(game, seats, {}, seed, mode="blind")


def files_of(played):
    bundles = {seat: played.dealer.export(seat) for seat in (None, *played.players)}
    return PlayedMatch(bundles, played.receipts, played.dealer.status.deal)


@cache
def match(cheat=None, game="house-holdem"):
    """Two honest deals, or one that is not."""
    return play_match(game, 1 if cheat else 2, seats=2, cheat=cheat, seed=f"shared {cheat}", mode="blind")


@cache
def called_off():
    """Seat 1 sends no key for deal 1, and is back for deal 2."""
    played = table("called off")
    played.offline.add(1)
    played.play_deal()
    played.catch_up(1)
    played.play_deal()
    return files_of(played)


def secrets_in(receipt):
    lines = map(json.loads, receipt.splitlines())
    secrets = [line["value"] for line in lines if line.get("type") == "secret"]
    assert secrets
    return secrets


def write(folder, name, played, seat=0):
    """The paths of the seat's bundle, and of seat 0's receipt."""
    bundle, receipt = folder / "bundles" / f"{name}.json", folder / "wallet" / f"{name}.jsonl"
    for path, text in ((bundle, json.dumps(played.bundles[seat])), (receipt, played.receipts[0])):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    return bundle, receipt
