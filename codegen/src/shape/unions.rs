//! Enums: from `enum`, `anyOf`, `oneOf` and lists of types.

use serde_json::Value;

use super::arms::Case;
use super::labels::{kind_label, value_label};
use super::model::{Body, Content, Enum, Subject, Ty, Variant};
use super::places::Union;
use super::scalars::joined;
use super::view::{View, groups, is_loose};
use super::{Form, Shaper};
use crate::names::{Namespace, Rank, rank, variant_name, variant_names};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

/// Some of the values of a subject, with the branches that lead to them.
struct Alternative<'g> {
    path: Vec<NodeId>,
    holding: Holding<'g>,
}

enum Holding<'g> {
    /// One value, and the node that lists it.
    Unit(&'g Value, NodeId),
    Payload(Subject),
    /// Whatever a schema without `type` allows beside what it describes.
    Other(Kinds),
}

/// The variants of one enum, while they are gathered.
#[derive(Default)]
struct Gathered<'g> {
    variants: Vec<Variant>,
    /// The names for each variant; no rank for those that the settings chose.
    wishes: Vec<(Option<Rank>, Vec<String>)>,
    cases: Vec<Case<'g>>,
    case_of: HashMap<Ty, usize>,
    units: HashSet<String>,
}

impl<'g> Shaper<'g> {
    pub(super) fn has_alternatives(&self, view: &View) -> bool {
        !view.subject.any.is_empty()
            || groups(view.kinds()).count() > 1
            || self.viewer.listed(view).is_some()
            || view
                .open
                .first()
                .is_some_and(|union| self.splits(view, *union))
    }

    /// Whether the branches become variants of the whole value. Properties beside them stay on a struct instead.
    fn splits(&self, view: &View, union: Union) -> bool {
        !view.kinds().meets(Kinds::OBJECT)
            || view
                .nodes(self.graph)
                .all(|node| node.properties.is_empty())
            || self
                .viewer
                .live(union, Kinds::OBJECT)
                .0
                .iter()
                .all(|branch| self.stands_alone(view, *branch))
    }

    /// Whether a branch is a definition that already says all that the nodes around it do of the shape.
    fn stands_alone(&self, view: &View, branch: NodeId) -> bool {
        let own = self
            .viewer
            .simplest(self.viewer.view(Subject::of([branch]).within(view.kinds())));
        let has_type = |name: &String| {
            own.nodes(self.graph).any(|node| {
                node.properties
                    .get(name)
                    .is_some_and(|id| !is_loose(self.facts.possible(*id)))
            })
        };
        self.is_definition(&own)
            && view.nodes(self.graph).all(|node| {
                node.properties.keys().all(has_type)
                    && node.items.is_none()
                    && node.prefix_items.is_empty()
                    && node.pattern_properties.is_empty()
            })
    }

    fn is_definition(&self, view: &View) -> bool {
        view.has_shape()
            && matches!(view.subject.all[..], [only] if self.viewer.places.is_named(only))
    }

    pub(super) fn union(&mut self, view: &View) -> Form {
        let mut alternatives = Vec::new();
        self.split(view, &[], &mut alternatives);
        self.spend(view, alternatives.len());
        let lists = |wanted| {
            alternatives.iter().any(|one| matches!(one.holding, Holding::Unit(Value::Bool(value), _) if *value == wanted))
        };
        let both_booleans = view.kinds() == Kinds::BOOLEAN || (lists(true) && lists(false));
        let mut gathered = Gathered::default();
        for Alternative { path, holding } in alternatives {
            match holding {
                Holding::Unit(Value::Bool(_), _) if both_booleans => self.add_payload(
                    &mut gathered,
                    Ty::Bool,
                    Subject::default().within(Kinds::BOOLEAN),
                    path,
                ),
                Holding::Unit(value, lister) => self.add_unit(&mut gathered, value, lister, &path),
                Holding::Other(kinds) => self.add_payload(
                    &mut gathered,
                    Ty::Any,
                    Subject::default().within(kinds),
                    path,
                ),
                Holding::Payload(subject) => {
                    let ty = self.type_of(subject.clone());
                    self.add_payload(&mut gathered, ty, subject, path);
                }
            }
        }
        self.finish(gathered)
    }

    fn split(&self, view: &View, path: &[NodeId], out: &mut Vec<Alternative<'g>>) {
        let (subject, kinds) = (&view.subject, view.kinds());
        let mut add = |holding| {
            out.push(Alternative {
                path: path.to_vec(),
                holding,
            })
        };
        // Only unions inside the last branch are flattened: several side by side would multiply.
        let inside = path
            .last()
            .map(|branch| self.viewer.closure(*branch, kinds));
        let union = view.open.iter().copied().find(|union| {
            inside
                .as_ref()
                .is_none_or(|inside| inside.contains(&union.holder))
        });
        if !subject.any.is_empty() {
            subject
                .any
                .iter()
                .for_each(|branch| self.split_branch(subject.and(*branch), path, *branch, out));
        } else if let Some((lister, values)) = self.viewer.listed(view) {
            values
                .into_iter()
                .for_each(|value| add(Holding::Unit(value, lister)));
        } else if let Some(union) = union.filter(|union| self.splits(view, *union)) {
            for &branch in self.viewer.live(union, kinds).0.iter() {
                let alone =
                    self.budget == 0 || out.len() > self.budget || self.stands_alone(view, branch);
                self.split_branch(
                    if alone {
                        Subject::of([branch]).within(kinds)
                    } else {
                        subject.and(branch)
                    },
                    path,
                    branch,
                    out,
                );
            }
        } else if union.is_some() && kinds != Kinds::OBJECT {
            add(Holding::Payload(subject.within(Kinds::OBJECT)));
            self.split(
                &self.viewer.view(subject.within(kinds - Kinds::OBJECT)),
                path,
                out,
            );
        } else {
            let shaped: Kinds = subject
                .all
                .iter()
                .map(|id| self.viewer.shaped(*id))
                .collect();
            let is_loose =
                !subject.all.is_empty() && is_loose(self.facts.possible_in_all(&subject.all));
            let other: Kinds = groups(kinds)
                .filter(|group| is_loose && !group.meets(shaped))
                .collect();
            let other = if groups(other).count() > 2 {
                other
            } else {
                Kinds::NONE
            };
            for group in groups(kinds - other) {
                add(match subject.all.last() {
                    Some(last) if group == Kinds::NULL => Holding::Unit(&Value::Null, *last),
                    _ => Holding::Payload(subject.within(group)),
                });
            }
            if !other.is_empty() {
                add(Holding::Other(other));
            }
        }
    }

    fn split_branch(
        &self,
        subject: Subject,
        path: &[NodeId],
        branch: NodeId,
        out: &mut Vec<Alternative<'g>>,
    ) {
        let (view, path) = (self.viewer.view(subject), [path, &[branch]].concat());
        let simplest = self.viewer.simplest(view.clone());
        let is_constant = self
            .viewer
            .listed(&view)
            .is_some_and(|(_, values)| values.len() < 2);
        let is_target = |id: NodeId| {
            self.viewer.places.is_reusable(id)
                && self.viewer.closure(branch, view.kinds()).contains(&id)
        };
        let is_reused =
            simplest.has_shape() && matches!(simplest.subject.all[..], [only] if is_target(only));
        if (is_reused && !is_constant) || self.foreign(&view).is_some() {
            out.push(Alternative {
                path,
                holding: Holding::Payload(view.subject),
            });
        } else if !view.kinds().is_empty() {
            self.split(&view, &path, out);
        }
    }

    fn add_unit(&self, gathered: &mut Gathered, value: &Value, lister: NodeId, path: &[NodeId]) {
        let label = value_label(value);
        if !gathered.units.insert(if value.is_number() {
            label.clone()
        } else {
            value.to_string()
        }) {
            return;
        }
        let alone = path.last().copied().filter(|_| {
            self.graph[lister]
                .listed_values()
                .is_some_and(|values| values.len() == 1)
        });
        let chosen = self
            .custom
            .value_name(lister, value)
            .or_else(|| self.custom.variant_name(alone?));
        let title = alone
            .filter(|_| value.is_number())
            .and_then(|branch| self.labels.of_itself(branch));
        gathered.wishes.push(match chosen {
            Some(chosen) => (None, vec![chosen.to_owned()]),
            None => (Some(rank(&label)), variant_names(&title.unwrap_or(label))),
        });
        gathered.variants.push(Variant {
            name: String::new(),
            described_by: alone,
            content: Content::Unit(value.clone()),
        });
    }

    /// Alternatives of one Rust type share a variant.
    fn add_payload(
        &self,
        gathered: &mut Gathered<'g>,
        ty: Ty,
        subject: Subject,
        path: Vec<NodeId>,
    ) {
        if ty == Ty::Null {
            gathered.wishes.push((None, vec!["Null".to_owned()]));
            return gathered.variants.push(Variant {
                name: String::new(),
                described_by: None,
                content: Content::Unit(Value::Null),
            });
        }
        let key = joined(&ty, &Ty::Number).unwrap_or(ty.clone());
        let position = *gathered.case_of.entry(key).or_insert(gathered.cases.len());
        if position == gathered.cases.len() {
            let variant = gathered.variants.len();
            gathered.cases.push(Case {
                variant,
                kinds: Kinds::NONE,
                paths: Vec::new(),
                holds: Vec::new(),
                tagged: None,
            });
            gathered.wishes.push((Some((0, 0)), Vec::new()));
            gathered.variants.push(Variant {
                name: String::new(),
                described_by: path.last().copied(),
                content: Content::Payload(ty.clone()),
            });
        }
        let case = &mut gathered.cases[position];
        if let Content::Payload(held) = &mut gathered.variants[case.variant].content {
            *held = joined(held, &ty).unwrap_or(ty);
        }
        case.kinds = case.kinds | subject.kinds;
        case.holds.push([&subject.all[..], &path].concat());
        case.paths.push(path);
    }

    fn finish(
        &self,
        Gathered {
            mut variants,
            mut wishes,
            mut cases,
            ..
        }: Gathered<'g>,
    ) -> Form {
        match &variants[..] {
            [] => return Form::Plain(Ty::Any),
            [
                Variant {
                    content: Content::Payload(only),
                    ..
                },
            ] => return Form::Plain(only.clone()),
            [
                Variant {
                    content: Content::Unit(Value::Null),
                    ..
                },
            ] => return Form::Plain(Ty::Null),
            _ => {}
        }
        let has_words = variants
            .iter()
            .any(|variant| variant.unit().is_some_and(Value::is_string));
        for case in &mut cases {
            if let Content::Payload(ty) = &variants[case.variant].content {
                let mut branches = case.paths.iter().flat_map(|path| path.iter().rev());
                match branches.find_map(|branch| self.custom.variant_name(*branch)) {
                    Some(chosen) => wishes[case.variant] = (None, vec![chosen.to_owned()]),
                    None => wishes[case.variant].1 = self.payload_names(ty, case, has_words),
                }
                if let Some(kinds) = holds_every(ty) {
                    case.kinds = case.kinds & kinds;
                    case.paths = vec![Vec::new()];
                    case.holds = vec![Vec::new()];
                }
            }
        }
        // The more that a variant says of a value, the earlier it is tried.
        cases.sort_by_key(|case| match &variants[case.variant].content {
            Content::Payload(ty) => (*ty == Ty::Any, holds_every(ty).is_some()),
            _ => (false, false),
        });
        variants
            .iter_mut()
            .zip(self.custom.claim_all(&mut Namespace::default(), &wishes))
            .for_each(|(variant, name)| variant.name = name);
        let (tag, arms) = self.arms(&cases, None);
        Form::Declared(Body::Enum(Enum {
            variants,
            tag,
            arms,
        }))
    }

    fn payload_names(&self, ty: &Ty, case: &Case, has_words: bool) -> Vec<String> {
        let mut branches = case
            .paths
            .iter()
            .flat_map(|path| path.iter().rev().copied());
        let kind = match ty {
            Ty::Any => "other",
            Ty::String if has_words => "other",
            _ => kind_label(case.kinds),
        };
        let label = branches
            .find_map(|branch| self.labels.of_branch(branch))
            .filter(|_| holds_every(ty).is_none() && !matches!(ty, Ty::Integer(_)));
        let detailed = match (&label, ty) {
            (Some(label), _) => format!("{label} {kind}"),
            (None, Ty::List(item) | Ty::Map(item)) => format!("{} {kind}", self.item_label(item)),
            (None, _) => format!("{kind} value"),
        };
        [label.as_deref().unwrap_or(kind), &detailed]
            .map(variant_name)
            .into()
    }

    fn item_label(&self, item: &Ty) -> String {
        match item {
            Ty::Declared(id) => {
                let declared = &self.types[id.0];
                let name = declared.home.and_then(|home| self.labels.of_itself(home));
                name.unwrap_or_else(|| kind_label(declared.subject.kinds).to_owned())
            }
            Ty::Nullable(inner) => self.item_label(inner),
            Ty::Bool => "boolean".to_owned(),
            Ty::Integer(_) => "integer".to_owned(),
            Ty::Number => "number".to_owned(),
            Ty::String => "string".to_owned(),
            Ty::List(_) | Ty::Map(_) => "nested".to_owned(),
            _ => "any".to_owned(),
        }
    }
}

/// The kinds of which the type holds every value, whichever branch that value satisfies.
fn holds_every(ty: &Ty) -> Option<Kinds> {
    match ty {
        Ty::Any => Some(Kinds::ANY),
        Ty::Bool => Some(Kinds::BOOLEAN),
        Ty::Number => Some(Kinds::NUMBER),
        Ty::String => Some(Kinds::STRING),
        Ty::List(item) if **item == Ty::Any => Some(Kinds::ARRAY),
        Ty::Map(item) if **item == Ty::Any => Some(Kinds::OBJECT),
        _ => None,
    }
}
