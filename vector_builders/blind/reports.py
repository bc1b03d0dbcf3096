"""What blind tables add to a report's remarks and cards, and to the states in a wallet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check, Remark
from fairdeal.player.following import DealState
from fairdeal.reporting.watching import CARD_KINDS
from vector_builders.cases import Files, blind_logs, blind_receipts
from vector_builders.cases.blind_rig import FLIP, FOLD, HIDE, PLAY, ROLLED, BlindRig, tiny
from vector_builders.cases.rig import setting
from vector_builders.defined.writing import action, draw, move, show
from vector_builders.draft import Draft
from vector_builders.matches import texts
from vector_builders.remarks import remarked
from vector_builders.wallets import wallet

_DRAW = action("draw", draw())


def _public(
    name: str, catches: str, rig: BlindRig, coded: bool, *remarks: tuple[Remark, int | None]
) -> Draft:
    """`coded` says whether the deal has a table code."""
    draft = remarked(
        f"blind-{name}", catches, Files([rig.bundle(seat=None)], None), *remarks, verdict="incomplete"
    )
    codes = [{"deal": 1, "code": rig.log.table_code}] if coded else []
    return replace(draft, expected=draft.expected | {"table_codes": codes})


def remark_drafts() -> Iterator[Draft]:
    off, stalled = (Remark.CALLED_OFF, None), Remark.STALLED
    rig = BlindRig(tiny(FLIP)).plays("0 flip, 0 done")
    yield _public("table-code", "Hashes shares that come after the first offer.", rig, True)
    rig = BlindRig(tiny(opening=[move("stock", "up", 1), draw(seat="each")])).plays("0 done")
    yield _public("code-after-a-turn", "Takes the code when no share is owed for the first time.", rig, True)
    yield _public("code-with-rolls", "Takes the code from the seed.", BlindRig(ROLLED).plays("0 done"), True)
    rig = BlindRig(tiny(_DRAW, opening=[])).plays("0 draw, 1 draw, 0 done")
    yield _public("no-code-without-shares", "Takes the code at a later offer.", rig, False)
    rig = BlindRig(tiny()).ordered().gives(0).stalled(1).aborted()
    yield _public("stall-in-the-opening", "Gives a code while a share is owed.", rig, False, (stalled, 1))
    rig = BlindRig(tiny()).locked().stalled(0, 1).aborted()
    yield _public(
        "called-off", "Names only one seat of a stall.", rig, False, off, (stalled, 0), (stalled, 1)
    )
    rig = BlindRig(ROLLED).ordered().sealed([]).revealed().exchanged().plays("0 done")
    yield _public(
        "empty-seal", "Misses a roll that the dealer chose.", rig, True, (Remark.NO_CONTRIBUTIONS, None)
    )

    rig = BlindRig(tiny(FLIP)).dealt().moved(1, "flip").gives(1).stalled(0, fold=True).closed()
    catches = "Does not count a stall's fold as another's move."
    yield remarked(
        "blind-folded-by-a-stall", catches, rig.files(), (stalled, 0), (Remark.FOLDED_AUTOMATICALLY, 0)
    )
    rig = BlindRig(tiny(HIDE)).dealt()
    files = rig.saves("hide", rig.hand(0)).plays("1 done").files()
    catches = "Applies check 79 to a move that carries no share."
    yield remarked("blind-hidden-move-not-logged", catches, files, (Remark.MOVES_NOT_LOGGED, 0))


def _cards(
    name: str, catches: str, files: Files, fault: Json | None = None, **cards: Sequence[str | None]
) -> Draft:
    """The faces of each kind that deal 1 must show, with `None` for a card that cannot be read."""
    listed = {
        kind: [[face, "proven" if face else "unproven", None] for face in cards.get(kind, ())]
        for kind in CARD_KINDS
    }
    return Draft(f"blind-{name}", catches, texts(files), {"deals": [{"deal": 1, **listed, "fault": fault}]})


def _fault(check: Check, index: int, logged: Sequence[str] = (), due: Sequence[str] = ()) -> Json:
    return {"check": check.number, "index": index, "logged": list(logged), "due": list(due)}


def card_drafts() -> Iterator[Draft]:
    game = tiny(
        action("x", draw(), move("down", "hand", 1), show("own-down", "all", to_seat="mover")),
        cards=9,
        opening=[draw(seat="each"), move("stock", "down", 1), move("stock", "own-down", 1, seat="each")],
    )
    rig = BlindRig(game).plays("0 x, 0 done")
    dealt, drawn, received, glimpsed = ([rig.face(slot)] for slot in (0, 5, 2, 3))
    catches = "Reads only the cards of the opening."
    yield _cards(
        "each-kind", catches, rig.files(), dealt=dealt, drawn=drawn, received=received, glimpsed=glimpsed
    )

    rig = BlindRig(tiny(PLAY, hand=2)).plays("0 play ?1, 0 done")
    files = rig.files(receipt=False)
    yield _cards("no-receipt", "Drops a card that it cannot read.", files, dealt=[None, rig.face(0)])
    rig = BlindRig(tiny(_DRAW)).dealt().moved(0, "draw")
    catches = "Reads a card before its shares, or only with an export."
    yield _cards("share-still-owed", catches, Files([], rig.receipt), dealt=[rig.face(0)], drawn=[None])
    files = blind_receipts.key_of_another_device()
    yield _cards("key-of-another-device", "Reads with a secret that is not the key's.", files, dealt=[None])
    rig = BlindRig(tiny()).plays("0 done").cut_before("shares")
    catches = "Takes the shares from the receipt alone."
    yield _cards("receipt-stops-before-the-shares", catches, rig.files(), dealt=[rig.face(0)])

    rig, other = BlindRig(tiny(_DRAW)).follows("0 draw"), BlindRig(tiny(_DRAW)).dealt().aborted()
    files, fault = Files([other.bundle()], rig.receipt), _fault(Check.SAME_LOG, 7)
    catches = "Takes the cards from an export that the seat never saw."
    yield _cards("other-log-exported", catches, files, fault, dealt=[rig.face(0)], drawn=[rig.face(2)])
    files, fault = blind_logs.share_by_another_secret(), _fault(Check.SHARE_1, 6)
    yield _cards(
        "false-share", "Gives a false proof no place, or uses its share.", files, fault, dealt=[None]
    )
    files, fault = blind_receipts.shuffle_that_the_device_never_made(), _fault(Check.OWN_SHUFFLE, 3)
    yield _cards("forged-shuffle", "Gives check 78 no place.", files, fault)
    rig = BlindRig(tiny(FLIP)).dealt()
    false, true = rig.hand(1), [rig.face(2)]
    files = rig.edit("turn", setting(cards=false)).plays("0 flip, 0 done").files(receipt=False)
    fault = _fault(Check.PUBLIC_FACE, 10, false, true)
    yield _cards("false-turn", "Does not give the face that the shares give.", files, fault, dealt=[None])


def wallet_drafts() -> Iterator[Draft]:
    def table() -> BlindRig:
        return BlindRig(tiny(FOLD, FLIP))

    cases: list[tuple[str, str, BlindRig, DealState | None]] = [
        (
            "aborted-before-its-share",
            "Counts a deal from its shuffle.",
            table().ordered().gives(1).aborted(),
            None,
        ),
        (
            "share-saved",
            "Waits for the share to be logged.",
            table().ordered().gives(0, logged=False),
            "open",
        ),
        (
            "sealed",
            "Waits for a share after a seal.",
            BlindRig(ROLLED).ordered().contributed().sealed(),
            "open",
        ),
        ("stalled", "Takes a stall for an end.", table().ordered().gives(0).stalled(1).aborted(), "aborted"),
        (
            "folded-by-a-stall",
            "Asks only whether the user moved.",
            table().dealt().moved(0, "flip").stalled(0, fold=True).closed(),
            "cut-short",
        ),
        (
            "another-folded-by-a-stall",
            "Takes the close after a fold for an abort.",
            table().dealt().moved(0, "flip").gives(0).stalled(1, fold=True).closed(),
            "closed",
        ),
    ]
    for name, catches, rig, state in cases:
        to_list = [(rig, 1)] if state in ("open", "aborted") else []
        yield wallet(f"blind-{name}", catches, [rig], [(rig, 1, state)] if state else [], to_list)

    first = BlindRig(tiny(), seed="first").ordered().gives(0, logged=False)
    rig = BlindRig(tiny(), earlier=[first]).called_off().plays("0 done")
    catches = "Wants a reveal for an answer, or lists only in a deal that was called off."
    yield wallet("blind-answered", catches, [first, rig], [(first, 1, "open"), (rig, 2, "closed")], [])
    rig = BlindRig(tiny(), earlier=[first]).locked().closed()
    yield wallet("blind-called-off", "Lets a close before the keys answer.", [rig], [], [(first, 1)])
