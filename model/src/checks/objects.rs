//! The keywords on objects.
//!
//! Finding one property takes a pass over the members. So a check either looks up one or two, or
//! makes one pass in which each member's key chooses its step.

use super::{Members, Planner, Size, Step, Test, borrowed, sizes};
use crate::graph::{Edge, NodeId};

/// Up to this many properties are looked up one by one, if the others need no check.
const MOST_LOOKED_UP: usize = 2;

impl<'g> Planner<'g> {
    pub(super) fn object_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut steps = sizes(
            (Size::MinProperties, node.min_properties),
            (Size::MaxProperties, node.max_properties),
        );
        steps.extend(self.property_steps(id));
        for (trigger, names) in node
            .dependent_required
            .iter()
            .filter(|(_, names)| !names.is_empty())
        {
            steps.push(Step::DependentRequired {
                trigger,
                names: borrowed(names),
            });
        }
        for (trigger, schema) in &node.dependent_schemas {
            steps.push(Test::Has(trigger).choose(self.apply(*schema), Step::PASS));
        }
        let names = node
            .property_names
            .filter(|names| !self.usage.is_trivial(*names));
        steps.extend(names.map(Step::PropertyNames));
        steps
    }

    /// `required`, `properties`, `patternProperties` and `additionalProperties`.
    fn property_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut members = self.undeclared_members(id);
        let checks_undeclared = !(members.patterns.is_empty() && members.additional.is_pass());
        let checked = node
            .properties
            .iter()
            .filter(|(_, schema)| !self.usage.is_trivial(**schema));
        let checked: Vec<_> = checked.map(|(name, _)| name.as_str()).collect();
        let mut required = borrowed(&node.required);

        if !checks_undeclared && checked.len() <= MOST_LOOKED_UP {
            let lookup = |name: &&'g str| Step::Property {
                name,
                is_required: required.contains(name),
                step: self.named_member(id, name).into(),
            };
            let lookups: Vec<_> = checked.iter().map(lookup).collect();
            required.retain(|name| !checked.contains(name));
            return std::iter::once(required_step(required))
                .chain(lookups)
                .collect();
        }

        // Counting the required properties saves a pass, but tells of a missing one only at the end.
        // A trial, which often lacks one, should learn that before it goes deep.
        let goes_deep = || {
            node.children()
                .iter()
                .any(|child| !self.usage.is_shallow(*child))
        };
        if !(self.usage.is_tried(id) && goes_deep()) {
            members.counted = std::mem::take(&mut required);
        }
        let only_required = members
            .counted
            .iter()
            .copied()
            .filter(|name| !node.properties.contains_key(*name));
        let names = node
            .properties
            .keys()
            .map(String::as_str)
            .chain(only_required);
        members.named = names
            .map(|name| (name, self.named_member(id, name)))
            .collect();
        vec![required_step(required), Step::Members(members.into())]
    }

    /// The steps for the members that `properties` does not name.
    fn undeclared_members(&self, id: NodeId) -> Members<'g> {
        let node = &self.graph[id];
        let additional = node
            .additional_properties
            .map(|schema| self.member(Edge::AdditionalProperties, schema));
        let additional = additional.unwrap_or(Step::PASS);
        let patterns = node.pattern_properties.iter().map(|&(pattern, schema)| {
            (pattern, self.member(Edge::PatternProperty(pattern), schema))
        });
        // A pattern that checks nothing still shields its keys from `additionalProperties`.
        let patterns = patterns
            .filter(|(_, step)| !(step.is_pass() && additional.is_pass()))
            .collect();
        Members {
            named: Vec::new(),
            counted: Vec::new(),
            patterns,
            additional,
        }
    }

    /// The step for the member whose key is `name`.
    fn named_member(&self, id: NodeId, name: &str) -> Step<'g> {
        let applied = self.graph.for_key(&self.graph[id], name);
        // Such a matcher gives up on this key at run time too, which refuses the document.
        let refusals = applied
            .undecided
            .iter()
            .map(|pattern| Test::KeyMatches(*pattern).choose(Step::PASS, Step::Never));
        Step::all(
            refusals.chain(
                applied
                    .edges
                    .iter()
                    .map(|&(edge, schema)| self.member(edge, schema)),
            ),
        )
    }

    /// The step for a member that `edge` applies `schema` to. For `false`, the message names the key.
    fn member(&self, edge: Edge, schema: NodeId) -> Step<'g> {
        if !self.graph[schema].kinds.is_empty() {
            self.apply(schema)
        } else if edge == Edge::AdditionalProperties {
            Step::Unexpected("additionalProperties")
        } else {
            Step::Unexpected("properties")
        }
    }
}

fn required_step(names: Vec<&str>) -> Step<'_> {
    if names.is_empty() {
        Step::PASS
    } else {
        Step::Required(names)
    }
}
