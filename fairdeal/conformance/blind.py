"""The `blind` layer: the proofs of a blind table, its table code, and the definitions that it can deal."""

from collections.abc import Callable
from typing import TypeVar

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.core.hashes import blind_table_code
from fairdeal.crypto import group, shares, shuffle
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.seat_key import SeatKey
from fairdeal.errors import InputError
from fairdeal.games.catalog import check_definition, create_game

Statement = TypeVar("Statement")

_raw = bytes.fromhex


def answer(given: Json) -> Json:
    return _OPERATIONS[given["op"]](given)


def _seat_key(given: Json) -> Json:
    return {"key": SeatKey(_raw(given["secret"]), _raw(given["lock"]), 0).key.hex()}


def _contexts(given: Json) -> Json:
    statement = _shuffle_statement(given | {"inputs": "", "deck": ""})
    return {
        "seat_context": _seat_context(given).hex(),
        "shuffler_context": statement.context.hex(),
        "joint_key": statement.key.hex(),
    }


def _seat_context(given: Json) -> bytes:
    return shares.seat_context(_raw(given["lock"]), given["seat"])


def _key_statement(given: Json) -> shares.KeyStatement:
    return shares.KeyStatement(_seat_context(given), _raw(given["key"]))


def _shuffle_statement(given: Json) -> shuffle.ShuffleStatement:
    keys = [*map(_raw, given["keys"])]
    context = shares.shuffler_context(_raw(given["lock"]), keys, given["seat"])
    return shuffle.ShuffleStatement(
        context, shares.joint_key(keys), _raw(given["inputs"]), _raw(given["deck"])
    )


def _shares_statement(given: Json) -> shares.SharesStatement:
    key, ciphertexts, points = (_raw(given[name]) for name in ("key", "ciphertexts", "points"))
    return shares.SharesStatement(_seat_context(given), key, tuple(given["positions"]), ciphertexts, points)


def _verifier(
    statement_of: Callable[[Json], Statement], add: Callable[[Equations, Statement, bytes], object]
) -> Callable[[Json], Json]:
    def verify(given: Json) -> Json:
        equations = Equations()
        try:
            add(equations, statement_of(given), _raw(given["proof"]))
            equations.check()
        except ProofError as error:
            return {"code": Check.of_proof(error.check).code}
        return {"code": None}

    return verify


def _challenges(*scalars: int) -> Json:
    return {"challenges": [group.encode_scalars([scalar]).hex() for scalar in scalars]}


def _key_challenges(given: Json) -> Json:
    return _challenges(shares.last_challenge(_key_statement(given).transcript(), _raw(given["proof"])[:32]))


def _shuffle_challenges(given: Json) -> Json:
    return _challenges(*shuffle.challenges(_shuffle_statement(given), _raw(given["proof"])[: 9 * 32]))


def _shares_challenges(given: Json) -> Json:
    transcript, weights = _shares_statement(given).transcript()
    return _challenges(*weights, shares.last_challenge(transcript, _raw(given["proof"])[:64]))


def _open(given: Json) -> Json:
    all_shares = [*map(_raw, given["shares"])]
    return {"card": shares.card_of(_raw(given["ciphertext"]), all_shares, tuple(given["cards"]))}


def _table_code(given: Json) -> Json:
    keys = dict(enumerate(map(_raw, given["keys"])))
    logged = {
        holder: {share["slot"]: _raw(share["point"]) for share in own}
        for holder, own in enumerate(given["logged"])
    }
    return {"table_code": blind_table_code(given["lock"], keys, logged)}


def _definition(given: Json) -> Json:
    game = create_game(check_definition(given["definition"]), {"draws": "lanes"})
    try:
        game.blind_terms()
    except InputError:
        return {"allowed": False}
    return {"allowed": True}


_OPERATIONS: dict[str, Callable[[Json], Json]] = {
    "seat-key": _seat_key,
    "contexts": _contexts,
    "verify-key": _verifier(_key_statement, shares.add_key_equation),
    "key-challenges": _key_challenges,
    "verify-shuffle": _verifier(_shuffle_statement, shuffle.add_equations),
    "shuffle-challenges": _shuffle_challenges,
    "verify-shares": _verifier(_shares_statement, shares.add_share_equations),
    "shares-challenges": _shares_challenges,
    "open": _open,
    "table-code": _table_code,
    "definition": _definition,
}
