"""The wall, which alone decides the slot of every tile that is dealt, drawn or turned up."""

from collections import deque

from fairdeal.games.mahjong.rules import Rules


class Wall:
    def __init__(self, rules: Rules, dice: int) -> None:
        """`dice` is the sum of the banker's two dice."""
        size = len(rules.faces())
        self._rules = rules
        self._slots = deque((place + 2 * dice) % size for place in range(size - rules.dead_tail))

    def head(self, count: int) -> list[int]:
        return [self._slots.popleft() for _ in range(count)]

    def tail(self) -> list[int]:
        return [self._slots.pop()]

    def left(self, kongs: int) -> int:
        """How many tiles may still be taken, once there have been this many kongs."""
        reserve = self._rules.reserve + kongs if self._rules.reserve else 0
        return max(0, len(self._slots) - reserve)
