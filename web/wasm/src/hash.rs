//! Hashing, which a match needs for each entry of its log.

use sha2::Digest;

/// From a message to its hash.
pub fn of<Hash: Digest>(message: &[u8]) -> Option<Vec<u8>> {
    Some(Hash::digest(message).to_vec())
}
