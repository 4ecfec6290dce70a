//! Measures schemabind beside its peers on a corpus folder.
//!
//! Each stage writes a scratch crate under `target/work` around a file from `programs/`, and runs it.

mod chart;
mod cold;
mod compiling;
mod generating;
mod running;
mod scratch;
mod table;

use std::path::{Path, PathBuf};

use table::Table;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: schemabind-bench CORPUS [generate] [compile] [run] [memory] [cold] [--chart FILE.svg]
CORPUS holds a folder for each schema, with schema.json, real.jsonl and invalid.jsonl. No stage means all.";

/// One schema of the corpus.
struct Case {
    name: String,
    folder: PathBuf,
    /// Where its generated code is kept.
    work: PathBuf,
}

fn main() -> Outcome {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let chart = arguments
        .iter()
        .position(|argument| argument == "--chart")
        .and_then(|at| arguments.drain(at..).nth(1));
    let (corpus, stages) = arguments.split_first().ok_or(USAGE)?;
    let wants = |stage: &str| stages.is_empty() || stages.iter().any(|wanted| wanted == stage);
    let (cases, mut table) = (cases(Path::new(corpus))?, Table::default());

    generating::measure(&cases, wants("generate"), &mut table)?;
    compiling::drop_broken_peers(&cases)?;
    if wants("compile") {
        compiling::measure(&cases, &mut table)?;
    }
    if wants("run") || wants("memory") {
        running::measure(&cases, wants("run"), wants("memory"), &mut table)?;
    }
    if wants("cold") {
        cold::measure(&cases, &mut table)?;
    }
    println!("{table}");
    chart.map_or(Ok(()), |file| Ok(std::fs::write(file, chart::svg(&table))?))
}

fn cases(corpus: &Path) -> Outcome<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in corpus.canonicalize()?.read_dir()? {
        let (folder, name) =
            entry.map(|entry| (entry.path(), entry.file_name().display().to_string()))?;
        if folder.join("real.jsonl").exists() {
            cases.push(Case {
                work: scratch::work().join("cases").join(&name),
                name,
                folder,
            });
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    if cases.is_empty() {
        Err(USAGE.into())
    } else {
        Ok(cases)
    }
}
