//! Turns the alternatives of a union into the variants of an enum, and names them.

use schemabind::Value;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

use super::arms::Case;
use super::labels::{kind_label, value_label};
use super::overrides::Claim;
use super::scalars::joined;
use super::shaper::{Form, Shaper};
use super::types::{Body, Content, Enum, Ty, ValueSet, Variant};
use super::view::Listed;
use crate::names::{Namespace, Rank, rank, variant_name, variant_names};

/// The keywords that name the items of `enum`, in a list of the same length.
const NAME_LISTS: [&str; 2] = ["x-enum-varnames", "x-enumNames"];

/// The last resort for variants that nothing in the schema tells apart.
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// Who keeps a name that several variants want.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    /// A listed value: the plainest text, then the first.
    Unit(Rank, usize),
    /// A payload that is named after its JSON type, and says no more than that.
    Plain,
    Payload,
}

/// The variants of one enum, while they are gathered.
#[derive(Default)]
pub(super) struct Variants<'g> {
    variants: Vec<Variant>,
    /// For each variant, the names that it could have.
    claims: Vec<Claim<Priority>>,
    /// One for each variant with a payload.
    cases: Vec<Case<'g>>,
    case_of: HashMap<Ty, usize>,
    /// The text of each value that has a variant.
    units: HashSet<String>,
}

impl Variants<'_> {
    fn push(&mut self, claim: Claim<Priority>, described_by: Option<NodeId>, content: Content) {
        self.claims.push(claim);
        self.variants.push(Variant {
            name: String::new(),
            described_by,
            content,
        });
    }
}

impl<'g> Shaper<'g> {
    /// Adds the variant for a listed value, unless it has one. `path` is the branches that lead to it.
    pub(super) fn add_unit(&self, variants: &mut Variants, listed: Listed, path: &[NodeId]) {
        let Listed {
            value,
            node,
            position,
        } = listed;
        let label = value_label(value);
        // `1` and `1.0` are one value, and `"1"` is another.
        let identity = if value.is_number() {
            label.clone()
        } else {
            value.to_string()
        };
        if !variants.units.insert(identity) {
            return;
        }
        let is_alone = self.graph[node]
            .listed_values()
            .is_some_and(|values| values.len() == 1);
        let branch = path.last().copied().filter(|_| is_alone);
        let chosen = position.and_then(|position| self.overrides.value_name(node, position));
        let claim = match chosen.or_else(|| self.overrides.variant_name(branch?)) {
            Some(chosen) => (None, vec![chosen.to_owned()]),
            None => {
                // A number says nothing by itself, so the title of its branch is the better name.
                let title = branch
                    .filter(|_| value.is_number())
                    .and_then(|id| self.labels.of_itself(id));
                let given = position.and_then(|position| self.listed_name(node, position));
                let labels = given.into_iter().chain(title.as_deref()).chain([&*label]);
                let priority = Priority::Unit(rank(&label), variants.variants.len());
                (Some(priority), labels.flat_map(variant_names).collect())
            }
        };
        variants.push(claim, branch, Content::Unit(value.clone()));
    }

    /// The name that the schema gives to the item at `position` in the `enum` of a node.
    fn listed_name(&self, id: NodeId, position: usize) -> Option<&'g str> {
        let source = &self.graph[id].source;
        let names = NAME_LISTS
            .iter()
            .find_map(|keyword| source.get(keyword)?.as_array())?;
        names
            .get(position)?
            .as_str()
            .filter(|name| !name.is_empty())
    }

    /// Adds `values` to the variant that holds `ty`. Alternatives of one Rust type share a variant.
    pub(super) fn add_payload(
        &self,
        variants: &mut Variants<'g>,
        ty: Ty,
        values: ValueSet,
        path: Vec<NodeId>,
    ) {
        if *self.unwrapped(&ty) == Ty::Null {
            if variants.units.insert(Value::Null.to_string()) {
                let claim = (
                    Some(Priority::Unit(Rank::default(), 0)),
                    variant_names("null"),
                );
                variants.push(claim, None, Content::Unit(Value::Null));
            }
            return;
        }
        // All numbers share a variant too.
        let key = joined(&ty, &Ty::Number).unwrap_or(ty.clone());
        let position = *variants.case_of.entry(key).or_insert(variants.cases.len());
        if position == variants.cases.len() {
            variants.cases.push(Case {
                variant: variants.variants.len(),
                kinds: Kinds::NONE,
                paths: Vec::new(),
                holds: Vec::new(),
                tagged: None,
            });
            // Its names depend on all of its paths, so they come later.
            variants.push(
                (None, Vec::new()),
                path.last().copied(),
                Content::Payload(ty.clone()),
            );
        }
        let case = &mut variants.cases[position];
        if let Content::Payload(held) = &mut variants.variants[case.variant].content {
            *held = joined(held, &ty).unwrap_or(ty);
        }
        case.kinds = case.kinds | values.kinds;
        case.holds.push([&values.all[..], &path].concat());
        case.paths.push(path);
    }

    /// The enum, or a plain type if one variant is all that there is.
    pub(super) fn finish(&self, gathered: Variants<'g>) -> Form {
        let Variants {
            mut variants,
            mut claims,
            mut cases,
            ..
        } = gathered;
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
        let lists_strings = variants
            .iter()
            .any(|variant| variant.unit().is_some_and(Value::is_string));
        for case in &mut cases {
            let Content::Payload(ty) = &variants[case.variant].content else {
                continue;
            };
            claims[case.variant] = self.payload_claim(ty, case, lists_strings);
            // Such a variant need not ask which branch a value satisfies.
            if let Some(kinds) = holds_every(ty) {
                case.kinds = case.kinds & kinds;
                case.paths = vec![Vec::new()];
                case.holds = vec![Vec::new()];
            }
        }
        // The more that a variant says of a value, the earlier it is tried.
        cases.sort_by_key(|case| match &variants[case.variant].content {
            Content::Payload(ty) => {
                let ty = self.unwrapped(ty);
                (*ty == Ty::Any, holds_every(ty).is_some())
            }
            _ => (false, false),
        });
        self.name_variants(&mut variants, claims);
        let (tag, arms) = self.arms(&cases, None);
        Form::Declared(Body::Enum(Enum {
            variants,
            tag,
            arms,
        }))
    }

    /// Settles the claims. Payloads that want one name and have nothing better are told apart by their order.
    pub(super) fn name_variants(&self, variants: &mut [Variant], mut claims: Vec<Claim<Priority>>) {
        let mut earlier: HashMap<String, usize> = HashMap::default();
        for (priority, names) in &mut claims {
            if let (Some(Priority::Plain | Priority::Payload), Some(best)) =
                (priority, names.first().cloned())
            {
                let count = earlier.entry(best.clone()).or_default();
                names.extend(
                    ORDINALS
                        .get(*count)
                        .map(|ordinal| variant_name(ordinal) + &best),
                );
                *count += 1;
            }
        }
        let names = self.overrides.claim_all(&mut Namespace::default(), &claims);
        for (variant, name) in variants.iter_mut().zip(names) {
            variant.name = name;
        }
    }

    /// A payload is named after its branch or its JSON type, then after ever more of what it holds.
    fn payload_claim(&self, ty: &Ty, case: &Case, lists_strings: bool) -> Claim<Priority> {
        let branches = || {
            case.paths
                .iter()
                .flat_map(|path| path.iter().rev().copied())
        };
        if let Some(chosen) = branches().find_map(|branch| self.overrides.variant_name(branch)) {
            return (None, vec![chosen.to_owned()]);
        }
        let kind = match ty {
            Ty::Any => "other",
            Ty::String if lists_strings => "other",
            _ => kind_label(case.kinds),
        };
        // These take the values of all branches of their kind, so no one branch may name them.
        if holds_every(ty).is_some() || matches!(ty, Ty::Integer(_)) {
            let names = [kind, kind_label(case.kinds), &format!("{kind} value")].map(variant_name);
            return (Some(Priority::Plain), names.into());
        }
        let label = branches().find_map(|branch| self.labels.of_branch(branch));
        let detail = match ty {
            Ty::List(item) => Some(format!("{} array", self.item_label(item))),
            Ty::Map(item) => Some(format!("{} map", self.item_label(item))),
            _ => branches().find_map(|branch| {
                let format = self.graph[branch].annotations.format.clone();
                format.or_else(|| self.labels.of_properties(branch))
            }),
        };
        let best = label.unwrap_or_else(|| kind.to_owned());
        let own = branches().find_map(|branch| self.labels.of_itself(branch));
        let with_kind = (best != kind).then(|| format!("{best} {kind}"));
        // Such an alternative is the subschema of a property, and no branch of a union.
        let conditional = branches().find(|id| self.viewer.places.unions_of(*id).is_empty());
        let circumstance = conditional.and_then(|id| self.labels.of_circumstance(id));
        let labels = [Some(best), own, circumstance, detail, with_kind];
        (
            Some(Priority::Payload),
            labels
                .iter()
                .flatten()
                .map(|label| variant_name(label))
                .collect(),
        )
    }

    fn item_label(&self, item: &Ty) -> String {
        match item {
            Ty::Declared(id) => {
                let declared = &self.declarations[id.0];
                let name = declared
                    .origin
                    .and_then(|origin| self.labels.of_itself(origin));
                name.unwrap_or_else(|| kind_label(declared.values.kinds).to_owned())
            }
            Ty::Nullable(inner) => self.item_label(inner),
            Ty::Bool => "boolean".to_owned(),
            Ty::Integer(_) => "integer".to_owned(),
            Ty::Number | Ty::Float => "number".to_owned(),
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
        Ty::Number | Ty::Float => Some(Kinds::NUMBER),
        Ty::String => Some(Kinds::STRING),
        Ty::List(item) if **item == Ty::Any => Some(Kinds::ARRAY),
        Ty::Map(item) if **item == Ty::Any => Some(Kinds::OBJECT),
        _ => None,
    }
}
