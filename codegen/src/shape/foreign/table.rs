//! The table `[types]`: a Rust type for each format, and for `number` and `integer`.

use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::HashSet;
use schemabind_model::report::{Diagnostic, Report};

use super::known::known_type;
use super::{Foreign, Role, check_serves, whole, written_as};
use crate::settings::{Options, RustPath};
use crate::shape::modules::Modules;
use crate::shape::types::Ty;
use crate::shape::view::{groups, is_loose};

/// The entry of `[types]` for a node: that of its format, else that of its sort of number.
pub(super) fn look_up(facts: &Facts, id: NodeId, options: &Options) -> Option<Foreign> {
    let node = &facts.graph[id];
    let possible = facts.possible(id);
    // Listed values make a better type, and a format alone does not say what the value is.
    if node.listed_values().is_some() || is_loose(possible) {
        return None;
    }
    if let Some(path) = node
        .annotations
        .format
        .as_ref()
        .and_then(|format| options.types.get(format))
    {
        let kinds = (possible - Kinds::NULL)
            & known_type(&path.text).map_or(Kinds::ANY, |known| known.kinds);
        // A type for strings or for numbers leaves the other kinds of the node their own types.
        match groups(kinds).count() {
            0 => {}
            1 if kinds.within(Kinds::STRING | Kinds::NUMBER) => return Some(scalar(path, kinds)),
            _ => return Some(whole(&path.text, facts, id)),
        }
    }
    // A numeric format is more specific, and so is the node that says `type`.
    if node.annotations.number.is_some()
        || node.kinds == Kinds::ANY
        || !possible.meets(Kinds::NUMBER)
    {
        return None;
    }
    let key = if node.kinds.meets(Kinds::FRACTION) {
        "number"
    } else {
        "integer"
    };
    Some(scalar(options.types.get(key)?, possible & Kinds::NUMBER))
}

fn scalar(path: &RustPath, kinds: Kinds) -> Foreign {
    // The runtime reads any number into an `f64` by itself.
    let is_float = path.text == "f64" && kinds.within(Kinds::NUMBER);
    Foreign {
        ty: if is_float {
            Ty::Float
        } else {
            Ty::Foreign(path.text.clone(), written_as(kinds))
        },
        role: Role::Scalar(kinds),
    }
}

/// Reports each entry of `[types]` that cannot serve its key, or whose key is a slip.
pub(super) fn check_entries(graph: &Graph, modules: &Modules, report: &mut Report) {
    let formats = graph
        .nodes
        .iter()
        .filter_map(|node| node.annotations.format.as_deref());
    let keys: HashSet<_> = formats.chain(["number", "integer"]).collect();
    for (key, path) in modules
        .schemas()
        .iter()
        .flat_map(|schema| &schema.options.types)
    {
        let of_format = graph
            .nodes
            .iter()
            .filter(|node| node.annotations.format.as_ref() == Some(key));
        let kinds = match key.as_str() {
            "number" | "integer" => Kinds::NUMBER,
            _ => of_format.map(|node| node.kinds).collect(),
        };
        check_serves(path, kinds, report);
        if !keys.contains(key.as_str()) {
            let warning =
                Diagnostic::warning(path.span, format!("no schema has the format `{key}`"));
            report.push(warning.suggest(key, keys.iter().copied()));
        }
    }
}
