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
        steps.extend(self.null_step(id));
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

    fn null_step(&self, id: NodeId) -> Option<Step<'g>> {
        let node = &self.graph[id];
        let drops = |member: &NodeId| self.graph[*member].drops_null;
        // A CRD cannot have `properties` beside such a subschema.
        if node.additional_properties.as_ref().is_some_and(drops) {
            return Some(Step::DropsNulls(None));
        }
        let dropping = node.properties.iter().filter(|(_, member)| drops(member));
        let names: Vec<_> = dropping.map(|(name, _)| name.as_str()).collect();
        (!names.is_empty()).then_some(Step::DropsNulls(Some(names)))
    }

    /// `required`, `properties`, `patternProperties` and `additionalProperties`.
    fn property_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let members = self.undeclared_members(id);
        let checks_undeclared = !(members.patterns.is_empty() && members.additional.is_pass());
        let properties = self.graph[id].properties.iter();
        let checked = properties.filter(|(_, schema)| !self.usage.is_trivial(**schema));
        let checked: Vec<_> = checked.map(|(name, _)| name.as_str()).collect();
        if !checks_undeclared && checked.len() <= MOST_LOOKED_UP {
            self.lookups(id, &checked)
        } else {
            self.one_pass(id, members)
        }
    }

    /// The steps that look up each of the `checked` properties.
    fn lookups(&self, id: NodeId, checked: &[&'g str]) -> Vec<Step<'g>> {
        let required = borrowed(&self.graph[id].required);
        let (looked_up, others): (Vec<_>, _) = required
            .into_iter()
            .partition(|name| checked.contains(name));
        let lookups = checked.iter().map(|name| Step::Property {
            name,
            is_required: looked_up.contains(name),
            step: self.named_member(id, name).into(),
        });
        std::iter::once(required_step(others))
            .chain(lookups)
            .collect()
    }

    /// The steps that go through all members once. `members` has those for undeclared ones so far.
    fn one_pass(&self, id: NodeId, mut members: Members<'g>) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut required = borrowed(&node.required);
        // Counting the required properties saves a pass, but tells of a missing one only at the end.
        // A trial, which often lacks one, should learn that before it goes deep.
        let goes_deep = || node.edges().any(|(_, child)| !self.usage.is_shallow(child));
        if !(self.usage.is_tried(id) && goes_deep()) {
            members.counted = std::mem::take(&mut required);
        }
        let declared = node.properties.keys().map(String::as_str);
        let counted = members.counted.iter().copied();
        let names = declared.chain(counted.filter(|name| !node.properties.contains_key(*name)));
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
            .map(|schema| self.member(id, Edge::AdditionalProperties, schema));
        let additional = additional.unwrap_or(Step::PASS);
        let patterns = node.pattern_properties.iter().map(|&(pattern, schema)| {
            (
                pattern,
                self.member(id, Edge::PatternProperty(pattern), schema),
            )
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
        let edges = applied.edges.iter();
        let checks = edges.map(|&(edge, schema)| self.member(id, edge, schema));
        Step::all(refusals.chain(checks))
    }

    /// The step for a member that `edge` of `id` applies `schema` to. For `false`, the message names the key.
    fn member(&self, id: NodeId, edge: Edge, schema: NodeId) -> Step<'g> {
        let is_allowed = |schema: NodeId| !self.graph[schema].kinds.is_empty();
        if is_allowed(schema) {
            return self.apply(schema);
        }
        if edge != Edge::AdditionalProperties {
            return Step::Unexpected {
                keyword: "properties",
                declared: Vec::new(),
            };
        }
        let properties = self.graph[id].properties.iter();
        let allowed = properties.filter(|(_, schema)| is_allowed(**schema));
        Step::Unexpected {
            keyword: "additionalProperties",
            declared: allowed.map(|(name, _)| name.as_str()).collect(),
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
