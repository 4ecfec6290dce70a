//! What random schemas and documents are made of. With so few names and values, the two often meet.

use fastrand::Rng;
use serde_json::{Value, json};

pub const KEYS: [&str; 5] = ["a", "b", "c", "type", "x-1"];
pub const STRINGS: [&str; 6] = ["", "a", "b", "c", "ab", "é1"];

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn value(rng: &mut Rng, depth: u32) -> Value {
    match rng.u32(..if depth == 0 { 6 } else { 7 + 3 * depth }) {
        0 => pick(rng, &[json!(null), json!(true), json!(false)]),
        1 | 2 => pick(
            rng,
            &[
                json!(0),
                json!(1),
                json!(2),
                json!(-3),
                json!(300),
                json!(1.5),
                json!(2.0),
            ],
        ),
        3..6 => pick(rng, &STRINGS).into(),
        6 | 7 => (0..rng.u32(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.u32(..5))
            .map(|_| (pick(rng, &KEYS), value(rng, depth - 1)))
            .collect(),
    }
}
