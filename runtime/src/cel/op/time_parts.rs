//! The parts of a timestamp, such as its year or hour, in UTC or in a time zone.

use compact_str::format_compact;

use super::time::NANOS_PER_SECOND;
use crate::Text;
use crate::cel::Dynamic::{Duration, Timestamp};
use crate::cel::{Dynamic, Eval, EvalError};
use schemabind_core::time::calendar::Date;

const NANOS_PER_MINUTE: i128 = 60 * NANOS_PER_SECOND;
const NANOS_PER_DAY: i128 = 86_400 * NANOS_PER_SECOND;

/// The day in UTC on which a timestamp falls.
fn date_of(nanos: i128) -> Date {
    Date::after_epoch(nanos.div_euclid(NANOS_PER_DAY) as i64)
}

/// RFC 3339 at an `offset` in minutes, with as many decimals as it takes.
pub(super) fn timestamp_text(instant: i128, offset: i16) -> Text {
    let nanos = instant + i128::from(offset) * NANOS_PER_MINUTE;
    let Date { year, month, day } = date_of(nanos);
    let seconds = nanos.rem_euclid(NANOS_PER_DAY) / NANOS_PER_SECOND;
    let clock = format_compact!(
        "{:02}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    );
    let fraction = format_compact!(".{:09}", nanos.rem_euclid(NANOS_PER_SECOND));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    let sign = if offset < 0 { '-' } else { '+' };
    let zone = match offset.unsigned_abs() {
        0 => "Z".into(),
        minutes => format_compact!("{sign}{:02}:{:02}", minutes / 60, minutes % 60),
    };
    format_compact!("{year:04}-{month:02}-{day:02}T{clock}{fraction}{zone}")
}

fn nanos_of(value: &Dynamic) -> Eval<i128> {
    match value {
        Timestamp(nanos, _) => Ok(*nanos),
        _ => Err(EvalError::Expected("a timestamp")),
    }
}

/// The timestamp that shows in UTC what a clock with an `offset` such as `-08:00` shows at `time`.
pub fn at_offset<'a>(time: &Dynamic, offset: &str) -> Eval<Dynamic<'a>> {
    let minutes = offset_minutes(offset).ok_or(EvalError::Expected("a time zone"))?;
    Ok(Timestamp(nanos_of(time)? + minutes * NANOS_PER_MINUTE, 0))
}

/// As in Go's CEL, both parts of an offset may be any integer.
fn offset_minutes(offset: &str) -> Option<i128> {
    // Go has three names for a zone that needs no database. The server's own zone is taken to be UTC.
    if matches!(offset, "UTC" | "" | "Local") {
        return Some(0);
    }
    let (hours, minutes) = offset.split_once(':')?;
    let number = |text: &str| text.parse::<i32>().ok().map(i128::from);
    let sign = if offset.starts_with('-') { -1 } else { 1 };
    Some(number(hours)? * 60 + sign * number(minutes)?)
}

/// The same for a `zone` that may also be a name, such as `Europe/Paris`.
#[cfg(feature = "time-zones")]
pub fn in_zone<'a>(time: &Dynamic, zone: &str) -> Eval<Dynamic<'a>> {
    // jiff finds a name in any letter case, and the server only as the database spells it.
    let found = jiff::tz::TimeZone::get(zone).ok();
    let Some(found) = found.filter(|found| found.iana_name() == Some(zone)) else {
        return at_offset(time, zone);
    };
    let nanos = nanos_of(time)?;
    // Rounding down keeps a time before 1970 on its side of a change of the clocks.
    let second = nanos.div_euclid(NANOS_PER_SECOND) as i64;
    // jiff ends a day before CEL does.
    let instant = jiff::Timestamp::from_second(second).unwrap_or(jiff::Timestamp::MAX);
    let offset = i128::from(found.to_offset(instant).seconds());
    Ok(Timestamp(nanos + offset * NANOS_PER_SECOND, 0))
}

/// `getFullYear`.
pub fn year(time: &Dynamic) -> Eval<i64> {
    Ok(date_of(nanos_of(time)?).year)
}

/// `getMonth`, from 0.
pub fn month(time: &Dynamic) -> Eval<i64> {
    Ok(date_of(nanos_of(time)?).month - 1)
}

/// `getDate`, from 1.
pub fn date(time: &Dynamic) -> Eval<i64> {
    Ok(date_of(nanos_of(time)?).day)
}

/// `getDayOfMonth`, from 0.
pub fn day_of_month(time: &Dynamic) -> Eval<i64> {
    Ok(date(time)? - 1)
}

/// `getDayOfWeek`, from 0 for Sunday. 1 January 1970 was a Thursday.
pub fn day_of_week(time: &Dynamic) -> Eval<i64> {
    Ok((nanos_of(time)?.div_euclid(NANOS_PER_DAY) + 4).rem_euclid(7) as i64)
}

/// `getDayOfYear`, from 0.
pub fn day_of_year(time: &Dynamic) -> Eval<i64> {
    let date = date_of(nanos_of(time)?);
    let new_year = Date {
        month: 1,
        day: 1,
        ..date
    };
    Ok(date.days_since_epoch() - new_year.days_since_epoch())
}

/// A whole duration in a `unit`, or that digit of a timestamp's clock, which wraps at `base`.
fn count(value: &Dynamic, unit: i128, base: i128) -> Eval<i64> {
    Ok(match value {
        Duration(nanos) => i128::from(*nanos) / unit,
        _ => nanos_of(value)?.div_euclid(unit).rem_euclid(base),
    } as i64)
}

/// `getHours`.
pub fn hours(value: &Dynamic) -> Eval<i64> {
    count(value, 3600 * NANOS_PER_SECOND, 24)
}

/// `getMinutes`.
pub fn minutes(value: &Dynamic) -> Eval<i64> {
    count(value, NANOS_PER_MINUTE, 60)
}

/// `getSeconds`.
pub fn seconds(value: &Dynamic) -> Eval<i64> {
    count(value, NANOS_PER_SECOND, 60)
}

/// `getMilliseconds`.
pub fn milliseconds(value: &Dynamic) -> Eval<i64> {
    count(value, 1_000_000, 1000)
}
