//! Reads a schema's documents as one long list: its time and memory, and how the time grows.

use schemabind_bench::{Outcome, Table, seconds};

use crate::case::{Case, Code};
use crate::probe::{self, Task};

pub const BYTES: usize = 100_000_000;
const ROUNDS: usize = 2;
const PEER: &str = "derives under serde_json";

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    for case in cases {
        let Some(texts) = case.shared_documents()? else {
            continue;
        };
        let short = list(&texts, BYTES / 10);
        let long = list(&texts, BYTES);
        let ours = ("Time for each byte", time_for_megabyte(&case.ours, &long));
        let mut add = |ours, peer| table.add(case.input(), ours, peer);
        add(ours, (PEER, time_for_megabyte(&case.derives, &long)));
        add(
            ours,
            ("schemabind on 10 MB", time_for_megabyte(&case.ours, &short)),
        );
        add(
            ("Peak memory", probe::in_new_process(case, Task::Memory)?),
            (PEER, probe::in_new_process(case, Task::MemoryOfDerives)?),
        );
    }
    Ok(())
}

/// A JSON array of at least `bytes`, with `texts` over and over.
pub fn list(texts: &[String], bytes: usize) -> String {
    // It is built in place, so that no copy raises the peak of memory beforehand.
    let round = format!(",{}", texts.join(","));
    let mut list = String::with_capacity(bytes + round.len() + 1);
    while list.len() < bytes {
        list += &round;
    }
    list.replace_range(..1, "[");
    list.push(']');
    list
}

fn time_for_megabyte(code: &Code, list: &str) -> f64 {
    let time = |_| {
        let (time, is_accepted) = seconds(|| (code.reads_list)(list));
        assert!(is_accepted, "the list was refused");
        time
    };
    (0..ROUNDS).map(time).fold(f64::MAX, f64::min) * 1e6 / list.len() as f64
}
