//! Dates, times and durations of RFC 3339.

use super::calendar::{Date, days_in_month};
use crate::scan::after_digits;

const MINUTES_PER_DAY: i32 = 24 * 60;

/// A `full-date`, such as `2024-02-29`.
pub fn date(text: &str) -> bool {
    read_date(text.as_bytes()).is_some()
}

/// A `full-time`, such as `08:30:06.25+01:00`. Only the last minute of a UTC day has a second 60.
pub fn time(text: &str) -> bool {
    read_time(text.as_bytes()).is_some()
}

/// A `date-time`, such as `2024-02-29T08:30:06Z`.
pub fn date_time(text: &str) -> bool {
    read_date_time(text).is_some()
}

/// The nanoseconds from 1970-01-01T00:00:00Z to a [`date_time`].
///
/// Digits beyond the ninth decimal are ignored, and a leap second counts as the second after it.
pub fn instant(text: &str) -> Option<i128> {
    let (date, time) = read_date_time(text)?;
    let seconds = i128::from(date.days_since_epoch()) * 86_400 + i128::from(time.seconds);
    let decimals = time.fraction.iter().chain(&[b'0'; 9]).take(9);
    Some(decimals.fold(seconds, |value, digit| {
        value * 10 + i128::from(digit - b'0')
    }))
}

/// A `duration` of Appendix A, such as `P1DT12H`.
pub fn duration(text: &str) -> bool {
    text.strip_prefix('P')
        .is_some_and(|text| match text.split_once('T') {
            Some((date, time)) => (date.is_empty() || counts(date, "YMD")) && counts(time, "HMS"),
            None => counts(text, "YMD") || counts(text, "W"),
        })
}

/// Whether `text` is one or more counts whose units follow each other in `units`.
fn counts(text: &str, units: &str) -> bool {
    let Some(first) = after_digits(text)
        .chars()
        .next()
        .and_then(|unit| units.find(unit))
    else {
        return false;
    };
    let mut rest = text;
    for unit in units[first..].chars() {
        match after_digits(rest).strip_prefix(unit) {
            Some(after) if after.len() + 1 < rest.len() => rest = after,
            _ => break,
        }
    }
    rest.is_empty()
}

struct Time<'a> {
    /// From midnight UTC of the date as written, so possibly negative or more than a day.
    seconds: i32,
    fraction: &'a [u8],
}

/// The number that two digits spell, if it is at most `max`.
#[inline]
fn two_digits(tens: u8, ones: u8, max: i32) -> Option<i32> {
    let tens = tens.wrapping_sub(b'0');
    let ones = ones.wrapping_sub(b'0');
    let value = i32::from(tens) * 10 + i32::from(ones);
    // If `tens` is no digit, the value is past every `max`.
    (ones <= 9 && value <= max).then_some(value)
}

#[inline]
fn read_date_time(text: &str) -> Option<(Date, Time<'_>)> {
    match text.as_bytes().split_at_checked(10)? {
        (date, [b'T' | b't', time @ ..]) => Some((read_date(date)?, read_time(time)?)),
        _ => None,
    }
}

#[inline]
fn read_date(bytes: &[u8]) -> Option<Date> {
    let &[y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2] = bytes else {
        return None;
    };
    let year = two_digits(y1, y2, 99)? * 100 + two_digits(y3, y4, 99)?;
    let month = two_digits(m1, m2, 12)?;
    let day = two_digits(d1, d2, days_in_month(year, month))?;
    (month > 0 && day > 0).then_some(Date {
        year: year.into(),
        month: month.into(),
        day: day.into(),
    })
}

#[inline]
fn read_time(bytes: &[u8]) -> Option<Time<'_>> {
    let minutes = |h1, h2, m1, m2| Some(two_digits(h1, h2, 23)? * 60 + two_digits(m1, m2, 59)?);
    let (clock, offset) = match *bytes {
        [ref clock @ .., b'Z' | b'z'] => (clock, 0),
        [ref clock @ .., b'+', h1, h2, b':', m1, m2] => (clock, minutes(h1, h2, m1, m2)?),
        [ref clock @ .., b'-', h1, h2, b':', m1, m2] => (clock, -minutes(h1, h2, m1, m2)?),
        _ => return None,
    };
    let [h1, h2, b':', m1, m2, b':', s1, s2, ref rest @ ..] = *clock else {
        return None;
    };
    let fraction = match rest {
        [] => rest,
        [b'.', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            digits
        }
        _ => return None,
    };
    let minute = minutes(h1, h2, m1, m2)? - offset;
    let may_leap = minute == -1 || minute == MINUTES_PER_DAY - 1;
    let second = two_digits(s1, s2, if may_leap { 60 } else { 59 })?;
    Some(Time {
        seconds: minute * 60 + second,
        fraction,
    })
}
