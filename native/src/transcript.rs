//! Merlin transcripts, which other sites' proofs use.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

static LABELS: Mutex<BTreeSet<&'static [u8]>> = Mutex::new(BTreeSet::new());

/// The library takes only labels that last for ever. Callers have a few constants, so each is kept once.
fn kept(label: &[u8]) -> &'static [u8] {
    let mut labels = LABELS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = labels.get(label) {
        return known;
    }
    let new: &'static [u8] = label.to_vec().leak();
    labels.insert(new);
    new
}

#[pyclass(module = "fairdeal.crypto._native")]
pub struct Merlin(merlin::Transcript);

#[pymethods]
impl Merlin {
    #[new]
    fn new(label: &[u8]) -> Self {
        Self(merlin::Transcript::new(kept(label)))
    }

    fn append(&mut self, label: &[u8], message: &[u8]) {
        self.0.append_message(kept(label), message);
    }

    fn challenge(&mut self, label: &[u8], size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size];
        self.0.challenge_bytes(kept(label), &mut bytes);
        bytes
    }
}
