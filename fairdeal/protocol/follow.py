"""Replays one deal from a seat's updates alone, as its player does during play."""

from fairdeal.protocol import checks
from fairdeal.protocol.checks import Check
from fairdeal.protocol.log import DealLog
from fairdeal.protocol.match import Match
from fairdeal.protocol.messages import Update
from fairdeal.protocol.views import LiveView


class Follower:
    def __init__(self, match: Match, first: Update) -> None:
        self._view = LiveView(match, first["seat"])
        self._view.note.extend(first["note"])
        self.log = DealLog(match, self._view, first["entry"])
        self._check(first)

    def take(self, update: Update) -> None:
        self._view.note.extend(update["note"])
        self.log.append(update["entry"])
        self._check(update)

    def _check(self, update: Update) -> None:
        check_place(update, self.log.next_index - 1, self.log.head)
        checks.require(not self._view.note, Check.NOTE, update["seat"])


def check_place(update: Update, index: int, head: str) -> None:
    checks.require((update["index"], update["head"]) == (index, head), Check.UPDATE_HEAD, update["seat"])


def check_header_update(match: Match, update: Update) -> None:
    check_place(update, 0, match.hash)
    checks.require(not update["note"], Check.NOTE, update["seat"])
