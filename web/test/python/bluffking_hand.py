"""One honest hand of short-deck hold'em, with all that seat 3 saved and saw."""

import json

from fairdeal.games.cards import STANDARD
from tests.legacy.bluffking_prover import Deal

deal = Deal("shortdeck", (0, 3), scheme="pf-shuffle-v2")
hole, board = (1, 3), (4, 5, 6, 7, 8)
typed = " table: ".join(" ".join(STANDARD[deal.cards[at]] for at in each) for each in (hole, board))
saved = {"commitment": deal.commitment, "seed": deal.seeds[3], "seat": 3, "typed": typed}
print(json.dumps({"text": json.dumps(deal.file(hole + board)), **saved}))
