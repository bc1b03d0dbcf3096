"""Keeps the written parts of the specification in step with the code."""

import re
from typing import get_type_hints

import pytest
import typing_extensions

from fairdeal.core import messages
from fairdeal.core.checks import Check, Remark
from tests.support import ROOT


def page(name):
    return (ROOT / "spec" / name).read_text(encoding="utf-8")


def test_the_checks_have_the_same_numbers_codes_severities_and_scopes():
    listed = re.findall(
        r"^\| (\d+) \| `([a-z-]+)` \| (\w+) \| (\w+) \| ([a-z ]+) \|", page("verifying.md"), re.M
    )
    assert [(*row[:4], row[4] != "no") for row in listed] == [
        (str(check.number), check.code, check.severity, check.scope, check.signed) for check in Check
    ]


def test_the_warnings_and_notes_are_the_same():
    listed = re.findall(r"^\| (warning|note) \| `([a-z-]+)` \|", page("verifying.md"), re.M)
    assert listed == [(remark.severity, remark.code) for remark in Remark]


SHAPES = [kind for kind in vars(messages).values() if typing_extensions.is_typeddict(kind)]
SHAPES = [shape for shape in SHAPES if shape.__module__.startswith("fairdeal")]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_every_field_is_described(shape):
    text = page("formats.md") + page("games.md") + page("blind.md")
    assert [name for name in get_type_hints(shape) if not re.search(f'[`"]{name}[`"]', text)] == []
