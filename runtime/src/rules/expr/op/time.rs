//! Timestamps and durations.

use compact_str::format_compact;

use crate::Text;
use crate::library::{base64, go_duration, kube_date_time, kube_duration};
use crate::rules::expr::Dynamic::{Duration, Int, Timestamp};
use crate::rules::expr::{Dynamic, Eval, EvalError};

pub(super) const NANOS_PER_SECOND: i128 = 1_000_000_000;
const NANOS_PER_DAY: i128 = 86_400 * NANOS_PER_SECOND;

/// A timestamp lies in the years 1 to 9999.
pub(super) const EARLIEST: i128 = -62_135_596_800 * NANOS_PER_SECOND;
const LATEST: i128 = 253_402_300_800 * NANOS_PER_SECOND - 1;

pub(super) fn checked_timestamp<'a>(nanos: i128) -> Eval<Dynamic<'a>> {
    let fits = (EARLIEST..=LATEST).contains(&nanos);
    fits.then_some(Timestamp(nanos)).ok_or(EvalError::Other(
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
pub fn timestamp<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    match value.resolved() {
        Timestamp(nanos) => Ok(Timestamp(nanos)),
        Int(seconds) => checked_timestamp(i128::from(seconds) * NANOS_PER_SECOND),
        _ => read_date_time(&Dynamic::Text(value.to_str()?.into())),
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
    read(value, "a date-time of RFC 3339", |text| {
        crate::format::instant(text).map(Timestamp)
    })
}

/// Reads the format `date`, as the start of that day in UTC.
pub fn read_date<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    read(value, "a date", |text| {
        crate::format::instant(&format!("{text}T00:00:00Z")).map(Timestamp)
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
        kube_date_time(text).map(Timestamp)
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

/// A day of the Gregorian calendar. Its month and day count from 1.
struct Date {
    year: i64,
    month: i64,
    day: i64,
}

impl Date {
    fn of(nanos: i128) -> Self {
        // Counted from 1 March of the year 0, a leap day ends its year, and 400 years have 146,097 days.
        let days = nanos.div_euclid(NANOS_PER_DAY) as i64 + 719_468;
        let in_era = days.rem_euclid(146_097);
        let years = (in_era - in_era / 1460 + in_era / 36_524 - in_era / 146_096) / 365;
        let in_year = in_era - (365 * years + years / 4 - years / 100);
        let after_march = (5 * in_year + 2) / 153;
        let month = (after_march + 2) % 12 + 1;
        Self {
            year: days.div_euclid(146_097) * 400 + years + i64::from(month <= 2),
            month,
            day: in_year - (153 * after_march + 2) / 5 + 1,
        }
    }
}

/// RFC 3339 in UTC, with as many decimals as it takes.
pub(super) fn timestamp_text(nanos: i128) -> Text {
    let Date { year, month, day } = Date::of(nanos);
    let seconds = nanos.rem_euclid(NANOS_PER_DAY) / NANOS_PER_SECOND;
    let clock = format_compact!(
        "{:02}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    );
    let fraction = format_compact!(".{:09}", nanos.rem_euclid(NANOS_PER_SECOND));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format_compact!("{year:04}-{month:02}-{day:02}T{clock}{fraction}Z")
}

fn nanos_of(value: &Dynamic) -> Eval<i128> {
    match value {
        Timestamp(nanos) => Ok(*nanos),
        _ => Err(EvalError::Expected("a timestamp")),
    }
}

/// The timestamp that shows in UTC what a clock with an `offset` such as `-08:00` shows at `time`.
pub fn at_offset<'a>(time: &Dynamic, offset: &str) -> Eval<Dynamic<'a>> {
    let parts = if offset == "UTC" {
        Some(("0", "0"))
    } else {
        offset.split_once(':')
    };
    let parts = parts
        .and_then(|(hours, minutes)| hours.parse::<i16>().ok().zip(minutes.parse::<u8>().ok()));
    let (hours, minutes) = parts.ok_or(EvalError::Expected("a time zone"))?;
    let sign = if offset.starts_with('-') { -1 } else { 1 };
    let minutes = i128::from(hours) * 60 + sign * i128::from(minutes);
    Ok(Timestamp(nanos_of(time)? + minutes * 60 * NANOS_PER_SECOND))
}

/// The same for a `zone` that may also be a name, such as `Europe/Paris`.
#[cfg(feature = "time-zones")]
pub fn in_zone<'a>(time: &Dynamic, zone: &str) -> Eval<Dynamic<'a>> {
    let Ok(zone) = jiff::tz::TimeZone::get(zone) else {
        return at_offset(time, zone);
    };
    let nanos = nanos_of(time)?;
    // jiff ends a day before CEL does.
    let instant = jiff::Timestamp::from_nanosecond(nanos).unwrap_or(jiff::Timestamp::MAX);
    Ok(Timestamp(
        nanos + i128::from(zone.to_offset(instant).seconds()) * NANOS_PER_SECOND,
    ))
}

/// `getFullYear`.
pub fn year(time: &Dynamic) -> Eval<i64> {
    Ok(Date::of(nanos_of(time)?).year)
}

/// `getMonth`, from 0.
pub fn month(time: &Dynamic) -> Eval<i64> {
    Ok(Date::of(nanos_of(time)?).month - 1)
}

/// `getDate`, from 1.
pub fn date(time: &Dynamic) -> Eval<i64> {
    Ok(Date::of(nanos_of(time)?).day)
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
    const DAYS_BEFORE: [i64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let Date { year, month, day } = Date::of(nanos_of(time)?);
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    Ok(DAYS_BEFORE[month as usize - 1] + i64::from(is_leap && month > 2) + day - 1)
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
    count(value, 60 * NANOS_PER_SECOND, 60)
}

/// `getSeconds`.
pub fn seconds(value: &Dynamic) -> Eval<i64> {
    count(value, NANOS_PER_SECOND, 60)
}

/// `getMilliseconds`.
pub fn milliseconds(value: &Dynamic) -> Eval<i64> {
    count(value, 1_000_000, 1000)
}
