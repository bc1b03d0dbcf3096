"""Fuzzes the bundle and receipt readers, and the verifier and player behind them. Needs atheris.

`bundle` and `receipt` change a file's bytes. `signed-bundle` and `signed-receipt` change parsed values and
sign them again, as a dishonest dealer could. A finding is saved as `crash-*`; give that file to replay it.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

# The vectors' builders are in the checkout, and are not installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

# Instrumenting the group arithmetic would slow each run and guide nothing.
with atheris.instrument_imports(include=["fairdeal"], exclude=["fairdeal.crypto", "fairdeal.simulation"]):
    from fairdeal.errors import DealerFault, IllegalStep, InputError
    from fairdeal.files.reading import parse_bundle, parse_saved_receipt
    from fairdeal.parsing import to_line
    from fairdeal.player.player import Player
    from fairdeal.simulation.table import SimulatedTable
    from fairdeal.verification.bundles import verify_parsed
    from vector_builders.changes import SAMPLED_GAMES, changed_bundle, changed_receipt


class Sample:
    """Seat 0's files from one honest deal."""

    def __init__(self, game: str) -> None:
        rules, options = SAMPLED_GAMES[game]
        table = SimulatedTable(rules, None, options, "fuzz").play(1)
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


def signed_bundle(data: bytes, sample: Sample) -> None:
    with suppress(InputError):
        try_bundle(changed_bundle(sample.bundle_text, sample.key, data), sample, signed=True)


def signed_receipt(data: bytes, sample: Sample) -> None:
    with suppress(InputError):
        try_receipt(changed_receipt(sample.receipt_text, sample.key, data), sample)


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
    games, samples = list(SAMPLED_GAMES), {}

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
