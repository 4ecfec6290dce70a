//! Times builds of a library that reads and writes a schema's root type.

use std::path::Path;

use schemabind_bench::{Outcome, Table};

use crate::case::Case;
use crate::documents::{CHECKED, DERIVES};
use crate::scratch::{Scratch, local};

const VALIDATOR: &str = r#"corvus-json-schema = "=0.2.0""#;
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
    for (profile, label) in [("dev", "Debug build"), ("release", "Release build")] {
        let time = |source: String| {
            scratch.file("src/lib.rs", &source)?;
            scratch.timed_build(profile)
        };
        // This builds the dependencies.
        time(String::new())?;
        for case in cases {
            let ours = time(library(case.ours.file, OUR_USE))?;
            let derives = time(library(case.derives.file, PLAIN_USE))?;
            table.add(case.input(), (label, ours), (DERIVES, derives));
        }
    }
    Ok(())
}

/// The first debug build, with the dependencies already downloaded.
pub fn cold(case: &Case, table: &mut Table) -> Outcome {
    let peer = Scratch::new("cold-peer", &format!("{SERDE}{VALIDATOR}"))?;
    peer.file("src/lib.rs", &library(case.derives.file, PLAIN_USE))?;
    let peer = (CHECKED, peer.timed_cold_build()?);

    let runtime = local("schemabind", "runtime", "");
    let schema = case.schema_file();
    for (label, features) in [
        ("With a build script", ""),
        (
            "The same without the feature `cel`",
            ", default-features = false",
        ),
    ] {
        let generator = local("schemabind-codegen", "codegen", features);
        let ours = Scratch::new(
            "cold",
            &format!("{runtime}[build-dependencies]\n{generator}"),
        )?;
        let settings = format!("[schemas.types]\npath = {schema:?}\nname = \"Doc\"\n");
        ours.file("schemabind.toml", &settings)?;
        ours.file("build.rs", "fn main() { schemabind_codegen::build(); }")?;
        let include = r#"include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));"#;
        ours.file("src/lib.rs", &[include, OUR_USE].concat())?;
        table.add(case.input(), (label, ours.timed_cold_build()?), peer);
    }

    let committed = Scratch::new("cold-committed", &runtime)?;
    committed.file("src/lib.rs", &library(case.ours.file, OUR_USE))?;
    let ours = ("With committed output", committed.timed_cold_build()?);
    table.add(case.input(), ours, peer);
    Ok(())
}
