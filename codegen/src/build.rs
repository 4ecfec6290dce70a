//! The generator as a build script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use schemabind_model::report::{Diagnostic, Report, printable};

use crate::error::Error;
use crate::generator::Generator;
use crate::settings::SETTINGS_FILE;

/// Generates all that the crate's `schemabind.toml` names. Call it from `build.rs`:
///
/// ```no_run
/// schemabind_codegen::build();
/// ```
///
/// It writes only to `OUT_DIR`. The crate takes the output in, one module for each schema, with
/// `include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));`.
///
/// Cargo runs the script again when a file that it read changes, or a rules file is added.
/// On an error, this prints every fault with its source line and ends the process.
pub fn build() {
    if let Err(error) = try_build() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn try_build() -> Result<(), Error> {
    let generator = Generator::for_project(SETTINGS_FILE)?;
    let output = generator.unformatted_machinery().generate()?;
    let out_dir = out_dir()?;
    output.write(out_dir.join("schemabind"))?;
    let mut report = output.report().clone();
    for path in watched(&mut report, &out_dir) {
        println!(
            "cargo::rerun-if-changed={}",
            printable(&path.to_string_lossy())
        );
    }
    for line in report.render(false).lines().filter(|line| !line.is_empty()) {
        println!(
            "cargo::warning={}",
            line.strip_prefix("warning: ").unwrap_or(line)
        );
    }
    Ok(())
}

fn out_dir() -> Result<PathBuf, Diagnostic> {
    std::env::var_os("OUT_DIR")
        .map(PathBuf::from)
        .ok_or_else(|| {
            Diagnostic::error(None, "OUT_DIR is not set")
                .help("`build()` belongs in build.rs; elsewhere, run `schemabind generate`")
        })
}

/// The paths whose change makes cargo run the script again. Relative ones hold after the crate has moved.
///
/// To cargo, a missing file changes all the time. So we wait for one by watching its folder.
fn watched(report: &mut Report, out_dir: &Path) -> BTreeSet<PathBuf> {
    let out_dir = dunce::canonicalize(out_dir).unwrap_or(out_dir.to_owned());
    let mut paths: BTreeSet<_> = report.files_read().map(Path::to_owned).collect();
    for absent in report.absent_files.clone() {
        let folder = Path::new(".").join(absent.parent().unwrap_or(Path::new("")));
        // Cargo looks through a whole folder, so one that holds its own output never rests either.
        if dunce::canonicalize(&folder).is_ok_and(|folder| out_dir.starts_with(folder)) {
            let message = format!(
                "cargo cannot watch for {} beside its target folder, so it builds this crate every time",
                absent.display()
            );
            let help =
                "move the schema into a subfolder, or create that file with the content `{}`";
            report.push(Diagnostic::warning(None, message).help(help));
            paths.insert(absent);
        } else {
            paths.insert(folder);
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_rules_file_is_awaited_in_its_folder() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        for folder in ["schemas", "target/out"] {
            std::fs::create_dir_all(root.join(folder)).unwrap();
        }
        let watch = |absent: &str| {
            let mut report = Report::default();
            report.absent_files.push(root.join(absent));
            let paths = watched(&mut report, &root.join("target/out"));
            (Vec::from_iter(paths), report.diagnostics().len())
        };
        assert_eq!(
            watch("schemas/a.rules.json"),
            (vec![root.join("schemas")], 0)
        );
        assert_eq!(watch("a.rules.json"), (vec![root.join("a.rules.json")], 1));
    }
}
