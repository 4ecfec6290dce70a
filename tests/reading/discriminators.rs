//! A discriminator chooses the branch, in a union and in a hierarchy.

use crate::settings::only;
use crate::{Read, description, read, read_one, schema};

fn api(schemas: &str) -> Read {
    read_one(&description("3.2.0", schemas))
}

const BOATS: &str =
    "Sail: {properties: {masts: {type: integer}}}, Motor: {properties: {power: {type: integer}}}";
const BRANCHES: &str = "oneOf: [{$ref: '@Sail'}, {$ref: '@Motor'}]";

#[test]
fn a_tag_is_in_the_mapping_or_is_the_name() {
    for target in ["@Motor", "Motor"] {
        let found = api(&format!(
            "{BOATS}, Boat: {{{BRANCHES}, discriminator: {{propertyName: k, mapping: {{engine: '{target}'}}}}}}"
        ));
        found.defines(
            "Boat",
            &[
                r#"{"k":"engine","masts":"x"}"#,
                r#"{"k":"Sail","power":"x"}"#,
            ],
            &[
                r#"{"k":"engine","power":"x"}"#,
                r#"{"k":"Motor"}"#,
                r#"{"k":"raft"}"#,
                "{}",
                "1",
            ],
        );
        found.defines("Motor", &["{}", r#"{"k":"raft"}"#], &[]);
    }
}

#[test]
fn a_default_mapping_takes_missing_and_unknown_tags() {
    api(&format!(
        "{BOATS}, Boat: {{{BRANCHES}, discriminator: {{propertyName: k, defaultMapping: Sail}}}}"
    ))
    .defines(
        "Boat",
        &["{}", r#"{"k":"raft"}"#, r#"{"k":"Motor","masts":"x"}"#],
        &[r#"{"masts":"x"}"#, r#"{"k":"Motor","power":"x"}"#],
    );
}

#[test]
fn a_missing_tag_goes_to_the_default_mapping_alone() {
    api("
        A: {properties: {k: {const: a}}},
        B: {required: [b]},
        U: {oneOf: [{$ref: '@A'}, {$ref: '@B'}], discriminator: {propertyName: k, defaultMapping: B}}")
    .defines("U", &[r#"{"k":"a"}"#, r#"{"b":1}"#], &["{}"]);
}

#[test]
fn branches_may_list_their_tags_share_them_or_have_none() {
    api("
        A: {properties: {k: {const: same}}},
        B: {required: [k], properties: {k: {enum: [same]}}},
        C: {required: [k], properties: {k: {const: deep}}},
        Inner: {oneOf: [{$ref: '@B'}, {$ref: '@C'}]},
        Text: {type: string},
        U: {oneOf: [{$ref: '@A'}, {$ref: '@Inner'}, {$ref: '@Text'}], discriminator: {propertyName: k}}")
    .defines("U", &[r#"{"k":"same"}"#, r#"{"k":"deep"}"#, r#""a""#, "{}"], &[r#"{"k":"A"}"#, r#"{"k":"Inner"}"#]);
}

#[test]
fn a_tag_need_not_be_a_string() {
    api("
        A: {properties: {k: {type: boolean}, a: {type: string}}},
        B: {properties: {k: {type: boolean}}},
        U: {oneOf: [{$ref: '@A'}, {$ref: '@B'}], discriminator: {propertyName: k, mapping: {'true': A, 'false': B}}}")
    .defines("U", &[r#"{"k":false,"a":1}"#], &[r#"{"k":true,"a":1}"#]);
}

const CHILDREN: &str = "
    Cat: {allOf: [{$ref: '@Pet'}, {properties: {lives: {type: integer}}}]},
    Dog: {allOf: [{$ref: '@Pet'}, {properties: {bark: {type: string}}}]},
    Pup: {allOf: [{$ref: '@Dog'}, {required: [age]}]}";

#[test]
fn a_parent_stands_for_its_descendants_and_itself() {
    let text = description(
        "3.0.3",
        &format!("Pet: {{required: [name], discriminator: {{propertyName: k}}}}, {CHILDREN}"),
    );
    // Under `only`, nothing refers to the children.
    for found in [read_one(&text), only(&text, "/components/schemas/Pet")] {
        assert_eq!(found.said, "");
        found.defines(
            "Pet",
            &[
                r#"{"k":"Pet","name":1}"#,
                r#"{"k":"Dog","name":1,"lives":"x"}"#,
                r#"{"k":"Pup","name":1,"age":1}"#,
            ],
            &[
                r#"{"k":"Cat","name":1,"lives":"x"}"#,
                r#"{"k":"Cat"}"#,
                r#"{"k":"Pup","name":1}"#,
                r#"{"k":"Eel","name":1}"#,
            ],
        );
    }
    read_one(&text).defines("Cat", &[r#"{"name":1}"#], &["{}"]);
}

#[test]
fn a_child_may_name_its_parent_in_a_nested_all_of() {
    let found = api("
        Pet: {discriminator: {propertyName: k}},
        Cat: {allOf: [{allOf: [{$ref: '@Pet'}]}, {required: [lives]}]}");
    for name in ["Pet", "Cat"] {
        found.defines(name, &[r#"{"k":"Cat","lives":9}"#], &[r#"{"k":"Cat"}"#]);
    }
}

#[test]
fn the_mapping_of_a_parent_may_name_a_schema_that_is_no_child() {
    api(&format!("Pet: {{discriminator: {{propertyName: k, mapping: {{eel: Eel}}}}}}, Eel: {{required: [volts]}}, {CHILDREN}"))
        .defines("Pet", &[r#"{"k":"eel","volts":1}"#, r#"{"k":"Cat"}"#], &[r#"{"k":"eel"}"#]);
}

#[test]
fn an_inherited_list_of_tags_is_divided_by_name() {
    api(&format!("Pet: {{properties: {{k: {{enum: [Cat, Dog, Pup]}}}}, discriminator: {{propertyName: k}}}}, {CHILDREN}")).defines(
        "Pet",
        &[r#"{"k":"Cat","bark":1}"#],
        &[r#"{"k":"Dog","bark":1}"#, r#"{"k":"Pet"}"#],
    );
}

#[test]
fn a_parent_may_list_its_children_without_making_a_cycle() {
    let found = api(&format!(
        "Pet: {{required: [name], oneOf: [{{$ref: '@Cat'}}, {{$ref: '@Dog'}}], discriminator: {{propertyName: k}}}}, {CHILDREN}"
    ));
    assert_eq!(found.said, "");
    found.defines(
        "Pet",
        &[r#"{"k":"Cat","name":1}"#],
        &[r#"{"k":"Cat"}"#, r#"{"k":"Pet","name":1}"#],
    );
}

#[test]
fn a_hierarchy_may_span_files_and_be_swagger() {
    let files = [
        (
            "api.yaml",
            "{swagger: '2.0', definitions: {Pet: {$ref: pet.yaml}, Cat: {$ref: cat.yaml, description: A cat.}}}",
        ),
        ("pet.yaml", "{type: object, discriminator: k}"),
        (
            "cat.yaml",
            "{allOf: [{$ref: pet.yaml}], required: [lives], x-discriminator-value: cat}",
        ),
    ];
    read([schema("api.yaml")], &files).defines(
        "Pet",
        &[r#"{"k":"cat","lives":9}"#, r#"{"k":"Pet"}"#],
        &[r#"{"k":"cat"}"#],
    );
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let found = api("Pet: {type: object, discriminator: {propertyName: k, mapping: {a: Nowhere}}}");
    found.defines("Pet", &[r#"{"k":"any"}"#], &[]);
    found.says("without `oneOf`, `anyOf` or children");
    found.says("leads nowhere");
}
