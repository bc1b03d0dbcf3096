"""The largest table and deck of any game."""

MAX_SEATS = 10
MAX_CARDS = 1024
