//! Boxes what is recursive or large, and finds the traits that each type can derive.

use serde_json::Value;

use super::model::{Body, Model, Slot, Traits, Ty, TypeId, Width, fields};
use schemabind_model::components::components;
use schemabind_model::facts::Facts;

/// Above this many bytes, a value is boxed: moving it would cost more than its allocation.
fn largest_inline(slot: Slot) -> usize {
    match slot {
        Slot::Payload | Slot::Optional => 256,
        Slot::Required => 4096,
        Slot::Whole | Slot::Entry | Slot::Item => usize::MAX,
    }
}

/// A type that is larger is not `Copy`, as copies should be cheap.
const LARGEST_COPY: usize = 64;

pub(super) fn box_and_derive(model: &mut Model, facts: &Facts) {
    let sizes = add_boxes(model);
    let mut held = vec![Vec::new(); model.types.len()];
    for (declared, held) in model.types.iter_mut().zip(&mut held) {
        declared
            .body
            .visit(|ty, slot| held.push((ty.clone(), slot)));
    }
    let component = components(held.len(), |id| {
        held[id]
            .iter()
            .filter_map(|(ty, _)| declared(ty.innermost()))
            .collect()
    });
    let mut order: Vec<_> = (0..held.len()).collect();
    order.sort_by_key(|id| component[*id]);
    for cycle in order.chunk_by(|a, b| component[*a] == component[*b]) {
        // Members of a cycle assume of each other what is being shown.
        cycle.iter().for_each(|id| {
            model.types[*id].traits = Traits {
                eq: true,
                hash: true,
                ..Traits::default()
            }
        });
        let all = |has: fn(Traits) -> bool| {
            cycle
                .iter()
                .flat_map(|id| &held[*id])
                .all(|(ty, slot)| has(of_slot(model, ty, *slot)))
        };
        let (copy, eq, hash, ord) = (
            all(|of| of.copy),
            all(|of| of.eq),
            all(|of| of.hash),
            all(|of| of.ord),
        );
        for &id in cycle {
            let declared = &model.types[id];
            let accepts = |value: Value| {
                !declared
                    .subject
                    .all
                    .iter()
                    .any(|id| facts.refuses(*id, &value))
            };
            let (ord, default) = match &declared.body {
                Body::Text => (true, false),
                Body::Newtype(Ty::List(_)) => (ord, accepts(Value::Array(Vec::new()))),
                Body::Newtype(Ty::Map(_)) => (ord, accepts(Value::Object(Default::default()))),
                Body::Newtype(_) | Body::Tuple(_) => (ord, false),
                Body::Enum(body) => (body.units().is_some(), false),
                Body::Part(_) => (false, false),
                Body::Struct(body) => (
                    false,
                    body.part.is_none() && fields(&body.members).all(|field| !field.required),
                ),
            };
            let copy = copy && sizes[id] <= LARGEST_COPY && !matches!(declared.body, Body::Text);
            model.types[id].traits = Traits {
                copy,
                eq,
                hash,
                ord,
                default,
            };
        }
    }
}

fn declared(ty: &Ty) -> Option<usize> {
    if let Ty::Declared(TypeId(id)) = ty {
        Some(*id)
    } else {
        None
    }
}

fn of_slot(model: &Model, ty: &Ty, slot: Slot) -> Traits {
    match slot {
        Slot::Entry => Traits {
            eq: of_type(model, ty).eq,
            ..Traits::default()
        },
        Slot::Item => Traits {
            copy: false,
            ..of_type(model, ty)
        },
        _ => of_type(model, ty),
    }
}

fn of_type(model: &Model, ty: &Ty) -> Traits {
    let all = Traits {
        copy: true,
        eq: true,
        hash: true,
        ord: true,
        default: false,
    };
    match ty {
        Ty::Null | Ty::Bool | Ty::Integer(_) | Ty::Number => all,
        Ty::String => Traits { copy: false, ..all },
        Ty::Any => Traits {
            eq: true,
            ..Traits::default()
        },
        Ty::Foreign(_) => Traits::default(),
        Ty::Declared(id) => model[*id].traits,
        Ty::Nullable(inner) => of_type(model, inner),
        Ty::List(inner) | Ty::Boxed(inner) => of_slot(model, inner, Slot::Item),
        Ty::Map(inner) => of_slot(model, inner, Slot::Entry),
    }
}

/// What is stored in place, inside any `Option`.
fn inline(ty: &mut Ty, slot: Slot) -> Option<&mut Ty> {
    match ty {
        _ if matches!(slot, Slot::Entry | Slot::Item) => None,
        Ty::Nullable(inner) => Some(inner),
        _ => Some(ty),
    }
}

/// Returns a rough size of each type.
fn add_boxes(model: &mut Model) -> Vec<usize> {
    let boxed = |ty: &mut Ty| *ty = Ty::Boxed(Box::new(ty.clone()));
    // A cycle consumes input, so it passes through a field or an item.
    let component = inline_components(model);
    for (id, holder) in model.types.iter_mut().enumerate() {
        holder.body.visit(|ty, slot| {
            let ty = inline(ty, slot).filter(|_| matches!(slot, Slot::Required | Slot::Optional));
            ty.filter(|ty| declared(ty).is_some_and(|held| component[held] == component[id]))
                .map(boxed);
        });
    }
    let component = inline_components(model);
    let mut order: Vec<_> = (0..model.types.len()).collect();
    order.sort_by_key(|id| component[*id]);
    let mut sizes = vec![0; order.len()];
    for id in order {
        let (mut sum, mut largest) = (0, 0);
        model.types[id].body.visit(|ty, slot| {
            let size = inline(ty, slot).map_or(32, |ty| match size(ty, &sizes) {
                size if size <= largest_inline(slot) => size,
                _ => {
                    boxed(ty);
                    8
                }
            });
            (sum, largest) = (sum + size, largest.max(size));
        });
        sizes[id] = match &model.types[id].body {
            Body::Text => 24,
            Body::Enum(_) => largest + 1,
            Body::Part(body) => largest.max(sum / body.variants.len().max(1)) + 1,
            _ => sum,
        };
    }
    sizes
}

fn inline_components(model: &mut Model) -> Vec<usize> {
    let mut edges = vec![Vec::new(); model.types.len()];
    for (holder, edges) in model.types.iter_mut().zip(&mut edges) {
        holder
            .body
            .visit(|ty, slot| edges.extend(inline(ty, slot).and_then(|ty| declared(ty))));
    }
    components(edges.len(), |id| edges[id].clone())
}

fn size(ty: &Ty, sizes: &[usize]) -> usize {
    match ty {
        Ty::Null | Ty::Bool | Ty::Integer(Width::U8 | Width::U16) => 2,
        Ty::Boxed(_) | Ty::Integer(Width::U32 | Width::I32) => 8,
        Ty::Integer(_) | Ty::Number => 16,
        Ty::String | Ty::List(_) => 24,
        Ty::Any | Ty::Map(_) | Ty::Foreign(_) => 32,
        Ty::Nullable(inner) => size(inner, sizes),
        Ty::Declared(id) => sizes[id.0],
    }
}
