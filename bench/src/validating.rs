//! `schemabind validate` beside other commands, as whole processes on real files.
//!
//! All three must be on `PATH`. `jsonschema-cli` is the crate of that name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Outcome;
use crate::documents::{Case, lines};
use crate::table::Table;

const FILES: usize = 5000;
const ROUNDS: usize = 3;

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    for case in cases {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/bench/files");
        let files = write_files(case, &folder)?;
        let schema = case.folder.join("schema.json");
        let command = |program: &str| {
            let mut command = Command::new(program);
            command
                .current_dir(&folder)
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            command
        };
        // No contender checks formats, since each knows other ones.
        let ours = seconds(
            command("schemabind")
                .args(["validate", "--formats", "annotate"])
                .arg(&schema)
                .args(&files),
        )?;
        let instances = files.iter().flat_map(|file| [Path::new("-i"), file]);
        let rust = seconds(
            command("jsonschema-cli")
                .args(["validate", "--no-assert-format"])
                .arg(&schema)
                .args(instances),
        )?;
        table.add(
            "validate 5,000 files: jsonschema-cli",
            &case.name,
            rust,
            ours,
        );
        let python = seconds(
            command("check-jsonschema")
                .args(["--disable-formats", "*", "--schemafile"])
                .arg(&schema)
                .args(&files),
        )?;
        table.add(
            "validate 5,000 files: check-jsonschema",
            &case.name,
            python,
            ours,
        );
    }
    Ok(())
}

/// Writes the case's documents over and over, indented as people save them.
fn write_files(case: &Case, folder: &Path) -> Outcome<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let documents = lines(&case.folder.join("real.jsonl"))?;
    let write = |(number, text): (usize, &String)| {
        let name = PathBuf::from(format!("{number}.json"));
        let document: schemabind::Value = serde_json::from_str(text)?;
        fs::write(folder.join(&name), serde_json::to_string_pretty(&document)?)?;
        Ok(name)
    };
    documents
        .iter()
        .cycle()
        .take(FILES)
        .enumerate()
        .map(write)
        .collect()
}

/// The time of the best round. The command must accept all files.
fn seconds(command: &mut Command) -> Outcome<f64> {
    let program = command.get_program().display().to_string();
    let mut best = f64::MAX;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let status = command
            .status()
            .map_err(|cause| format!("cannot run {program}: {cause}"))?;
        if !status.success() {
            return Err(format!("{program} refused the files: {status}").into());
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}
