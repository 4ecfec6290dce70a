//! Times a debug build of a library that holds the generated code and reads and writes its root type.

use std::path::{Path, PathBuf};

use crate::scratch::{PEERS, Scratch, local, write};
use crate::table::Table;
use crate::{Case, Outcome};

const ROUNDS: usize = 3;

/// What typify's output needs for the formats that it knows.
pub const FORMATS: &str = r#"chrono = { version = "0.4", features = ["serde"] }
uuid = { version = "1", features = ["serde"] }
"#;

pub const OUR_USE: &str = "pub fn again(text: &str) -> Option<String> {
    use schemabind::Contract;
    types::Doc::from_json(text).ok()?.to_json().ok()
}\n";

pub const TYPIFY_USE: &str = "pub fn again(text: &str) -> Option<String> {
    serde_json::to_string(&serde_json::from_str::<types::Doc>(text).ok()?).ok()
}\n";

pub fn validator(case: &Case) -> String {
    let schema = case.folder.join("schema.json");
    format!(
        "#[jsonschema::validator(path = {schema:?})] pub struct Validator;
        pub fn is_valid(value: &serde_json::Value) -> bool {{ Validator::is_valid(value) }}
        pub fn errors(value: &serde_json::Value) -> usize {{ Validator::iter_errors(value).count() }}\n"
    )
}

pub fn module(file: &Path) -> String {
    format!("#[allow(warnings)] #[path = {file:?}] pub mod types;\n")
}

/// typify's output, if there is any and it compiles.
pub fn typify_output(case: &Case) -> Option<PathBuf> {
    Some(case.work.join("typify.rs")).filter(|_| {
        std::fs::read_to_string(case.work.join("typify.status"))
            .is_ok_and(|status| status == "compiles")
    })
}

fn scratch() -> Outcome<Scratch> {
    Scratch::new(
        "compile",
        &[&local("schemabind", "runtime", ""), PEERS, FORMATS].concat(),
        None,
    )
}

pub fn drop_broken_peers(cases: &[Case]) -> Outcome {
    let scratch = scratch()?;
    for case in cases.iter().filter(|case| {
        case.work.join("typify.rs").exists() && !case.work.join("typify.status").exists()
    }) {
        scratch.file("src/lib.rs", "")?;
        scratch.cargo(&["build"])?;
        scratch.file(
            "src/lib.rs",
            &(module(&case.work.join("typify.rs")) + TYPIFY_USE),
        )?;
        write(
            &case.work.join("typify.status"),
            if scratch.cargo(&["build"]).is_ok() {
                "compiles"
            } else {
                "broken"
            },
        )?;
    }
    Ok(())
}

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    let scratch = scratch()?;
    for case in cases {
        let Some(typify) = typify_output(case).map(|file| module(&file) + TYPIFY_USE) else {
            continue;
        };
        let sources = [
            module(&case.work.join("ours.rs")) + OUR_USE,
            typify.clone() + &validator(case),
            typify,
        ];
        let mut best = [f64::MAX; 3];
        for (position, source) in sources.iter().enumerate().cycle().take(3 * ROUNDS) {
            scratch.file("src/lib.rs", source)?;
            best[position] = best[position].min(scratch.timed_build()?);
        }
        table.add(
            "debug compile vs typify + validator",
            &case.name,
            best[1],
            best[0],
        );
        table.add("debug compile vs typify", &case.name, best[2], best[0]);
    }
    Ok(())
}
