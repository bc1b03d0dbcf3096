"""A pokerkit cash table on a real `fairdeal serve`. Players join, leave, sit out, return and change seats."""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from http_table import Api, Device, HttpDeal
from pokerkit_holdem import play_hand

from fairdeal import verify_wallet

PLAYERS = [f"player-{number}" for number in range(9)]
# The chance of each change before a hand.
CHANCES = {"leave": 0.1, "join": 0.1, "change seats": 0.06, "sit out": 0.15}


class CashTable:
    def __init__(self, url, dealer_key, token, folder, mode, seats):
        self._url, self._dealer_key, self._folder = url, dealer_key, folder
        self._mode, self._seats = mode, range(seats)
        self._api = Api(url, token)
        self._seated, self._present, self._stacks, self._button = {}, {}, {}, 0
        self.devices, self.deals, self.events = {}, [], Counter()

    def play(self, hands):
        for number in range(1, hands + 1):
            self._come_and_go()
            match = self._seat()
            seats, present = self._dealt_in(), self._present
            players = [self._seated[seat] for seat in seats]
            deal = HttpDeal(self._api, match, seats, [present[seat] for seat in seats], f"hand-{number}")
            # A player who has lost everything buys in again.
            stacks = [self._stacks[player] or random.randint(20, 200) for player in players]
            self._stacks.update(zip(players, play_hand(deal, stacks), strict=True))
            for device in present.values():
                device.look()
            self.deals.append((match, deal, present))
        self._seated.clear()
        self._seat()

    def _seat(self):
        """Say who sits where, before every hand. fairdeal decides whether that needs a new match."""
        seats = [{"seat": seat, "player": player} for seat, player in self._seated.items()]
        table = {"table": "cash-1", "game": "house-holdem", "mode": self._mode, "seats": seats}
        seating = self._api.ask("tables", table)
        self._present = {}
        for seated in seating["seats"]:
            if seated["sitting"] not in self.devices:
                # A player has one wallet, however often they come back.
                wallet = self._folder / seated["player"] / "wallet"
                self.devices[seated["sitting"]] = Device(self._url, seated, wallet, self._dealer_key)
            device = self._present[seated["seat"]] = self.devices[seated["sitting"]]
            device.find_match()
        return seating["match"]

    def _come_and_go(self):
        if self._seated and self._happens("leave"):
            seat = random.choice(list(self._seated))
            self._present[seat].leave()
            del self._seated[seat]
            # The sitting ends at once, so a player who comes straight back gets another.
            self._seat()
        while len(self._seated) < 2 or (self._free() and self._happens("join")):
            player = random.choice([each for each in PLAYERS if each not in self._seated.values()])
            self.events["return" if player in self._stacks else "first visit"] += 1
            self._seated[random.choice(self._free())], self._stacks[player] = player, 0
        if self._free() and self._happens("change seats"):
            seat = random.choice(self._free())
            self._seated[seat] = self._seated.pop(random.choice(list(self._seated)))

    def _dealt_in(self):
        """The seats that play, from the button's left on, which is the engine's order."""
        seats = sorted(self._seated, key=lambda seat: (seat - self._button - 1) % len(self._seats))
        self._button = seats[0]
        with_chips = [seat for seat in seats if self._stacks[self._seated[seat]]]
        if len(seats) > 2 and with_chips and self._happens("sit out"):
            seats.remove(random.choice(with_chips))
        return [*seats[1:], seats[0]]

    def _free(self):
        return [seat for seat in self._seats if seat not in self._seated]

    def _happens(self, event):
        happens = random.random() < CHANCES[event]
        self.events[event] += happens
        return happens


@contextmanager
def service(data):
    command = [sys.executable, "-m", "fairdeal_cli", "serve", "--data", data, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            started = json.loads(process.stdout.readline())
            yield started["url"], started["dealer_key"], (data / "operator.token").read_text().strip()
        finally:
            process.terminate()


def run(folder, hands, mode="dealer", seats=6):
    """Play, and save each sitting's download and the public export. Give the table and the reports."""
    with service(folder / "data") as (url, dealer_key, operators_token):
        # The game server needs only to deal, so it does not get the operator's token.
        token = Api(url, operators_token).ask("tokens", {"name": "cash tables", "rights": "deal"})["token"]
        table = CashTable(url, dealer_key, token, folder, mode, seats)
        table.play(hands)
        for device in table.devices.values():
            device.leave()
            download = device.api.fetch(f"sittings/{device.sitting}/bundles")
            (folder / device.player / f"{device.sitting}.zip").write_bytes(download)
        (folder / "public.tar.gz").write_bytes(Api(url, operators_token).fetch("bundles"))
    return table, {
        player: verify_wallet(
            folder / player / "wallet", (folder / player).glob("*.zip"), dealer_key=dealer_key
        )
        for player in sorted({device.player for device in table.devices.values()})
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="a new folder, for the service's data and the players' files"
    )
    parser.add_argument("--hands", type=int, default=200, help="how many to play (default: 200)")
    parser.add_argument("--mode", choices=["dealer", "blind"], default="dealer", help="who shuffles")
    asked = parser.parse_args()
    if asked.hands < 1 or asked.folder.exists():
        parser.error("play at least one hand, in a folder that does not exist yet")
    asked.folder.mkdir(0o700, parents=True)

    started = time.perf_counter()
    table, reports = run(asked.folder, asked.hands, asked.mode)
    matches, seconds = len({match for match, _, _ in table.deals}), time.perf_counter() - started
    print(f"{asked.hands} hands in {matches} matches and {len(table.devices)} sittings, in {seconds:.0f} s")
    print(", ".join(f"{event}: {count}" for event, count in sorted(table.events.items())))
    for player, report in reports.items():
        print(f"{player}: {report.verdict}, {sum(counts.verified for counts in report.by_key)} hands")
    sys.exit(0 if all(report.verdict == "verified" for report in reports.values()) else 1)


if __name__ == "__main__":
    main()
