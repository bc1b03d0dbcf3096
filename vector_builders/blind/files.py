"""Blind files that are refused, and logs so broken that no verifier could go on past the check at fault."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.core.messages import to_base64
from vector_builders.cases import Files
from vector_builders.cases.blind_rig import (
    FLIP,
    FOLD,
    HIDE,
    NO_SHARES,
    PLAY,
    RESHUFFLED,
    ROLLED,
    SHOW,
    BlindRig,
    tiny,
)
from vector_builders.cases.rig import JUNK, Rig
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.defined.writing import action, between, show
from vector_builders.draft import Draft
from vector_builders.matches import CUSTOM, texts

_SEAL: Json = {"type": "seal", "commitments": []}
_ENTRIES: list[Json] = [
    {"type": "keys", "keys": []},
    {"type": "shuffle", "seat": 0, "deck": "", "proof": ""},
    {"type": "shares", "seat": 0, **NO_SHARES},
    {"type": "stall", "seats": [0], "fold": False},
]


def drafts() -> Iterator[Draft]:
    yield from _refused_headers()
    yield from _refused_lines()
    yield from _out_of_place()
    yield from _misfits()


def _refused(name: str, catches: str, files: Files) -> Draft:
    return Draft(f"blind-{name}", catches, texts(files), {"verdict": "refused"})


def _failed(name: str, catches: str, check: Check, rig: Rig, *entries: Json) -> Draft:
    """The rig's deal so far, and then these entries and an abort."""
    last = [*entries, {"type": "abort", "reason": ""}]
    files = rig.files(lambda deal: deal["log"].extend(last), receipt=False)
    found = [{"code": check.code, "deal": 1}]
    return Draft(f"blind-{name}", catches, texts(files), {"findings": found}, check)


def _refused_headers() -> Iterator[Draft]:
    def with_header(rig: Rig, **changes: Any) -> Files:
        bundle: Any = rig.bundle()
        bundle["header"].update(changes)
        return Files([bundle], None)

    def as_blind(game: Any, seats: int = 2, **options: Any) -> Files:
        rig = ScriptRig(game, seats, **options).locked().aborted()
        return with_header(rig, mode="blind", version=2)

    blind, dealt = BlindRig(tiny()).called_off(), ScriptRig(tiny()).locked().aborted()
    peek = action("peek", show("hand", "all", seat=1))
    for name, catches, files in (
        ("header-of-version-1", "Ignores a blind header's version.", with_header(blind, version=1)),
        ("header-of-version-3", "Judges a format that it does not know.", with_header(blind, version=3)),
        ("version-in-dealer-mode", "Takes version 2 in either mode.", with_header(dealt, version=2)),
        ("fresh-draws", "Ignores the option `draws`.", as_blind(tiny(), draws="fresh")),
        ("built-in-game", "Deals a game with no definition blind.", as_blind("short-deck")),
        ("layout", "Deals a version 1 definition blind.", as_blind(CUSTOM)),
        ("roster-of-one", "Lets a lone seat hold the key.", as_blind(tiny(seats=between(1, 2)), 1)),
        ("game-that-bares-a-hand", "Does not test the header's definition.", as_blind(tiny(peek))),
    ):
        yield _refused(name, catches, files)


def _refused_lines() -> Iterator[Draft]:
    def with_line(rig: Rig, line: Json) -> Files:
        named = line if line["type"] == "secret" else {"match": rig.match, "deal": 1} | line
        rig.lines.append(named)
        return Files([], rig.receipt)

    move: Json = {"type": "move", "index": 2, "action": "done", "cards": [], "args": {}, "choice": NO_SHARES}
    messages = [{"type": "shuffle", "batch": 1, "deck": "", "proof": ""}, {"type": "shares", **NO_SHARES}]
    for line in ({"type": "secret", "lock": JUNK, "value": JUNK}, *messages, move):
        files = with_line(ScriptRig(tiny()).locked(), line)
        yield _refused(f"{line['type']}-line-in-dealer-mode", "Ignores the receipt's mode.", files)
    for line in messages:
        files = with_line(BlindRig(tiny()).locked(), line | {"match": JUNK[:32]})
        yield _refused(f"{line['type']}-line-of-another-match", "Ignores a line's match.", files)
    files = with_line(BlindRig(tiny()).locked(), move | {"choice": None})
    yield _refused("choice-of-null", "Takes null for a field that is absent.", files)


def _out_of_place() -> Iterator[Draft]:
    def locked(game: Json | None = None) -> BlindRig:
        return BlindRig(game or tiny()).locked()

    order, (keys, shuffle, _, stall) = Check.ENTRY_ORDER, _ENTRIES
    for entry in _ENTRIES:
        name, rig = f"{entry['type']}-entry-in-dealer-mode", ScriptRig(tiny()).locked()
        yield _failed(name, "Ignores the header's mode.", order, rig, entry)
    flipped = BlindRig(tiny(FLIP)).dealt().moved(0, "flip")
    turn = {"type": "turn", "cards": [flipped.face(2)]}
    for name, catches, check, blind, entry in (
        ("shuffle-before-the-keys", "Reads the shuffle first.", order, locked(), shuffle),
        ("shuffle-after-the-last", "Tests the shuffler first.", order, locked().exchanged(), shuffle),
        ("seal-before-the-keys", "Takes a seal at any time.", order, locked(ROLLED), _SEAL),
        ("seal-before-the-shuffles", "Gives check 10.", order, locked(ROLLED).keyed(), _SEAL),
        ("seal-without-rolls", "Takes a seal that is not due.", Check.SEAL_ONCE, locked().exchanged(), _SEAL),
        ("second-stall", "Takes a stall after a stall.", order, locked().stalled(1), stall),
        ("stall-for-a-commitment", "Waits for a seal.", Check.STALL_SEATS, BlindRig(ROLLED).ordered(), stall),
        ("turn-before-its-shares", "Takes the dealer's word for a card.", Check.SHARES_FIRST, flipped, turn),
        ("keys-while-owed", "Gives check 4 before check 70.", Check.SHARES_FIRST, flipped, keys),
    ):
        yield _failed(name, catches, check, blind, entry)


def _misfits() -> Iterator[Draft]:
    def longer(holder: Json, field: str, size: int) -> Json:
        return holder | {field: to_base64(b64decode(holder[field]) + bytes(size))}

    def given(seat: int, shares: Json) -> Json:
        return {"type": "shares", "seat": seat, **shares}

    rig = BlindRig(tiny()).ordered()
    true = rig.shares_of(1, [0])
    for name, catches, check, entry in (
        ("point-too-many", "Ignores trailing points.", Check.ENCODING, given(1, longer(true, "points", 32))),
        ("proof-too-many", "Ignores trailing proofs.", Check.ENCODING, given(1, longer(true, "proofs", 96))),
        ("share-of-a-stranger", "Looks the seat's key up first.", Check.SHARE_SLOTS, given(5, true)),
    ):
        yield _failed(name, catches, check, rig, entry)

    beyond = given(1, true | {"slots": [4]})
    rig = BlindRig(tiny(FOLD)).follows("1 fold")
    yield _failed("parting-share-of-no-slot", "Reads past the deck.", Check.SHARE_SLOTS, rig, beyond)
    beyond = given(1, true | {"slots": [7]})
    rig = BlindRig(RESHUFFLED).follows("1 fold, 0 play *, 0 draw, 0 draw, 0 draw")
    catches = "Takes a share from a seat that holds no key of the batch."
    yield _failed("parting-share-of-a-later-batch", catches, Check.SHARE_SLOTS, rig, beyond)

    rig = BlindRig(tiny(SHOW, PLAY, HIDE, hand=2)).follows("1 show")
    play = {"type": "move", "seat": 1, "action": "play", "args": {}, "hidden": None, "auto": False}
    one = play | rig.choosing(1, "play", [1])

    def hiding(*slots: int) -> Json:
        return play | {"action": "hide"} | rig.choosing(1, "hide", slots)

    for name, catches, check, entry in (
        ("fewer-slots-than-cards", "Reads past the slots.", Check.CHOICE, one | {"cards": rig.hand(1)}),
        ("more-slots-than-cards", "Ignores further slots.", Check.CHOICE, one | {"cards": []}),
        (
            "share-played-again",
            "Ignores a spare share.",
            Check.ENCODING,
            one | {"choice": rig.shares_of(1, [1])},
        ),
        ("slot-hidden-twice", "Gives check 74 for equal slots.", Check.CARD_HELD, hiding(1, 1)),
        ("anothers-slot-hidden", "Trusts a hidden move's slots.", Check.CARD_HELD, hiding(0)),
        ("choice-of-no-action", "Gives check 74 before check 16.", Check.RULE, one | {"action": "x"}),
    ):
        yield _failed(name, catches, check, rig, entry)
