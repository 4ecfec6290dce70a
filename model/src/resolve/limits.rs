//! Reads `x-limits`.

use crate::graph::Limits;
use crate::load::Json;
use crate::report::Diagnostic;

/// Positions in a document are 32 bits wide.
const MOST_BYTES: u64 = 1 << 30;
/// Checking, reading and dropping a value recurse once for each level.
const MOST_DEPTH: u64 = 512;

pub(super) fn read(root: &Json, diagnostics: &mut Vec<Diagnostic>) -> Limits {
    let mut limits = Limits::default();
    let Some(json) = root.get("x-limits") else {
        return limits;
    };
    let Some(members) = json.as_object() else {
        diagnostics.push(Diagnostic::error(
            json.span,
            "limits are an object with `maxBytes`, `maxDepth` and `regularFile`",
        ));
        return limits;
    };
    for (key, member) in members {
        let wrong = |wanted: &str| {
            Diagnostic::error(member.value.span, format!("`{key}` must be {wanted}"))
        };
        let count = |most: u64| {
            let count = member
                .value
                .as_count()
                .filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| wrong(&format!("a whole number from 1 to {most}")))
        };
        let outcome = match key.as_str() {
            "maxBytes" => count(MOST_BYTES).map(|bytes| limits.max_bytes = Some(bytes)),
            "maxDepth" => count(MOST_DEPTH).map(|depth| limits.max_depth = Some(depth)),
            "regularFile" => member
                .value
                .as_bool()
                .map(|on| limits.regular_file = on)
                .ok_or_else(|| wrong("true or false")),
            _ => Err(
                Diagnostic::error(member.key_span, format!("there is no limit `{key}`"))
                    .suggest(key, ["maxBytes", "maxDepth", "regularFile"]),
            ),
        };
        if let Err(diagnostic) = outcome {
            diagnostics.push(diagnostic);
        }
    }
    limits
}
