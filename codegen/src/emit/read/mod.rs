//! From a checked tape to a value. Nothing here can fail, and nothing is checked again.

mod enums;
mod structs;

use super::Emitter;
use super::checks::Checks;
use super::types::{foreign_suffix, maybe};
use crate::code::{Code, Condition, code, list};
use crate::shape::model::{Field, Tuple, Ty};
use schemabind_model::graph::NodeId;

/// The statements of the two methods of `Wire` that read a value.
#[derive(Default)]
pub(super) struct Reading {
    pub begin: Vec<Code>,
    /// None if `begin` reads all.
    pub finish: Vec<Code>,
}

impl From<Code> for Reading {
    fn from(whole: Code) -> Self {
        Self {
            begin: vec![whole],
            finish: Vec::new(),
        }
    }
}

pub(super) struct Reader<'r, 'a> {
    pub emitter: &'r Emitter<'a>,
    pub checks: &'r mut Checks<'a>,
}

/// The `ty` at `node`.
fn value(ty: &Ty, node: &Code) -> Code {
    match ty.is_foreign() {
        true => code!("{}.foreign()", node),
        false => code!("{}.read()", node),
    }
}

/// The value of a field, whose node may be absent.
fn field_value(field: &Field, node: &Code) -> Code {
    match maybe(field) {
        Some(inner) => code!("{}.maybe{}()", node, foreign_suffix(inner)),
        None if field.required => value(&field.ty, node),
        None => code!("{}.optional{}()", node, foreign_suffix(&field.ty)),
    }
}

fn guard_clause(condition: Option<Condition>) -> Option<Code> {
    condition.map(|condition| code!(" if {}", condition))
}

/// The variable for a field. Under its own name it could hide a function or `out`.
pub(super) fn local(name: &str) -> Code {
    Code::verbatim(format!("the_{name}"))
}

pub(super) fn newtype(inner: &Ty) -> Reading {
    if inner.is_foreign() {
        return code!("Self(n.foreign())").into();
    }
    Reading {
        begin: vec![code!("Self(Wire::begin(n))")],
        finish: vec![code!("Wire::finish(&mut self.0, n);")],
    }
}

pub(super) fn tuple(body: &Tuple) -> Reading {
    let (next, mut items) = (code!("items.step()"), Vec::new());
    for (position, ty) in body.items.iter().enumerate() {
        items.push(match position < body.required {
            true => value(ty, &next),
            false => code!("{}.optional{}()", next, foreign_suffix(ty)),
        });
    }
    items.extend(body.rest.iter().map(|ty| match ty.is_foreign() {
        true => code!("items.map(Node::foreign).collect()"),
        false => code!("items.rest()"),
    }));
    code!("let mut items = n.items();\nSelf({})", list(&items)).into()
}

impl Reader<'_, '_> {
    /// Whether the member `v` belongs in a guarded field.
    fn guard(&mut self, guard: &[NodeId]) -> Option<Condition> {
        let fits = guard.iter().map(|id| self.checks.fits(*id, &code!("v")));
        (!guard.is_empty()).then(|| Condition::any(fits.collect()))
    }
}
