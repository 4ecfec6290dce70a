//! Writes a form for the formats that cannot take a JSON object as it is.

use serde_core::Serializer;
use serde_core::ser::{Error, SerializeStruct};

use super::{Form, is_of_crate};
use crate::binding::serialize;
use crate::{Contract, Map, Value};

/// The `Serialize` of a generated type that reads text.
pub fn serialize_form<T: Contract, S: Serializer>(
    value: &T,
    to: S,
    form: &Form,
) -> Result<S::Ok, S::Error> {
    let is_csv = is_of_crate::<S::Error>("csv");
    if !is_csv && !is_of_crate::<S::Error>("serde_urlencoded") {
        return serialize(value, to);
    }
    let json = value
        .to_json()
        .and_then(Value::from_json)
        .map_err(Error::custom)?;
    let json = json
        .as_object()
        .ok_or_else(|| Error::custom("only an object can be a form"))?;
    if is_csv {
        return row(json, to, form);
    }
    let mut pairs = Vec::new();
    for (name, value) in json {
        add_pairs(name.to_owned(), value, form.member(name), &mut pairs).map_err(Error::custom)?;
    }
    to.collect_seq(pairs)
}

/// Every row needs every column, and the csv crate takes their names only from a struct.
fn row<S: Serializer>(members: &Map, to: S, form: &Form) -> Result<S::Ok, S::Error> {
    if let Some(name) = members.keys().find(|name| form.field(name).is_none()) {
        return Err(Error::custom(format_args!(
            "the property {name:?} has no column"
        )));
    }
    let mut row = to.serialize_struct("Row", form.fields.len())?;
    for (name, form) in form.fields {
        let cell = match members.get(name) {
            Some(Value::Array(items)) => {
                joined(items, form.cell_delimiter()).map_err(Error::custom)?
            }
            value => value.map(text).unwrap_or_default(),
        };
        row.serialize_field(name, &cell)?;
    }
    row.end()
}

/// A list without a delimiter repeats its key, and an object puts the names of its members in brackets.
fn add_pairs(
    key: String,
    value: &Value,
    form: Option<&Form>,
    pairs: &mut Vec<(String, String)>,
) -> Result<(), String> {
    let is_nested = |item: &Value| item.is_array() || item.is_object();
    match value {
        Value::Array(items)
            if let Some(delimiter) = form.and_then(|form| form.delimiter)
                && !items.iter().any(is_nested) =>
        {
            pairs.push((key, joined(items, delimiter)?));
        }
        Value::Array(items) => {
            for (position, item) in items.iter().enumerate() {
                let key = if is_nested(item) {
                    format!("{key}[{position}]")
                } else {
                    key.clone()
                };
                add_pairs(key, item, form.and_then(|form| form.inner), pairs)?;
            }
        }
        Value::Object(members) => {
            for (name, value) in members {
                let form = form.and_then(|form| form.member(name));
                add_pairs(format!("{key}[{name}]"), value, form, pairs)?;
            }
        }
        _ => pairs.push((key, text(value))),
    }
    Ok(())
}

/// A list as one text. An item that holds the delimiter is refused, since it would be read as two.
fn joined(items: &[Value], delimiter: char) -> Result<String, String> {
    let texts: Vec<_> = items.iter().map(text).collect();
    if texts.iter().any(|text| text.contains(delimiter)) {
        return Err(format!(
            "an item of a list holds its delimiter {delimiter:?}"
        ));
    }
    Ok(texts.join(&delimiter.to_string()))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.to_string(),
        _ => value.to_string(),
    }
}
