//! Restates the server's own keywords in ordinary nodes.

use std::mem::take;
use std::sync::Arc;

use super::core_types::core_type;
use super::formats::server_format;
use crate::front::{LIST_TYPE, VALIDATIONS};
use crate::graph::{Kinds, ListType, Node, NodeId};
use crate::load::Json;
use crate::report::Diagnostic;

const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";

/// Lowers each node for which `is_kubernetes` holds.
pub(crate) fn lower(
    nodes: &mut Vec<Node>,
    diagnostics: &mut Vec<Diagnostic>,
    is_kubernetes: impl Fn(&Node) -> bool,
) {
    for id in (0..nodes.len()).map(NodeId) {
        let node = &mut nodes[id.0];
        if is_kubernetes(node) {
            lower_scalars(node);
            lower_defaults(node);
            diagnostics.extend(lower_rules(node).err());
            set_applicators_aside(nodes, id);
        }
    }
}

fn lower_scalars(node: &mut Node) {
    // No setting turns formats off, since none does on the server.
    node.format = node.annotations.format.as_deref().and_then(server_format);
    if node.source.is_set("x-kubernetes-int-or-string") {
        node.kinds = Kinds::INTEGER | Kinds::STRING;
        // Generators say the same again as a union of the two types.
        let branches = node
            .source
            .get("anyOf")
            .map_or(&[][..], |list| list.items());
        let types: Vec<_> = branches
            .iter()
            .map(|it| it.text("type").filter(|_| it.entries().count() == 1))
            .collect();
        if types == [Some("integer"), Some("string")] {
            node.any_of.clear();
        }
    }
    // The server's integers are signed. Without this, one that cannot be negative would be a `u64`.
    let has_floor = node.minimum.is_some() || node.exclusive_minimum.is_some();
    let has_ceiling = node.maximum.is_some() || node.exclusive_maximum.is_some();
    if node.kinds == Kinds::INTEGER && has_floor && !has_ceiling {
        node.maximum = Some(i64::MAX.into());
    }
    if node.source.is_set("nullable") {
        node.kinds = node.kinds | Kinds::NULL;
    }
    if let Some(core_type) = core_type(&node.source) {
        node.annotations.format = Some(core_type.format().to_owned());
    }
}

/// The server fills defaults in before it checks anything, so a property that has one cannot be missing.
fn lower_defaults(node: &mut Node) {
    let properties = node
        .source
        .get("properties")
        .into_iter()
        .flat_map(|it| it.entries());
    let defaults = properties
        .filter_map(|(name, schema)| Some((name.to_owned(), schema.get("default")?.to_value())));
    node.filled_defaults = defaults.collect();
    node.required
        .retain(|name| !node.filled_defaults.contains_key(name));
}

/// Takes over the keywords that become rules.
fn lower_rules(node: &mut Node) -> Result<(), Diagnostic> {
    if let Some(list) = node.source.get(VALIDATIONS) {
        let not_a_list = || Diagnostic::error(list.span, format!("`{VALIDATIONS}` must be a list"));
        node.validations = list.as_array().ok_or_else(not_a_list)?.to_vec();
    }
    let Some(written) = node.source.get(LIST_TYPE) else {
        return Ok(());
    };
    node.list_type = match written.as_str() {
        Some("atomic") => None,
        Some("set") => Some(ListType::Set),
        Some("map") => Some(ListType::Map(map_keys(&node.source, written)?)),
        _ => {
            let message = format!("`{LIST_TYPE}` must be `atomic`, `set` or `map`");
            return Err(Diagnostic::error(written.span, message));
        }
    };
    Ok(())
}

/// The keys that the schema `list` names for its `list_type`, which is `map`.
fn map_keys(list: &Json, list_type: &Json) -> Result<Vec<String>, Diagnostic> {
    let keys = list.get(LIST_MAP_KEYS).map_or(&[][..], |keys| keys.items());
    if keys.is_empty() {
        let message = format!("a list of type `map` needs `{LIST_MAP_KEYS}`");
        return Err(Diagnostic::error(list_type.span, message));
    }
    let name = |key: &Arc<Json>| {
        let name = key.as_str().map(str::to_owned);
        name.ok_or_else(|| Diagnostic::error(key.span, "a key must be a string"))
    };
    keys.iter().map(name).collect()
}

/// Moves `allOf`, `anyOf`, `oneOf` and `not` to a node that only checks.
///
/// In a definition they declare nothing, and which branch fits may depend on a default, which a
/// reader does not see. The server also skips them for null.
fn set_applicators_aside(nodes: &mut Vec<Node>, id: NodeId) {
    let node = &mut nodes[id.0];
    let mut applicators = node.derived("allOf");
    applicators.place = node.place.clone();
    applicators.annotations.selects_branch = true;
    applicators.all_of = take(&mut node.all_of);
    applicators.any_of = take(&mut node.any_of);
    applicators.one_of = take(&mut node.one_of);
    applicators.not = node.not.take();
    if applicators.children().is_empty() {
        return;
    }
    if node.source.is_set("nullable") {
        let mut null = node.derived("nullable");
        null.kinds = Kinds::NULL;
        let mut unless_null = node.derived("nullable");
        unless_null.annotations.selects_branch = true;
        unless_null.condition = Some(null.add_to(nodes));
        unless_null.otherwise = Some(applicators.add_to(nodes));
        applicators = unless_null;
    }
    nodes[id.0].all_of = vec![applicators.add_to(nodes)];
}
