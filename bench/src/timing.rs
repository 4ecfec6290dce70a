//! Times contenders side by side.

use std::time::{Duration, Instant};

const MOST_ROUNDS: usize = 25;
const LEAST_ROUNDS: usize = 5;
/// A race that has run this long stops once it has had its least rounds.
const PATIENCE: Duration = Duration::from_secs(3);

/// Does its work on the input with that index, and says whether it accepted it.
type Contender<'c> = &'c dyn Fn(usize) -> bool;

/// The seconds that each contender takes for all inputs, in its best round. It must accept them all.
///
/// They take turns, so that a slow spell of the machine hits all alike.
pub fn race<const N: usize>(inputs: usize, contenders: [Contender; N]) -> [f64; N] {
    assert!(inputs > 0, "there is nothing to time");
    let start = Instant::now();
    let mut best = [f64::MAX; N];
    for round in 0..MOST_ROUNDS {
        if round >= LEAST_ROUNDS && start.elapsed() > PATIENCE {
            break;
        }
        for (number, accepts) in contenders.iter().enumerate() {
            let (time, all_accepted) = seconds(|| (0..inputs).all(accepts));
            assert!(all_accepted, "contender {number} refused an input");
            best[number] = best[number].min(time);
        }
    }
    best
}

/// The seconds that `work` takes, and what it gives.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}
