"""Cases in a blind table's log: checks 67 to 77, and what that mode adds to earlier checks on a log."""

from base64 import b64decode
from typing import Any

from fairdeal.core.checks import Check
from fairdeal.core.hashes import hidden_hash
from fairdeal.core.joint_deck import joint_deck
from fairdeal.core.messages import to_base64
from fairdeal.crypto import elgamal, group, shuffle
from fairdeal.crypto.interface import ORDER
from fairdeal.simulation.table import Entropy
from vector_builders.cases.blind_rig import (
    ALONE,
    FLIP,
    FOLD,
    HIDE,
    NO_SHARES,
    PLAY,
    RESHUFFLED,
    SHOW,
    BlindRig,
    tiny,
)
from vector_builders.cases.catalogue import Catalogue, Files
from vector_builders.cases.rig import JUNK, Edit, Json, setting
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.defined.writing import REST, action, between, draw, move, show
from vector_builders.proofs import plus

case = Catalogue()

_POINT = action("point", show("hand", choose=between(1, 2)))


def _finished(rig: BlindRig) -> Files:
    return rig.exchanged().plays("0 done").files()


def _alone(rig: BlindRig, change: Edit | None = None) -> Files:
    """Without the receipt, which a check on the log does not need, a vector is a third of the size."""
    return rig.exchanged().plays("0 done").files(change, receipt=False)


def _flipped(*actions: Json, seats: int = 2, script: str = "", **fields: Any) -> BlindRig:
    """Every seat owes its share of a card that is to be turned up."""
    return BlindRig(tiny(FLIP, *actions, **fields), seats).follows(script).moved(0, "flip")


def _unreduced(holder: Json, field: str, item: int) -> None:
    holder[field] = to_base64(plus(b64decode(holder[field]), item, ORDER))


def _one_card_off(rig: BlindRig, seat: int, slot: int) -> tuple[Json, str]:
    """A seat's share, with a proof by its true secret, that makes a slot read as the face given beside it."""
    [(batch, _)] = rig.log.view.by_batch([slot])
    deck, own, faces = joint_deck(batch), rig.key_of(seat, batch), rig.log.match.game.faces
    true = faces.index(rig.face(slot))
    false = next(card for card in batch.cards if card != true)
    ciphertext = deck.ciphertexts([slot])
    point = group.encode_sum(own.shares_of(ciphertext) + group.encode_base_multiples([true - false]))
    proof = own.prove_shares(deck.positions([slot]), ciphertext, point, Entropy("false share"))
    return {"slots": [slot], "points": to_base64(point), "proofs": to_base64(proof)}, faces[false]


@case(Check.ENTRY_ORDER, "Ignores a choice in mode `dealer`.")
def choice_in_dealer_mode() -> Files:
    return ScriptRig(tiny()).dealt().edit("move", setting(choice=NO_SHARES)).plays("1 done").files()


@case(Check.ENTRY_ORDER, "Lets a second `keys` entry replace the first.", "incomplete")
def keys_logged_twice() -> Files:
    return _alone(BlindRig(tiny()).locked().keyed().keyed())


@case(Check.ENTRY_ORDER, "Takes a share after the stall that named its seat.", "incomplete")
def share_after_a_stall() -> Files:
    return _flipped().stalled(1, fold=True).gives(1).closed().files(receipt=False)


@case(Check.ENTRY_ORDER, "Takes a `control` entry at any time.", "incomplete")
def control_after_a_stall() -> Files:
    rig = BlindRig(tiny()).locked().stalled(1).put({"type": "control", "seat": 1, "bot": True})
    return rig.aborted().files(receipt=False)


@case(Check.LOCK_SEATS, "Lets one seat hold the whole key.", "incomplete")
def blind_deal_for_one_seat() -> Files:
    return _alone(BlindRig(tiny(seats=between(1, 2))).locked(seats=[0]))


@case(Check.LOCK_CARDS, "Ignores a blind lock's `deck`.", "incomplete")
def blind_lock_with_a_deck() -> Files:
    return BlindRig(tiny()).called_off().files(lambda deal: deal["log"][0].update(deck=JUNK), receipt=False)


@case(Check.CARD_HELD, "Takes any slot whose shares give the face.", "incomplete")
def slot_of_another_seat() -> Files:
    rig = BlindRig(tiny(SHOW, _POINT)).follows("0 show")
    return _alone(rig.chooses(1, "point", rig.held(0)))


@case(Check.CARD_HELD, "Lets a choice name a slot twice.", "incomplete")
def slot_chosen_twice() -> Files:
    rig = BlindRig(tiny(SHOW, _POINT, hand=2)).follows("1 show")
    return _alone(rig.chooses(1, "point", [1, 1]))


@case(Check.PUBLIC_FACE, "Does not open the shares of a card that is turned up.", "incomplete")
def turn_against_the_shares() -> Files:
    rig = _flipped()
    return _alone(rig.edit("turn", setting(cards=rig.hand(1))))


@case(Check.PUBLIC_FACE, "Does not open the shares of a card that is played.", "incomplete")
def play_against_the_shares() -> Files:
    rig = BlindRig(tiny(PLAY)).dealt()
    return _alone(rig.chooses(1, "play", rig.held(1), cards=rig.hand(0)))


@case(Check.PUBLIC_FACE, "Compares a move's faces with its slots' in any order.", "incomplete")
def faces_in_another_order_than_the_slots() -> Files:
    rig = BlindRig(tiny(PLAY, hand=2)).dealt()
    return _alone(rig.chooses(1, "play", rig.held(1), cards=rig.hand(1)[::-1]))


@case(Check.HIDDEN_MOVE, "Ignores a blind move's `hidden`.", "incomplete")
def blind_move_with_a_salt() -> Files:
    rig = BlindRig(tiny(HIDE)).dealt()
    return _alone(rig.chooses(1, "hide", [1], hidden=hidden_hash(rig.match, 1, 1, [1], JUNK)))


@case(Check.EXPORT_FITS, "Ignores a blind export's `shown`.", "incomplete")
def blind_export_with_shown_slots() -> Files:
    return _alone(BlindRig(tiny(PLAY)).follows("1 play *"), setting(shown=[1]))


@case(Check.EXPORT_FITS, "Ignores a blind export's `hidden`.", "incomplete")
def blind_export_with_hidden_slots() -> Files:
    hidden = [{"slots": [1], "salt": "00" * 32}]
    return _alone(BlindRig(tiny(HIDE)).follows("1 hide *"), setting(hidden=hidden))


@case(Check.EXPORT_FITS, "Ignores a blind export's `batches`.", "incomplete")
def blind_export_with_a_batch() -> Files:
    batch = {"key": JUNK, "deck": "", "shuffle": "", "public": None, "own": None}
    return BlindRig(tiny()).called_off().files(setting(batches=[batch]), receipt=False)


@case(Check.ENCODING, "Reduces a key proof's scalar.", "incomplete")
def key_proof_not_reduced() -> Files:
    rig = BlindRig(tiny()).locked().edit("keys", lambda entry: _unreduced(entry["keys"][1], "proof", 1))
    return rig.keyed().aborted().files(receipt=False)


@case(Check.ENCODING, "Reduces a share proof's scalar.", "incomplete")
def share_proof_not_reduced() -> Files:
    return _alone(BlindRig(tiny()).ordered().edit("shares", lambda entry: _unreduced(entry, "proofs", 2)))


@case(Check.IDENTITY_KEY, "Tests only the joint key.", "incomplete")
def seat_key_is_the_identity() -> Files:
    return BlindRig(tiny()).locked().uses(1, 0).keyed().aborted().files(receipt=False)


@case(Check.IDENTITY_KEY, "Tests the joint key only at a shuffle, or not at all.", "incomplete")
def joint_key_is_the_identity() -> Files:
    return BlindRig(tiny()).locked().uses(0, 7).uses(1, -7).keyed().aborted().files(receipt=False)


@case(Check.SHUFFLE_7, "Checks only the first shuffle.", "incomplete")
def shuffle_copies_a_ciphertext() -> Files:
    rig = BlindRig(tiny()).locked().keyed().shuffled(0)
    deck, randomisers = joint_deck(rig.batch), group.derive_scalars(4, "copy")
    assert isinstance(deck.latest, bytes)
    copied = elgamal.encrypt_again(deck.latest, deck.key, (0, 0, 2, 3), randomisers)
    statement = shuffle.ShuffleStatement(deck.shuffler_context(1), deck.key, deck.latest, copied)
    proof = shuffle.Prover(statement, shuffle.Witness(range(4), randomisers)).prove(Entropy("copy"))
    return _alone(
        rig.put({"type": "shuffle", "seat": 1, "deck": to_base64(copied), "proof": to_base64(proof.encode())})
    )


@case(Check.KEY_SEATS, "Lets a seat be dealt that holds no part of the key.")
def seat_without_a_key() -> Files:
    return _finished(BlindRig(tiny(), 3).locked().keyed([0, 1]))


@case(Check.KEY_SEATS, "Takes the keys in any order.", "incomplete")
def keys_out_of_order() -> Files:
    return BlindRig(tiny()).locked().keyed([1, 0]).aborted().files(receipt=False)


@case(Check.KEY_SEATS, "Takes a key from a seat that was not dealt.", "incomplete")
def key_of_a_seat_not_asked() -> Files:
    return BlindRig(tiny(), 3).locked(seats=[0, 1]).keyed([0, 1, 2]).aborted().files(receipt=False)


@case(Check.KEY_SEATS, "Compares the seats as a set.", "incomplete")
def key_listed_twice() -> Files:
    return BlindRig(tiny()).locked().keyed([0, 1, 1]).aborted().files(receipt=False)


@case(Check.KEY_PROOF, "Does not check each key's proof.")
def key_with_anothers_proof() -> Files:
    rig = BlindRig(tiny()).locked()
    return _finished(rig.edit("keys", lambda entry: entry["keys"][1].update(proof=entry["keys"][0]["proof"])))


@case(Check.KEY_PROOF, "Lets a seat choose the joint key.", "incomplete")
def key_that_cancels_the_others() -> Files:
    rig = BlindRig(tiny()).locked()
    rogue = group.encode_sum(group.encode_base_multiples([7]), less=rig.key_of(0).key)
    return rig.uses(1, 7, rogue).keyed().aborted().files(receipt=False)


@case(Check.SHUFFLER, "Takes the shuffles in any order.")
def shuffles_out_of_order() -> Files:
    return _finished(BlindRig(tiny()).locked().keyed().shuffled(1, 0))


@case(Check.SHUFFLER, "Only counts the shuffles.", "incomplete")
def one_seat_shuffles_twice() -> Files:
    return BlindRig(tiny()).locked().keyed().shuffled(0, 0).aborted().files(receipt=False)


@case(Check.SHARES_FIRST, "Lets play begin while one seat cannot read its card.")
def move_while_a_share_is_owed() -> Files:
    return BlindRig(tiny()).ordered().gives(0).moved(1, "done").gives(1).plays().files()


@case(Check.SHARE_SLOTS, "Takes any proven share from a seat that is in.")
def share_that_is_not_owed() -> Files:
    return _finished(BlindRig(tiny()).dealt().gives(1, [3]))


@case(Check.SHARE_SLOTS, "Takes a `shares` entry with no slot.", "incomplete")
def shares_of_nothing() -> Files:
    return _alone(BlindRig(tiny()).ordered().gives(1, []))


@case(Check.SHARE_SLOTS, "Takes the slots in any order.", "incomplete")
def shares_out_of_order() -> Files:
    return _alone(BlindRig(tiny(hand=2)).ordered().gives(1, [2, 0]))


@case(Check.SHARE_SLOTS, "Lets the slots ascend loosely.", "incomplete")
def share_twice_in_one_entry() -> Files:
    return _alone(BlindRig(tiny()).ordered().gives(1, [0, 0]))


@case(Check.SHARE_SLOTS, "Asks only that one of the slots is owed.", "incomplete")
def own_card_among_owed_shares() -> Files:
    return _alone(BlindRig(tiny()).ordered().gives(1, [0, 1]))


@case(Check.SHARE_SLOTS, "Lets a seat that is out open its own hand by a share.", "incomplete")
def parting_share_of_a_seen_card() -> Files:
    return _alone(BlindRig(tiny(FOLD)).follows("1 fold").gives(1, [1]))


@case(Check.SHARE_SLOTS, "Lets a seat that is out give a share again.", "incomplete")
def parting_share_given_before() -> Files:
    return _alone(BlindRig(tiny(FOLD)).follows("1 fold").gives(1, [0]))


@case(Check.SHARE_1, "Skips equation 1 of a share proof.")
def share_by_another_secret() -> Files:
    rig = BlindRig(tiny()).ordered().gives(0)
    return rig.uses(1, 7, rig.key_of(1).key).gives(1).moved(0, "done").plays().files()


@case(Check.SHARE_2, "Skips equation 2 of a share proof.")
def share_turns_up_another_card() -> Files:
    rig = _flipped().gives(0)
    return _finished(rig.put({"type": "shares", "seat": 1, **_one_card_off(rig, 1, 2)[0]}))


@case(Check.SHARE_2, "Does not check the proof in a move's choice.", "incomplete")
def choice_plays_another_card() -> Files:
    rig = BlindRig(tiny(PLAY)).dealt()
    choice, face = _one_card_off(rig, 1, 1)
    return _alone(rig.logs_move(1, "play", cards=[face], choice=choice))


@case(Check.SHARE_2, "Checks only the first batch's proof.", "incomplete")
def false_share_in_the_second_batch() -> Files:
    rig = BlindRig(RESHUFFLED).follows("0 play *, 1 draw, 1 draw, 1 draw")
    old, *_, new = rig.held(1)
    true, (false, face) = rig.shares_of(1, [old]), _one_card_off(rig, 1, new)
    both = {part: to_base64(b64decode(true[part]) + b64decode(false[part])) for part in ("points", "proofs")}
    return _alone(rig.logs_move(1, "play", cards=[rig.face(old), face], choice={"slots": [old, new], **both}))


@case(Check.CHOICE, "Ignores a choice on a move that chooses nothing.")
def choice_without_cards_to_choose() -> Files:
    return BlindRig(tiny()).dealt().logs_move(1, "done", choice=NO_SHARES).plays().files()


@case(Check.CHOICE, "Wants a choice only if a card is chosen.", "incomplete")
def no_choice_for_no_cards() -> Files:
    return _alone(BlindRig(tiny(PLAY)).dealt().logs_move(1, "play"))


@case(Check.CHOICE, "Takes a choice from a face-up pile for one from the hand.", "incomplete")
def choice_from_a_face_up_pile() -> Files:
    rig = _flipped(action("take", move("up", "hand", choose=1))).exchanged()
    return _alone(rig.logs_move(1, "take", cards=[rig.face(2)], choice=NO_SHARES | {"slots": [2]}))


@case(Check.CHOICE, "Takes a hidden move's `count` from its slots.", "incomplete")
def more_hidden_slots_than_the_count() -> Files:
    rig = BlindRig(tiny(HIDE, hand=2)).dealt()
    return _alone(rig.chooses(1, "hide", rig.held(1), args={"count": 1}))


@case(Check.CHOICE, "Takes a hidden move's slots in any order.", "incomplete")
def hidden_slots_out_of_order() -> Files:
    rig = BlindRig(tiny(HIDE, hand=2)).dealt()
    return _alone(rig.chooses(1, "hide", rig.held(1)[::-1]))


@case(Check.CHOICE, "Lets a hidden move carry the share that opens its card.", "incomplete")
def hidden_move_with_points() -> Files:
    rig = BlindRig(tiny(HIDE)).dealt()
    return _alone(rig.chooses(1, "hide", [1], choice=rig.shares_of(1, [1]) | {"proofs": ""}))


@case(Check.CHOICE, "Ignores a hidden move's `proofs`.", "incomplete")
def hidden_move_with_proofs() -> Files:
    rig = BlindRig(tiny(HIDE)).dealt()
    return _alone(rig.chooses(1, "hide", [1], choice=rig.shares_of(1, [1]) | {"points": ""}))


@case(Check.OWN_SHOW, "Lets a time-out call for the shares of a hand.")
def hand_shown_automatically() -> Files:
    return _finished(BlindRig(tiny(SHOW)).follows("@0 show"))


@case(Check.OWN_SHOW, "Lets an automatic move carry a share.", "incomplete")
def hidden_card_played_automatically() -> Files:
    return _alone(BlindRig(tiny(PLAY)).follows("@1 play *"))


@case(Check.OWN_SHOW, "Takes only cards in the hand for seen privately.", "incomplete")
def seen_pile_shown_automatically() -> Files:
    peek = action("peek", show("own-down", "all", to_seat="mover"))
    game = tiny(
        peek, action("bare", show("own-down", "all")), opening=[move("stock", "own-down", 1, seat="each")]
    )
    return _alone(BlindRig(game).follows("1 peek, @1 bare"))


@case(Check.OWN_SHOW, "Protects only the cards that the seat has looked at.", "incomplete")
def unseen_pile_shown_automatically() -> Files:
    game = tiny(action("bare", show("own-down", "all")), opening=[move("stock", "own-down", 1, seat="each")])
    return _alone(BlindRig(game).follows("@1 bare"))


@case(Check.OWN_SHOW, "Allows an automatic show of unnamed cards that happen to be public.", "incomplete")
def public_hand_shown_automatically() -> Files:
    return _alone(BlindRig(tiny(SHOW)).follows("1 show, @1 show"))


@case(Check.OWN_SHOW, "Tests only the cards that were held before the move.", "incomplete")
def card_drawn_and_shown_automatically() -> Files:
    game = tiny(SHOW, action("x", draw(), show("hand", "all")))
    return _alone(BlindRig(game).follows("1 show, @1 x"))


@case(Check.STALL_SEATS, "Folds a seat for a share that is in the log.")
def stall_of_a_seat_that_answered() -> Files:
    return _flipped().gives(0).stalled(0, fold=True).closed().files()


@case(Check.STALL_SEATS, "Takes a stall of no seat.", "incomplete")
def stall_of_nobody() -> Files:
    return BlindRig(tiny()).locked().stalled().aborted().files(receipt=False)


@case(Check.STALL_SEATS, "Takes a stall's seats in any order.", "incomplete")
def stall_out_of_order() -> Files:
    return BlindRig(tiny()).locked().stalled(1, 0).aborted().files(receipt=False)


@case(Check.STALL_SEATS, "Lets a stall's seats ascend loosely.", "incomplete")
def stall_names_a_seat_twice() -> Files:
    return BlindRig(tiny()).locked().stalled(1, 1).aborted().files(receipt=False)


@case(Check.STALL_SEATS, "Waits for every holder that has not shuffled.", "incomplete")
def stall_of_a_later_shuffler() -> Files:
    return BlindRig(tiny()).locked().keyed().stalled(1).aborted().files(receipt=False)


@case(Check.STALL_SEATS, "Takes a missing move for a stall.", "incomplete")
def stall_while_nothing_is_owed() -> Files:
    return BlindRig(tiny()).dealt().stalled(1, fold=True).closed().files(receipt=False)


def _folded(rig: BlindRig, *seats: int) -> Files:
    return rig.stalled(*seats, fold=True).closed().files(receipt=False)


@case(Check.STALL_FOLD, "Folds a seat that is all in.")
def stall_folds_a_seat_at_rest() -> Files:
    return _flipped(action("all-in", REST), script="0 all-in").stalled(0, fold=True).closed().files()


@case(Check.STALL_FOLD, "Folds a seat before the game has started.", "incomplete")
def stall_folds_before_the_game() -> Files:
    return _folded(BlindRig(tiny()).locked(), 1)


@case(Check.STALL_FOLD, "Folds a seat that is out.", "incomplete")
def stall_folds_a_seat_that_is_out() -> Files:
    return _folded(_flipped(FOLD, seats=3, script="2 fold"), 1, 2)


@case(Check.STALL_FOLD, "Closes a deal that two seats are still in.", "incomplete")
def stall_folds_one_of_three() -> Files:
    return _folded(BlindRig(tiny(), 3).ordered(), 2)


@case(Check.STALL_FOLD, "Closes a deal that no seat is left in.", "incomplete")
def stall_folds_everybody() -> Files:
    return _folded(BlindRig(tiny()).ordered(), 0, 1)


@case(Check.STALL_FOLD, "Takes any game to end with one seat.", "incomplete")
def stall_folds_where_one_seat_is_no_end() -> Files:
    return _folded(BlindRig(tiny(end=[{"seats_in": {"least": 2}}])).ordered(), 1)


@case(Check.STALL_FOLD, "Passes over an end's other guard if it holds.", "incomplete")
def stall_folds_under_a_guarded_end() -> Files:
    return _folded(BlindRig(tiny(FOLD, end=[ALONE | {"all_moved": False}])).ordered(), 1)
