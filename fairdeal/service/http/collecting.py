"""Decides when the service looks for cyclic garbage.

Python would scan every waiting poll and every kept deal, again and again, and all tables stand still while it
does. Requests leave little of it, so the service looks only once its heap has doubled.
"""

import gc
import sys

_GROWTH = 2
_LEAST_BLOCKS = 1_000_000


class Collector:
    def __init__(self) -> None:
        self._most = 0.0

    def take_over(self) -> None:
        gc.freeze()
        # Without Python's own allocator, nothing counts the blocks.
        if sys.getallocatedblocks():
            gc.disable()

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._most:
            gc.collect()
            blocks = sys.getallocatedblocks()
            self._most = max(_GROWTH * blocks, blocks + _LEAST_BLOCKS)
