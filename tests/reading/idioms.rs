//! What has only one possible meaning is read so, and nothing passes in silence.

use crate::{read, read_one, schema};

#[test]
fn each_idiom_has_its_meaning_and_a_warning() {
    let draft_4 = "$schema: 'http://json-schema.org/draft-04/schema#'";
    let cases = [
        (
            "{minimum: 0, exclusiveMinimum: true}",
            "1",
            "0",
            "as in draft 4",
        ),
        (
            &format!("{{{draft_4}, exclusiveMaximum: 5}}"),
            "4",
            "5",
            "as in draft 6",
        ),
        (
            "{items: [{type: string}], additionalItems: false}",
            r#"["a"]"#,
            r#"["a",1]"#,
            "`prefixItems`",
        ),
        (
            "{properties: {a: {required: true}, b: {required: false}}}",
            r#"{"a":1}"#,
            "{}",
            "as in draft 3",
        ),
        (
            "{type: array, items: {$ref: '#/'}}",
            "[[]]",
            "[1]",
            "`#/` is read as `#`",
        ),
        (
            "{type: string, description: null}",
            r#""a""#,
            "1",
            "`description` is not a string",
        ),
        (
            "{type: object, properties: null}",
            "{}",
            "1",
            "`properties` is empty",
        ),
        ("{type: [string, null]}", "null", "1", "put it in quotes"),
        (
            "{type: number, maximum: 1.79769313486232E+308, minimum: -.inf}",
            "1e308",
            "[]",
            "`maximum` lies beyond every number",
        ),
        (
            "{type: string, nullable: true}",
            r#""a""#,
            "null",
            "`nullable` has no effect outside OpenAPI",
        ),
        (
            &format!(
                "{{{draft_4}, $ref: '#/definitions/s', maxLength: 1, definitions: {{s: {{type: string}}}}}}"
            ),
            r#""ab""#,
            "1",
            "`maxLength` has no effect beside `$ref`",
        ),
    ];
    for (text, valid, invalid, warning) in cases {
        let found = read_one(text);
        found.judges(found.root(0), &[valid], &[invalid]);
        found.says(warning);
    }
}

#[test]
fn one_warning_counts_all_places_of_its_kind() {
    let properties: String = (0..600)
        .map(|at| format!("  p{at}: {{title: {at}}}\n"))
        .collect();
    let found = read_one(&format!("properties:\n{properties}"));
    assert_eq!(found.said.matches("warning").count(), 1);
    found.says("(600 places)");
    found.says("also at doc.yaml:3:15");
}

#[test]
fn an_empty_union_in_a_description_is_absent() {
    let schemas = "A: {type: string, oneOf: [], allOf: [], x-example: a}";
    let found = read_one(&crate::description("3.0.3", schemas));
    found.defines("A", &[r#""a""#], &["1"]);
    found.says("`oneOf` is empty");
    assert!(!found.said.contains("`x-example`"));
    read_one("oneOf: []").fails_with("at least one schema");
}

#[test]
fn what_tools_write_into_descriptions_is_read_with_a_warning() {
    for (schema, valid, invalid, warning) in [
        ("{type: null}", "null", "1", "put it in quotes"),
        (
            "{type: object, properties: []}",
            "{}",
            "1",
            "`properties` is empty",
        ),
        (
            "{type: string, enum: null, maxLength: null, items: null}",
            r#""a""#,
            "1",
            "`enum` is empty",
        ),
        (
            "{items: {type: file}}",
            r#"["a"]"#,
            "1",
            "`file` belongs to Swagger 2.0",
        ),
    ] {
        let found = read_one(&crate::description("3.1.0", &format!("A: {schema}")));
        found.defines("A", &[valid], &[invalid]);
        found.says(warning);
        read_one(schema).fails_with("must be");
    }
    read_one(&crate::description("3.1.0", "A: {const: null}")).defines("A", &["null"], &["1"]);
    read_one("minimum: .inf").fails_with("`minimum` must be");
}

#[test]
fn hyper_schema_and_draft_5_are_their_drafts() {
    for path in ["draft-04/hyper-schema#", "draft-05/schema"] {
        let found = read_one(&format!(
            "{{$schema: 'http://json-schema.org/{path}', type: integer}}"
        ));
        // Only draft 4 takes `1.0` for no integer.
        found.judges(found.root(0), &["1"], &["1.0"]);
    }
}

#[test]
fn comments_and_trailing_commas_need_no_warning() {
    let found = read(
        [schema("a.json")],
        &[("a.json", "// A text.\n{\"type\": /* ! */ \"string\",}")],
    );
    assert_eq!(found.said, "");
    found.judges(found.root(0), &[r#""a""#], &["1"]);
}

#[test]
fn what_json_cannot_hold_is_an_error_only_where_it_is_used() {
    for value in [
        ".inf",
        "1e999",
        "!custom 1",
        "{[1]: 2}",
        "0x52908400098527886E0F7030069857D2E4169EE7",
    ] {
        assert_eq!(
            read_one(&format!(
                "{{type: string, example: {value}, examples: [{value}]}}"
            ))
            .said,
            ""
        );
        read_one(&format!("{{enum: [1, {value}]}}")).fails_with("`enum` must be");
    }
}

#[test]
fn a_file_that_describes_nothing_gets_a_warning() {
    read_one("{name: shop, version: 1.0.0}").says("describes nothing");
    read_one("{openapi: 3.1.0, info: {}}").says("has no schemas");
    assert_eq!(read_one("{}").said, "");
}
