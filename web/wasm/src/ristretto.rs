//! The group ristretto255.

use std::mem::transmute;

use curve25519_dalek::ristretto::CompressedRistretto;
use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use curve25519_dalek::{RistrettoPoint, Scalar};

use crate::array;

/// A decoded point's own memory. The caller keeps it, so that a point is decoded once and never needs freeing.
type Decoded = [u8; 160];

const TERM: usize = 32 + size_of::<Decoded>();

/// From an encoding to a `Decoded`.
pub fn decode(input: &[u8]) -> Option<Vec<u8>> {
    let point = CompressedRistretto(array(input)).decompress()?;
    // SAFETY: A point is four arrays of integers, with no padding.
    Some(unsafe { transmute::<RistrettoPoint, Decoded>(point) }.to_vec())
}

/// From 64 uniform bytes to an encoding.
pub fn derive(input: &[u8]) -> Option<Vec<u8>> {
    Some(encode(RistrettoPoint::from_uniform_bytes(&array(input))))
}

/// From terms, each a scalar and then a `Decoded`, to the encoding of their sum. The scalars must be public.
pub fn sum(input: &[u8]) -> Option<Vec<u8>> {
    let (scalars, points) = terms(input);
    Some(encode(RistrettoPoint::vartime_multiscalar_mul(
        scalars, points,
    )))
}

/// As `sum`, but in constant time.
pub fn secret_sum(input: &[u8]) -> Option<Vec<u8>> {
    let (scalars, points) = terms(input);
    Some(encode(RistrettoPoint::multiscalar_mul(scalars, points)))
}

fn terms(input: &[u8]) -> (Vec<Scalar>, Vec<RistrettoPoint>) {
    let term = |bytes: &[u8]| {
        // SAFETY: Any bytes are valid integers, and these came from `decode`.
        let point = unsafe { transmute::<Decoded, RistrettoPoint>(array(&bytes[32..])) };
        (Scalar::from_bytes_mod_order(array(&bytes[..32])), point)
    };
    input.chunks(TERM).map(term).unzip()
}

fn encode(point: RistrettoPoint) -> Vec<u8> {
    point.compress().to_bytes().to_vec()
}
