//! Finds the schemas that the environment names, and generates our code for them.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use schemabind_codegen::Generator;

use crate::Outcome;

pub fn variable(name: &str, default: &str) -> OsString {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).unwrap_or_else(|| default.into())
}

/// A build script runs in its own package, but users write paths from the root of the repository.
pub fn from_root(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    path::absolute(Path::new("..").join(path))
}

/// Writes a module in which `Doc` is the type of the root.
pub fn generate(schema: &Path, name: &str) -> Outcome<PathBuf> {
    println!("cargo::rerun-if-changed={}", schema.display());
    let output = Generator::for_schema(schema).name("Doc").generate()?;
    write(name, &output.text())
}

/// Writes a file in `OUT_DIR`, and gives its path.
pub fn write(name: &str, text: &str) -> Outcome<PathBuf> {
    let file = Path::new(&env::var("OUT_DIR")?).join(name);
    fs::write(&file, text)?;
    Ok(file)
}
