"""Evidence of each kind, and files that only look like it. The same bytes come out on every run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from fairdeal.core import hashes
from fairdeal.core.messages import Update
from fairdeal.dealer.keys import sign
from fairdeal.evidence.checking import evidence_text
from fairdeal.evidence.faults import Export
from vector_builders.cases.blind_rig import FLIP, SHOW, BlindRig, tiny
from vector_builders.cases.rig import JUNK, KEY, OTHER_KEY, Edit, Json, Rig, in_batch, resign
from vector_builders.cases.script_rig import ScriptRig, impostor
from vector_builders.defined.writing import SMALL


@dataclass(frozen=True)
class EvidenceCase:
    name: str
    code: str | None
    """The fault that the file proves, if any."""
    catches: str
    """The checker's bug that this case brings out."""
    build: Callable[[], str]

    @property
    def holds(self) -> bool:
        return self.code is not None


_CASES: list[EvidenceCase] = []


def _case(code: str | None, catches: str) -> Callable[[Callable[[], str]], None]:
    return lambda build: _CASES.append(EvidenceCase(build.__name__.replace("_", "-"), code, catches, build))


def _file(rig: Rig, *statements: Json | Export) -> str:
    updates = [cast(Update, statement) for statement in statements if "entry" in statement]
    exports = [cast(Export, statement) for statement in statements if "entry" not in statement]
    return evidence_text(KEY.public, rig.match, updates, exports)


def _export(rig: Rig, deal: int = 1, seat: int | None = 0, change: Edit | None = None) -> Export:
    bundle = rig.bundle(change, deals=[deal], seat=seat)
    return {"header": bundle["header"], "seat": seat, "deal": bundle["deals"][0]}


def _updates(rig: Rig) -> list[Json]:
    return [line["update"] for line in rig.lines if "update" in line]


def _other_flop(rig: Rig) -> Json:
    """Seat 1's update with the flop, one card changed, and not yet signed."""
    update, before = rig.saved("turn"), rig.saved("move")["head"]
    entry = {**update["entry"], "cards": [rig.private.view.faces[20], *update["entry"]["cards"][1:]]}
    other = {**update, "seat": 1, "entry": entry}
    return {**other, "head": hashes.next_head(before, cast(Update, other)["entry"])}


@_case("header-mismatch", "Compares only the match ids of two headers.")
def two_headers() -> str:
    rig = Rig()
    return _file(rig, rig.saved("header"), Rig(seats=3).saved("header"))


@_case("log-mismatch", "Compares entries only within one seat's updates.")
def two_seats_shown_different_boards() -> str:
    rig = Rig().played()
    return _file(rig, rig.saved("turn"), resign(_other_flop(rig)))


@_case("log-mismatch", "Compares two updates' entries, but not their heads.")
def two_heads() -> str:
    rig = Rig().played()
    return _file(rig, rig.saved("close"), resign({**rig.saved("close")}, seat=1, head=JUNK))


@_case("log-mismatch", "Does not compare the notes of one seat and index.")
def two_notes() -> str:
    rig = Rig().dealt()
    return _file(rig, rig.saved("reveals"), resign({**rig.saved("reveals")}, note=rig.hand(1)))


@_case("second-lock", "Compares locks only at one index.")
def two_locks() -> str:
    rig = Rig().dealt().locked(deal=1)
    return _file(rig, rig.saved("lock"), rig.saved("lock", 1))


@_case("log-mismatch", "Does not compare an export's log with an update.")
def export_against_update() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig, seat=None), resign(_other_flop(rig)))


@_case("log-mismatch", "Does not compare two exports' logs.")
def export_against_export() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig), _export(Rig().dealt().moved(1, "fold").finished(), seat=1))


@_case("wrong-card", "Does not compare a note with the cards that an export proves.")
def note_against_export() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig), resign(rig.saved("reveals"), note=rig.hand(1)))


@_case("deck-not-locked", "Replays an export's log, but does not check its proofs.")
def export_with_another_key() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig, change=in_batch(key=JUNK)))


@_case("hidden-restart", "Checks an export's proofs, but does not replay its log.")
def export_without_an_end() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig, change=lambda deal: deal["log"].pop()))


@_case("double-commitment", "Does not replay a run of updates.")
def run_with_two_commitments() -> str:
    rig = Rig().locked().sealed([0, 1, 1])
    return _file(rig, *_updates(rig))


@_case("wrong-card", "Does not read the note of the header's update.")
def card_with_the_header() -> str:
    rig = Rig()
    return _file(rig, resign(rig.saved("header"), note=["As"]))


@_case("broken-link", "Does not link the first deal to the header.")
def first_lock_off_the_header() -> str:
    rig = Rig().locked(previous=JUNK)
    return _file(rig, *_updates(rig))


@_case("broken-link", "Looks for the next deal's lock only at the next index.")
def entries_skipped_after_an_export() -> str:
    rig = Rig().played().locked(index=50)
    return _file(rig, _export(rig), rig.saved("lock", 1))


@_case("hidden-restart", "Takes a deal's ending only from an export.")
def retry_denied_after_a_run() -> str:
    rig = Rig().dealt().aborted().locked(retry=False)
    return _file(rig, *_updates(rig))


@_case("entry-out-of-order", "Ignores what follows a deal's end unless it is a lock.")
def entry_after_the_end() -> str:
    rig = Rig().played()
    close = rig.saved("close")
    return _file(rig, _export(rig), resign(close, index=close["index"] + 1))


@_case(None, "Takes a file with no statement for evidence.")
def no_statements() -> str:
    return _file(Rig())


@_case(None, "Does not check an update's signature.")
def board_edited_by_the_accuser() -> str:
    rig = Rig().played()
    return _file(rig, rig.saved("turn"), _other_flop(rig))


@_case(None, "Does not check an export's signature.")
def export_edited_by_the_accuser() -> str:
    rig = Rig().played()
    export = _export(rig)
    export["deal"]["log"].pop()
    return _file(rig, export)


@_case(None, "Checks each statement under its own header's key.")
def header_signed_by_the_accuser() -> str:
    rig = Rig()
    update = rig.saved("header")
    other = {**update, "entry": {**update["entry"], "dealer_key": OTHER_KEY.public}}
    signature = sign(OTHER_KEY, hashes.update_message(cast(Update, other)))
    return _file(rig, update, {**other, "signature": signature})


@_case(None, "Compares updates of different matches.")
def updates_of_two_matches() -> str:
    rig = Rig().locked()
    return _file(rig, rig.saved("lock"), Rig("another match").locked().saved("lock"))


@_case(None, "Compares an update with another match's export.")
def export_of_another_match() -> str:
    rig = Rig().locked()
    return _file(rig, rig.saved("lock"), _export(Rig("another match").played()))


@_case(None, "Compares the notes of different seats, or joins their updates into one run.")
def two_seats_own_cards() -> str:
    rig = Rig().dealt()
    other = resign({**rig.saved("reveals")}, seat=1, note=rig.hand(1))
    return _file(rig, other, *_updates(rig), _export(rig.finished()))


@_case(None, "Compares two exports' proofs, which are fresh each time.")
def one_deal_exported_twice() -> str:
    rig = Rig().played()
    return _file(rig, _export(rig), _export(rig), _export(rig, seat=1))


@_case(None, "Replays updates in the file's order, repeats included.")
def updates_reordered_and_repeated() -> str:
    rig = Rig().dealt()
    return _file(rig, *reversed(_updates(rig)), *_updates(rig))


@_case(None, "Replays a run across a missing update.")
def seal_left_out() -> str:
    rig = Rig().dealt()
    return _file(rig, rig.saved("header"), rig.saved("lock"), rig.saved("reveals"))


@_case(None, "Takes a run that was cut short for a deal that never ended.")
def abort_left_out() -> str:
    rig = Rig().dealt().aborted().locked()
    return _file(rig, *(update for update in _updates(rig) if update["entry"]["type"] != "abort"))


@_case(None, "Links two deals that are not neighbours.")
def deal_left_out() -> str:
    rig = Rig().played().played().locked()
    return _file(rig, _export(rig), rig.saved("lock", 2))


@_case(None, "Takes a withheld reveal for a fault, although nobody can tell who dropped it.")
def reveal_withheld() -> str:
    rig = Rig().locked().sealed().revealed([0]).finished()
    return _file(rig, _export(rig))


OF_BUILT_IN_GAMES = tuple(_CASES)


@_case("wrong-definition", "Does not compare a shipped name with the definition that goes by it.")
def shipped_name_on_other_content() -> str:
    rig = impostor().locked()
    return _file(rig, *_updates(rig))


@_case("wrong-definition", "Tests a shipped name only in a run of updates.")
def export_under_a_shipped_name() -> str:
    rig = impostor().plays("0 done")
    return _file(rig, _export(rig, seat=None))


@_case(None, "Takes a header for a fault before any lock binds it.")
def shipped_name_in_a_header_alone() -> str:
    rig = impostor()
    return _file(rig, rig.saved("header"))


@_case(None, "Takes a shipped name at a later version for a fault.")
def shipped_name_at_a_later_version() -> str:
    rig = impostor(version=2).locked()
    return _file(rig, *_updates(rig))


@_case(None, "Finds a fault in fresh draws that follow their picks.")
def fresh_draws_by_the_rules() -> str:
    rig = ScriptRig(SMALL, draws="fresh").plays("0 draw, 1 flip, 0 done")
    return _file(rig, _export(rig), *_updates(rig))


OF_DEFINED_GAMES = tuple(_CASES[len(OF_BUILT_IN_GAMES) :])


def _whole_run(rig: BlindRig) -> str:
    return _file(rig, *_updates(rig))


@_case("bad-key-proof", "Checks proofs only in an export.")
def rogue_key_in_a_run() -> str:
    rig = BlindRig(tiny()).locked()
    return _whole_run(rig.uses(1, 7, rig.key_of(1).key).keyed())


@_case("shuffle-skipped", "Follows a blind run as a dealer's.")
def shuffle_skipped_in_a_run() -> str:
    return _whole_run(BlindRig(tiny()).locked().keyed().shuffled(1))


@_case("forced-show", "Does not replay a blind export.")
def forced_show_in_an_export() -> str:
    rig = BlindRig(tiny(SHOW)).plays("@1 show, 0 done")
    return _file(rig, _export(rig, seat=None))


@_case("wrong-card", "Compares no note with a blind export.")
def note_beside_a_blind_export() -> str:
    rig = BlindRig(tiny()).plays("0 done")
    return _file(rig, _export(rig), resign(rig.saved("shuffle", -1), note=rig.hand(0)))


@_case("hidden-restart", "Takes a run that is called off for aborted.")
def retry_after_a_run_that_is_called_off() -> str:
    return _whole_run(BlindRig(tiny()).called_off().locked(retry=True))


@_case(None, "Applies check 78, which rests on the accuser's word.")
def shuffle_that_the_accuser_disowns() -> str:
    return _whole_run(BlindRig(tiny()).called_off().locked().keyed().shuffled(0))


@_case(None, "Takes a stall for the dealer's fault.")
def seat_folded_by_a_stall() -> str:
    rig = BlindRig(tiny(FLIP)).dealt().moved(1, "flip").gives(1).stalled(0, fold=True).closed()
    return _file(rig, _export(rig))


EVIDENCE_CASES: tuple[EvidenceCase, ...] = tuple(_CASES)
OF_BLIND_TABLES = EVIDENCE_CASES[len(OF_BUILT_IN_GAMES + OF_DEFINED_GAMES) :]
