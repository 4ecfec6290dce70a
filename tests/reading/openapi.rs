//! The schemas of an API description.

use crate::{description, read, read_one, schema};

#[test]
fn nullable_admits_null_wherever_it_stands() {
    let beside = [
        "type: string",
        "enum: [a]",
        "const: a",
        "$ref: '@Text'",
        "allOf: [{$ref: '@Text'}]",
        "anyOf: [{$ref: '@Text'}]",
        "oneOf: [{$ref: '@Text'}, {type: 'null'}, {type: [array, 'null']}]",
        "not: {type: [integer, 'null']}",
    ];
    for version in ["3.0.3", "3.1.0"] {
        for keywords in beside {
            let schemas = format!("Text: {{type: string}}, A: {{nullable: true, {keywords}}}");
            let api = read_one(&description(version, &schemas));
            api.defines("A", &["null", r#""a""#], &["1"]);
            api.defines("Text", &[], &["null"]);
        }
    }
    let apart = "Text: {type: string}, A: {allOf: [{$ref: '@Text'}, {nullable: true}]}, B: {nullable: true, properties: {a: {}}}";
    let api = read_one(&description("3.0.3", apart));
    api.defines("A", &["null"], &["1"]);
    api.defines("B", &["null", "{}"], &["1"]);
}

#[test]
fn an_integer_format_bounds_the_value() {
    let schemas = "
        A: {type: integer, format: int8},
        B: {type: integer, format: uint64},
        C: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true, maximum: 1e12},
        D: {type: number, format: int32}";
    let api = read_one(&description("3.0.3", schemas));
    assert_eq!(api.said, "");
    api.defines("A", &["-128", "127"], &["-129", "128"]);
    api.defines(
        "B",
        &["0", "18446744073709551615"],
        &["-1", "18446744073709551616"],
    );
    api.defines("C", &["1", "2147483647"], &["0", "2147483648"]);
    api.defines("D", &["0.5", "1e12"], &[]);
}

#[test]
fn formats_and_siblings_of_a_reference_go_by_version() {
    let schemas = "Id: {type: string, format: uuid}, Text: {type: string}, Short: {$ref: '@Text', maxLength: 1}";
    let early = read_one(&description("3.0.3", schemas));
    early.defines("Id", &[], &[r#""a""#]);
    early.defines("Short", &[r#""ab""#], &[]);
    early.says("`maxLength` has no effect beside `$ref`");
    let late = read_one(&description("3.2.0", schemas));
    late.defines("Id", &[r#""a""#], &[]);
    late.defines("Short", &[], &[r#""ab""#]);
    read_one(&description("4.0.0", schemas)).fails_with("OpenAPI 4.0.0 is not a version");
}

#[test]
fn a_description_and_each_schema_may_choose_a_draft() {
    let api = read_one(
        "
openapi: 3.1.0
jsonSchemaDialect: 'http://json-schema.org/draft-07/schema#'
components:
  schemas:
    Old: {format: date, nullable: true, type: string}
    New: {$schema: 'https://spec.openapis.org/oas/3.1/dialect/base', format: date}
",
    );
    api.defines("Old", &["null"], &[r#""a""#]);
    api.defines("New", &[r#""a""#], &[]);
}

#[test]
fn identifiers_count_anywhere_in_a_description() {
    let api = "
openapi: 3.2.0
$self: https://example.com/v1/api
paths:
  /a: {get: {responses: {'200': {headers: {H: {schema: {$anchor: count, type: integer}}}}}}}
  /b: {get: {parameters: [{in: header, name: h, schema: {$id: text, type: string}}]}}
components:
  schemas:
    A: {$ref: '#count'}
    B: {$ref: 'https://example.com/v1/text'}
    C: {$id: c, items: {$ref: '#/components/schemas/A'}}
    D: {$ref: 'https://example.com/v1/api#/components/schemas/A'}
    Tree: {$recursiveAnchor: true, items: {$recursiveRef: '#'}}
";
    let api = read_one(api);
    api.defines("A", &["1"], &[r#""a""#]);
    api.defines("B", &[r#""a""#], &["1"]);
    api.defines("C", &["[1]"], &["[[]]"]);
    api.defines("D", &["1"], &["[]"]);
    api.defines("Tree", &["[[]]"], &["[1]"]);
}

#[test]
fn the_dialect_goes_with_the_description_across_files() {
    let api = description("3.0.3", "Name: {$ref: 'parts/text.yaml'}");
    let files = [
        ("api.yaml", &*api),
        ("parts/text.yaml", "{type: string, nullable: true}"),
        (
            "plain.yaml",
            "items: {$ref: 'api.yaml#/components/schemas/Name'}",
        ),
    ];
    read([schema("api.yaml")], &files).defines("Name", &["null"], &["1"]);
    let plain = read([schema("plain.yaml")], &files);
    plain.judges(plain.root(0), &["[null]", "1"], &["[1]"]);
}
