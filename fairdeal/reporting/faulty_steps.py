"""The entry at which a deal failed, with what was logged and what was due, as `spec/reports.md` says."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from fairdeal.core.checks import Check, Observation
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import Entry, Update
from fairdeal.games.table import END, Action, WantsBatch
from fairdeal.reporting.watching import ExportWatch, FollowWatch

_Items = Sequence[str] | Sequence[int]


class FaultyStep(NamedTuple):
    """`logged` and `due` are faces, or a roll's values. `exported` is the bundle's other version of `entry`.

    `actions` are those that the two entries name, as far as the game has them.
    """

    check: int
    log_index: int
    entry: Entry
    exported: Entry | None = None
    logged: _Items = ()
    due: _Items = ()
    actions: Sequence[Action] = ()

    def __repr__(self) -> str:
        return f"FaultyStep(check={self.check}, log_index={self.log_index})"

    def to_json(self) -> dict[str, Any]:
        where = {"check": self.check, "index": self.log_index, "entry": self.entry, "exported": self.exported}
        return {**where, "logged": list(self.logged), "due": list(self.due)}


def faulty_step(
    match: Match, failures: Sequence[Observation], export: ExportWatch | None, updates: Sequence[Update]
) -> FaultyStep | None:
    """`failures` are those of steps 3 to 5, in that order."""
    placed = [(found.place, found.kind) for found in failures if found.place is not None]
    if not placed:
        return None
    place, check = min(placed, key=lambda each: each[0])
    assert isinstance(check, Check)
    # Steps 3 and 4 share no check, and step 4 has only those that need a receipt.
    replayed = export if check.scope == "bundle" else None
    entries = replayed.entries if replayed else [update["entry"] for update in updates]
    first, entry, log = entries[0], entries[place], (export or FollowWatch(match, updates)).log
    index = (first["index"] if first["type"] == "lock" else 0) + place
    logged, due = _by_the_rules(check, entry, log) if log else ((), ())
    exported = None
    if export and check in (Check.SAME_LOCK, Check.SAME_LOG):
        exported = export.entries[place] if place < len(export.entries) else None
    elif export and check is Check.NOTE:
        logged, due = _false_faces(export, place, updates[place]["note"])
    elif export and check is Check.CARD_HELD:
        logged = export.view.not_held
    elif export and check is Check.PUBLIC_FACE and export.view.misnamed:
        logged, due = ([face] for face in export.view.misnamed)
    named = {each["action"] for each in (entry, exported) if each and each["type"] == "move"}
    return FaultyStep(check.number, index, entry, exported, logged, due, _actions(log, named) if log else ())


def _by_the_rules(check: Check, entry: Entry, log: DealLog) -> tuple[_Items, _Items]:
    """What the rules alone say was due. The log still waits for the entry that it refused."""
    if check is Check.ROLL and entry["type"] == "roll":
        return entry["values"], log.wanted_roll()["values"]
    if check is Check.LOCK_CARDS and entry["type"] == "lock" and isinstance(log.request, WantsBatch):
        if entry["cards"] is None:
            return (), ()
        faces = log.match.game.faces
        locked = Counter(faces[card] for card in entry["cards"] if card < len(faces))
        wanted = Counter(log.request.faces)
        return sorted((locked - wanted).elements()), sorted((wanted - locked).elements())
    return (), ()


def _false_faces(export: ExportWatch, place: int, note: Sequence[str]) -> tuple[_Items, _Items]:
    slots = export.told[place]
    if len(slots) != len(note):
        return (), ()
    pairs = [(noted, export.view.faces.get(slot, noted)) for slot, noted in zip(slots, note, strict=True)]
    false = [(noted, true) for noted, true in pairs if noted != true]
    return [noted for noted, _ in false], [true for _, true in false]


def _actions(log: DealLog, named: set[str]) -> list[Action]:
    known = (END, *log.procedure.known_actions()) if named and log.procedure else ()
    return list({action.name: action for action in known if action.name in named}.values())
