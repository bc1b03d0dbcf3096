"""A definition's mistakes are refused by field, and what it leaves to the table is found."""

import json
import re
from copy import deepcopy

import pytest

from fairdeal import Dealer, DealerKey, IllegalStep, InputError, verify
from fairdeal.games import create_game
from fairdeal.games.catalog import game_in_header
from fairdeal.simulation.bots.base import Choice
from tests.games.scripted_table import Scripted
from tests.support import ROOT

PAGE = (ROOT / "spec" / "defined-games.md").read_text(encoding="utf-8")
CHANGE_TWO = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.S)[1])
REMOVED = object()


def changed(path, value):
    definition = holder = deepcopy(CHANGE_TWO)
    *parents, last = [int(part) if part.isdigit() else part for part in path.split(".")]
    for parent in parents:
        holder = holder[parent]
    if value is REMOVED:
        del holder[last]
    else:
        holder[last] = value
    return definition


def draw(to="hand", **fields):
    return {"type": "move", "from": "stock", "to": to, "count": 1, **fields}


def with_actions(*actions, **fields):
    piles = [*CHANGE_TWO["piles"], {"name": "board", "face": "up"}]
    return {**CHANGE_TWO, "piles": piles, "actions": [*CHANGE_TWO["actions"], *actions], **fields}


def test_the_specifications_example_is_played_and_verified():
    table = Scripted(CHANGE_TWO, 2)
    table.do(0, "change", table.hand(0))
    table.each("show")
    assert table.verified() == {0: set(), 1: set()}
    assert table.reports[0].game.about.title.en.startswith("The operator's own game")


def test_a_later_part_of_the_deck_replaces_a_count_and_keeps_the_place():
    parts = [{"set": "jokers", "copies": 2}, {"faces": ["x", "SJ", "x"]}]
    game = create_game({**CHANGE_TWO, "seats": {"least": 1, "most": 2}, "deck": parts}, {})
    assert game.faces == ("SJ", "BJ", "BJ", "x", "x")


CHANGE, DRAWS = "actions.1.effects.0", "actions.1.effects.1"


@pytest.mark.parametrize(
    ("path", "value", "refusal"),
    [
        ("version", 3, ".*newer format"),
        ("version", REMOVED, "version: this field is missing; it holds the number 2"),
        ("version", "2", "version: this should be the number 2"),
        ("version", 1, "version: this should be the number 2"),
        ("draws", "fresh", "draws: .*--option draws=fresh"),
        ("deck.0", "standard", "deck.0: this should be an object in braces"),
        ("deck", [{"set": "standard"}, {"faces": ["10h"], "copies": 0}], "deck.1: no earlier part has 10h"),
        ("faces", ["a"], 'faces: this field belongs to "version": 1'),
        ("actoins", [], "actoins: there is no such field here; did you mean actions?"),
        ("end", REMOVED, "end: this field is missing; it holds a list of 1 to 8 conditions"),
        ("end", {}, "end: this should be a list"),
        ("title", {"en": "x"}, "title: this should be 1 to 40 characters"),
        ("piles", None, "piles: this should be a list"),
        ("seats.least", 7, "seats: least is more than most"),
        ("deck.0.set", "tarot", "deck.0.set: this should be standard, jokers"),
        ("deck.0.faces", ["a"], 'deck.0: give either "set" or "faces"'),
        ("deck.0.copies", 20, "deck: a deck has from 2 to 1024 cards, and this one has 1040"),
        ("deck.0.copies", True, "deck.0.copies: this should be a whole number"),
        ("piles.0.name", "hand", "piles.0.name: the name hand is reserved"),
        ("actions", [{"name": f"a{n}", "by": "seat"} for n in range(65)], "actions is past the limit of 64"),
        ("actions.0.name", "end", "actions.0.name: the name end is reserved"),
        ("actions.2.name", "fold", "actions.2.name: the name fold is reserved or already used"),
        ("actions.0.by", "dealer", 'actions.0.by: this should be "seat", "any" or "table"'),
        ("actions.0.by", "table", "actions.0.effects.0: there is no mover here"),
        ("actions.1.by", "table", "actions.1.per_seat: only a seat's action"),
        ("actions.0.args", {"count": "number"}, "actions.0.args: the name count is reserved"),
        ("actions.0.args", {"stock": "card"}, "actions.0.args.stock: this should be up to 8 names"),
        ("actions.0.when", [{"after": ["chnage"]}], "actions.0.when.0.after.0: .*did you mean change"),
        ("actions.0.effects.0.type", "fold", 'actions.0.effects.0.type: this should be "move", "show"'),
        ("actions.0.effects.0.count", 1, "actions.0.effects.0.count: .*there are: type, seat"),
        ("actions.0.effects.0.seat", "victim", "actions.0.effects.0.seat: .*there are: mover, each"),
        ("actions.0.effects.0.seat", 0, "actions.0.effects.0.seat: this names no seat"),
        ("actions.2.effects.0.count", 1, "actions.2.effects.0.count: a hand has no order"),
        ("actions.2.effects.0.count", "same", "actions.2.effects.0.count: a hand has no order"),
        ("actions.2.effects.0.from", "stock", "actions.2.effects.0.from: only a hand or a face-down"),
        ("actions.2.effects.0.to", "muck", "actions.2.effects.0.to: a show has no such field"),
        ("actions.2.effects.0.or_fewer", True, "actions.2.effects.0.or_fewer: this goes only with"),
        ("actions.2.effects.0.to_seat", "each", "actions.2.effects.0.to_seat: this names no seat"),
        (f"{CHANGE}.to", "mukc", f"{CHANGE}.to: there is no such place; did you mean muck?"),
        (f"{CHANGE}.to", "stock", f"{CHANGE}.to: cards return to the stock only by a reshuffle"),
        (f"{CHANGE}.to", "hand", f"{CHANGE}.to: the cards would stay where they are"),
        (f"{CHANGE}.to", REMOVED, f'{CHANGE}: a move needs "to"'),
        (f"{CHANGE}.to_seat", 1, f"{CHANGE}.to_seat: this is for a move from one seat's place"),
        (f"{CHANGE}.seat", 1, f"{CHANGE}.choose: a seat chooses only from its own hand"),
        (f"{CHANGE}.count", 1, f'{CHANGE}: give either "count" or "choose"'),
        (f"{CHANGE}.choose", {"most": 0}, f"{CHANGE}.choose: a choice must allow at least one"),
        (f"{CHANGE}.choose", {"least": 2, "most": 1}, f"{CHANGE}.choose: least is more than most"),
        (DRAWS, {"type": "show", "from": "hand", "choose": 1}, f"{DRAWS}.choose: only the first effect"),
        (DRAWS, draw("muck", seat="each"), f"{DRAWS}.seat: this effect is about no seat"),
        (CHANGE, draw(count="same"), f'{CHANGE}.count: "same" must follow a move'),
        ("opening.0.count", 9, "opening.0: the deck has too few cards for this at 6 seats"),
        ("opening.0", {"type": "out", "seat": 1}, "opening.0: the opening only rolls"),
        ("reshuffle", {"pile": "muck", "keep": 0}, "reshuffle.pile: name one of the table's face-up piles"),
        ("end", [{"after_own": ["show"]}], "end.0.after_own: only a seat's action"),
        ("end", [{"after": ["show"], "before": ["show"]}], "end: at 2 seats none of these conditions"),
        ("end", [{"seats_in": {"least": 3}}], "end: at 2 seats none"),
        ("end", [{"stock": {"least": 41}}], "end: at 6 seats none"),
    ],
)
def test_a_mistake_is_refused_with_its_field_and_a_hint(path, value, refusal):
    with pytest.raises(InputError, match=f"^{refusal}") as error:
        Dealer(DealerKey.generate(), changed(path, value), ["a", "b"])
    assert re.search("[一-龥]", error.value.text.zh)


def test_an_end_that_waits_for_an_action_that_waits_for_itself_is_refused():
    first = {"name": "first", "by": "seat", "when": [{"after": ["second"]}]}
    second, end = {"name": "second", "by": "seat"}, [{"after": ["first"]}]
    assert create_game(with_actions(first, second, end=end), {})
    with pytest.raises(InputError, match=r"^end: "):
        create_game(with_actions(first, {**second, "when": [{"after": ["first"]}]}, end=end), {})


CARD = {"name": "card", "by": "table", "per_deal": 1, "effects": [draw("board")]}
AFTER_CARD = [{"after": ["card"], "all_moved": True}]


@pytest.mark.parametrize(
    ("action", "end", "warnings"),
    [
        (CARD, AFTER_CARD, set()),
        (CARD, [*AFTER_CARD, {"seats_in": {"most": 1}}], set()),
        (CARD, [*AFTER_CARD, {"all_moved": True}], {"optional-draw"}),
        ({**CARD, "per_deal": 2}, AFTER_CARD, {"optional-draw"}),
        (
            {**CARD, "per_deal": 2, "effects": [{"type": "roll", "name": "die", "sides": 6}]},
            AFTER_CARD,
            {"optional-draw"},
        ),
        ({**CARD, "args": {"to": "seat"}, "effects": [draw(seat="to")]}, AFTER_CARD, {"table-picks-seat"}),
        (CARD, [{"after": ["card"]}], {"unguarded-end"}),
        (CARD, [{"after": ["card"], "stock": {"least": 0}, "before": ["fold"]}], {"unguarded-end"}),
    ],
)
def test_what_the_table_may_choose_is_warned_of(action, end, warnings):
    table = Scripted(with_actions(action, end=end), 2)
    table.do(None, "card", **dict.fromkeys(action.get("args", ()), 1))
    table.each("show")
    assert table.verified()[0] == warnings


@pytest.mark.parametrize(("by", "warnings"), [("seat", set()), ("table", {"optional-draw"})])
def test_a_draw_is_not_optional_if_a_seat_calls_for_it(by, warnings):
    call, card = {"name": "call", "by": by}, {**CARD, "when": [{"after": ["call"]}]}
    table = Scripted(with_actions(call, card, end=[*AFTER_CARD, {"before": ["call"], "all_moved": True}]), 2)
    table.do(0 if by == "seat" else None, "call")
    table.do(None, "card")
    table.each("show")
    assert table.verified()[0] == warnings


def test_unequal_hands_are_warned_of():
    table = Scripted({**CHANGE_TWO, "opening": [*CHANGE_TWO["opening"], draw(seat=-1)]}, 3)
    assert [len(table.hand(seat)) for seat in range(3)] == [2, 2, 3]
    table.each("show")
    assert table.verified()[0] == {"unequal-hands"}


@pytest.mark.parametrize("pile", ["muck", "board"])
def test_a_pile_that_gets_round_the_lanes_is_counted(pile):
    through = [draw(pile), {"type": "move", "from": pile, "to": "hand", "count": 1}]
    table = Scripted(with_actions({"name": "take", "by": "seat", "effects": through}), 2)
    table.each("take", (0, 1, 1))
    table.each("show")
    assert table.verified()[0] == {"play-decided-cards"}
    assert "For 3 card" in table.reports[0].findings[0].message


def test_draws_and_folds_in_a_seats_name_are_told():
    table = Scripted(with_actions({"name": "oust", "by": "seat", "effects": [{"type": "out", "seat": 1}]}), 2)
    table.deliver(table.dealer.move(0, "change", table.hand(0), auto=True))
    table.do(0, "oust")
    codes = table.verified()
    assert codes == {
        0: {"automatic-draws", "automatic-moves"},
        1: {"automatic-draws", "folded-automatically"},
    }


def test_a_draw_after_every_person_is_out_blames_nobody():
    table = Scripted(with_actions(CARD, end=[{"after": ["card", "fold"]}]), 2, draws="fresh")
    table.each("fold")
    table.do(None, "card")
    assert table.verified()[0] == {"drawn-without-you"}


def test_a_move_that_its_later_effect_forbids_is_refused_before_any_draw():
    effects = [draw(), {"type": "move", "from": "board", "to": "muck", "count": 1}]
    table = Scripted(with_actions({"name": "both", "by": "seat", "effects": effects}), 2, draws="fresh")
    table.refuses(0, "both", why="too few cards")
    assert (table.dealer.status.phase, table.dealer.status.batch) == ("play", 1)


def test_no_move_can_tell_a_seat_more_than_a_note_holds():
    peek = {"type": "show", "from": "muck", "count": "all", "to_seat": "mover"}
    peeks = [{"name": f"peek-{n}", "by": "seat", "effects": [peek] * n} for n in (10, 11)]
    deck, opening = [{"set": "standard", "copies": 2}], [draw("muck", count=100)]
    table = Scripted(with_actions(*peeks, deck=deck, opening=opening), 2)
    table.refuses(0, "peek-11", why="1,024")
    table.each("peek-10")
    assert table.verified() == {0: set(), 1: set()}


def test_the_dealer_does_not_know_a_fresh_card_until_the_seats_have_revealed():
    table = Scripted(CHANGE_TWO, 3, draws="fresh")
    table.do(2, "fold")
    start = table.dealer.status.next_index
    table.make(Choice(0, "change", table.hand(0)[:1]))
    assert table.dealer.status.waiting == (0, 1)
    assert [moved.target for moved in table.dealer.moved_since(start)] == ["muck"]
    table.refuses(1, "fold", why="out of order")
    table.settle()
    assert [moved.target for moved in table.dealer.moved_since(start)] == ["muck", "hand"]


@pytest.mark.parametrize("draws", ["lanes", "fresh"])
def test_a_move_made_before_a_fresh_draw_is_refused_and_can_be_made_again(draws):
    table = Scripted(CHANGE_TWO, 2, draws=draws)
    early = table.players[1].move("fold")
    table.receipts[1] += early.save
    table.do(0, "change", table.hand(0))
    if draws == "fresh":
        with pytest.raises(IllegalStep, match="cards have been drawn since"):
            table.dealer.receive(1, early.send[0])
        table.do(1, "fold")
    else:
        table.deliver(table.dealer.receive(1, early.send[0]))
    assert table.verified() == {0: set(), 1: set()}


def test_a_dealer_goes_on_from_its_journal_in_the_middle_of_a_fresh_draw():
    table = Scripted(CHANGE_TWO, 2, draws="fresh")
    table.make(Choice(0, "change", table.hand(0)))
    table.advance()
    table.collect()
    restored = Dealer.restore(table.key, table.journal)
    step = restored.order()
    assert step == table.dealer.order() and [len(moved.cards) for moved in step.moved] == [2]


def test_only_the_shipped_content_has_the_shipped_name():
    omaha = create_game("omaha", {}).definition
    names = [
        (named.about.name, named.impostor)
        for given in (("omaha", 1, omaha), ("omaha", 1, CHANGE_TWO), ("omaha", 9, omaha), ("later", 1, omaha))
        for named in [game_in_header(*given)]
    ]
    assert names == [("omaha", False), ("custom", True), ("custom", False), ("custom", False)]
    for refused in (("omaha", 1, None), ("holdem", 1, omaha), ("custom", 1, omaha), ("custom", 3, omaha)):
        with pytest.raises(InputError):
            game_in_header(*refused)


def test_a_definition_is_pinned_by_its_hash():
    table = Scripted("omaha", 2)
    table.do(0, "fold")
    table.verified()
    hashes = dict(re.findall(r"^\| `([a-z-]+)` \| 1 \| `([0-9a-f]{64})` \|$", PAGE, re.M))
    files = table.dealer.export(0), table.receipts[0]
    assert verify(*files, game_hash=hashes["omaha"].upper()).verdict == "verified"
    report = verify(*files, game_hash=hashes["stud"])
    assert (report.verdict, [finding.code for finding in report.findings]) == ("failed", ["wrong-game"])
