//! Gives each type the derives, attributes and builder that the settings ask for.

use schemabind_model::graph::{Graph, Kinds};
use schemabind_model::maps::HashSet;

use super::modules::Modules;
use super::overrides::Overrides;
use super::types::{Body, Extras, Ty, Types, fields};
use crate::settings::Changes;

pub(super) fn add(types: &mut Types, graph: &Graph, modules: &Modules, overrides: &Overrides) {
    let is_flat: Vec<_> = types
        .declarations
        .iter()
        .map(|declared| is_flat(&declared.body, types))
        .collect();
    // Several types can stand at one place. Its override is for the outermost, which has the most kinds.
    let mut declarations: Vec<_> = types.declarations.iter_mut().zip(is_flat).collect();
    declarations.sort_by_key(|(declared, _)| {
        (
            declared.values.all.len(),
            declared.values.kinds.bits().count_zeros(),
        )
    });
    let mut served = HashSet::default();
    let unchanged = Changes::default();
    for (declared, is_flat) in declarations {
        let is_struct = matches!(declared.body, Body::Struct(_));
        let is_part = matches!(declared.body, Body::Part(_));
        let can_grow = is_struct || is_part || matches!(declared.body, Body::Enum(_));
        let place = declared
            .origin
            .filter(|origin| !is_part && served.insert(*origin));
        let own = place.and_then(|id| overrides.get(id));
        let changes = own.map_or(&unchanged, |own| &own.changes);
        let options = modules.options(declared.module, declared.origin);
        let has_builder = changes
            .builder
            .unwrap_or(options.iter().any(|it| it.builders));
        let non_exhaustive = changes
            .non_exhaustive
            .unwrap_or(options.iter().any(|it| it.non_exhaustive));
        // Such a struct has no `new`, and other crates cannot write it as a literal.
        let needs_builder = non_exhaustive
            && matches!(&declared.body, Body::Struct(body) if body.has_alike_arguments());
        let is_query = place.is_some_and(|id| graph[id].annotations.from_text);
        declared.extras = Extras {
            derives: options.iter().flat_map(|it| &it.derives).cloned().collect(),
            attributes: changes.attributes.clone(),
            non_exhaustive: can_grow && non_exhaustive,
            // It gets its name with the types.
            builder: (needs_builder || (is_struct && has_builder)).then(String::new),
            from_text: changes.from_text.unwrap_or(is_query),
            overridden: place.filter(|_| own.is_some()),
        };
        let keys = [
            ("name", true),
            ("derives", true),
            ("attributes", true),
            ("builder", is_struct),
            ("from-text", is_flat || is_query),
            ("non-exhaustive", can_grow),
        ];
        for (key, applies) in keys {
            if let (Some(id), true) = (place, applies) {
                overrides.mark_used(id, key);
            }
        }
    }
}

/// Whether it is a struct whose fields are scalars, or lists of them.
fn is_flat(body: &Body, types: &Types) -> bool {
    fn is_object(ty: &Ty, types: &Types) -> bool {
        match ty {
            Ty::Map(_) => true,
            Ty::Declared(id) => types[*id].values.kinds - Kinds::NULL == Kinds::OBJECT,
            Ty::List(inner) | Ty::Nullable(inner) => is_object(inner, types),
            _ => false,
        }
    }
    matches!(body, Body::Struct(body) if !fields(&body.members).any(|field| is_object(&field.ty, types)))
}
