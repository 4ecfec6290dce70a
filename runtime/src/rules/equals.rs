//! The rule `equals`.

use std::collections::HashMap;

use super::Rule;
use super::keys::shown_name;
use super::path::{Path, described, follow, places, spelled};
use crate::tape::{Node, kind};

impl Rule {
    /// `equals`. The path `to` starts at `other`, which is the place itself or the context.
    pub fn equals(&self, place: Node, at: Path, other: Node, to: Path, strict_numbers: bool) {
        let wanted = follow(other, to);
        places(place, at, &mut |found, holder| {
            if found.same(wanted, strict_numbers) {
                return;
            }
            let source = || described(place, other, to);
            if !found.exists() {
                let path = spelled(at, place);
                return self.report(holder, || {
                    format!("{path} is absent, but {} is {}", source(), wanted.shown())
                });
            }
            if !holder.has_enough_violations() {
                let (part, difference) = first_difference(found, wanted, strict_numbers);
                self.report(part, || format!("differs from {}: {difference}", source()));
            }
        });
    }
}

/// The innermost part of `found` that differs from `wanted`, and how.
fn first_difference<'a>(found: Node<'a>, wanted: Node, strict: bool) -> (Node<'a>, String) {
    match (found.kind(), wanted.kind()) {
        (kind::ARRAY, kind::ARRAY) => difference_of_arrays(found, wanted, strict),
        (kind::OBJECT, kind::OBJECT) => difference_of_objects(found, wanted, strict),
        _ => (
            found,
            format!("expected {}, found {}", wanted.shown(), found.shown()),
        ),
    }
}

fn difference_of_arrays<'a>(found: Node<'a>, wanted: Node, strict: bool) -> (Node<'a>, String) {
    let mut pairs = found.items().zip(wanted.items());
    if let Some((item, other)) = pairs.find(|(item, other)| !item.same(*other, strict)) {
        return first_difference(item, other, strict);
    }
    let message = format!(
        "expected a length of {}, found {}",
        wanted.len(),
        found.len()
    );
    (found, message)
}

fn difference_of_objects<'a>(found: Node<'a>, wanted: Node, strict: bool) -> (Node<'a>, String) {
    let present = by_key(found);
    if let Some(missing) = wanted
        .members()
        .find(|member| !present.contains_key(member.key()))
    {
        let key = shown_name(wanted, missing);
        return (found, format!("the key {key} is missing"));
    }
    let others = by_key(wanted);
    for member in found.members() {
        let Some(other) = others.get(member.key()) else {
            let key = shown_name(found, member);
            return (member, format!("the key {key} is not expected"));
        };
        if !member.same(*other, strict) {
            return first_difference(member, *other, strict);
        }
    }
    // The caller knows that the two differ, so this is never shown.
    (found, String::new())
}

fn by_key<'a>(object: Node<'a>) -> HashMap<&'a str, Node<'a>> {
    object
        .members()
        .map(|member| (member.key(), member))
        .collect()
}
