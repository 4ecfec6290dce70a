//! Throw-away crates under `target/bench`, whose builds are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::Outcome;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A dependency on a crate of this repository.
pub fn local(name: &str, folder: &str, settings: &str) -> String {
    format!(
        "{name} = {{ path = {:?}{settings} }}\n",
        repository().join(folder)
    )
}

pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// `tables` follows `[dependencies]` in the manifest.
    pub fn new(name: &str, tables: &str) -> Outcome<Self> {
        let scratch = Self {
            folder: repository().join("target/bench").join(name),
        };
        fs::create_dir_all(scratch.folder.join("src"))?;
        let package = format!("[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n");
        scratch.file("Cargo.toml", &format!("{package}[dependencies]\n{tables}"))?;
        Ok(scratch)
    }

    pub fn file(&self, name: &str, text: &str) -> Outcome {
        Ok(fs::write(self.folder.join(name), text)?)
    }

    /// The seconds that a build takes.
    pub fn timed_build(&self, profile: &str) -> Outcome<f64> {
        let start = Instant::now();
        self.cargo(&["build", "--profile", profile])?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// The seconds that a debug build takes from nothing but downloads.
    pub fn timed_cold_build(&self) -> Outcome<f64> {
        self.cargo(&["fetch"])?;
        self.cargo(&["clean"])?;
        self.timed_build("dev")
    }

    fn cargo(&self, arguments: &[&str]) -> Outcome {
        let status = Command::new("cargo")
            .arg("--quiet")
            .args(arguments)
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .env("CARGO_INCREMENTAL", "0")
            .status()?;
        if !status.success() {
            return Err(format!("cargo {arguments:?} failed in {}", self.folder.display()).into());
        }
        Ok(())
    }
}
