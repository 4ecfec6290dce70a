//! Makes timestamps and durations, within their ranges.

use crate::cel::Dynamic::{Duration, Int, Timestamp};
use crate::cel::{Dynamic, Eval, EvalError};
use crate::kubernetes::{go_date_time, go_duration, written_offset};

pub(super) const NANOS_PER_SECOND: i128 = 1_000_000_000;

pub(super) const DATE_TIME: &str = "a date-time of RFC 3339";

/// A timestamp lies in the years 1 to 9999.
pub(super) const EARLIEST: i128 = -62_135_596_800 * NANOS_PER_SECOND;
const LATEST: i128 = 253_402_300_800 * NANOS_PER_SECOND - 1;

pub(super) fn checked_timestamp<'a>(nanos: i128, offset: i16) -> Eval<Dynamic<'a>> {
    let fits = (EARLIEST..=LATEST).contains(&nanos);
    fits.then_some(Timestamp(nanos, offset))
        .ok_or(EvalError::Other(
            "a timestamp is outside the years 1 to 9999",
        ))
}

pub(super) fn checked_duration<'a>(nanos: i128) -> Eval<Dynamic<'a>> {
    nanos
        .try_into()
        .map(Duration)
        .map_err(|_| EvalError::Other("a duration is longer than 292 years"))
}

/// `timestamp`, of a date-time or of seconds since 1970.
pub fn timestamp<'a>(value: &Dynamic) -> Eval<Dynamic<'a>> {
    to_timestamp(value, crate::format::instant)
}

/// `timestamp` in Kubernetes, which reads a date-time as Go does.
pub fn go_timestamp<'a>(value: &Dynamic) -> Eval<Dynamic<'a>> {
    to_timestamp(value, go_date_time)
}

fn to_timestamp<'a>(value: &Dynamic, parse: fn(&str) -> Option<i128>) -> Eval<Dynamic<'a>> {
    match value.resolved() {
        Timestamp(nanos, offset) => Ok(Timestamp(nanos, offset)),
        Int(seconds) => checked_timestamp(i128::from(seconds) * NANOS_PER_SECOND, 0),
        _ => {
            let text = value.to_str()?;
            let nanos = parse(text).ok_or(EvalError::Expected(DATE_TIME))?;
            checked_timestamp(nanos, written_offset(text))
        }
    }
}

/// `duration`, of a text such as `1h30m`.
pub fn duration<'a>(value: &Dynamic) -> Eval<Dynamic<'a>> {
    match value {
        Duration(nanos) => Ok(Duration(*nanos)),
        _ => go_duration(value.to_str()?)
            .map(Duration)
            .ok_or(EvalError::Expected("a duration such as `1h30m`")),
    }
}
