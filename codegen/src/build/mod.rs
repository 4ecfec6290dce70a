//! The generator as a build script.

mod watch;

use std::path::{Path, PathBuf};

use crate::project::{Project, SETTINGS_FILE};
use crate::{Compiled, output};
use schemabind_model::load::Disk;
use schemabind_model::report::{Diagnostic, Report};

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
    let Compiled { files, mut report } = Project::compile_file(Path::new(SETTINGS_FILE), &Disk);
    if !report.has_errors() {
        let written = out_dir().and_then(|out_dir| {
            output::write(&output::folder_changes(
                &out_dir.join("schemabind"),
                &files,
            )?)?;
            watch::inputs(&report, &out_dir)
        });
        if let Err(diagnostic) = written {
            report.push(diagnostic);
        }
    }
    finish(&report);
}

fn out_dir() -> Result<PathBuf, Diagnostic> {
    std::env::var_os("OUT_DIR")
        .map(PathBuf::from)
        .ok_or_else(|| {
            Diagnostic::error(None, "OUT_DIR is not set")
                .help("`build()` belongs in build.rs; elsewhere, run `schemabind generate`")
        })
}

fn finish(report: &Report) {
    let shown = report.render(false);
    if report.has_errors() {
        eprint!("{shown}");
        std::process::exit(1);
    }
    for line in shown.lines().filter(|line| !line.is_empty()) {
        println!(
            "cargo::warning={}",
            line.strip_prefix("warning: ").unwrap_or(line)
        );
    }
}
