//! Times the first debug build of a crate with one schema, with its dependencies already downloaded.

use crate::compiling::{OUR_USE, TYPIFY_USE, module, typify_output, validator};
use crate::scratch::{PEERS, Scratch, TYPIFY, bench, local};
use crate::table::Table;
use crate::{Case, Outcome};

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    let case = cases
        .iter()
        .find(|case| typify_output(case).is_some())
        .ok_or("typify's output compiles for no schema")?;
    let (schema, runtime) = (
        case.folder.join("schema.json"),
        local("schemabind", "runtime", ""),
    );
    let included = |file: &str| {
        format!(
            "#[allow(warnings)] pub mod types {{ include!(concat!(env!(\"OUT_DIR\"), {file:?})); }}\n"
        )
    };

    let peer = Scratch::new(
        "cold-peer",
        &[PEERS, "[build-dependencies]\n", TYPIFY].concat(),
        None,
    )?;
    let write = format!(
        "std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/types.rs\", typify(include_str!({schema:?})).unwrap()).unwrap()"
    );
    peer.file(
        "build.rs",
        &format!(
            "include!({:?});\nfn main() {{ {write} }}",
            bench().join("programs/typify.rs")
        ),
    )?;
    peer.file(
        "src/lib.rs",
        &(included("/types.rs") + TYPIFY_USE + &validator(case)),
    )?;
    let peer = cold_build(peer)?;

    for (row, features) in [
        ("cold build vs typify + validator", ""),
        (
            "cold build without `cel` vs typify + validator",
            ", default-features = false",
        ),
    ] {
        let ours = Scratch::new(
            "cold",
            &format!(
                "{runtime}[build-dependencies]\n{}",
                local("schemabind-codegen", "codegen", features)
            ),
            None,
        )?;
        ours.file(
            "schemabind.toml",
            &format!("[schemas.types]\npath = {schema:?}\nname = \"Doc\"\n"),
        )?;
        ours.file("build.rs", "fn main() { schemabind_codegen::build(); }")?;
        ours.file(
            "src/lib.rs",
            &format!("include!(concat!(env!(\"OUT_DIR\"), \"/schemabind/mod.rs\"));\n{OUR_USE}"),
        )?;
        table.add(row, &case.name, peer, cold_build(ours)?);
    }
    let committed = Scratch::new("cold-committed", &runtime, None)?;
    committed.file(
        "src/lib.rs",
        &(module(&case.work.join("ours.rs")) + OUR_USE),
    )?;
    table.add(
        "cold build, committed output vs typify + validator",
        &case.name,
        peer,
        cold_build(committed)?,
    );
    Ok(())
}

fn cold_build(mut scratch: Scratch) -> Outcome<f64> {
    scratch.target = scratch.folder.join("target");
    scratch.cargo(&["fetch"])?;
    scratch.cargo(&["clean"])?;
    scratch.timed_build()
}
