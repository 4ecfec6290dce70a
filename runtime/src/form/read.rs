//! Gathers the texts of a form into a value, and gives each the kind that its place takes.

use std::fmt;

use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};

use super::{Form, is_of_crate};
use crate::binding::deserialize;
use crate::tape::kind;
use crate::{Contract, Map, Value};

/// A key such as `filter[created][after]` nests no deeper. Any further brackets stay part of a name.
const MOST_BRACKETS: usize = 8;

/// The `Deserialize` of a generated type that reads text.
pub fn deserialize_form<'de, T: Contract, D: Deserializer<'de>>(
    from: D,
    form: &Form,
) -> Result<T, D::Error> {
    let members = from.deserialize_map(Gather(form))?;
    deserialize(&typed(Value::Object(members), form)).map_err(Error::custom)
}

struct Gather<'f>(&'f Form);

impl<'de> Visitor<'de> for Gather<'_> {
    type Value = Map;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Map, A::Error> {
        let mut members = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            let form = self.0.member(&key);
            let value = if is_of_crate::<A::Error>("csv") {
                // Left to guess, the csv crate would turn `007` into 7, and round `0.10`.
                let Some(value) = from_cell(entries.next_value()?, form) else {
                    continue;
                };
                value
            } else if form.is_some_and(|form| form.kinds == kind::ARRAY) {
                entries.next_value_seed(List)?
            } else {
                entries.next_value()?
            };
            let path = path_of(&key, self.0);
            if !insert(&mut members, &path, value, Some(self.0)) {
                return Err(Error::custom(format_args!(
                    "the key {key:?} is given twice"
                )));
            }
        }
        Ok(members)
    }
}

/// The value in a cell of CSV, or `None` if the cell stands for an absent one.
fn from_cell(cell: String, form: Option<&Form>) -> Option<Value> {
    // A row has no other way to leave a value out.
    if cell.is_empty() && form.is_none_or(|form| !form.required) {
        return None;
    }
    Some(match form {
        Some(form) if cell.is_empty() && form.takes(kind::NULL) => Value::Null,
        // A row cannot repeat a key, so the items of any list stand between delimiters.
        Some(form) if form.is_list() && from_text(&cell, form).is_none() => {
            Value::Array(split_by(&cell, form.cell_delimiter()))
        }
        _ => cell.into(),
    })
}

/// Asks for a list, so that a format which has its own way to write one uses it. Others give one text.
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
        Value::deserialize(serde_core::de::value::SeqAccessDeserializer::new(items))
    }
}

/// The names that lead to a key's value. Brackets count only after a declared object or list.
fn path_of<'k>(key: &'k str, form: &Form) -> Vec<&'k str> {
    let nested = key.strip_suffix(']').and_then(|key| key.split_once('['));
    match nested {
        Some((head, rest))
            if form.field(key).is_none()
                && form
                    .field(head)
                    .is_some_and(|head| head.takes(kind::OBJECT | kind::ARRAY)) =>
        {
            let mut path = vec![head];
            path.extend(rest.splitn(MOST_BRACKETS, "]["));
            // `tags[]=a` says no more than `tags=a`.
            path.pop_if(|last| last.is_empty());
            path
        }
        _ => vec![key],
    }
}

/// Puts `value` at `path` in an object of `form`. Only a list may get several; `false` if another does.
fn insert(members: &mut Map, path: &[&str], value: Value, form: Option<&Form>) -> bool {
    let [name, rest @ ..] = path else {
        return false;
    };
    let form = form.and_then(|form| form.member(name));
    if !rest.is_empty() {
        let inner = members
            .entry(*name)
            .or_insert_with(|| Value::Object(Map::new()));
        return inner
            .as_object_mut()
            .is_some_and(|inner| insert(inner, rest, value, form));
    }
    let Some(earlier) = members.get_mut(name) else {
        members.insert(*name, value);
        return true;
    };
    let mut items = into_items(earlier.take());
    items.extend(into_items(value));
    *earlier = Value::Array(items);
    form.is_none_or(|form| form.takes(kind::ARRAY))
}

fn into_items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        one => vec![one],
    }
}

/// `value`, with each text turned into what `form` takes. One that cannot be stays, for the checks to refuse.
fn typed(value: Value, form: &Form) -> Value {
    let list = |items: Vec<Value>| match form.inner {
        Some(inner) => items.into_iter().map(|item| typed(item, inner)).collect(),
        None => Value::Array(items),
    };
    match value {
        Value::String(text) => from_text(&text, form).unwrap_or_else(|| match split(&text, form) {
            Some(items) => list(items),
            None => Value::String(text),
        }),
        Value::Array(items) => {
            // The format may have taken a delimited text for one item.
            let parts = |item: Value| {
                item.as_str()
                    .filter(|_| form.delimiter.is_some())
                    .and_then(|text| split(text, form))
                    .unwrap_or(vec![item])
            };
            list(items.into_iter().flat_map(parts).collect())
        }
        // `tags[0]=a&tags[1]=b`
        Value::Object(members) if form.takes(kind::ARRAY) && !form.takes(kind::OBJECT) => {
            let positions: Option<Vec<usize>> =
                members.keys().map(|key| key.parse().ok()).collect();
            let Some(positions) = positions else {
                return Value::Object(members);
            };
            let mut items: Vec<_> = positions.into_iter().zip(members.into_values()).collect();
            items.sort_by_key(|(position, _)| *position);
            list(items.into_iter().map(|(_, item)| item).collect())
        }
        Value::Object(members) => {
            let member = |(name, value): (crate::Text, Value)| match form.member(&name) {
                Some(form) if value == "" && is_left_blank(form) => None,
                Some(form) => Some((name, typed(value, form))),
                None => Some((name, value)),
            };
            Value::Object(members.into_iter().filter_map(member).collect())
        }
        other => other,
    }
}

/// Whether an empty text, as in `limit=`, means that there is no value.
fn is_left_blank(form: &Form) -> bool {
    !form.required && !form.takes(kind::STRING | kind::NULL)
}

/// The value that `text` spells, if that is no string and `form` takes it.
fn from_text(text: &str, form: &Form) -> Option<Value> {
    let takes_text = form.takes(kind::STRING);
    // Where anything goes, nothing says that a text is more than that.
    if form.kinds == u8::MAX {
        return None;
    }
    if form.takes(kind::NUMBER)
        && let Ok(number) = text.parse::<crate::Number>()
        && (!takes_text || number.is_integer() || form.takes(kind::FRACTION))
    {
        return Some(number.into());
    }
    match text.to_ascii_lowercase().as_str() {
        "true" | "false" if form.takes(kind::BOOLEAN) => {
            Some(text.eq_ignore_ascii_case("true").into())
        }
        _ if takes_text => None,
        // A ticked checkbox sends `on`.
        "1" | "on" if form.takes(kind::BOOLEAN) => Some(true.into()),
        "0" | "off" if form.takes(kind::BOOLEAN) => Some(false.into()),
        "" | "null" if form.takes(kind::NULL) => Some(Value::Null),
        _ if form.takes(kind::OBJECT) && text.starts_with('{') => Value::from_json(text).ok(),
        _ => None,
    }
}

/// The items of a list that is one text.
fn split(text: &str, form: &Form) -> Option<Vec<Value>> {
    if !form.is_list() {
        return None;
    }
    // A comma is no part of a number or a flag, so there it can only be a delimiter.
    let is_text = form
        .inner
        .is_none_or(|item| item.takes(kind::STRING | kind::OBJECT));
    Some(match form.delimiter.or((!is_text).then_some(',')) {
        Some(delimiter) => split_by(text, delimiter),
        None => vec![text.into()],
    })
}

fn split_by(text: &str, delimiter: char) -> Vec<Value> {
    if text.is_empty() {
        return Vec::new();
    }
    text.split(delimiter).map(Value::from).collect()
}
