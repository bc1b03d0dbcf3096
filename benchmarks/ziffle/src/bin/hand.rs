//! Times the last seat's work in a six-seat hand of hold'em, from its key to its hole cards.

use ark_std::test_rng;
use ziffle::{AggregatePublicKey, AggregateRevealToken, Shuffle};
use ziffle_benchmark::{CARDS, CONTEXT, report, runs};

const SEATS: usize = 6;
const OWN: usize = SEATS - 1;

fn main() {
    let shuffle = Shuffle::<CARDS>::default();
    // The device draws the same numbers in each run, so that the others' recorded messages fit.
    let device = || {
        let mut rng = test_rng();
        let key = shuffle.keygen(&mut rng, CONTEXT);
        (rng, key)
    };
    let (mut rng, own_key) = device();
    let mut keys: Vec<_> = (0..OWN)
        .map(|_| shuffle.keygen(&mut rng, CONTEXT))
        .collect();
    keys.push(own_key);
    let check_keys = || -> Vec<_> {
        let check = |(_, key, proof): &(_, _, ziffle::OwnershipProof)| proof.verify(*key, CONTEXT);
        keys.iter()
            .map(|each| check(each).expect("an honest key"))
            .collect()
    };
    let joint = AggregatePublicKey::new(&check_keys());
    let check_shuffles = |shuffles: &[(_, _)]| {
        let (first, proof) = shuffles[0];
        let first = shuffle.verify_initial_shuffle(joint, first, proof, CONTEXT);
        let last = shuffles[1..].iter().fold(first, |before, &(deck, proof)| {
            shuffle.verify_shuffle(joint, &before?, deck, proof, CONTEXT)
        });
        last.expect("honest shuffles")
    };
    let mut shuffles = vec![shuffle.shuffle_initial_deck(&mut rng, joint, CONTEXT)];
    while shuffles.len() < OWN {
        let before = check_shuffles(&shuffles);
        shuffles.push(shuffle.shuffle_deck(&mut rng, joint, &before, CONTEXT));
    }

    let up_to_the_deck = || {
        let (mut rng, (secret, key, _)) = device();
        let verified = check_keys();
        let joint = AggregatePublicKey::new(&verified);
        let before = check_shuffles(&shuffles);
        let (deck, proof) = shuffle.shuffle_deck(&mut rng, joint, &before, CONTEXT);
        let deck = shuffle.verify_shuffle(joint, &before, deck, proof, CONTEXT);
        (rng, secret, key, verified, deck.expect("its own shuffle"))
    };
    let (.., deck) = up_to_the_deck();
    let card = |position| deck.get(position).expect("a card");
    let theirs = [OWN, OWN + SEATS].map(|position| -> Vec<_> {
        let token =
            |(secret, key, _): &_| card(position).reveal_token(&mut rng, secret, *key, CONTEXT);
        keys[..OWN].iter().map(token).collect()
    });

    let hand = || {
        let (mut rng, secret, key, verified, _) = up_to_the_deck();
        let own: Vec<_> = (0..2 * SEATS)
            .map(|position| card(position).reveal_token(&mut rng, &secret, key, CONTEXT))
            .collect();
        [0, 1].map(|hole| {
            let position = OWN + hole * SEATS;
            let tokens: Vec<_> = (theirs[hole].iter().chain([&own[position]]).zip(&verified))
                .map(|((token, proof), &key)| proof.verify(key, *token, card(position), CONTEXT))
                .map(|token| token.expect("an honest share"))
                .collect();
            let found = shuffle.reveal_card(AggregateRevealToken::new(&tokens), card(position));
            found.expect("a card of the deck")
        })
    };
    println!("{{{}}}", report("hand", runs(), hand));
}
