"""A receipt, cut into deals. Reading stops where a Player would: at a gap, or at a contradiction."""

from dataclasses import dataclass, field

from fairdeal.protocol import checks, hashes
from fairdeal.protocol.checks import Check, Fault
from fairdeal.protocol.messages import SentMove, Update
from fairdeal.protocol.receipt import Receipt


@dataclass
class SavedDeal:
    """What a device saved from one deal's first lock up to the next. Deal 0 starts with the header."""

    number: int
    updates: list[Update]
    sent: dict[int, list[SentMove]] = field(default_factory=dict)
    """The moves that were saved just before each update, by its place in `updates`."""
    randomness: dict[str, str] = field(default_factory=dict, repr=False)
    late: int = 0
    following: Update | None = None
    """The next deal's lock."""
    conflict: tuple[Fault, Update] | None = None
    """A later update that contradicts one of these."""

    def statements(self) -> list[Update]:
        """Every update that a failure of this deal can rest on."""
        others = (self.following, self.conflict and self.conflict[1])
        return [*self.updates, *(update for update in others if update)]


class SavedMatch:
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt
        self.deals = {0: SavedDeal(0, [receipt.start["update"]])}
        self.has_gap = False
        self._current = self.deals[0]
        self._seen = [(receipt.start["update"], self._current)]
        self._locked: dict[tuple[int, int], SavedDeal] = {}
        for line in receipt.lines:
            current = self._current
            if line["type"] == "randomness":
                current.randomness.setdefault(line["lock"], line["value"])
            elif line["type"] == "move":
                current.sent.setdefault(len(current.updates), []).append(line)
            elif not self._take(line["update"], line["late"]):
                break

    def _take(self, update: Update, late: bool) -> bool:
        index, entry = update["index"], update["entry"]
        if index > len(self._seen):
            self.has_gap = True
            return False
        if index < len(self._seen):
            earlier, deal = self._seen[index]
            same = hashes.update_message(earlier) == hashes.update_message(update)
            relocks = entry["type"] == "lock" and entry != earlier["entry"]
            # 41 and 42. The dealer sent one version of each entry and note.
            return self._holds(same, Check.SAME_LOCK if relocks else Check.SAME_UPDATE, deal, update)
        if entry["type"] == "lock":
            place = entry["deal"], entry["batch"]
            # 41. The dealer locked each batch once.
            if place in self._locked and not self._holds(False, Check.SAME_LOCK, self._locked[place], update):
                return False
            if entry["batch"] == 1:
                self._current.following = update
                self._current = self.deals[entry["deal"]] = SavedDeal(entry["deal"], [])
            self._locked[place] = self._current
        self._current.updates.append(update)
        self._current.late += late
        self._seen.append((update, self._current))
        return True

    def _holds(self, holds: bool, check: Check, deal: SavedDeal, update: Update) -> bool:
        try:
            checks.require(holds, check, update["seat"])
        except Fault as fault:
            deal.conflict = fault, update
        return deal.conflict is None
