//! The keywords on objects.

use super::scalars::{called_on, size_calls};
use super::{Checks, each};
use crate::code::{Code, Condition, braced, code};
use schemabind_model::graph::{NodeId, PatternId};
use schemabind_model::maps::HashSet;

/// Up to this many properties are looked up one by one, if the others need no check.
const MOST_LOOKED_UP: usize = 2;

impl Checks<'_> {
    /// Adds the terms that go before and after the loop over the members, and returns that loop.
    pub(super) fn object_terms(
        &mut self,
        id: NodeId,
        first: &mut Vec<Condition>,
        last: &mut Vec<Condition>,
    ) -> Option<Code> {
        let node = &self.graph[id];
        let sizes = size_calls(
            "properties",
            node.min_properties,
            node.max_properties,
            &code!("at"),
        );
        first.extend(called_on(&code!("n"), &sizes));
        let other_keys = self.other_keys(id);
        let checked = node
            .properties
            .iter()
            .filter(|(_, schema)| !self.uses.is_trivial(**schema));
        let checked: Vec<_> = checked.map(|(name, _)| name).collect();
        let loops = other_keys.is_some() || checked.len() > MOST_LOOKED_UP;
        let looked_up = if loops { &[] } else { &checked[..] };

        let sought: Vec<_> = node
            .required
            .iter()
            .filter(|name| !looked_up.contains(name))
            .collect();
        // A trial that lacks a required property should end before it goes deep.
        let goes_deep = || {
            node.children()
                .iter()
                .any(|child| !self.uses.is_shallow(*child))
        };
        let counts = loops && !sought.is_empty() && !(self.uses.is_tried(id) && goes_deep());
        if counts {
            let lacks = code!("n.lacks({}, at)", self.words.list(&sought));
            last.push(Condition::from(code!("found == {}", sought.len())).or(lacks.into()));
        } else if !sought.is_empty() {
            first.push(code!("n.required({}, at)", self.words.list(sought)).into());
        }
        first.extend(looked_up.iter().map(|name| self.looked_up(id, name)));

        last.extend(self.dependent_terms(id));
        if let Some(names) = node.property_names
            && !self.uses.is_trivial(names)
        {
            last.push(code!("n.property_names({})", self.check(names)).into());
        }
        loops.then(|| self.member_loop(id, other_keys, counts))
    }

    /// The check of one property, and that it is there if it is required.
    fn looked_up(&mut self, id: NodeId, name: &String) -> Condition {
        let (word, valid) = (
            self.words.word(name),
            Condition::all(self.declared_terms(id, name)),
        );
        let exists = Condition::from(code!("v.exists()"));
        let holds = match self.graph[id].required.contains(name) {
            true => exists.choose(valid, code!("n.lacks(&[{}], at)", word).into()),
            false => exists.negated().or(valid),
        };
        Condition::loose(code!("{{\nlet v = n.get({});\n{}\n}}", word, holds))
    }

    fn member_loop(&mut self, id: NodeId, other_keys: Option<Condition>, counts: bool) -> Code {
        let node = &self.graph[id];
        let required = if counts { &node.required[..] } else { &[] };
        let counted: HashSet<_> = required.iter().collect();
        let undeclared = required
            .iter()
            .filter(|name| !node.properties.contains_key(*name));
        let (mut arms, mut unchecked) = (Vec::new(), Vec::new());
        for name in node.properties.keys().chain(undeclared) {
            let terms = self.declared_terms(id, name);
            if counted.contains(name) {
                arms.push(code!(
                    "{} => {{\nfound += 1;\n{}\n}}",
                    self.words.word(name),
                    Condition::all(terms)
                ));
            } else if !terms.is_empty() {
                arms.push(code!(
                    "{} => {},",
                    self.words.word(name),
                    Condition::all(terms)
                ));
            } else if other_keys.is_some() {
                unchecked.push(name);
            }
        }
        if !unchecked.is_empty() {
            arms.push(code!("{} => true,", self.words.pattern(unchecked)));
        }
        let mut valid = Condition::all(Vec::from_iter(other_keys));
        if !arms.is_empty() {
            arms.push(code!("_ => {},", valid));
            valid = Condition::loose(code!("match v.key_word() {}", braced(&arms)));
        }
        let counter = counts.then(|| code!("let mut found = 0_usize;\n"));
        code!("{}{}", counter, each(&code!("n.members()"), &valid))
    }

    /// The checks of the member `v`, whose key is `name`.
    fn declared_terms(&mut self, id: NodeId, name: &str) -> Vec<Condition> {
        let graph = self.graph;
        let patterns = graph[id]
            .pattern_properties
            .iter()
            .map(|(pattern, _)| *pattern);
        // Such a matcher gives up on this key at run time too, and refuses the document.
        let undecided = patterns.filter(|pattern| graph[*pattern].is_match(name).is_none());
        let refusals: Vec<_> = undecided
            .map(|pattern| self.key_matches(pattern, id))
            .collect();
        if !refusals.is_empty() {
            return refusals;
        }
        let applied = self.facts.applied_to(id, name).into_iter();
        applied
            .filter_map(|schema| self.member_term(id, schema))
            .collect()
    }

    /// The check of a member `v` that `properties` does not name.
    fn other_keys(&mut self, id: NodeId) -> Option<Condition> {
        let node = &self.graph[id];
        let additional = node
            .additional_properties
            .and_then(|schema| self.member_term(id, schema));
        let mut patterns = Vec::new();
        for (pattern, schema) in &node.pattern_properties {
            let term = self.member_term(id, *schema);
            if term.is_some() || additional.is_some() {
                patterns.push((
                    self.key_matches(*pattern, id),
                    Condition::all(Vec::from_iter(term)),
                ));
            }
        }
        match (patterns.len(), additional) {
            (0, additional) => additional,
            (_, None) => {
                let implied = patterns
                    .into_iter()
                    .map(|(matches, valid)| matches.negated().or(valid));
                Some(Condition::all(implied.collect()))
            }
            (1, Some(additional)) => patterns
                .pop()
                .map(|(matches, valid)| matches.choose(valid, additional)),
            (_, Some(additional)) => {
                let step = |(matches, valid): (Condition, Condition)| {
                    code!(
                        "if valid && {} {{\nmatched = true;\nvalid = {};\n}}",
                        matches,
                        valid
                    )
                };
                let mut statements = vec![code!("let (mut matched, mut valid) = (false, true);")];
                statements.extend(patterns.into_iter().map(step));
                statements.push(code!("valid && (matched || {})", additional));
                Some(Condition::loose(braced(&statements)))
            }
        }
    }

    fn key_matches(&mut self, pattern: PatternId, id: NodeId) -> Condition {
        code!("v.key_matches({}, at)", self.matcher(pattern, id)).into()
    }

    /// The check of the member `v` against a subschema of `holder`.
    fn member_term(&mut self, holder: NodeId, schema: NodeId) -> Option<Condition> {
        if !self.graph[schema].kinds.is_empty() {
            return self.term(schema, &code!("v"));
        }
        let keyword = match self.graph[holder].additional_properties == Some(schema) {
            true => "additionalProperties",
            false => "properties",
        };
        Some(code!("v.unexpected({}, at)", keyword).into())
    }

    fn dependent_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let (node, mut terms) = (&self.graph[id], Vec::new());
        for (trigger, names) in &node.dependent_required {
            if !names.is_empty() {
                let (trigger, names) = (self.words.word(trigger), self.words.list(names));
                terms.push(code!("n.dependent_required({}, {}, at)", trigger, names).into());
            }
        }
        for (trigger, schema) in &node.dependent_schemas {
            if let Some(valid) = self.term(*schema, &code!("n")) {
                let absent =
                    Condition::from(code!("!n.get({}).exists()", self.words.word(trigger)));
                terms.push(absent.or(valid));
            }
        }
        terms
    }
}
