//! The names that each variant could have, and how their clashes are settled.

use schemabind_model::graph::NodeId;
use schemabind_model::maps::HashMap;

use super::Shaper;
use super::arms::Case;
use super::variants::holds_every;
use crate::names::{Namespace, Rank, rank, variant_name, variant_names};
use crate::shape::labels::{kind_label, value_label};
use crate::shape::overrides::Claim;
use crate::shape::types::{Ty, Variant};
use crate::shape::view::Listed;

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

impl<'g> Shaper<'g> {
    /// The names for the variant of a listed value, which is the `number`th of its enum.
    /// `branch` is the one that lists this value alone.
    pub(super) fn unit_claim(
        &self,
        listed: Listed,
        branch: Option<NodeId>,
        number: usize,
    ) -> Claim<Priority> {
        let Listed {
            value,
            node,
            position,
        } = listed;
        let chosen = position.and_then(|position| self.overrides.value_name(node, position));
        if let Some(chosen) = chosen.or_else(|| self.overrides.variant_name(branch?)) {
            return (None, vec![chosen.to_owned()]);
        }
        let given = position.and_then(|position| self.graph[node].item_name(position));
        // A number says nothing by itself, so the title of its branch is the better name.
        let title = branch
            .filter(|_| value.is_number())
            .and_then(|id| self.labels.of_itself(id));
        let label = value_label(value);
        let labels = given.into_iter().chain(title.as_deref()).chain([&*label]);
        let priority = Priority::Unit(rank(&label), number);
        (Some(priority), labels.flat_map(variant_names).collect())
    }

    /// The names for the variant of `branch` that stands for the value `tag`. A branch
    /// `is_untagged` if its rivals have a tag and it has none.
    pub(super) fn part_claim(
        &self,
        branch: NodeId,
        tag: Option<&str>,
        is_untagged: bool,
    ) -> Claim<Priority> {
        if let Some(chosen) = self.overrides.variant_name(branch) {
            return (None, vec![chosen.to_owned()]);
        }
        let own = self.labels.of_itself(branch);
        let label = self.labels.of_branch(branch);
        let best = match tag {
            Some(tag) => self.graph[branch].annotations.name.as_deref().or(Some(tag)),
            None if is_untagged => own.as_deref(),
            None => label.as_deref(),
        };
        let best = variant_names(best.unwrap_or("other"));
        let others = [own, label, self.labels.of_properties(branch)];
        let others = others.iter().flatten().map(|label| variant_name(label));
        // A tag that differs from another only in symbols or case gets spelled out last.
        let names = best[..1]
            .iter()
            .cloned()
            .chain(others)
            .chain(best[1..].iter().cloned());
        (Some(Priority::Payload), names.collect())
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
    pub(super) fn payload_claim(
        &self,
        ty: &Ty,
        case: &Case,
        lists_strings: bool,
    ) -> Claim<Priority> {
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
            Ty::Map(item, _) => Some(format!("{} map", self.item_label(item))),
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

    /// What the items of a list or the values of a map are, as in `StringArray`.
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
            Ty::List(_) | Ty::Map(_, _) => "nested".to_owned(),
            _ => "any".to_owned(),
        }
    }
}
