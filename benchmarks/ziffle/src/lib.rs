//! The timing that both programs share.

use std::hint::black_box;
use std::time::Instant;

pub const CARDS: usize = 52;
pub const CONTEXT: &[u8] = b"benchmark";

/// The number of runs, which is the program's one argument.
pub fn runs() -> usize {
    std::env::args()
        .nth(1)
        .and_then(|text| text.parse().ok())
        .filter(|&runs: &usize| runs > 0)
        .expect("the argument is the number of runs")
}

/// One JSON member: the median of `runs` calls, after one that is not timed.
pub fn report<T>(name: &str, runs: usize, mut work: impl FnMut() -> T) -> String {
    black_box(work());
    let mut seconds: Vec<f64> = (0..runs)
        .map(|_| {
            let start = Instant::now();
            black_box(work());
            start.elapsed().as_secs_f64()
        })
        .collect();
    seconds.sort_by(f64::total_cmp);
    format!("\"{name}\": {}", seconds[runs / 2])
}
