//! Conversions between types, and `type`.

use compact_str::{ToCompactString, format_compact};

use super::time::NANOS_PER_SECOND;
use super::time_parts::timestamp_text;
use crate::Text;
use crate::cel::Dynamic::{Bool, Bytes, Double, Duration, Int, Str, Timestamp, Uint};
use crate::cel::{Dynamic, Eval, EvalError, OVERFLOW};

const INCONVERTIBLE: EvalError = EvalError::Other("a value of this type cannot be converted");

/// A number of a document as the `double` that its schema makes it. Any other value stays as it is.
#[inline]
pub fn rounded<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(value.to_double().map_or_else(|_| value.clone(), Double))
}

/// `int`.
pub fn int(value: &Dynamic) -> Eval<i64> {
    match value.resolved() {
        Int(int) | Duration(int) => Ok(int),
        Uint(uint) => uint.try_into().map_err(|_| OVERFLOW),
        // CEL refuses both ends of the range, since a double cannot tell them from their neighbours.
        Double(double) if double.abs() < i64::MAX as f64 => Ok(double as i64),
        Double(_) => Err(OVERFLOW),
        Str(text) => text
            .parse()
            .map_err(|_| EvalError::Other("a string does not spell an int")),
        Timestamp(nanos, _) => Ok(nanos.div_euclid(NANOS_PER_SECOND) as i64),
        _ => Err(INCONVERTIBLE),
    }
}

/// `uint`.
pub fn uint<'a>(value: &Dynamic) -> Eval<Dynamic<'a>> {
    let uint = match value.resolved() {
        Uint(uint) => uint,
        Int(int) => int.try_into().map_err(|_| OVERFLOW)?,
        Double(double) if (0.0..u64::MAX as f64).contains(&double) => double as u64,
        Double(_) => return Err(OVERFLOW),
        Str(text) => {
            let parsed = text.parse().ok().filter(|_| !text.starts_with('+'));
            parsed.ok_or(EvalError::Other("a string does not spell a uint"))?
        }
        _ => return Err(INCONVERTIBLE),
    };
    Ok(Uint(uint))
}

/// `double`.
#[inline]
pub fn double(value: &Dynamic) -> Eval<f64> {
    match value.resolved() {
        Double(double) => Ok(double),
        Int(int) => Ok(int as f64),
        Uint(uint) => Ok(uint as f64),
        Str(text) => {
            // Rust rounds digits beyond the range to infinity, and CEL refuses them.
            let fits =
                |double: &f64| double.is_finite() || !text.contains(|c: char| c.is_ascii_digit());
            let parsed = text.parse().ok().filter(fits);
            parsed.ok_or(EvalError::Other("a string does not spell a double"))
        }
        _ => Err(INCONVERTIBLE),
    }
}

/// `bool`.
pub fn boolean(value: &Dynamic) -> Eval<bool> {
    match value.resolved() {
        Bool(value) => Ok(value),
        Str("1" | "t" | "T" | "true" | "TRUE" | "True") => Ok(true),
        Str("0" | "f" | "F" | "false" | "FALSE" | "False") => Ok(false),
        _ => Err(EvalError::Other("a string does not spell a bool")),
    }
}

/// `bytes`.
pub fn bytes<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    match value {
        Bytes(_) => Ok(value.clone()),
        _ => Ok(Bytes(value.to_str()?.as_bytes().into())),
    }
}

/// `string`.
pub fn string(value: &Dynamic) -> Eval<Text> {
    // An integer of a document keeps every digit, even beyond 64 bits.
    if let Ok(number) = value.to_number()
        && number.is_integer_literal()
    {
        return Ok(number.to_compact_string());
    }
    Ok(match value.resolved() {
        Str(text) => text.into(),
        Bool(value) => value.to_compact_string(),
        Int(int) => int.to_compact_string(),
        Uint(uint) => uint.to_compact_string(),
        Double(double) => format_compact!("{double}"),
        Bytes(bytes) => {
            Text::from_utf8(bytes).map_err(|_| EvalError::Other("bytes are not UTF-8"))?
        }
        Timestamp(nanos, offset) => timestamp_text(nanos, offset),
        Duration(nanos) => {
            // Go adds the fraction to the whole seconds, which may round otherwise than one division.
            let seconds = (nanos / 1_000_000_000) as f64 + (nanos % 1_000_000_000) as f64 / 1e9;
            format_compact!("{seconds}s")
        }
        _ => super::library::address_text(value).ok_or(INCONVERTIBLE)?,
    })
}

/// `string` in Kubernetes, which writes a double as Go's `%g` does.
pub fn go_string(value: &Dynamic) -> Eval<Text> {
    let Double(double) = value.resolved() else {
        return string(value);
    };
    if double.is_infinite() {
        return Ok(if double > 0.0 { "+Inf" } else { "-Inf" }.into());
    }
    if double == 0.0 || double.is_nan() || (1e-4..1e6).contains(&double.abs()) {
        return string(value);
    }
    Ok(with_signed_exponent(&format_compact!("{double:e}")))
}

/// `1e6` as `1e+06`.
pub(super) fn with_signed_exponent(scientific: &str) -> Text {
    let parts = scientific.split_once('e');
    match parts.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) => format_compact!("{digits}e{exponent:+03}"),
        None => scientific.into(),
    }
}

/// The type of this name, as a value.
pub fn named_type<'a>(name: &'static str) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::Type(name))
}

/// `type`.
pub fn type_of<'a>(value: &Dynamic) -> Eval<Dynamic<'a>> {
    named_type(match value.resolved() {
        Dynamic::Null => "null_type",
        Bool(_) => "bool",
        Int(_) => "int",
        Uint(_) => "uint",
        Double(_) => "double",
        Str(_) | Dynamic::Text(_) => "string",
        Bytes(_) => "bytes",
        Timestamp(..) => "google.protobuf.Timestamp",
        Duration(_) => "google.protobuf.Duration",
        Dynamic::Optional(_) => "optional_type",
        Dynamic::Type(_) => "type",
        Dynamic::Opaque(opaque) => opaque.type_name(),
        _ if value.is_list() => "list",
        _ => "map",
    })
}
