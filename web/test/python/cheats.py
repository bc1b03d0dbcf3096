"""Plays one game honestly and with every cheat that it allows, and writes seat 0's files into a folder."""

import json
import sys
from pathlib import Path

from fairdeal import InputError
from fairdeal.files.reading import read_game
from fairdeal.games.catalog import GAMES, versions_of
from fairdeal.simulation import CHEATS, play_match

# Long shoes and full tables would only make the run slower.
SHORT_SHOE = {"decks": 1, "cut": 50}


def played(game, cheat):
    about = versions_of(game)[-1]
    options = SHORT_SHOE if "decks" in {option.name for option in about.options} else {}
    seats = min(max(about.least_seats, 3), about.most_seats)
    for deals in (1, 2):
        try:
            return play_match(game, deals, seats=seats, options=options, cheat=cheat, seed="agreement")
        except InputError as error:
            if "does not apply" in str(error):
                return None
            if "needs at least" not in str(error):
                raise
    raise AssertionError(f"{cheat} needs more than two deals")


def cases(game, folder):
    for cheat in [None, *CHEATS]:
        if match := played(game, cheat):
            for name, owner in {cheat: 0}.items() if cheat else {"honest": 0, "public": None}.items():
                bundle, receipt = folder / f"{name}.json", folder / f"{name}.jsonl"
                bundle.write_text(json.dumps(match.bundles[owner]))
                receipt.write_text(match.receipts[0])
                yield {"name": name, "bundle": str(bundle), "receipt": str(receipt)}


name, folder = json.load(sys.stdin)
print(json.dumps(list(cases(name if name in GAMES else read_game(Path(name)), Path(folder)))))
