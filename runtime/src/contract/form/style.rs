//! A list or an object as one text, such as `a,b` or `R=1,G=2`.
//!
//! The text is split first, and each part is decoded afterwards. So an item can hold a comma, as `%2C`.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Form;
use crate::tape::{Node, kind};
use crate::{Map, Value};

/// All but the unreserved characters of RFC 3986.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// How a list or an object stands under a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Each item repeats the key, and the name of each member follows it in brackets.
    Exploded,
    /// The same, but the position of each item follows the key too.
    Deep,
    /// Each item repeats the key, and an object is JSON.
    Parts,
    /// Each item repeats the key, and the members of an object stand under their own names.
    Spread,
    /// It is one text, with this between its parts.
    Delimited(char),
    /// The value is a JSON document, whatever its kind.
    Json,
}

/// How a text hides the characters that would end it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Escaping {
    /// Not at all, as in a header. Also where a serde format does that itself.
    None,
    /// By percent-encoding, as in a path or a cookie.
    Percent,
    /// The same, but `+` is read as a space.
    Query,
}

/// What stands between the parts of one text.
#[derive(Clone, Copy)]
pub struct Separators {
    /// Between two items or members.
    pub parts: char,
    /// Between the name of a member and its value.
    pub names: char,
}

impl Separators {
    /// The names and values of an object take turns, as the items of a list do.
    pub const fn between(parts: char) -> Self {
        Self {
            parts,
            names: parts,
        }
    }
}

impl Escaping {
    /// The text that `raw` stands for.
    pub fn decode(self, raw: &str) -> Result<Cow<'_, str>, &'static str> {
        match self {
            Self::None => Ok(raw.into()),
            // Most texts hide nothing, and need not be checked for UTF-8 again.
            _ if !raw.bytes().any(|byte| matches!(byte, b'%' | b'+')) => Ok(raw.into()),
            Self::Query if raw.contains('+') => Ok(Self::Percent
                .decode(&raw.replace('+', " "))?
                .into_owned()
                .into()),
            _ => percent_decode_str(raw)
                .decode_utf8()
                .map_err(|_| "the text is not UTF-8"),
        }
    }

    /// Appends `text`, escaped.
    pub fn encode(self, text: &str, out: &mut String) {
        match self {
            Self::None => out.push_str(text),
            _ => out.extend(utf8_percent_encode(text, ESCAPED)),
        }
    }

    /// The texts in `raw`: a list or an object of them if `form` asks for that, and else just one.
    pub fn split(self, raw: &str, form: &Form, by: Separators) -> Result<Value, &'static str> {
        let text = self.decode(raw)?;
        let is_one_part = !text.contains([by.parts, by.names]);
        if !form.takes(kind::ARRAY | kind::OBJECT)
            || form.takes_as_string(&text)
            || (is_one_part && form.scalar(&text).is_some())
        {
            return Ok(text.as_ref().into());
        }
        let (source, escaping) = if is_escaped_itself(by.parts) {
            (text.as_ref(), Self::None)
        } else {
            (raw, self)
        };
        let decoded = |part| Ok(Value::from(escaping.decode(part)?.as_ref()));
        // An empty text has no parts, and not one empty part.
        let mut parts = source.split(by.parts).skip(usize::from(source.is_empty()));
        let has_names = by.names != by.parts && source.contains(by.names);
        if form.takes(kind::ARRAY) && !(form.takes(kind::OBJECT) && has_names) {
            return parts.map(decoded).collect();
        }
        let mut members = Map::new();
        while let Some(part) = parts.next() {
            let member = if by.names == by.parts {
                parts.next().map(|value| (part, value))
            } else {
                part.split_once(by.names)
            };
            let (name, value) = member.ok_or("a member has no value")?;
            if members
                .insert(escaping.decode(name)?.as_ref(), decoded(value)?)
                .is_some()
            {
                return Err("a member is given twice");
            }
        }
        Ok(Value::Object(members))
    }

    /// Appends `value` as one text, unless that would be read as another value.
    pub fn join(self, value: Node, by: Separators, out: &mut String) -> Result<(), &'static str> {
        if !value.has(kind::ARRAY | kind::OBJECT) {
            self.encode(&value.as_text(), out);
            return Ok(());
        }
        let start = out.len();
        for (position, child) in value.children().enumerate() {
            if child.has(kind::ARRAY | kind::OBJECT) {
                return Err("this style cannot hold a list or an object inside another");
            }
            if position > 0 {
                self.separate(by.parts, out);
            }
            if value.has(kind::OBJECT) {
                self.part(child.key(), &[by.parts, by.names], out)?;
                self.separate(by.names, out);
            }
            self.part(&child.as_text(), &[by.parts], out)?;
        }
        if value.len() > 0 && out.len() == start {
            return Err("a list of one empty text would be read as an empty list");
        }
        Ok(())
    }

    fn separate(self, separator: char, out: &mut String) {
        if is_escaped_itself(separator) {
            self.encode(separator.encode_utf8(&mut [0; 4]), out);
        } else {
            out.push(separator);
        }
    }

    fn part(self, text: &str, separators: &[char], out: &mut String) -> Result<(), &'static str> {
        let cannot_hide = |separator: &char| self == Self::None || is_escaped_itself(*separator);
        if separators
            .iter()
            .any(|it| cannot_hide(it) && text.contains(*it))
        {
            return Err("an item holds the delimiter, so it would be read as two");
        }
        let start = out.len();
        self.encode(text, out);
        // Of all separators, only the dot is not escaped anyway.
        if separators.contains(&'.') && text.contains('.') {
            let escaped = out.split_off(start).replace('.', "%2E");
            out.push_str(&escaped);
        }
        Ok(())
    }
}

/// Whether a URL cannot hold `separator` as it is. Its escape then separates too, and no item can hold it.
fn is_escaped_itself(separator: char) -> bool {
    matches!(separator, ' ' | '|' | '\t')
}

impl<'a> Node<'a> {
    /// The value as a form has it. Null is the empty text, and a list or an object is JSON.
    pub fn as_text(self) -> Cow<'a, str> {
        match self.kind() {
            kind::NULL => "".into(),
            kind::STRING => self.text().into(),
            _ => self.as_json().into(),
        }
    }

    /// The value as JSON text.
    pub fn as_json(self) -> String {
        match self.number() {
            Some(number) => number.to_string(),
            None => self.read::<Value>().to_string(),
        }
    }
}
