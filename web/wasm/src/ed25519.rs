//! The curve's part in checking a signature, under the strict rule of spec/cryptography.md.

use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::traits::IsIdentity;
use curve25519_dalek::{EdwardsPoint, Scalar};

use crate::array;

/// From a key K, a scalar S and a challenge c to the encoding of S·B - c·K, which a valid signature has as R.
/// It gives nothing if the key breaks the rule, or if that point is the identity.
pub fn signature_point(input: &[u8]) -> Option<Vec<u8>> {
    let encoded = CompressedEdwardsY(array(&input[..32]));
    let [s, challenge] =
        [&input[32..64], &input[64..]].map(|bytes| Scalar::from_bytes_mod_order(array(bytes)));
    let key = encoded.decompress()?;
    if key.compress() != encoded || key.is_identity() || !key.is_torsion_free() {
        return None;
    }
    let due = EdwardsPoint::vartime_double_scalar_mul_basepoint(&challenge, &-key, &s);
    (!due.is_identity()).then(|| due.compress().to_bytes().to_vec())
}
