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

    /// Removes each member, at any depth, that was [left blank](Field::is_blank).
    pub fn drop_blanks(&mut self) {
        drop_blanks(&mut self.members, self.form);
    }

    /// Takes out what has been gathered for the member `name`.
    pub fn take(&mut self, name: &str) -> Option<Value> {
        self.members.remove(name)
    }

    /// The names that lead to the value of a key. Brackets count only after an object or a list.
    fn nested_path<'k>(&self, key: &'k str) -> Option<Vec<&'k str>> {
        if self.form.field(key).is_some() {
            return None;
        }
        let spreads_key =
            |field: &&Field| field.style == Style::Spread && field.form.field(key).is_some();
        if let Some(holder) = self.form.fields.iter().find(spreads_key) {
            return Some(vec![holder.name, key]);
        }
        let (head, rest) = key.strip_suffix(']')?.split_once('[')?;
        let known = self
            .form
            .field(head)
            .map(|field| field.form)
            .or(self.form.inner)?;
        if !known.takes(kind::OBJECT | kind::ARRAY) {
            return None;
        }
        let mut path = vec![head];
        path.extend(rest.splitn(MOST_BRACKETS, "]["));
        // `tags[]=a` says no more than `tags=a`.
        path.pop_if(|last| last.is_empty());
        Some(path)
    }
}

fn drop_blanks(members: &mut Map, form: &Form) {
    members.retain(|name, value| {
        let own = form.member(name);
        match value {
            Value::Object(inner) => drop_blanks(inner, own),
            Value::Array(items) => items
                .iter_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|item| drop_blanks(item, own.item())),
            _ => {}
        }
        !form.field(name).is_some_and(|field| field.is_blank(value))
    });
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

/// Takes each key and text that is written. The node is the value that the text stands for.
pub type Emit<'e> = &'e mut dyn FnMut(&str, &str, Node);

/// Calls `emit` with each key of `object` and its text. Only the text is escaped.
pub fn write_pairs(object: Node, form: &Form, escaping: Escaping, emit: Emit) -> Result<(), Error> {
    let other = Field::new("", form.item());
    object.members().try_for_each(|member| {
        let field = form.field(member.key()).unwrap_or(&other);
        field
            .write_pairs(member.key(), member, escaping, emit)
            .map_err(|cause| fault(member.key(), cause))
    })
}

impl Field {
    /// Emits the pairs for `value` under `key`.
    pub fn write_pairs(
        &self,
        key: &str,
        value: Node,
        escaping: Escaping,
        emit: Emit,
    ) -> Result<(), &'static str> {
        let mut text = String::new();
        match self.style {
            Style::Json => escaping.encode(&value.as_json(), &mut text),
            // The empty text would be read as a string, so absence comes nearer.
            _ if value.has(kind::NULL) && !self.is_required && self.form.takes_as_string("") => {
                return Ok(());
            }
            Style::Delimited(delimiter) => {
                escaping.join(value, Separators::between(delimiter), &mut text)?
            }
            style => {
                let mut writer = Exploder {
                    style,
                    escaping,
                    emit,
                    is_empty: true,
                };
                writer.write(key, value, 0)?;
                if writer.is_empty && self.is_required {
                    return Err("it is required, but an empty one has no text");
                }
                return Ok(());
            }
        }
        emit(key, &text, value);
        Ok(())
    }
}

/// Writes a pair for each part of a value.
struct Exploder<'e> {
    style: Style,
    escaping: Escaping,
    emit: Emit<'e>,
    is_empty: bool,
}

impl Exploder<'_> {
    fn write(&mut self, key: &str, value: Node, depth: usize) -> Result<(), &'static str> {
        let is_nested = |node: Node| node.has(kind::ARRAY | kind::OBJECT);
        let is_json = self.style == Style::Parts && (depth > 0 || value.has(kind::OBJECT));
        if !is_nested(value) || is_json {
            let mut text = String::new();
            self.escaping.encode(&value.as_text(), &mut text);
            (self.emit)(key, &text, value);
            self.is_empty = false;
            return Ok(());
        }
        let is_numbered = self.style == Style::Deep
            || (self.style != Style::Parts && value.children().any(is_nested));
        for (position, child) in value.children().enumerate() {
            let name = child.key();
            let key = match value.kind() {
                kind::ARRAY if is_numbered => format!("{key}[{position}]"),
                kind::ARRAY => key.to_owned(),
                _ if self.style == Style::Spread && depth == 0 => name.to_owned(),
                _ if name.is_empty() || name.contains("][") => {
                    return Err("the name of a member cannot stand in brackets");
                }
                _ => format!("{key}[{name}]"),
            };
            self.write(&key, child, depth + 1)?;
        }
        Ok(())
    }
}
