//! `text.format([values])`.

use compact_str::format_compact;

use super::convert::with_signed_exponent;
use super::{double, entries, quote, string};
use crate::Text;
use crate::rules::expr::Dynamic::{Bool, Bytes, Int, Str, Uint};
use crate::rules::expr::{Dynamic, Eval, EvalError};

const MALFORMED: EvalError = EvalError::Other("a format has a malformed clause");

/// `format`. A clause is `%`, perhaps a precision such as `.2`, and one of `sdfebxXo`.
pub fn format(template: &str, arguments: &Dynamic) -> Eval<Text> {
    let mut arguments = arguments.items()?;
    let mut formatted = Text::default();
    let mut rest = template;
    while let Some((plain, clause)) = rest.split_once('%') {
        formatted += plain;
        let (precision, clause) = split_precision(clause)?;
        let mut chars = clause.chars();
        let verb = chars.next().ok_or(MALFORMED)?;
        rest = chars.as_str();
        if verb == '%' {
            formatted.push('%');
        } else {
            let argument = arguments
                .next()
                .ok_or(EvalError::Other("a format has more clauses than values"))?;
            formatted += &apply(verb, precision.into(), &argument)?;
        }
    }
    Ok(formatted + rest)
}

/// The precision at the start of `clause`, which is 6 by default, and what follows it.
fn split_precision(clause: &str) -> Eval<(u8, &str)> {
    let Some(clause) = clause.strip_prefix('.') else {
        return Ok((6, clause));
    };
    let rest = clause.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &clause[..clause.len() - rest.len()];
    Ok((digits.parse().map_err(|_| MALFORMED)?, rest))
}

fn apply(verb: char, precision: usize, value: &Dynamic) -> Eval<Text> {
    let hexadecimal = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format_compact!("{byte:02x}"))
            .collect()
    };
    Ok(match (verb, value.resolved()) {
        ('s', _) => display(value, false)?,
        ('X', _) => apply('x', precision, value)?.to_uppercase(),
        ('f', _) => format_compact!("{:.precision$}", double(value)?),
        ('e', _) => with_signed_exponent(&format_compact!("{:.precision$e}", double(value)?)),
        ('x', Str(text)) => hexadecimal(text.as_bytes()),
        ('x', Bytes(bytes)) => hexadecimal(&bytes),
        ('b', Bool(value)) => integer(verb, value.into())?,
        (_, Int(int)) => integer(verb, int.into())?,
        (_, Uint(uint)) => integer(verb, uint.into())?,
        _ => {
            return Err(EvalError::Other(
                "a value does not suit its clause of a format",
            ));
        }
    })
}

fn integer(verb: char, int: i128) -> Eval<Text> {
    let sign = if int < 0 { "-" } else { "" };
    let magnitude = int.unsigned_abs();
    match verb {
        'd' => Ok(format_compact!("{int}")),
        'b' => Ok(format_compact!("{sign}{magnitude:b}")),
        'o' => Ok(format_compact!("{sign}{magnitude:o}")),
        'x' => Ok(format_compact!("{sign}{magnitude:x}")),
        _ => Err(MALFORMED),
    }
}

/// `%s`. A string is quoted if it is `nested` in a list or a map.
fn display(value: &Dynamic, nested: bool) -> Eval<Text> {
    if let Ok(items) = value.items() {
        let items: Vec<_> = items
            .map(|item| display(&item, true))
            .collect::<Eval<_>>()?;
        return Ok(format_compact!("[{}]", items.join(", ")));
    }
    if let Ok(entries) = entries(value) {
        let entry = |(key, value)| {
            Ok(format_compact!(
                "{}:{}",
                display(&key, true)?,
                display(&value, true)?
            ))
        };
        let mut entries: Vec<_> = entries.map(entry).collect::<Eval<_>>()?;
        entries.sort();
        return Ok(format_compact!("{{{}}}", entries.join(", ")));
    }
    match value.resolved() {
        Dynamic::Null => Ok("null".into()),
        Dynamic::Type(name) => Ok(name.into()),
        Str(text) if nested => quote(text),
        _ => string(value),
    }
}
