//! The rules of docs/types.md, "Names".

use expect_test::{Expect, expect};

use super::items_of;
use crate::Generator;

fn check(schema: &str, expected: Expect) {
    check_with(schema, "", expected);
}

/// In these schemas, `OBJECT` stands for the start of a closed object's keywords.
fn check_with(schema: &str, settings: &str, expected: Expect) {
    let schema = schema.replace(
        "OBJECT",
        "type: object, additionalProperties: false, properties:",
    );
    let items = items_of(&schema, "", settings).unwrap_or_else(|errors| panic!("{errors}"));
    expected.assert_eq(&(items.join("\n") + "\n"));
}

#[test]
fn an_inline_type_takes_a_telling_title_or_its_nearest_property() {
    check(
        "{OBJECT {spec: {OBJECT {
            policies: {type: array, items: {OBJECT {mode: {enum: [a]}}}},
            limits: {type: object, additionalProperties: {enum: [b]}},
            area: {title: Service Area, enum: [c]},
            owners: {type: array, items: {title: The Owner Schema, enum: [d]}},
            kind: {title: What sort of thing it is, enum: [e]}}}}}",
        expect![[r#"
            Doc.spec Option<DocSpec>
            DocKind::E unit
            DocLimit::B unit
            DocMode::A unit
            DocOwner::D unit
            DocPolicy.mode Option<DocMode>
            DocSpec.area Option<ServiceArea>
            DocSpec.kind Option<DocKind>
            DocSpec.limits Option<Map<DocLimit>>
            DocSpec.owners Option<Vec<DocOwner>>
            DocSpec.policies Option<Vec<DocPolicy>>
            ServiceArea::C unit
        "#]],
    );
}

#[test]
fn a_property_goes_before_a_title_in_another_script() {
    check(
        "{OBJECT {state: {title: 状态, enum: [a]}, цвет: {title: Окраска, enum: [b]}}}",
        expect![[r#"
            Doc.state Option<DocState>
            Doc.tsvet Option<Okraska>
            DocState::A unit
            Okraska::B unit
        "#]],
    );
}

#[test]
fn a_long_name_drops_its_owner_if_the_property_explains_itself() {
    check(
        "{OBJECT {
            disallowSpacesInsideParenthesizedExpression: {enum: [a]},
            useTabsInEachFile: {enum: [b]}}}",
        expect![[r#"
            DisallowSpacesInsideParenthesizedExpression::A unit
            Doc.disallow_spaces_inside_parenthesized_expression Option<DisallowSpacesInsideParenthesizedExpression>
            Doc.use_tabs_in_each_file Option<DocUseTabsInEachFile>
            DocUseTabsInEachFile::B unit
        "#]],
    );
}

#[test]
fn the_deeper_place_gives_way_and_equals_both_do() {
    check(
        "{OBJECT {
            parentRefs: {type: array, items: {enum: [a]}},
            status: {OBJECT {parents: {type: array, items: {OBJECT {parentRef: {enum: [b]}}}}}},
            left: {OBJECT {mode: {enum: [c]}}},
            right: {OBJECT {mode: {enum: [d]}}}}}",
        expect![[r#"
            Doc.left Option<DocLeft>
            Doc.parent_refs Option<Vec<DocParentRef>>
            Doc.right Option<DocRight>
            Doc.status Option<DocStatus>
            DocLeft.mode Option<DocLeftMode>
            DocLeftMode::C unit
            DocParent.parent_ref Option<DocStatusParentRef>
            DocParentRef::A unit
            DocRight.mode Option<DocRightMode>
            DocRightMode::D unit
            DocStatus.parents Option<Vec<DocParent>>
            DocStatusParentRef::B unit
        "#]],
    );
}

#[test]
fn the_types_of_one_property_differ_by_a_suffix() {
    check(
        "{OBJECT {step: {oneOf: [
            {OBJECT {run: {type: string}}},
            {type: array, items: {enum: [a]}}]}}}",
        expect![[r#"
            Doc.step Option<DocStep>
            DocStep::Array (Vec<DocStepItem>)
            DocStep::Object (DocStepObject)
            DocStepItem::A unit
            DocStepObject.run Option<String>
        "#]],
    );
}

const TWINS: &str = "{OBJECT {
    a: {OBJECT {x: {description: One., enum: [p]}, first: {title: User, enum: [u]}}},
    b: {OBJECT {x: {description: Two., enum: [p]}, second: {title: User, enum: [u]}, y: {enum: [p]}}}},
    $defs: {other: {OBJECT {x: {enum: [p]}}}}}";

#[test]
fn twins_need_one_title_or_one_property_in_one_definition() {
    check(
        TWINS,
        expect![[r#"
        Doc.a Option<DocA>
        Doc.b Option<DocB>
        DocA.first Option<User>
        DocA.x Option<DocX>
        DocB.second Option<User>
        DocB.x Option<DocX>
        DocB.y Option<DocY>
        DocX::P unit
        DocY::P unit
        Other.x Option<OtherX>
        OtherX::P unit
        User::U unit
    "#]],
    );
}

#[test]
fn an_override_renames_all_twins_and_two_part_them() {
    let overrides = "[schemas.schema.overrides]
        '#/properties/b/properties/x'.name = 'Both'
        '#/properties/a/properties/first'.name = 'First'
        '#/properties/b/properties/second'.name = 'Second'";
    check_with(
        TWINS,
        overrides,
        expect![[r#"
        Both::P unit
        Doc.a Option<DocA>
        Doc.b Option<DocB>
        DocA.first Option<First>
        DocA.x Option<Both>
        DocB.second Option<Second>
        DocB.x Option<Both>
        DocB.y Option<DocY>
        DocY::P unit
        First::U unit
        Other.x Option<OtherX>
        OtherX::P unit
        Second::U unit
    "#]],
    );
}

#[test]
fn no_variant_is_numbered() {
    check(
        "{anyOf: [
            {$ref: '#/$defs/choice'}, {$ref: '#/$defs/text'},
            {type: array, items: {type: string}}, {type: array, items: {type: boolean}},
            {enum: [0, 1], x-enum-varnames: [Park, DRIVE_ON]}],
          $defs: {
            choice: {required: [type], OBJECT {type: {const: string}, n: {type: boolean}}},
            text: {required: [type], OBJECT {type: {const: string}}}}}",
        expect![[r#"
            Choice.n Option<bool>
            Doc::BooleanArray (Vec<bool>)
            Doc::Choice (Choice)
            Doc::DriveOn unit
            Doc::Park unit
            Doc::StringArray (Vec<String>)
            Doc::Text (Text)
        "#]],
    );
}

#[test]
fn a_root_of_only_definitions_needs_a_name_to_get_a_type() {
    let schema = "$defs: {id: {type: integer}}";
    check(
        schema,
        expect![[r#"
        Id struct(i64)
    "#]],
    );
    check_with(
        schema,
        "name = 'Any'",
        expect![[r#"
        Any struct(Value)
        Id struct(i64)
    "#]],
    );
}

#[test]
fn a_variant_drops_a_long_start_that_it_shares_with_its_enum() {
    check(
        "{$defs: {
            ChatRoomEventPayload: {oneOf: [{$ref: '#/$defs/ChatRoomEventJoin'}, {$ref: '#/$defs/ChatRoomNote'}]},
            ChatRoomEventJoin: {OBJECT {a: {type: boolean}}},
            ChatRoomNote: {OBJECT {b: {type: boolean}}}}}",
        expect![[r#"
            ChatRoomEventJoin.a Option<bool>
            ChatRoomEventPayload::ChatRoomNote (ChatRoomNote)
            ChatRoomEventPayload::Join (ChatRoomEventJoin)
            ChatRoomNote.b Option<bool>
        "#]],
    );
}

#[test]
fn a_root_is_named_without_the_extension_of_its_file() {
    for file in ["tide.jsonc", "tide.JSON", "tide.Schema.YML"] {
        let output = Generator::for_schema(file).generate_from(&[(file, r#"{"type": "boolean"}"#)]);
        assert!(
            output.unwrap().text().contains("pub struct Tide("),
            "{file}"
        );
    }
}

#[test]
fn a_schema_that_relaxes_its_base_gives_no_second_type_for_it() {
    check(
        "{openapi: 3.0.3, components: {schemas: {
            Base: {required: [id], properties: {id: {type: string}, mode: {enum: [a]}}},
            Draft: {allOf: [{$ref: '#/components/schemas/Base'}, {properties: {id: {readOnly: true}}}]},
            Shelf: {OBJECT {draft: {$ref: '#/components/schemas/Draft'}}}}}}",
        expect![[r#"
            Base.extra Map<Value>
            Base.id String
            Base.mode Option<BaseMode>
            BaseMode::A unit
            Draft.extra Map<Value>
            Draft.id Option<String>
            Draft.mode Option<BaseMode>
            Shelf.draft Option<Draft>
        "#]],
    );
}
