//! The Gregorian calendar, for the formats of dates and for CEL's timestamps.
//!
//! Both conversions count in years that begin on 1 March, so that a leap day ends its year. From
//! March on, every five months have 153 days.

/// The days from 1 March of the year 0 to 1 January 1970.
const DAYS_BEFORE_EPOCH: i64 = 719_468;
/// The calendar repeats every 400 years, which are called an era.
const DAYS_PER_ERA: i64 = 146_097;

/// A day. Its month and day count from 1.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Date {
    /// The date that is `days` after 1 January 1970.
    pub fn after_epoch(days: i64) -> Self {
        let days = days + DAYS_BEFORE_EPOCH;
        let in_era = days.rem_euclid(DAYS_PER_ERA);
        // Without the leap days so far, every year of the era has 365 days.
        let years = (in_era - in_era / 1460 + in_era / 36_524 - in_era / 146_096) / 365;
        let in_year = in_era - (365 * years + years / 4 - years / 100);
        let after_march = (5 * in_year + 2) / 153;
        let month = (after_march + 2) % 12 + 1;
        Self {
            year: days.div_euclid(DAYS_PER_ERA) * 400 + years + i64::from(month <= 2),
            month,
            day: in_year - days_in_first_months(after_march) + 1,
        }
    }

    /// The days from 1 January 1970 to it.
    pub fn days_since_epoch(self) -> i64 {
        let year = self.year - i64::from(self.month <= 2);
        let after_march = (self.month + 9) % 12;
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        let in_year = days_in_first_months(after_march) + self.day - 1;
        year * 365 + leap_days + in_year - DAYS_BEFORE_EPOCH
    }
}

/// The days in the first `months` from March on.
fn days_in_first_months(months: i64) -> i64 {
    (153 * months + 2) / 5
}

/// The length of a `month`, which counts from 1.
#[inline]
pub fn days_in_month(year: i32, month: i32) -> i32 {
    match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_conversions_agree_with_counting_the_days() {
        // 1 January 1600, from which the count passes each kind of leap year.
        let mut days = -135_140;
        for (year, month) in (1600..=2400).flat_map(|year| (1..=12).map(move |month| (year, month)))
        {
            for day in 1..=days_in_month(year, month) {
                let date = Date {
                    year: year.into(),
                    month: month.into(),
                    day: day.into(),
                };
                assert_eq!(date.days_since_epoch(), days);
                assert_eq!(Date::after_epoch(days), date);
                days += 1;
            }
        }
    }
}
