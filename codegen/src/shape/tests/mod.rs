//! What the types look like. That they are exact and lossless is tested in `tests/conformance`.

mod growth;
mod names;
mod settings;

use expect_test::{Expect, expect};
use serde_json::{Value, json};

use crate::Generator;

/// Each type, field and variant by its path, with its Rust type.
fn items(schema: &Value) -> Vec<String> {
    items_of(&schema.to_string(), "", "").unwrap_or_else(|errors| panic!("{errors}"))
}

/// The same for a schema in YAML, which may refer to `common.yaml`, with further `settings` for it.
fn items_of(schema: &str, common: &str, settings: &str) -> Result<Vec<String>, String> {
    let settings = format!("[schemas.schema]\npath = 'doc.yaml'\n{settings}");
    let files = [
        ("a.toml", &*settings),
        ("doc.yaml", schema),
        ("common.yaml", common),
    ];
    let api = Generator::for_project_in("a.toml", &files).and_then(|it| it.api(&files));
    let items = api.map_err(|error| error.to_string())?.items.into_iter();
    let shown = items.filter(|(path, item)| {
        !(path.ends_with("()")
            || path.ends_with("::ALL")
            || ["impl", "struct", "enum", "with fields"].contains(&&*item.signature))
    });
    Ok(shown
        .map(|(path, item)| {
            format!(
                "{} {}",
                &path["schema::".len()..],
                item.signature.replace("schemabind::", "")
            )
        })
        .collect())
}

fn check(schema: Value, expected: Expect) {
    expected.assert_eq(&(items(&schema).join("\n") + "\n"));
}

fn closed(properties: Value) -> Value {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

#[test]
fn scalars_take_the_type_that_their_bounds_call_for() {
    let mut schema = closed(json!({
        "any": {}, "byte": {"type": "integer", "minimum": 0, "exclusiveMaximum": 256}, "count": {"type": "integer", "minimum": 0},
        "fixed": {"const": 1}, "gone": false, "id": {"$ref": "#/$defs/id"}, "maybe": {"type": ["number", "null"]},
        "nullable": {"anyOf": [{"$ref": "#/$defs/plain"}, {"type": "null"}]}, "either": {"type": ["string", "boolean"]},
    }));
    schema["required"] = json!(["fixed", "nullable", "id"]);
    schema["$defs"] =
        json!({"id": {"type": "string", "minLength": 1}, "plain": {"type": "string"}});
    check(
        schema,
        expect![[r#"
            BooleanOrString::Boolean (bool)
            BooleanOrString::String (String)
            Doc.any Option<Value>
            Doc.byte Option<u8>
            Doc.count Option<u64>
            Doc.either Option<BooleanOrString>
            Doc.id Id
            Doc.maybe Maybe<Number>
            Doc.nullable Option<Plain>
            Id checked string
            Plain struct(String)
        "#]],
    );
}

#[test]
fn open_objects_keep_every_key() {
    let patterns = json!({"^x-": {"type": "string"}, "^[0-9]+$": {"type": "boolean"}});
    let properties = json!({"extra": {"type": "object"}, "env": {"type": "object", "additionalProperties": {"type": "string"}}});
    check(
        json!({"type": "object", "properties": properties, "patternProperties": patterns}),
        expect![[r#"
            Doc.entries Map<bool>
            Doc.env Option<Map<String>>
            Doc.extra Option<Map<Value>>
            Doc.extra_properties Map<Value>
            Doc.x_entries Map<String>
        "#]],
    );
}

#[test]
fn variants_are_named_after_tag_reference_title_key_or_type() {
    let tagged = |tag: &str| closed(json!({"on": {"const": tag}}));
    let keyed = json!({"type": "object", "required": ["path"], "additionalProperties": false, "properties": {"path": {"type": "string"}}});
    let branches = json!([
        tagged("push"), tagged("pull"), {"$ref": "#/$defs/Result"}, {"title": "Pair", "type": "array", "prefixItems": [{}, {}], "items": false, "minItems": 2},
        keyed, {"enum": ["all", "<="]}, {"type": "string"}, {"type": "integer"}, {"type": "number"},
    ]);
    check(
        json!({"anyOf": branches, "$defs": {"Result": closed(json!({"ok": {"type": "boolean"}}))}}),
        expect![[r#"
            Doc::All unit
            Doc::LessEqual unit
            Doc::Number (Number)
            Doc::Other (String)
            Doc::Pair (Pair)
            Doc::Path (DocPath)
            Doc::Pull (DocPull)
            Doc::Push (DocPush)
            Doc::Result (ResultType)
            DocPath.path String
            DocPull.on Option<DocPullOn>
            DocPullOn::Pull unit
            DocPush.on Option<DocPushOn>
            DocPushOn::Push unit
            Pair struct(Value, Value)
            ResultType.ok Option<bool>
        "#]],
    );
}

#[test]
fn a_variant_does_not_repeat_the_name_of_its_enum() {
    let schema = json!({"oneOf": [{"$ref": "#/$defs/docGit"}, {"type": "boolean"}], "$defs": {"docGit": {"type": "string", "minLength": 1}}});
    check(
        schema,
        expect![[r#"
        Doc::Boolean (bool)
        Doc::Git (DocGit)
        DocGit checked string
    "#]],
    );
}

#[test]
fn shared_properties_stay_on_the_struct() {
    let mut schema = closed(
        json!({"id": {"type": "string"}, "type": {"type": "string"}, "side": {"type": "number"}}),
    );
    schema["required"] = json!(["type"]);
    schema["oneOf"] = json!([
        {"required": ["side"], "properties": {"type": {"enum": ["square", "cube"]}}},
        {"properties": {"type": {"const": "dot"}, "side": false}},
    ]);
    check(
        schema,
        expect![[r#"
        Doc.id Option<String>
        Doc.kind DocKind
        DocKind::Cube.side Number
        DocKind::Dot unit
        DocKind::Square.side Number
    "#]],
    );
}

#[test]
fn all_of_merges_and_conditions_add_optional_fields() {
    let base = json!({"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "parent": {"$ref": "#"}}});
    let schema = json!({
        "allOf": [{"$ref": "#/$defs/base"}], "unevaluatedProperties": false, "$defs": {"base": base},
        "if": {"required": ["parent"]}, "then": {"properties": {"depth": {"type": "integer"}}},
    });
    check(
        schema,
        expect![[r#"
        Base.extra Map<Value>
        Base.name String
        Base.parent Option<Doc>
        Doc.depth Option<i64>
        Doc.name String
        Doc.parent Option<Box<Doc>>
    "#]],
    );
}

#[test]
fn an_edit_renames_nothing_elsewhere() {
    let inner = || closed(json!({"mode": {"enum": ["a", "b"]}}));
    let before = closed(json!({"build": inner(), "id": {"type": "string"}, "test": inner()}));
    let mut after = before.clone();
    after["properties"]["@id"] = inner();
    after["properties"]["align"] = inner();
    after["$defs"] = json!({"build": inner(), "mode": inner()});
    let after = items(&after);
    let lost: Vec<_> = items(&before)
        .into_iter()
        .filter(|item| !after.contains(item))
        .collect();
    assert_eq!(lost, [""; 0]);
}

#[test]
fn a_title_names_the_data_and_not_its_file() {
    let mut schema = closed(json!({"id": {"type": "string"}}));
    schema["title"] = "Docker Bake JSON Schema".into();
    assert_eq!(items(&schema), ["DockerBake.id Option<String>"]);
}

#[test]
fn merging_unions_stays_within_a_budget() {
    let branch = |union: usize, branch: usize| json!({"required": [format!("p{union}_{branch}")], "properties": {format!("p{union}_{branch}"): {"type": "string"}}});
    let unions: Vec<_> = (0..30).map(|union| json!({"oneOf": (0..4).map(|number| branch(union, number)).collect::<Vec<_>>()})).collect();
    let count = items(&json!({"type": "object", "allOf": unions})).len();
    assert!(count < 6_000, "{count}");
}
