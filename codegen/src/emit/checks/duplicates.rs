//! Finds the inline subschemas whose checks are the same but for their location, so that one is compiled.
//!
//! Large API descriptions write one object out in hundreds of places. For GitHub's, this saves
//! a quarter of rustc's memory.

use schemabind_model::checks::{Planner, Step, Test};
use schemabind_model::equality::first_equal;
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

/// A check of fewer subschemas is not worth the call that corrects its locations.
const LEAST_SUBSCHEMAS: usize = 3;

/// For each node whose check another one's can serve for, that other node.
pub(super) fn originals(graph: &Graph, planner: &Planner) -> HashMap<NodeId, NodeId> {
    // A reference may lead to or into a place. Its location then shows up in other checks too.
    let mut referred_into = HashSet::default();
    for target in graph.nodes.iter().flat_map(|node| &node.references) {
        let place = &graph[*target].place;
        let ends = place.pointer.match_indices('/').map(|(end, _)| end);
        let around = ends.chain([place.pointer.len()]);
        referred_into.extend(around.map(|end| (place.document, &place.pointer[..end])));
    }
    let mut inside = vec![Vec::new(); graph.nodes.len()];
    let firsts = first_equal(graph.ids().map(|id| {
        let place = &graph[id].place;
        let mut steps = Step::All(planner.steps(id));
        let mut applied = Vec::new();
        if referred_into.contains(&(place.document, &*place.pointer))
            || take_subschemas(&mut steps, &mut applied).is_none()
        {
            // With its id for a label, it is equal to no other.
            return (Err(id), Vec::new());
        }
        // A subschema inside counts by its relative place and its content, and any other by its id.
        let applied = Vec::from_iter(applied.into_iter().map(|child| {
            let child = planner.usage.target(child);
            let inner = &graph[child].place;
            let below = inner.pointer.strip_prefix(&place.pointer);
            let below =
                below.filter(|below| below.starts_with('/') && inner.document == place.document);
            inside[id.0].extend(below.map(|_| child.0));
            below.ok_or(child)
        }));
        (
            Ok((planner.usage.is_shared(id), steps, applied)),
            inside[id.0].clone(),
        )
    }));
    let is_large = |id: usize| {
        let grandchildren: usize = inside[id].iter().map(|child| inside[*child].len()).sum();
        1 + inside[id].len() + grandchildren >= LEAST_SUBSCHEMAS
    };
    let pairs = firsts.into_iter().enumerate();
    pairs
        .filter(|&(id, first)| id != first && is_large(id))
        .map(|(id, first)| (NodeId(id), NodeId(first)))
        .collect()
}

/// Moves the subschemas of `step` to `taken`, which leaves what two equal checks have in common.
/// `None` if the step depends on its node in some further way, as rules do.
fn take_subschemas(step: &mut Step, taken: &mut Vec<NodeId>) -> Option<()> {
    let mut take = |id: &mut NodeId| taken.push(std::mem::replace(id, NodeId(0)));
    let mut inner: Vec<&mut Step> = Vec::new();
    match step {
        Step::All(steps) => inner.extend(steps),
        Step::If {
            test,
            then,
            otherwise,
        } => {
            if let Test::Fits(schema) = test {
                take(schema);
            }
            inner.extend([&mut **then, otherwise]);
        }
        Step::Apply(schema)
        | Step::PropertyNames(schema)
        | Step::ItemKinds { schema, .. }
        | Step::Items { schema, .. }
        | Step::Contains { schema, .. }
        | Step::Not { schema, .. } => take(schema),
        Step::PrefixItems(schemas)
        | Step::Union {
            branches: schemas, ..
        } => schemas.iter_mut().for_each(take),
        Step::Property { step, .. } => inner.push(step),
        Step::Members(members) => {
            inner.extend(members.named.iter_mut().map(|(_, step)| step));
            inner.extend(members.patterns.iter_mut().map(|(_, step)| step));
            inner.push(&mut members.additional);
        }
        Step::ByKind { cases, otherwise } => {
            inner.extend(cases.iter_mut().map(|(_, step)| step));
            inner.push(otherwise);
        }
        Step::ByTag {
            cases, otherwise, ..
        } => {
            inner.extend(cases.iter_mut().map(|(_, step)| step));
            inner.push(otherwise);
        }
        Step::Never
        | Step::EndsRatchet
        | Step::Kind(_)
        | Step::Strings(_)
        | Step::Values(_)
        | Step::Bound(..)
        | Step::Size(..)
        | Step::Pattern(_)
        | Step::Format(_)
        | Step::UniqueItems
        | Step::Required(_)
        | Step::DropsNulls(_)
        | Step::Unexpected { .. }
        | Step::DependentRequired { .. }
        | Step::WrongTag { .. }
        | Step::RequiredLists { .. } => {}
        _ => return None,
    }
    inner
        .into_iter()
        .try_for_each(|step| take_subschemas(step, taken))
}
