//! Dates, times and durations. The runtime checks documents with these, and the model the constants in rules.

pub mod calendar;
pub mod go;
pub mod rfc3339;
