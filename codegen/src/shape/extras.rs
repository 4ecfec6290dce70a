//! Gives each type the derives, attributes and builder that the settings ask for.

use schemabind_model::maps::HashSet;

use super::modules::Modules;
use super::overrides::Overrides;
use super::types::{Body, Extras, Types};
use crate::settings::Changes;

pub(super) fn add(types: &mut Types, modules: &Modules, overrides: &Overrides) {
    // Several types can stand at one place. Its override is for the outermost, which has the most kinds.
    let mut declarations: Vec<_> = types.declarations.iter_mut().collect();
    declarations.sort_by_key(|declared| {
        (
            declared.values.all.len(),
            declared.values.kinds.bits().count_zeros(),
        )
    });
    let mut served = HashSet::default();
    let unchanged = Changes::default();
    for declared in declarations {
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
        declared.extras = Extras {
            derives: options.iter().flat_map(|it| &it.derives).cloned().collect(),
            attributes: changes.attributes.clone(),
            non_exhaustive: can_grow && non_exhaustive,
            // It gets its name with the types.
            builder: (needs_builder || (is_struct && has_builder)).then(String::new),
            overridden: place.filter(|_| own.is_some()),
        };
        let keys = [
            ("name", true),
            ("derives", true),
            ("attributes", true),
            ("builder", is_struct),
            ("non-exhaustive", can_grow),
        ];
        for (key, applies) in keys {
            if let (Some(id), true) = (place, applies) {
                overrides.mark_used(id, key);
            }
        }
    }
}
