//! Generates a type for each test schema, and a table of them for the tests in `schemas/`.
//!
//! With `SCHEMABIND_SUITE` set to a checkout of the official test suite, the schemas are that suite's.
//! Otherwise they are those in `cases/`, and `SCHEMABIND_RANDOM` random ones from `SCHEMABIND_SEED`.

mod alphabet;
mod groups;
mod random;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use groups::{Group, Settings};

use crate::{Failure, number, variable};

const RANDOM_SCHEMAS: u64 = 120;

pub fn generate_all(out: &Path) -> Result<(), Failure> {
    println!("cargo::rerun-if-changed=cases");
    let mut groups = Vec::new();
    if let Some(suite) = variable("SCHEMABIND_SUITE") {
        groups.extend(groups::of_suite(Path::new(&suite))?);
    } else {
        groups.extend(groups::of_cases(Path::new("cases"))?);
        let seed = number("SCHEMABIND_SEED", 0);
        let count = number("SCHEMABIND_RANDOM", RANDOM_SCHEMAS);
        groups.extend((seed..seed + count).map(random::group));
    }

    generate(
        include_str!("../../schemas/usage.schema.json"),
        Settings::default(),
        &out.join("usage"),
    )?;
    let mut included = String::new();
    let mut modules = String::new();
    let mut table = String::new();
    for (number, group) in groups.iter().enumerate() {
        let file = generate(
            &group.schema,
            group.settings.clone(),
            &out.join(format!("m{number}")),
        )?;
        writeln!(included, "pub mod m{number} {{ include!({file:?}); }}")?;
        if group.set != random::SET {
            writeln!(modules, "#[path = {file:?}] pub mod m{number};")?;
        }
        let generator = group.settings.generator_code(&file.with_extension("json"));
        let Group {
            set, name, schema, ..
        } = group;
        write!(
            table,
            "Group {{ set: {set:?}, name: {name:?}, schema: {schema:?}, generator: || {generator}, round_trips: round_trips::<m{number}::Doc>, forced_writes: forced_writes::<m{number}::Doc>, tests: &["
        )?;
        for test in &group.tests {
            write!(
                table,
                "Test {{ text: {:?}, valid: {}, mentions: &{:?} }},",
                test.text(),
                test.valid,
                test.mentions
            )?;
        }
        table += "] },\n";
    }
    std::fs::write(
        out.join("groups.rs"),
        format!("{included}/// Every test schema.\npub static GROUPS: &[Group] = &[{table}];"),
    )?;
    std::fs::write(out.join("modules.rs"), modules)?;
    Ok(())
}

/// Writes the schema and its code beside each other, and returns the path of the code.
fn generate(schema: &str, settings: Settings, stem: &Path) -> Result<PathBuf, Failure> {
    let path = stem.with_extension("json");
    let file = stem.with_extension("rs");
    std::fs::write(&path, schema)?;
    let code = settings.generator(&path).generate()?.text();
    std::fs::write(&file, code)?;
    Ok(file)
}
