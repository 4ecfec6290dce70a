//! Optional values.

use crate::cel::{Dynamic, Eval, EvalError};
use crate::tape::Node;

/// `optional.of`.
pub fn some<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::optional(Some(value.clone())))
}

/// `optional.none`.
pub fn none<'a>() -> Eval<Dynamic<'a>> {
    Ok(Dynamic::Optional(None))
}

/// A value of a document that may be absent, as an optional.
pub fn if_present(value: Node<'_>) -> Eval<Dynamic<'_>> {
    Ok(Dynamic::optional(
        value.exists().then_some(Dynamic::Node(value)),
    ))
}

/// `optional.ofNonZeroValue`.
pub fn some_unless_zero<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    use Dynamic::{Bool, Bytes, Double, Duration, Int, Null, Str, Timestamp, Uint};
    let is_zero = match value.resolved() {
        Null | Bool(false) | Int(0) | Uint(0) | Double(0.0) | Duration(0) | Str("") => true,
        Timestamp(nanos, _) => nanos == super::time::EARLIEST,
        Bytes(bytes) => bytes.is_empty(),
        _ => value.count() == Some(0),
    };
    if is_zero { none() } else { some(value) }
}

/// `hasValue`.
pub fn has_value(optional: &Dynamic) -> Eval<bool> {
    Ok(optional.to_optional()?.is_some())
}

/// `value`.
pub fn value<'a>(optional: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    optional
        .to_optional()?
        .ok_or(EvalError::Other("an optional has no value"))
}

/// An optional that holds `optional` if that has a value. `a.or(b)` is `nested(a).orValue(b)`.
pub fn nested<'a>(optional: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    if has_value(optional)? {
        some(optional)
    } else {
        none()
    }
}

/// `optional.unwrap`: the values that a list of optionals holds.
pub fn present_items<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    list.items()?
        .filter_map(|item| item.to_optional().transpose())
        .collect()
}

/// The entries of a map of optionals that hold a value.
pub fn present_entries<'a>(map: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    let mut present = Vec::new();
    for (key, optional) in super::entries(map)? {
        present.extend(optional.to_optional()?.map(|value| (key, value)));
    }
    Dynamic::map(present)
}
