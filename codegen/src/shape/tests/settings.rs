//! What overrides and settings do to types, and what the generator says to those that cannot work.

use expect_test::expect;

use super::items_of;

const SCHEMA: &str = "
type: object
additionalProperties: false
properties:
  next: {$ref: '#'}
  price: {$ref: 'common.yaml#/$defs/price'}
  state: {enum: [open]}
  label: {type: string, format: uuid}";

const COMMON: &str =
    "$defs: {price: {type: object, additionalProperties: false, properties: {n: {type: integer}}}}";

#[test]
fn an_override_reaches_into_a_referenced_file() {
    let settings = "[schemas.schema.overrides]
        'common.yaml#/$defs/price'.name = 'Result'
        './common.yaml#/$defs/price/properties/n'.field = 'cents'
        '#/properties/state'.boxed = true";
    let items = items_of(SCHEMA, COMMON, settings).unwrap();
    expect![[r#"
        Doc.label Option<String>
        Doc.next Option<Box<Doc>>
        Doc.price Option<Result>
        Doc.state Option<Box<DocState>>
        DocState::Open unit
        Result.cents Option<i64>"#]]
    .assert_eq(&items.join("\n"));
}

#[test]
fn an_extern_file_gets_no_types() {
    let items = items_of(SCHEMA, COMMON, "extern.'common.yaml' = 'shop::common'").unwrap();
    assert!(
        items.contains(&"Doc.price Option<shop::common::Price>".to_owned()),
        "{items:?}"
    );
    assert!(!items.iter().any(|item| item.starts_with("Price")));
}

#[test]
fn what_cannot_work_is_an_error_at_its_line() {
    for (setting, message) in [
        (
            "overrides.'#/properties/next'.boxed = false",
            "the type would hold itself",
        ),
        (
            "overrides.'#/properties/state/enum/0'.boxed = true",
            "does not become a field or variant",
        ),
        (
            "overrides.'#'.derives = ['Copy']",
            "`Doc` cannot derive `Copy`",
        ),
        (
            "overrides.'#/properties/state'.derives = ['Default']",
            "cannot derive `Default`",
        ),
        (
            "overrides.'#/properties/state'.derives = ['clap::Args']",
            "cannot derive `clap::Args`",
        ),
        (
            "overrides.'#'.attributes = ['serde(default)']",
            "serde impls are not derived",
        ),
        (
            "overrides.'#/properties/state'.name = 'Price'\noverrides.'#'.name = 'Price'",
            "two different types",
        ),
        (
            "overrides.'#/properties/lable'.field = 'a'",
            "did you mean `/properties/label`",
        ),
        (
            "overrides.'other.yaml#'.name = 'A'",
            "does not refer to `other.yaml`",
        ),
        (
            "overrides.'#/properties/label'.rust-type = 'bool'",
            "cannot be read from a JSON string",
        ),
        (
            "overrides.'#/properties/label'.rust-type = '&str'",
            "owns its data",
        ),
        ("types.uuid = 'Option<Uuid>'", "`Uuid` needs its whole path"),
        (
            "types.uuid = 'Vec<u8>'",
            "cannot be read from a JSON string",
        ),
        (
            "types.number = 'uuid::Uuid'",
            "cannot be read from a JSON number",
        ),
        (
            "extern.'other.yaml' = 'a::b'",
            "no schema refers to `other.yaml`",
        ),
    ] {
        let errors = items_of(SCHEMA, COMMON, setting).expect_err(setting);
        assert!(
            errors.contains(message) && errors.contains("--> a.toml:"),
            "{setting}\n{errors}"
        );
    }
}
