//! The maps that keep the properties without a field.

use schemabind_model::graph::{Kinds, NodeId, PatternId};
use schemabind_model::maps::{HashMap, HashSet};

use super::Shaper;
use crate::names::snake;
use crate::shape::places::Union;
use crate::shape::types::{Entries, Member, Ty, TypeId, ValueSet};
use crate::shape::view::{View, conditionals};

impl Shaper<'_> {
    /// One map for each type of value. If the struct has a part, `closed` is whether its variants leave no key over.
    pub(super) fn maps(
        &mut self,
        view: &View,
        members: &[Member],
        closed: Option<bool>,
    ) -> Vec<Entries> {
        let rest = ValueSet::of(self.rest(view, members));
        let rest = (closed != Some(true) && !self.facts.possible_in_all(&rest.all).is_empty())
            .then(|| self.type_of(rest));
        let mut maps: Vec<Entries> = Vec::new();
        for (pattern, schema) in self.patterns(view) {
            let ty = self.type_of(ValueSet::of([schema]));
            // Such a pattern leaves no key for a later map.
            if self.graph[pattern].matches_everything() {
                maps.retain(|map| map.ty != ty);
                maps.push(Entries::extra(ty));
                return maps;
            }
            match maps.iter_mut().find(|map| map.ty == ty) {
                Some(map) => map.patterns.push(pattern),
                None if rest.as_ref() == Some(&ty) => {}
                None => maps.push(Entries {
                    name: self.map_name(pattern, schema),
                    patterns: vec![pattern],
                    ..Entries::extra(ty)
                }),
            }
        }
        maps.extend(rest.map(Entries::extra));
        maps
    }

    /// The type of the keys, if `propertyNames` lists them or refers to a definition.
    pub(super) fn key_type(&mut self, view: &View) -> Option<TypeId> {
        let schemas = view
            .nodes(self.graph)
            .filter_map(|node| node.property_names);
        let keys = ValueSet::of(schemas).within(Kinds::STRING);
        let view = self.viewer.view(keys.clone());
        let is_named = self.viewer.outermost_definition(&view, None).is_some();
        if !is_named && self.viewer.listed(&view).is_none() {
            return None;
        }
        match self.type_of(keys) {
            Ty::Declared(id) => Some(id),
            _ => None,
        }
    }

    /// The patterns that a key may match, each with the schema of its value.
    pub(super) fn patterns(&self, view: &View) -> Vec<(PatternId, NodeId)> {
        let patterns = view
            .nodes(self.graph)
            .flat_map(|node| node.pattern_properties.iter().copied());
        patterns
            .filter(|(_, schema)| !self.facts.possible(*schema).is_empty())
            .collect()
    }

    /// A map is named after the text that its keys start with, or else after its values.
    fn map_name(&self, pattern: PatternId, schema: NodeId) -> String {
        if let Some(chosen) = self.overrides.map_name(schema) {
            return chosen.to_owned();
        }
        let source = self.graph[pattern]
            .source()
            .strip_prefix('^')
            .unwrap_or_default();
        let prefix = source
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .filter(|prefix| !prefix.is_empty());
        let stem = prefix
            .map(str::to_owned)
            .or_else(|| self.labels.of_itself(schema));
        stem.map_or_else(
            || "entries".to_owned(),
            |stem| snake(&format!("{stem} entries")),
        )
    }

    /// The subschemas that hold for a property that none of `members` takes and no pattern of the view matches.
    pub(super) fn rest<'m>(
        &self,
        view: &View,
        members: impl IntoIterator<Item = &'m Member>,
    ) -> Vec<NodeId> {
        let mut rest: Vec<_> = view
            .nodes(self.graph)
            .filter_map(|node| node.additional_properties)
            .collect();
        if view
            .nodes(self.graph)
            .any(|node| node.unevaluated_properties.is_some())
        {
            // `unevaluatedProperties` holds for all the rest only if nothing else can evaluate any of it.
            let guards = members
                .into_iter()
                .map(|member| (member.key(), member.guard()))
                .collect();
            let unevaluated = |id: &NodeId| {
                self.graph[*id]
                    .unevaluated_properties
                    .filter(|_| self.evaluates_only(view, *id, &guards))
            };
            rest.extend(view.holding.iter().filter_map(unevaluated));
        }
        rest
    }

    /// Whether each property that `holder` can evaluate goes to a member or matches a pattern of the view.
    fn evaluates_only(
        &self,
        view: &View,
        holder: NodeId,
        guards: &HashMap<&str, &[NodeId]>,
    ) -> bool {
        let decided = self.viewer.decided(&view.holding);
        let mut pending = vec![holder];
        let mut seen = HashSet::default();
        while let Some(id) = pending.pop() {
            let node = &self.graph[id];
            let is_taken = |(name, schema): (&String, &NodeId)| {
                self.facts.possible(*schema).is_empty()
                    || guards
                        .get(&**name)
                        .is_some_and(|guard| guard.is_empty() || guard.contains(schema))
            };
            let unevaluated = node.unevaluated_properties.filter(|_| id != holder);
            let mut catch_alls = node.additional_properties.into_iter().chain(unevaluated);
            let has_other_patterns =
                !node.pattern_properties.is_empty() && !view.holding.contains(&id);
            if !node.properties.iter().all(is_taken)
                || has_other_patterns
                || catch_alls.any(|schema| !self.facts.possible(schema).is_empty())
            {
                return false;
            }
            let branches =
                Union::held_by(self.graph, id).flat_map(|union| match decided.get(&union) {
                    Some(only) if union.exclusive => std::slice::from_ref(only),
                    _ => union.branches(self.graph),
                });
            let next = node
                .conjuncts()
                .chain(branches.copied())
                .chain(node.condition)
                .chain(conditionals(node));
            pending.extend(next.filter(|next| seen.insert(*next)));
        }
        true
    }
}
