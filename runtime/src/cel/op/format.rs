//! `text.format([values])`.

use compact_str::format_compact;

use super::convert::with_signed_exponent;
use super::{double, entries, go_string, quote, string};
use crate::Text;
use crate::cel::Dynamic::{Bool, Bytes, Double, Duration, Int, Str, Timestamp, Uint};
use crate::cel::budget::{self, Held};
use crate::cel::{Dynamic, Eval, EvalError};
use crate::scan::split_digits;

const MALFORMED: EvalError = EvalError::Other("a format has a malformed clause");

/// How doubles, and the values inside lists and maps, are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `%f` and `%e` as in C.
    Plain,
    /// As on the API server, where `%f` and `%e` follow the locale of the United States.
    Server,
}

/// `format`. A clause is `%`, perhaps a precision such as `.2`, and one of `sdfebxXo`.
pub fn format(template: &str, arguments: &Dynamic) -> Eval<Text> {
    fill(template, arguments, Style::Plain)
}

/// `format` in Kubernetes.
pub fn go_format(template: &str, arguments: &Dynamic) -> Eval<Text> {
    fill(template, arguments, Style::Server)
}

fn fill(template: &str, arguments: &Dynamic, style: Style) -> Eval<Text> {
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
            formatted += &apply(verb, precision.into(), &argument, style)?;
            budget::make_room(formatted.len())?;
        }
    }
    Ok(formatted + rest)
}

/// The precision at the start of `clause`, which is 6 by default, and what follows it.
fn split_precision(clause: &str) -> Eval<(u8, &str)> {
    let Some(clause) = clause.strip_prefix('.') else {
        return Ok((6, clause));
    };
    let (digits, rest) = split_digits(clause);
    Ok((digits.parse().map_err(|_| MALFORMED)?, rest))
}

fn apply(verb: char, precision: usize, value: &Dynamic, style: Style) -> Eval<Text> {
    let hexadecimal = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format_compact!("{byte:02x}"))
            .collect()
    };
    Ok(match (verb, value.resolved()) {
        ('s', _) => display(value, style)?,
        ('X', _) => apply('x', precision, value, style)?.to_uppercase(),
        ('f', _) if style == Style::Server => grouped(value.to_double()?, precision),
        // The server takes the precision of `%e` for a width.
        ('e', _) if style == Style::Server => {
            format_compact!("{:>precision$}", superscripted(value.to_double()?))
        }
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

/// `1,234.50`.
fn grouped(double: f64, precision: usize) -> Text {
    localized(double, |magnitude| {
        let mut digits = format_compact!("{magnitude:.precision$}");
        let point = digits.find('.').unwrap_or(digits.len());
        for gap in (1..point).rev().skip(2).step_by(3) {
            digits.insert(gap, ',');
        }
        digits
    })
}

/// `1.234500×10⁰³`.
fn superscripted(double: f64) -> Text {
    let raised = |c: char| match c.to_digit(10) {
        Some(digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize),
        None => (c == '-').then_some('⁻'),
    };
    localized(double, |magnitude| {
        let plain = with_signed_exponent(&format_compact!("{magnitude:.6e}"));
        let (digits, exponent) = plain.split_once('e').unwrap_or_default();
        let exponent: Text = exponent.chars().filter_map(raised).collect();
        format_compact!("{digits}×10{exponent}")
    })
}

/// A double with its sign. `write` gives the digits of a finite one.
fn localized(double: f64, write: impl FnOnce(f64) -> Text) -> Text {
    let sign = if double < 0.0 { "-" } else { "" };
    if double.is_nan() {
        "NaN".into()
    } else if double.is_infinite() {
        format_compact!("{sign}∞")
    } else {
        format_compact!("{sign}{}", write(double.abs()))
    }
}

/// `%s`.
fn display(value: &Dynamic, style: Style) -> Eval<Text> {
    // A list may hold one long value many times, so its text can be far larger than it is.
    let mut held = Held::default();
    let mut inside = |part: Dynamic| {
        let text = display_inside(&part, style)?;
        held.add(size_of::<Text>() + text.len())?;
        Ok(text)
    };
    if let Ok(items) = value.items() {
        let items: Vec<_> = items.map(inside).collect::<Eval<_>>()?;
        return Ok(format_compact!("[{}]", items.join(", ")));
    }
    if let Ok(entries) = entries(value) {
        let entry = |(key, value)| Ok(format_compact!("{}:{}", inside(key)?, inside(value)?));
        let mut entries: Vec<_> = entries.map(entry).collect::<Eval<_>>()?;
        entries.sort();
        return Ok(format_compact!("{{{}}}", entries.join(", ")));
    }
    match value.resolved() {
        Dynamic::Null => Ok("null".into()),
        Dynamic::Type(name) => Ok(name.into()),
        _ if style == Style::Server => go_string(value),
        _ => string(value),
    }
}

/// `%s` of a value inside a list or a map. The server writes each as CEL would spell it.
fn display_inside(value: &Dynamic, style: Style) -> Eval<Text> {
    let quoted = || quote(&go_string(value)?);
    match value.resolved() {
        Str(text) => quote(text),
        _ if style == Style::Plain => display(value, style),
        Double(double) if double.is_finite() => Ok(format_compact!("{double:.6}")),
        Double(_) => quoted(),
        Bytes(_) => Ok(format_compact!("b{}", quoted()?)),
        Timestamp(..) => Ok(format_compact!("timestamp({})", quoted()?)),
        Duration(_) => Ok(format_compact!("duration({})", quoted()?)),
        _ => display(value, style),
    }
}
