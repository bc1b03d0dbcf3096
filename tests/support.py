"""Helpers that several test folders share."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def outside_data(name):
    """The path of third-party test data, which is kept beside the checkout and not in it."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the outside test data ({name}) is not beside this checkout")
    return path
