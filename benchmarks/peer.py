"""Builds and runs the programs in `ziffle/`, which time another library's mental poker."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from measure import BenchmarkError, run

_MANIFEST = Path(__file__).resolve().parent / "ziffle" / "Cargo.toml"


def ziffle_seconds(program: str, runs: int) -> Mapping[str, float] | str:
    """The median seconds of each of a program's steps, or why there are none."""
    cargo = shutil.which("cargo")
    if cargo is None:
        return "cargo is not installed"
    print("Building and timing ziffle", file=sys.stderr)
    options = ["--quiet", "--release", "--manifest-path", str(_MANIFEST), "--bin", program]
    try:
        run([cargo, "build", *options])
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return "cargo could not build it"
    seconds: dict[str, float] = json.loads(run([cargo, "run", *options, "--", str(runs)]))
    return seconds
