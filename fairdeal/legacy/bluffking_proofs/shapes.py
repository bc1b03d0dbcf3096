"""The JSON of the three formats. Where the site's own reader passes over an unknown member, so does this."""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairdeal.shapes import Limits, open_ended

MOST_CARDS = 416
_MOST_ROUNDS = 14

Hash = Annotated[str, Limits(pattern="^[0-9a-f]{64}$")]
Element = Annotated[str, Limits(pattern="^[0-9a-fA-F]{64}$")]
"""A point or a scalar."""
Elements = Annotated[list[Element], Limits(most=MOST_CARDS)]
Uuid = Annotated[str, Limits(pattern="^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")]
Seats = Annotated[list[Annotated[int, Limits(least=0, most=255)]], Limits(most=256)]
_SeatKey = Annotated[str, Limits(pattern="^(1?[1-9]?[0-9]|10[0-9]|2[0-4][0-9]|25[0-5])$")]
BySeat = dict[_SeatKey, Hash]
_Small = Annotated[int, Limits(least=0, most=2**16 - 1)]


@open_ended
class Ciphertext(TypedDict):
    c1: Element
    c2: Element


@open_ended
class Reencryption(TypedDict):
    t1: Element
    t2: Element
    tf1: Element
    tf2: Element
    tb: Elements
    z_r: Element
    z_f: Elements
    z_b: Elements


@open_ended
class Round(TypedDict):
    f_commitments: Elements
    reenc: Reencryption


@open_ended
class ProductStep(TypedDict):
    b_pt: Element
    b_prime: Element
    z_x: Element
    z_rx: Element
    z_rz: Element


@open_ended
class Product(TypedDict):
    p_commitments: Elements
    final_blind: Element
    steps: Annotated[list[ProductStep], Limits(most=MOST_CARDS)]


@open_ended
class Attestation(TypedDict):
    input_deck: Annotated[list[Ciphertext], Limits(least=1, most=MOST_CARDS)]
    output_deck: Annotated[list[Ciphertext], Limits(most=MOST_CARDS)]
    joint_key: Element
    reenc_rounds: Annotated[list[Round], Limits(most=_MOST_ROUNDS)]
    perm: Product


@open_ended
class ShuffleProof(TypedDict):
    """`attestation` is the hex of an `Attestation`'s JSON."""

    scheme: Literal["reenc-shuffle-ristretto-v2", "reenc-shuffle-ristretto-v3"]
    input_deck_hash: Hash
    output_deck_hash: Hash
    attestation: Annotated[str, Limits(most=8 * 2**20)]


@open_ended
class EqualLogs(TypedDict):
    a: Element
    b: Element
    s: Element


@open_ended
class Share(TypedDict):
    party_id: str
    d_i: Element
    dleq: EqualLogs


@open_ended
class OpeningProof(TypedDict):
    scheme: Literal["cp-threshold-ristretto-v1"]
    shares: Annotated[list[Share], Limits(least=1, most=1)]


class Opening(TypedDict):
    position: _Small
    card: _Small
    proof: OpeningProof


@open_ended
class LooseOpening(Opening):
    pass


class Context(TypedDict):
    game: Annotated[str, Limits(least=1, most=40)]
    hand_id: Uuid
    seats: Seats
    roster: Hash
    epoch: NotRequired[Annotated[int, Limits(least=0, most=2**32 - 1)]]
    previous: NotRequired[Hash | None]
    subset: NotRequired[Annotated[list[_Small], Limits(most=MOST_CARDS)] | None]


class Commitment(TypedDict):
    scheme: Literal["card-shuffle-v1"]
    commitment: Hash
    context: Context


class CardShuffle(TypedDict):
    commitment: Commitment
    public_key: Hash
    client_seeds: BySeat
    commitments: NotRequired[BySeat | None]
    shuffle_proof: ShuffleProof
    openings: Annotated[list[Opening], Limits(most=MOST_CARDS)]


@open_ended
class PokerShuffle(TypedDict):
    scheme: Literal["pf-shuffle-v2"]
    variant: NotRequired[Literal["holdem", "shortdeck"]]
    hand_id: Uuid
    commit: Hash
    public_key: Hash
    shuffle_proof: ShuffleProof
    client_seeds: BySeat
    dealt_seats: Seats
    withheld_seats: Seats
    openings: Annotated[list[LooseOpening], Limits(most=MOST_CARDS)]


class ZjhShuffle(TypedDict):
    scheme: Literal["zjh-pf-shuffle-v2"]
    hand_id: Uuid
    commitments: BySeat
    deck: PokerShuffle
