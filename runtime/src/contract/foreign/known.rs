//! Well-known types, of which we know without trying what others must show for each value.
//!
//! Each reads back every string and every short number that it writes, and keeps all digits of a
//! short number. Trying that took over half the time of `to_json`, and a third of `from_json`.

use std::any::type_name;

/// A number from 1 that tells the known types apart, or 0 for any other.
///
/// The crates of these types are no dependencies of ours, so they go by name. A type that is renamed
/// only loses its shortcut.
#[inline(always)]
pub(super) fn number_of<T: ?Sized>() -> u8 {
    match type_name::<T>() {
        "uuid::Uuid" => 1,
        "rust_decimal::decimal::Decimal" => 2,
        "jiff::timestamp::Timestamp" => 3,
        "jiff::civil::date::Date" => 4,
        "chrono::datetime::DateTime<chrono::offset::utc::Utc>" => 5,
        "chrono::naive::date::NaiveDate" => 6,
        _ => 0,
    }
}
