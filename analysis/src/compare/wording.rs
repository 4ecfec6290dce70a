//! Sentences that tell a change from the old version to the new.

use foldhash::HashSet;
use schemabind::Value;

use crate::encoding::Side;
use crate::text::{brief, shortened};

/// How many names a sentence lists.
const MOST_NAMED: usize = 3;

/// Says how the value of `key` has changed. The order of a list's items is taken not to count.
pub fn changed(key: &str, values: &[Option<Value>; 2]) -> String {
    match values {
        [Some(old), Some(new)] => {
            let moves = [("gained", lacking(new, old)), ("lost", lacking(old, new))];
            let moves = moves.iter().filter(|(_, values)| !values.is_empty());
            let moves: Vec<_> = moves.map(|(verb, it)| format!("{verb} {it}")).collect();
            if moves.is_empty() || !old.is_array() || !new.is_array() || key == "type" {
                format!("`{key}` changed from {} to {}", brief(old), brief(new))
            } else {
                format!("`{key}` {}", moves.join(" and "))
            }
        }
        [Some(Value::Bool(true)), None] | [None, Some(Value::Bool(true))]
            if !matches!(key, "const" | "default") =>
        {
            let [old, new] = values.each_ref().map(Option::is_some);
            format!("`{key}` changed from {old} to {new}")
        }
        [Some(old), None] => format!("`{key}` {} was removed", brief(old)),
        [None, Some(new)] => format!("`{key}` {} was added", brief(new)),
        [None, None] => format!("`{key}` changed"),
    }
}

/// The values of one list that the other lacks.
pub fn lacking(list: &Value, other: &Value) -> String {
    let known = HashSet::from_iter(other.as_array().unwrap_or_default());
    let values = list.as_array().unwrap_or_default().iter();
    let lacking: Vec<_> = values.filter(|it| !known.contains(it)).map(brief).collect();
    shortened(lacking.join(", "), 200)
}

/// Says that things of one sort were removed, added or replaced. `names` has those that only the
/// old version has, and those that only the new one has.
pub fn exchanged(noun: &str, names: &[Vec<String>; 2]) -> String {
    let [old, new] = names.each_ref().map(|names| {
        let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
        quoted.join(", ")
    });
    let (side, subject, event) = match (old.is_empty(), new.is_empty()) {
        (true, _) => (Side::New, new, "added".to_owned()),
        (false, true) => (Side::Old, old, "removed".to_owned()),
        (false, false) => (Side::Old, old, format!("replaced by {new}")),
    };
    match names[side].len() {
        1 => format!("the {noun} {subject} was {event}"),
        _ if noun.ends_with('s') => format!("the {noun}es {subject} were {event}"),
        _ => format!("the {noun}s {subject} were {event}"),
    }
}

/// The first few of `names`, and how many more there are.
pub fn listed(names: &[&str], separator: &str) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(separator), rest.len())
        }
        _ => names.join(separator),
    }
}
