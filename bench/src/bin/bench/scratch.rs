//! Throw-away crates, whose builds are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use schemabind_bench::Outcome;

use crate::process::{self, Run};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Where the benchmark keeps the files that it writes.
pub fn work_folder() -> PathBuf {
    repository().join("target/bench")
}

/// A dependency on this repository's runtime.
pub fn runtime() -> String {
    format!(
        "schemabind = {{ path = {:?} }}\n",
        repository().join("runtime")
    )
}

pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// `tables` follows `[dependencies]` in the manifest.
    pub fn new(name: &str, tables: &str) -> Outcome<Self> {
        let scratch = Self {
            folder: work_folder().join(name),
        };
        if scratch.folder.exists() {
            fs::remove_dir_all(&scratch.folder)?;
        }
        fs::create_dir_all(scratch.folder.join("src"))?;
        let package = format!("[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n");
        scratch.file("Cargo.toml", &format!("{package}[dependencies]\n{tables}"))?;
        Ok(scratch)
    }

    pub fn file(&self, name: &str, text: &str) -> Outcome {
        Ok(fs::write(self.folder.join(name), text)?)
    }

    /// Wires the crate up for a `schema`, as a newcomer would.
    pub fn init(&self, schema: &str, options: &[&str]) -> Outcome<Run> {
        process::succeed(
            Command::new("schemabind")
                .args(["init", schema, "--path"])
                .arg(repository())
                .args(options)
                .current_dir(&self.folder),
        )
    }

    /// The processor seconds that a build takes.
    pub fn timed_build(&self, profile: &str) -> Outcome<f64> {
        Ok(self.cargo(&["build", "--profile", profile])?.processor_time)
    }

    /// The processor seconds that the first debug build takes, without its downloads.
    pub fn timed_cold_build(&self) -> Outcome<f64> {
        self.cargo(&["fetch"])?;
        self.timed_build("dev")
    }

    fn cargo(&self, arguments: &[&str]) -> Outcome<Run> {
        process::succeed(
            Command::new("cargo")
                .arg("--quiet")
                .args(arguments)
                .current_dir(&self.folder)
                .env("CARGO_TARGET_DIR", self.folder.join("target"))
                .env("CARGO_INCREMENTAL", "0"),
        )
    }
}
