//! API descriptions.

use schemabind_codegen::Generator;
use schemabind_testkit::{Agreement, Comparison, Direction, Sampler, Schema, Verdict};
use serde_json::{Value, json};

use crate::schema;

fn description() -> Value {
    let body = |schema: Value| json!({"description": "", "content": {"application/json": {"schema": schema}}});
    let text = json!({"type": "string", "maxLength": 5});
    let pet = json!({"$ref": "#/components/schemas/Pet"});
    json!({
        "openapi": "3.0.3", "info": {"title": "Pets", "version": "1"},
        "paths": {
            "/notes/{id}": {
                "parameters": [{"in": "path", "name": "id", "required": true, "schema": text}],
                "put": {
                    "parameters": [{"in": "query", "name": "tag", "schema": text}],
                    "requestBody": body(text.clone()),
                    "responses": {"200": body(text.clone()), "404": body(text.clone())}
                },
                "delete": {"responses": {"204": {"description": ""}}}
            },
            "/pets": {"post": {"requestBody": body(pet.clone()), "responses": {"200": body(pet)}}}
        },
        "components": {"schemas": {"Pet": {
            "type": "object", "required": ["id"],
            "properties": {"id": {"type": "integer", "readOnly": true}, "name": {"type": "string", "nullable": true}}
        }}}
    })
}

/// The description with the value at `pointer` set, or removed if that is null.
fn edited(pointer: &str, value: Value) -> Value {
    let mut description = description();
    let (holder, key) = pointer.rsplit_once('/').unwrap();
    let members = description
        .pointer_mut(holder)
        .unwrap()
        .as_object_mut()
        .unwrap();
    members.insert(key.to_owned(), value);
    members.retain(|_, value| !value.is_null());
    description
}

/// The messages of the findings that fail a run.
fn breaks(old: &Value, new: &Value, direction: Direction) -> Vec<String> {
    let findings = Comparison::new(&schema(old), &schema(new))
        .direction(direction)
        .documents();
    let failing = findings
        .into_iter()
        .filter(|it| it.verdict != Verdict::Compatible && !it.strict_only);
    failing
        .map(|it| format!("{}: {}", it.schema.unwrap_or_default(), it.message))
        .collect()
}

const PUT: &str = "/paths/~1notes~1{id}/put";
const BOUND: &str = "content/application~1json/schema/maxLength";

#[test]
fn a_request_may_accept_more_and_a_response_may_send_less() {
    for (pointer, message, breaking, harmless) in [
        (format!("{PUT}/requestBody/{BOUND}"), "request", 4, 6),
        (
            format!("{PUT}/parameters/0/schema/maxLength"),
            "query",
            4,
            6,
        ),
        (
            "/paths/~1notes~1{id}/parameters/0/schema/maxLength".to_owned(),
            "path parameter 1",
            4,
            6,
        ),
        (format!("{PUT}/responses/200/{BOUND}"), "response 200", 6, 4),
    ] {
        let [breaking, harmless] = [breaking, harmless].map(|most| edited(&pointer, json!(most)));
        let found = breaks(&description(), &breaking, Direction::Backward);
        assert!(
            matches!(&found[..], [only] if only.contains(&format!("/notes/{{id}}, {message}: "))),
            "{found:?}"
        );
        assert_eq!(
            breaks(&description(), &harmless, Direction::Backward),
            [""; 0]
        );
        assert_eq!(
            breaks(&description(), &breaking, Direction::Forward),
            [""; 0]
        );
        assert_eq!(
            breaks(&description(), &harmless, Direction::Forward).len(),
            1
        );
    }
}

#[test]
fn what_callers_rely_on_must_stay() {
    let header =
        json!([{"in": "header", "name": "X-Key", "required": true, "schema": {"type": "string"}}]);
    // Each edit has what it breaks, and what it breaks to undo it.
    let edits: [(&str, Value, [&[&str]; 2]); 6] = [
        (
            "/paths/~1notes~1{id}/delete",
            Value::Null,
            [&["the operation `DELETE /notes/{id}` was removed"], &[]],
        ),
        (
            &format!("{PUT}/responses/200"),
            Value::Null,
            [&["the status `200` was removed"], &[]],
        ),
        (
            &format!("{PUT}/requestBody/required"),
            json!(true),
            [&["the request body became required"], &[]],
        ),
        (
            &format!("{PUT}/parameters"),
            header,
            [
                &[
                    "the query parameter `tag` was removed",
                    "the required header `X-Key` was added",
                ],
                &["the header `X-Key` was removed"],
            ],
        ),
        (
            &format!("{PUT}/parameters"),
            Value::Null,
            [&["the query parameter `tag` was removed"], &[]],
        ),
        (&format!("{PUT}/responses/404"), Value::Null, [&[], &[]]),
    ];
    for (pointer, value, expected) in edits {
        let (old, new) = (description(), edited(pointer, value));
        let found = [(&old, &new), (&new, &old)].map(|(from, to)| {
            let all = breaks(from, to, Direction::Backward).into_iter();
            Vec::from_iter(all.map(|it| it.split_once(": ").unwrap().1.to_owned()))
        });
        assert_eq!(found, expected, "{pointer}");
    }
    let renamed = description()
        .to_string()
        .replace("{id}", "{key}")
        .replace(r#""name":"id""#, r#""name":"key""#);
    assert_eq!(
        breaks(
            &description(),
            &serde_json::from_str(&renamed).unwrap(),
            Direction::Both
        ),
        [""; 0]
    );
}

#[test]
fn a_read_only_property_counts_in_responses_alone() {
    let optional = edited("/components/schemas/Pet/required", Value::Null);
    assert_eq!(
        breaks(&description(), &optional, Direction::Backward),
        ["POST /pets, response 200: the response may now lack the property `id`"]
    );
    assert_eq!(
        breaks(&optional, &description(), Direction::Backward),
        [""; 0]
    );
    let grown = edited(
        "/components/schemas/Pet/properties/born",
        json!({"type": "string", "readOnly": true}),
    );
    assert_eq!(breaks(&description(), &grown, Direction::Backward), [""; 0]);
}

#[test]
fn the_judge_reads_what_the_front_end_made() {
    let name = schema(&description())
        .at("/components/schemas/Pet/properties/name")
        .unwrap();
    let agreement = Agreement::new(Sampler::new(&name));
    agreement.serde::<Option<String>>().unwrap();
    let failure = agreement.serde::<String>().unwrap_err();
    assert_eq!(failure.document, Some(schemabind::Value::Null), "{failure}");
}

#[test]
fn components_in_files_of_their_own_go_by_their_names() {
    let load = |name: &str, age: &str| {
        let api = "{openapi: 3.0.3, components: {schemas: {Name: {$ref: name.yaml}, Age: {$ref: age.yaml}}}}";
        let files = [("api.yaml", api), ("name.yaml", name), ("age.yaml", age)];
        Schema::load(&Generator::for_schema("api.yaml"), &files).unwrap()
    };
    let old = load("type: string", "type: integer");
    assert!(!old.has_root());

    let new = load(
        "{type: string, maxLength: 1}",
        "{type: integer, minimum: 0}",
    );
    let broken = |old: &Schema, new: &Schema| {
        let findings = Comparison::new(old, new).documents();
        let shown = findings.into_iter().filter(|it| it.witness.is_some());
        let mut broken: Vec<_> = shown.map(|it| (it.schema, it.pointer)).collect();
        broken.sort();
        broken
    };
    let at = |name: Option<&str>, pointer: &str| (name.map(str::to_owned), pointer.to_owned());
    assert_eq!(
        broken(&old, &new),
        [at(Some("Age"), "/minimum"), at(Some("Name"), "/maxLength")]
    );

    let [old, new] = [old, new].map(|it| it.at("/components/schemas/Name").unwrap());
    assert_eq!(broken(&old, &new), [at(None, "/maxLength")]);
}

#[test]
fn a_break_in_one_file_does_not_hide_that_in_its_namesake() {
    let load = |part: &str| {
        let whole = "properties: {a: {$ref: a/index.yaml}, b: {$ref: b/index.yaml}}";
        let files = [
            ("whole.yaml", whole),
            ("a/index.yaml", part),
            ("b/index.yaml", part),
        ];
        Schema::load(&Generator::for_schema("whole.yaml"), &files).unwrap()
    };
    let findings = Comparison::new(&load("maxLength: 2"), &load("maxLength: 1")).documents();
    let files: Vec<_> = findings.iter().map(|it| it.file.as_str()).collect();
    assert_eq!(files, ["a/index.yaml", "b/index.yaml"]);
}
