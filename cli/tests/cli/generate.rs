use std::fs;

use crate::sandbox::Sandbox;

pub const PET: &str =
    r#"{"title": "Pet", "type": "object", "properties": {"name": {"type": "string"}}}"#;
pub const SETTINGS: &str = "[schemas.pet]\npath = 'schemas/pet.json'\n";

pub fn project() -> Sandbox {
    Sandbox::with(&[("schemabind.toml", SETTINGS), ("schemas/pet.json", PET)])
}

fn listing(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(sandbox.path("generated"))
        .unwrap()
        .map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            fs::read(entry.path()).unwrap(),
        )
    };
    let mut files: Vec<_> = entries.map(read).collect();
    files.sort();
    files
}

#[test]
fn the_output_is_the_same_from_anywhere_and_is_not_touched_again() {
    let (first, second) = (project(), project());
    first.run("generate").exits(0).says("pet.rs");
    second.run_in("schemas", "generate").exits(0);
    assert_eq!(listing(&first), listing(&second));

    let modified = || {
        fs::metadata(first.path("generated/pet.rs"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = modified();
    first.run("generate").exits(0).says("Current");
    assert_eq!(modified(), before);
}

#[test]
fn a_failed_run_shows_every_fault_and_leaves_the_old_output_whole() {
    let sandbox = project();
    sandbox.run("generate").exits(0);
    let before = listing(&sandbox);
    sandbox.write(
        "schemas/pet.json",
        "{\n\"items\": {\"$ref\": \"#/nowhere\"},\n\"pattern\": \"(\"}",
    );
    sandbox
        .run("generate")
        .exits(2)
        .says("pet.json:2:")
        .says("#/nowhere")
        .says("pet.json:3:");
    assert_eq!(listing(&sandbox), before);
}

#[test]
fn only_generated_files_are_replaced_or_removed() {
    let sandbox = project();
    sandbox.run("generate").exits(0);
    sandbox.write("generated/notes.rs", "// mine");
    sandbox.write("generated/animal.rs", "// mine too");
    sandbox.write(
        "schemabind.toml",
        &SETTINGS.replace("schemas.pet", "schemas.animal"),
    );
    let before = listing(&sandbox);
    sandbox
        .run("generate")
        .exits(2)
        .says("animal.rs is in the way");
    assert_eq!(listing(&sandbox), before);

    fs::remove_file(sandbox.path("generated/animal.rs")).unwrap();
    sandbox.run("generate").exits(0).says("Removed");
    assert!(!sandbox.path("generated/pet.rs").exists());
    assert_eq!(sandbox.read("generated/notes.rs"), "// mine");

    sandbox
        .run("generate schemas/pet.json --out schemas/pet.json")
        .exits(2);
    assert_eq!(sandbox.read("schemas/pet.json"), PET);
}

#[test]
fn one_schema_becomes_one_file_with_what_it_refers_to() {
    let sandbox = Sandbox::with(&[
        (
            "zoo.yaml",
            "type: array\nitems: {$ref: 'https://example.com/pet.json'}\n",
        ),
        ("vendor/pet.json", PET),
    ]);
    sandbox
        .run("generate zoo.yaml")
        .exits(2)
        .says("--map https://example.com/=DIR");
    let command = "generate zoo.yaml --name Park --map https://example.com/=vendor";
    let printed = sandbox
        .run(command)
        .exits(0)
        .says("pub struct Park")
        .says("pub struct Pet");
    sandbox.run(&format!("{command} --out new/zoo.rs")).exits(0);
    assert_eq!(sandbox.read("new/zoo.rs"), printed.stdout);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let sandbox = project();
    sandbox.write("real.rs", "");
    std::os::unix::fs::symlink("real.rs", sandbox.path("link.rs")).unwrap();
    sandbox
        .run("generate schemas/pet.json --out link.rs")
        .exits(0);
    assert!(sandbox.path("link.rs").is_symlink() && sandbox.read("real.rs").contains("Pet"));
}

#[test]
fn a_wrong_call_cannot_run() {
    let sandbox = project();
    for (arguments, cause) in [
        ("generate missing.json", "missing.json"),
        ("generate --config other.toml", "other.toml"),
        ("generate --draft 7", "<SCHEMA>"),
        ("generate schemas/pet.json --draft 5", "the drafts are"),
        (
            "generate schemas/pet.json --name a-b",
            "not a Rust identifier",
        ),
        (
            "generate schemas/pet.json --out schemas",
            "not a regular file",
        ),
    ] {
        sandbox.run(arguments).exits(2).says(cause);
    }
    Sandbox::with(&[])
        .run("generate")
        .exits(2)
        .says("schemabind init");
}

#[test]
fn colour_needs_a_terminal_and_a_schema_cannot_supply_it() {
    let sandbox = Sandbox::with(&[("a.yaml", "$ref: \"#/\\e[2Jgone\\n::error::x\" # \u{202e}\n")]);
    let plain = sandbox
        .run("generate a.yaml")
        .exits(2)
        .says(r"\u{1b}[2Jgone\n::error")
        .stderr;
    assert!(!plain.contains(['\u{1b}', '\u{202e}']), "{plain}");
    let coloured = sandbox
        .run("generate a.yaml --color always")
        .says("\u{1b}[")
        .stderr;
    assert!(!coloured.contains("\u{1b}[2J"), "{coloured}");
}

#[test]
fn a_setting_with_nothing_to_do_is_pointed_out() {
    let sandbox = Sandbox::with(&[(
        "api.yaml",
        "openapi: 3.1\ncomponents: {schemas: {Pet: {type: object}}}",
    )]);
    let run = sandbox
        .run("generate api.yaml --name Api --function even=crate::even")
        .exits(0);
    run.says("no root type to name `Api`")
        .says("`even` is bound, but no rule calls it")
        .says("Pet");
}

#[test]
fn a_panic_in_typify_is_an_error_with_a_place() {
    let sandbox = project();
    sandbox.write("schemabind.toml", &format!("typify = true\n{SETTINGS}"));
    sandbox.write("schemas/pet.json", r#"{"enum": ["a", ",", ", ,"]}"#);
    sandbox.run("generate").exits(0).says("pet_typify.rs");
    sandbox.write(
        "schemas/pet.json",
        r#"{"oneOf": [false, {"type": "string"}, {"type": "integer"}]}"#,
    );
    let run = sandbox
        .run("generate")
        .exits(2)
        .says("typify cannot generate this schema: it panicked");
    assert!(!run.says("schemabind.toml:3:").stderr.contains("thread"));
}

#[test]
fn a_description_without_schemas_gets_a_warning() {
    for version in ["openapi: 3.0.3", "openapi: 3.0", "swagger: '2.0'"] {
        let sandbox = Sandbox::with(&[("api.yaml", &format!("{version}\npaths: {{}}"))]);
        sandbox
            .run("generate api.yaml")
            .exits(0)
            .says("this description has no schemas");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    for (name, text, cause) in [
        ("a.json", nested("[", "]"), "nesting depth"),
        ("a.yaml", nested("- ", ""), "more than 512 levels"),
        ("a.toml", format!("a = {}", nested("[", "]")), "512 levels"),
        (
            "a.yaml",
            format!("x-rust-type: {}", nested("A<", ">")),
            "at most 1000 bytes",
        ),
        (
            "a.yaml",
            "x-rust-type: '[u8; f()]'".to_owned(),
            "takes a path",
        ),
        ("a.json", " ".repeat((64 << 20) + 1), "over 64 MiB"),
    ] {
        Sandbox::with(&[(name, &text)])
            .run(&format!("generate {name}"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let sandbox = Sandbox::with(&[("a.yaml", &("title: a\n".repeat(151) + "minLength: x"))]);
    sandbox
        .run("generate a.yaml")
        .exits(2)
        .says("minLength")
        .says("(150 places)");
}

#[test]
fn a_rules_file_that_no_schema_owns_gets_a_warning() {
    let sandbox = project();
    sandbox.write("schemas/pet.rules.json", "{}");
    sandbox.write("schemas/other.rules.json", "{}");
    sandbox.write("schemas/other.yaml", "{}");
    sandbox.run("generate").exits(0).omits("no schema owns");
    sandbox.write("schemas/animal.rules.json", "{}");
    sandbox.write("pet.rules.json", "{}");
    let run = sandbox.run("generate").exits(0);
    run.says("no schema owns schemas/animal.rules.json")
        .says("no schema owns pet.rules.json");
}
