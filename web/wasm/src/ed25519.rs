//! The curve's part in checking a signature, under the strict rule of spec/cryptography.md.

use std::cell::Cell;

use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::traits::IsIdentity;
use curve25519_dalek::{EdwardsPoint, Scalar};

use crate::array;

thread_local! {
    /// A match has one key, so remembering the last sound one saves the test of its order.
    static LAST_KEY: Cell<Option<(CompressedEdwardsY, EdwardsPoint)>> = const { Cell::new(None) };
}

fn sound_key(encoded: CompressedEdwardsY) -> Option<EdwardsPoint> {
    if let Some((_, key)) = LAST_KEY.get().filter(|(last, _)| *last == encoded) {
        return Some(key);
    }
    let key = encoded.decompress()?;
    if key.compress() != encoded || key.is_identity() || !key.is_torsion_free() {
        return None;
    }
    LAST_KEY.set(Some((encoded, key)));
    Some(key)
}

/// From a key K, a scalar S and a challenge c to the encoding of S·B - c·K, which a valid signature has as R.
/// It gives nothing if the key breaks the rule, or if that point is the identity.
pub fn signature_point(input: &[u8]) -> Option<Vec<u8>> {
    let key = sound_key(CompressedEdwardsY(array(&input[..32])))?;
    let [s, challenge] =
        [&input[32..64], &input[64..]].map(|bytes| Scalar::from_bytes_mod_order(array(bytes)));
    let due = EdwardsPoint::vartime_double_scalar_mul_basepoint(&challenge, &-key, &s);
    (!due.is_identity()).then(|| due.compress().to_bytes().to_vec())
}
