//! Keywords that are not as their dialect wants them, but can mean only one thing.
//!
//! Each is read with that meaning, and gets a warning. Equal warnings are shown once, with a count.

use crate::dialect::{self, Dialect, Flavor};
use crate::graph::{Draft, Place};
use crate::load::{Json, JsonValue, Member};
use crate::report::{Diagnostic, closest};

/// The warning for a keyword of the dialect that is written in another dialect's way.
pub(super) fn warning(
    dialect: Dialect,
    keyword: &str,
    value: &Json,
    place: &Place,
) -> Option<Diagnostic> {
    let is_flag = value.as_bool().is_some();
    let has_flags = dialect.draft == Draft::V4
        || dialect.is_early_openapi()
        || dialect.flavor == Flavor::Kubernetes;
    let message = match keyword {
        "exclusiveMinimum" | "exclusiveMaximum" if is_flag && !has_flags => {
            format!("`{keyword}` is a number in this dialect; true or false is read as in draft 4")
        }
        "exclusiveMinimum" | "exclusiveMaximum" if value.as_neighbours().is_some() && has_flags => {
            format!("`{keyword}` is true or false in this dialect; a number is read as in draft 6")
        }
        "items" if value.as_array().is_some() && dialect.draft == Draft::V2020 => {
            "`items` is one schema in this dialect; a list is read as `prefixItems`".to_owned()
        }
        "required" if is_flag && is_property(place) => {
            "`required` is a list in this dialect; true on a property is read as in draft 3"
                .to_owned()
        }
        "required" if is_flag => {
            "`required` as true or false has no effect except on a property".to_owned()
        }
        _ if is_blank(dialect, keyword, value) => format!("`{keyword}` is empty and has no effect"),
        _ => {
            let wanted = annotation_type(keyword, value)?;
            format!("`{keyword}` is not {wanted} and has no effect")
        }
    };
    Some(Diagnostic::warning(value.span, message))
}

/// Whether a keyword holds nothing where it must hold something.
pub(super) fn is_blank(dialect: Dialect, keyword: &str, value: &Json) -> bool {
    match keyword {
        // YAML gives null when all entries are commented out.
        "properties" | "required" | "definitions" | "$defs" => {
            matches!(value.value, JsonValue::Null)
        }
        // The metaschema of OpenAPI 3.0 allows these to be empty, and tools write them so.
        "allOf" | "anyOf" | "oneOf" => {
            matches!(dialect.flavor, Flavor::OpenApi(_))
                && value.as_array().is_some_and(<[_]>::is_empty)
        }
        _ => false,
    }
}

/// What an annotation should have been, if it is something else.
fn annotation_type(keyword: &str, value: &Json) -> Option<&'static str> {
    match keyword {
        "title" | "description" | "format" => value.as_str().is_none().then_some("a string"),
        "readOnly" | "writeOnly" | "nullable" | "x-nullable" => {
            value.as_bool().is_none().then_some("true or false")
        }
        _ => None,
    }
}

fn is_property(place: &Place) -> bool {
    let table = place.parent();
    table
        .as_ref()
        .and_then(Place::key)
        .is_some_and(|key| key == "properties")
}

/// The warning for a keyword that its dialect ignores beside `$ref`.
pub(super) fn ignored_sibling(keyword: &str, member: &Member) -> Diagnostic {
    Diagnostic::warning(
        member.key_span,
        format!("`{keyword}` has no effect beside `$ref` in this dialect"),
    )
    .help("put the `$ref` into an `allOf` to make both count")
}

/// The keyword of any dialect that `unknown` is, or may be a slip for.
pub(super) fn meant(unknown: &str) -> Option<&'static str> {
    // Nearly every short word is one slip away from `id`, `if` or `not`.
    closest(unknown, dialect::keywords())
        .filter(|_| unknown.len() > 3)
        // An extension such as `x-example` is spelled so on purpose.
        .filter(|meant| meant.starts_with("x-") || !unknown.starts_with("x-"))
}

/// The warning for a key that is no keyword of the dialect, but is close to the keyword `meant`.
pub(super) fn unknown(keyword: &str, meant: &'static str, member: &Member) -> Diagnostic {
    let warning = |effect| Diagnostic::warning(member.key_span, format!("`{keyword}` {effect}"));
    if keyword != meant {
        warning("is no keyword and has no effect").suggest(keyword, [meant])
    } else if meant.ends_with("nullable") {
        warning("has no effect outside OpenAPI").help("add \"null\" to `type`")
    } else if meant == "discriminator" {
        warning("has no effect outside OpenAPI")
    } else {
        warning("has no effect in this schema's draft")
    }
}

/// Whether `$recursiveRef` stands in a description, where there is no resource for it to lead to.
pub(super) fn is_stray_recursion(dialect: Dialect, keyword: &str) -> bool {
    matches!(dialect.flavor, Flavor::OpenApi(_))
        && dialect.draft != Draft::V2019
        && matches!(keyword, "$recursiveRef" | "$recursiveAnchor")
}
