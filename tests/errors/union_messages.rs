//! What a union says of a value that fits none of its branches, or too many.

use crate::unions::{Contact, Source, Step};
use crate::violations;

fn lines<T: schemabind::Contract>(json: &str) -> Vec<String> {
    let line = |violation: schemabind::Violation| {
        format!(
            "{} {}: {}",
            violation.keyword, violation.pointer, violation.message
        )
    };
    violations::<T>(json).into_iter().map(line).collect()
}

#[test]
fn a_failed_branch_leaves_nothing_unevaluated() {
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "name": "J", "cvc": "12345"}"#),
        [r#"maxLength /cvc: "12345" has 5 characters; at most 4 allowed"#]
    );
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "cvc": "12345", "x": 1}"#).len(),
        2
    );
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "cvc": "1", "bank": "b"}"#),
        [r#"unevaluatedProperties /bank: the property "bank" is not allowed here"#]
    );
}

#[test]
fn a_union_of_required_lists_names_all_its_choices() {
    assert_eq!(
        lines::<Step>(r#"{"id": "a"}"#),
        [r#"oneOf : needs the property "uses", "run" or "image" with "tag""#]
    );
    assert_eq!(
        lines::<Step>(r#"{"id": "a", "uses": "x", "run": "y"}"#),
        [
            r#"oneOf : has "uses" as well as "run"; only one of "uses", "run" or "image" with "tag" is allowed"#
        ]
    );
    assert_eq!(
        lines::<Contact>("{}"),
        [r#"anyOf : needs the property "mail" or "phone""#]
    );
}
