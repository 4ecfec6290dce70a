//! Gives each text the kind that its place takes. One that cannot have it stays, for the checks to refuse.

use super::{Field, Form, Style};
use crate::check::Check;
use crate::contract::binding::{Binding, Input, unchecked};
use crate::tape::{Builder, Vocabulary, kind};
use crate::{Contract, Map, Number, Value};

/// Whether the string `text` passes `check`.
pub fn takes_string(text: &str, vocabulary: &'static Vocabulary, check: Check) -> bool {
    let binding = Binding {
        vocabulary,
        ..Binding::ANY
    };
    unchecked(&binding, Input::Filler(&mut |out| out.text(text)), |root| {
        root.is_ok_and(|root| root.fits(check))
    })
}

impl Field {
    /// Whether `value` comes from a field that was left blank, as in `limit=`, and so stands for an absent one.
    pub fn is_blank(&self, value: &Value) -> bool {
        *value == "" && !self.is_required && !self.form.takes(kind::STRING | kind::NULL)
    }

    /// Appends `value`, whose scalars may be text.
    pub fn append(&self, value: &Value, out: &mut Builder) {
        match value {
            Value::String(json) if self.style == Style::Json => match Value::from_json(json) {
                Ok(value) => out.value(&value),
                Err(error) => out.refuse("json", error.first_message().to_owned()),
            },
            _ => self.form.append(value, out),
        }
    }
}

impl Form {
    /// Appends `value`, whose scalars may be text.
    pub fn append(&self, value: &Value, out: &mut Builder) {
        match value {
            Value::String(text) => self.append_text(text, out),
            Value::Array(items) => self.append_items(items, out),
            Value::Object(members) => match self.numbered_items(members) {
                Some(items) => self.append_items(items, out),
                None => self.append_members(members, out),
            },
            _ => out.value(value),
        }
    }

    pub(super) fn append_members(&self, members: &Map, out: &mut Builder) {
        let Some(object) = out.object() else { return };
        for (name, value) in members {
            out.key_text(name);
            match self.field(name) {
                Some(field) => field.append(value, out),
                None => self.item().append(value, out),
            }
        }
        out.close(object);
    }

    fn append_items<'v>(&self, items: impl IntoIterator<Item = &'v Value>, out: &mut Builder) {
        let Some(array) = out.array() else { return };
        for item in items {
            self.item().append(item, out);
        }
        out.close(array);
    }

    /// The items of `tags[0]=a&tags[1]=b`, in order.
    fn numbered_items<'v>(&self, members: &'v Map) -> Option<impl Iterator<Item = &'v Value>> {
        if !self.takes(kind::ARRAY) || self.takes(kind::OBJECT) {
            return None;
        }
        let numbered = |(key, item): (&str, _)| Some((key.parse::<usize>().ok()?, item));
        let mut items: Vec<_> = members.iter().map(numbered).collect::<Option<_>>()?;
        items.sort_by_key(|(position, _)| *position);
        Some(items.into_iter().map(|(_, item)| item))
    }

    /// Appends what `text` stands for.
    pub fn append_text(&self, text: &str, out: &mut Builder) {
        if self.takes_as_string(text) {
            out.text(text);
        } else if let Some(value) = self.scalar(text) {
            out.value(&value);
        } else if self.is_json(text)
            && let Ok(value) = Value::from_json(text)
        {
            out.value(&value);
        } else if !self.takes(kind::ARRAY) {
            out.text(text);
        } else if self.item().takes(kind::STRING | kind::OBJECT | kind::ARRAY) {
            self.append_items([&text.into()], out);
        } else {
            // A comma is no part of a number or a flag, so there it can only be a delimiter.
            let items: Vec<Value> = text.split_terminator(',').map(Value::from).collect();
            self.append_items(&items, out);
        }
    }

    /// Whether `text` starts as an object or a list that its place takes. An item of a list comes first.
    fn is_json(&self, text: &str) -> bool {
        let is_list = self.takes(kind::ARRAY) && !self.item().takes(kind::STRING | kind::ARRAY);
        (self.takes(kind::OBJECT) && text.starts_with('{')) || (is_list && text.starts_with('['))
    }

    /// The number, flag or null that `text` spells, if its place takes that.
    pub(super) fn scalar(&self, text: &str) -> Option<Value> {
        let is_any_of = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        if self.takes(kind::NUMBER)
            && let Some(number) = number(text)
        {
            Some(number.into())
        } else if self.takes(kind::BOOLEAN) && is_any_of(&["true", "1", "on"]) {
            // A ticked checkbox sends `on`.
            Some(true.into())
        } else if self.takes(kind::BOOLEAN) && is_any_of(&["false", "0", "off"]) {
            Some(false.into())
        } else {
            (self.takes(kind::NULL) && is_any_of(&["", "null"])).then_some(Value::Null)
        }
    }
}

/// A number as JSON spells it, or as people do: `01`, `+1` and `.5`.
fn number(text: &str) -> Option<Number> {
    text.parse().ok().or_else(|| {
        let sign = if text.starts_with('-') { "-" } else { "" };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let rest = unsigned.trim_start_matches('0');
        let zero = match rest.bytes().next() {
            Some(b'1'..=b'9') => "",
            Some(b'.') => "0",
            // Anything else must follow a zero, or the text has no digit before it.
            _ if rest.len() < unsigned.len() => "0",
            _ => return None,
        };
        format!("{sign}{zero}{rest}").parse().ok()
    })
}
