//! Names each type after the place of its subschema, so that an edit elsewhere does not rename it.

use std::cmp::Reverse;

use super::custom::Custom;
use super::labels::{Labels, kind_label};
use super::model::{Body, Declaration, Model, Struct, Ty, Variant};
use super::places::Step;
use super::view::Viewer;
use crate::names::{Namespace, PRELUDE, is_identifier, pascal, rank, type_name};
use schemabind_model::graph::NodeId;
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report};

/// Names grow with each level of nesting; this bounds them.
const LONGEST: usize = 120;

struct Namer<'n, 'g> {
    viewer: &'n Viewer<'g>,
    labels: &'n Labels<'g>,
    /// For each node, what the names of the types at and under it start with.
    stems: HashMap<NodeId, String>,
}

pub(super) fn name_types<'g>(
    model: &mut Model,
    viewer: &Viewer<'g>,
    labels: &Labels<'g>,
    custom: &Custom,
    report: &mut Report,
) {
    let mut namer = Namer {
        viewer,
        labels,
        stems: HashMap::default(),
    };
    let mut namespaces: Vec<_> = model.modules.iter().map(|_| Namespace::default()).collect();
    let chosen = |id: NodeId| viewer.places.root_name(id).or(custom.type_name(id));
    let named = |declared: &Declaration| {
        viewer
            .named(&declared.subject)
            .filter(|_| !matches!(declared.body, Body::Part(_)))
    };
    let mut order: Vec<_> = model
        .types
        .iter_mut()
        .filter(|declared| !matches!(declared.body, Body::Part(_)))
        .collect();
    order.sort_by_cached_key(|declared| {
        let place = declared.home.map(|home| &viewer.graph[home].place);
        let class = match named(declared) {
            Some(id) if chosen(id).is_some() => 0,
            Some(id) if viewer.places.is_entry(id) => 1,
            Some(_) => 2,
            None => 3,
        };
        let depth = place.map(|place| {
            (
                place.document,
                place.pointer.matches('/').count(),
                rank(&place.pointer),
            )
        });
        (
            class,
            depth,
            declared.subject.all.len(),
            Reverse(declared.subject.kinds.bits().count_ones()),
        )
    });
    for declared in order {
        let namespace = &mut namespaces[declared.module];
        if let Some((id, name)) = named(declared).and_then(|id| Some((id, chosen(id)?))) {
            if !is_identifier(name) || PRELUDE.contains(&name) || !namespace.take(name) {
                let message = format!(
                    "`{name}` cannot name a type: it is no identifier, is taken, or is in Rust's prelude"
                );
                report.push(Diagnostic::error(custom.span(id), message));
            }
            declared.name = name.to_owned();
        } else {
            declared.name = namespace.claim(&namer.wishes(declared, named(declared)));
        }
        if let Some(id) = named(declared) {
            namer.stems.insert(id, declared.name.clone());
        }
    }
    for position in 0..model.types.len() {
        let Declaration {
            name,
            module,
            body,
            extras,
            ..
        } = &mut model.types[position];
        let namespace = &mut namespaces[*module];
        if let Body::Enum(body) = body {
            drop_stutter(name, &mut body.variants, custom);
        }
        if let Some(builder) = &mut extras.builder {
            *builder = namespace.claim(&[format!("{name}Builder")]);
        }
        if let Body::Struct(Struct {
            part: Some((_, Ty::Declared(part))),
            ..
        }) = *body
        {
            model.types[part.0].name =
                namespace.claim(&[format!("{name}Kind"), format!("{name}Variant")]);
        }
    }
}

/// `Source::SourceGit` becomes `Source::Git`.
fn drop_stutter(name: &str, variants: &mut [Variant], custom: &Custom) {
    let mut taken: HashSet<_> = variants
        .iter()
        .map(|variant| variant.name.clone())
        .chain(["Self".to_owned()])
        .collect();
    for variant in variants
        .iter_mut()
        .filter(|variant| variant.unit().is_none())
    {
        let is_chosen = variant
            .described_by
            .is_some_and(|branch| custom.variant_name(branch).is_some());
        let rest = variant
            .name
            .strip_prefix(name)
            .filter(|rest| rest.starts_with(char::is_uppercase) && !is_chosen);
        if let Some(rest) = rest
            .map(str::to_owned)
            .filter(|rest| taken.insert(rest.clone()))
        {
            variant.name = rest;
        }
    }
}

impl Namer<'_, '_> {
    fn wishes(&mut self, declared: &Declaration, named: Option<NodeId>) -> Vec<String> {
        let kinds = declared.subject.kinds;
        let Some(home) = declared.home else {
            return vec![type_name(&kinds.names().join(" or "))];
        };
        let stem = self.stem(home);
        let other = match named {
            Some(id) if self.viewer.places.is_entry(id) => format!("{stem}Root"),
            Some(id) => type_name(self.viewer.places.file_stem(id)) + &stem,
            None => stem.clone() + &pascal(kind_label(kinds)),
        };
        let is_inner = named.is_none() && self.viewer.places.is_named(home);
        if is_inner {
            vec![other]
        } else {
            vec![stem, other]
        }
    }

    /// Whether a definition is there for the sake of one property, as `buildOptionsDefinition` for `buildOptions`.
    fn only_wraps(&self, id: NodeId, property: &str) -> bool {
        let places = &self.viewer.places;
        let is_named_after = || {
            pascal(&places.own_name(id))
                .strip_prefix(&pascal(property))
                .is_some_and(|rest| rest.starts_with(char::is_uppercase))
        };
        places.is_named(id)
            && !places.is_entry(id)
            && self.viewer.graph[id].properties.len() == 1
            && is_named_after()
    }

    fn stem(&mut self, id: NodeId) -> String {
        if let Some(stem) = self.stems.get(&id) {
            return stem.clone();
        }
        let places = &self.viewer.places;
        let owner = self
            .viewer
            .graph
            .roots
            .iter()
            .find(|root| root.context == Some(id))
            .and_then(|root| root.node);
        let stem = match (places.parent(id), owner) {
            (None, Some(root)) => places
                .short_title(id)
                .map_or_else(|| self.stem(root) + "Context", type_name),
            (None, None) => type_name(&places.own_name(id)),
            (Some(_), _)
                if let Some(title) = places.short_title(id).filter(|title| is_type_name(title)) =>
            {
                type_name(title)
            }
            (Some((parent, Step::Property(name))), _) if self.only_wraps(parent, name) => {
                type_name(name)
            }
            (Some((parent, step)), _) => {
                let last = match step {
                    Step::Same => String::new(),
                    Step::Branch(_) => self
                        .labels
                        .among_rivals(id)
                        .as_deref()
                        .map(pascal)
                        .unwrap_or_default(),
                    Step::Property(name) => pascal(name),
                    Step::Position(position) => places
                        .short_title(id)
                        .map_or_else(|| format!("Item{position}"), pascal),
                    Step::Item => "Item".to_owned(),
                    Step::Value => "Value".to_owned(),
                };
                let mut stem = self.stem(parent);
                stem.truncate(LONGEST);
                stem += &last;
                if PRELUDE.contains(&&*stem) {
                    type_name(&stem)
                } else {
                    stem
                }
            }
        };
        self.stems.insert(id, stem.clone());
        stem
    }
}

/// A title such as `MetricRule` is meant as a name. One such as `Name` or `The rule` is a caption, and seldom unique.
fn is_type_name(title: &str) -> bool {
    title.chars().all(|c| c.is_ascii_alphanumeric())
        && title.starts_with(char::is_uppercase)
        && title
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}
