//! Keywords that are not as their dialect wants them, but can mean only one thing.
//!
//! Each is read with that meaning, and gets a warning. Equal warnings are shown once, with a count.

use crate::dialect::{self, Dialect, Flavor, OpenApiVersion};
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
        "type"
            if types(value)
                .iter()
                .any(|name| is_bare_null(dialect, value, name)) =>
        {
            "null as a `type` is read as \"null\"; put it in quotes".to_owned()
        }
        "type"
            if is_file(dialect, value) && dialect.flavor != Flavor::OpenApi(OpenApiVersion::V2) =>
        {
            "the type `file` belongs to Swagger 2.0; it admits any value".to_owned()
        }
        _ if is_endless(keyword, value) => {
            format!("`{keyword}` lies beyond every number and has no effect")
        }
        _ if is_blank(dialect, keyword, value) => format!("`{keyword}` is empty and has no effect"),
        _ => {
            let wanted = annotation_type(keyword, value)?;
            format!("`{keyword}` is not {wanted} and has no effect")
        }
    };
    Some(Diagnostic::style(value.span, message))
}

/// Whether a keyword is read as if it were not there.
pub(super) fn is_void(dialect: Dialect, keyword: &str, value: &Json) -> bool {
    is_blank(dialect, keyword, value) || is_endless(keyword, value)
}

/// Whether a keyword holds nothing where it must hold something.
fn is_blank(dialect: Dialect, keyword: &str, value: &Json) -> bool {
    let is_openapi = matches!(dialect.flavor, Flavor::OpenApi(_));
    let is_null = matches!(value.value, JsonValue::Null);
    let is_empty_list = value.as_array().is_some_and(<[_]>::is_empty);
    match keyword {
        // YAML gives null when all entries are commented out.
        "required" | "definitions" | "$defs" => is_null,
        // PHP writes an empty map as a list.
        "properties" => is_null || (is_empty_list && is_openapi),
        // The metaschema of OpenAPI 3.0 allows these to be empty, and tools write them so.
        "allOf" | "anyOf" | "oneOf" => (is_null || is_empty_list) && is_openapi,
        // Null is a value for the first two, and an unquoted `#` that lost its target for `$ref`.
        "const" | "type" | "$ref" => false,
        // Tools that write a description from a program's objects put null for each unset field.
        _ => is_null && is_openapi && dialect.judges(keyword),
    }
}

/// Whether a bound is infinite, or so large that no document can cross it. .NET writes the largest
/// double as `1.79769313486232E+308`, which is rounded up.
fn is_endless(keyword: &str, value: &Json) -> bool {
    let JsonValue::Invalid { text, .. } = &value.value else {
        return false;
    };
    // YAML spells infinity `.inf`.
    let bound = text.to_ascii_lowercase().replace(".inf", "inf").parse();
    match keyword {
        "maximum" | "exclusiveMaximum" => bound == Ok(f64::INFINITY),
        "minimum" | "exclusiveMinimum" => bound == Ok(f64::NEG_INFINITY),
        _ => false,
    }
}

/// The names that a `type` lists.
pub(super) fn types(written: &Json) -> Vec<&Json> {
    match written.as_array() {
        Some(names) => names.iter().map(|name| &**name).collect(),
        None => vec![written],
    }
}

/// Whether a `name` in the type `written` is `null` without the quotes that YAML needs. Alone, it
/// could also be a field that was never set, so there it counts only from OpenAPI 3.1 on.
pub(super) fn is_bare_null(dialect: Dialect, written: &Json, name: &Json) -> bool {
    matches!(name.value, JsonValue::Null)
        && (written.as_array().is_some() || dialect.flavor == Flavor::OpenApi(OpenApiVersion::V3_1))
}

/// Whether `name` is the type that Swagger 2.0 has for uploads and downloads, which are not JSON.
pub(super) fn is_file(dialect: Dialect, name: &Json) -> bool {
    matches!(dialect.flavor, Flavor::OpenApi(_)) && name.as_str() == Some("file")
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
    Diagnostic::style(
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
pub(super) fn unknown(
    dialect: Dialect,
    keyword: &str,
    meant: &'static str,
    member: &Member,
) -> Diagnostic {
    let warning = |effect| Diagnostic::style(member.key_span, format!("`{keyword}` {effect}"));
    if keyword != meant {
        Diagnostic {
            // A misspelt check lets documents pass that its author meant to refuse.
            is_style: !dialect.judges(meant),
            ..warning("is no keyword and has no effect").suggest(keyword, [meant])
        }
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
