use crate::generate::PET;
use crate::sandbox::Sandbox;

const MANIFEST: &str = "[package]\nname = \"zoo\" # ours\n\n[dependencies]\nlog = \"0.4\"\n";
const LIBRARY: &str = "pub fn feed() {}\n\n#[cfg(test)]\nmod tests {}\n";

fn existing_crate() -> Sandbox {
    Sandbox::with(&[
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", LIBRARY),
        ("api/My-Pet.schema.json", PET),
    ])
}

#[test]
fn wires_up_a_crate_from_a_subfolder() {
    let sandbox = existing_crate();
    sandbox
        .run_in(
            "api",
            "init My-Pet.schema.json --draft 7 --git file:///repo",
        )
        .exits(0)
        .says("`schemas::my_pet`");
    let settings =
        "draft = \"7\"\ntests = true\n\n[schemas.my_pet]\npath = \"api/My-Pet.schema.json\"\n";
    assert_eq!(sandbox.read("schemabind.toml"), settings);
    let version = env!("CARGO_PKG_VERSION");
    let source =
        format!(r#"{{ version = "{version}", git = "file:///repo", default-features = false }}"#);
    assert_eq!(
        sandbox.read("Cargo.toml"),
        format!(
            "{MANIFEST}schemabind = {source}\n\n[build-dependencies]\nschemabind-codegen = {source}\n\n\
             [dev-dependencies]\nschemabind-testkit = {source}\n"
        )
    );
    assert!(
        sandbox
            .read("build.rs")
            .contains("schemabind_codegen::build();")
    );
    let library = sandbox.read("src/lib.rs");
    assert!(library.starts_with("pub fn feed() {}\n\n///"), "{library}");
    assert!(
        library.ends_with("mod.rs\"));\n}\n\n#[cfg(test)]\nmod tests {}\n"),
        "{library}"
    );
    sandbox.run("check").exits(0);
    sandbox
        .run("init api/My-Pet.schema.json")
        .exits(0)
        .says("Current");
    assert_eq!(sandbox.read("schemabind.toml"), settings);
}

#[test]
fn a_second_run_adds_a_schema_and_the_features_that_it_needs() {
    let sandbox = existing_crate();
    sandbox.run("init").exits(2).says("name a schema");
    sandbox.run("init api/My-Pet.schema.json").exits(0);
    let mine = format!("# Mine.\n{}", sandbox.read("schemabind.toml")).replace('\n', "\r\n");
    sandbox.write("schemabind.toml", &mine);
    let library = sandbox.read("src/lib.rs");

    let schema = "{type: string, format: email, x-rules: [{id: r, expr: isSemver(self)}]}";
    sandbox.write("api/tag.yaml", schema);
    sandbox
        .run("init api/tag.yaml --draft 7")
        .exits(0)
        .says("`schemas::tag`")
        .omits("my_pet");
    let added = "\r\n[schemas.tag]\r\npath = \"api/tag.yaml\"\r\ndraft = \"7\"\r\n";
    assert_eq!(sandbox.read("schemabind.toml"), mine + added);
    assert_eq!(sandbox.read("src/lib.rs"), library);
    let manifest = sandbox.read("Cargo.toml");
    for entry in [
        r#"runtime", default-features = false, features = ["cel", "idna", "semver"] }"#,
        r#"codegen", default-features = false, features = ["cel", "yaml"] }"#,
    ] {
        assert!(manifest.contains(entry), "{manifest}");
    }

    sandbox.write(
        "api/tag.yaml",
        "$ref: http://json-schema.org/draft-07/schema",
    );
    sandbox.run("init").exits(0);
    let manifest = sandbox.read("Cargo.toml");
    assert!(
        manifest.contains(r#"["cel", "yaml", "metaschemas"] }"#),
        "{manifest}"
    );
}

#[test]
fn features_go_into_a_dependency_in_any_spelling() {
    for (before, after) in [
        (
            "schemabind = \"0.2\" # why",
            "schemabind = { version = \"0.2\", features = [\"idna\"] } # why",
        ),
        (
            "schemabind.workspace = true",
            "schemabind.workspace = true\nschemabind.features = [\"idna\"]",
        ),
        (
            "sb = { package = \"schemabind\", features = [\"toml\"] }",
            "sb = { package = \"schemabind\", features = [\"toml\", \"idna\"] }",
        ),
    ] {
        let sandbox = existing_crate();
        sandbox.write("Cargo.toml", &format!("{MANIFEST}{before}\n"));
        sandbox.write("api/mail.json", r#"{"format": "email"}"#);
        sandbox
            .run("init api/mail.json --committed --formats assert --no-tests")
            .exits(0);
        assert_eq!(sandbox.read("Cargo.toml"), format!("{MANIFEST}{after}\n"));
    }
}

#[test]
fn committed_output_needs_no_generator() {
    let sandbox = existing_crate();
    sandbox
        .run("init api/My-Pet.schema.json --committed")
        .exits(0);
    let manifest = sandbox.read("Cargo.toml");
    assert!(
        manifest.contains("runtime\", default-features = false }") && !manifest.contains("codegen"),
        "{manifest}"
    );
    assert!(!sandbox.path("build.rs").exists());
    assert!(
        sandbox
            .read("src/lib.rs")
            .contains("include!(\"../generated/mod.rs\");")
    );
}

#[test]
fn a_kubernetes_resource_can_be_read_from_yaml() {
    let sandbox = existing_crate();
    let definition = "
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        spec:
          group: example.com
          names: {kind: Pen, plural: pens}
          scope: Cluster
          versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]";
    sandbox.write("api/pen.yaml", definition);
    sandbox.run("init api/pen.yaml").exits(0);
    let manifest = sandbox.read("Cargo.toml");
    assert!(manifest.contains(r#""yaml"] }"#), "{manifest}");
}

#[test]
fn leaves_the_users_own_code_to_the_user() {
    let sandbox = existing_crate();
    sandbox.write("build.rs", "fn main() {}");
    sandbox.write("src/lib.rs", "mod schemas;");
    let run = sandbox.run("init api/My-Pet.schema.json").exits(0);
    run.says("call `schemabind_codegen::build();` in build.rs")
        .says("put `include!(");
    assert_eq!(
        [sandbox.read("build.rs"), sandbox.read("src/lib.rs")],
        ["fn main() {}", "mod schemas;"]
    );
}

#[test]
fn every_file_gets_a_module_name_of_its_own() {
    let sandbox = existing_crate();
    let files = [
        "mod.json",
        "3d.json",
        "схема.json",
        "a/pet.json",
        "b/pet.yaml",
        "cat.openapi.yaml",
    ];
    files.iter().for_each(|file| sandbox.write(file, PET));
    sandbox
        .run(&format!("init --committed {}", files.join(" ")))
        .exits(0);
    for module in ["schema_mod", "schema_3d", "schema", "pet", "pet_2", "cat"] {
        assert!(
            sandbox.path(&format!("generated/{module}.rs")).exists(),
            "{module}"
        );
    }
}

#[test]
fn a_wrong_call_changes_nothing() {
    let sandbox = existing_crate();
    sandbox
        .run("init api/pet.json")
        .exits(2)
        .says("api/pet.json");
    assert_eq!(sandbox.read("Cargo.toml"), MANIFEST);
    sandbox.write("Cargo.toml", "[workspace]");
    sandbox
        .run("init api/My-Pet.schema.json")
        .exits(2)
        .says("has no package");
    assert!(!sandbox.path("schemabind.toml").exists());
}

#[test]
fn a_bad_schema_changes_nothing_and_a_second_run_works() {
    for mode in ["", "--committed"] {
        let sandbox = existing_crate();
        sandbox.write("bad.json", r#"{"type": 7}"#);
        sandbox.commit();
        sandbox
            .run(&format!("init bad.json {mode}"))
            .exits(2)
            .says("bad.json:1");
        assert_eq!(sandbox.git("status --short").stdout, "");
        sandbox.write("bad.json", PET);
        sandbox.run(&format!("init bad.json {mode}")).exits(0);
        assert_eq!(sandbox.path("bad.rules.json").exists(), mode.is_empty());
        assert_eq!(sandbox.path("generated").exists(), !mode.is_empty());
        sandbox.run("check").exits(0);
        sandbox.write("bad.json", "{");
        sandbox.run("check").exits(2);
    }
}

#[test]
fn it_suggests_types_for_the_formats_that_occur_and_binds_functions() {
    let sandbox = existing_crate();
    let schema =
        r#"{"type": "string", "format": "ipv4", "x-rules": [{"id": "r", "function": "isOurs"}]}"#;
    sandbox.write("api/address.json", schema);
    sandbox
        .run("init api/address.json")
        .exits(0)
        .says("write `crate::is_ours`")
        .says("[types]");
    let settings = sandbox.read("schemabind.toml");
    assert!(
        settings.ends_with("# [types]\n# ipv4 = \"std::net::Ipv4Addr\"\n"),
        "{settings}"
    );
}

#[test]
fn says_when_a_draft_checks_no_formats() {
    let sandbox = existing_crate();
    sandbox.write("api/mail.json", r#"{"format": "email"}"#);
    sandbox
        .run("init api/mail.json")
        .exits(0)
        .says("`formats = \"assert\"` under `[schemas.mail]`");
}

#[test]
fn a_later_schema_can_go_without_tests() {
    let sandbox = existing_crate();
    sandbox.write("api/b.json", "{}");
    sandbox.run("init api/My-Pet.schema.json").exits(0);
    sandbox.run("init api/b.json --no-tests").exits(0);
    let settings = sandbox.read("schemabind.toml");
    assert!(
        settings.starts_with("tests = true") && settings.ends_with("tests = false\n"),
        "{settings}"
    );
}

#[test]
fn a_description_with_paths_gets_operations_and_their_crate() {
    let sandbox = existing_crate();
    sandbox.write(
        "types.yaml",
        "{openapi: 3.1.0, components: {schemas: {A: {type: string}}}}",
    );
    sandbox.write("calls.yaml", "{openapi: 3.1.0, paths: {/a: {get: {}}}}");
    sandbox.run("init types.yaml --git file:///repo").exits(0);
    assert!(!sandbox.read("Cargo.toml").contains("schemabind-http"));
    sandbox.run("init calls.yaml --git file:///repo").exits(0);
    let settings = sandbox.read("schemabind.toml");
    assert!(
        settings.ends_with("path = \"calls.yaml\"\noperations = true\n"),
        "{settings}"
    );
    assert_eq!(settings.matches("operations").count(), 1);
    assert!(sandbox.read("Cargo.toml").contains("\nschemabind-http = {"));
}

#[test]
fn a_further_crate_comes_from_where_the_runtime_does() {
    let places = [
        (r#""0.3""#, r#"version = "0.3""#),
        (
            r#"{ git = "file:///repo", tag = "v1", features = ["yaml"] }"#,
            r#"git = "file:///repo", tag = "v1""#,
        ),
        (
            r#"{ path = "../ours/runtime/" }"#,
            r#"path = "../ours/testkit""#,
        ),
    ];
    for (runtime, place) in places {
        let sandbox = existing_crate();
        sandbox.write("Cargo.toml", &format!("{MANIFEST}schemabind = {runtime}\n"));
        sandbox.run("init api/My-Pet.schema.json").exits(0);
        let manifest = sandbox.read("Cargo.toml");
        let kit = format!("schemabind-testkit = {{ {place}, default-features = false }}");
        assert!(manifest.contains(&kit), "{manifest}");
    }
}
