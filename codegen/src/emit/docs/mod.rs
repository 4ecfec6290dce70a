//! The doc comments of types, fields and variants.

mod bounds;
mod markdown;

use proc_macro2::TokenStream;
use quote::quote;

pub(super) use self::markdown::markdown;
use super::Emitter;
use super::text::{doc, inline_code};
use super::values::json_text;
use crate::shape::types::{Body, Content, Declaration, Field, Member, Ty, Variant};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexSet};
use schemabind_model::rules::Rule;

/// A longer default would drown the description.
const LONGEST_DEFAULT: usize = 80;

impl Emitter<'_> {
    pub(super) fn type_docs(&self, declared: &Declaration) -> TokenStream {
        let Some(origin) = declared.origin else {
            return doc(&[format!(
                "A value of type {}.",
                declared.values.kinds.names().join(" or ")
            )]);
        };
        if matches!(declared.body, Body::Part(_)) {
            return doc(&[format!(
                "The properties that depend on the alternative, in {}.",
                inline_code(&self.graph.location(origin))
            )]);
        }
        let node = &self.graph[origin];
        let mut paragraphs: Vec<_> = ["title", "description"]
            .iter()
            .filter_map(|keyword| node.text(keyword))
            .map(markdown)
            .collect();
        paragraphs.dedup();
        if let Body::Struct(body) = &declared.body {
            paragraphs.push(constants(&body.members));
        }
        paragraphs.push(self.bounds(&[origin]));
        paragraphs.push(vec![format!(
            "Schema: {}",
            inline_code(&self.graph.location(origin))
        )]);
        let rules = self.rule_lines(&declared.values.all);
        if !rules.is_empty() {
            paragraphs.extend([vec!["# Rules".to_owned()], rules]);
        }
        self.documented(paragraphs, &[origin])
    }

    pub(super) fn field_docs(&self, field: &Field) -> TokenStream {
        // A declared type has the description of its definition already.
        let is_declared = matches!(field.ty.innermost(), Ty::Declared(_));
        let count = if is_declared { 1 } else { usize::MAX };
        let describing = field.described_by.iter().copied().take(count);
        let mut notes = Vec::new();
        if field.name != field.key {
            notes.push(format!("In JSON: {}.", inline_code(&field.key)));
        }
        notes.extend(self.bounds(&field.described_by));
        if let Some(json) = field.default.as_ref().map(json_text)
            && json.len() <= LONGEST_DEFAULT
        {
            notes.push(format!("Default: {}.", inline_code(&json)));
        }
        let notes = (!notes.is_empty()).then(|| notes.join(" "));
        let description = self.description(describing);
        self.documented(
            vec![description, Vec::from_iter(notes)],
            &field.described_by,
        )
    }

    /// One line, or none, with the format and the bounds that `nodes` set.
    fn bounds(&self, nodes: &[NodeId]) -> Vec<String> {
        let mut all: IndexSet<_> = nodes.iter().copied().collect();
        let mut sentences = IndexSet::default();
        let mut next = 0;
        while let Some(node) = all.get_index(next).map(|id| &self.graph[*id]) {
            next += 1;
            sentences.extend(bounds::sentences(self.graph, node));
            all.extend(node.conjuncts());
            // The usual way to make a value nullable is a union with null.
            let branches = node.any_of.iter().chain(&node.one_of).copied();
            let mut others = branches.filter(|id| self.facts.possible(*id) != Kinds::NULL);
            if let (Some(only), None) = (others.next(), others.next()) {
                all.insert(only);
            }
        }
        let line = Vec::from_iter(sentences).join(" ");
        Vec::from_iter((!line.is_empty()).then_some(line))
    }

    pub(super) fn variant_docs(&self, variant: &Variant) -> TokenStream {
        let members = match &variant.content {
            Content::Members(members) => &members[..],
            _ => &[],
        };
        let value = variant.unit().map(|value| inline_code(&json_text(value)));
        let paragraphs = vec![
            self.description(variant.described_by.into_iter()),
            variant
                .description
                .as_deref()
                .map(markdown)
                .unwrap_or_default(),
            value.into_iter().collect(),
            constants(members),
        ];
        self.documented(paragraphs, variant.described_by.as_slice())
    }

    fn description(&self, nodes: impl Iterator<Item = NodeId> + Clone) -> Vec<String> {
        let first = |keyword| nodes.clone().find_map(|id| self.graph[id].text(keyword));
        first("description")
            .or_else(|| first("title"))
            .map(markdown)
            .unwrap_or_default()
    }

    /// The doc comment of `paragraphs`, and `#[deprecated]` if one of `nodes` is.
    pub(super) fn documented(
        &self,
        mut paragraphs: Vec<Vec<String>>,
        nodes: &[NodeId],
    ) -> TokenStream {
        paragraphs.retain(|lines| !lines.is_empty());
        let docs = doc(&paragraphs.join(&String::new()));
        let flag = |id: &NodeId| self.graph[*id].source.get("deprecated")?.as_bool();
        let is_deprecated = nodes.iter().any(|id| flag(id) == Some(true));
        if is_deprecated {
            quote!(#docs #[deprecated])
        } else {
            docs
        }
    }

    /// The rules at and under `nodes`, as far as the next reference to another value's schema.
    fn rule_lines(&self, nodes: &[NodeId]) -> Vec<String> {
        let mut lines = Vec::new();
        let mut seen = HashSet::default();
        // Each node comes with whether it applies to the type's own value, and not to a part of it.
        let mut pending: Vec<_> = nodes.iter().map(|id| (*id, true)).collect();
        while let Some((id, is_own)) = pending.pop() {
            if !self.reaches_rule[id.0] || !seen.insert(id) {
                continue;
            }
            let node = &self.graph[id];
            lines.extend(node.rules.iter().map(|rule| rule_line(rule)));
            let in_place: HashSet<_> = node.in_place().collect();
            // The last that is pushed comes out first.
            for child in node.children().into_iter().rev() {
                if is_own || !node.references.contains(&child) {
                    pending.push((child, is_own && in_place.contains(&child)));
                }
            }
        }
        lines
    }
}

fn rule_line(rule: &Rule) -> String {
    let summary = markdown(&rule.summary).join(" ");
    let mut line = format!("- {}: {summary}", inline_code(&rule.id));
    if rule.is_warning {
        line += " A warning.";
    }
    if rule.needs_context {
        line += " Needs the context.";
    }
    line
}

/// A line for each member that has one value, and so no field.
fn constants(members: &[Member]) -> Vec<String> {
    let line = |member: &Member| match member {
        Member::Constant(key, value) => Some(format!(
            "{} is always {}.",
            inline_code(key),
            inline_code(&json_text(value))
        )),
        Member::Field(_) => None,
    };
    members.iter().filter_map(line).collect()
}
