"""Cases that a blind table's receipt, or its run of deals, brings out: checks 78 and 79, and earlier ones."""

from fairdeal.core.checks import Check
from vector_builders.cases.blind_rig import FLIP, HIDE, PLAY, RESHUFFLED, ROLLED, SHOW, BlindRig, tiny
from vector_builders.cases.catalogue import Catalogue, Files
from vector_builders.cases.rig import resign
from vector_builders.defined.writing import action, draw, move, show

case = Catalogue()


def _aborted(seats: int = 2) -> BlindRig:
    return BlindRig(tiny(), seats).ordered(seats=[0, 1]).aborted()


def _shuffled_in_its_name(rig: BlindRig) -> BlindRig:
    return rig.put({**rig.shuffle_of(0), "seat": 0})


@case(Check.RETRY_MARKED, "Lets a deal that is called off wipe out an abort.", "incomplete")
def retry_dropped_after_calling_off() -> Files:
    return _aborted().called_off().called_off(retry=False).files(receipt=False)


@case(Check.RETRY_MARKED, "Takes a deal that is called off for aborted.", "incomplete")
def retry_marked_after_calling_off() -> Files:
    return BlindRig(tiny()).called_off().called_off(retry=True).files(receipt=False)


@case(Check.NOTE, "Lets a blind table's dealer tell the seat its card.")
def note_at_a_blind_table() -> Files:
    rig = BlindRig(tiny()).plays("0 done")
    resign(rig.saved("shuffle", -1), note=rig.hand(0))
    return rig.files()


@case(Check.NOTE, "Ignores the notes of a blind deal that has no export.", "incomplete")
def note_in_an_unexported_blind_deal() -> Files:
    rig = BlindRig(tiny()).locked().keyed()
    resign(rig.saved("keys"), note=["a"])
    return Files([], rig.receipt)


@case(Check.OWN_MOVE, "Waits for a seal before it compares a blind seat's moves.")
def show_forged_at_a_blind_table() -> Files:
    return BlindRig(tiny(SHOW)).dealt().logs("show").exchanged().plays("0 done").files()


@case(Check.OWN_MOVE, "Lets a dropped commitment switch the check off.", "incomplete")
def move_forged_after_a_dropped_commitment() -> Files:
    rig = BlindRig(ROLLED).ordered().contributed().sealed([1]).revealed().exchanged()
    return rig.logs("done").plays().files()


@case(Check.OWN_MOVE, "Lets a saved show open a card that the seat drew after it was made.")
def stale_show() -> Files:
    rig = BlindRig(tiny(SHOW, action("draw", draw()))).dealt().saves("show").follows("@0 draw")
    return rig.logs("show").exchanged().plays("0 done").files()


@case(Check.OWN_MOVE, "Lets a saved show open a card that was put on the seat's pile after it was made.")
def stale_show_of_a_pile() -> Files:
    place, reveal = action("place", move("hand", "own", "all")), action("reveal", show("own", "all"))
    game = tiny(place, reveal, piles=[{"name": "own", "face": "down", "per_seat": True}])
    rig = BlindRig(game).dealt().saves("reveal").follows("@0 place")
    return rig.logs("reveal").exchanged().plays("0 done").files()


@case(Check.OWN_MOVE, "Lets a show that was saved before the opening open the hand.")
def stale_show_before_the_opening() -> Files:
    rig = BlindRig(tiny(SHOW)).locked().keyed().shuffled(0)
    rig.sends({"type": "move", "index": rig.log.next_index, "action": "show", "cards": [], "args": {}})
    return rig.exchanged().logs("show").exchanged().plays("0 done").files()


@case(Check.OWN_MOVE, "Compares only the counts of two hidden moves.")
def other_slot_hidden_than_sent() -> Files:
    rig = BlindRig(tiny(HIDE, hand=2)).dealt()
    return rig.saves("hide", rig.hand(0)[:1]).logs("hide", rig.hand(0)[1:]).plays("0 done").files()


@case(Check.OWN_MOVE, "Takes a saved move with no choice for one that chose no card.")
def choice_added_to_a_saved_move() -> Files:
    rig = BlindRig(tiny(PLAY)).dealt().saves("play")
    del rig.lines[-1]["choice"]
    return rig.logs("play").plays("0 done").files()


@case(Check.OWN_MOVE, "Stops comparing the seat's moves after keys that did not ask it.")
def move_forged_after_a_blind_reshuffle() -> Files:
    rig = BlindRig(RESHUFFLED).follows("0 fold, 1 play *, 1 draw, 1 draw, 1 draw")
    return rig.logs("done").plays().files()


@case(Check.NOT_ABORTED, "Calls off any deal in which no share is logged.")
def abort_after_the_last_shuffle() -> Files:
    return _aborted().files()


@case(Check.NOT_ABORTED, "Takes any close after a stall for the game's end.")
def close_after_a_stall_without_a_fold() -> Files:
    return BlindRig(tiny()).ordered().gives(0).stalled(1).closed().files()


@case(Check.NOT_A_RETRY, "Takes a deal that is called off for the seat's second try.")
def second_try_delayed_by_calling_off() -> Files:
    rig = _aborted(3).called_off().dealt(seats=[1, 2]).plays("1 done")
    return rig.dealt(seats=[0, 1]).plays("0 done").files(deals=[4], deal=4)


@case(Check.NOT_RESTARTED, "Lets a deal that is called off answer for an unfinished one.")
def restart_hidden_by_calling_off() -> Files:
    abandoned = BlindRig(tiny(), seed="first").dealt()
    return BlindRig(tiny(), earlier=[abandoned]).called_off().plays("0 done").files(deal=2)


@case(Check.BATCH_SAVED, "Counts only seals.", "incomplete", beside=(Check.ALL_SAVED,))
def receipt_stops_before_the_keys() -> Files:
    return BlindRig(tiny()).plays("0 done").cut_before("keys").files()


@case(Check.CONTRIBUTED, "Does not look for the device's key, or accuses the dealer of the other's messages.")
def key_of_another_device() -> Files:
    return BlindRig(tiny()).locked().keyed_from_another_device().exchanged().logs("done").plays().files()


@case(Check.CONTRIBUTED, "Looks only for the key, and not for the commitment.")
def commitment_left_out_at_a_blind_table() -> Files:
    return BlindRig(ROLLED).ordered().contributed().sealed([1]).revealed().exchanged().plays("0 done").files()


@case(Check.TOOK_PART, "Verifies a match in which no card was dealt.")
def only_called_off() -> Files:
    return BlindRig(tiny()).called_off().files()


@case(Check.OWN_SHUFFLE, "Takes any proven shuffle for the seat's own.")
def shuffle_replaced() -> Files:
    rig = BlindRig(tiny()).locked().keyed()
    rig.sends({**rig.shuffle_of(0), "batch": 1})
    return _shuffled_in_its_name(rig).exchanged().plays("0 done").files()


@case(Check.OWN_SHUFFLE, "Needs an export, or a saved shuffle to compare with.", "incomplete")
def shuffle_that_the_device_never_made() -> Files:
    return Files([], _shuffled_in_its_name(BlindRig(tiny()).locked().keyed()).receipt)


@case(Check.OWN_SHUFFLE, "Takes any of several saved shuffles, or the last.", "incomplete")
def second_saved_shuffle_logged() -> Files:
    rig = BlindRig(tiny()).locked().keyed()
    return Files([], rig.sends({**rig.shuffle_of(0), "batch": 1}).shuffled(0).receipt)


@case(Check.SHARES_LOGGED, "Takes the dealer's word that a share never came.")
def share_dropped_and_seat_folded() -> Files:
    rig = BlindRig(tiny(FLIP)).dealt().moved(0, "flip").gives(1).gives(0, logged=False)
    return rig.stalled(0, fold=True).closed().files()


@case(Check.SHARES_LOGGED, "Looks for a dropped share only if a stall names the seat.")
def share_dropped_and_another_folded() -> Files:
    return BlindRig(tiny()).ordered().gives(0, logged=False).stalled(1, fold=True).closed().files()


@case(Check.SHARES_LOGGED, "Compares only the slots of a saved line.")
def saved_share_differs_from_the_logged() -> Files:
    rig = BlindRig(tiny()).ordered()
    return rig.sends({"type": "shares", **rig.shares_of(1, [1])}).exchanged().plays("0 done").files()


@case(Check.SHARES_LOGGED, "Forgets the share in a move that was never logged.")
def play_dropped_with_its_share() -> Files:
    rig = BlindRig(tiny(PLAY)).dealt()
    return rig.saves("play", rig.hand(0)).plays("1 done").files()


@case(Check.SHARES_LOGGED, "Forgets the share in a move that a later one passed over.")
def play_refused_with_its_share() -> Files:
    rig = BlindRig(tiny(PLAY)).dealt()
    return rig.saves("play", rig.hand(0)).plays("0 done").files()
