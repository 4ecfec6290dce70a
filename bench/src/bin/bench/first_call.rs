//! The first document in a process, for which the peer must compile its validator.

use schemabind_bench::{Outcome, Table};

use crate::case::Case;
use crate::documents::{CHECKED, DERIVES};
use crate::probe::{self, Task};

const ROUNDS: usize = 5;

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    for case in cases {
        if case.shared_documents()?.is_some() {
            let [ours, checked, derives] = best_times(case)?;
            let ours = ("`from_json`, first call", ours);
            table.add(case.input(), ours, (CHECKED, checked));
            table.add(case.input(), ours, (DERIVES, derives));
        }
    }
    Ok(())
}

fn best_times(case: &Case) -> Outcome<[f64; 3]> {
    let mut best = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let tasks = [
            Task::FirstCall,
            Task::FirstCallOfChecked,
            Task::FirstCallOfDerives,
        ];
        for (best, task) in best.iter_mut().zip(tasks) {
            *best = best.min(probe::in_new_process(case, task)?);
        }
    }
    Ok(best)
}
