"""The largest table and deck of any game, and the forms of its names."""

from typing import Annotated

from fairdeal.shapes import Limits

MAX_SEATS = 10
MAX_CARDS = 1024

Name = Annotated[str, Limits(pattern="^[a-z][a-z0-9_-]{0,39}$")]
Word = Annotated[str, Limits(least=1, most=40)]
