//! Tests that run generated code.

mod agreement;
#[path = "../../build/alphabet.rs"]
mod alphabet;
mod usage;
