//! Where the text of a parameter stands in a path, a query, a header or a cookie.
//!
//! The runtime's forms split and join lists and objects. This adds only what each place has of its own.

use std::slice;

use cookie::Cookie;
use http::{HeaderMap, HeaderValue, header};
use schemabind::private::{
    Escaping, Field, Form, Node, Pairs, Separators, Style, kind, write_pairs,
};
use schemabind::{Error, Value};

use crate::error::malformed;
use crate::table::Prefix;

/// The separators of a value in one text. Exploded, its parts stand between `exploded`.
fn separators(field: &Field, exploded: char) -> Separators {
    match field.style {
        Style::Delimited(delimiter) => Separators::between(delimiter),
        _ => Separators {
            parts: exploded,
            names: '=',
        },
    }
}

fn split(field: &Field, raw: &str, escaping: Escaping, exploded: char) -> Result<Value, Error> {
    let texts = match field.style {
        Style::Json => escaping.decode(raw).map(|json| json.as_ref().into()),
        _ => escaping.split(raw, field.form, separators(field, exploded)),
    };
    texts.map_err(malformed)
}

fn join(field: &Field, value: Node, escaping: Escaping, exploded: char) -> Result<String, Error> {
    let mut text = String::new();
    match field.style {
        Style::Json => escaping.encode(&value.as_json(), &mut text),
        _ => escaping
            .join(value, separators(field, exploded), &mut text)
            .map_err(malformed)?,
    }
    Ok(text)
}

/// `;name`, which starts a value in the style `matrix`.
fn matrix_name(field: &Field) -> String {
    let mut name = ";".to_owned();
    Escaping::Percent.encode(field.name, &mut name);
    name
}

pub(crate) fn read_path(field: &Field, prefix: Prefix, raw: &str) -> Result<Value, Error> {
    let split = |raw: &str, exploded| split(field, raw, Escaping::Percent, exploded);
    let lacks_prefix = || malformed("the value does not start as its style demands");
    match prefix {
        Prefix::None => split(raw, ','),
        Prefix::Label => split(raw.strip_prefix('.').ok_or_else(lacks_prefix)?, '.'),
        Prefix::Matrix => {
            let name = matrix_name(field);
            let after_name = |part| match str::strip_prefix(part, &name[1..])? {
                "" => Some(""),
                rest => rest.strip_prefix('='),
            };
            let rest = raw.strip_prefix(';').ok_or_else(lacks_prefix)?;
            let values: Option<Vec<_>> = rest.split(';').map(after_name).collect();
            let explodes = field.style == Style::Exploded;
            match values.as_deref() {
                _ if explodes && field.form.kinds & !kind::NULL == kind::OBJECT => split(rest, ';'),
                Some([only]) => split(only, ';'),
                Some(items) if explodes && field.form.takes(kind::ARRAY) => {
                    split(&items.join(";"), ';')
                }
                None if explodes && field.form.takes(kind::OBJECT) => split(rest, ';'),
                _ => Err(lacks_prefix()),
            }
        }
    }
}

pub(crate) fn write_path(field: &Field, prefix: Prefix, value: Node) -> Result<String, Error> {
    let join = |exploded| join(field, value, Escaping::Percent, exploded);
    Ok(match prefix {
        Prefix::None => join(',')?,
        Prefix::Label => format!(".{}", join('.')?),
        Prefix::Matrix if field.style == Style::Exploded && value.has(kind::OBJECT) => {
            format!(";{}", join(';')?)
        }
        Prefix::Matrix => {
            let name = matrix_name(field);
            // An empty value has no `=` before it.
            let named =
                |text: &str| format!("{name}{}{text}", if text.is_empty() { "" } else { "=" });
            join(';')?.split(';').map(named).collect()
        }
    })
}

/// The pairs of a query or of a form in a body, apart from those that are ignored for their whole text, their key or their value.
pub(crate) fn read_pairs<'f>(
    form: &'f Form,
    raw: &str,
    is_ignored: impl Fn(&str, &str, &str) -> bool,
) -> Result<Pairs<'f>, Error> {
    let mut pairs = Pairs::new(form);
    for pair in raw.split('&').filter(|pair| !pair.is_empty()) {
        let (key, text) = pair.split_once('=').unwrap_or((pair, ""));
        let key = Escaping::Query.decode(key).map_err(malformed)?;
        if !is_ignored(pair, &key, text) {
            pairs.add_text(&key, text, Escaping::Query)?;
        }
    }
    Ok(pairs)
}

/// Appends the pairs of `object` to a query, or to a form in a body. The members in `reserved` have `allowReserved`.
pub(crate) fn append_pairs(
    form: &Form,
    object: Node,
    reserved: &[&str],
    out: &mut String,
) -> Result<(), Error> {
    if !object.has(kind::OBJECT) {
        return Err(malformed("only an object can be a form"));
    }
    write_pairs(object, form, Escaping::Query, &mut |key, text, value| {
        out.push_str(if out.is_empty() { "" } else { "&" });
        Escaping::Query.encode(key, out);
        if reserved
            .iter()
            .any(|name| key.split('[').next() == Some(name))
        {
            let is_list = value.has(kind::ARRAY | kind::OBJECT);
            out.extend(["=", &with_reserved(text, is_list)]);
        } else {
            out.extend(["=", text]);
        }
    })
}

/// `text` without the escapes of those reserved characters that mean nothing in a query.
fn with_reserved(text: &str, is_list: bool) -> String {
    let harmless = ":/?@!$'()*;".chars().chain((!is_list).then_some(','));
    harmless.fold(text.to_owned(), |text, plain| {
        text.replace(&format!("%{:02X}", u32::from(plain)), &plain.to_string())
    })
}

/// Whether a header is a list whose items each need a line, since they hold commas.
fn has_lines(field: &Field) -> bool {
    field.name == header::SET_COOKIE && field.form.takes(kind::ARRAY)
}

pub(crate) fn read_header(field: &Field, headers: &HeaderMap) -> Result<Option<Value>, Error> {
    let lines = headers
        .get_all(field.name)
        .iter()
        .map(|line| str::from_utf8(line.as_bytes()));
    let lines: Vec<_> = lines
        .collect::<Result<_, _>>()
        .map_err(|_| malformed("the text is not UTF-8"))?;
    if lines.is_empty() {
        return Ok(None);
    }
    if has_lines(field) {
        return Ok(Some(lines.into_iter().map(Value::from).collect()));
    }
    // By RFC 9110, several lines are one list, and space around its commas means nothing.
    let is_list = field.style != Style::Json && !field.form.takes(kind::STRING);
    let raw = if is_list {
        let items = lines.iter().flat_map(|line| line.split(','));
        Vec::from_iter(items.map(str::trim_ascii)).join(",")
    } else {
        lines.join(", ")
    };
    split(field, &raw, Escaping::None, ',').map(Some)
}

/// The lines of a header. Its text is not percent-encoded, so what a header cannot hold is refused.
pub(crate) fn write_header(field: &Field, value: Node) -> Result<Vec<HeaderValue>, Error> {
    let lines = if has_lines(field) && value.has(kind::ARRAY) {
        value
            .items()
            .map(|item| item.as_text().into_owned())
            .collect()
    } else {
        vec![join(field, value, Escaping::None, ',')?]
    };
    let is_padded = |text: &str| text.trim_ascii() != text;
    let has_padded_item = field.style != Style::Json
        && value
            .children()
            .any(|it| is_padded(it.text()) || is_padded(it.key()));
    let line = |text: String| {
        if has_padded_item || is_padded(&text) {
            return Err(malformed("a header loses the space around a value"));
        }
        HeaderValue::try_from(text)
            .map_err(|_| malformed("a header cannot hold a control character"))
    };
    lines.into_iter().map(line).collect()
}

pub(crate) fn read_cookie(
    field: &'static Field,
    escaping: Escaping,
    headers: &HeaderMap,
) -> Result<Option<Value>, Error> {
    let form = Form {
        fields: slice::from_ref(field),
        ..Form::of(kind::OBJECT)
    };
    let mut pairs = Pairs::new(&form);
    let spreads = field.style == Style::Spread;
    'lines: for line in headers.get_all(header::COOKIE) {
        // The cookies of other applications are sent along, and may hold anything.
        let line = String::from_utf8_lossy(line.as_bytes());
        for cookie in Cookie::split_parse(&*line).flatten() {
            let Ok(name) = escaping.decode(cookie.name()) else {
                continue;
            };
            if name == field.name || (spreads && field.form.field(&name).is_some()) {
                pairs.add_text(&name, cookie.value_trimmed(), escaping)?;
                // Of several cookies with one name, a browser sends the most specific first.
                if !(spreads && field.form.takes(kind::ARRAY | kind::OBJECT)) {
                    break 'lines;
                }
            }
        }
    }
    Ok(pairs.take(field.name))
}

/// Appends the cookies for `value` to the text of a `Cookie` header.
pub(crate) fn append_cookies(
    field: &Field,
    escaping: Escaping,
    value: Node,
    out: &mut String,
) -> Result<(), Error> {
    // RFC 6265 also forbids the comma, which the specification of OpenAPI puts between items.
    let is_allowed = |text: &str| {
        text.bytes()
            .all(|byte| byte.is_ascii_graphic() && !b"\";\\".contains(&byte))
    };
    let mut fault = None;
    let written = field.write_pairs(field.name, value, escaping, &mut |key, text, _| {
        let mut name = String::new();
        escaping.encode(key, &mut name);
        if key != field.name && field.form.field(key).is_none() {
            fault = Some("an undeclared member would become another cookie");
        } else if !is_allowed(&name) || name.contains('=') || !is_allowed(text) {
            fault = Some("a cookie cannot hold this text");
        }
        out.extend([if out.is_empty() { "" } else { "; " }, &name, "=", text]);
    });
    fault.map_or(written, Err).map_err(malformed)
}
