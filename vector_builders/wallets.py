"""Receipts from which a device works out what its next reveal must list."""

from collections.abc import Iterator, Sequence

from fairdeal.player.following import DealState
from vector_builders.cases.rig import JUNK, KEY, OTHER_KEY, Rig, resign
from vector_builders.draft import Draft

_Deal = tuple[Rig, int, DealState]


def wallet(
    name: str, catches: str, rigs: Sequence[Rig], deals: Sequence[_Deal], to_list: Sequence[tuple[Rig, int]]
) -> Draft:
    states = sorted((rig.match, deal, state) for rig, deal, state in deals)
    expected = {
        "deals": [{"match": match, "deal": deal, "state": state} for match, deal, state in states],
        "to_list": [{"match": m, "deal": deal} for m, deal in sorted((r.match, n) for r, n in to_list)],
    }
    return Draft(
        name, catches, {"receipts": [rig.receipt for rig in rigs], "dealer_key": KEY.public}, expected
    )


def _shown(rig: Rig) -> Rig:
    return rig.moved(0, "show", rig.hand(0)).finished()


def drafts() -> Iterator[Draft]:
    yield from _states()
    yield from _answers()


def _states() -> Iterator[Draft]:
    broken = _shown(Rig().dealt())
    resign(broken.saved("turn"), head=JUNK)
    shown_first = Rig().dealt()
    shown_first.moved(0, "show", shown_first.hand(0)).timed_out("fold").finished()
    cases: list[tuple[str, str, Rig, DealState | None]] = [
        ("only-committed", "Lists a deal before its reveal.", Rig().locked(), None),
        ("commitment-left-out", "Takes any seal for its own.", Rig().locked().sealed([1]).aborted(), None),
        ("sealed", "Waits for the reveals, which the dealer need not log.", Rig().locked().sealed(), "open"),
        ("aborted", "Takes an abort for an end.", Rig().dealt().aborted(), "aborted"),
        ("closed-early", "Takes any close for the game's end.", Rig().dealt().closed(), "aborted"),
        ("closed", "Lists a deal that was played out.", _shown(Rig().dealt()), "closed"),
        ("fold-saved", "Waits for a fold to be logged.", Rig().dealt().saves("fold"), "left"),
        (
            "fold-and-abort",
            "Lets a later abort undo a fold.",
            Rig().dealt().moved(0, "fold").aborted(),
            "left",
        ),
        (
            "fold-too-soon",
            "Counts a fold that is not on offer.",
            Rig().locked().sealed().saves("fold"),
            "open",
        ),
        ("folded-automatically", "Takes a time-out for leaving.", Rig().dealt().timed_out("fold"), "open"),
        ("folded-automatically-and-closed", "Asks only whether the user moved.", shown_first, "cut-short"),
        ("closed-without-a-move", "Misses a deal run past the user.", Rig().played(), "cut-short"),
        ("close-after-a-failure", "Reads on after a failure.", broken, "open"),
    ]
    for name, catches, rig, state in cases:
        to_list = [(rig, 1)] if state in ("open", "aborted") else []
        yield wallet(name, catches, [rig], [(rig, 1, state)] if state else [], to_list)
    given = {"receipts": [Rig().dealt().receipt], "dealer_key": OTHER_KEY.public}
    yield Draft("another-dealer", "Lists deals under another key.", given, {"deals": [], "to_list": []})


def _answers() -> Iterator[Draft]:
    first = Rig("first").dealt()
    abandoned: _Deal = (first, 1, "open")

    def listing() -> Rig:
        return Rig().locked().sealed().lists(match=first.match)

    cases: list[tuple[str, str, Rig, DealState | None, bool]] = [
        ("answered", "Lists a deal for ever.", _shown(listing().revealed()), "closed", True),
        ("not-listed", "Lets any closed deal answer.", _shown(Rig().dealt()), "closed", False),
        ("lister-left", "Lets a fold answer.", listing().revealed().moved(0, "fold"), "left", False),
        (
            "reveal-dropped",
            "Takes a seal for a contribution.",
            _shown(listing().revealed([1])),
            "closed",
            False,
        ),
        (
            "answered-from-the-first-line",
            "Skips the first line.",
            _shown(Rig(earlier=[first]).dealt()),
            "closed",
            True,
        ),
        (
            "decoy",
            "Lets a decoy answer.",
            Rig(earlier=[first]).locked().sealed([1]).revealed().finished(),
            None,
            False,
        ),
    ]
    for name, catches, rig, state, answered in cases:
        deals: list[_Deal] = [abandoned, (rig, 1, state)] if state else [abandoned]
        yield wallet(name, catches, [first, rig], deals, [] if answered else [(first, 1)])
    rig = listing().revealed().aborted()
    deals = [abandoned, (rig, 1, "aborted")]
    yield wallet("lister-aborted", "Lets an abort answer.", [first, rig], deals, [(first, 1), (rig, 1)])
    rig = _shown(Rig().dealt().aborted().dealt().aborted().dealt())
    deals = [(rig, 1, "aborted"), (rig, 2, "aborted"), (rig, 3, "closed")]
    yield wallet("retry-answers", "Wants a line for what a retry lists.", [rig], deals, [])
    rig = Rig(earlier=[first]).locked()
    yield wallet("passed-on", "Forgets a deal whose receipt is gone.", [rig], [], [(first, 1)])
    rejoined, catches = Rig("first"), "Forgets a deal whose match has a new receipt that lacks it."
    yield wallet("passed-on-beside-a-new-receipt", catches, [rig, rejoined], [], [(first, 1)])
