//! What each named rule adds to `validate`, on growing lists.

use schemabind::Contract;
use schemabind_bench::{Outcome, race};
use serde_json::json;

use crate::generated::lists::Lists;

const LENGTHS: [usize; 3] = [1_000, 10_000, 100_000];

pub fn measure() -> Outcome {
    println!("| Rule, ns per item | 1,000 items | 10,000 | 100,000 |\n|---|--:|--:|--:|");
    for rule in ["sorted", "unique", "references", "equals", "maxBytes"] {
        let cells = LENGTHS.map(|length| {
            let with = document(rule, length);
            let without = document("none", length);
            let [with, without] = race(
                1,
                [&|_| with.validate().is_ok(), &|_| {
                    without.validate().is_ok()
                }],
            );
            format!("{:.0}", (with - without) * 1e9 / length as f64)
        });
        println!("| `{rule}` | {} |", cells.join(" | "));
    }
    Ok(())
}

fn document(rule: &str, length: usize) -> Lists {
    let name = |number: usize| format!("row-{number:06}");
    // 7919 is prime to every length, so each row is the parent of one other, far away.
    let row = |number| json!({"name": name(number), "parent": name(number * 7919 % length)});
    let rows: Vec<_> = (0..length).map(row).collect();
    Lists::from_value(json!({rule: {"rows": rows, "copy": rows}}))
        .expect("the lists keep every rule")
}
