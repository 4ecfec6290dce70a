//! Finds the structs to which all discriminators give the same tag, so that constructors can supply it.

use schemabind_model::Value;
use schemabind_model::facts::Facts;
use schemabind_model::graph::Graph;
use schemabind_model::maps::{HashSet, IndexMap, IndexSet};

use super::types::{Arm, Body, Content, Enum, Member, Struct, Ty, TypeId, Types};

/// Gives each such tag to its field as a preset.
pub(super) fn preset(types: &mut Types, facts: &Facts) {
    let mut tags: IndexMap<_, IndexSet<_>> = IndexMap::default();
    for declared in &types.declarations {
        let Body::Enum(body) = &declared.body else {
            continue;
        };
        for arm in &body.arms {
            for (property, values) in tags_of(arm, facts.graph) {
                for id in structs_of(body, arm, property, types, facts.graph) {
                    tags.entry((id, property)).or_default().extend(values);
                }
            }
        }
    }
    for ((id, property), values) in tags {
        let declared = &mut types.declarations[id.0];
        let (Some(&tag), 1, Body::Struct(body)) =
            (values.first(), values.len(), &mut declared.body)
        else {
            continue;
        };
        // A mapping may contradict the schema that it names.
        let refuses = |id: &_| facts.refuses_member(*id, property, Some(tag));
        if !tag.is_null() && !declared.values.all.iter().any(refuses) {
            give_tag(body, property, tag);
        }
    }
}

/// For each discriminator on the way to a variant: its property, and the tags that lead there.
fn tags_of<'g>(arm: &Arm, graph: &'g Graph) -> impl Iterator<Item = &'g (String, Vec<Value>)> {
    let branches = arm.branch.paths.iter().flatten();
    branches.filter_map(|id| graph[*id].annotations.tags.as_ref())
}

/// The structs that a variant holds, also through other unions that leave `property` to this one.
fn structs_of(body: &Enum, arm: &Arm, property: &str, types: &Types, graph: &Graph) -> Vec<TypeId> {
    fn payload<'b>(body: &'b Enum, arm: &Arm) -> Option<&'b Ty> {
        match &body.variants[arm.variant].content {
            Content::Payload(ty) => Some(ty),
            Content::Unit(_) | Content::Members(_) => None,
        }
    }
    let is_open = |arm: &&Arm| tags_of(arm, graph).all(|(other, _)| other != property);
    let mut pending = Vec::from_iter(payload(body, arm));
    let mut seen = HashSet::default();
    let mut structs = Vec::new();
    while let Some(ty) = pending.pop() {
        match ty {
            Ty::Nullable(inner) => pending.push(inner),
            Ty::Declared(id) if seen.insert(*id) => match &types[*id].body {
                Body::Struct(_) => structs.push(*id),
                Body::Newtype(inner) => pending.push(inner),
                Body::Enum(inner) => {
                    let arms = inner.arms.iter().filter(is_open);
                    pending.extend(arms.filter_map(|arm| payload(inner, arm)));
                }
                Body::Text | Body::Tuple(_) | Body::Part(_) => {}
            },
            _ => {}
        }
    }
    structs
}

fn give_tag(body: &mut Struct, property: &str, tag: &Value) {
    let mut members = body.members.iter_mut();
    match members.find(|member| member.key() == property) {
        // Only serde can make a value of the user's own type, and it may fail.
        Some(Member::Field(field)) if !field.ty.is_foreign() && field.guard.is_empty() => {
            field.preset = Some(tag.clone());
        }
        Some(_) => {}
        // A part may declare the property, and a map with patterns may take it.
        None => {
            if let ([map], None) = (&mut body.maps[..], &body.part)
                && map.patterns.is_empty()
                && !map.ty.is_foreign()
            {
                map.presets.push((property.to_owned(), tag.clone()));
            }
        }
    }
}
