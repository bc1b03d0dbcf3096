"""Random changes to honest files, signed again as a dishonest dealer could, so that they reach the rules."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

from fairdeal.core import hashes
from fairdeal.core.messages import Bundle
from fairdeal.dealer.keys import DealerKey, sign
from fairdeal.files.reading import parse_bundle, parse_saved_receipt
from fairdeal.games.base import Options
from fairdeal.games.catalog import GAMES
from fairdeal.parsing import to_line
from vector_builders.defined.writing import SMALL

SAMPLED_GAMES: dict[str, tuple[str | Any, Options]] = {
    **{name: (name, {}) for name in GAMES},
    **{name: (name, {"decks": 1, "cut": 50}) for name in ("blackjack", "baccarat")},
    **{f"{name}-fresh": (name, {"draws": "fresh"}) for name in ("stud", "five-card-draw")},
    "own-lanes": (SMALL, {}),
    "own-fresh": (SMALL, {"draws": "fresh"}),
}
"""The games and options whose files are changed. The shoes are short, so that more changes can be tried."""

_ODD: list[Any] = [None, True, False, 0, 1, 2, 3, 9, 107, 1023, 2**31 - 1, "", "As", "ab" * 32, [], [0], {}]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def mutate(value: Any, data: bytes) -> None:
    """Make one change for each four bytes, mostly to a value that suits the place."""
    spots = [(holder, key) for holder, key in _places(value) if key not in ("signature", "head", "match")]
    for start in range(0, min(len(data), 12), 4):
        rng = Random(data[start : start + 4])
        holder, key = rng.choice(spots)
        if isinstance(holder, list) and key >= len(holder):
            continue
        old = holder[key]
        alike = [other[key] for other, name in spots if name == key and isinstance(other, dict)]
        pool = rng.choice([_ODD, alike or (holder if isinstance(holder, list) else _ODD)])
        fitting = [new for new in pool if new != old and (old is None or type(new) is type(old))]
        new = json.loads(json.dumps(rng.choice(fitting or _ODD)))
        if isinstance(holder, list):
            holder[key : key + 1] = rng.choice([[], [new], [new, old]])
        else:
            holder[key] = new


def signed_again(bundle: Bundle, key: DealerKey) -> Bundle:
    """Sign each deal of a bundle where it stands."""
    header = hashes.header_hash(bundle["header"])
    for deal in bundle["deals"]:
        deal["signature"] = sign(key, hashes.deal_message(header, bundle["seat"], deal))
    return bundle


def changed_bundle(text: str, key: DealerKey, data: bytes) -> str:
    """Raises `InputError` if the change leaves it malformed."""
    value = json.loads(text)
    mutate(value, data)
    return to_line(signed_again(parse_bundle(to_line(value)), key))


def changed_receipt(text: str, key: DealerKey, data: bytes) -> str:
    """Raises `InputError` if the change leaves it malformed."""
    lines = [json.loads(line) for line in text.splitlines()]
    mutate(lines, data)
    receipt = parse_saved_receipt("".join(map(to_line, lines)))
    head = hashes.header_hash(receipt.header)
    for index, update in enumerate(receipt.updates()):
        head = hashes.next_head(head, update["entry"]) if index else head
        update["index"], update["head"] = index, head
        update["signature"] = sign(key, hashes.update_message(update))
    return "".join(map(to_line, [receipt.start, *receipt.lines]))
