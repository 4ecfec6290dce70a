//! Times builds of a library that reads and writes a schema's root type.

use std::path::Path;

use crate::Outcome;
use crate::documents::Case;
use crate::scratch::{Scratch, local};
use crate::table::Table;

const ROUNDS: usize = 3;

const SERDE: &str = r#"serde = { version = "1", features = ["derive"] }
serde_json = "1"
"#;

const OUR_USE: &str = "pub fn again(text: &str) -> Option<String> {
    use schemabind::Contract;
    types::Doc::from_json(text).ok()?.to_json().ok()
}\n";

const PLAIN_USE: &str = "pub fn again(text: &str) -> Option<String> {
    serde_json::to_string(&serde_json::from_str::<types::Doc>(text).ok()?).ok()
}\n";

fn library(types: &Path, user: &str) -> String {
    format!("#[allow(warnings)] #[path = {types:?}] pub mod types;\n{user}")
}

/// The library alone, with its dependencies already built.
pub fn compile(cases: &[Case], table: &mut Table) -> Outcome {
    let scratch = Scratch::new("compile", &(local("schemabind", "runtime", "") + SERDE))?;
    for (profile, row) in [
        ("dev", "debug compile vs derives"),
        ("release", "release compile vs derives"),
    ] {
        let time = |source: String| {
            scratch.file("src/lib.rs", &source)?;
            scratch.timed_build(profile)
        };
        time(String::new())?;
        for case in cases {
            let mut plain = f64::MAX;
            let mut ours = f64::MAX;
            for _ in 0..ROUNDS {
                plain = plain.min(time(library(case.plain, PLAIN_USE))?);
                ours = ours.min(time(library(case.ours, OUR_USE))?);
            }
            table.add(row, &case.name, plain, ours);
        }
    }
    Ok(())
}

/// The first debug build, with the dependencies already downloaded.
pub fn cold(case: &Case, table: &mut Table) -> Outcome {
    let peer = Scratch::new(
        "cold-peer",
        &format!("{SERDE}corvus-json-schema = \"=0.2.0\"\n"),
    )?;
    peer.file("src/lib.rs", &library(case.plain, PLAIN_USE))?;
    let peer = peer.timed_cold_build()?;

    let runtime = local("schemabind", "runtime", "");
    let schema = case.folder.join("schema.json");
    for (row, features) in [
        ("cold build vs derives + validator", ""),
        (
            "cold build without `cel` vs derives + validator",
            ", default-features = false",
        ),
    ] {
        let generator = local("schemabind-codegen", "codegen", features);
        let ours = Scratch::new(
            "cold",
            &format!("{runtime}[build-dependencies]\n{generator}"),
        )?;
        ours.file(
            "schemabind.toml",
            &format!("[schemas.types]\npath = {schema:?}\nname = \"Doc\"\n"),
        )?;
        ours.file("build.rs", "fn main() { schemabind_codegen::build(); }")?;
        let include = r#"include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));"#;
        ours.file("src/lib.rs", &[include, OUR_USE].concat())?;
        table.add(row, &case.name, peer, ours.timed_cold_build()?);
    }

    let committed = Scratch::new("cold-committed", &runtime)?;
    committed.file("src/lib.rs", &library(case.ours, OUR_USE))?;
    let row = "cold build, committed output vs derives + validator";
    table.add(row, &case.name, peer, committed.timed_cold_build()?);
    Ok(())
}
