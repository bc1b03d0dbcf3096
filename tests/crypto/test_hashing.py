import hashlib

from fairdeal.crypto.hashing import canonical, digest, frame, u32


def test_canonical_json_sorts_keys_and_escapes_only_what_it_must():
    value = {"b": [1, -2, True, None], "a": '掼蛋"\\\n\x1f\x7f/', "B": {}}
    assert canonical(value) == '{"B":{},"a":"掼蛋\\"\\\\\\n\\u001f\x7f/","b":[1,-2,true,null]}'.encode()


def test_a_frame_puts_each_field_behind_its_length():
    expected = bytes(7) + b"\x0dfairdeal/v1/x" + bytes(7) + b"\x04\0\0\1\2" + bytes(8)
    assert frame("x", u32(258), b"") == expected
    assert digest("x", u32(258), b"") == hashlib.sha256(expected).digest()
