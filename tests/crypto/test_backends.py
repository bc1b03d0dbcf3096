import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fairdeal.crypto import backends, group
from fairdeal.crypto.deck import SecretDeck
from fairdeal.crypto.decryption import Opened
from fairdeal.crypto.interface import ORDER

P = 2**255 - 19
portable = backends.load("portable")


def near(*centres):
    return st.builds(int.__add__, st.sampled_from(centres), st.integers(-20, 20))


def as_bytes(number):
    return (number % 2**256).to_bytes(32, "little")


scalars = near(0, ORDER, ORDER // 2, 2**128, 2**252, 2**255, 2**256) | st.integers(-(2**520), 2**520)
strings = near(0, P, P // 2, 2**255, pow(2, (P - 1) // 4, P)).map(as_bytes) | st.binary(
    min_size=32, max_size=32
)
uniform = st.builds(bytes.__add__, strings, strings)
points = (
    strings.filter(portable.decode)
    | scalars.map(lambda scalar: portable.encode_base_multiples([scalar]))
    | uniform.map(lambda data: portable.encode(portable.generators(data)))
)


@settings(max_examples=300)
@given(st.lists(strings, max_size=2).map(b"".join) | st.binary(max_size=65))
def test_both_accept_the_same_encodings(native, data):
    first, second = native.decode(data), portable.decode(data)
    assert (first is None) == (second is None)
    if first is not None:
        assert native.encode(first) == portable.encode(second) == data


@settings(max_examples=100)
@given(uniform)
def test_both_map_alike(native, data):
    assert native.encode(native.generators(data)) == portable.encode(portable.generators(data))


@given(st.lists(scalars, max_size=8))
@example([])
@example([0])
@example([5, 0, ORDER, 7])
def test_batched_encoding_equals_plain_encoding(backend, values):
    assert backend.encode_base_multiples(values) == portable.encode(portable.base_multiples(values))


@given(st.lists(scalars, max_size=4), scalars)
@example([], 1)
@example([0, ORDER, -1], 5)
@example([3], 0)
def test_multiples_of_a_point_follow_from_its_logarithm(backend, values, log):
    expected = portable.encode_base_multiples([value * log for value in values])
    for point in (backend.base_multiples([log])[0], backend.decode(portable.encode_base_multiples([log]))[0]):
        assert backend.encode(backend.multiples(values, point)) == expected


@given(st.lists(points, max_size=3), st.lists(points, max_size=3))
@example([], [])
@example([group.IDENTITY], [portable.encode_base_multiples([1])])
def test_a_signed_sum_is_the_sum_with_factors_of_one_and_minus_one(backend, added, taken):
    total = backend.signed_sum(backend.decode(b"".join(added)), backend.decode(b"".join(taken)))
    factors = [1] * len(added) + [-1] * len(taken)
    assert {backend.encode([total])} == sums(portable, factors, b"".join(added + taken))


def sums(backend, factors, data):
    routines = backend.multiscalar, backend.multiscalar_vartime
    return {backend.encode([routine(factors, backend.decode(data))]) for routine in routines}


@given(st.lists(st.tuples(scalars, points), max_size=5))
def test_both_give_the_same_sums(native, terms):
    factors, data = [scalar for scalar, _ in terms], b"".join(point for _, point in terms)
    assert len(sums(native, factors, data) | sums(portable, factors, data)) == 1


@pytest.mark.parametrize("n", [189, 190, 500, 800])
def test_long_sums_at_the_sizes_where_the_algorithm_changes(native, n):
    factors, logs = [0, -1, *group.derive_scalars(n - 2, "a")], [*group.derive_scalars(n - 2, "b"), 0, 1]
    expected = portable.encode_base_multiples([group.inner(factors, logs)])
    assert sums(native, factors, native.encode_base_multiples(logs)) == {expected}


def test_a_sum_with_a_scalar_missing_is_refused(backend):
    for routine in (backend.multiscalar, backend.multiscalar_vartime):
        with pytest.raises(ValueError):
            routine([1], [group.base()] * 2)


def test_both_lock_and_prove_to_the_same_bytes(native, monkeypatch):
    def lock_and_prove(backend):
        monkeypatch.setattr(group, "backend", lambda: backend)
        random = Random(1).randbytes
        deck = SecretDeck(random(32), range(20))
        opening = deck.prove_openings(b"lock", [Opened(0, 3, deck.order[3])], random)
        return deck.key, deck.encrypted, deck.prove_shuffle(b"lock", random), opening

    assert lock_and_prove(native) == lock_and_prove(portable)


MISSING = "sys.modules['fairdeal.crypto._native'] = None"
STALE = "import fairdeal.crypto._native; fairdeal.crypto._native.INTERFACE = 0"


def version(forced, setup="pass"):
    code = f"import sys; {setup}; from fairdeal_cli.main import main; main(['--version'])"
    env = os.environ | {"FAIRDEAL_BACKEND": forced, "LC_ALL": "C"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, [name for name in backends.NAMES if name in done.stdout], done.stderr


def test_the_version_names_only_the_back_end_that_is_forced(backend):
    assert version(backend.name) == (0, [backend.name], "")


def test_native_is_preferred(native):
    assert version("") == (0, ["native"], "")


def test_portable_stands_in_for_a_missing_extension():
    assert version("", MISSING) == (0, ["portable"], "")


@pytest.mark.parametrize(("forced", "cause"), [("native", "cannot be loaded"), ("fast", "not 'fast'")])
def test_forcing_a_missing_or_unknown_back_end_is_an_error(forced, cause):
    code, named, message = version(forced, MISSING)
    assert (code, named) == (2, [])
    assert cause in message


@pytest.mark.parametrize(("forced", "expected"), [("", (0, ["portable"])), ("native", (2, []))])
def test_a_stale_library_is_reported_and_never_used(native, forced, expected):
    code, named, message = version(forced, STALE)
    assert (code, named) == expected
    assert "stale" in message
