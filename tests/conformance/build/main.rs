//! Generates the code that the tests of this package run.

mod rules;
mod schemas;

use std::path::PathBuf;

type Failure = Box<dyn std::error::Error>;

fn main() -> Result<(), Failure> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    schemas::generate_all(&out)?;
    rules::generate_all(&out);
    Ok(())
}

/// An environment variable. A change of it runs this script again.
fn variable(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    std::env::var(name).ok()
}

/// The number in an environment variable.
fn number(name: &str, default: u64) -> u64 {
    variable(name).map_or(default, |text| text.parse().expect(name))
}
