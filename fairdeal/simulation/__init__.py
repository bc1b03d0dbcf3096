"""Simulated players and dishonest dealers, for the demo, the vectors and tests."""
