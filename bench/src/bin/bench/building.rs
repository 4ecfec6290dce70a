//! Times builds of a library that reads and writes a schema's root type.

use std::path::Path;

use schemabind_bench::{Outcome, Table};

use crate::case::Case;
use crate::documents::{CHECKED, DERIVES};
use crate::scratch::{Scratch, runtime};

const VALIDATOR: &str = r#"corvus-json-schema = "=0.2.0""#;
const SERDE: &str = r#"serde = { version = "1", features = ["derive"] }
serde_json = "1"
"#;

const TYPIFY: &str = r#"regress = "0.12"
[build-dependencies]
prettyplease = "0.3"
serde_json = "1"
syn = "3"
typify = { version = "=0.8.0", default-features = false }
"#;

const TYPIFY_SCRIPT: &str = r#"fn main() {
    let mut types = typify::TypeSpace::default();
    types.add_root_schema(serde_json::from_str(include_str!("doc.json")).unwrap()).unwrap();
    let code = prettyplease::unparse(&syn::parse2(types.to_stream()).unwrap());
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/types.rs", code).unwrap();
}"#;

const TYPIFY_LIBRARY: &str = r#"include!(concat!(env!("OUT_DIR"), "/types.rs"));"#;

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
    let scratch = Scratch::new("compile", &(runtime() + SERDE))?;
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
    let schema = case.schema_text()?;
    let ours = |options: &[&str]| {
        let scratch = Scratch::new("cold", "")?;
        scratch.file("doc.json", &schema)?;
        scratch.file("src/lib.rs", "")?;
        scratch.init("doc.json", options)?;
        scratch.timed_cold_build()
    };

    let typify = Scratch::new("cold-typify", &format!("{SERDE}{TYPIFY}"))?;
    typify.file("doc.json", &schema)?;
    typify.file("build.rs", TYPIFY_SCRIPT)?;
    typify.file("src/lib.rs", TYPIFY_LIBRARY)?;
    let peer = ("typify in a build script", typify.timed_cold_build()?);
    table.add(case.input(), ("With a build script", ours(&[])?), peer);

    let derives = Scratch::new("cold-derives", &format!("{SERDE}{VALIDATOR}"))?;
    derives.file("src/lib.rs", &library(case.derives.file, ""))?;
    let committed = ("With committed output", ours(&["--committed"])?);
    table.add(
        case.input(),
        committed,
        (CHECKED, derives.timed_cold_build()?),
    );
    Ok(())
}
