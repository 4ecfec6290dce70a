//! Other people's files: overlays, examples, `only`, and the slips that they come with.

use crate::sandbox::Sandbox;

const API: &str = "\
openapi: 3.0.3
info: {title: Lockers, version: '1'}
paths:
  /locker:
    get:
      operationId: getLocker
      responses: {'200': {description: It., content: {application/json: {schema: {$ref: '#/components/schemas/Locker'}, examples: {a: {$ref: '#/components/examples/high'}}}}}}
  /labels:
    get:
      tags: [labels]
      responses: {'200': {description: All., content: {application/json: {schema: {$ref: '#/components/schemas/Labels'}}}}}
components:
  examples:
    high: {value: {floor: top}}
  schemas:
    Labels: {type: object, required: ['/^[a-z]+$/', en], additionalProperties: {type: string}, example: {en: Tea}}
    Locker: {type: object, properties: {$ref: 'parts.yaml#/place', own: {type: boolean}}}
";

const PARTS: &str = "\
place:
  floor: {type: integer}
  own: {type: string}
  lock: {type: string, x-extensible-enum: [key, {value: pin, description: Four digits.}]}
  state: {type: string, enum: [f, t], x-enum-descriptions: [Nobody rents it., Somebody does.]}
  size: {type: string, enum: [s, l], x-ms-enum: {name: DoorSize, values: [{value: l, name: Large, description: For skis.}]}}
";

fn vendor() -> Sandbox {
    Sandbox::with(&[("api.yaml", API), ("parts.yaml", PARTS)])
}

fn with_overlay(actions: &str) -> Sandbox {
    let sandbox = vendor();
    sandbox.write("o.yaml", &format!("overlay: 1.1.0\nactions:\n{actions}"));
    sandbox
}

#[test]
fn examples_are_judged_where_they_are_written() {
    let sandbox = vendor();
    let run = sandbox.run("validate api.yaml --examples").exits(1);
    run.says("api.yaml:14:27")
        .says("api.yaml:16:")
        .says("2 examples: 2 invalid");
    sandbox.write("bare.json", r#"{"type": "string"}"#);
    sandbox
        .run("validate bare.json --examples")
        .exits(2)
        .says("no example");
}

#[test]
fn init_reports_refused_examples_with_the_setting_that_helps() {
    let sandbox = vendor();
    sandbox.write("Cargo.toml", "[package]\nname = \"a\"\n");
    sandbox
        .run("init api.yaml")
        .exits(0)
        .says("`overlays`")
        .says("refuses 2 of its 2 examples");
    sandbox.write("day.json", r#"{"format": "date", "examples": ["soon"]}"#);
    sandbox
        .run("init day.json --draft 7")
        .exits(0)
        .says("`formats = \"annotate\"`");
}

#[test]
fn an_overlay_removes_updates_and_copies() {
    let sandbox = with_overlay(
        "- {target: \"$..required[?search(@, 'a-z')]\", remove: true}
- {target: $.components.examples.high.value.floor, update: 3}
- {target: $.components.schemas, update: {Tags: {required: [nb]}}}
- {target: $.components.schemas.Tags, copy: $.components.schemas.Labels}
- {target: $.components.schemas.Tags.required, update: sv}
- {target: $.components.schemas.Tags.example, remove: true}
- {target: $.components.schemas.Gone, remove: true}",
    );
    let run = sandbox
        .run("validate api.yaml --examples --overlay o.yaml")
        .exits(0);
    run.says("matches nothing").says("o.yaml:9");
    let tags = "validate api.yaml tags.json --at /components/schemas/Tags --overlay o.yaml";
    sandbox.write("tags.json", r#"{"nb": "", "en": "", "sv": ""}"#);
    sandbox.run(tags).exits(0);
    sandbox.write("tags.json", "{}");
    sandbox
        .run(tags)
        .exits(1)
        .says("\"nb\"")
        .says("\"en\"")
        .says("\"sv\"");
}

#[test]
fn a_fault_in_an_overlay_points_into_it() {
    for (action, message) in [
        (
            "{target: $.components.schemas.Labels, update: {maxProperties: few}}",
            "whole number",
        ),
        ("{target: $.paths./locker, remove: true}", "not a JSONPath"),
        ("{target: $, remove: true}", "cannot be removed"),
        ("{target: $.info, update: {title: [a]}}", "another sort"),
        ("{target: $.info, copy: $.paths.*}", "matches 2"),
        ("{target: $.info, updat: {}}", "did you mean `update`"),
    ] {
        let sandbox = with_overlay(&format!("- {action}"));
        sandbox
            .run("generate api.yaml --overlay o.yaml")
            .exits(2)
            .says(message)
            .says("o.yaml:3");
    }
    let doubling = "- {target: $.x, update: {a: {}, b: {}}}\n- {target: $.x.*, copy: $.x}\n";
    let sandbox = with_overlay(&format!(
        "- {{target: $, update: {{x: {{}}}}}}\n{}",
        doubling.repeat(40)
    ));
    sandbox.write("o.yaml", &sandbox.read("o.yaml").replace("$.x.*", "$.x..*"));
    sandbox
        .run("generate api.yaml --overlay o.yaml")
        .exits(2)
        .says("too large");
}

#[test]
fn only_takes_operation_ids_and_tags() {
    let sandbox = vendor();
    let has = |choice: &str| {
        sandbox
            .run(&format!("generate api.yaml --only {choice} --out a.rs"))
            .exits(0);
        ["pub struct Locker ", "pub struct Labels "].map(|it| sandbox.read("a.rs").contains(it))
    };
    assert_eq!(has("getLocker"), [true, false]);
    assert_eq!(has("tag:labels"), [false, true]);
    sandbox
        .run("generate api.yaml --only getLockr")
        .exits(2)
        .says("did you mean `getLocker`");
}

#[test]
fn a_table_of_properties_may_be_a_reference_and_enums_have_their_extensions() {
    let sandbox = vendor();
    let run = sandbox.run("generate api.yaml").exits(0);
    let run = run
        .says("pub floor: Option<i64>")
        .says("pub own: Option<bool>");
    let run = run
        .says("/// Four digits.")
        .says("Other(String)")
        .says("/// Nobody rents it.");
    run.says("pub enum DoorSize")
        .says("/// For skis.")
        .says("    Large,");
    sandbox.write("loop.json", r##"{"properties": {"$ref": "#/properties"}}"##);
    sandbox.run("generate loop.json").exits(2).says("lead back");
}

#[test]
fn what_cannot_be_read_says_how_to_go_on() {
    let sandbox = Sandbox::with(&[
        (
            "events.yaml",
            "asyncapi: 3.0.0\ncomponents: {schemas: {Door: {type: string}}}",
        ),
        ("top.json", r#"{"$ref": "/common-parts/id.json"}"#),
        ("common-parts/id.json", r#"{"type": "string"}"#),
    ]);
    sandbox
        .run("generate events.yaml")
        .exits(2)
        .says("AsyncAPI");
    sandbox
        .run("generate events.yaml --only /components/schemas/Door")
        .exits(0);
    sandbox
        .run("generate top.json")
        .exits(2)
        .says("`/common-parts/id.json`")
        .says("--map file:///=DIR");
    sandbox.run("generate top.json --map file:///=.").exits(0);
}

#[test]
fn one_identifier_in_two_files_is_an_error_only_where_it_is_used() {
    let file = |kind| {
        format!(
            r##"{{"$id": "urn:a", "$ref": "#/$defs/a", "$defs": {{"a": {{"type": "{kind}"}}}}}}"##
        )
    };
    let sandbox = Sandbox::with(&[("a.json", &file("string")), ("b.json", &file("integer"))]);
    sandbox.write(
        "both.json",
        r#"{"anyOf": [{"$ref": "a.json"}, {"$ref": "b.json"}]}"#,
    );
    sandbox
        .run("generate both.json")
        .exits(0)
        .says("warning: `urn:a` names two");
    sandbox.write(
        "both.json",
        r#"{"anyOf": [{"$ref": "a.json"}, {"$ref": "b.json"}, {"$ref": "urn:a"}]}"#,
    );
    sandbox
        .run("generate both.json")
        .exits(2)
        .says("error: `urn:a` names two");
}

#[test]
fn a_rule_that_reads_an_optional_field_unguarded_gets_a_warning() {
    let job = |rule| {
        format!("properties: {{wait: {{type: integer}}}}\nx-rules: [{{id: r, expr: '{rule}'}}]")
    };
    let sandbox = Sandbox::with(&[("job.yaml", &job("self.wait > 0"))]);
    sandbox
        .run("generate job.yaml")
        .exits(0)
        .says("`wait` may be absent");
    for guarded in [
        "!has(self.wait) || self.wait > 0",
        "self.?wait.orValue(1) > 0",
    ] {
        sandbox.write("job.yaml", &job(guarded));
        assert!(
            !sandbox
                .run("generate job.yaml")
                .exits(0)
                .stderr
                .contains("warning")
        );
    }
}
