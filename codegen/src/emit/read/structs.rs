//! Reads a struct: first its required fields, then the other members in place.

use super::{Reader, Reading, field_value, guard_clause, local, value};
use crate::code::{Code, Condition, braced, code};
use crate::emit::methods::empty_fields;
use crate::emit::types::{foreign_suffix, maybe};
use crate::names::ident;
use crate::shape::model::{Entries, Field, Member, Struct, Ty, fields};
use schemabind_model::graph::NodeId;

/// Up to this many required fields are looked up one by one.
const MOST_LOOKED_UP: usize = 2;

/// A loop that matches the key of each member `v`.
fn visit(arms: &[Code]) -> Code {
    code!(
        "for v in n.members() {{\nmatch v.key_word() {}\n}}",
        braced(arms)
    )
}

impl Reader<'_, '_> {
    /// `home` is where a pattern that gives up is reported.
    pub fn object(&mut self, body: &Struct, home: Option<NodeId>) -> Reading {
        Reading {
            begin: self.required_fields(body),
            finish: self.other_members(body, home),
        }
    }

    /// Builds the struct, with nothing yet in the fields that may be empty.
    fn required_fields(&mut self, body: &Struct) -> Vec<Code> {
        let required: Vec<_> = fields(&body.members)
            .filter(|field| field.required)
            .collect();
        let (mut statements, mut arms, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for field in &required {
            let word = self.emitter.words.word(&field.key);
            let node = if required.len() <= MOST_LOOKED_UP {
                code!("n.get({})", word)
            } else {
                let node = local(&field.name);
                statements.push(code!("let mut {} = n.absent();", node));
                arms.push(code!("{} => {} = v,", word, node));
                node
            };
            values.push(code!(
                "{}: {},",
                ident(&field.name),
                value(&field.ty, &node)
            ));
        }
        if !arms.is_empty() {
            arms.push(code!("_ => {{}}"));
            statements.push(visit(&arms));
        }
        if let Some((name, Ty::Declared(part))) = &body.part {
            values.push(code!(
                "{}: {}::read_part(n),",
                ident(name),
                self.emitter.path(*part, None)
            ));
        }
        values.extend(empty_fields(body));
        statements.push(code!("Self {}", braced(&values)));
        statements
    }

    /// Reads the members that need not be there.
    fn other_members(&mut self, body: &Struct, home: Option<NodeId>) -> Vec<Code> {
        let (mut arms, mut required) = (Vec::new(), Vec::new());
        for member in &body.members {
            match member {
                Member::Field(field) if !field.required => arms.push(self.optional_field(field)),
                _ => required.push(member.key()),
            }
        }
        if let Some((last, patterned)) = body.maps.split_last() {
            if !required.is_empty() {
                arms.push(code!("{} => {{}}", self.emitter.words.pattern(&required)));
            }
            if let Some((name, _)) = &body.part {
                arms.push(code!("_ if self.{}.holds(v) => {{}}", ident(name)));
            }
            arms.extend(patterned.iter().map(|map| self.entry(map, home)));
            arms.push(self.entry(last, None));
        } else if arms.is_empty() {
            return Vec::new();
        } else {
            arms.push(code!("_ => {{}}"));
        }
        let done = (!required.is_empty())
            .then(|| code!("if n.len() == {} {{\nreturn;\n}}", required.len()));
        vec![done.unwrap_or_default(), visit(&arms)]
    }

    fn optional_field(&mut self, field: &Field) -> Code {
        let (word, name) = (self.emitter.words.word(&field.key), ident(&field.name));
        let set = match maybe(field) {
            _ if field.ty.is_foreign() => {
                code!("self.{} = {}", name, field_value(field, &code!("v")))
            }
            Some(_) => code!("v.set_maybe(&mut self.{})", name),
            None => code!("v.set(&mut self.{})", name),
        };
        code!(
            "{}{} => {},",
            word,
            guard_clause(self.guard(&field.guard)),
            set
        )
    }

    /// The arm that keeps a member in `map`: with a `home`, only if its key matches.
    fn entry(&mut self, map: &Entries, home: Option<NodeId>) -> Code {
        let matches = home.map(|home| {
            let at = self.emitter.graph.location(home);
            let matchers = map
                .patterns
                .iter()
                .map(|pattern| self.checks.matcher(*pattern, home));
            Condition::any(
                matchers
                    .map(|matcher| code!("v.key_matches({}, {})", matcher, at).into())
                    .collect(),
            )
        });
        code!(
            "_{} => v.keep{}(n, &mut self.{}),",
            guard_clause(matches),
            foreign_suffix(&map.ty),
            ident(&map.name)
        )
    }
}
