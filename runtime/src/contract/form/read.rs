//! Reads a form from a serde format.

use std::fmt;

use serde_core::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde_core::de::{
    self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};

use super::pairs::fault;
use super::{Escaping, Field, Form, Pairs, Style, crate_of};
use crate::contract::binding::{Input, deserialize, read};
use crate::tape::kind;
use crate::{Contract, Error, Value};

/// The `Deserialize` of a generated type that reads text.
pub fn deserialize_form<'de, T: Contract, D: Deserializer<'de>>(
    from: D,
    form: &Form,
) -> Result<T, D::Error> {
    // These formats tell `10` from `"10"` themselves, so their text is a string.
    let has_types = |name| crate_of::<D::Error>().contains(name);
    if !from.is_human_readable() || ["json", "yaml", "yml", "toml"].into_iter().any(has_types) {
        return deserialize(from);
    }
    let mut gather = Gather {
        form,
        pairs: Pairs::new(form),
        fault: None,
    };
    // The format's own error may quote a value, which might be a secret.
    if from.deserialize_map(&mut gather).is_err() {
        let malformed = || Error::whole("form", "the input is not a set of named values".into());
        return Err(de::Error::custom(gather.fault.unwrap_or_else(malformed)));
    }
    gather.pairs.drop_blanks();
    read(
        Input::Filler(&mut |out| gather.pairs.append_to(out)),
        de::Error::custom,
    )
}

struct Gather<'f> {
    form: &'f Form,
    pairs: Pairs<'f>,
    fault: Option<Error>,
}

impl<'de> Visitor<'de> for &mut Gather<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            let unreadable = |_| Err(fault(&key, "the value cannot be read"));
            let added = if crate_of::<A::Error>() == "csv" {
                // Left to guess, the csv crate would turn `007` into 7, and round `0.10`.
                let cell = entries.next_value::<String>();
                cell.map_or_else(unreadable, |cell| self.add_cell(&key, &cell))
            } else if self.form.member(&key).kinds == kind::ARRAY {
                let list = entries.next_value_seed(List);
                list.map_or_else(unreadable, |list| self.add(&key, list))
            } else {
                let value = entries.next_value();
                value.map_or_else(unreadable, |value| self.add(&key, value))
            };
            if let Err(error) = added {
                self.fault = Some(error);
                return Err(de::Error::custom("the form is refused"));
            }
        }
        Ok(())
    }
}

impl Gather<'_> {
    fn add(&mut self, key: &str, value: Value) -> Result<(), Error> {
        match &value {
            Value::String(text) => self.pairs.add_text(key, text, Escaping::None),
            // The format may have taken a delimited text for one item.
            Value::Array(items)
                if let [Value::String(text)] = &items[..]
                    && self
                        .form
                        .field(key)
                        .is_some_and(|it| matches!(it.style, Style::Delimited(_))) =>
            {
                self.pairs.add_text(key, text, Escaping::None)
            }
            _ => self.pairs.add(key, value),
        }
    }

    /// Adds a cell of CSV.
    fn add_cell(&mut self, key: &str, cell: &str) -> Result<(), Error> {
        let value = match self.form.field(key) {
            // A row has no other way to leave a value out.
            None
            | Some(Field {
                is_required: false, ..
            }) if cell.is_empty() => return Ok(()),
            Some(field) if cell.is_empty() && field.form.takes(kind::NULL) => Value::Null,
            Some(field) if field.form.takes(kind::ARRAY) => Escaping::None
                .split(cell, field.form, field.cell_separators())
                .map_err(|cause| fault(key, cause))?,
            _ => cell.into(),
        };
        self.pairs.add(key, value)
    }
}

/// Asks for a list, so that a format which has its own way to write one uses it. Others give what they have.
struct List;

impl<'de> DeserializeSeed<'de> for List {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for List {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, numbered: A) -> Result<Value, A::Error> {
        Value::deserialize(MapAccessDeserializer::new(numbered))
    }
}
