//! Runs the built command as a user would.

mod help;
#[allow(dead_code)]
mod sandbox;
