//! Reads the strings that a `format` in their schema makes timestamps, durations or bytes.

use super::time::DATE_TIME;
use crate::cel::Dynamic::{Duration, Timestamp};
use crate::cel::{Dynamic, Eval, EvalError};
use crate::kubernetes::{base64, go_date_time, kube_duration, written_offset};

/// A string as what `parse` makes of it. Any other value, such as a null, stays as it is.
fn read<'a>(
    value: &Dynamic<'a>,
    what: &'static str,
    parse: fn(&str) -> Option<Dynamic<'a>>,
) -> Eval<Dynamic<'a>> {
    match value.to_str() {
        Ok(text) => parse(text).ok_or(EvalError::Expected(what)),
        Err(_) => Ok(value.clone()),
    }
}

/// Reads the format `date-time`.
pub fn read_date_time<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, DATE_TIME, |text| {
        Some(Timestamp(
            crate::format::instant(text)?,
            written_offset(text),
        ))
    })
}

/// Reads the format `date`, as the start of that day in UTC.
pub fn read_date<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, "a date", |text| {
        let midnight = crate::format::instant(&format!("{text}T00:00:00Z"))?;
        Some(Timestamp(midnight, 0))
    })
}

/// Reads the format `duration`, which is that of ISO 8601.
pub fn read_duration<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(
        value,
        "a duration without years and months, such as `P1DT12H`",
        |text| iso_duration(text).map(Duration),
    )
}

/// Reads Kubernetes' format `date-time`.
pub fn read_kubernetes_date_time<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, "a date-time", |text| {
        Some(Timestamp(go_date_time(text)?, written_offset(text)))
    })
}

/// Reads Kubernetes' format `duration`.
pub fn read_kubernetes_duration<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, "a duration", |text| {
        kube_duration(text).map(Duration)
    })
}

/// Reads Kubernetes' format `byte`.
pub fn read_base64<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, "base64", |text| {
        Some(Dynamic::Bytes(base64(text)?.into()))
    })
}

/// Reads the format `date-time` for `==`, under which a string that is none still equals itself.
pub fn try_date_time<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read_date_time(value).or_else(|_| Ok(value.clone()))
}

/// Reads the format `duration` for `==`, likewise.
pub fn try_duration<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read_duration(value).or_else(|_| Ok(value.clone()))
}

/// The nanoseconds of a duration of ISO 8601. Years and months have no fixed length, so they must be zero.
fn iso_duration(text: &str) -> Option<i64> {
    if !crate::format::duration(text) {
        return None;
    }
    let (date, time) = text[1..].split_once('T').unwrap_or((&text[1..], ""));
    let date_units = [('W', 7 * 86_400), ('D', 86_400)].as_slice();
    let time_units = [('H', 3600), ('M', 60), ('S', 1)].as_slice();
    let mut seconds = 0_i64;
    for (part, units) in [(date, date_units), (time, time_units)] {
        for term in part.split_inclusive(char::is_alphabetic) {
            let count: i64 = term[..term.len() - 1].parse().ok()?;
            if count != 0 {
                let (_, unit) = units.iter().find(|(letter, _)| term.ends_with(*letter))?;
                seconds = seconds.checked_add(count.checked_mul(*unit)?)?;
            }
        }
    }
    seconds.checked_mul(1_000_000_000)
}
