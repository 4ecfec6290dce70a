//! Writes two modules for each schema of the corpus, ours and plain derives, and a table of them all.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use schemabind_codegen::Generator;

use crate::derives;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn generate_all() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    generate(Path::new("lists.schema.yaml"), &out.join("lists.rs"))?;
    let resource = chosen_path("BENCH_RESOURCE", "resource")?;
    generate(&resource.join("schema.yaml"), &out.join("resource.rs"))?;
    println!("cargo::rustc-env=RESOURCE_FOLDER={}", resource.display());

    let mut modules = String::new();
    let mut cases = String::new();
    for (number, folder) in corpus()?.iter().enumerate() {
        let schema = folder.join("schema.json");
        let ours = out.join(format!("ours{number}.rs"));
        let plain = out.join(format!("plain{number}.rs"));
        generate(&schema, &ours)?;
        fs::write(
            &plain,
            derives::source(&serde_json::from_slice(&fs::read(&schema)?)?),
        )?;
        writeln!(modules, "#[path = {ours:?}] mod ours{number};")?;
        writeln!(modules, "#[path = {plain:?}] mod plain{number};")?;
        writeln!(
            cases,
            "Case::new::<ours{number}::Doc, plain{number}::Doc>({folder:?}, {ours:?}, {plain:?}),"
        )?;
    }
    let table = format!("{modules}pub fn cases() -> Vec<Case> {{ vec![{cases}] }}");
    Ok(fs::write(out.join("cases.rs"), table)?)
}

/// The folders of the corpus that have real documents.
fn corpus() -> Outcome<Vec<PathBuf>> {
    let corpus = chosen_path("BENCH_CORPUS", "corpus")?;
    let mut folders = Vec::new();
    for entry in corpus.read_dir()? {
        folders.push(entry?.path());
    }
    folders.retain(|folder| folder.join("real.jsonl").exists());
    folders.sort();
    if folders.is_empty() {
        return Err(format!("no folder in {} has a real.jsonl", corpus.display()).into());
    }
    Ok(folders)
}

/// The path in an environment variable, which may be relative to the root of the repository.
fn chosen_path(variable: &str, default: &str) -> Outcome<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    let path = env::var(variable).map_or_else(|_| default.into(), |it| Path::new("..").join(it));
    Ok(path
        .canonicalize()
        .map_err(|error| format!("{variable}: {error}"))?)
}

fn generate(schema: &Path, file: &Path) -> Outcome {
    println!("cargo::rerun-if-changed={}", schema.display());
    let output = Generator::for_schema(schema).name("Doc").generate()?;
    Ok(fs::write(file, output.text())?)
}
