//! Throw-away crates.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Outcome;

pub const TYPIFY: &str = r#"typify = { version = "0.8", default-features = false }
schemars = "0.8"
syn = { version = "2", features = ["full"] }
prettyplease = "0.2"
serde_json = "1"
"#;

/// What typify's output and the validator macro need.
pub const PEERS: &str = r#"serde = { version = "1", features = ["derive"] }
serde_json = "1"
regress = "0.10"
jsonschema = { version = "0.65", default-features = false, features = ["macros"] }
"#;

pub fn bench() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn work() -> PathBuf {
    bench().join("target/work")
}

/// A dependency on a crate of this repository.
pub fn local(name: &str, folder: &str, settings: &str) -> String {
    format!(
        "{name} = {{ path = {:?}{settings} }}\n",
        bench().join("..").join(folder)
    )
}

/// Leaves an unchanged file alone, so that cargo does not rebuild it.
pub fn write(path: &Path, text: &str) -> Outcome {
    if std::fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(std::fs::write(path, text)?)
}

pub struct Scratch {
    pub folder: PathBuf,
    pub target: PathBuf,
}

impl Scratch {
    /// `tables` follows `[dependencies]` in the manifest. The crate is in the workspace of `root`, or is one.
    pub fn new(name: &str, tables: &str, root: Option<&Self>) -> Outcome<Self> {
        let folder = root
            .map_or_else(work, |root| root.folder.clone())
            .join(name);
        let workspace = if root.is_none() { "[workspace]\n" } else { "" };
        let package =
            format!("[package]\nname = {name:?}\nversion = \"0.0.0\"\nedition = \"2024\"\n");
        write(
            &folder.join("Cargo.toml"),
            &format!("{package}{workspace}[dependencies]\n{tables}"),
        )?;
        Ok(Self {
            folder,
            target: work().join("target"),
        })
    }

    pub fn file(&self, name: &str, text: &str) -> Outcome {
        write(&self.folder.join(name), text)
    }

    /// What cargo, or the program that it runs, prints.
    pub fn cargo(&self, arguments: &[&str]) -> Outcome<String> {
        let mut cargo = Command::new("cargo");
        cargo
            .arg("--quiet")
            .args(arguments)
            .current_dir(&self.folder)
            .stdin(Stdio::null());
        let output = cargo
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_INCREMENTAL", "0")
            .output()?;
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout)?),
            false => {
                eprintln!("{:.3000}", String::from_utf8_lossy(&output.stderr));
                Err(format!("cargo {arguments:?} failed in {}", self.folder.display()).into())
            }
        }
    }

    /// The seconds that a debug build takes.
    pub fn timed_build(&self) -> Outcome<f64> {
        let start = Instant::now();
        self.cargo(&["build"])
            .map(|_| start.elapsed().as_secs_f64())
    }
}
