//! The runtime on its own, with no generated code.

mod formats;
mod numbers;
mod reading;
mod values;
