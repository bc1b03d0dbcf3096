"""The shuffle argument of Bayer and Groth (Eurocrypt 2012), with one row (m = 1).

It shows that output i is input π(i) plus Enc(0; ρᵢ), for a permutation π and randomisers ρ that stay
secret. The letters are the paper's: `c_dl` and `c_dh` are c_δ and c_Δ, and `a_t` is ã (likewise p, r, s).
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, Self

from fairdeal.crypto import elgamal, errors, group
from fairdeal.crypto.elgamal import Ciphertexts
from fairdeal.crypto.equations import Equations, Sum
from fairdeal.crypto.hashing import Random
from fairdeal.crypto.interface import ORDER, Point
from fairdeal.crypto.transcript import Transcript

_POINTS = 9

Decoder = Callable[[bytes, int], Ciphertexts]


@dataclass(frozen=True)
class ShuffleStatement:
    """The claim that `outputs` is a shuffle of `inputs` under `key`."""

    context: bytes
    key: bytes
    inputs: bytes | tuple[int, ...]
    """An encrypted deck, or the cards of a public one. Both forms of one deck give the same proof."""
    outputs: bytes

    @property
    def n(self) -> int:
        """The number of cards."""
        return len(self.inputs) // 64 if isinstance(self.inputs, bytes) else len(self.inputs)

    def parts(self) -> dict[str, bytes]:
        """The whole statement, as it is absorbed."""
        inputs = self.inputs if isinstance(self.inputs, bytes) else elgamal.public_deck(self.inputs)
        return {"context": self.context, "key": self.key, "inputs": inputs, "outputs": self.outputs}


@dataclass(frozen=True)
class Witness:
    """For each output, the index of its input (from 0) and the randomiser that was added."""

    sources: Sequence[int] = field(repr=False)
    randomisers: Sequence[int] = field(repr=False)


class Proof(NamedTuple):
    """Nine encoded points (c_A, c_B, c_d, c_δ, c_Δ, c_u, c_β and E's two), then 3n + 6 scalars."""

    points: bytes
    a_t: list[int]
    p_t: list[int]
    r_t: int
    s_t: int
    f: list[int]
    r_f: int
    beta: int
    s_0: int
    tau: int

    def encode(self) -> bytes:
        """The fields in order."""
        product = [*self.a_t, *self.p_t, self.r_t, self.s_t]
        exponentiation = [*self.f, self.r_f, self.beta, self.s_0, self.tau]
        return self.points + group.encode_scalars(product + exponentiation)

    @classmethod
    def decode(cls, data: bytes, n: int) -> Self:
        """Read a proof for `n` cards. Its points stay encoded."""
        scalars = iter(group.decode_scalars(data[32 * _POINTS :], 3 * n + 6))
        a_t, p_t, (r_t, s_t), f, last = (list(islice(scalars, count)) for count in (n, n, 2, n, 4))
        return cls(data[: 32 * _POINTS], a_t, p_t, r_t, s_t, f, *last)


class _Rounds(Transcript):
    """The order of messages and challenges, which prover and verifier share."""

    def __init__(self, statement: ShuffleStatement) -> None:
        super().__init__("shuffle")
        for label, data in statement.parts().items():
            self.absorb(label, data)

    def first(self, c_a: bytes) -> int:
        self.absorb("permutation-commitment", c_a)
        return self.challenge("x")

    def second(self, c_b: bytes) -> tuple[int, int]:
        self.absorb("exponent-commitment", c_b)
        return self.challenge("y"), self.challenge("z")

    def third(self, masks: bytes) -> int:
        self.absorb("masks", masks)
        return self.challenge("e")


def challenges(statement: ShuffleStatement, points: bytes) -> tuple[int, int, int, int]:
    """The challenges x, y, z and e for a proof's nine points."""
    rounds = _Rounds(statement)
    return rounds.first(points[:32]), *rounds.second(points[32:64]), rounds.third(points[64:])


def powers(x: int, n: int) -> list[int]:
    """x¹ to xⁿ."""
    return _running_products([x] * n)


def expected_product(x: int, y: int, z: int, n: int) -> int:
    """Π (y·i + xⁱ − z), which is the same in whatever order its factors stand."""
    return _product_of_factors(powers(x, n), y, z)


def _product_of_factors(x_powers: Sequence[int], y: int, z: int) -> int:
    return _running_products([y * i + power - z for i, power in enumerate(x_powers, 1)])[-1]


def _running_products(factors: Iterable[int]) -> list[int]:
    product = 1
    return [product := product * factor % ORDER for factor in factors]


class Prover:
    """Makes the proof for any input deck. It does not check its witness."""

    def __init__(self, statement: ShuffleStatement, witness: Witness) -> None:
        self.statement = statement
        self.witness = witness

    def prove(self, random: Random) -> Proof:
        """Run the three rounds and answer the last challenge."""
        n, rho, encode = self.statement.n, self.witness.randomisers, group.backend().encode
        pi = [source + 1 for source in self.witness.sources]
        rounds = _Rounds(self.statement)
        nonces = iter(rounds.nonces(3 * n + 7, group.encode_scalars([*pi, *rho]), random))
        r, s, r_d, s_1, s_x, r_0, beta, s_0, tau_0 = islice(nonces, 9)
        d, u = list(islice(nonces, n)), list(islice(nonces, n))
        delta = [d[0], *nonces, 0]

        c_a = encode([group.commit(pi, r)])
        x = rounds.first(c_a)

        b = self.exponents(x)
        c_b = encode([group.commit(b, s)])
        y, z = rounds.second(c_b)

        a, p = self.factors_and_products(b, y, z)
        low = [-delta[i] * d[i + 1] for i in range(n - 1)]
        high = [delta[i + 1] - a[i + 1] * delta[i] - p[i] * d[i + 1] for i in range(n - 1)]
        committed = ((d, r_d), (low, s_1), (high, s_x), (u, r_0), ([beta], s_0))
        masks = encode([*(group.commit(*pair) for pair in committed), *self.masked_sum(u, beta, tau_0)])
        e = rounds.third(masks)

        def respond(hidden: Sequence[int], mask: Sequence[int]) -> list[int]:
            return [(e * value + nonce) % ORDER for value, nonce in zip(hidden, mask, strict=True)]

        r_t, s_t, r_f, tau = respond([y * r + s, s_x, s, -group.inner(rho, b)], [r_d, s_1, r_0, tau_0])
        a_t, p_t, f = respond(a, d), respond(p, delta), respond(b, u)
        return Proof(c_a + c_b + masks, a_t, p_t, r_t, s_t, f, r_f, beta, s_0, tau)

    def exponents(self, x: int) -> list[int]:
        """bᵢ = x^π(i)."""
        table = powers(x, self.statement.n)
        return [table[source] for source in self.witness.sources]

    def factors_and_products(self, b: Sequence[int], y: int, z: int) -> tuple[list[int], list[int]]:
        """aᵢ = y·π(i) + bᵢ − z, and pᵢ = a₁···aᵢ."""
        a = [(y * (source + 1) + b[i] - z) % ORDER for i, source in enumerate(self.witness.sources)]
        return a, _running_products(a)

    def masked_sum(self, u: Sequence[int], beta: int, tau_0: int) -> list[Point]:
        """E = Enc(β·G; τ₀) + Σ uᵢ·C'ᵢ."""
        key = elgamal.decode_key(self.statement.key)
        outputs = elgamal.decode_deck(self.statement.outputs, self.statement.n)
        return [
            group.backend().multiscalar([tau_0, *u], [group.base(), *outputs.first]),
            group.backend().multiscalar([beta, tau_0, *u], [group.base(), key, *outputs.second]),
        ]


def verify(statement: ShuffleStatement, proof: bytes) -> None:
    """Raise a `ProofError` that names the first check that the proof fails, if any."""
    equations = Equations()
    add_equations(equations, statement, proof)
    equations.check()


def add_equations(
    equations: Equations, statement: ShuffleStatement, data: bytes, decode: Decoder = elgamal.decode_deck
) -> tuple[Point, Ciphertexts]:
    """Add the seven equations. Return the decoded key and output deck, which decryption proofs need too."""
    n, g = statement.n, group.base()
    # 25. The deck and the proof have their lengths, and canonical points and scalars.
    errors.require(n >= 2, "encoding")
    outputs = decode(statement.outputs, n)
    proof = Proof.decode(data, n)
    c_a, c_b, c_d, c_dl, c_dh, c_u, c_beta, e_first, e_second = group.decode_points(proof.points, _POINTS)
    key = elgamal.decode_key(statement.key)
    x, y, z, e = challenges(statement, proof.points)
    a_t, p_t, f, x_powers = proof.a_t, proof.p_t, proof.f, powers(x, n)

    # 27, equation 1. ã answers for the factors that c_A and c_B commit to.
    factors = [(e * y, c_a), (e, c_b), (-e * z, _com([1] * n, 0))]
    equations.add("shuffle-1", [*factors, (1, c_d)], [(1, _com(a_t, proof.r_t))])

    # 28, equation 2. Each running product is the one before it times the next factor.
    steps = [e * p_t[i + 1] - p_t[i] * a_t[i + 1] for i in range(n - 1)]
    equations.add("shuffle-2", [(e, c_dh), (1, c_dl)], [(1, _com(steps, proof.s_t))])

    # 29, equation 3. The running products begin with the first factor.
    equations.add("shuffle-3", [(p_t[0], g)], [(a_t[0], g)])

    # 30, equation 4. They end with the product that only a permutation gives.
    equations.add("shuffle-4", [(p_t[-1], g)], [(e * _product_of_factors(x_powers, y, z), g)])

    # 31, equation 5. f answers for the exponents that c_B commits to.
    equations.add("shuffle-5", [(1, c_u), (e, c_b)], [(1, _com(f, proof.r_f))])

    # 32, equation 6. β was fixed before e, so it cannot make up for a difference between the decks.
    equations.add("shuffle-6", [(1, c_beta)], [(1, _com([proof.beta], proof.s_0))])

    # 33, equation 7. The two decks, weighted by those exponents, encrypt the same sum, in both halves.
    first, second = _weighted_inputs(statement, x_powers, decode)
    right_first = [(proof.tau, g), (1, Sum(f, outputs.first))]
    right_second = [(proof.beta, g), (proof.tau, key), (1, Sum(f, outputs.second))]
    equations.add("shuffle-7", [(1, e_first), (e, first)], right_first)
    equations.add("shuffle-7", [(1, e_second), (e, second)], right_second)
    return key, outputs


def _com(values: Sequence[int], blinding: int) -> Sum:
    return Sum([blinding, *values], group.generators(len(values)))


def _weighted_inputs(statement: ShuffleStatement, weights: Sequence[int], decode: Decoder) -> tuple[Sum, Sum]:
    """The two halves of Σ weightᵢ·Cᵢ. For a public deck they come to one multiple of G."""
    if isinstance(statement.inputs, bytes):
        inputs = decode(statement.inputs, statement.n)
        return Sum(weights, inputs.first), Sum(weights, inputs.second)
    return Sum([], []), Sum(
        [group.inner(weights, map(elgamal.card_scalar, statement.inputs))], [group.base()]
    )
