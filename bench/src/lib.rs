//! What the two benchmark programs share: timing, and the table of results.

mod chart;
mod table;
mod timing;

use std::path::Path;

pub use chart::svg;
pub use table::{Input, Table};
pub use timing::{race, seconds};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The documents in a JSON Lines file.
pub fn lines(file: &Path) -> Outcome<Vec<String>> {
    let text = std::fs::read_to_string(file)
        .map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
    Ok(text.lines().map(Into::into).collect())
}
