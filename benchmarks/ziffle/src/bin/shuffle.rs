//! Times ziffle's 52-card shuffle, and prints the median seconds of each step as JSON.

use std::hint::black_box;

use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use ziffle::{AggregatePublicKey, MaskedDeck, Shuffle, ShuffleProof};
use ziffle_benchmark::{CARDS, CONTEXT, report, runs};

fn encode(value: &impl CanonicalSerialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    value
        .serialize_compressed(&mut bytes)
        .expect("a vector takes any bytes");
    bytes
}

fn main() {
    let runs = runs();
    let rng = &mut ark_std::test_rng();
    let shuffle = Shuffle::<CARDS>::default();
    let (_, public, ownership) = shuffle.keygen(rng, CONTEXT);
    let key = AggregatePublicKey::new(&[ownership.verify(public, CONTEXT).expect("an honest key")]);

    let (deck, proof) = shuffle.shuffle_initial_deck(rng, key, CONTEXT);
    let verify_initial = || {
        shuffle
            .verify_initial_shuffle(key, deck, proof, CONTEXT)
            .expect("an honest shuffle")
    };
    let first = verify_initial();
    let next = shuffle.shuffle_deck(rng, key, &first, CONTEXT);
    let verify = |(deck, proof)| {
        shuffle
            .verify_shuffle(key, &first, deck, proof, CONTEXT)
            .expect("an honest shuffle")
    };
    let bytes = encode(&next);
    let decode = || {
        <(MaskedDeck<CARDS>, ShuffleProof<CARDS>)>::deserialize_compressed(black_box(&bytes[..]))
            .expect("its own encoding")
    };

    let members = [
        report("public_prove", runs, || {
            shuffle.shuffle_initial_deck(rng, key, CONTEXT)
        }),
        report("public_verify", runs, verify_initial),
        report("general_prove", runs, || {
            shuffle.shuffle_deck(rng, key, &first, CONTEXT)
        }),
        report("general_verify", runs, || verify(black_box(next))),
        report("decode", runs, decode),
    ];
    println!("{{{}}}", members.join(", "));
}
