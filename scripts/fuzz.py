"""Fuzzes the bundle and receipt readers, and the verifier and player behind them. Needs atheris.

`bundle` and `receipt` change a file's bytes. `signed-bundle` and `signed-receipt` change parsed values and
sign them again, as a dishonest dealer could. A finding is saved as `crash-*`; give that file to replay it.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import atheris

# Instrumenting the group arithmetic would slow each run and guide nothing.
with atheris.instrument_imports(include=["fairdeal"], exclude=["fairdeal.crypto", "fairdeal.simulation"]):
    from fairdeal.errors import DealerFault, IllegalStep, InputError
    from fairdeal.files.reading import parse_bundle, parse_saved_receipt
    from fairdeal.games.catalog import GAMES
    from fairdeal.protocol import hashes
    from fairdeal.protocol.keys import sign
    from fairdeal.protocol.parsing import to_line
    from fairdeal.protocol.player import Player
    from fairdeal.simulation.table import SimulatedTable
    from fairdeal.verifier.verify import verify_parsed

ODD: list[Any] = [None, True, False, 0, 1, 2, 3, 9, 107, 1023, 2**31 - 1, "", "As", "ab" * 32, [], [0], {}]


class Sample:
    """Seat 0's files from one honest deal."""

    def __init__(self, game: str) -> None:
        table = SimulatedTable(game, seed="fuzz").play(1)
        self.key, self.bundle, self.receipt_text = table.key, table.dealer.export(0), table.receipts[0]
        self.bundle_text, self.receipt = to_line(self.bundle), parse_saved_receipt(self.receipt_text)


def try_bundle(text: str, sample: Sample, *, signed: bool = False) -> None:
    with suppress(InputError):
        bundle = parse_bundle(text)
        report = verify_parsed([bundle], sample.receipt)
        assert signed or report.verdict != "verified" or bundle == sample.bundle, "a changed bundle verified"
        logs = [deal["log"] for deal in bundle["deals"]]
        assert report.verdict != "verified" or logs == [sample.bundle["deals"][0]["log"]], (
            "a new log verified"
        )


def try_receipt(text: str, sample: Sample) -> None:
    with suppress(InputError):
        verify_parsed([sample.bundle], parse_saved_receipt(text))
    with suppress(InputError, DealerFault, IllegalStep):
        player = Player.resume(text)
        repr((player.status, player.hand))
        player.receive([])


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(value: Any, data: bytes) -> None:
    """Make one change for each four bytes, mostly to a value that suits the place."""
    spots = [(holder, key) for holder, key in places(value) if key not in ("signature", "head", "match")]
    for start in range(0, min(len(data), 12), 4):
        rng = Random(data[start : start + 4])
        holder, key = rng.choice(spots)
        if isinstance(holder, list) and key >= len(holder):
            continue
        old = holder[key]
        alike = [other[key] for other, name in spots if name == key and isinstance(other, dict)]
        pool = rng.choice([ODD, alike or (holder if isinstance(holder, list) else ODD)])
        fitting = [new for new in pool if new != old and (old is None or type(new) is type(old))]
        new = json.loads(json.dumps(rng.choice(fitting or ODD)))
        if isinstance(holder, list):
            holder[key : key + 1] = rng.choice([[], [new], [new, old]])
        else:
            holder[key] = new


def signed_bundle(data: bytes, sample: Sample) -> None:
    bundle = json.loads(sample.bundle_text)
    mutate(bundle, data)
    with suppress(InputError):
        bundle = parse_bundle(to_line(bundle))
        header = hashes.header_hash(bundle["header"])
        for deal in bundle["deals"]:
            deal["signature"] = sign(sample.key, hashes.deal_message(header, bundle["seat"], deal))
        try_bundle(to_line(bundle), sample, signed=True)


def signed_receipt(data: bytes, sample: Sample) -> None:
    lines = [json.loads(line) for line in sample.receipt_text.splitlines()]
    mutate(lines, data)
    with suppress(InputError):
        receipt = parse_saved_receipt("".join(map(to_line, lines)))
        head = hashes.header_hash(receipt.header)
        for index, update in enumerate(receipt.updates()):
            head = hashes.next_head(head, update["entry"]) if index else head
            update["index"], update["head"] = index, head
            update["signature"] = sign(sample.key, hashes.update_message(update))
        try_receipt("".join(map(to_line, [receipt.start, *receipt.lines])), sample)


TARGETS: dict[str, tuple[Callable[[bytes, Sample], None], Callable[[Sample], str]]] = {
    "bundle": (lambda data, s: try_bundle(data.decode(errors="replace"), s), lambda s: s.bundle_text),
    "receipt": (lambda data, s: try_receipt(data.decode(errors="replace"), s), lambda s: s.receipt_text),
    "signed-bundle": (signed_bundle, lambda _: "seed"),
    "signed-receipt": (signed_receipt, lambda _: "seed"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("finding", nargs="?", help="a saved finding to replay")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--out", type=Path, help="the folder for inputs and findings; a new one by default")
    options = parser.parse_args()
    target, seed_of = TARGETS[options.target]
    games, samples = list(GAMES), {}

    def sample(number: int) -> Sample:
        game = games[number % len(games)]
        if game not in samples:
            samples[game] = Sample(game)
        return samples[game]

    def one(data: bytes) -> None:
        """The first byte chooses the game."""
        if data:
            target(data[1:], sample(data[0]))

    if options.finding:
        one(Path(options.finding).read_bytes())
        return
    out = options.out or Path(tempfile.mkdtemp(prefix="fairdeal-fuzz-"))
    corpus = out / options.target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, game in enumerate(games):
        (corpus / game).write_bytes(bytes([number]) + seed_of(sample(number)).encode())
    flags = [f"-max_total_time={max(1, options.seconds)}", "-timeout=30", f"-artifact_prefix={out}/"]
    flags += ["-max_len=13"] if options.target.startswith("signed") else []
    print(f"Inputs and findings go to {out}", file=sys.stderr)
    atheris.Setup([sys.argv[0], str(corpus), *flags], one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
