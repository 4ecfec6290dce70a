//! Turns the alternatives of a union into the variants of an enum.

use schemabind_model::Value;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

use super::arms::Case;
use super::scalars::common_number_type;
use super::variant_names::Priority;
use super::{Shape, Shaper};
use crate::names::{Rank, variant_names};
use crate::shape::labels::value_label;
use crate::shape::overrides::Claim;
use crate::shape::types::{Body, Content, Enum, Ty, ValueSet, Variant};
use crate::shape::view::Listed;

/// The variants of one enum, while they are gathered.
#[derive(Default)]
pub(super) struct Variants<'g> {
    variants: Vec<Variant>,
    /// For each variant, the names that it could have.
    claims: Vec<Claim<Priority>>,
    /// One for each variant with a payload.
    cases: Vec<Case<'g>>,
    /// The position in `cases` of the variant that holds each type.
    case_of: HashMap<Ty, usize>,
    /// The text of each value that has a variant.
    units: HashSet<String>,
}

impl Variants<'_> {
    fn push(
        &mut self,
        claim: Claim<Priority>,
        described_by: Option<NodeId>,
        content: Content,
    ) -> &mut Variant {
        self.claims.push(claim);
        self.variants.push_mut(Variant {
            name: String::new(),
            described_by,
            description: None,
            content,
        })
    }
}

impl<'g> Shaper<'g> {
    /// Adds the variant for a listed value, unless it has one. `path` is the branches that lead to it.
    pub(super) fn add_unit(&self, variants: &mut Variants, listed: Listed, path: &[NodeId]) {
        let Listed { value, node, .. } = listed;
        // `1` and `1.0` are one value, and `"1"` is another.
        let identity = if value.is_number() {
            value_label(value)
        } else {
            value.to_string()
        };
        if !variants.units.insert(identity) {
            return;
        }
        // A branch describes a value only if it lists no other.
        let is_alone = self.graph[node]
            .listed_values()
            .is_some_and(|values| values.len() == 1);
        let branch = path.last().copied().filter(|_| is_alone);
        let claim = self.unit_claim(listed, branch, variants.variants.len());
        let description = listed
            .position
            .and_then(|it| self.graph[node].item_description(it));
        let variant = variants.push(claim, branch, Content::Unit(value.clone()));
        variant.description = description.map(str::to_owned);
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
        let key = common_number_type(&ty, &Ty::Number).unwrap_or(ty.clone());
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
            *held = common_number_type(held, &ty).unwrap_or(ty);
        }
        case.kinds = case.kinds | values.kinds;
        case.holds.push([&values.all[..], &path].concat());
        case.paths.push(path);
    }

    /// The enum, or a plain type if one variant is all that there is.
    pub(super) fn finish(&self, gathered: Variants<'g>) -> Shape {
        let Variants {
            mut variants,
            mut claims,
            mut cases,
            ..
        } = gathered;
        if let Some(ty) = plain_type(&variants) {
            return Shape::Plain(ty);
        }
        let lists_strings = variants
            .iter()
            .any(|variant| variant.unit().is_some_and(Value::is_string));
        for case in &mut cases {
            let Content::Payload(ty) = &variants[case.variant].content else {
                continue;
            };
            claims[case.variant] = self.payload_claim(ty, case, lists_strings);
            case.kinds = case.kinds & holds_every(ty).unwrap_or(Kinds::ANY);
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
        Shape::Declared(Body::Enum(Enum {
            variants,
            tag,
            arms,
        }))
    }
}

/// The type that takes the place of an enum with so few variants.
fn plain_type(variants: &[Variant]) -> Option<Ty> {
    match variants {
        [] => Some(Ty::Any),
        [only] => match &only.content {
            Content::Payload(ty) => Some(ty.clone()),
            Content::Unit(Value::Null) => Some(Ty::Null),
            _ => None,
        },
        _ => None,
    }
}

/// The kinds of which the type holds every value, whichever branch that value satisfies.
pub(super) fn holds_every(ty: &Ty) -> Option<Kinds> {
    match ty {
        Ty::Any => Some(Kinds::ANY),
        Ty::Bool => Some(Kinds::BOOLEAN),
        Ty::Number | Ty::Float => Some(Kinds::NUMBER),
        Ty::String => Some(Kinds::STRING),
        Ty::List(item) if **item == Ty::Any => Some(Kinds::ARRAY),
        Ty::Map(item, _) if **item == Ty::Any => Some(Kinds::OBJECT),
        _ => None,
    }
}
