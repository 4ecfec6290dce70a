use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const RANGE: &str = "\
type: object
required: [low, high]
properties: {low: {type: integer}, high: {type: integer}}
x-rules:
  - {id: low-fits, expr: self.low <= self.high, at: /low}
  - {id: narrow, expr: self.high - self.low < 100, severity: warning}
";

fn ranges(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::with(&[&[("range.yaml", RANGE)], files].concat())
}

/// The file, line, column and keyword of each violation.
fn places(stdout: &str) -> Vec<String> {
    let output: Value = serde_json::from_str(stdout).unwrap();
    let place = |it: &Value| {
        format!(
            "{}:{}:{} {}",
            it["file"], it["line"], it["column"], it["keyword"]
        )
        .replace('"', "")
    };
    output["violations"]
        .as_array()
        .unwrap()
        .iter()
        .map(place)
        .collect()
}

#[test]
fn every_syntax_is_read_with_its_positions() {
    let sandbox = ranges(&[
        ("d/a.JSON", "\u{feff}{\"low\": 1,\r\n \"high\": null}"),
        (
            "d/b.yml",
            "---\n---\nlow: 1\nhigh: 2\n---\n# second\nhigh: 2\nlow: 3\n",
        ),
        ("d/c.toml", "high = 2\nlow = \"one\"\n"),
        (
            "d/deep/e.jsonl",
            "{\"low\": 1, \"high\": 2}\r\n\r\n{\"low\": 1}\r\n{]\n{\"low\": 1, \"high\": 2}",
        ),
        ("d/notes.txt", "no document"),
        ("d/.git/x.json", "0"),
    ]);
    let run = sandbox
        .run("validate range.yaml d --format json")
        .exits(1)
        .says("8 documents in 4 files: 5 invalid");
    assert_eq!(
        places(&run.stdout),
        [
            "d/a.JSON:2:10 type",
            "d/b.yml:8:6 low-fits",
            "d/c.toml:2:7 type",
            "d/deep/e.jsonl:3:1 required",
            "d/deep/e.jsonl:4:2 json"
        ]
    );
}

#[test]
fn text_shows_the_source_line() {
    let sandbox = ranges(&[("a.jsonl", "\n{\"low\": \"\u{202e}\", \"high\": 2}\n")]);
    let run = sandbox.run("validate range.yaml a.jsonl").exits(1);
    let lines: Vec<_> = run.stdout.lines().skip(1).collect();
    assert_eq!(
        lines,
        [
            r#"    2 | {"low": "\u{202e}", "high": 2}"#,
            "      |         ^"
        ]
    );
}

#[test]
fn an_annotation_stays_on_one_line() {
    let sandbox = Sandbox::with(&[
        ("s.json", r#"{"additionalProperties": false}"#),
        ("a,b.json", "{\"\\n::error::%\": 1}"),
    ]);
    let run = sandbox
        .run("validate s.json a,b.json --format github")
        .exits(1);
    assert!(
        run.stdout
            .starts_with("::error file=a%2Cb.json,line=1,col=18,title="),
        "{run:?}"
    );
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn a_warning_is_shown_and_does_not_fail() {
    let sandbox = ranges(&[("a.json", r#"{"low": 1, "high": 200}"#)]);
    sandbox
        .run("validate range.yaml a.json")
        .exits(0)
        .says("warning: a.json:1:1")
        .says("narrow");
    let run = sandbox
        .run("validate range.yaml a.json --format json")
        .exits(0)
        .says("narrow");
    assert!(places(&run.stdout).is_empty());
}

#[test]
fn a_run_that_judges_nothing_does_not_pass() {
    let sandbox = ranges(&[
        ("empty/blank.jsonl", "\n"),
        ("defs.json", r#"{"$defs": {"n": {"type": "null"}}}"#),
        ("one.json", "1"),
    ]);
    sandbox
        .run("validate range.yaml empty")
        .exits(2)
        .says("no document");
    sandbox
        .run("validate defs.json one.json")
        .exits(2)
        .says("--at");
    sandbox
        .run("validate defs.json one.json --at /$defs/n")
        .exits(1);
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let sandbox = ranges(&[("b.json", "{}")]);
    sandbox
        .run("validate range.yaml absent.json b.json")
        .exits(2)
        .says("absent.json")
        .says("b.json:1:1");
}

#[test]
fn the_schema_is_no_document_of_its_folder() {
    let sandbox = ranges(&[("a.json", r#"{"low": 1, "high": 2}"#)]);
    sandbox
        .run("validate range.yaml .")
        .exits(0)
        .says("1 document in 1 file");
}

#[test]
fn many_records_keep_their_order_and_lines() {
    let record = |n: usize| {
        json!({"low": if n.is_multiple_of(1000) { 3 } else { 1 }, "high": 2}).to_string() + "\n"
    };
    let sandbox = ranges(&[("a.jsonl", &(1..=10_000).map(record).collect::<String>())]);
    let run = sandbox
        .run("validate range.yaml a.jsonl --format json")
        .exits(1)
        .says("10000 documents in 1 file:");
    let lines: Vec<_> = places(&run.stdout)
        .iter()
        .map(|place| place.split(':').nth(1).unwrap().to_owned())
        .collect();
    assert_eq!(
        lines,
        (1..=10).map(|n| format!("{n}000")).collect::<Vec<_>>()
    );
}

#[test]
fn no_line_shows_a_secret() {
    let schema = "properties: {user: {type: integer}, key: {format: password, minLength: 9}}";
    let sandbox = Sandbox::with(&[
        ("s.yaml", schema),
        ("a.json", r#"{"user": "kim", "key": "sesame"}"#),
        ("b.json", r#"{"key": "sesame" ]"#),
    ]);
    sandbox
        .run("validate s.yaml a.json b.json")
        .exits(1)
        .says("kim")
        .says("/key")
        .omits("sesame");
}

#[test]
fn rules_see_the_context_and_the_old_document_or_are_named_as_skipped() {
    let schema = "\
type: object
required: [count]
properties: {count: {type: integer}}
x-context: {type: object, required: [most], properties: {most: {type: integer}}}
x-rules:
  - {id: capped, expr: self.count <= context.most}
  - {id: grows, expr: self.count >= oldSelf.count}
  - {id: native, function: audit}
";
    let sandbox = Sandbox::with(&[
        ("s.yaml", schema),
        ("a.json", r#"{"count": 5}"#),
        ("context.toml", "most = 4"),
        ("old.yaml", "count: 6"),
    ]);
    sandbox
        .run("validate s.yaml a.json")
        .exits(0)
        .says("`capped`")
        .says("`grows`")
        .says("`native`");
    sandbox
        .run("validate s.yaml a.json --context context.toml")
        .exits(1)
        .says("[capped");
    sandbox
        .run("validate s.yaml a.json --old old.yaml")
        .exits(1)
        .says("[grows");
    sandbox
        .run("validate s.yaml a.json --context old.yaml")
        .exits(2)
        .says("most");
}

fn definition(kind: &str, spec: &str) -> String {
    let plural = kind.to_lowercase() + "s";
    format!(
        "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: {plural}.example.com}}
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: {kind}, plural: {plural}}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {spec}
"
    )
}

fn manifest(api_version: &str, kind: &str, name: &str, spec: &str) -> String {
    format!(
        "---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n"
    )
}

#[test]
fn each_manifest_is_judged_by_the_definition_of_its_kind() {
    let disk = definition(
        "Disk",
        "{type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}",
    );
    let label = definition("Label", "{type: string}");
    let good = [
        manifest("example.com/v1", "Disk", "a", "1"),
        manifest("example.com/v1", "Disk", "b", "1"),
        manifest("example.com/v1", "Label", "a", "text"),
        manifest("apps/v1", "Deployment", "a", "{}"),
    ];
    let bad = [
        manifest("example.com/v1", "Label", "a", "1"),
        manifest("example.com/v2", "Disk", "a", "1"),
        "---\nspec: 1\n".to_owned(),
    ];
    let sandbox = Sandbox::with(&[
        ("both.yaml", &format!("{disk}---\n{label}")),
        ("crds/disk.yaml", &disk),
        ("crds/label.yaml", &label),
        ("good.yaml", &good.concat()),
        ("bad.yaml", &bad.concat()),
        ("other.yaml", &good[3]),
        ("old.yaml", &manifest("example.com/v1", "Disk", "b", "2")),
    ]);
    for crds in ["both.yaml", "crds"] {
        let run = |arguments| sandbox.run(&format!("validate {crds} {arguments}"));
        run("good.yaml")
            .exits(0)
            .says("3 documents")
            .says("apps/v1 Deployment");
        run("bad.yaml")
            .exits(1)
            .says("3 invalid")
            .says("bad.yaml:5:7: /spec")
            .says("bad.yaml:7:13: /apiVersion");
        run("other.yaml").exits(2).says("no document");
        run("good.yaml --old old.yaml")
            .exits(1)
            .says("1 invalid")
            .says("good.yaml:10:7: /spec");
    }
}

#[test]
fn a_manifest_gets_the_verdict_of_kubectl() {
    let disk = definition("Disk", "{type: integer, maximum: 0644}").replace(
        "      schema:\n",
        "      subresources: {status: {}}\n      schema:\n",
    ) + "            status: {type: object, required: [used], properties: {used: {type: integer}}}\n";
    let other = manifest("v1", "ConfigMap", "a", "{}");
    let sandbox = Sandbox::with(&[
        ("crds/disk.yaml", &disk),
        ("crds/policy.yaml", &other.repeat(2)),
        ("good.yaml", &manifest("example.com/v1", "Disk", "a", "420")),
    ]);
    let disk =
        |rest| format!("{{apiVersion: example.com/v1, kind: Disk, metadata: {{name: a}}, {rest}}}");
    let list = |item| {
        format!(
            "apiVersion: v1\nkind: List\nitems:\n- {}\n- {item}",
            disk("")
        )
    };
    for (text, code, said) in [
        (disk("spec: 421"), 1, "/spec"),
        (disk("spec: , status: {used: much}"), 0, "2 documents"),
        (disk("status: {usde: 1}"), 1, "did you mean \"used\""),
        (
            list(disk("status: {}, spec: 421")),
            1,
            "m.yaml:5:83: /items/1/spec",
        ),
        (
            list(list("{}".to_owned()).replace('\n', "\n  ")),
            1,
            "/items/1/items/1",
        ),
        (manifest("example.com/v1", "Disks", "a", "1"), 1, "/kind"),
        (
            manifest("exmaple.com/v1", "Disk", "a", "1"),
            1,
            "/apiVersion",
        ),
        (manifest("v1", "Disk", "a", "1"), 1, "/apiVersion"),
        (
            manifest("other.org/v1", "Disk", "a", "1"),
            0,
            "no definition for other.org/v1 Disk",
        ),
    ] {
        sandbox.write("m.yaml", &text);
        sandbox
            .run("validate crds good.yaml m.yaml")
            .exits(code)
            .says(said);
    }
}

const ACCOUNT: &str = "\
type: object
properties:
  id: {type: integer, readOnly: true}
  day: {$ref: 'https://example.com/day.yaml'}
";

fn accounts(schemas: &str) -> Sandbox {
    let settings =
        format!("formats = 'assert'\nmap = {{'https://example.com/' = 'vendor'}}\n{schemas}");
    Sandbox::with(&[
        ("api/schemabind.toml", &settings),
        ("api/schemas/account.yaml", ACCOUNT),
        ("api/vendor/day.yaml", "{type: string, format: date}"),
        ("bad-day.json", r#"{"day": "soon"}"#),
        ("with-id.json", r#"{"id": 1}"#),
    ])
}

#[test]
fn a_schema_is_read_with_the_settings_of_the_project_that_lists_it() {
    for listed in ["schemas/account.yaml", "schemas"] {
        let sandbox = accounts(&format!("[schemas.account]\npath = '{listed}'"));
        let command = "validate api/schemas/account.yaml bad-day.json";
        let run = sandbox.run(command).exits(1).says("[format at");
        run.says("the settings of `account`");
        sandbox
            .run(&format!("{command} --formats annotate"))
            .exits(0);
        sandbox.run("sample api/schemas/account.yaml").exits(0);
        // The project does not list this one, so its formats are not checked.
        sandbox.write("day.json", r#""soon""#);
        let run = sandbox.run("validate api/vendor/day.yaml day.json");
        run.exits(0).omits("the settings of");
    }
}

#[test]
fn a_schema_that_is_listed_with_two_meanings_needs_a_choice() {
    let listing = |direction| {
        format!("[schemas.{direction}]\npath = 'schemas/account.yaml'\ndirection = '{direction}'\n")
    };
    let sandbox = accounts(&(listing("request") + &listing("response")));
    let run = |more| {
        sandbox.run(&format!(
            "validate api/schemas/account.yaml with-id.json {more}"
        ))
    };
    run("").exits(2).says("as `request` and as `response`");
    run("--module request").exits(1).says("/id");
    run("--module response").exits(0);
    run("--module other").exits(2).says("lists it as `other`");
}

#[test]
fn an_empty_yaml_file_is_null() {
    for text in ["", "# nothing yet\n---\n"] {
        let run = ranges(&[("empty.yaml", text)]).run("validate range.yaml empty.yaml");
        run.exits(1)
            .says("empty.yaml:1:1: expected an object, found null");
    }
}

#[test]
fn a_file_without_a_document_gets_a_warning() {
    let record = "{\"low\": 1, \"high\": 2}\n";
    let sandbox = ranges(&[
        ("d/blank.jsonl", "\n\n"),
        // The end of this file comes in a piece of its own.
        ("d/full.jsonl", &record.repeat(256)),
    ]);
    let run = sandbox.run("validate range.yaml d").exits(0);
    run.says("no document in d/blank.jsonl").omits("full.jsonl");
}

#[test]
fn a_manifest_and_the_one_that_it_replaces_are_read_as_kubectl_reads_them() {
    let spec = "{type: integer, enum: [420], x-kubernetes-validations: [{rule: self == oldSelf}]}";
    let mode = manifest("example.com/v1", "Mode", "a", "0644");
    let sandbox = Sandbox::with(&[
        ("crd.yaml", &definition("Mode", spec)),
        ("new.yaml", &mode),
        ("old.yaml", &mode),
    ]);
    sandbox
        .run("validate crd.yaml new.yaml --old old.yaml")
        .exits(0);
}

#[test]
#[cfg(unix)]
fn a_folder_search_reads_each_file_once_and_waits_for_none() {
    let range = r#"{"low": 2, "high": 1}"#;
    let sandbox = ranges(&[
        ("d/b/x.json", range),
        ("d/c/y.json", range),
        ("far/z.json", range),
    ]);
    let links = [
        ("b", "d/a"),
        ("../c", "d/b/c"),
        ("..", "d/c/up"),
        ("b/x.json", "d/a.json"),
        ("../far", "d/far"),
        ("../far", "d/far2"),
        ("nothing", "d/dangling"),
    ];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo")
        .arg(sandbox.path("d/pipe.json"))
        .status();
    assert!(made.unwrap().success());

    let run = sandbox.run("validate range.yaml d --format json");
    assert!(
        run.stderr.contains("d/pipe.json is skipped"),
        "{}",
        run.stderr
    );
    let files = ["d/b/x.json", "d/c/y.json", "d/far/z.json"];
    assert_eq!(
        places(&run.stdout),
        files.map(|file| format!("{file}:1:9 low-fits"))
    );

    // The same holds for a folder of schemas, where each file gives a module.
    let run = sandbox.run("generate d --out all.rs");
    assert!(
        run.stderr.contains("pipe.json is skipped"),
        "{}",
        run.stderr
    );
    let code = sandbox.read("all.rs");
    for (module, count) in [("b", 1), ("c", 1), ("far", 1), ("far2", 0), ("up", 0)] {
        assert_eq!(
            code.matches(&format!("pub mod {module} ")).count(),
            count,
            "{module}"
        );
    }
}
