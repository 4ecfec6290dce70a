//! What an error says, and what it must not say.

mod fields;
mod patterns;
mod secrets;
mod sizes_of_errors;
mod union_messages;
mod warnings;

schemabind_macros::import_schema!("tests/errors/schemabind.toml");

use schemabind::{Contract, Violation};

fn violations<T: Contract>(json: &str) -> Vec<Violation> {
    T::from_json(json)
        .err()
        .expect("the document is refused")
        .into_violations()
}
