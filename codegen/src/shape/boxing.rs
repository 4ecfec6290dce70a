//! Boxes what is recursive or large.

use schemabind_model::components::components;
use schemabind_model::graph::NodeId;
use schemabind_model::report::{Diagnostic, Report, Span};

use super::overrides::Overrides;
use super::types::{Body, Slot, Ty, Types, Width};

/// About what a list or a map takes in place, whatever it holds.
const COLLECTION_SIZE: usize = 32;

/// Above this many bytes, a value is boxed: moving it would cost more than its allocation.
fn largest_inline(slot: Slot) -> usize {
    match slot {
        Slot::Payload | Slot::Optional => 256,
        Slot::Required | Slot::Preset => 4096,
        Slot::Whole | Slot::Entry | Slot::Item => usize::MAX,
    }
}

/// Adds the boxes, and notes the size and the cycle of each type.
pub(super) fn add_boxes(types: &mut Types, overrides: &Overrides, report: &mut Report) {
    // What the override `boxed` says of the field or variant that `nodes` describe.
    let chosen = |nodes: &[NodeId]| {
        nodes.iter().find_map(|id| {
            let setting = overrides.get(*id)?;
            overrides.mark_used(*id, "boxed");
            Some((setting.keys.boxed?, setting.span))
        })
    };
    for declared in &mut types.declarations {
        declared.body.visit(|ty, slot, nodes| {
            if let (Some((true, _)), Some(ty)) = (chosen(nodes), inline(ty, slot)) {
                put_in_box(ty);
            }
        });
    }
    // A cycle consumes input, so it passes through a field. Variants are boxed only if no field may be.
    for slots in [
        &[Slot::Required, Slot::Preset, Slot::Optional][..],
        &[Slot::Payload],
    ] {
        visit_cycles(types, |ty, slot, nodes| {
            if slots.contains(&slot) && chosen(nodes).is_none() {
                put_in_box(ty);
            }
        });
    }
    // A cycle that is left has `boxed = false` wherever a box could go.
    visit_cycles(types, |ty, _, nodes| {
        if let Some((_, span)) = chosen(nodes) {
            report.push(needs_box(span));
            put_in_box(ty);
        }
    });
    let sizes = box_large(types, |nodes| chosen(nodes).is_none());
    note_sizes_and_cycles(types, &sizes);
}

/// A cycle here may pass through boxes, lists and maps.
fn note_sizes_and_cycles(types: &mut Types, sizes: &[usize]) {
    let held = edges(types, |ty, _| Some(ty.innermost()));
    let component = components(held.len(), |id| held[id].clone());
    for (id, declared) in types.declarations.iter_mut().enumerate() {
        declared.size = sizes[id];
        let is_recursive = held[id]
            .iter()
            .any(|inner| component[*inner] == component[id]);
        declared.cycle = is_recursive.then_some(component[id]);
    }
}

fn needs_box(span: Span) -> Diagnostic {
    Diagnostic::error(span, "without a box here, the type would hold itself")
        .help("remove `boxed = false`, or box another field on the way back to this one")
}

/// Calls `visit` with each type that is stored in place and leads back to its holder.
fn visit_cycles(types: &mut Types, mut visit: impl FnMut(&mut Ty, Slot, &[NodeId])) {
    let component = inline_components(types);
    for (holder, declared) in types.declarations.iter_mut().enumerate() {
        declared.body.visit(|ty, slot, nodes| {
            if let Some(ty) = inline(ty, slot)
                && matches!(ty, Ty::Declared(held) if component[held.0] == component[holder])
            {
                visit(ty, slot, nodes);
            }
        });
    }
}

/// Works from the innermost types outwards, since each box makes its holder smaller.
fn box_large(types: &mut Types, may_box: impl Fn(&[NodeId]) -> bool) -> Vec<usize> {
    let component = inline_components(types);
    let mut order: Vec<_> = (0..types.declarations.len()).collect();
    order.sort_by_key(|id| component[*id]);
    let mut sizes = vec![0_usize; order.len()];
    for id in order {
        let mut sum = 0_usize;
        let mut largest = 0;
        let body = &mut types.declarations[id].body;
        body.visit(|ty, slot, nodes| {
            let size = inline(ty, slot).map_or(COLLECTION_SIZE, |ty| {
                if size(ty, &sizes) > largest_inline(slot) && may_box(nodes) {
                    put_in_box(ty);
                }
                size(ty, &sizes)
            });
            sum = sum.saturating_add(size);
            largest = largest.max(size);
        });
        sizes[id] = match body {
            Body::Text => 24,
            Body::Enum(_) => largest.saturating_add(1),
            // The fields of all its variants were summed, so this takes the average variant.
            Body::Part(body) => largest
                .max(sum / body.variants.len().max(1))
                .saturating_add(1),
            _ => sum,
        };
    }
    sizes
}

fn put_in_box(ty: &mut Ty) {
    *ty = Ty::Boxed(Box::new(ty.clone()));
}

/// What is stored in place, inside any `Option`.
fn inline(ty: &mut Ty, slot: Slot) -> Option<&mut Ty> {
    match ty {
        _ if matches!(slot, Slot::Entry | Slot::Item) => None,
        Ty::Nullable(inner) => Some(inner),
        _ => Some(ty),
    }
}

/// For each type, a number that it shares with those on a cycle of types stored in place. A holder's is never lower.
fn inline_components(types: &mut Types) -> Vec<usize> {
    let held = edges(types, |ty, slot| inline(ty, slot).map(|ty| &*ty));
    components(held.len(), |id| held[id].clone())
}

/// For each type, the declared types that `pick` finds in what it holds.
fn edges(types: &mut Types, pick: impl Fn(&mut Ty, Slot) -> Option<&Ty>) -> Vec<Vec<usize>> {
    let mut edges = vec![Vec::new(); types.declarations.len()];
    for (holder, edges) in types.declarations.iter_mut().zip(&mut edges) {
        holder.body.visit(|ty, slot, _| {
            if let Some(Ty::Declared(held)) = pick(ty, slot) {
                edges.push(held.0);
            }
        });
    }
    edges
}

/// About the size of an optional `ty`.
fn size(ty: &Ty, sizes: &[usize]) -> usize {
    match ty {
        Ty::Null | Ty::Bool | Ty::Integer(Width::U8 | Width::U16 | Width::I8 | Width::I16) => 2,
        Ty::Boxed(_) | Ty::Integer(Width::U32 | Width::I32) => 8,
        Ty::Integer(_) | Ty::Number | Ty::Float => 16,
        Ty::String | Ty::List(_) => 24,
        Ty::Any | Ty::Map(_, _) | Ty::Foreign(..) => 32,
        Ty::Nullable(inner) => size(inner, sizes),
        Ty::Declared(id) => sizes[id.0],
    }
}
