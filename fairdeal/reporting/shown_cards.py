"""The cards that a seat was shown, each with what the proofs say of it, as `spec/reports.md` defines them."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.blind_view import BlindView
from fairdeal.core.match import Match
from fairdeal.core.messages import Update
from fairdeal.core.saved import SavedDeal
from fairdeal.reporting.watching import CARD_KINDS, CardKind, ExportWatch, FollowWatch


class ShownCard(NamedTuple):
    """`face` is None if no file names it. Only a wrong card has a `true_face`, which the proofs give."""

    kind: CardKind
    face: str | None
    proof: Literal["proven", "unproven", "wrong"]
    true_face: str | None = None

    def __repr__(self) -> str:
        return f"ShownCard({self.kind!r}, proof={self.proof!r})"

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def judged_card(kind: CardKind, face: str | None, proven: str | None) -> ShownCard:
    if proven is None:
        return ShownCard(kind, face, "unproven")
    return ShownCard(kind, face, "proven") if face == proven else ShownCard(kind, face, "wrong", proven)


def shown_cards(
    match: Match, export: ExportWatch | None, saved: SavedDeal | None, *, proofs_hold: bool
) -> list[ShownCard]:
    """Kind by kind, in the order in which they came."""
    if match.blind:
        return sorted(_at_blind_table(match, export, saved), key=lambda card: CARD_KINDS.index(card.kind))
    updates = saved.updates if saved else ()
    agreed = _agreed_entries(export, updates) if export else 0
    cards = list(_of_agreed_entries(export, updates, agreed, proofs_hold)) if export else []
    if len(updates) > agreed:
        later = FollowWatch(match, updates).gains[agreed:]
        cards += [judged_card(gain.kind, gain.face, None) for gains in later for gain in gains]
    return sorted(cards, key=lambda card: CARD_KINDS.index(card.kind))


def _at_blind_table(match: Match, export: ExportWatch | None, saved: SavedDeal | None) -> list[ShownCard]:
    """Whatever can be read there is proven, so the one question is which log to read."""
    entries = [update["entry"] for update in saved.updates] if saved else []
    agrees = export and export.entries[: len(entries)] == entries
    watch = export if agrees or not saved else FollowWatch(match, saved.updates)
    if watch is None or not watch.gains:
        return []
    # The watch's own log may be halfway through the entry that it did not take.
    first, *later = (export.entries if export and watch is export else entries)[: len(watch.gains)]
    log = BlindLog(match, BlindView(match), first)
    for entry in later:
        log.append(entry)
    if saved:
        log.view.read_own(saved.seat, saved.messages.secrets)
    faces = log.view.faces
    return [
        judged_card(kind, faces.get(slot), faces.get(slot))
        for gains in watch.gains
        for kind, slot, _ in gains
    ]


def _agreed_entries(export: ExportWatch, updates: Sequence[Update]) -> int:
    for place, (told, update) in enumerate(zip(export.told, updates, strict=False)):
        if update["entry"] != export.entries[place] or len(update["note"]) != len(told):
            return place
    return len(export.told)


def _of_agreed_entries(
    export: ExportWatch, updates: Sequence[Update], agreed: int, proofs_hold: bool
) -> Iterator[ShownCard]:
    opened = export.view.faces if proofs_hold else {}
    for place, gains in enumerate(export.gains[:agreed]):
        note = updates[place]["note"] if place < len(updates) else ()
        noted = dict(zip(export.told[place], note, strict=False))
        for kind, slot, face in gains:
            yield judged_card(kind, noted.get(slot, face), opened.get(slot))
