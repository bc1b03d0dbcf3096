"""One of BluffKing's encrypted shuffles, as a player reads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fairdeal.games.table import Fact
from fairdeal.legacy import bluffking_words as words
from fairdeal.legacy.bluffking_games import Layout, layout_of
from fairdeal.legacy.bluffking_proofs.checking import Fault, first_fault
from fairdeal.legacy.bluffking_proofs.formats import Proof
from fairdeal.legacy.bluffking_proofs.hashing import seed_hash
from fairdeal.legacy.wording import listed
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_SEAT = Text("Opened of seat {seat}", "座位 {seat} 已公开的牌")
_DRAWS = Text("Drawn, in order, by seats that the file does not name", "依次摸出的牌（文件未说明是谁摸的）")
_OTHERS = Text("Opened at positions {positions}", "位置 {positions} 上公开的牌")
_IDS = Text("Opened, as position: card id", "已公开的牌（位置: 牌的编号）")
_RESHUFFLE = Text("number {epoch}, of {count} cards", "第 {epoch} 次，共 {count} 张")


@dataclass(frozen=True, repr=False)
class Deck:
    proof: Proof

    @cached_property
    def fault(self) -> Fault | None:
        return first_fault(self.proof)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.proof)

    @cached_property
    def faces(self) -> dict[int, str]:
        """The face at each opened position. An id that is not in the deck, which is a fault, has none."""
        ids = set(self.proof.ids)
        return {at: self.layout.face(card) for at, card in sorted(self.proof.opened.items()) if card in ids}

    def at(self, positions: Iterable[int]) -> list[str]:
        return [self.faces[position] for position in positions if position in self.faces]

    def seats_with_seed(self, seed: str) -> list[int]:
        """The seats that have the seed in the order, or its hash in the list."""
        proof = self.proof
        hashes = (proof.seed_hashes or {}).items()
        committed = {seat for seat, digest in hashes if digest == seed_hash(seed, proof.hand_id, seat)}
        return sorted(committed | {seat for seat, other in proof.seeds.items() if other == seed})

    def story(self, seat: int | None) -> Story:
        layout = self.layout
        own = layout.hands.get(seat, ()) if seat is not None else ()
        public = self.at(position for position in self.faces if position not in own)
        facts = [fact for fact in self._cards(seat) if fact.faces or fact.value]
        return Story(
            dealt=[self.faces.get(position) for position in own],
            public=public,
            board=self.at(layout.board),
            facts=[*facts, *self.facts()],
        )

    @property
    def hand_id(self) -> Fact:
        return Fact(Text("Hand id", "牌局编号"), plain(self.proof.hand_id))

    def facts(self) -> list[Fact]:
        proof, layout = self.proof, self.layout
        reshuffle = _RESHUFFLE.fill(epoch=proof.epoch, count=len(proof.ids))
        return [
            *([Fact(Text("Reshuffle", "重洗"), reshuffle)] if proof.epoch else []),
            Fact(Text("Seats dealt in", "参与发牌的座位"), plain(listed(proof.seats))),
            Fact(Text("Seats with a seed", "有种子的座位"), plain(listed(sorted(proof.seeds)) or "-")),
            Fact(Text("Which card each id is", "编号对应哪张牌"), words.BASES[layout.faces_basis]),
            Fact(Text("Who got each position", "各位置发给谁"), words.BASES[layout.basis]),
        ]

    def to_json(self) -> dict[str, Any]:
        proof, layout = self.proof, self.layout
        places: dict[int, dict[str, Any]] = {
            **{at: {"to": "draw"} for at in layout.draws},
            **{at: {"to": "board"} for at in layout.board},
            **{at: {"to": "seat", "seat": seat} for seat, hand in layout.hands.items() for at in hand},
        }
        openings = [
            {"position": at, "id": card, "face": self.faces[at] if layout.faces else None}
            | {"to": "unknown", "seat": None}
            | places.get(at, {})
            for at, card in ([] if self.fault else sorted(proof.opened.items()))
        ]
        return {
            "hand_id": proof.hand_id,
            "seats": list(proof.seats),
            "withheld_seats": list(proof.withheld),
            "faces_basis": layout.faces_basis,
            "layout_basis": layout.basis,
            "openings": openings,
        }

    def _cards(self, seat: int | None) -> list[Fact]:
        layout = self.layout
        if layout.basis == "unknown":
            ids = ", ".join(f"{at}: {card}" for at, card in sorted(self.proof.opened.items()))
            faces = Fact(Text("Their faces", "对应的牌面"), faces=self.at(self.faces if layout.faces else ()))
            return [Fact(_IDS, plain(ids) if ids else None), faces]
        placed = {*layout.board, *layout.draws, *(at for hand in layout.hands.values() for at in hand)}
        rest = [position for position in self.faces if position not in placed]
        return [
            Fact(layout.board_title, faces=self.at(layout.board)),
            *(
                Fact(_SEAT.fill(seat=other), faces=layout.game.in_order(self.at(hand)))
                for other, hand in layout.hands.items()
                if other != seat
            ),
            Fact(_DRAWS, faces=self.at(layout.draws)),
            Fact(_OTHERS.fill(positions=listed(rest)), faces=self.at(rest)),
        ]
