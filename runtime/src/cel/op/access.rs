//! Fields, indexing and `size`.

use super::{metered, rewrite};
use crate::cel::{Dynamic, Eval, EvalError, OUT_OF_RANGE};
use crate::tape::{Node, kind};

/// A value of at most this many tokens is scanned faster than it is indexed.
const FEW_TOKENS: usize = 32;

/// A member that must be there. `name` is its key.
#[inline]
pub fn require<'a>(member: Node<'a>, name: &'static str) -> Eval<Node<'a>> {
    member
        .exists()
        .then_some(member)
        .ok_or(EvalError::Absent(name))
}

/// A member, where null counts as absent, as it does for a field in Kubernetes.
#[inline]
pub fn unless_null(member: Node<'_>) -> Eval<Node<'_>> {
    Ok(if member.has(kind::NULL) {
        member.absent()
    } else {
        member
    })
}

/// `map.name`.
pub fn field<'a>(map: &Dynamic<'a>, name: &'static str) -> Eval<Dynamic<'a>> {
    map.get(&Dynamic::Str(name)).ok_or(EvalError::Absent(name))
}

/// `has(map.name)`, which sees through an optional.
pub fn has_field(map: &Dynamic, name: &str) -> Eval<bool> {
    Ok(match map {
        Dynamic::Optional(Some(held)) => has_field(held, name)?,
        _ => map.get(&Dynamic::Str(name)).is_some(),
    })
}

/// A map without its null members, for Kubernetes, where a null field is absent.
pub fn without_nulls<'a>(map: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    if let Dynamic::Optional(Some(held)) = map {
        return Ok(Dynamic::optional(Some(without_nulls(held)?)));
    }
    match map.keys_and_values() {
        Ok((keys, values)) => Dynamic::map(
            keys.zip(values)
                .filter(|(_, value)| !value.equals(&Dynamic::Null)),
        ),
        Err(_) => Ok(map.clone()),
    }
}

/// `holder[key]`.
pub fn index<'a>(holder: &Dynamic<'a>, key: &Dynamic) -> Eval<Dynamic<'a>> {
    let missing = if holder.is_map() {
        EvalError::Other("a map has no such key")
    } else {
        OUT_OF_RANGE
    };
    look_up(holder, key)?.ok_or(missing)
}

/// `holder[?key]` and `holder.?key`, which see through an optional.
pub fn index_optionally<'a>(holder: &Dynamic<'a>, key: &Dynamic) -> Eval<Dynamic<'a>> {
    match holder {
        Dynamic::Optional(None) => Ok(holder.clone()),
        Dynamic::Optional(Some(held)) => index_optionally(held, key),
        // As for `has`, what is no object has no fields.
        _ if !holder.is_map() && key.to_str().is_ok() => Ok(Dynamic::Optional(None)),
        _ => Ok(Dynamic::optional(look_up(holder, key)?)),
    }
}

fn look_up<'a>(holder: &Dynamic<'a>, key: &Dynamic) -> Eval<Option<Dynamic<'a>>> {
    if holder.is_map() {
        return Ok(holder.get(key));
    }
    let position = match key {
        Dynamic::Uint(position) => usize::try_from(*position),
        _ => usize::try_from(key.to_int()?),
    };
    holder.item(position.unwrap_or(usize::MAX))
}

/// The same value, in which a look-up at any depth takes constant time. A loop makes it once.
pub fn indexed<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    match value {
        Dynamic::Node(node) if node.size() > FEW_TOKENS => {
            rewrite(value, |(_, child)| indexed(&child))
        }
        _ => Ok(value.clone()),
    }
}

/// `size` of a string.
#[inline]
pub fn length(text: &str) -> Eval<i64> {
    Ok(text.chars().count() as i64)
}

/// `size` of a value of a document.
#[inline]
pub fn node_size(value: Node) -> Eval<i64> {
    match value.kind() {
        kind::STRING => length(metered(value.text())?),
        kind::ARRAY | kind::OBJECT => Ok(value.len() as i64),
        _ => Err(EvalError::Expected("a string, list or map")),
    }
}

/// `size`.
pub fn size(value: &Dynamic) -> Eval<i64> {
    match (value, value.count()) {
        (Dynamic::Node(node), _) => node_size(*node),
        (Dynamic::Bytes(bytes), _) => Ok(bytes.len() as i64),
        (_, Some(count)) => Ok(count as i64),
        _ => length(value.to_str()?),
    }
}
