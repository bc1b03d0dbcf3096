//! Hashing, which a match needs for each entry of its log and each challenge of its proofs.

use sha2::{Digest, Sha256, Sha512};

use crate::array;

/// From a message to its hash.
pub fn sha256(message: &[u8]) -> Option<Vec<u8>> {
    Some(Sha256::digest(message).to_vec())
}

/// From a message's pieces, each after its length in four big-endian bytes, to the hash so far after each piece.
pub fn sha512(mut input: &[u8]) -> Option<Vec<u8>> {
    let mut state = Sha512::new();
    let mut hashes = Vec::new();
    while let Some((length, rest)) = input.split_at_checked(4) {
        let piece;
        (piece, input) = rest.split_at(u32::from_be_bytes(array(length)) as usize);
        state.update(piece);
        hashes.extend_from_slice(&state.clone().finalize());
    }
    Some(hashes)
}
