//! Reads the signatures in the table of functions, and matches types against them.

use std::sync::LazyLock;

use super::types::{Type, TypeSet};
use crate::rules::functions::{Builtin, SIGNATURES};
use crate::rules::view::Views;

/// One way to call an operation.
pub(super) struct Signature {
    pub operation: Builtin,
    /// The name in CEL, with its namespace; or the symbol of an operator.
    pub name: &'static str,
    pub is_method: bool,
    /// A method's receiver is the first.
    pub parameters: Vec<&'static str>,
    pub result: &'static str,
    /// The signature as written, without its result.
    pub usage: &'static str,
}

pub(super) fn signatures() -> &'static [Signature] {
    static ALL: LazyLock<Vec<Signature>> = LazyLock::new(|| {
        SIGNATURES
            .iter()
            .filter_map(|(operation, text)| Signature::read(*operation, text))
            .collect()
    });
    &ALL
}

impl Signature {
    fn read(operation: Builtin, text: &'static str) -> Option<Self> {
        let (usage, result) = text.split_once(" -> ")?;
        let (head, list) = usage.strip_suffix(')')?.split_once('(')?;
        let method = head
            .strip_prefix('<')
            .and_then(|head| head.rsplit_once(">."));
        let others = list.split(", ").filter(|parameter| !parameter.is_empty());
        Some(Self {
            operation,
            name: method.map_or(head, |(_, name)| name),
            is_method: method.is_some(),
            parameters: method
                .map(|(receiver, _)| receiver)
                .into_iter()
                .chain(others)
                .collect(),
            result,
            usage,
        })
    }

    /// Whether some values of these types suit it.
    pub fn accepts(&self, arguments: &[&Type], views: &mut Views) -> bool {
        self.parameters
            .iter()
            .zip(arguments)
            .all(|(parameter, argument)| suits(parameter, argument, views))
    }

    pub fn result_type(&self, arguments: &[&Type], views: &mut Views) -> Type {
        instantiate(self.result, arguments, views)
    }
}

/// `list<string>` as `list` and `string`.
fn split_generic(written: &str) -> (&str, Option<&str>) {
    match written
        .strip_suffix('>')
        .and_then(|written| written.split_once('<'))
    {
        Some((outer, inner)) => (outer, Some(inner)),
        None => (written, None),
    }
}

/// The types that a parameter takes, whatever they hold.
pub(super) fn types_of(parameter: &str) -> TypeSet {
    match split_generic(parameter).0 {
        "any" | "dyn" => TypeSet::ALL,
        "set" => TypeSet::LIST,
        names => names.split('|').filter_map(TypeSet::named).collect(),
    }
}

fn suits(parameter: &str, argument: &Type, views: &mut Views) -> bool {
    if parameter == "dyn" {
        return argument.types.is_open();
    }
    argument.types.meets(types_of(parameter))
        && split_generic(parameter).1.is_none_or(|inner| {
            let items = argument.items(views);
            items.types == TypeSet::NONE || suits(inner, &items, views)
        })
}

fn instantiate(result: &str, arguments: &[&Type], views: &mut Views) -> Type {
    match split_generic(result) {
        (outer, Some(inner)) => {
            Type::holding(types_of(outer), instantiate(inner, arguments, views))
        }
        ("dyn", _) => Type::any(),
        ("self", _) => arguments
            .first()
            .map_or_else(Type::never, |first| (*first).clone()),
        ("item", _) => arguments
            .iter()
            .fold(Type::never(), |all, one| all.or(&one.items(views), views)),
        ("nested", _) => {
            let mut items = instantiate("item", arguments, views);
            let nested = items.items(views);
            items.types = items.types - TypeSet::LIST - TypeSet::OPTIONAL;
            if items.types == TypeSet::NONE {
                nested
            } else {
                items.or(&nested, views)
            }
        }
        (name, _) => Type::computed(types_of(name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_is_read_and_fits_its_operation() {
        assert_eq!(signatures().len(), SIGNATURES.len());
        for signature in signatures() {
            assert_eq!(
                signature.parameters.len(),
                signature.operation.parameters().len(),
                "{}",
                signature.usage
            );
            let written = signature.parameters.iter().chain([&signature.result]);
            for word in written.flat_map(|written| written.split(['|', '<', '>'])) {
                let is_special =
                    ["", "any", "dyn", "set", "self", "item", "nested"].contains(&word);
                assert!(
                    is_special || TypeSet::named(word).is_some(),
                    "`{word}` in {}",
                    signature.usage
                );
            }
        }
    }
}
