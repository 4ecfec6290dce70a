//! `schemabind validate` beside other commands, as whole processes on real files.
//!
//! All three must be on `PATH`. `jsonschema-cli` is the crate of that name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use schemabind_bench::{Outcome, Table};

use crate::case::{Case, indented};
use crate::process::{self, Run};
use crate::scratch::work_folder;

const FILES: usize = 5000;
/// A schema with a longer document is left out, since so many copies of it would fill a disk.
const LONGEST_DOCUMENT: usize = 100_000;
const ROUNDS: usize = 7;
/// check-jsonschema takes minutes on some schemas. It runs once, and is stopped after these seconds.
const PYTHON_LIMIT: &str = "5";
/// The exit code of `timeout` when it stops a command.
const TIMED_OUT: i32 = 124;

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    let folder = work_folder().join("files");
    let command = |words: &[&str], case: &Case| {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .arg(case.schema_file())
            .current_dir(&folder);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    for case in cases {
        let documents = case.documents()?;
        if documents.iter().any(|text| text.len() > LONGEST_DOCUMENT) {
            eprintln!(
                "{} is left out: its documents are too long.",
                case.input().name
            );
            continue;
        }
        let files = write_files(&documents, &folder)?;
        // No contender checks formats, since each knows other ones.
        let mut ours = command(&["schemabind", "validate", "--formats", "annotate"], case);
        ours.args(&files);
        let mut rust = command(
            &[
                "jsonschema-cli",
                "validate",
                "--no-assert-format",
                "--errors-only",
            ],
            case,
        );
        rust.arg("--instance").args(&files);
        let mut python = command(
            &[
                "timeout",
                PYTHON_LIMIT,
                "check-jsonschema",
                "--disable-formats",
                "*",
                "--schemafile",
            ],
            case,
        );
        python.args(&files);

        let mut our_runs = Vec::new();
        let mut rust_runs = Vec::new();
        for _ in 0..ROUNDS {
            our_runs.push(process::succeed(&mut ours)?);
            rust_runs.push(process::succeed(&mut rust)?);
        }
        let python = process::run(&mut python)?;
        if !matches!(python.status.code(), Some(0 | TIMED_OUT)) {
            return Err(format!("check-jsonschema ended with {}", python.status).into());
        }
        for (peer, peer_runs) in [
            ("jsonschema-cli", rust_runs),
            ("check-jsonschema", vec![python]),
        ] {
            let mut add = |label, cost: fn(&Run) -> f64| {
                let best = |runs: &[Run]| runs.iter().map(cost).fold(f64::MAX, f64::min);
                table.add(
                    case.input(),
                    (label, best(&our_runs)),
                    (peer, best(&peer_runs)),
                );
            };
            add("`validate`, elapsed time", |run| run.elapsed);
            add("`validate`, processor time", |run| run.processor_time);
        }
    }
    Ok(())
}

/// Writes the documents over and over, and gives the names of the files.
fn write_files(documents: &[String], folder: &Path) -> Outcome<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut names = Vec::new();
    for (number, text) in documents.iter().cycle().take(FILES).enumerate() {
        let name = PathBuf::from(format!("{number}.json"));
        fs::write(folder.join(&name), indented(text)?)?;
        names.push(name);
    }
    Ok(names)
}
