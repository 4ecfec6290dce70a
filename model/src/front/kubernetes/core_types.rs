//! Recognises the copies that a definition holds of Kubernetes' own small types.

use crate::graph::CoreType;
use crate::load::Json;

/// The pattern that controller-gen writes for a quantity.
const QUANTITY: &str = r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$";

/// The shape of a Go type. Bounds and rules do not count, since they only refuse values.
enum Shape {
    Scalar(&'static str),
    List(&'static Self),
    Map(&'static Self),
    /// The required properties, and the others.
    Struct(Fields, Fields),
}

type Fields = &'static [(&'static str, Shape)];

const STRING: Shape = Shape::Scalar("string");

const CONDITION: Shape = Shape::Struct(
    &[
        ("lastTransitionTime", STRING),
        ("message", STRING),
        ("reason", STRING),
        ("status", STRING),
        ("type", STRING),
    ],
    &[("observedGeneration", Shape::Scalar("integer"))],
);

const REQUIREMENT: Shape = Shape::Struct(
    &[("key", STRING), ("operator", STRING)],
    &[("values", Shape::List(&STRING))],
);

const LABEL_SELECTOR: Shape = Shape::Struct(
    &[],
    &[
        ("matchExpressions", Shape::List(&REQUIREMENT)),
        ("matchLabels", Shape::Map(&STRING)),
    ],
);

/// The type whose shape `schema` has exactly, if there is one.
pub(super) fn core_type(schema: &Json) -> Option<CoreType> {
    if schema.is_set("x-kubernetes-int-or-string") {
        return Some(match schema.text("pattern") {
            Some(QUANTITY) => CoreType::Quantity,
            _ => CoreType::IntOrString,
        });
    }
    if has_shape(schema, &LABEL_SELECTOR) {
        return Some(CoreType::LabelSelector);
    }
    // A time of any other format might not fit the field.
    let time = || schema.get("properties")?.get("lastTransitionTime");
    let has_time = time().is_some_and(|it| it.text("format") == Some("date-time"));
    (has_time && has_shape(schema, &CONDITION)).then_some(CoreType::Condition)
}

fn has_shape(schema: &Json, shape: &Shape) -> bool {
    // The Go type has no place for a null or an unknown key.
    let holds = |part: Option<&std::sync::Arc<Json>>, shape| {
        part.is_some_and(|it| !it.is_set("nullable") && has_shape(it, shape))
    };
    let is = |name| {
        schema.text("type") == Some(name) && !schema.is_set("x-kubernetes-preserve-unknown-fields")
    };
    match shape {
        Shape::Scalar(name) => is(name),
        Shape::List(item) => is("array") && holds(schema.get("items"), item),
        Shape::Map(value) => is("object") && holds(schema.get("additionalProperties"), value),
        Shape::Struct(required, optional) => {
            let Some(properties) = schema.get("properties") else {
                return false;
            };
            let written = schema.get("required").map_or(&[][..], |it| it.items());
            let is_required = |name| written.iter().any(|it| it.as_str() == Some(name));
            is("object")
                && properties.entries().count() == required.len() + optional.len()
                && required.iter().all(|(name, _)| is_required(*name))
                && (required.iter().chain(*optional))
                    .all(|(name, shape)| holds(properties.get(name), shape))
        }
    }
}
