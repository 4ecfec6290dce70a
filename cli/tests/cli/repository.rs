//! A repository without Rust, from `init` to its hooks.

use crate::sandbox::Sandbox;

const SERVICE: &str =
    r#"{"type": "object", "required": ["port"], "properties": {"port": {"type": "integer"}}}"#;

const PEN: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Pen, plural: pens}
  scope: Cluster
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
";

/// A project whose one schema has `patterns` as its documents.
fn project(patterns: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.write("service.json", SERVICE);
    let settings = format!("[schemas.service]\npath = 'service.json'\ndocuments = [{patterns}]");
    sandbox.write("schemabind.toml", &settings);
    sandbox
}

#[test]
fn init_writes_only_the_settings_and_check_reads_the_schemas() {
    let sandbox = Sandbox::with(&[("service.json", SERVICE), ("crds/pen.yaml", PEN)]);
    sandbox.run("init service.json").exits(0).says("documents");
    sandbox.run_in("crds", "init pen.yaml").exits(0);
    assert_eq!(
        sandbox.read("schemabind.toml").trim(),
        "[schemas.service]\npath = \"service.json\"\n\n[schemas.pen]\npath = \"crds/pen.yaml\""
    );
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
    sandbox.run("check").exits(0).says("can be read");
    sandbox.run("validate").exits(2).says("has `documents`");
    sandbox.write("service.json", r##"{"$ref": "#/nowhere"}"##);
    sandbox.run("check").exits(2).says("service.json:1");
}

#[test]
fn patterns_match_as_in_a_shell() {
    let good = r#"{"port": 1}"#;
    let names = [
        "top.json",
        "data/a.yaml",
        "data/b.jsonc",
        "data/c.conf",
        "data/.hidden.json",
        "data/deep/er/d.yaml",
        "data/deep/er/e.conf",
    ];
    let mut files = Vec::from(names.map(|name| (name, good)));
    files.push(("data/README.md", "# Data"));
    for (patterns, count) in [
        ("'*'", 5),
        ("'*.json'", 1),
        ("'data'", 4),
        ("'data/*.yaml'", 1),
        ("'./data/*.yaml', 'data/a.*'", 1),
        ("'**/*.yaml'", 2),
        ("'data/**/*.conf'", 2),
        ("'data/deep/**'", 1),
        ("'data/c.conf'", 1),
    ] {
        let sandbox = project(patterns, &files);
        for folder in ["", "data/deep"] {
            let run = sandbox.run_in(folder, "validate").exits(0);
            let expected = format!("Validated {count} document");
            assert!(run.stderr.contains(&expected), "{patterns}: {run:?}");
        }
    }
}

#[test]
fn a_pattern_that_matches_nothing_or_is_malformed_is_an_error() {
    let files = [("data/a.yaml", "port: 1")];
    let run = project("'data/*', 'dta/*'", &files).run("validate");
    run.exits(2).says("`dta/*`").says("matches no file");
    let run = project("'data/[a'", &files).run("validate");
    run.exits(2).says("`data/[a`").says("is no pattern");
}

#[cfg(unix)]
#[test]
fn a_pattern_follows_no_link_in_circles() {
    let sandbox = project("'data/**/*.yaml'", &[("data/a/b.yaml", "port: 1")]);
    for link in ["data/a/up", "data/a/again"] {
        std::os::unix::fs::symlink("..", sandbox.path(link)).unwrap();
    }
    sandbox.run("validate").exits(0).says("1 document in");
}

#[test]
fn each_schema_judges_and_replays_only_its_own_documents() {
    let settings = "
        [schemas.service]
        path = 'service.json'
        documents = ['services']
        [schemas.job]
        path = 'jobs.json'
        only = ['#/$defs/job']
        documents = ['jobs']";
    let jobs = format!(r#"{{"$defs": {{"job": {SERVICE}}}}}"#);
    let sandbox = Sandbox::with(&[
        ("schemabind.toml", settings),
        ("service.json", SERVICE),
        ("jobs.json", &jobs),
        ("services/web.yaml", "port: 8080"),
        ("jobs/nightly.yaml", "port: 9090"),
    ]);
    sandbox.commit();
    sandbox
        .run("validate")
        .exits(0)
        .says("`job`")
        .says("`service`");
    let bounded = |schema: &str| schema.replace(r#""integer""#, r#""integer", "maximum": 1024"#);
    for (file, text, broken, spared) in [
        ("service.json", SERVICE, "web.yaml", "nightly.yaml"),
        ("jobs.json", &jobs, "nightly.yaml", "web.yaml"),
    ] {
        sandbox.write(file, &bounded(text));
        for command in ["validate", "diff --against HEAD"] {
            sandbox.run(command).exits(1).says(broken).omits(spared);
        }
        sandbox.write(file, text);
    }
}

#[test]
fn standard_input_is_json_or_yaml() {
    let sandbox = Sandbox::with(&[("service.json", SERVICE)]);
    let pipe = |input| sandbox.pipe(input, "validate service.json -");
    pipe("\u{feff}{\"port\": 1, \"a\": \"\\ud83d\\ude00\"}").exits(0);
    pipe("{port: 1}").exits(0);
    pipe("port: 1\r\n---\r\nport: x\r\n")
        .exits(1)
        .says("<stdin>:3:7")
        .says("2 documents");
    pipe(" \n").exits(2).says("no document");
}

#[test]
fn a_fault_in_jsonc_has_its_place_in_the_file() {
    let text = "{\n  // The port.\n  /* né */ \"port\": \"x\",\n}";
    let sandbox = Sandbox::with(&[
        ("service.json", SERVICE),
        ("a.jsonc", text),
        ("b.json", text),
    ]);
    let run = sandbox.run("validate service.json a.jsonc").exits(1);
    run.says("a.jsonc:3:20: /port").says("/* né */");
    sandbox
        .run("validate service.json b.json")
        .exits(1)
        .says("b.json:2:3");
}

#[test]
fn only_the_hook_passes_manifests_of_other_kinds() {
    let map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
    let sandbox = Sandbox::with(&[("pen.yaml", PEN), ("map.yaml", map)]);
    sandbox.run("validate pen.yaml map.yaml").exits(2);
    let hook = "validate --allow-empty pen.yaml";
    sandbox
        .run(&format!("{hook} map.yaml"))
        .exits(0)
        .says("ConfigMap");
    sandbox.run(&format!("{hook} absent.yaml")).exits(2);
}

#[test]
fn validate_warns_of_a_misspelt_check_but_not_of_style() {
    let schema = r#"{"type": "object", "titel": "A", "nullable": true, "requierd": ["a"]}"#;
    let sandbox = Sandbox::with(&[("s.json", schema), ("a.json", "{}")]);
    let run = sandbox.run("validate s.json a.json").exits(0);
    run.says("`requierd` is no keyword")
        .omits("`titel`")
        .omits("`nullable`");
    sandbox
        .run("generate s.json")
        .says("`titel`")
        .says("`nullable`");
}
