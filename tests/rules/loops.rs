//! Lists so long that a rule with quadratic work would not end.

use schemabind::{Contract, Number};
use serde_json::json;

use crate::batch::{Batch, Catalogue};

const LENGTH: i64 = 60_000;

pub fn noted(id: &Number, catalogue: &Catalogue) -> Result<(), &'static str> {
    let found = id
        .as_i64()
        .is_some_and(|id| catalogue.skus.binary_search(&id).is_ok());
    found.then_some(()).ok_or("is not in the catalogue")
}

#[test]
fn a_loop_repeats_no_work() {
    let ids = Vec::from_iter(0..LENGTH);
    let (even, odd): (Vec<i64>, Vec<i64>) = ids.iter().partition(|id| *id % 2 == 0);
    // A map of serde_json sorts its keys, so `top` comes last.
    let mut limits: serde_json::Value = ids.iter().map(|id| (format!("k{id}"), 0)).collect();
    limits["top"] = json!(LENGTH);
    let name = "é".repeat(LENGTH as usize);
    let document = json!({"name": name, "limits": limits, "ids": ids, "known": ids, "groups": {"even": even, "odd": odd}});
    let mut batch = Batch::from_value(document).unwrap();
    let catalogue = Catalogue::from_value(json!({"skus": ids})).unwrap();
    batch.validate_in(&catalogue).unwrap();

    batch.ids.push(LENGTH + 1);
    let violations = batch.validate_in(&catalogue).unwrap_err().into_violations();
    let broken: Vec<_> = violations.iter().map(|one| one.keyword).collect();
    assert_eq!(
        broken,
        [
            "fields",
            "among",
            "keys",
            "computed",
            "nested",
            "sets",
            "in-context",
            "listed",
            "referred",
            "each-in-context",
            "each-in-loop"
        ]
    );
}
