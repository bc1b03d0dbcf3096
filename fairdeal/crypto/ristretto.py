"""RFC 9496's decoding, encoding and map, on gmpy2 integers and with the RFC's names.

Nothing here runs in constant time, so it is given only points that are public or about to be.
"""

from typing import Any, TypeAlias

from gmpy2 import invert, mpz, powmod

# gmpy2's integers have no type information.
Field: TypeAlias = Any
Affine: TypeAlias = tuple[Field, Field]
"""The coordinates of a point of edwards25519 that represents a group element."""

P = mpz(2**255 - 19)
D = -121665 * invert(121666, P) % P
_SQRT_M1 = powmod(2, (P - 1) // 4, P)
_ROOT_EXPONENT = (P - 5) // 8
_LOW_255_BITS = 2**255 - 1


def _absolute(x: Field) -> Field:
    x %= P
    return P - x if x & 1 else x


def _sqrt_ratio_m1(u: Field, v: Field) -> tuple[bool, Field]:
    """Whether u/v is a square, and the non-negative root of u/v if so, or else of sqrt(-1)·u/v."""
    v3 = v * v * v % P
    r = u * v3 * powmod(u * v3 * v3 * v, _ROOT_EXPONENT, P) % P
    check = v * r * r % P
    if check == u % P:
        return True, _absolute(r)
    flipped = check == -u % P
    if flipped or check == -u * _SQRT_M1 % P:
        r *= _SQRT_M1
    return flipped, _absolute(r)


_INVSQRT_A_MINUS_D = _sqrt_ratio_m1(1, -1 - D)[1]
# The RFC's constant is the negative one of the two roots.
_SQRT_AD_MINUS_ONE = P - _sqrt_ratio_m1(-1 - D, 1)[1]


def decode(data: bytes) -> Affine | None:
    """Section 4.3.1: the point that 32 bytes encode, or None if they are not a canonical encoding."""
    s = mpz(int.from_bytes(data, "little"))
    if len(data) != 32 or s >= P or s & 1:
        return None
    ss = s * s % P
    u1, u2 = 1 - ss, 1 + ss
    u2_sqr = u2 * u2 % P
    v = (-D * u1 * u1 - u2_sqr) % P
    was_square, invsqrt = _sqrt_ratio_m1(1, v * u2_sqr % P)
    den_x = invsqrt * u2 % P
    x = _absolute(2 * s * den_x)
    y = u1 * invsqrt * den_x * v % P
    if not was_square or x * y % P & 1 or y == 0:
        return None
    return x, y


def encode(point: Affine) -> bytes:
    """Section 4.3.2, with z = 1."""
    x, y = point
    u1, t = (1 - y * y) % P, x * y % P
    invsqrt = _sqrt_ratio_m1(1, u1 * t * t % P)[1]
    den1, den2 = invsqrt * u1 % P, invsqrt * t % P
    z_inv = den1 * den2 * t % P
    if t * z_inv % P & 1:
        x, y, den_inv = y * _SQRT_M1, x * _SQRT_M1, den1 * _INVSQRT_A_MINUS_D
    else:
        den_inv = den2
    if x * z_inv % P & 1:
        y = -y
    return int(_absolute(den_inv * (1 - y))).to_bytes(32, "little")


def encode_double(point: Affine) -> bytes:
    """`encode(add(point, point))` with no square root, by the formula of dalek's batched encoding."""
    x, y = point
    k = D * (x * y % P) ** 2 % P
    e, f, g, h = 2 * x * y % P, 1 + k, (y * y + x * x) % P, 1 - k
    eg, fh = e * g % P, f * h % P
    if eg == 0:
        return bytes(32)
    inverse = invert(eg * fh, P)
    z_inv, t_inv, factor = eg * inverse % P, fh * inverse % P, _INVSQRT_A_MINUS_D
    if eg * z_inv % P & 1:
        e, g, h, factor = g, -e, f * _SQRT_M1 % P, _SQRT_M1
    if h * e * z_inv % P & 1:
        g = -g
    return int(_absolute((h - g) * factor * g * t_inv)).to_bytes(32, "little")


def from_uniform(data: bytes) -> Affine:
    """Section 4.3.4: the point that 64 uniform bytes derive."""
    return add(_map(data[:32]), _map(data[32:]))


def _map(data: bytes) -> Affine:
    t = int.from_bytes(data, "little") & _LOW_255_BITS
    r = _SQRT_M1 * t * t % P
    u = (r + 1) * (1 - D * D) % P
    v = (-1 - r * D) * (r + D) % P
    was_square, s = _sqrt_ratio_m1(u, v)
    s, c = (s, -1) if was_square else (-_absolute(s * t), r)
    n = c * (r - 1) * (D - 1) ** 2 - v
    return 2 * s * v * invert(n * _SQRT_AD_MINUS_ONE, P) % P, (1 - s * s) * invert(1 + s * s, P) % P


def add(first: Affine, second: Affine) -> Affine:
    """The curve's complete addition law, which also doubles."""
    (x1, y1), (x2, y2) = first, second
    xx, yy = x1 * x2 % P, y1 * y2 % P
    k = D * xx * yy % P
    inverse = invert(1 - k * k, P)
    return (x1 * y2 + y1 * x2) * (1 - k) * inverse % P, (yy + xx) * (1 + k) * inverse % P


def to_edwards(point: Affine) -> bytes:
    """RFC 8032's encoding, in which libsodium takes points."""
    x, y = point
    return int(y | (x & 1) << 255).to_bytes(32, "little")


def from_edwards(data: bytes) -> Affine:
    """The inverse of `to_edwards`, for a point that is known to be on the curve."""
    number = int.from_bytes(data, "little")
    y = mpz(number & _LOW_255_BITS)
    x = _sqrt_ratio_m1((y * y - 1) % P, (D * y * y + 1) % P)[1]
    return (P - x if number >> 255 else x), y
