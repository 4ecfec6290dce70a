//! Reads an enum. It asks only what tells the variants apart.

use serde_json::Value;

use super::{Reader, field_value, guard_clause, value};
use crate::code::{Code, Condition, braced, code};
use crate::emit::values::{kinds, literal};
use crate::names::ident;
use crate::shape::model::{Arm, Content, Enum, Field, Variant, fields};
use schemabind_model::graph::NodeId;

impl Reader<'_, '_> {
    /// The expression for a value of an enum.
    pub fn variants(&mut self, body: &Enum) -> Code {
        let words = self.emitter.words;
        let units = body.variants.iter();
        let mut units: Vec<_> = units
            .filter_map(|variant| Some((ident(&variant.name), variant.unit()?)))
            .collect();
        let word = match units.iter().any(|(_, value)| value.is_string()) {
            true => code!("n.word()"),
            false => code!("()"),
        };
        let otherwise = match units.pop_if(|_| body.arms.is_empty()) {
            Some((last, _)) => code!("Self::{}", last),
            None => self.arms(body),
        };
        if units.is_empty() {
            return otherwise;
        }
        units.sort_by_key(|(_, value)| !value.is_string());
        let arm = |(name, value): (Code, &Value)| match value {
            Value::String(text) => code!("{} => Self::{},", words.word(text), name),
            _ => code!(
                "_ if n.equals(&{}) => Self::{},",
                literal(value, words),
                name
            ),
        };
        let mut arms: Vec<_> = units.into_iter().map(arm).collect();
        arms.push(code!("_ => {},", otherwise));
        code!("match {} {}", word, braced(&arms))
    }

    fn arms(&mut self, body: &Enum) -> Code {
        if let [only] = &body.arms[..] {
            return self.variant(&body.variants[only.variant]);
        }
        let (words, mut arms) = (self.emitter.words, Vec::new());
        for arm in &body.arms {
            let pattern = if arm.tags.is_empty() {
                code!("_")
            } else {
                words.pattern(&arm.tags)
            };
            let guard = guard_clause(self.tests(arm));
            arms.push(code!(
                "{}{} => {},",
                pattern,
                guard,
                self.variant(&body.variants[arm.variant])
            ));
        }
        match &body.tag {
            Some(tag) => code!("match n.get({}).word() {}", words.word(tag), braced(&arms)),
            None => code!("match () {}", braced(&arms)),
        }
    }

    /// What an arm asks of the value beside its tag.
    fn tests(&mut self, arm: &Arm) -> Option<Condition> {
        let mut tests: Vec<Condition> = Vec::new();
        if let Some(wanted) = arm.kinds {
            tests.push(code!("n.has({})", kinds(wanted)).into());
        }
        if let Some(key) = &arm.key {
            tests.push(code!("n.get({}).exists()", self.emitter.words.word(key)).into());
        }
        if !arm.fits.is_empty() {
            let mut fits = |id: &NodeId| self.checks.fits(*id, &code!("n"));
            let paths = arm
                .fits
                .iter()
                .map(|path| Condition::all(path.iter().map(&mut fits).collect()));
            tests.push(Condition::any(paths.collect()));
        }
        (!tests.is_empty()).then(|| Condition::all(tests))
    }

    fn variant(&mut self, variant: &Variant) -> Code {
        let name = ident(&variant.name);
        match &variant.content {
            Content::Unit(_) => code!("Self::{}", name),
            Content::Payload(ty) => code!("Self::{}({})", name, value(ty, &code!("n"))),
            Content::Members(members) => {
                let field = |field: &Field| {
                    let guard = self
                        .guard(&field.guard)
                        .map(|fits| code!(".provided(|v| {})", fits));
                    let node = code!("n.get({}){}", self.emitter.words.word(&field.key), guard);
                    code!("{}: {},", ident(&field.name), field_value(field, &node))
                };
                code!(
                    "Self::{} {}",
                    name,
                    braced(&fields(members).map(field).collect::<Vec<_>>())
                )
            }
        }
    }

    /// Whether the member `v` belongs to this variant of a part.
    pub fn holds(&mut self, body: &Enum) -> Code {
        let (words, mut arms) = (self.emitter.words, Vec::new());
        for variant in &body.variants {
            let Content::Members(members) = &variant.content else {
                continue;
            };
            let pattern = code!("Self::{} {{ .. }}", ident(&variant.name));
            let mut unguarded = Vec::new();
            for member in members {
                match self.guard(member.guard()) {
                    Some(fits) => arms.push(code!(
                        "({}, {}) => {},",
                        pattern,
                        words.word(member.key()),
                        fits
                    )),
                    None => unguarded.push(member.key()),
                }
            }
            if !unguarded.is_empty() {
                arms.push(code!(
                    "({}, {}) => true,",
                    pattern,
                    words.pattern(unguarded)
                ));
            }
        }
        arms.push(code!("_ => false,"));
        code!("match (self, v.key_word()) {}", braced(&arms))
    }
}
