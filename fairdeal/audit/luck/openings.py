"""Which of a seat's cards are a uniform draw from the deck, whatever anybody chose to do."""

from collections.abc import Sequence
from itertools import takewhile

from fairdeal.core.messages import Entry
from fairdeal.games.base import Game
from fairdeal.games.defined.analysis import opening_for
from fairdeal.games.defined.game import DefinedGame
from fairdeal.games.shoes import blackjack, shoe
from fairdeal.reporting.stories import Story


def starting_hand(game: Game, story: Story, seat: int, log: Sequence[Entry]) -> Sequence[str | None] | str:
    """The hand, or else the key in `LEFT_OUT` of the reason why the deal has no such cards."""
    lock = log[0]
    if not story.seated or lock["type"] != "lock":
        return story.dealt
    if isinstance(game, DefinedGame):
        # Cards of the opening that the seat picks up later follow these, and whether it does is its choice.
        size = opening_for(game.rules, len(lock["seats"])).hands[lock["seats"].index(seat)]
        return story.dealt[:size] if size else "no-opening-hand"
    if isinstance(game, blackjack.Blackjack):
        # Whether a seat plays a later round, and what is left in the shoe by then, depend on earlier cards.
        return story.drawn[:2] if _bets_first(seat, log) else "first-round-missed"
    return "no-own-cards" if game.is_shoe else story.dealt


def _bets_first(seat: int, log: Sequence[Entry]) -> bool:
    moves = (entry for entry in log if entry["type"] == "move")
    before = takewhile(lambda move: move["action"] != shoe.DEAL.name, moves)
    return [move["action"] for move in before if move["seat"] == seat][-1:] == [blackjack.BET.name]
