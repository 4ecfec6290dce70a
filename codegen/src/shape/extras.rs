//! Gives each type the derives, attributes and builder that the settings ask for.

use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::HashSet;

use super::modules::Modules;
use super::overrides::Overrides;
use super::types::{Body, Extras, TypeId, Types};
use crate::settings::{Options, OverrideKeys};

pub(super) fn add(types: &mut Types, graph: &Graph, modules: &Modules, overrides: &Overrides) {
    // Several types can stand at one place. Its override is for the outermost, which has the most kinds.
    let mut order: Vec<_> = (0..types.declarations.len()).map(TypeId).collect();
    order.sort_by_key(|id| types[*id].values.narrowness());
    let mut served = HashSet::default();
    for id in order {
        let declared = &types[id];
        let is_part = matches!(declared.body, Body::Part(_));
        let place = declared
            .origin
            .filter(|origin| !is_part && served.insert(*origin));
        let own = place.and_then(|place| overrides.get(place));
        let is_object = declared.values.kinds - Kinds::NULL == Kinds::OBJECT;
        let is_form = place.is_some_and(|place| graph[place].annotations.from_text);
        let no_keys = OverrideKeys::default();
        let keys = own.map_or(&no_keys, |own| &own.keys);
        let options = modules.options(declared.module, declared.origin);
        if let Some(place) = place {
            mark_used(overrides, place, &declared.body, is_object);
        }
        types.declarations[id.0].extras = Extras {
            from_text: is_object && keys.from_text.unwrap_or(is_form),
            overridden: place.filter(|_| own.is_some()),
            ..asked_for(&declared.body, keys, &options)
        };
    }
}

/// What the `keys` of a type's override ask for, or else the `options` of any schema that uses it.
fn asked_for(body: &Body, keys: &OverrideKeys, options: &[&Options]) -> Extras {
    let non_exhaustive = keys
        .non_exhaustive
        .unwrap_or(options.iter().any(|it| it.non_exhaustive));
    let wants_builder = keys.builder.unwrap_or(options.iter().any(|it| it.builders));
    // A struct with alike arguments has no `new`, and if it is non-exhaustive no literal either.
    let has_builder = matches!(body, Body::Struct(body) if wants_builder || (non_exhaustive && body.has_alike_arguments()));
    Extras {
        derives: options.iter().flat_map(|it| &it.derives).cloned().collect(),
        attributes: keys.attributes.clone(),
        non_exhaustive: non_exhaustive && can_grow(body),
        // It gets its name with the types.
        builder: has_builder.then(String::new),
        ..Extras::default()
    }
}

/// Notes the keys of the override at `place` that mean something for a type with `body`.
fn mark_used(overrides: &Overrides, place: NodeId, body: &Body, can_read_text: bool) {
    let keys = [
        ("name", true),
        ("derives", true),
        ("attributes", true),
        ("builder", matches!(body, Body::Struct(_))),
        ("from-text", can_read_text),
        ("non-exhaustive", can_grow(body)),
    ];
    for (key, _) in keys.into_iter().filter(|(_, applies)| *applies) {
        overrides.mark_used(place, key);
    }
}

/// Whether a later version of the schema may add a field or a variant.
fn can_grow(body: &Body) -> bool {
    matches!(body, Body::Struct(_) | Body::Enum(_) | Body::Part(_))
}
