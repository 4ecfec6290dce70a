//! `anyOf` and `oneOf`. A value is tried only against the branches that its kind and tag leave.

use quote::quote;
use serde_json::Value;

use super::Checks;
use crate::emit::condition::Condition;
use crate::emit::values::{self, json_text, kind_pattern};
use schemabind_model::facts::Tag;
use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexMap, IndexSet};

/// Each branch that lists no tags is a candidate for every tag, so with many of them a tag does not pay.
const MOST_UNTAGGED: usize = 8;

impl<'a> Checks<'a> {
    pub(super) fn union(&mut self, id: NodeId, exclusive: bool) -> Option<Condition> {
        let node = &self.graph[id];
        let branches = Some(if exclusive {
            &node.one_of
        } else {
            &node.any_of
        })
        .filter(|branches| !branches.is_empty())?;
        if let Some(values) = self.constants(branches) {
            let among = self.among(&values, &quote!(at));
            return Some(quote!(n.#among).into());
        }
        let mut classes: IndexMap<Vec<NodeId>, Kinds> = IndexMap::default();
        for kind in node.kinds.each() {
            let candidates = branches
                .iter()
                .copied()
                .filter(|branch| self.facts.possible(*branch).meets(kind));
            let kinds = classes.entry(candidates.collect()).or_insert(kind);
            *kinds = *kinds | kind;
        }
        let uncovered = classes.shift_remove(&Vec::new());
        let covered: Kinds = classes.values().copied().collect();
        if covered.is_empty() {
            return Some(quote!(n.never(at)).into());
        }
        let mut arms = Vec::new();
        for (candidates, kinds) in &classes {
            let holds = self.of_kinds(id, candidates, *kinds, exclusive);
            if *kinds == Kinds::ANY {
                return Some(holds);
            }
            let kinds = kind_pattern(*kinds);
            arms.push(quote!(#kinds => #holds));
        }
        // A kind that `type` refuses has been reported already.
        let otherwise = if uncovered.is_some() {
            let covered = values::kinds(covered);
            quote!(n.wrong_kind(#covered, at))
        } else {
            quote!(true)
        };
        Some(Condition::loose(
            quote!(match n.kind() { #(#arms,)* _ => #otherwise }),
        ))
    }

    /// The strings that the branches list, if they do nothing else and no two share one.
    fn constants(&self, branches: &[NodeId]) -> Option<Vec<&'a Value>> {
        let mut values = Vec::new();
        for branch in branches.iter().map(|branch| self.uses.target(*branch)) {
            let node = &self.graph[branch];
            let is_plain = node.constrained_kinds().is_empty()
                && node.in_place().next().is_none()
                && !self.uses.is_special(branch);
            let one_list = node.constant.is_none() || node.allowed.is_none();
            values.extend(
                node.listed_values()
                    .filter(|_| is_plain && one_list && node.kinds.meets(Kinds::STRING))?,
            );
        }
        let mut seen = HashSet::default();
        values
            .iter()
            .all(|value| value.as_str().is_some_and(|text| seen.insert(text)))
            .then_some(values)
    }

    fn of_kinds(
        &mut self,
        holder: NodeId,
        candidates: &[NodeId],
        kinds: Kinds,
        exclusive: bool,
    ) -> Condition {
        let sure = |id: &NodeId| kinds.within(self.facts.certain(*id));
        if candidates.iter().any(sure)
            && (candidates.len() == 1 || !exclusive)
            && !candidates.iter().any(|id| self.uses.is_ruled(*id))
        {
            return quote!(true).into();
        }
        let tag = (kinds == Kinds::OBJECT)
            .then(|| {
                self.facts
                    .tag(&candidates.iter().map(|id| [*id]).collect::<Vec<_>>())
            })
            .flatten();
        match tag.filter(|tag| {
            tag.values.iter().filter(|values| values.is_none()).count() <= MOST_UNTAGGED
        }) {
            Some(tag) => self.by_tag(holder, candidates, &tag, exclusive),
            None => self.trial(candidates, exclusive),
        }
    }

    fn by_tag(
        &mut self,
        holder: NodeId,
        candidates: &[NodeId],
        tag: &Tag,
        exclusive: bool,
    ) -> Condition {
        let mut of_value: IndexMap<&str, Vec<NodeId>> = IndexMap::default();
        let (mut untagged, mut without_tag) = (Vec::new(), Vec::new());
        // What fails for lack of the tag need not be tried.
        let is_required = self.graph[holder]
            .required
            .iter()
            .any(|name| name == tag.name);
        for (branch, values) in candidates.iter().zip(&tag.values) {
            match values {
                Some(values) => values
                    .iter()
                    .collect::<IndexSet<_>>()
                    .into_iter()
                    .for_each(|value| of_value.entry(value).or_default().push(*branch)),
                None => untagged.push(*branch),
            }
            if values.is_none() || !(is_required || self.facts.requires(*branch, tag.name)) {
                without_tag.push(*branch);
            }
        }
        let mut cases: IndexMap<Vec<NodeId>, Vec<&str>> = IndexMap::default();
        for (value, branches) in &of_value {
            let member = Value::from(*value);
            let others = untagged
                .iter()
                .filter(|branch| !self.facts.refuses_member(**branch, tag.name, Some(&member)));
            cases
                .entry(branches.iter().chain(others).copied().collect())
                .or_default()
                .push(value);
        }
        let name = self.words.word(tag.name);
        let known = self.words.list(of_value.keys());
        let mut arms = Vec::new();
        for (branches, tags) in cases {
            let trial = self.trial(&branches, exclusive);
            let tags = self.words.pattern(tags);
            arms.push(quote!(#tags => #trial));
        }
        let [present, absent] = [&untagged, &without_tag].map(|branches| {
            if branches.is_empty() {
                quote!(n.wrong_tag(#name, #known, at)).into()
            } else {
                self.trial(branches, exclusive)
            }
        });
        if is_required && !untagged.is_empty() {
            arms.push(quote!(_ if !n.get(#name).exists() => true));
        } else if without_tag.len() > untagged.len() {
            arms.push(quote!(_ if !n.get(#name).exists() => #absent));
        }
        Condition::loose(quote!(match n.get(#name).word() { #(#arms,)* _ => #present }))
    }

    fn trial(&mut self, candidates: &[NodeId], exclusive: bool) -> Condition {
        if let [only] = candidates {
            return self.expression(*only, &quote!(n));
        }
        let ruled = candidates.iter().any(|id| self.uses.is_ruled(*id));
        let checks = self.checks(candidates);
        let call = match (exclusive, ruled) {
            (true, _) => quote!(n.one_of(#checks, #ruled, at)),
            (false, true) => quote!(n.any_of_with_rules(#checks, at)),
            (false, false) => quote!(n.any_of(#checks, at)),
        };
        call.into()
    }
}

/// What the subschema of a `not` asks for, to follow "must not".
pub(super) fn describe(graph: &Graph, id: NodeId) -> String {
    let node = &graph[id];
    let listed = |texts: Vec<String>, word: &str| {
        Some(texts.join(word)).filter(|list| !list.is_empty() && list.len() <= 200)
    };
    let is_annotation =
        |keyword: &&String| matches!(keyword.as_str(), "title" | "description" | "$comment");
    let keywords: Vec<_> = node
        .source
        .as_object()
        .into_iter()
        .flat_map(|keywords| keywords.keys())
        .filter(|keyword| !is_annotation(keyword))
        .map(String::as_str)
        .collect();
    let described = match keywords[..] {
        [] => Some("be here".to_owned()),
        ["pattern"] => node
            .pattern
            .map(|pattern| format!("match the pattern {}", graph[pattern].source())),
        ["const" | "enum"] => node
            .listed_values()
            .and_then(|values| listed(values.iter().map(json_text).collect(), " or "))
            .map(|list| format!("be {list}")),
        ["type"] => Some(format!("be of type {}", node.kinds.names().join(" or "))),
        ["required"] => listed(
            node.required
                .iter()
                .map(|name| Value::from(&**name).to_string())
                .collect(),
            " together with ",
        )
        .map(|list| format!("have {list}")),
        _ => None,
    };
    described.unwrap_or_else(|| "fit the schema under `not`".to_owned())
}
