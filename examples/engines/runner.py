"""What the adapters share: a check against drift, and a command that plays games and verifies every seat."""

import argparse
import sys
import time
from collections import Counter
from inspect import signature

from fairdeal import HIDDEN


def cards_to(step, place, seat=None):
    """The cards that a step brought to a place."""
    arrivals = [moved for moved in step.moved if (moved.target, moved.target_seat) == (place, seat)]
    return [card for moved in arrivals for card in moved.cards]


def check_hand(table, seat, cards, spell=str):
    """The engine, the dealer and the seat's device must agree. `spell` writes a face as the engine does."""
    cards, dealers, own = sorted(cards), table.dealer.hand(seat), table.players[seat].hand
    # At a blind table only the device knows all the faces.
    known = Counter(face for face in dealers if face != HIDDEN)
    agree = cards == sorted(map(spell, dealers)) and len(own) == len(cards) and known <= Counter(own)
    assert agree, f"the engine has another hand for seat {seat}"


def main(play):
    """`play(draws)` plays one game on a `LocalTable`, closes the deal and returns the table.

    An engine that can do without the hidden cards takes a `mode` too.
    """
    parser = argparse.ArgumentParser(description=sys.modules[play.__module__].__doc__)
    parser.add_argument("games", nargs="?", type=int, default=10, help="how many to play (default: 10)")
    parser.add_argument("--draws", choices=["lanes", "fresh"], default="lanes", help="for a defined game")
    if "mode" in signature(play).parameters:
        parser.add_argument("--mode", choices=["dealer", "blind"], default="dealer", help="who shuffles")
    asked = parser.parse_args()
    settings = {"mode": asked.mode} if "mode" in asked else {}
    if settings.get("mode") == "blind" and asked.draws != "lanes":
        parser.error("a blind table draws from lanes")
    if asked.games < 1:
        parser.error("play at least one game")

    verified, findings, started = 0, Counter(), time.perf_counter()
    for _ in range(asked.games):
        reports = play(asked.draws, **settings).reports().values()
        verified += all(report.verdict == "verified" for report in reports)
        findings.update({(found.severity, found.code) for report in reports for found in report.findings})

    seconds = time.perf_counter() - started
    print(f"{verified} of {asked.games} games verified for every seat, in {seconds:.1f} s")
    for (severity, code), games in findings.most_common():
        print(f"  {severity} {code}: in {games} of them")
    sys.exit(0 if verified == asked.games else 1)
