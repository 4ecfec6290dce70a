//! A small text cannot claim gigabytes.

use schemabind::Contract;
use serde::{Deserialize, Serialize};

use crate::wide::Wide;

/// As large as several hundred optional strings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cells([[u128; 32]; 32]);

fn list(rows: usize) -> String {
    format!(r#"{{"list":[{}]}}"#, vec!["{}"; rows].join(","))
}

#[test]
fn wide_structs_are_refused_before_they_are_allocated() {
    let entries: Vec<_> = (0..70_000).map(|key| format!(r#""{key}":{{}}"#)).collect();
    let entries = entries.join(",");
    for json in [
        list(70_000),
        format!(r#"{{"map":{{{entries}}}}}"#),
        format!("{{{entries}}}"),
    ] {
        let error = Wide::from_json(json).err().unwrap();
        assert_eq!(error.violations()[0].keyword, "memory", "{error}");
    }
    assert_eq!(
        Wide::from_json(list(1_000)).unwrap().list.unwrap().len(),
        1_000
    );
}
