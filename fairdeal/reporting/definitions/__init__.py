"""A version 2 definition in plain words. Only `summary.py` may be loaded for a built-in game."""
