"""Times the checking of BluffKing's proofs inside a process, and prints the figures as Markdown.

python benchmarks/bluffking.py FILE...
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from measure import BenchmarkError, machine, median_seconds, table, unit_seconds

from fairdeal.crypto import group
from fairdeal.files.reading import only_file
from fairdeal.legacy.bluffking_proofs.checking import first_fault
from fairdeal.legacy.bluffking_proofs.formats import Proof, read_proof
from fairdeal.legacy.fields import loose_json

METHOD = (
    "Each is the median time from a file's text to the end of its checks, after one run that is not timed."
)


def check(text: str) -> Proof:
    proof = read_proof(loose_json(text))
    if proof is None or first_fault(proof):
        raise BenchmarkError("a file is no valid proof of BluffKing's")
    return proof


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, choices=range(1, 101), metavar="1..100", default=21)
    args, rows = parser.parse_args(), []
    for path in args.files:
        proof = check(text := only_file(path).decode())
        seconds = median_seconds(partial(check, text), args.runs, warm_up=False)
        rows.append((path.name, str(len(proof.ids)), str(len(proof.openings)), f"{1000 * seconds:.1f} ms"))
    about = f"The {group.backend().name} back end. {machine()}. U is {1e6 * unit_seconds():.0f} µs."
    print(about, table(("File", "Cards", "Opened", "Time"), rows), METHOD, sep="\n\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
