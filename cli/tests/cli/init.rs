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
    let settings = "draft = \"7\"\n\n[schemas.my_pet]\npath = \"api/My-Pet.schema.json\"\n";
    assert_eq!(sandbox.read("schemabind.toml"), settings);
    let version = env!("CARGO_PKG_VERSION");
    let source = format!(r#"{{ version = "{version}", git = "file:///repo" }}"#);
    assert_eq!(
        sandbox.read("Cargo.toml"),
        format!(
            "{MANIFEST}schemabind = {source}\n\n[build-dependencies]\nschemabind-codegen = {source}\n"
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
        .exits(2)
        .says("already there")
        .says("`[schemas.MODULE]`");
}

#[test]
fn committed_output_needs_no_generator() {
    let sandbox = existing_crate();
    sandbox
        .run("init api/My-Pet.schema.json --committed")
        .exits(0);
    let manifest = sandbox.read("Cargo.toml");
    assert!(
        manifest.contains("runtime\" }") && !manifest.contains("codegen"),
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
    assert!(
        manifest.contains(r#"runtime", features = ["yaml"] }"#),
        "{manifest}"
    );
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
