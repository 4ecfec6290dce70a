//! Makes plain fields of the properties whose defaults are filled in.

use super::types::{Body, Content, Field, Ty, Types, fields_mut};

pub(super) fn require(types: &mut Types) {
    let holds_foreign = types.holding(Ty::is_foreign);
    for declared in &mut types.declarations {
        let is_tolerant = declared.is_tolerant;
        for field in fields_of(&mut declared.body).filter(|field| field.is_filled) {
            // The user's own type may refuse the default. Only a check finds that out in time, and
            // neither a constructor nor a tolerant reader runs one.
            let may_refuse = field.ty.is_foreign()
                || field
                    .ty
                    .declared()
                    .is_some_and(|id| holds_foreign.contains(&id));
            field.is_filled = !(may_refuse && is_tolerant);
            field.required |= field.is_filled;
            field.preset = field.default.clone().filter(|_| !may_refuse);
        }
    }
}

fn fields_of(body: &mut Body) -> impl Iterator<Item = &mut Field> {
    let lists = match body {
        Body::Struct(body) => vec![&mut body.members],
        Body::Part(body) => (body.variants.iter_mut())
            .filter_map(|variant| match &mut variant.content {
                Content::Members(members) => Some(members),
                Content::Unit(_) | Content::Payload(_) => None,
            })
            .collect(),
        _ => Vec::new(),
    };
    lists.into_iter().flat_map(|members| fields_mut(members))
}
