//! An object as keys and texts, such as `tags=a&tags=b&filter[size]=3`.

use super::{Escaping, Field, Form, Separators, Style};
use crate::pointer::pointer_to;
use crate::tape::{Builder, Node, kind};
use crate::{Error, Map, Value};

/// A key such as `filter[created][after]` nests no deeper. Any further brackets stay part of a name.
const MOST_BRACKETS: usize = 32;

/// The members of an object, while they are gathered. Their scalars are still text.
pub struct Pairs<'f> {
    form: &'f Form,
    members: Map,
}

impl<'f> Pairs<'f> {
    /// An object of `form` without members.
    pub fn new(form: &'f Form) -> Self {
        Self {
            form,
            members: Map::new(),
        }
    }

    /// Adds the text `raw`, which is still escaped, under a key that is not.
    pub fn add_text(&mut self, key: &str, raw: &str, escaping: Escaping) -> Result<(), Error> {
        let value = match self.form.field(key) {
            Some(Field {
                style: Style::Delimited(delimiter),
                form,
                ..
            }) => escaping.split(raw, form, Separators::between(*delimiter)),
            _ => escaping.decode(raw).map(|text| text.as_ref().into()),
        };
        self.add(key, value.map_err(|cause| fault(key, cause))?)
    }

    /// Adds a value that needs no splitting.
    pub fn add(&mut self, key: &str, value: Value) -> Result<(), Error> {
        let is_new = match self.nested_path(key) {
            Some(path) => insert(&mut self.members, &path, value, self.form),
            None => insert(&mut self.members, &[key], value, self.form),
        };
        is_new
            .then_some(())
            .ok_or_else(|| fault(key, "the key is given twice"))
    }

    /// Appends the object to a tape, with each text as the kind that its place takes.
    pub fn append_to(&self, out: &mut Builder) {
        self.form.append_members(&self.members, out);
    }

    /// The names that lead to the value of a key. Brackets count only after an object or a list.
    fn nested_path<'k>(&self, key: &'k str) -> Option<Vec<&'k str>> {
        let (head, rest) = key.strip_suffix(']')?.split_once('[')?;
        let known = self
            .form
            .field(head)
            .map(|field| field.form)
            .or(self.form.inner)?;
        if self.form.field(key).is_some() || !known.takes(kind::OBJECT | kind::ARRAY) {
            return None;
        }
        let mut path = vec![head];
        path.extend(rest.splitn(MOST_BRACKETS, "]["));
        // `tags[]=a` says no more than `tags=a`.
        path.pop_if(|last| last.is_empty());
        Some(path)
    }
}

/// The error for the member `key`. It quotes no value, which might be a secret.
pub(super) fn fault(key: &str, cause: &str) -> Error {
    let key = crate::error::shortened_key(key);
    Error::at(pointer_to("", &key), "form", cause.to_owned())
}

/// Puts `value` at `path` in an object of `form`. Only a list may get several; `false` if another does.
fn insert(members: &mut Map, path: &[&str], value: Value, form: &Form) -> bool {
    let [name, rest @ ..] = path else {
        return false;
    };
    let form = form.member(name);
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
    form.takes(kind::ARRAY)
}

fn into_items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        one => vec![one],
    }
}

/// Calls `emit` with each key of `object` and its text. Only the text is escaped.
pub fn write_pairs(
    object: Node,
    form: &Form,
    escaping: Escaping,
    emit: &mut dyn FnMut(&str, &str),
) -> Result<(), Error> {
    let mut text = String::new();
    for member in object.members() {
        let key = member.key();
        let field = form.field(key);
        let is_required = field.is_some_and(|field| field.is_required);
        text.clear();
        match field.map_or(Style::Exploded, |field| field.style) {
            Style::Json => escaping.encode(&member.as_json(), &mut text),
            // The empty text would be read as a string, so absence comes nearer.
            _ if member.has(kind::NULL) && !is_required && form.member(key).takes_as_string("") => {
                continue;
            }
            Style::Delimited(delimiter) => escaping
                .join(member, Separators::between(delimiter), &mut text)
                .map_err(|cause| fault(key, cause))?,
            Style::Exploded => {
                if !explode(key, member, escaping, emit) && is_required {
                    return Err(fault(key, "it is required, but an empty one has no text"));
                }
                continue;
            }
        }
        emit(key, &text);
    }
    Ok(())
}

/// Emits a pair for each scalar in `value`, and returns whether there is any.
fn explode(key: &str, value: Node, escaping: Escaping, emit: &mut dyn FnMut(&str, &str)) -> bool {
    if !value.has(kind::ARRAY | kind::OBJECT) {
        let mut text = String::new();
        escaping.encode(&value.as_text(), &mut text);
        emit(key, &text);
        return true;
    }
    let is_flat = !value
        .children()
        .any(|child| child.has(kind::ARRAY | kind::OBJECT));
    let mut has_scalar = false;
    for (position, child) in value.children().enumerate() {
        has_scalar |= match value.kind() {
            kind::OBJECT => explode(&format!("{key}[{}]", child.key()), child, escaping, emit),
            _ if is_flat => explode(key, child, escaping, emit),
            _ => explode(&format!("{key}[{position}]"), child, escaping, emit),
        };
    }
    has_scalar
}
