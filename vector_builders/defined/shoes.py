"""Blackjack and baccarat: rounds whose cards are stacked, and whole shoes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random

from fairdeal.games.base import Options, Procedure
from fairdeal.games.cards import SUITS
from fairdeal.games.catalog import create_game
from fairdeal.games.shoes import blackjack
from fairdeal.games.shoes.baccarat import BaccaratProcedure
from fairdeal.games.shoes.shoe import ShoeProcedure, faces_of
from fairdeal.games.table import Offers, WantsMove
from vector_builders.cases.script_rig import ScriptRig
from vector_builders.deals import near_misses
from vector_builders.defined.played import followed, verified
from vector_builders.draft import Draft
from vector_builders.scripted import ScriptedDeal, stacked

_ONE_ROUND: Options = {"decks": 1, "one_round": True}
_DRAWS = "!- stand, - draw"
_STANDS = "!- draw, - stand"
_INSURE = "insure amount=5"

# A name, the options that are not the default, the ranks in the order of drawing, and the play of one seat.
# The first four ranks are the seat's, the house's, the seat's again, and the hole card.
_ROUNDS: list[tuple[str, Options, str, str]] = [
    ("house-draws-to-17", {}, "T28347A", f"!- stand, 0 stand, {_DRAWS}, {_DRAWS}, {_DRAWS}, {_STANDS}"),
    ("house-stands-on-soft-17", {}, "T68A", f"0 stand, {_STANDS}"),
    ("house-hits-soft-17", {"hit_soft_17": True}, "T68A5T", f"0 stand, {_DRAWS}, {_DRAWS}, {_STANDS}"),
    ("house-stands-on-soft-18", {"hit_soft_17": True}, "T68AA", f"0 stand, {_DRAWS}, {_STANDS}"),
    ("house-stands-on-hard-17", {"hit_soft_17": True}, "T68KA", f"0 stand, {_DRAWS}, {_STANDS}"),
    ("peek-under-an-ace", {}, "TA8K", f"!0 stand, !- no-blackjack, 0 {_INSURE}, - blackjack, !- stand"),
    ("peek-under-a-ten", {}, "TQ8A", f"!0 {_INSURE}, !- no-blackjack, - blackjack"),
    (
        "peek-finds-nothing",
        {},
        "TA87",
        f"!- blackjack, +0 {_INSURE}, !0 insure amount=x, - no-blackjack, !0 {_INSURE}, 0 stand, {_STANDS}",
    ),
    ("no-peek-under-a-nine", {}, "T98A", f"!- no-blackjack, 0 stand, {_STANDS}"),
    ("no-peek", {"peek": False}, "5A6K9", f"!- blackjack, 0 {_INSURE}, !0 {_INSURE}, 0 double, {_STANDS}"),
    ("insurance-closes", {"peek": False}, "5A672", f"0 hit, +0 {_INSURE}, 0 stand, !0 {_INSURE}, {_STANDS}"),
    ("double", {}, "263T45", f"+0 hit, 0 double, !0 hit, {_DRAWS}, {_STANDS}"),
    ("hit", {}, "263T25", f"0 hit, !0 double, !0 surrender, !0 split, +0 hit, 0 stand, {_DRAWS}, {_STANDS}"),
    ("bust", {}, "T65T7", f"!0 split, 0 hit, !0 stand, {_STANDS}"),
    ("surrender", {}, "T65T", f"0 surrender, {_STANDS}"),
    ("natural", {}, "A6KT", f"!0 stand, {_STANDS}"),
    ("natural-played-on", {"hit_on_21": True}, "A6KT2", f"+0 hit, 0 stand, {_DRAWS}, {_STANDS}"),
    ("over-at-21", {}, "T65T62", f"0 hit, !0 hit, !0 stand, {_DRAWS}, {_STANDS}"),
    ("hit-on-21", {"hit_on_21": True}, "T65T62", f"0 hit, !- draw, 0 hit, !0 stand, {_STANDS}"),
    (
        "split",
        {},
        "868T83295",
        f"0 split, +0 split, !0 surrender, 0 double, !0 split, 0 hit, 0 stand, {_DRAWS}, {_STANDS}",
    ),
    ("split-tens-make-no-natural", {}, "K6QTA5T2", f"0 split, 0 hit, {_DRAWS}, {_STANDS}"),
    ("split-aces", {}, "A6AT5A2", f"0 split, !0 hit, !0 split, !0 stand, {_DRAWS}, {_STANDS}"),
    (
        "split-aces-played",
        {"play_split_aces": True},
        "A6AT5A3K42",
        f"0 split, 0 hit, 0 stand, 0 split, 0 stand, {_DRAWS}, {_STANDS}",
    ),
    (
        "four-hands-at-most",
        {"decks": 2},
        "868T8888882",
        f"0 split, 0 split, 0 split, !0 split, {'0 stand, ' * 3} !0 split, 0 stand, {_DRAWS}, {_STANDS}",
    ),
]

_BANKER_DRAWS_ON = ("0123456789",) * 3 + ("012345679", "234567", "4567", "67", "")
"""For each of Banker's totals, the values of Player's third card on which it draws."""
_RANKS = "TA23456789"
"""A rank for each value in baccarat."""
_BACCARAT = ("player-draws", "banker-draws", "stand")


def _stacked(name: str, game: str, options: Options, seats: Sequence[int], ranks: str) -> ScriptedDeal:
    """A shoe whose picks are random, and whose deck is stacked so that they bring these ranks first."""
    rng, created = Random(f"vectors/shoes/{name}"), create_game(game, options)
    slots, values, fixed, used = list(range(len(created.faces))), [], {}, Counter[str]()
    for rank in ranks:
        values.append(rng.randrange(len(slots)))
        fixed[slots.pop(values[-1])] = rank + SUITS[used[rank] % 4]
        used[rank] += 1
    deck, state = stacked(created.faces, fixed, rng), created.first_state()
    return ScriptedDeal(
        created,
        seats,
        state,
        deck,
        lambda bound: values.pop(0) if values else rng.randrange(bound),
        lambda faces: rng.sample(faces, len(faces)),
    )


def rule_drafts() -> Iterator[Draft]:
    for name, options, ranks, script in _ROUNDS:
        deal = _stacked(name, "blackjack", {**_ONE_ROUND, **options}, [0], ranks)
        deal.follow(f"0 bet amount=10, - deal, {script}")
        assert len(deal.given["rolls"]) == len(ranks), name
        yield deal.draft(f"blackjack-{name}", "Mistakes this rule of blackjack.", {"state": {"cut": 1}})
    yield from _bets()
    yield from _third_cards()
    yield from _whole_shoes()


def _bets() -> Iterator[Draft]:
    catches = "Deals before every seat has spoken, or to other seats than those that bet."
    deal = _stacked("bets", "blackjack", {}, [1, 3, 4, 6], "T2A9T9" + "T78T").follow(
        "1 pass, 3 pass, 4 pass, 6 pass, !- deal, !1 bet amount=x, !1 bet, 1 bet amount=5,"
        "3 bet amount=5, 3 pass,"
        f"4 bet amount=5, 4 leave, !4 pass, 6 bet amount=5, - deal, !3 {_INSURE}, 6 {_INSURE}, +1 {_INSURE},"
        f"- no-blackjack, !6 stand, !1 leave, 1 stand, 6 stand, {_STANDS}, 3 bet amount=5, 1 pass, !- deal,"
        f"6 leave, - deal, 3 stand, {_STANDS}, !- end, 1 leave, 3 leave"
    )
    yield deal.draft(
        "blackjack-bets", catches, {"hands": [[], ["8s", "T" + SUITS[2]], [], []], "state": {"cut": 234}}
    )
    deal = _stacked("bets", "baccarat", {"one_round": True}, [0, 5], "9TTT").follow(
        "!0 bet amount=5, +0 bet on=7 amount=5, !0 bet on=tie amount=x, 0 pass, !- deal, 5 pass,"
        "- deal, - stand,"
        "!0 pass"
    )
    yield deal.draft(
        "baccarat-bets", "Wants a bet before it deals.", {"hands": [[], []], "state": {"cut": 1}}
    )


def _third_cards() -> Iterator[Draft]:
    def table(name: str, rounds: Sequence[tuple[int, int, int | None, bool]]) -> Draft:
        """Each round has the two totals, the value of Player's third card, and whether Banker draws."""
        ranks, script = "", ""
        for number, (player, banker, third, banker_draws) in enumerate(rounds):
            # Each total is split in two, in another way in each round.
            firsts = (number % 10, (number * 3 + 1) % 10)
            values = [*firsts, (player - firsts[0]) % 10, (banker - firsts[1]) % 10]
            values += [third] if third is not None else []
            ranks += "".join(_RANKS[value] for value in values) + "JQK"[number % 3] * banker_draws
            script += "0 pass, - deal, "
            for due in ["player-draws"] * (third is not None) + ["banker-draws"] * banker_draws + ["stand"]:
                script += "".join(f"!- {other}, " for other in _BACCARAT if other != due) + f"- {due}, "
        deal = _stacked(name, "baccarat", {"decks": 4}, [0], ranks).follow(f"{script} 0 leave")
        return deal.draft(f"baccarat-{name}", "Mistakes a row of the rules for third cards.")

    for banker, values in enumerate(_BANKER_DRAWS_ON):
        yield table(
            f"banker-{banker}", [(third % 6, banker, third, str(third) in values) for third in range(10)]
        )
    yield table("player-stands", [(6 + banker % 2, banker, None, banker <= 5) for banker in range(8)])
    yield table(
        "naturals", [(p, b, None, False) for p, b in ((8, 0), (9, 5), (0, 8), (5, 9), (7, 8), (9, 9))]
    )


def _next_step(deal: Procedure | None, offers: Offers, hits_below: int = 17) -> str:
    """Every seat bets, splits whatever it can, and hits up to a total. The house keeps its rules."""
    assert isinstance(deal, ShoeProcedure)
    on_offer = {action.name for actions in offers.values() for action in actions}
    if "bet" in on_offer:
        silent = [seat for seat in deal.table.seats_in() if seat not in deal.bets]
        return f"{silent[0]} bet amount=10 {'on=tie' * ('on' in deal.bet.args)}" if silent else "- deal"
    if isinstance(deal, BaccaratProcedure):
        return f"- {deal.due().name}"
    assert isinstance(deal, blackjack.BlackjackProcedure)
    if hand := deal.hand_in_play:
        wishes = ["split", *["hit"] * (hand.total < hits_below), "stand"]
        refused = "".join(f"!{hand.seat} {name}, " for name in ("hit", "double") if "hit" not in on_offer)
        return f"{refused}{hand.seat} {next(wish for wish in wishes if wish in on_offer)}"
    if "blackjack" in on_offer:
        return (
            "- blackjack"
            if blackjack.total_of(faces_of(deal.places[blackjack.HOUSE]))[0] == 21
            else "- no-blackjack"
        )
    return _DRAWS if deal.house_must_draw() else _STANDS


def _whole_shoes() -> Iterator[Draft]:
    def first(
        name: str,
        game: str,
        cut: int,
        seats: int,
        wanted: Callable[[list[int], ScriptedDeal], bool],
        ranks: str = "",
        hits_below: int = 17,
    ) -> Draft:
        """`wanted` is told how many cards had been drawn at the start of each round, and at the end."""
        for number in count():
            deal = _stacked(f"{name}/{number}", game, {"decks": 1, "cut": cut}, range(seats), ranks)
            drawn = []
            while deal.open.result is None:
                step = _next_step(deal.open.deal, deal.open.offers, hits_below)
                drawn += [len(deal.given["rolls"])] * (step == "- deal")
                deal.follow(step)
            if wanted([*drawn, len(deal.given["rolls"])], deal):
                break
        deal.also_try(near_misses(deal.given, Random(name)))
        return deal.draft(f"{game}-{name}", "Mistakes where a shoe ends, or what is drawn when it runs out.")

    for game, seats in (("blackjack", 3), ("baccarat", 1)):
        yield first("ends-at-the-cut-card", game, 55, seats, lambda drawn, deal: drawn[-1] == 28)
        yield first("one-card-before-the-cut", game, 55, seats, lambda drawn, deal: drawn[-2] == 27)
        yield first("reshuffle-in-mid-round", game, 95, seats, lambda drawn, deal: drawn[-1] > 53)
    yield first(
        "no-card-available",
        "blackjack",
        95,
        7,
        lambda drawn, deal: drawn == [0, 52] and deal.given["moves"][-2]["action"] == "stand",
        "23456789" * 2,
        hits_below=21,
    )


def play_round(rig: ScriptRig) -> ScriptRig:
    """Play up to the next bets, or the end."""
    log, dealt = rig.private.log, False
    while isinstance(log.request, WantsMove):
        step = _next_step(log.procedure, log.request.offers)
        if dealt and " bet " in step:
            break
        dealt |= step == "- deal"
        rig.follows(step)
    return rig


def verify_drafts() -> Iterator[Draft]:
    def first(game: str, actions: set[str]) -> ScriptRig:
        rigs = (ScriptRig(game, 2, f"vectors/shoes/{n}", decks=1, one_round=True).dealt() for n in count())
        played = (play_round(rig).closed() for rig in rigs)
        return next(r for r in played if actions <= {move.action.name for move in r.private.log.table.moves})

    catches = "Accuses an honest dealer, or picks this shoe's cards otherwise."
    rig = first("blackjack", {"no-blackjack", "hit", "draw"})
    yield verified("blackjack-one-round", catches, rig)
    yield followed("blackjack-followed", "Judges the peek before it knows the hole card.", rig)
    yield verified("baccarat-one-round", catches, first("baccarat", {"player-draws", "banker-draws"}))
    rig = play_round(ScriptRig("baccarat", 2, "vectors/shoes/leaving", decks=2).dealt())
    rig = play_round(rig.follows("0 leave")).plays("1 leave")
    yield verified("baccarat-after-leaving", "Wants randomness from a seat that has left the shoe.", rig)
