"""A small dealer for BluffKing's three formats, honest unless told to forge.

It shares the verifier's hashes and the start of its transcripts, which the site's own samples pin.
"""

import json
import random
from uuid import UUID

from fairdeal.crypto import group
from fairdeal.crypto.interface import ORDER
from fairdeal.legacy.bluffking_proofs import hashing, openings, shuffle
from fairdeal.legacy.bluffking_proofs.formats import GAMES, V3
from fairdeal.legacy.bluffking_proofs.hashing import tagged, uuid

V2 = "reenc-shuffle-ristretto-v2"
FORGED_DECKS = ("A1", "A2", "A3", "B1", "B2", "B3")
"""Each deals one card twice, and passes every equation but the one that it is named after."""
FORGED_CARDS = ("O1", "O2", "O3")
"""Each opens the first position as another card, likewise."""


def point(of_g, of_h=0):
    backend = group.backend()
    if not of_h:
        return group.encode_base_multiples([of_g])
    return backend.encode([backend.multiscalar([of_g, of_h], [group.base(), hashing.blinding_base()])])


def scalar(value):
    return (value % ORDER).to_bytes(32, "little").hex()


class Deal:
    """`file(positions)` is the proof. `commitment`, `seeds` and `cards`, by position, are the truth.

    `game` is one of `card-shuffle-v1`, or with `scheme="pf-shuffle-v2"` its variant. `withheld` seats commit
    and do not reveal, and `silent` ones do neither. A reshuffle has `after`, the deal before, and a `subset`.
    """

    def __init__(
        self,
        game="zjh",
        seats=(0, 1),
        *,
        scheme="card-shuffle-v1",
        withheld=(),
        silent=(),
        after=None,
        subset=None,
        forge=None,
        seed=0,
        **unusual,
    ):
        """`unusual` may give other `cards`, `epoch`, `secret`, `shuffle_scheme`, `rounds` or `inner_id`."""
        self._random, self._forge, self._unusual = random.Random(repr((game, seed, subset))), forge, unusual
        self.game, self.seats, self.scheme, self.withheld = game, list(seats), scheme, list(withheld)
        self.hand_id = str(UUID(bytes=self._random.randbytes(16)))
        self._committed = {seat: self._random.randbytes(32).hex() for seat in seats if seat not in silent}
        self.seeds = {seat: seed for seat, seed in self._committed.items() if seat not in withheld}
        self.epoch = unusual.get("epoch", after.epoch + 1 if after else 0)
        self._previous, self._subset = after and after.commitment, subset and list(subset)
        self.roster = after.roster if after else self._random.randbytes(32).hex()
        if scheme == "card-shuffle-v1":
            self.ids = self._subset or list(range(unusual.get("cards") or GAMES[game][0]))
        else:
            self.ids = list(range(16 if game == "shortdeck" else 0, 52))
        self._encrypt()
        key, pick = self._commit()
        self._order = hashing.public_order(key, len(self.ids), pick)
        self.cards = [self._plain[place] for place in self._order]
        self._shuffle = self._prove_shuffle()

    def file(self, positions=(0, 1, 2)):
        common = {
            "public_key": self._key.hex(),
            "client_seeds": {str(seat): seed for seat, seed in self.seeds.items()},
            "shuffle_proof": dict(self._shuffle),
            "openings": [self._open(at, self._forge if n == 0 else None) for n, at in enumerate(positions)],
        }
        hashes = {
            str(seat): hashing.seed_hash(seed, self.hand_id, seat) for seat, seed in self._committed.items()
        }
        if self.scheme == "card-shuffle-v1":
            context = {
                "game": self.game,
                "hand_id": self.hand_id,
                "seats": list(self.seats),
                "roster": self.roster,
            }
            context |= {"epoch": self.epoch, "previous": self._previous, "subset": self._subset}
            commitment = {"scheme": self.scheme, "commitment": self.commitment, "context": context}
            return {"commitment": commitment, "commitments": hashes, **common}
        deck = {"scheme": "pf-shuffle-v2", "hand_id": self._inner_id, "commit": self.commitment, **common}
        deck |= {"dealt_seats": list(self.seats), "withheld_seats": list(self.withheld)}
        if self.scheme == "pf-shuffle-v2":
            return {**deck, "variant": "shortdeck"} if self.game == "shortdeck" else deck
        return {"scheme": self.scheme, "hand_id": self.hand_id, "commitments": hashes, "deck": deck}

    def _draw(self, count):
        return [self._random.randrange(1, ORDER) for _ in range(count)]

    def _encrypt(self):
        (drawn,), self._masks = self._draw(1), self._draw(len(self.ids))
        self._secret = self._unusual.get("secret", drawn)
        self._key, self._honest = point(self._secret), self._random.sample(self.ids, len(self.ids))
        self._plain, self._firsts = list(self._honest), list(self._masks)
        seconds = [
            mask * self._secret + card + 1 for mask, card in zip(self._masks, self._honest, strict=True)
        ]
        if self._forge in FORGED_DECKS:
            self._plain[0], shift = self._honest[1], self._honest[1] - self._honest[0]
            if self._forge == "A1":
                self._firsts[0] -= shift * pow(self._secret, -1, ORDER)
            else:
                seconds[0] += shift
        self._deck = [point(log) for pair in zip(self._firsts, seconds, strict=True) for log in pair]

    def _commit(self):
        deck, seeds = hashing.deck_hash(self._deck), list(hashing.seed_parts(self.seeds))
        if self.scheme == "card-shuffle-v1":
            place = (self.game.encode(), uuid(self.hand_id), bytes(self.seats), self.roster.encode())
            chain = (
                self.epoch.to_bytes(4, "little"),
                (self._previous or "").encode(),
                hashing.packed_ids(self.ids),
            )
            binding = tagged("cards:context:v1", *place, *chain)
            commitment = tagged("cards:commit:v1", binding, self._key, deck)
            self._party, self.commitment = f"cards:{binding.hex()}".encode(), commitment.hex()
            return tagged("cards:order:v1", binding, commitment, b"".join(seeds)), hashing.pick32
        inner = uuid(self.hand_id)
        if self.scheme == "zjh-pf-shuffle-v2":
            inner = (
                self._unusual.get("inner_id") or tagged("pf2:zjh:context:v1", inner, bytes(self.seats))[:16]
            )
        commitment = tagged("pf2:commit:v2", inner, self._key, deck)
        self._party, self.commitment, self._inner_id = b"pf2:dealer", commitment.hex(), str(UUID(bytes=inner))
        return tagged("pf2:order:v2", commitment, *seeds, inner), hashing.pick64

    def _prove_shuffle(self):
        scheme = self._unusual.get("shuffle_scheme", V3 if self.scheme == "card-shuffle-v1" else V2)
        start, count = hashing.start_deck(self.ids), len(self.ids)
        transcript = shuffle.begin(self._party, self._key, start, self._deck, scheme)
        numbers = range(self._unusual.get("rounds", shuffle.rounds_for(scheme, count)))
        rounds = [self._prove_round(transcript, shuffle.weights(transcript, n, count)) for n in numbers]

        def written(deck):
            return [
                {"c1": one.hex(), "c2": two.hex()} for one, two in zip(deck[::2], deck[1::2], strict=True)
            ]

        attestation = {
            "input_deck": written(start),
            "output_deck": written(self._deck),
            "joint_key": self._key.hex(),
            "reenc_rounds": [proof for proof, *_ in rounds],
            "perm": self._prove_product(transcript, rounds),
        }
        hashes = {
            "input_deck_hash": hashing.deck_hash(start).hex(),
            "output_deck_hash": hashing.deck_hash(self._deck).hex(),
        }
        return {"scheme": scheme, **hashes, "attestation": json.dumps(attestation).encode().hex()}

    def _prove_round(self, transcript, e):
        def by_card(cards):
            return [sum(w for w, card in zip(e, cards, strict=True) if card == wanted) for wanted in self.ids]

        # Only the weights that the forged deck really gives can satisfy A2, and they are no permutation.
        used = by_card(self._honest if self._forge in ("A1", "A2") else self._plain)
        committed = by_card(self._honest) if self._forge == "A3" else used
        (k_r,), (k_f, k_b, blinds) = self._draw(1), (self._draw(len(e)) for _ in range(3))
        commitments = [point(*pair) for pair in zip(committed, blinds, strict=True)]
        announced = [
            point(k_r),
            point(k_r * self._secret),
            point(0),
            point(group.inner(k_f, (m + 1 for m in self.ids))),
        ]
        tb = [point(*pair) for pair in zip(k_f, k_b, strict=True)]
        transcript.put_each(b"Cf", commitments)
        for label, each in zip((b"A_T1", b"A_T2", b"A_Tf1", b"A_Tf2"), announced, strict=True):
            transcript.put(label, each)
        transcript.put_each(b"A_Tb", tb)
        c = transcript.challenge(b"c_a")
        reenc = {name: each.hex() for name, each in zip(("t1", "t2", "tf1", "tf2"), announced, strict=True)}
        reenc |= {"tb": [each.hex() for each in tb], "z_r": scalar(k_r + c * group.inner(e, self._masks))}
        for name, nonces, secrets in (("z_f", k_f, used), ("z_b", k_b, blinds)):
            reenc[name] = [scalar(k + c * secret) for k, secret in zip(nonces, secrets, strict=True)]
        return {"f_commitments": [each.hex() for each in commitments], "reenc": reenc}, e, committed, blinds

    def _prove_product(self, transcript, rounds):
        beta, x = transcript.challenge(b"beta"), transcript.challenge(b"x")
        powers, count = [pow(beta, n, ORDER) for n in range(len(rounds))], len(self.ids)
        e, f, b = (
            [group.inner(powers, [each[part][j] for each in rounds]) for j in range(count)]
            for part in (1, 2, 3)
        )
        values, wanted, blinds = [1], 1, [0, *self._draw(count)]
        for j in range(count):
            values.append(values[-1] * (x - f[j]) % ORDER)
            wanted = wanted * (x - e[j]) % ORDER
        claimed = list(values)
        if self._forge in ("B1", "B2"):
            values[-1] = wanted
        if self._forge == "B1":
            claimed[-2] = wanted * pow(x - f[-1], -1, ORDER)
        products = [point(*pair) for pair in zip(values[1:], blinds[1:], strict=True)]
        transcript.put_each(b"Cp", products)
        steps = []
        for j in range(count):
            k_x, k_rx, k_rz = self._draw(3)
            first, second = point(k_x, k_rx), point(k_x * (x - f[j]), k_rz - k_x * b[j])
            transcript.put(b"M_B", first)
            transcript.put(b"M_Bp", second)
            c = transcript.challenge(b"c_mul")
            answers = (
                k_x + c * claimed[j],
                k_rx + c * blinds[j],
                k_rz + c * (blinds[j + 1] + claimed[j] * b[j]),
            )
            named = dict(zip(("z_x", "z_rx", "z_rz"), map(scalar, answers), strict=True))
            steps.append({"b_pt": first.hex(), "b_prime": second.hex(), **named})
        return {
            "p_commitments": [each.hex() for each in products],
            "final_blind": scalar(blinds[-1]),
            "steps": steps,
        }

    def _open(self, position, forge):
        place, (nonce,) = self._order[position], self._draw(1)
        card, first = self._plain[place], self._firsts[place]
        claimed = self._plain[place - 1] if forge in FORGED_CARDS else card
        share = first * self._secret + (0 if forge == "O3" else card - claimed)
        secret = share * pow(first, -1, ORDER) if forge == "O1" else self._secret
        sent = point(share), point(nonce), point(nonce * first)
        c = openings.challenge(
            self._party, position, self._key, *self._deck[2 * place : 2 * place + 2], *sent
        )
        dleq = {"a": sent[1].hex(), "b": sent[2].hex(), "s": scalar(nonce + c * secret)}
        shares = [{"party_id": self._party.decode(), "d_i": sent[0].hex(), "dleq": dleq}]
        return {
            "position": position,
            "card": claimed,
            "proof": {"scheme": "cp-threshold-ristretto-v1", "shares": shares},
        }
