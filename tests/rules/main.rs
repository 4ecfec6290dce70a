//! Rules in CRDs, in updates, on long lists and on secrets. `tests/conformance` has their verdicts in general.

mod budget;
mod kubernetes;
mod loops;
mod secrets;
mod updates;

schemabind_macros::import_schema!("tests/rules/schemabind.toml");
