//! Widens the types of a `tolerant` schema, so that they hold what a later version of it may allow.
//!
//! The types are first chosen as for any schema, so they keep their names and variants. A tolerant
//! type then reads whatever it can hold, and only `validate` asks the schema.

use schemabind_model::graph::Kinds;

use super::modules::Modules;
use super::types::{
    Body, Content, Entries, Enum, Member, Struct, Ty, Types, ValueSet, Variant, fields, fields_mut,
};
use crate::names::Namespace;

/// Whether `values` come from a tolerant schema. Such a schema shares nodes only with its like.
pub(super) fn is_tolerant(values: &ValueSet, modules: &Modules) -> bool {
    let mut nodes = values.all.iter().chain(&values.any);
    nodes.any(|&id| {
        let options = &modules.schema(id).options;
        // A controller must read whatever is stored.
        options.reading.tolerant || options.tolerant.is_none() && modules.is_for_kube(id)
    })
}

pub(super) fn widen(types: &mut Types, modules: &Modules) {
    let declarations = types.declarations.iter();
    let takes_null: Vec<_> = declarations
        .map(|declared| declared.values.kinds.meets(Kinds::NULL))
        .collect();
    for declared in &mut types.declarations {
        declared.is_tolerant = is_tolerant(&declared.values, modules);
        if !declared.is_tolerant {
            continue;
        }
        match &mut declared.body {
            Body::Text => declared.body = Body::Newtype(Ty::String),
            Body::Newtype(_) => {}
            Body::Tuple(body) => _ = body.rest.get_or_insert(Ty::Any),
            Body::Struct(body) => {
                allow_absent_nulls(&mut body.members, &takes_null);
                keep_all_members(body);
            }
            Body::Enum(body) => add_other_variants(body),
            Body::Part(body) => {
                for variant in &mut body.variants {
                    if let Content::Members(members) = &mut variant.content {
                        allow_absent_nulls(members, &takes_null);
                    }
                }
                // The members of an unknown alternative stay in the struct's map.
                add_other(body, Content::Members(Vec::new()));
            }
        }
    }
}

/// Servers often leave out a property whose value would be null.
fn allow_absent_nulls(members: &mut [Member], takes_null: &[bool]) {
    for field in fields_mut(members) {
        field.required &= match &field.ty {
            Ty::Any | Ty::Null | Ty::Nullable(_) => false,
            Ty::Declared(id) => !takes_null[id.0],
            _ => true,
        };
    }
}

/// Makes the last map `extra`, which takes any member that no field and no other map can hold.
fn keep_all_members(body: &mut Struct) {
    if body
        .maps
        .last()
        .is_some_and(|map| map.ty == Ty::Any && map.patterns.is_empty())
    {
        return;
    }
    let mut namespace = Namespace::default();
    let declared = fields(&body.members).map(|field| &field.name);
    let patterned = body.maps.iter().filter(|map| !map.patterns.is_empty());
    for name in declared
        .chain(body.part.iter().map(|(name, _)| name))
        .chain(patterned.map(|map| &map.name))
    {
        namespace.take(name);
    }
    let extra = Entries {
        name: namespace.claim(&["extra".to_owned(), "extra_properties".to_owned()]),
        ..Entries::extra(Ty::Any)
    };
    if let Some(typed) = body.maps.iter_mut().find(|map| map.patterns.is_empty()) {
        typed.name = namespace.claim(&["entries".to_owned(), "other_entries".to_owned()]);
    }
    body.maps.push(extra);
}

fn add_other_variants(body: &mut Enum) {
    let has_payload = |body: &Enum, wanted: &[Ty]| {
        let mut contents = body.variants.iter().map(|variant| &variant.content);
        contents.any(|content| matches!(content, Content::Payload(ty) if wanted.contains(ty)))
    };
    let mut units = body.variants.iter().filter_map(Variant::unit);
    if units.any(|unit| unit.is_string()) && !has_payload(body, &[Ty::String, Ty::Any]) {
        add_other(body, Content::Payload(Ty::String));
    }
    let is_tagged = body.arms.iter().any(|arm| arm.listed.is_some());
    if is_tagged && !has_payload(body, &[Ty::Any, Ty::Map(Box::new(Ty::Any), None)]) {
        add_other(body, Content::Payload(Ty::Any));
    }
}

/// Adds a variant without an arm, since no valid value needs it.
fn add_other(body: &mut Enum, content: Content) {
    let mut namespace = Namespace::default();
    for variant in &body.variants {
        namespace.take(&variant.name);
    }
    body.variants.push(Variant {
        name: namespace.claim(&["Other", "Unknown", "OtherValue"].map(String::from)),
        described_by: None,
        description: None,
        content,
    });
}
