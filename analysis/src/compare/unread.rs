//! Compares the fields that the model holds as they were written.
//!
//! A table says what a change to a known field means. Any other change is undecided, so that none
//! passes unseen.

use std::sync::Arc;

use indexmap::IndexMap;
use schemabind::Value;
use schemabind_model::graph::Field;
use schemabind_model::load::{Json, pointer_to};

use super::plan::{ModuleVersion, Plan};
use super::wording::{changed, lacking};
use super::{Finding, Verdict};
use crate::document::as_document;
use crate::encoding::Side;
use crate::text::canonical;

/// Ends the sentence about a change that nothing could judge.
pub const UNJUDGED: &str = ", and what that breaks is not known";

/// What a change to a field means.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// No change breaks anything.
    Harmless,
    /// Every change is a break.
    Fixed,
    /// It may be added, and gain items. Any other change is a break.
    Offer,
    /// The same where both versions have it. Without it, all values are allowed.
    Choices,
    /// It may be added. Any other change is undecided.
    Addition,
    /// Every change is undecided, as in a field that no table has.
    Unknown,
}

/// The known fields of one sort of object. Each name stands for all under it too, and `*` for any key.
pub type Meanings = [(&'static str, Meaning)];

/// The outermost place at which two versions of a field differ.
pub struct Difference<'j> {
    pub name: String,
    /// The pointer and the value in each version that has it.
    sides: [Option<(String, &'j Arc<Json>)>; 2],
}

/// What owns some fields.
#[derive(Clone, Copy)]
pub struct Owner<'o, 's> {
    pub modules: [ModuleVersion<'s>; 2],
    /// What ids call it.
    pub key: &'o str,
    /// What findings call it.
    pub label: Option<&'o str>,
    /// What sentences call the part of it that has the fields, if that needs a name.
    pub part: &'o str,
}

pub fn differences<'j>(fields: [&'j [Field]; 2]) -> Vec<Difference<'j>> {
    let entries = fields.map(|fields| {
        let entry = |it: &'j Field| (it.name.clone(), it.pointer.clone(), &it.value);
        fields.iter().map(entry).collect()
    });
    let mut found = Vec::new();
    add_differences(entries, &mut found);
    found
}

/// `entries` has the name, the pointer and the value of each entry of an old and a new object.
fn add_differences<'j>(
    entries: [Vec<(String, String, &'j Arc<Json>)>; 2],
    found: &mut Vec<Difference<'j>>,
) {
    let mut paired = IndexMap::<_, [Option<_>; 2]>::new();
    for (side, entries) in Side::BOTH.into_iter().zip(entries) {
        for (name, pointer, value) in entries {
            paired.entry(name).or_default()[side] = Some((pointer, value));
        }
    }
    for (name, sides) in paired {
        match &sides {
            [Some(old), Some(new)] if old.1.as_object().and(new.1.as_object()).is_some() => {
                let inner = [old, new].map(|(pointer, object)| {
                    let entry = |(key, it)| (format!("{name}/{key}"), pointer_to(pointer, key), it);
                    object.entries().map(entry).collect()
                });
                add_differences(inner, found);
            }
            [Some(old), Some(new)] if old.1.to_value() == new.1.to_value() => {}
            _ => found.push(Difference { name, sides }),
        }
    }
}

impl Difference<'_> {
    fn values(&self) -> [Option<Value>; 2] {
        let sides = self.sides.each_ref();
        sides.map(|side| Some(as_document(&side.as_ref()?.1.to_value())))
    }

    /// What it does to the users of the version `source`. `None` if a list only has another order.
    fn verdict(&self, meanings: &Meanings, source: Side) -> Option<Verdict> {
        let is_under = |pattern: &str| {
            let mut keys = self.name.split('/');
            (pattern.split('/')).all(|it| keys.next().is_some_and(|key| it == "*" || it == key))
        };
        let meaning = meanings.iter().find(|(pattern, _)| is_under(pattern));
        let values = self.values();
        let [had, has] = [source, source.other()].map(|side| values[side].as_ref());
        Some(match (meaning.map(|it| it.1), had, has) {
            (Some(Meaning::Offer | Meaning::Choices), Some(had), Some(has))
                if had.is_array() && has.is_array() =>
            {
                let [lost, gained] =
                    [lacking(had, has), lacking(has, had)].map(|it| !it.is_empty());
                (lost || gained).then_some(Verdict::breaking_if(lost))?
            }
            (Some(Meaning::Harmless), ..)
            | (Some(Meaning::Offer | Meaning::Addition), None, _)
            | (Some(Meaning::Choices), _, None) => Verdict::Compatible,
            (Some(Meaning::Fixed | Meaning::Offer | Meaning::Choices), ..) => Verdict::Breaking,
            (Some(Meaning::Addition | Meaning::Unknown) | None, ..) => Verdict::Undecided,
        })
    }

    /// Its finding for the users of the version `source`.
    pub fn finding(&self, owner: Owner, meanings: &Meanings, source: Side) -> Option<Finding> {
        let verdict = self.verdict(meanings, source)?;
        let side = if self.sides[Side::New].is_some() {
            Side::New
        } else {
            Side::Old
        };
        let (pointer, json) = self.sides[side].as_ref()?;
        let values = self.values();
        let mut message = match &values {
            [Some(Value::Object(_)), None] => format!("`{}` was removed", self.name),
            [None, Some(Value::Object(_))] => format!("`{}` was added", self.name),
            _ => changed(&self.name, &values),
        };
        if !owner.part.is_empty() {
            message = format!("in {}, {message}", owner.part);
        }
        if verdict == Verdict::Undecided {
            message += UNJUDGED;
        }
        let [old, new] = values.map(|it| it.as_ref().map(canonical).unwrap_or_default());
        let change = [owner.part, &self.name, &old, &new].join("\0");
        let module = owner.modules[side];
        Some(Finding {
            schema: owner.label.map(str::to_owned),
            direction: super::Direction::away_from(source),
            ..module.finding(verdict, (pointer, json.span), [owner.key, &change], message)
        })
    }
}

impl Plan<'_> {
    /// Reports each difference between the old and the new `fields` of `owner`.
    pub fn add_unread(&mut self, owner: Owner, fields: [&[Field]; 2], meanings: &Meanings) {
        let source = self.direction.source();
        for difference in differences(fields) {
            match difference.finding(owner, meanings, source) {
                Some(it) if it.verdict == Verdict::Undecided => self.unjudged.push(it),
                finding => self.findings.extend(finding),
            }
        }
    }
}
