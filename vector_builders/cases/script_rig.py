"""A rig that follows a script, through all the batches that its draws and rolls call for."""

from collections.abc import Sequence
from typing import Any, Self, cast

from fairdeal.core.hashes import hidden_hash
from fairdeal.core.messages import Entry, Header
from fairdeal.dealer.keys import DealerKey
from fairdeal.games.base import OptionValue
from vector_builders.cases.rig import JUNK, Json, Rig
from vector_builders.defined.writing import SMALL
from vector_builders.steps import faces_of, steps


class ScriptRig(Rig):
    """`header` changes fields of the header's game. Other keywords are the game's options."""

    def __init__(
        self,
        game: str | Json,
        seats: int = 2,
        seed: str = "match",
        *,
        bots: Sequence[int] = (),
        earlier: Sequence[Rig] = (),
        header: Json | None = None,
        **options: OptionValue,
    ) -> None:
        self._game_changes = header or {}
        super().__init__(seed, game=game, seats=seats, options=options, earlier=earlier, bots=bots)

    def follows(self, script: str) -> Self:
        """Make a script's moves, after starting a deal if none is in progress. Tries are passed over."""
        if self.status.phase == "lock":
            self.dealt()
        for step in (step for step in steps(script) if not step.is_try):
            cards = faces_of(step.words, [] if step.seat is None else self.hand(step.seat))
            if step.mark:
                self._moved(step.seat, step.action, cards, step.args, auto=True)
            else:
                self.moved(step.seat, step.action, cards, **step.args)
            self.exchanged()
        return self

    def exchanged(self) -> Self:
        """Take each batch that the game waits for through its seal and its reveals."""
        while self.status.phase == "commit":
            self.contributed().sealed().revealed()
        return self

    def plays(self, script: str = "") -> Self:
        """Follow a script, and close."""
        self.follows(script)
        return (self.moved(None, "end") if self.status.phase == "play" else self).closed()

    def hides(self, seat: int, action: str, slots: Sequence[int], **args: int | str) -> Self:
        """Another seat than 0 hides these slots, whatever the action and its args allow."""
        hidden = hidden_hash(self.match, self.private.log.number, seat, slots, JUNK)
        fields = {"seat": seat, "action": action, "cards": [], "args": args, "hidden": hidden, "auto": False}
        self._log(self.private, cast(Entry, {"type": "move", **fields}), slots, JUNK)
        return self

    def _begin(self, key: DealerKey, header: Header) -> None:
        game: Any = {**header["game"], **self._game_changes}
        super()._begin(key, cast(Header, {**header, "game": game}))


def impostor(version: int = 1) -> ScriptRig:
    """A small game of the operator's own, under a shipped name."""
    return ScriptRig(SMALL, header={"name": "stud", "version": version})
