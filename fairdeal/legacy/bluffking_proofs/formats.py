"""Reads each of the three formats into one `Proof`, and notes what each requires of its own fields."""

from binascii import unhexlify
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from uuid import UUID

from fairdeal.errors import InputError
from fairdeal.legacy.bluffking_proofs import hashing, shapes
from fairdeal.legacy.bluffking_proofs.hashing import Pick, tagged, uuid
from fairdeal.legacy.fields import loose_json, malformed
from fairdeal.shapes import Shape
from fairdeal.text import Text

Scheme = Literal["card-shuffle-v1", "pf-shuffle-v2", "zjh-pf-shuffle-v2"]

V3 = "reenc-shuffle-ristretto-v3"
GAMES = {
    **dict.fromkeys(("guandan", "chengdu", "zhuoji"), (108, 4)),
    **dict.fromkeys(("niuniu", "sangong", "blackjack", "laoyancai"), (52, 6)),
    "colorcards": (108, 10),
    "ddz": (54, 3),
    "shortdeck": (36, 6),
    "paigow": (32, 6),
    "kwx": (84, 3),
    "baccarat": (416, 1),
    "zjh": (52, 10),
    "zjh-jokers": (54, 10),
    "shisanshui": (52, 4),
    "tenhalf": (52, 12),
    "shanghai": (144, 4),
}
"""The cards and the seats of each game that `card-shuffle-v1` is known to deal."""

_CARDS: Shape[shapes.CardShuffle] = Shape(shapes.CardShuffle)
_POKER: Shape[shapes.PokerShuffle] = Shape(shapes.PokerShuffle)
_ZJH: Shape[shapes.ZjhShuffle] = Shape(shapes.ZjhShuffle)
_ATTESTATION: Shape[shapes.Attestation] = Shape(shapes.Attestation)
_HEX_OF_JSON = Text("the hex of a JSON text", " JSON 文本的十六进制编码")


@dataclass(frozen=True)
class Proof:
    """One shuffle, as its file claims it. Nothing is checked until `first_fault` has found none.

    `game` is None for `pf-shuffle-v2`, which names only a `variant`. `ids` are the deck's cards. `commitment`
    is the one that the file states, and `expected_commitment` the one that its deck gives. `seed_hashes` is
    None if the file lists none. `rules` says whether each of the format's own rules holds.
    """

    scheme: Scheme
    game: str | None
    hand_id: str
    seats: Sequence[int]
    ids: Sequence[int]
    commitment: str
    expected_commitment: str
    seeds: Mapping[int, str] = field(repr=False)
    seed_hashes: Mapping[int, str] | None
    withheld: Sequence[int]
    key: bytes
    party: bytes
    order_key: bytes
    pick: Pick
    shuffle: shapes.ShuffleProof = field(repr=False)
    attestation: shapes.Attestation = field(repr=False)
    deck: Sequence[bytes] = field(repr=False)
    openings: Sequence[shapes.Opening] = field(repr=False)
    rules: Mapping[str, bool]
    variant: str | None = None
    roster: str | None = None
    epoch: int = 0
    previous: str | None = None

    @property
    def opened(self) -> dict[int, int]:
        """The card id that the file claims for each opened position."""
        return {opening["position"]: opening["card"] for opening in self.openings}


def read_proof(value: object) -> Proof | None:
    """The proof in a JSON value, or None if it is of no such format. A malformed one is an `InputError`."""
    match value:
        case {"commitment": {"scheme": "card-shuffle-v1"}}:
            return _card_shuffle(_CARDS.check(value))
        case {"scheme": "pf-shuffle-v2"}:
            return _poker(_POKER.check(value), most_seats=9)
        case {"scheme": "zjh-pf-shuffle-v2"}:
            return _zjh(_ZJH.check(value))
        case {"proof": inner}:
            return read_proof(inner)
    return None


def _card_shuffle(file: shapes.CardShuffle) -> Proof:
    context, commitment = file["commitment"]["context"], file["commitment"]["commitment"]
    game, hand_id, seats = context["game"], context["hand_id"], context["seats"]
    epoch, previous, subset = context.get("epoch", 0), context.get("previous"), context.get("subset")
    attestation, deck = _attested(file["shuffle_proof"])
    # A game that the site has added since has the deck that its commitment binds.
    cards, most_seats = GAMES.get(game, (len(attestation["input_deck"]), 256))
    is_first = (epoch, previous, subset) == (0, None, None)
    is_reshuffle = game == "colorcards" and epoch > 0 and bool(previous) and _ascends(subset or (), cards)
    ids = subset if subset and is_reshuffle else range(cards)
    place = (game.encode(), uuid(hand_id), bytes(seats), context["roster"].encode())
    chain = (epoch.to_bytes(4, "little"), (previous or "").encode(), hashing.packed_ids(ids))
    binding, key = tagged("cards:context:v1", *place, *chain), bytes.fromhex(file["public_key"])
    seeds, listed = _by_seat(file["client_seeds"]), file.get("commitments")
    hashes = None if listed is None else _by_seat(listed)
    mixed = b"".join(hashing.seed_parts(seeds))
    return Proof(
        scheme="card-shuffle-v1",
        game=game,
        hand_id=hand_id,
        seats=seats,
        ids=ids,
        commitment=commitment,
        expected_commitment=tagged("cards:commit:v1", binding, key, hashing.deck_hash(deck)).hex(),
        seeds=seeds,
        seed_hashes=hashes,
        withheld=sorted((hashes or {}).keys() - seeds.keys()),
        key=key,
        party=f"cards:{binding.hex()}".encode(),
        order_key=tagged("cards:order:v1", binding, bytes.fromhex(commitment), mixed),
        pick=hashing.pick32,
        shuffle=file["shuffle_proof"],
        attestation=attestation,
        deck=deck,
        openings=file["openings"],
        rules={
            "seats": _ascends(seats, most_seats) and (game != "shisanshui" or len(seats) >= 2),
            "epoch": is_first or is_reshuffle,
            "shuffle-scheme": file["shuffle_proof"]["scheme"] == V3,
        },
        roster=context["roster"],
        epoch=epoch,
        previous=previous,
    )


def _poker(file: shapes.PokerShuffle, *, most_seats: int) -> Proof:
    hand_id, seats, variant = file["hand_id"], file["dealt_seats"], file.get("variant", "holdem")
    attestation, deck = _attested(file["shuffle_proof"])
    key, seeds = bytes.fromhex(file["public_key"]), _by_seat(file["client_seeds"])
    return Proof(
        scheme="pf-shuffle-v2",
        game=None,
        hand_id=hand_id,
        seats=seats,
        ids=range(16 if variant == "shortdeck" else 0, 52),
        commitment=file["commit"],
        expected_commitment=tagged("pf2:commit:v2", uuid(hand_id), key, hashing.deck_hash(deck)).hex(),
        seeds=seeds,
        seed_hashes=None,
        withheld=file["withheld_seats"],
        key=key,
        party=b"pf2:dealer",
        order_key=tagged(
            "pf2:order:v2", bytes.fromhex(file["commit"]), *hashing.seed_parts(seeds), uuid(hand_id)
        ),
        pick=hashing.pick64,
        shuffle=file["shuffle_proof"],
        attestation=attestation,
        deck=deck,
        openings=file["openings"],
        rules={
            "seats": _ascends(seats, 256) and 2 <= len(seats) <= most_seats,
            "withheld": seeds.keys().isdisjoint(file["withheld_seats"]),
        },
        variant=variant,
    )


def _zjh(file: shapes.ZjhShuffle) -> Proof:
    inner, hashes = _poker(file["deck"], most_seats=10), _by_seat(file["commitments"])
    context = tagged("pf2:zjh:context:v1", uuid(file["hand_id"]), bytes(inner.seats))
    rules = {
        "seats": inner.rules["seats"] and _ascends(inner.seats, 10),
        "withheld": list(inner.withheld) == sorted(hashes.keys() - inner.seeds.keys()),
        "inner-hand": inner.hand_id == str(UUID(bytes=context[:16])),
        "dealt-positions": bool(inner.opened) and max(inner.opened) < 3 * len(inner.seats),
    }
    return replace(
        inner,
        scheme="zjh-pf-shuffle-v2",
        game="zjh",
        hand_id=file["hand_id"],
        seed_hashes=hashes,
        rules=rules,
    )


def _attested(proof: shapes.ShuffleProof) -> tuple[shapes.Attestation, list[bytes]]:
    """The shuffle's proof, and the points of its encrypted deck."""
    try:
        value = loose_json(unhexlify(proof["attestation"]).decode())
    except (ValueError, InputError):
        raise malformed("shuffle_proof.attestation", _HEX_OF_JSON) from None
    attestation = _ATTESTATION.check(value)
    return attestation, points_of(attestation["output_deck"])


def points_of(deck: Sequence[shapes.Ciphertext]) -> list[bytes]:
    return [bytes.fromhex(point) for card in deck for point in (card["c1"], card["c2"])]


def _by_seat(listed: Mapping[str, str]) -> dict[int, str]:
    return {int(seat): value for seat, value in listed.items()}


def _ascends(numbers: Sequence[int], limit: int) -> bool:
    return bool(numbers) and list(numbers) == sorted(set(numbers)) and numbers[-1] < limit
