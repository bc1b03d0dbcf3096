"""Check 44, and following a deal without its export: from a seat's updates alone, as its player does."""

from fairdeal.core import checks
from fairdeal.core.blind_log import start_log
from fairdeal.core.blind_view import BlindView
from fairdeal.core.checks import Check
from fairdeal.core.match import Match
from fairdeal.core.messages import Update
from fairdeal.core.views import LiveView


class Follower:
    def __init__(self, match: Match, first: Update, view: LiveView | None = None) -> None:
        self._view = view or LiveView(match, first["seat"])
        self._view.note.extend(first["note"])
        # At a blind table the log has a view of its own, so any note is left over in this one.
        self.log = start_log(match, BlindView(match) if match.blind else self._view, first["entry"])
        self._check(first)

    def take(self, update: Update) -> None:
        self._view.note.extend(update["note"])
        self.log.append(update["entry"])
        self._check(update)

    def _check(self, update: Update) -> None:
        check_place(update, self.log.next_index - 1, self.log.head)
        self._view.check_note_used_up()


def check_place(update: Update, index: int, head: str) -> None:
    # 44. The update's index and head are those of its entry in the log.
    checks.require((update["index"], update["head"]) == (index, head), Check.UPDATE_HEAD, update["seat"])


def check_header_update(match: Match, update: Update) -> None:
    """The header stands first, and tells no card."""
    check_place(update, 0, match.hash)
    view = LiveView(match, update["seat"])
    view.note.extend(update["note"])
    view.check_note_used_up()
