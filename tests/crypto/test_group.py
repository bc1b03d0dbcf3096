import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairdeal.crypto import group
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.interface import ORDER
from tests.support import outside_data

pytestmark = pytest.mark.usefixtures("backend")

P = 2**255 - 19
scalars = st.sampled_from([0, 1, -1, ORDER, 4]) | st.integers(-(2**300), 2**300)


@pytest.fixture
def rfc():
    return json.loads(outside_data("ristretto255.json").read_text())


def test_rfc_multiples_of_the_base(backend, rfc):
    expected = bytes.fromhex("".join(rfc["multiples_of_base"]))
    assert group.encode_base_multiples(range(len(expected) // 32)) == expected
    assert backend.encode(backend.decode(expected)) == expected


def test_rfc_invalid_encodings(backend, rfc):
    assert {backend.decode(bytes.fromhex(text)) for text in rfc["invalid_encodings"]} == {None}


def test_rfc_map(backend, rfc):
    cases = rfc["from_uniform_bytes"]
    points = backend.generators(bytes.fromhex("".join(case["input"] for case in cases)))
    assert [backend.encode([point]).hex() for point in points] == [case["point"] for case in cases]


@given(scalars, scalars, scalars, scalars)
def test_sums_of_decoded_points_agree_with_scalar_arithmetic(backend, a, b, p, q):
    points = backend.decode(group.encode_base_multiples([p, q]))
    expected = group.encode_base_multiples([a * p + b * q])
    assert backend.encode([backend.multiscalar([a, b], points)]) == expected
    assert backend.encode([backend.multiscalar_vartime([a, b], points)]) == expected


def test_zero_scalars_and_the_identity(backend):
    g, (identity,) = group.base(), backend.decode(group.IDENTITY)
    sums = [([], []), ([0], [g]), ([5], [identity]), ([1, -1], [g, g])]
    assert backend.encode([backend.multiscalar(*terms) for terms in sums]) == group.IDENTITY * 4
    assert backend.encode([backend.multiscalar([7, 1], [identity, g])]) == backend.encode([g])


def test_a_quarter_of_even_field_elements_decode_and_each_is_canonical(backend, random):
    candidates = [(int.from_bytes(random(32)) % P & ~1).to_bytes(32, "little") for _ in range(400)]
    valid = b"".join(data for data in candidates if backend.decode(data) is not None)
    assert 70 < len(valid) // 32 < 130
    assert backend.encode(backend.decode(valid)) == valid


def test_other_spellings_of_a_point_are_refused():
    s = int.from_bytes(group.encode_base_multiples([9]), "little")
    for number in (P - s, s + P, s + 2**255, P, P - 1):
        with pytest.raises(ProofError, match="encoding"):
            group.decode_points(number.to_bytes(32, "little"), 1)


def test_only_reduced_scalars_decode():
    assert group.decode_scalars(group.encode_scalars([-1, ORDER]), 2) == [ORDER - 1, 0]
    with pytest.raises(ProofError, match="encoding"):
        group.decode_scalars(ORDER.to_bytes(32, "little"), 1)


def test_generators_are_distinct_and_do_not_depend_on_how_many_are_asked_for(backend):
    encodings = [backend.encode([point]) for point in group.generators(40)]
    assert len({*encodings, group.IDENTITY, backend.encode([group.base()])}) == 43
    for n in (0, 15, 16, 17):
        assert backend.encode(group.generators(n)) == b"".join(encodings[: n + 1])
