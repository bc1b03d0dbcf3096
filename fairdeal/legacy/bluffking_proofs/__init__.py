"""BluffKing's encrypted-shuffle proofs: all that can be checked from the file alone, and no words or faces.

Read `formats.py` first. It gives a `Proof`, which `checking.py` puts through `shuffle.py` and `openings.py`.
"""
