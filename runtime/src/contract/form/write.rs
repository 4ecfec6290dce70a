//! Writes a form for the serde formats that cannot take a JSON object as it is.

use serde_core::Serializer;
use serde_core::ser::{Error, SerializeStruct};

use super::pairs::fault;
use super::{Escaping, Form, crate_of, write_pairs};
use crate::Contract;
use crate::contract::binding::{serialize, written};
use crate::tape::{Node, kind};

/// The `Serialize` of a generated type that reads text.
pub fn serialize_form<T: Contract, S: Serializer>(
    value: &T,
    to: S,
    form: &Form,
) -> Result<S::Ok, S::Error> {
    let write = match crate_of::<S::Error>() {
        "csv" => row,
        "serde_urlencoded" => query,
        _ => return serialize(value, to),
    };
    written(value, |root| {
        if !root.has(kind::OBJECT) {
            return Err(Error::custom("only an object can be a form"));
        }
        write(root, to, form)
    })
    .map_err(Error::custom)?
}

fn query<S: Serializer>(object: Node, to: S, form: &Form) -> Result<S::Ok, S::Error> {
    let mut pairs = Vec::new();
    let mut emit = |key: &str, text: &str, _: Node| pairs.push((key.to_owned(), text.to_owned()));
    write_pairs(object, form, Escaping::None, &mut emit).map_err(Error::custom)?;
    to.collect_seq(pairs)
}

/// Every row needs every column, and the csv crate takes their names only from a struct.
fn row<S: Serializer>(object: Node, to: S, form: &Form) -> Result<S::Ok, S::Error> {
    let refusal = |key, cause| Error::custom(fault(key, cause));
    if let Some(member) = object.members().find(|it| form.field(it.key()).is_none()) {
        return Err(refusal(member.key(), "the property has no column"));
    }
    let mut row = to.serialize_struct("Row", form.fields.len())?;
    for field in form.fields {
        let mut cell = String::new();
        match object.members().find(|member| member.key() == field.name) {
            Some(list) if list.has(kind::ARRAY) => Escaping::None
                .join(list, field.cell_separators(), &mut cell)
                .map_err(|cause| refusal(field.name, cause))?,
            Some(value) => cell += &value.as_text(),
            None => {}
        }
        row.serialize_field(field.name, &cell)?;
    }
    row.end()
}
