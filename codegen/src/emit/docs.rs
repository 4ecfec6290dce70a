//! The doc comments of types, fields and variants.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::text::{doc, markdown, ticked};
use super::values::json_text;
use crate::shape::model::{Body, Content, Declaration, Field, Member, Ty, Variant};
use schemabind_model::graph::NodeId;
use schemabind_model::maps::HashSet;

impl Emitter<'_> {
    pub(super) fn type_docs(&self, declared: &Declaration) -> TokenStream {
        let Some(home) = declared.home else {
            return doc(&[format!(
                "A value of type {}.",
                declared.subject.kinds.names().join(" or ")
            )]);
        };
        if matches!(declared.body, Body::Part(_)) {
            return doc(&[format!(
                "The properties that depend on the alternative, in {}.",
                ticked(&self.graph.location(home))
            )]);
        }
        let node = &self.graph[home];
        let mut paragraphs: Vec<_> = ["title", "description"]
            .iter()
            .filter_map(|keyword| node.text(keyword))
            .map(markdown)
            .collect();
        paragraphs.dedup();
        if let Body::Struct(body) = &declared.body {
            paragraphs.push(constants(&body.members));
        }
        paragraphs.push(vec![format!(
            "Schema: {}",
            ticked(&self.graph.location(home))
        )]);
        let rules = self.rule_lines(&declared.subject.all);
        if !rules.is_empty() {
            paragraphs.extend([vec!["# Rules".to_owned()], rules]);
        }
        self.documented(paragraphs, &[home])
    }

    pub(super) fn field_docs(&self, field: &Field) -> TokenStream {
        // A declared type has the description of its definition already.
        let own = if matches!(field.ty.innermost(), Ty::Declared(_)) {
            1
        } else {
            usize::MAX
        };
        let mut notes = Vec::new();
        if field.name != field.key {
            notes.push(format!("In JSON: {}.", ticked(&field.key)));
        }
        notes.extend(
            field
                .default
                .as_ref()
                .map(json_text)
                .filter(|json| json.len() <= 80)
                .map(|json| format!("Default: {}.", ticked(&json))),
        );
        let notes = Some(notes.join(" ")).filter(|notes| !notes.is_empty());
        self.documented(
            vec![
                self.description(field.described_by.iter().take(own).copied()),
                notes.into_iter().collect(),
            ],
            &field.described_by,
        )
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
            for rule in self
                .rules
                .by_node
                .get(&id)
                .into_iter()
                .flat_map(|rules| &rules.summaries)
            {
                let notes = [
                    (rule.warning, " A warning."),
                    (rule.needs_context, " Needs the context."),
                ];
                let notes: String = notes
                    .into_iter()
                    .filter_map(|(applies, note)| applies.then_some(note))
                    .collect();
                lines.push(format!(
                    "- {}: {}{notes}",
                    ticked(&rule.id),
                    markdown(&rule.text).join(" ")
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
