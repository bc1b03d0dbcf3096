"""Picks, from a player's files, the fewest signed statements that prove a fault."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fairdeal.core.decks import openings_of
from fairdeal.core.exports import ExportReplay
from fairdeal.core.match import Match
from fairdeal.core.messages import Bundle, Update
from fairdeal.core.receipt import Receipt, parse_receipt
from fairdeal.errors import InputError
from fairdeal.evidence.checking import (
    check_evidence,
    evidence_text,
    export_counts,
    update_counts,
)
from fairdeal.evidence.faults import Export, ProvenFault, find_faults
from fairdeal.evidence.prepared import Disclosure, NoEvidence, PreparedEvidence
from fairdeal.games.base import Game
from fairdeal.parsing import to_line
from fairdeal.text import Text
from fairdeal.verification.bundles import parse_bundles, verify_parsed

_MIXED = Text("the files are of different matches", "这些文件不属于同一场比赛")


def make_evidence(
    bundles: Mapping[str, Any] | Sequence[Mapping[str, Any]] = (), receipts: str | Sequence[str] = ()
) -> PreparedEvidence:
    """Evidence from one match's bundles and the texts of its receipts, which may be of several seats.

    If they prove no fault to a stranger, it raises `NoEvidence`.
    """
    checked = parse_bundles(bundles)
    saved = [parse_receipt(text) for text in ([receipts] if isinstance(receipts, str) else receipts)]
    evidence = build_evidence(checked, saved)
    if evidence is None:
        raise NoEvidence("not-signed" if _some_seat_fails(checked, saved) else "no-fault")
    return evidence


def build_evidence(bundles: Sequence[Bundle], receipts: Sequence[Receipt]) -> PreparedEvidence | None:
    """Evidence that holds, or `None` if what the dealer signed in these files shows no fault."""
    headers = [bundle["header"] for bundle in bundles] + [receipt.header for receipt in receipts]
    if len({header["match"] for header in headers}) > 1:
        raise InputError(_MIXED)
    all_updates = [update for receipt in receipts for update in receipt.updates()]
    all_exports: list[Export] = [
        {"header": bundle["header"], "seat": bundle["seat"], "deal": deal}
        for bundle in bundles
        for deal in bundle["deals"]
    ]
    for key, header in {header["dealer_key"]: header for header in reversed(headers)}.items():
        updates = [update for update in all_updates if update_counts(key, header["match"], update)]
        exports = [export for export in all_exports if export_counts(key, header["match"], export)]
        # A header that was edited must not name the cards.
        signed = [export["header"] for export in exports]
        signed += [update["entry"] for update in updates if update["entry"]["type"] == "header"]
        proof = min(find_faults(updates, exports), key=_Cost(), default=None)
        if proof is None:
            continue
        needed = set(map(id, proof.statements))
        updates = list({id(u): u for u in updates if id(u) in needed}.values())
        exports = [export for export in exports if id(export) in needed]
        text = evidence_text(key, header["match"], updates, exports)
        result = check_evidence(text)
        if not result.holds:
            raise RuntimeError("the evidence does not pass its own check")
        game = Match(signed[0] if signed else header).game
        discloses = [*_told(updates, game), *map(_opened, exports)]
        return PreparedEvidence(text, result, [item for item in discloses if item.faces], game)
    return None


def _some_seat_fails(bundles: Sequence[Bundle], receipts: Sequence[Receipt]) -> bool:
    """Whether `fairdeal verify` fails on some seat's files."""
    for seat in {bundle["seat"] for bundle in bundles}:
        own = [bundle for bundle in bundles if bundle["seat"] == seat]
        saved: list[Receipt | None] = [receipt for receipt in receipts if seat in (None, receipt.seat)]
        if any(verify_parsed(own, receipt).verdict == "failed" for receipt in saved or [None]):
            return True
    return False


class _Cost:
    """Fewer statements are better, and then shorter ones, which favours a public export over a seat's."""

    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}

    def __call__(self, proof: ProvenFault) -> tuple[int, int]:
        distinct = {id(statement): statement for statement in proof.statements}
        for name in distinct.keys() - self._sizes.keys():
            self._sizes[name] = len(to_line(distinct[name]))
        return len(distinct), sum(self._sizes[name] for name in distinct)


def _told(updates: Sequence[Update], game: Game) -> Iterator[Disclosure]:
    """Notes name a card again when it is set aside or shown, so the deck's copies cap each face."""
    copies = Counter(game.faces)
    for seat in sorted({update["seat"] for update in updates}):
        listed, faces = Counter[str](), []
        for face in (face for update in updates if update["seat"] == seat for face in update["note"]):
            listed[face] += 1
            faces += [face] * (listed[face] <= max(copies[face], 1))
        yield Disclosure(seat, False, faces)


def _opened(export: Export) -> Disclosure:
    """All that an export opens, less the cards that its log is known to make public.

    A dishonest export may open hidden cards anywhere, so the names `own` and `public` are not trusted.
    """
    match = Match(export["header"])
    replay, faces = ExportReplay(match, export["deal"]), match.game.faces
    cards = replay.log.table.cards if replay.log else {}
    public = {slot for slot, card in cards.items() if card.public}
    batches = list(replay.view.proofs)
    hidden = [
        faces[card]
        for place, proofs in enumerate(export["deal"]["batches"])
        for opening in openings_of(proofs)
        for position, card in zip(opening["positions"], opening["cards"], strict=False)
        if card < len(faces) and not (place < len(batches) and batches[place].first_slot + position in public)
    ]
    if match.game.is_shoe:
        # No seat hides a card here, so those that the log turns up after its fault can be left out by face.
        later = export["deal"]["log"][len(replay.heads) :]
        turned = Counter(face for entry in later if entry["type"] == "turn" for face in entry["cards"])
        hidden = list((Counter(hidden) - turned).elements())
    return Disclosure(export["seat"], True, hidden)
