"""Checks 70, 76 and 77: the replay of a deal at a blind table. See `spec/blind.md`."""

from fairdeal.core import hashes
from fairdeal.core.blind_view import BlindView
from fairdeal.core.checks import Check
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.log import DealLog, Phase
from fairdeal.core.match import Match
from fairdeal.core.messages import Entry, MoveEntry, Stall
from fairdeal.core.views import LiveView, PositionView
from fairdeal.games.table import Action, WantsMove, find_offer

_WHILE_OWED = ("shares", "stall", "control", "close", "abort")


class BlindLog(DealLog):
    """`out_since` has the index of the entry that put each seat out."""

    view: BlindView

    def __init__(self, match: Match, view: BlindView, lock: Entry) -> None:
        self.stall: Stall | None = None
        self.out_since: dict[int, int] = {}
        self._moved_at = 0
        self._changed_by: set[tuple[int | None, int]] = set()
        """Each seat with the index of each move that took a card to or from one of its places."""
        super().__init__(match, view, lock)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "ended"
        if self.stall:
            return "close"
        return "share" if self.view.owed else super().phase

    @property
    def waiting(self) -> list[int]:
        """The seats whose key, shuffle or share the log waits for."""
        phase, shuffler = self.phase, joint_deck(self.batch).next_shuffler
        if phase == "keys":
            return list(self.batch.seats)
        if phase == "shuffle" and shuffler is not None:
            return [shuffler]
        return sorted(self.view.owed) if phase == "share" else []

    def may_fold(self, seats: list[int]) -> bool:
        """Whether folding these seats, which have stalled, ends the deal."""
        if self.procedure is None or self.match.blind is None:
            return False
        staying = set(self.table.seats_in())
        foldable = staying.difference(self.procedure.at_rest())
        return (
            self.match.blind.ends_with_one_seat and foldable >= set(seats) and len(staying - set(seats)) == 1
        )

    def known_action(self, name: str) -> Action | None:
        """Whether or not it is open. None is known before the game has started."""
        known = self.procedure.known_actions() if self.procedure else ()
        return next((action for action in known if action.name == name), None)

    def is_stale_show(self, seat: int, action: str, made: int, logged: int) -> bool:
        """Whether a move could show other cards at the second index than it would have at the first."""
        known = self.known_action(action)
        changed = (made <= index < logged for owner, index in self._changed_by if owner == seat)
        return known is not None and known.opens_unnamed and any(changed)

    def _is_due(self, entry: Entry) -> bool:
        kind = entry["type"]
        if not self.batches or self.ending or kind == "header":
            return super()._is_due(entry)
        if self.stall:
            return kind in ("close", "abort")
        # 70. Nobody moves, and nothing is turned up, while only some can read a card.
        self.require(kind in _WHILE_OWED or not self.view.owed, Check.SHARES_FIRST)
        if kind in ("keys", "shuffle"):
            return self.batch.phase == kind
        if kind == "seal":
            return self.batch.phase not in ("keys", "shuffle")
        return kind in ("shares", "stall") or super()._is_due(entry)

    def _take(self, entry: Entry, head: str) -> None:
        transfers = len(self.table.transfers)
        if entry["type"] == "keys":
            joint_deck(self.batch).take_keys(entry)
            self._finish("keys")
        elif entry["type"] == "shuffle":
            joint_deck(self.batch).take_shuffle(entry)
            if joint_deck(self.batch).next_shuffler is None:
                self._finish("shuffle")
        elif entry["type"] == "shares":
            self.view.take_shares(entry, is_out=entry["seat"] in self.table.out)
        elif entry["type"] == "stall":
            self._stall(entry)
        else:
            super()._take(entry, head)
        if self.procedure:
            # The opening counts as a move at the entry that starts the game.
            self._moved_at = self._moved_at or self.next_index
            for _, source, target in self.table.transfers[transfers:]:
                self._changed_by |= {(source.seat, self._moved_at), (target.seat, self._moved_at)}
        for seat in self.table.out:
            self.out_since.setdefault(seat, self.next_index)
        if not (self.table_code or self.table.moves or self.view.owed) and isinstance(
            self.request, WantsMove
        ):
            deck = joint_deck(self.batch)
            self.table_code = hashes.blind_table_code(self.batch.hash, deck.keys, deck.given)

    def _move(self, entry: MoveEntry) -> None:
        assert isinstance(self.request, WantsMove)
        self.view.check_faces(entry["cards"], len(entry["cards"]), entry["seat"])
        if action := find_offer(self.request.offers, entry["seat"], entry["action"]):
            self.view.check_move(entry, action)
        self._moved_at = self.next_index
        super()._move(entry)

    def _stall(self, entry: Stall) -> None:
        seats = entry["seats"]
        # 76. The log waits for each of the seats that it names.
        self.require(seats and seats == [seat for seat in self.waiting if seat in seats], Check.STALL_SEATS)
        if entry["fold"]:
            # 77. Folding them ends the deal, and none of them is at rest.
            self.require(self.may_fold(seats), Check.STALL_FOLD)
            self.table.fold_for_stall(seats)
            self._result = {}
        self.stall, self.request = entry, None

    def _tells_nothing(self) -> bool:
        return self.batches[0].phase in ("keys", "shuffle", "commit")


def start_log(match: Match, view: PositionView | LiveView, lock: Entry) -> DealLog:
    """The replay that suits the view, from a deal's first lock."""
    return BlindLog(match, view, lock) if isinstance(view, BlindView) else DealLog(match, view, lock)
