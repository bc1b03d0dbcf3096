"""The cards in a report and its step at fault, on the files of the checks' own cases."""

from collections.abc import Iterator

from fairdeal.conformance.answer import answer
from fairdeal.reporting.watching import CARD_KINDS
from vector_builders.cases import CASES
from vector_builders.draft import Draft
from vector_builders.matches import texts

# A case, the bug that it catches, whether its last deal has a step at fault, and the proofs of its cards.
_CHOSEN: list[tuple[str, str, bool, set[str]]] = [
    ("told-another-card", "Does not mark the wrong card.", True, {"proven", "wrong"}),
    ("card-from-another-lane", "Compares only the starting hand.", True, {"proven", "wrong"}),
    ("told-too-few-cards", "Pairs a short note with the slots.", True, set()),
    ("false-flop", "Does not give the true card.", True, {"proven"}),
    ("card-of-another-seat", "Does not name the card that was not held.", True, {"proven"}),
    ("chosen-roll", "Does not give the roll that was due.", True, {"proven"}),
    ("reshuffle-of-other-cards", "Does not say which cards were put in and left out.", True, {"proven"}),
    ("other-flop-in-receipt", "Takes the entry from the bundle.", True, {"proven"}),
    ("more-cards-hidden-than-sent", "Shows no card of a failed deal.", True, {"proven"}),
    ("hidden-move-without-a-count", "Shows no card if the replay stops.", True, {"proven"}),
    ("opened-to-another-card", "Calls a card proven although a proof failed.", False, {"unproven"}),
    ("signed-by-another-key", "Trusts an export that is not signed.", False, {"unproven"}),
    ("own-card-not-opened", "Drops a card that has no proof.", False, {"proven", "unproven"}),
    ("public-bundle-with-receipt", "Drops the cards that only the receipt names.", False, {"unproven"}),
    ("receipt-stops-before-the-cards", "Takes cards from the receipt alone.", False, {"proven"}),
    ("no-receipt", "Needs a receipt to list cards.", False, {"proven"}),
    ("receipt-alone", "Shows no card of a deal that was not exported.", False, {"unproven"}),
    ("wrong-head-in-unexported-deal", "Finds the step at fault only in an export.", True, set()),
]


def drafts() -> Iterator[Draft]:
    cases = {case.name: case for case in CASES}
    for name, catches, placed, proofs in _CHOSEN:
        case = cases[name]
        given = texts(case.build())
        deal = answer("cards", given)["deals"][-1]
        found = (
            deal["fault"] and deal["fault"]["check"],
            {card[1] for kind in CARD_KINDS for card in deal[kind]},
        )
        if found != (case.check.number if placed else None, proofs):
            raise AssertionError(f"cards/{name} was not made for {found}")
        yield Draft(name, catches, given)
