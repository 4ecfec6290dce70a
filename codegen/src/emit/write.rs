//! From a value to a tape, on which the checks then run. Each function gives the statements of `write`.

use serde_json::Value;

use super::read::local;
use super::types::{foreign_suffix, maybe};
use super::values::literal;
use crate::code::{Code, braced, code};
use crate::names::ident;
use crate::shape::model::{Content, Enum, Field, Member, Struct, Tuple, Ty, fields};
use crate::words::Words;

/// The method of `Builder` that appends a `ty`.
fn method(ty: &Ty) -> Code {
    if ty.is_foreign() {
        code!("foreign")
    } else {
        code!("value")
    }
}

pub(super) fn newtype(inner: &Ty) -> Vec<Code> {
    vec![code!("out.{}(&self.0);", method(inner))]
}

fn members(members: &[Member], words: &Words, reference: impl Fn(&Field) -> Code) -> Vec<Code> {
    let member = |member: &Member| {
        let key = words.word(member.key());
        match member {
            Member::Constant(_, Value::String(text)) => {
                code!("out.key({}).word({});", key, words.word(text))
            }
            Member::Constant(_, value) => {
                code!("{}.write(out.key({}));", literal(value, words), key)
            }
            Member::Field(field) => {
                let presence = match maybe(field) {
                    Some(_) => code!("maybe"),
                    None if field.required => code!("field"),
                    None => code!("optional"),
                };
                code!(
                    "out.{}{}({}, {});",
                    presence,
                    foreign_suffix(&field.ty),
                    key,
                    reference(field)
                )
            }
        }
    };
    members.iter().map(member).collect()
}

pub(super) fn object(body: &Struct, words: &Words) -> Vec<Code> {
    let mut statements = vec![code!("let Some(object) = out.object() else {{ return }};")];
    statements.extend(members(&body.members, words, |field| {
        code!("&self.{}", ident(&field.name))
    }));
    if let Some((name, _)) = &body.part {
        statements.push(code!("self.{}.write_part(out);", ident(name)));
    }
    for map in &body.maps {
        let unguarded = body
            .members
            .iter()
            .filter(|member| member.guard().is_empty());
        let declared = words.list(unguarded.map(Member::key));
        statements.push(code!(
            "out.entries{}(&self.{}, {});",
            foreign_suffix(&map.ty),
            ident(&map.name),
            declared
        ));
    }
    statements.push(code!("out.close(object);"));
    statements
}

pub(super) fn tuple(body: &Tuple) -> Vec<Code> {
    let mut statements = vec![code!(
        "let Some(array) = out.array() else {{ return }};\nlet open = true;"
    )];
    for (position, ty) in body.items.iter().enumerate() {
        statements.push(match position < body.required {
            true => code!("out.{}(&self.{});", method(ty), position),
            false => code!(
                "let open = out.tuple_items(open, self.{}.as_slice(), Builder::{});",
                position,
                method(ty)
            ),
        });
    }
    if let Some(ty) = &body.rest {
        statements.push(code!(
            "out.tuple_items(open, &self.{}, Builder::{});",
            body.items.len(),
            method(ty)
        ));
    }
    statements.push(code!("out.close(array);"));
    statements
}

pub(super) fn variants(body: &Enum, words: &Words) -> Vec<Code> {
    let strings = |units: Vec<_>| {
        units
            .into_iter()
            .map(Value::as_str)
            .collect::<Option<Vec<_>>>()
    };
    if let Some(strings) = body.units().and_then(strings) {
        let values = code!("const VALUES: &[Word] = {};", words.list(strings));
        return vec![values, code!("out.word(VALUES[*self as usize]);")];
    }
    let mut arms = Vec::new();
    for variant in &body.variants {
        let name = ident(&variant.name);
        arms.push(match &variant.content {
            Content::Unit(value) => {
                code!("Self::{} => {}.write(out),", name, literal(value, words))
            }
            Content::Payload(ty) => code!("Self::{}(value) => out.{}(value),", name, method(ty)),
            Content::Members(own) => {
                let bind = |field: &Field| code!("{}: {},", ident(&field.name), local(&field.name));
                let bound: Vec<_> = fields(own).map(bind).collect();
                let statements = members(own, words, |field| local(&field.name));
                code!(
                    "Self::{} {} => {}",
                    name,
                    braced(&bound),
                    braced(&statements)
                )
            }
        });
    }
    vec![code!("match self {}", braced(&arms))]
}
