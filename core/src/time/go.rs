//! Durations and date-times, as Go and the API server read them.

use super::rfc3339;
use crate::scan::{GO_SPACES, all_digits, split_decimal, split_digits, split_sign};

const SECOND: i64 = 1_000_000_000;
const HOUR: i64 = 3600 * SECOND;

/// Each unit's nanoseconds, its short names, and the start of its long names.
const UNITS: [(i64, &[&str], &str); 8] = [
    (1, &["ns"], "nano"),
    (1_000, &["us", "µs"], "micro"),
    (1_000_000, &["ms"], "milli"),
    (SECOND, &["s"], "sec"),
    (60 * SECOND, &["m"], "min"),
    (HOUR, &["h", "hr"], "hour"),
    (24 * HOUR, &["d"], "day"),
    (7 * 24 * HOUR, &["w", "wk"], "week"),
];

/// The nanoseconds of a duration in Go's notation, such as `-1h30.5m`.
pub fn go_duration(text: &str) -> Option<i64> {
    let (is_negative, mut rest) = split_sign(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0_i128;
    loop {
        let (whole, fraction, after) = split_decimal(rest);
        let end = after.find(|c: char| c == '.' || c.is_ascii_digit());
        let (unit, after) = after.split_at(end.unwrap_or(after.len()));
        let unit = go_unit(unit).filter(|_| !whole.is_empty() || !fraction.is_empty())?;
        total += i128::from(number(whole)?) * i128::from(unit);
        // Go works out the fraction in floating point, from as many digits as fit an integer.
        let fraction = &fraction[..fraction.len().min(18)];
        let scale = 10_u64.pow(fraction.len() as u32) as f64;
        total += (number(fraction)? as f64 * (unit as f64 / scale)) as i128;
        let signed = i64::try_from(if is_negative { -total } else { total }).ok()?;
        rest = after;
        if rest.is_empty() {
            return Some(signed);
        }
    }
}

fn go_unit(name: &str) -> Option<i64> {
    Some(match name {
        "ns" => 1,
        // The micro sign and the Greek letter.
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => SECOND,
        "m" => 60 * SECOND,
        "h" => HOUR,
        _ => return None,
    })
}

/// The value of a run of digits, which may be empty.
fn number(digits: &str) -> Option<u64> {
    if digits.is_empty() {
        Some(0)
    } else {
        digits.parse().ok()
    }
}

/// The nanoseconds of a text in the server's format `duration`.
///
/// That is Go's notation, or else the sum of all counts with a known unit, as in `2 days 3h`.
/// The server skips whatever stands between those, and lets the sum wrap around.
pub fn kube_duration(text: &str) -> Option<i64> {
    if let Some(duration) = go_duration(text) {
        return Some(duration);
    }
    let mut total = None;
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (count, after) = split_digits(&rest[start..]);
        let after = after.trim_start_matches(GO_SPACES);
        rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == 'µ');
        let name = after[..after.len() - rest.len()].to_ascii_lowercase();
        if name.is_empty() {
            continue;
        }
        let count: i64 = count.parse().ok()?;
        for (unit, short, long) in UNITS {
            if short.contains(&name.as_str()) || name.starts_with(long) {
                total = Some(count.wrapping_mul(unit).wrapping_add(total.unwrap_or(0)));
            }
        }
    }
    total
}

/// Whether `text` has the server's format `date-time`, which is looser than RFC 3339.
pub fn is_date_time(text: &str) -> bool {
    // The server ignores all that follows a second `T`.
    let mut parts = text.split(['T', 't']);
    let has_date = parts.next().is_some_and(rfc3339::date);
    has_date && parts.next().and_then(split_time).is_some()
}

/// A time of day as its clock, its fraction with any character for the point, and its offset.
fn split_time(text: &str) -> Option<(&str, &str, &str)> {
    let (clock, rest) = text.split_at_checked(8)?;
    let offset_length = if rest.ends_with(['Z', 'z']) { 1 } else { 6 };
    let (fraction, offset) = rest.split_at_checked(rest.len().checked_sub(offset_length)?)?;
    let digits = fraction.strip_prefix(|point| point != '\n');
    let is_valid = fields_are_at_most(clock, &["23", "59", "59"])
        && (fraction.is_empty() || digits.is_some_and(|it| !it.is_empty() && all_digits(it)))
        && (offset_length == 1 || offset_is_at_most(offset, ["99", "99"]));
    is_valid.then_some((clock, fraction, offset))
}

fn offset_is_at_most(offset: &str, limits: [&str; 2]) -> bool {
    let fields = offset.strip_prefix(['+', '-']);
    fields.is_some_and(|fields| fields_are_at_most(fields, &limits))
}

/// Whether `text` is a pair of digits for each limit, with colons between them.
fn fields_are_at_most(text: &str, limits: &[&str]) -> bool {
    let mut fields = text.split(':').zip(limits);
    text.len() == 3 * limits.len() - 1
        && fields.all(|(field, limit)| field.len() == 2 && all_digits(field) && field <= *limit)
}

/// The nanoseconds from 1970 to a date-time, as Go reads one for a rule.
///
/// That is stricter than the server's format: it needs capital letters and a point or a comma.
pub fn go_date_time(text: &str) -> Option<i128> {
    let (date, time) = text.split_once('T')?;
    // The hour may have one digit.
    let padding = if time.find(':') == Some(1) { "0" } else { "" };
    let time = format!("{padding}{time}");
    let (clock, fraction, offset) = split_time(&time)?;
    let fraction = fraction.replace(',', ".");
    let local = rfc3339::instant(&format!("{date}T{clock}{fraction}Z"))?;
    let is_valid = offset == "Z" || offset_is_at_most(offset, ["24", "60"]);
    is_valid.then(|| local - i128::from(written_offset(text)) * i128::from(60 * SECOND))
}

/// The minutes east of UTC at which a valid date-time is written.
pub fn written_offset(text: &str) -> i16 {
    let &[.., sign @ (b'+' | b'-'), h1, h2, b':', m1, m2] = text.as_bytes() else {
        return 0;
    };
    let pair = |tens: u8, ones: u8| i16::from(tens & 0xf) * 10 + i16::from(ones & 0xf);
    let minutes = pair(h1, h2) * 60 + pair(m1, m2);
    if sign == b'-' { -minutes } else { minutes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_durations_have_signs_fractions_and_a_range() {
        assert_eq!(go_duration("-1h.5m"), Some(-3630 * SECOND));
        assert_eq!(go_duration("-9223372036854775808ns"), Some(i64::MIN));
        for text in ["", "1", "h", ".s", "1d", "1h 1m", "9223372036854775808ns"] {
            assert_eq!(go_duration(text), None, "{text}");
        }
    }

    #[test]
    fn the_format_sums_the_counts_that_it_finds() {
        assert_eq!(kube_duration("2 Days, 3hr"), Some(51 * HOUR));
        assert_eq!(kube_duration("PT1H"), Some(HOUR));
        assert_eq!(kube_duration("1 year"), None);
    }

    #[test]
    fn a_rule_is_stricter_with_a_date_time_than_the_format() {
        assert_eq!(
            go_date_time("1970-01-01T01:00:00,5+01:00"),
            Some(500_000_000)
        );
        for text in ["1970-01-01t00:00:00z", "1970-01-01T00:00:00+25:00"] {
            assert_eq!((is_date_time(text), go_date_time(text)), (true, None));
        }
        assert!(!is_date_time("1998-12-31T23:59:60Z"));
    }
}
