"""Keeps the written parts of the specification in step with the code."""

import re
from typing import get_type_hints

import pytest
import typing_extensions

from fairdeal.protocol import messages
from fairdeal.protocol.checks import Check
from fairdeal.verifier.gaps import REMARK_CODES
from tests.support import ROOT


def page(name):
    return (ROOT / "spec" / name).read_text(encoding="utf-8")


def test_the_checks_have_the_same_numbers_and_codes():
    listed = re.findall(r"^\| (\d+) \| `([a-z-]+)` \|", page("verifying.md"), re.M)
    assert listed == [(str(check.number), check.code) for check in Check]


def test_the_checks_that_fail_are_the_same():
    last = max(check.number for check in Check if check.fails)
    assert f"| failed | 1 | any of checks 1 to {last} " in page("verifying.md")
    assert f"any of checks {last + 1} to {len(Check)} " in page("verifying.md")


def test_the_warnings_and_notes_are_the_same():
    listed = re.findall(r"^\| (?:warning|note) \| `([a-z-]+)` \|", page("verifying.md"), re.M)
    assert listed == list(REMARK_CODES)


SHAPES = [kind for kind in vars(messages).values() if typing_extensions.is_typeddict(kind)]
SHAPES = [shape for shape in SHAPES if shape.__module__.startswith("fairdeal")]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_every_field_is_described(shape):
    text = page("formats.md") + page("games.md")
    assert [name for name in get_type_hints(shape) if not re.search(f'[`"]{name}[`"]', text)] == []
