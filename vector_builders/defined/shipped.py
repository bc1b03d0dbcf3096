"""A deal of each shipped definition, for the `rules` layer and for the `verify` layer."""

from collections.abc import Iterator
from random import Random

from fairdeal.games.catalog import create_game
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.deals import near_misses
from vector_builders.defined.played import followed, verified
from vector_builders.draft import Draft
from vector_builders.scripted import ScriptedDeal

_CHECKS = "0 check, 2 check"

# For each game, its number of seats and a script that any deck allows.
_DEALS = {
    "house-holdem": (
        3,
        "!- flop, 0 post amount=1, 1 raise amount=4, !- flop, 2 fold, !2 check, !0 bet amount=x,"
        "- flop, !- flop,"
        "!- turn, 0 all-in amount=9, 1 twice-from-turn, 1 call amount=9, - turn, - river, !- end,"
        "!- second-flop, !- second-river, - second-turn, - second-river, +2 show ?1, 0 show *",
    ),
    "omaha": (
        2,
        "1 bet amount=2, !1 rabbit, 0 fold, !1 fold, +- end, 0 rabbit, !- turn, - flop, - turn, - river",
    ),
    "stud": (
        3,
        f"{_CHECKS}, 1 check, - fourth, 0 bet amount=2, 1 fold, !- fifth, 2 call amount=2, - fifth,"
        f"{_CHECKS},"
        f"- sixth, {_CHECKS}, - seventh, !- end, 0 check, 2 show *",
    ),
    "five-card-draw": (
        3,
        f"{_CHECKS}, !- open-draw, 1 check, - open-draw, 2 draw ?3, 1 draw, 0 draw ?2, !- end, 2 show *,"
        "1 show ?1, 0 check",
    ),
    "zha-jin-hua": (
        3,
        "0 look, !0 look, 1 call amount=1, !- beaten loser=1, 2 fold, !0 compare opponent=2,"
        "0 compare opponent=1, - beaten loser=1, 1 look, 2 show, 1 show",
    ),
    "niu-niu": (
        2,
        "0 bid multiple=1, !- bank banker=0, 1 bid multiple=1, 1 toss, - bank banker=1, !- fifth,"
        "0 bet amount=5,"
        "- fifth, !0 show ?4, 0 show *, !- end, 1 show *",
    ),
    "house-doudizhu": (
        3,
        "0 bid points=1, 1 pass, !0 play ?1, 2 bid points=3, +- end, 2 take, !- end, !0 wild, 2 wild,"
        "0 double multiple=2, 1 show ?2, 2 play ?5, 0 play ?1, 2 play *",
    ),
    "pao-de-kuai": (3, "1 play ?3, !0 wild, 2 pass, +2 show *, !- end, 0 play *"),
    "sheng-ji": (
        4,
        f"- deal, 0 bid ?1, !0 take, {'- deal, ' * 24} !- deal, +- show-kitty, 0 take, 0 bury ?8, 1 take,"
        "1 bury ?8, !0 take, 0 play *, 1 play *, 2 play *, !- end, 3 play *, - show-kitty",
    ),
    "house-color-cards": (
        10,
        "0 turn-another, 1 play ?3, 3 wild ?4 color=red, !0 turn-another, 2 quit, !0 challenge challenged=2,"
        f"4 draw, 5 draw-two, {'0 draw-four, 9 draw-four, ' * 5} !- end, 1 play *",
    ),
    "house-mahjong": (
        3,
        "0 draw, 0 flower ?2, 0 discard ?1, 1 claim ?2, !2 claim ?2, 1 discard ?1, 2 draw,"
        "2 concealed-kong ?4,"
        "0 concealed-kong ?4, 0 meld ?3, 1 declare what=ready, !- end, 2 win, 0 show",
    ),
    "riichi": (
        4,
        "0 draw, 0 riichi ?1, !0 riichi ?1, 1 claim ?3, !0 dora, 1 dora, 1 draw, 1 discard ?1,"
        "2 kan ?4, 2 dora,"
        "!- end, !0 ura, 0 win, 0 ura, !1 ura",
    ),
    "riichi-three": (3, "0 draw, 0 north ?1, 0 draw, 0 discard ?1, !- end, 1 abortive-draw reason=nine"),
}
_FRESH = ("omaha", "five-card-draw", "niu-niu", "house-mahjong")
"""These are verified with fresh draws. The others have lanes, which take less room."""
_FOLLOWED = ("zha-jin-hua", "sheng-ji", "house-mahjong")

_WALL = "0 draw, 1 draw, 2 draw, " * 18
_OTHER_ENDS = [
    (
        "omaha",
        "twice-from-flop",
        2,
        "0 all-in amount=9, 1 twice-from-flop, - flop, !1 twice-from-turn, - turn, !- second-flop, - river,"
        "!- second-turn, - second-flop, - second-turn, !- end, - second-river",
    ),
    ("riichi-three", "exhausted", 3, f"{_WALL} !- end, 0 draw, !1 draw"),
    ("house-doudizhu", "no-landlord", 3, "0 pass, 1 pass, !- end, 2 pass"),
    ("house-mahjong", "exhausted", 4, f"{_WALL} {'1 draw, ' * 17} !- end, 3 draw"),
]


def rule_drafts() -> Iterator[Draft]:
    deals = [(game, draws, draws, *deal) for game, deal in _DEALS.items() for draws in ("lanes", "fresh")]
    deals += [(game, name, "lanes", seats, script) for game, name, seats, script in _OTHER_ENDS]
    for game, name, draws, seats, script in deals:
        yield _rule_draft(f"{game}-{name}", game, draws, seats, script)


def _rule_draft(name: str, game: str, draws: str, seats: int, script: str) -> Draft:
    rng, created = Random(f"vectors/shipped/{name}"), create_game(game, {"draws": draws})
    deck = rng.sample(created.faces, len(created.faces))
    deal = ScriptedDeal(
        created, range(seats), {}, deck, rng.randrange, lambda faces: rng.sample(faces, len(faces))
    )
    deal.follow(f"{script}, - end").also_try(near_misses(deal.given, rng))
    return deal.draft(name, "Deals or judges a move otherwise than this definition does.")


def verify_drafts() -> Iterator[Draft]:
    for game, (seats, script) in _DEALS.items():
        draws = "fresh" if game in _FRESH else "lanes"
        rig = ScriptRig(game, seats, f"vectors/shipped/{game}", draws=draws).plays(script)
        yield verified(
            f"{game}-{draws}", "Accuses an honest dealer, or deals this game's cards otherwise.", rig
        )
        if game in _FOLLOWED:
            yield followed(f"{game}-followed", "Loses track of cards that it knows only by face.", rig)
