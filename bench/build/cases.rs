//! Writes two modules for each schema of the corpora, ours and plain derives, and a list of them all.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Outcome, derives, inputs};

pub fn generate_all() -> Outcome {
    let mut folders = Vec::new();
    for corpus in env::split_paths(&inputs::variable("BENCH_CORPUS", "bench/corpus")) {
        folders.extend(schema_folders(&inputs::from_root(corpus)?)?);
    }
    let mut modules = String::new();
    let mut cases = String::new();
    for (number, folder) in folders.iter().enumerate() {
        let schema = folder.join("schema.json");
        let ours = inputs::generate(&schema, &format!("ours{number}.rs"))?;
        let plain = derives::source(&serde_json::from_slice(&fs::read(&schema)?)?);
        let plain = inputs::write(&format!("plain{number}.rs"), &plain)?;
        writeln!(modules, "#[path = {ours:?}] mod ours{number};")?;
        writeln!(modules, "#[path = {plain:?}] mod plain{number};")?;
        writeln!(
            cases,
            "Case::new::<ours{number}::Doc, plain{number}::Doc>({folder:?}, {ours:?}, {plain:?}),"
        )?;
    }
    let list = format!("{modules}pub fn cases() -> Vec<Case> {{ vec![{cases}] }}");
    inputs::write("cases.rs", &list)?;
    Ok(())
}

/// The folders of a corpus that have real documents.
fn schema_folders(corpus: &Path) -> Outcome<Vec<PathBuf>> {
    let name = corpus.display();
    let entries = corpus
        .read_dir()
        .map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let mut folders = Vec::new();
    for entry in entries {
        folders.push(entry?.path());
    }
    folders.retain(|folder| folder.join("real.jsonl").exists());
    folders.sort();
    if folders.is_empty() {
        return Err(format!("no folder in {name} has a real.jsonl").into());
    }
    Ok(folders)
}
