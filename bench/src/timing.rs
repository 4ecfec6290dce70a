//! Times contenders side by side.

use std::time::Instant;

const ROUNDS: usize = 25;

/// Does its work on the input with that index, and says whether it accepted it.
pub type Contender<'c> = &'c dyn Fn(usize) -> bool;

/// The seconds that each contender takes for all inputs, in its best round. It must accept them all.
///
/// They take turns, so that a slow spell of the machine hits all alike.
pub fn race<const N: usize>(inputs: usize, contenders: [Contender; N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (number, accepts) in contenders.iter().enumerate() {
            let start = Instant::now();
            assert!(
                (0..inputs).all(accepts),
                "contender {number} refused an input"
            );
            best[number] = best[number].min(start.elapsed().as_secs_f64());
        }
    }
    best
}
