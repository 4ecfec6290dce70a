//! `schemabind check`

use std::fs;

use crate::generate::{PET, project};
use crate::sandbox::Sandbox;

#[test]
fn an_edit_makes_the_output_stale_until_it_is_generated() {
    let sandbox = project();
    sandbox.run("generate").exits(0);
    sandbox.run("check").exits(0);
    sandbox.write("schemas/pet.json", &PET.replace("name", "breed"));
    let run = sandbox
        .run("check")
        .exits(1)
        .says("stale: generated/pet.rs");
    // The machinery comes last, and only by name.
    let listing = sandbox.run("check").stdout;
    let (_, rest) = listing
        .split_once("stale: generated/pet.machinery.rs")
        .unwrap();
    assert!(!rest.contains("@@") && !rest.contains("pet.rs"), "{rest}");
    run.says("-    pub name:")
        .says("+    pub breed:")
        .says("run `schemabind generate`");
    sandbox
        .run("check --config schemabind.toml")
        .exits(1)
        .says("generate --config schemabind.toml");
    sandbox.run("generate").exits(0);
    sandbox.run_in("schemas", "check").exits(0);
}

#[test]
fn missing_and_orphaned_files_are_findings_and_nothing_is_written() {
    let sandbox = project();
    sandbox.write("Cargo.toml", "");
    sandbox
        .run("check")
        .exits(1)
        .says("missing: generated/mod.rs");
    assert!(!sandbox.path("generated").exists());
    sandbox.run("generate").exits(0);
    fs::copy(
        sandbox.path("generated/pet.rs"),
        sandbox.path("generated/old.rs"),
    )
    .unwrap();
    sandbox
        .run("check")
        .exits(1)
        .says("orphaned: generated/old.rs");
    assert!(sandbox.path("generated/old.rs").exists());
}

#[test]
fn a_checkout_with_windows_line_ends_is_current() {
    let sandbox = project();
    sandbox.run("generate").exits(0);
    for name in ["generated/pet.rs", "schemabind.toml", "schemas/pet.json"] {
        sandbox.write(
            name,
            &format!("\u{feff}{}", sandbox.read(name).replace('\n', "\r\n")),
        );
    }
    sandbox.run("check").exits(0);
}

#[test]
fn a_broken_schema_is_no_finding() {
    let sandbox = project();
    sandbox.write("schemas/pet.json", "{");
    sandbox.run("check").exits(2).says("this is not JSON");
}

#[test]
fn a_patch_release_alone_makes_nothing_stale() {
    let sandbox = project();
    sandbox.run("generate").exits(0);
    let version = env!("CARGO_PKG_VERSION");
    let machinery = sandbox.read("generated/machinery.rs");
    assert!(machinery.contains(version));
    let series = version.rsplit_once('.').unwrap().0;
    for (other, code) in [(format!("{series}.99"), 0), ("99.0.0".to_owned(), 1)] {
        sandbox.write(
            "generated/machinery.rs",
            &machinery.replace(version, &other),
        );
        sandbox.run("check").exits(code);
    }
}

#[test]
fn at_the_top_of_a_repository_it_covers_every_project() {
    let sandbox = project();
    sandbox.write(
        "crates/b/schemabind.toml",
        "[schemas.pet]\npath = '../../schemas/pet.json'\n",
    );
    sandbox.write("crates/b/Cargo.toml", "");
    sandbox.commit();
    sandbox.run("generate").exits(0);
    sandbox
        .run("check")
        .exits(1)
        .says("generate --config crates/b/schemabind.toml");
    sandbox.run_in("schemas", "check").exits(0);
    sandbox.run_in("crates/b", "generate").exits(0);
    sandbox.run("check").exits(0);
}

#[test]
fn a_crate_that_generates_while_it_is_built_needs_no_output() {
    let sandbox = Sandbox::with(&[
        ("schemabind.toml", "[schemas.pet]\npath = 'pet.json'\n"),
        ("pet.json", PET),
        (
            "Cargo.toml",
            "[build-dependencies]\nschemabind-codegen = '*'\n",
        ),
    ]);
    sandbox.run("check").exits(0).says("commits no output");
    sandbox.write("Cargo.toml", "[build-dependencies");
    sandbox.run("check").exits(2).says("Cargo.toml");
    sandbox.write("Cargo.toml", "[dependencies]\n");
    sandbox.run("check").exits(1).says("missing");
}
