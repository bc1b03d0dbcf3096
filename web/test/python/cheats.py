"""Plays each game in its mode, honestly and with each cheat that applies, and verifies seat 0."""

import json
import sys
from pathlib import Path

from command_line import answer

from fairdeal import InputError
from fairdeal.files.reading import read_game
from fairdeal.games.catalog import GAMES, versions_of
from fairdeal.simulation import BLIND_CHEATS, CHEATS, play_match

# Long shoes and full tables would only make the run slower.
SHORT_SHOE = {"decks": 1, "cut": 50}


def played(game, mode, cheat):
    about = versions_of(game)[-1]
    options = SHORT_SHOE if "decks" in {option.name for option in about.options} else {}
    seats = min(max(about.least_seats, 3), about.most_seats)
    for deals in (1, 2):
        try:
            return play_match(
                game, deals, seats=seats, options=options, mode=mode, cheat=cheat, seed="agreement"
            )
        except InputError as error:
            if "does not apply" in str(error):
                return None
            if "needs at least" not in str(error):
                raise
    raise AssertionError(f"{cheat} needs more than two deals")


def cases(game, mode, folder):
    for cheat in [None, *(BLIND_CHEATS if mode == "blind" else CHEATS)]:
        if match := played(game, mode, cheat):
            for name, owner in {cheat: 0}.items() if cheat else {"honest": 0, "public": None}.items():
                bundle, receipt = folder / f"{name}.json", folder / f"{name}.jsonl"
                bundle.write_text(json.dumps(match.bundles[owner]))
                receipt.write_text(match.receipts[0])
                printed = answer(["verify", str(bundle), "--receipt", str(receipt), "--json"])["out"]
                yield {"name": name, "files": [str(bundle), str(receipt)], "report": json.loads(printed)}


tables = [
    (name if name in GAMES else read_game(Path(name)), mode, Path(folder))
    for name, mode, folder in json.load(sys.stdin)
]
print(json.dumps([list(cases(*table)) for table in tables]))
