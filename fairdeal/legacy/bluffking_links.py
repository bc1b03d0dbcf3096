"""Joins a colour-cards deck with its reshuffles. No other records go together."""

from collections.abc import Sequence

from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.legacy.bluffking_proofs.formats import Proof
from fairdeal.legacy.bluffking_shuffles import Shuffles
from fairdeal.legacy.record import Record
from fairdeal.text import Text, printable

_UNRELATED = Text(
    "it does not belong with {other}. Another site's record is verified alone, but for a BluffKing "
    "colour-cards deck and its reshuffles",
    "它与 {other} 无关。其他网站的记录只能单独验证，只有 BluffKing 彩色牌的一副牌及其重洗可以一起验证",
)
_TWICE = Text(
    "it stands for the same deck of the game as {other}; give only one of them",
    "它与 {other} 对应这一局的同一副牌，请只提供其中一份",
)


def join_records(named: Sequence[tuple[str, Record]]) -> Record:
    """One record of several, each with its file's name. One that does not belong is refused by that name."""
    if len(named) == 1:
        return named[0][1]
    decks = []
    for name, record in named:
        if not isinstance(record, Shuffles) or record.decks[0].proof.game != "colorcards":
            other = named[1][0] if name == named[0][0] else named[0][0]
            with naming(name):
                raise InputError(_UNRELATED.fill(other=printable(other)))
        decks += [(name, deck) for deck in record.decks]
    decks.sort(key=lambda each: each[1].proof.epoch)
    for place, (name, deck) in enumerate(decks[1:], 1):
        other, before = decks[place - 1]
        with naming(name):
            if not any(_related(earlier.proof, deck.proof) for _, earlier in decks[:place]):
                raise InputError(_UNRELATED.fill(other=printable(other)))
            if before.proof.epoch == deck.proof.epoch:
                raise InputError(_TWICE.fill(other=printable(other)))
    return Shuffles([deck for _, deck in decks])


def _related(earlier: Proof, later: Proof) -> bool:
    """Either link makes them one game, so that a fault in the other is a finding and no refusal."""
    return later.roster == earlier.roster or later.previous == earlier.commitment
