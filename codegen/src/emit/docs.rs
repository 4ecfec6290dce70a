//! The doc comments of types, fields and variants.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::bounds;
use super::markdown::markdown;
use super::text::{doc, ticked};
use super::values::json_text;
use crate::shape::types::{Body, Content, Declaration, Field, Member, Ty, Variant};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexSet};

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
                ticked(&self.graph.location(origin))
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
            ticked(&self.graph.location(origin))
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
        let own = if is_declared { 1 } else { usize::MAX };
        let own: Vec<_> = field.described_by.iter().copied().take(own).collect();
        let mut notes = Vec::new();
        if field.name != field.key {
            notes.push(format!("In JSON: {}.", ticked(&field.key)));
        }
        notes.extend(self.bounds(&field.described_by));
        if let Some(json) = field.default.as_ref().map(json_text)
            && json.len() <= LONGEST_DEFAULT
        {
            notes.push(format!("Default: {}.", ticked(&json)));
        }
        let notes = (!notes.is_empty()).then(|| notes.join(" "));
        let description = self.description(own.into_iter());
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
        let value = variant.unit().map(|value| ticked(&json_text(value)));
        let paragraphs = vec![
            self.description(variant.described_by.into_iter()),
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

    fn documented(&self, mut paragraphs: Vec<Vec<String>>, nodes: &[NodeId]) -> TokenStream {
        paragraphs.retain(|lines| !lines.is_empty());
        let docs = doc(&paragraphs.join(&String::new()));
        let is_deprecated = nodes.iter().any(|id| {
            self.graph[*id]
                .source
                .get("deprecated")
                .and_then(|flag| flag.as_bool())
                == Some(true)
        });
        if is_deprecated {
            quote!(#docs #[deprecated])
        } else {
            docs
        }
    }

    /// The rules at and under `nodes`, as far as the next reference to another value's schema.
    fn rule_lines(&self, nodes: &[NodeId]) -> Vec<String> {
        let (mut pending, mut seen, mut lines) = (
            nodes.iter().map(|id| (*id, true)).collect::<Vec<_>>(),
            HashSet::default(),
            Vec::new(),
        );
        while let Some((id, in_place)) = pending.pop() {
            if !(self.ruled[id.0] && seen.insert(id)) {
                continue;
            }
            for rule in &self.graph[id].rules {
                let notes = [
                    (rule.is_warning, " A warning."),
                    (rule.needs_context, " Needs the context."),
                ];
                let notes: String = notes
                    .into_iter()
                    .filter_map(|(applies, note)| applies.then_some(note))
                    .collect();
                lines.push(format!(
                    "- {}: {}{notes}",
                    ticked(&rule.id),
                    markdown(&rule.summary).join(" ")
                ));
            }
            let (node, same) = (
                &self.graph[id],
                self.graph[id].in_place().collect::<HashSet<_>>(),
            );
            let next = node
                .children()
                .into_iter()
                .rev()
                .filter(|child| in_place || !node.references.contains(child));
            pending.extend(next.map(|child| (child, in_place && same.contains(&child))));
        }
        lines
    }
}

fn constants(members: &[Member]) -> Vec<String> {
    let line = |member: &Member| match member {
        Member::Constant(key, value) => Some(format!(
            "{} is always {}.",
            ticked(key),
            ticked(&json_text(value))
        )),
        Member::Field(_) => None,
    };
    members.iter().filter_map(line).collect()
}
