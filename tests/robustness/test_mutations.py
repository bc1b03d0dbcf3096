"""Signed but senseless files get a verdict or a refusal. They never crash a reader, and never verify.

FAIRDEAL_CHANGES sets how many are tried.
"""

import os
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from fairdeal.core import hashes
from fairdeal.errors import DealerFault, IllegalStep, InputError
from fairdeal.parsing import to_line
from fairdeal.player.player import Player
from fairdeal.verification.bundles import verify
from tests.support import exhaustive_except
from vector_builders.cases.blind_rig import FLIP, FOLD, HIDE, PLAY, SHOW, BlindRig, tiny
from vector_builders.cases.rig import KEY, GuandanRig, Rig, resign
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.changes import signed_again
from vector_builders.defined.shoes import play_round
from vector_builders.defined.writing import SMALL

ROUNDS = int(os.environ.get("FAIRDEAL_CHANGES", "25"))
ODD_VALUES = [None, True, 0, 1, 3, 9, 107, 2**31 - 1, "As", "pass", "ab" * 32, [], [0], ["As"], {}]


def places(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "signature":
                yield value, key
                yield from places(value[key])


def mutate(value, rng):
    """Change, drop or repeat one part. Short lists are favoured over the long ones of cards."""
    holder, key = rng.choice([place for place in places(value) if len(place[0]) < 25 or rng.random() < 0.1])
    old = holder[key]
    if isinstance(holder, list) and rng.random() < 0.6:
        if rng.random() < 0.5:
            del holder[key]
        else:
            holder.insert(rng.randrange(len(holder) + 1), deepcopy(old))
    else:
        alike = [other[name] for other, name in places(value) if name == key]
        fitting = [
            new for new in alike + ODD_VALUES if new != old and (old is None or type(new) is type(old))
        ]
        holder[key] = deepcopy(rng.choice(fitting or [None]))


def defined(draws):
    script = "1 swap ?1, 0 swap ?2, 0 bet amount=3, 1 fold, 0 flip, 0 done"
    return ScriptRig(SMALL, draws=draws).plays("0 draw, 1 done").plays(script)


def blind():
    game = tiny(FOLD, FLIP, SHOW, PLAY, HIDE, cards=10, hand=2)
    return BlindRig(game, 3).plays("0 show, 1 done").plays("1 hide ?1, 2 fold, 0 play ?1, 0 flip, 0 done")


def blackjack():
    rig = ScriptRig("blackjack", decks=1, one_round=True)
    for _ in range(2):
        play_round(rig.dealt()).closed()
    return rig


RIGS = {
    "short-deck": lambda: Rig().played().dealt().shows(1, 1).moved(0, "fold").finished(),
    "guandan": lambda: GuandanRig().second_deal().paid(1, 3).returned(0, 2).won_by(1, 3),
    "lanes": lambda: defined("lanes"),
    "fresh": lambda: defined("fresh"),
    "blackjack": blackjack,
    "blind": blind,
}


@pytest.fixture(scope="module", params=exhaustive_except(RIGS, "short-deck", "guandan", "fresh"))
def rig(request):
    return RIGS[request.param]()


def verdict(bundle, receipt):
    try:
        return verify(bundle, receipt).verdict
    except InputError:
        return "refused"


def test_a_changed_and_signed_export_never_verifies(rig):
    honest, receipt = rig.bundle(), rig.receipt
    assert verdict(signed_again(deepcopy(honest), KEY), receipt) == "verified"
    verdicts = []
    for seed in range(ROUNDS):
        rng, bundle = Random(seed), deepcopy(honest)
        mutate(rng.choice(bundle["deals"]), rng)
        verdicts.append(verdict(signed_again(bundle, KEY), receipt))
        assert verdicts[-1] != "verified", seed
    assert verdicts.count("failed") > ROUNDS / 2


def signed_history(first, told):
    """The updates of a dealer that sends these entries and notes, each linked and signed."""
    updates = [first]
    for index, parts in enumerate(told, 1):
        update = {**first, **parts}
        updates.append(
            resign(update, index=index, head=hashes.next_head(updates[-1]["head"], update["entry"]))
        )
    return updates


def receipt_with(rig, updates):
    """The rig's receipt with other updates. The seat's own randomness and moves keep their places."""
    saved = ({"type": "update", "late": False, "update": update} for update in updates[1:])
    lines = [next(saved, None) if line["type"] == "update" else line for line in rig.lines[1:]]
    return "".join(to_line(line) for line in (rig.lines[0], *lines, *saved) if line)


def test_a_changed_and_signed_history_never_verifies_or_crashes_the_player(rig):
    first, *later = [line["update"] for line in rig.lines if "update" in line]
    honest = [{"entry": update["entry"], "note": update["note"]} for update in later]
    bundle, first_deal = rig.bundle(), rig.bundle(deals=[1])
    Player(0).receive(signed_history(first, honest))
    assert verdict(bundle, receipt_with(rig, signed_history(first, honest))) == "verified"
    verdicts = []
    for seed in range(ROUNDS):
        told = deepcopy(honest)
        mutate(told, Random(seed))
        updates = signed_history(first, told)
        with suppress(DealerFault, IllegalStep, InputError):
            Player(0).receive(updates)
        receipt = receipt_with(rig, updates)
        verdicts.append(verdict(bundle, receipt))
        assert verdicts[-1] != "verified", seed
        # The second deal is now followed from the receipt alone, and the same files must be readable.
        assert (verdict(first_deal, receipt) == "refused") == (verdicts[-1] == "refused"), seed
    assert verdicts.count("failed") > ROUNDS / 2
