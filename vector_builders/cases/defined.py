"""Cases in defined games and shoes: checks 64 to 66, and what these games add to earlier checks."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from itertools import count

from fairdeal.core.checks import Check
from fairdeal.core.hashes import game_hash
from fairdeal.games.catalog import GAMES
from fairdeal.games.shoes.baccarat import BaccaratProcedure
from fairdeal.games.shoes.blackjack import HOUSE, BlackjackProcedure, total_of
from fairdeal.games.shoes.shoe import faces_of
from vector_builders.cases.catalogue import Catalogue, Files
from vector_builders.cases.rig import Json, Rig, resign, setting
from vector_builders.cases.script_rig import ScriptRig, impostor
from vector_builders.defined.writing import SMALL, action, definition, roll

case = Catalogue()


def _fresh(seats: int = 2) -> ScriptRig:
    return ScriptRig(SMALL, seats, draws="fresh").dealt()


def _shoe(game: str, script: str, suits: Callable[[ScriptRig], object]) -> ScriptRig:
    """The first shoe of one round that suits a case once a script has been followed."""
    rigs = (ScriptRig(game, 1, f"shoe {n}", decks=1, one_round=True).follows(script) for n in count())
    return next(filter(suits, rigs))


@case(Check.SEAL_SEATS, "Lets a seat that is out add to a later batch's seed.")
def folded_seat_in_a_seal() -> Files:
    rig = _fresh(3).follows("1 fold").moved(2, "flip")
    return rig.contributed().sealed([0, 1, 2]).revealed().plays("0 done").files()


@case(Check.RULE, "Takes the number of hidden cards from the export, and not from the move's `count`.")
def hidden_move_without_a_count() -> Files:
    rig = ScriptRig(SMALL).dealt().edit("move", setting(args={}))
    return rig.plays("1 swap, 0 done").files()


@case(Check.RULE, "Does not hold a hidden move's `count` to what the action may choose.")
def count_above_the_choice() -> Files:
    rig = ScriptRig(SMALL).follows("1 draw")
    slots = sorted(card.slot for card in rig.private.log.table.hands[1])
    return rig.hides(1, "swap", slots, count=3).plays("0 done").files()


@case(Check.RULE, "Takes the house's word for a third card.", "incomplete")
def third_card_left_out() -> Files:
    def draws(rig: ScriptRig) -> bool:
        deal = rig.private.log.procedure
        return isinstance(deal, BaccaratProcedure) and deal.due().name != "stand"

    return _shoe("baccarat", "0 pass, - deal", draws).plays("- stand").files(receipt=False)


@case(Check.RULE, "Takes the house's word for its peek.", "incomplete")
def blackjack_claimed_falsely() -> Files:
    def lacks_it(rig: ScriptRig) -> bool:
        deal = rig.private.log.procedure
        assert isinstance(deal, BlackjackProcedure)
        return (
            "blackjack" in rig.status.moves.get(None, ()) and total_of(faces_of(deal.places[HOUSE]))[0] < 21
        )

    return _shoe("blackjack", "0 bet amount=10, - deal", lacks_it).plays("- blackjack").files(receipt=False)


@case(Check.PUBLIC_FACE, "Does not compare a fresh draw's face with the slot that its pick gives.")
def other_card_than_the_pick() -> Files:
    rig = _fresh()
    return rig.edit("turn", setting(cards=rig.hand(1)[:1])).plays("1 flip, 0 done").files()


@case(Check.EXPORT_FITS, "Does not compare a hidden move's `count` with its slots.")
def count_below_the_slots() -> Files:
    rig = ScriptRig(SMALL).dealt()
    slots = [card.slot for card in rig.private.log.table.hands[1]]
    return rig.hides(1, "swap", slots, count=1).plays("0 done").files()


@case(Check.NOTE, "Lets a draw from the top pass for a draw from the seat's lane.")
def card_from_another_lane() -> Files:
    rig = ScriptRig(SMALL).plays("0 draw, 0 draw, 0 done")
    resign(rig.saved("move", 1), note=[rig.private.view.faces[5]])
    return rig.files()


@case(Check.OWN_MOVE, "Stops comparing the seat's moves after a batch that did not ask it.")
def move_forged_after_a_fold() -> Files:
    return _fresh().follows("0 fold, 1 flip").logs("done").plays().files()


@case(Check.OWN_MOVE, "Compares only as many of a note's cards as the saved move has, whatever the `count`.")
def more_cards_hidden_than_sent() -> Files:
    rig = ScriptRig(SMALL).dealt()
    return rig.saves("swap", rig.hand(0)[:1]).logs("swap", rig.hand(0)).plays("0 done").files()


@case(Check.OWN_MOVE, "Takes a saved move with no cards for any hidden move that counts its cards.")
def cards_hidden_for_a_seat_that_kept_all() -> Files:
    rig = ScriptRig(SMALL).dealt()
    return rig.saves("swap").logs("swap", rig.hand(0)[:1]).plays("0 done").files()


@case(Check.CONTRIBUTED, "Does not look for the seat's commitment in a fresh draw's batch.")
def own_commitment_left_out_of_a_draw() -> Files:
    return _fresh().moved(0, "draw").contributed().sealed([1]).revealed().plays("0 done").files()


@case(Check.NOT_RUN_AHEAD, "Lets the dealer see a fresh draw before it logs a move that it was holding.")
def move_held_back_for_a_draw() -> Files:
    return _fresh().saves("bet", amount=5).follows("1 flip").logs("bet", amount=5).plays("0 done").files()


@case(Check.NOT_RUN_AHEAD, "Misses a move whose index is that of the draw's reveals.")
def move_made_just_before_the_reveals() -> Files:
    rig = _fresh().moved(1, "draw").contributed().sealed()
    return rig.saves("done").revealed().logs("done").plays().files()


@case(Check.NOT_RUN_AHEAD, "Looks only at batches that pick a card.")
def move_held_back_for_a_roll() -> Files:
    rig = ScriptRig(definition(action("toss", roll("coin", 2))), draws="fresh").dealt()
    return rig.saves("done").follows("1 toss").logs("done").plays().files()


@case(Check.NOT_RUN_AHEAD, "Applies the check to defined games alone.")
def surrender_held_back_for_the_deal() -> Files:
    def plays_first(rig: ScriptRig) -> bool:
        return "surrender" in rig.saves("surrender").follows("- deal").status.moves.get(0, ())

    return _shoe("blackjack", "0 bet amount=10", plays_first).logs("surrender").plays("- stand").files()


@case(Check.SHIPPED_CONTENT, "Trusts a shipped name, whatever definition goes with it.")
def shipped_name_on_another_game() -> Files:
    return impostor().plays("0 done").files()


@case(Check.SHIPPED_CONTENT, "Compares a shipped definition by its meaning, and not by its hash.")
def shipped_name_with_a_default_spelled_out() -> Files:
    changed: Json = deepcopy(dict(GAMES["pao-de-kuai"].definition or {}))
    changed["deck"][0]["copies"] = 1
    return ScriptRig(changed, header={"name": "pao-de-kuai", "version": 1}).plays("0 play *").files()


@case(Check.PINNED_GAME, "Ignores the hash that the user pinned.")
def unpinned_definition() -> Files:
    return replace(ScriptRig(SMALL).plays("0 done").files(), game_hash=game_hash(SMALL | {"title": "Other"}))


@case(Check.PINNED_GAME, "Lets a built-in game pass for any pinned definition.")
def hash_pinned_for_a_built_in_game() -> Files:
    return replace(Rig().played().files(), game_hash=game_hash(SMALL))
