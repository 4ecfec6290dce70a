//! No digit is lost between a schema, a document and a generated type.

schemabind_macros::import_schema!("tests/numbers/schemabind.toml");

mod documents;
mod own_types;
mod schemas;

use schemabind::Contract;

/// Reads `json`, and asserts that it is written back as it came.
#[track_caller]
fn round_trip<T: Contract>(json: &str) -> T {
    let value = T::from_json(json).unwrap();
    assert_eq!(value.to_json().unwrap(), json);
    value
}

/// The keyword that refuses `json`. `check_json` must name the same.
#[track_caller]
fn refusal<T: Contract>(json: &str) -> Option<&'static str> {
    let keyword = |error: schemabind::Error| error.violations()[0].keyword;
    let refusal = T::from_json(json).err().map(keyword);
    assert_eq!(T::check_json(json).err().map(keyword), refusal, "{json}");
    refusal
}
