//! Shows how a file of generated code is out of date.

use std::time::Duration;

use clap::builder::styling::Style;
use schemabind_codegen::Change;
use schemabind_codegen::internal::is_machinery;
use schemabind_model::report::printable;
use similar::TextDiff;

use crate::terminal::{BAD, GOOD, NOTABLE};

/// The rest is for `git diff` to show.
const MOST_LINES: usize = 80;
/// After this long, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// A heading, and the start of a unified diff if the file is one that people read.
pub fn of(Change { path, old, new, .. }: &Change) -> String {
    let state = match (old, new) {
        (None, _) => "missing",
        (_, None) => "orphaned",
        _ => "stale",
    };
    let heading = NOTABLE.bold();
    let name = printable(&path.to_string_lossy());
    let mut shown = format!("{heading}{state}{heading:#}: {name}\n");
    if is_machinery(path) {
        return shown;
    }

    let [old, new] = [old, new].map(|text| text.as_deref().unwrap_or_default());
    let diff = TextDiff::configure()
        .timeout(DIFF_TIME)
        .diff_lines(old, new);
    let diff = diff.unified_diff().to_string();
    let mut lines = diff.lines();
    shown.extend(lines.by_ref().take(MOST_LINES).map(coloured));
    match lines.count() {
        0 => shown + "\n",
        more => format!("{shown}... and {more} more lines\n\n"),
    }
}

fn coloured(line: &str) -> String {
    let style = match line.chars().next() {
        Some('+') => GOOD,
        Some('-') => BAD,
        Some('@') => Style::new().dimmed(),
        _ => Style::new(),
    };
    format!("{style}{}{style:#}\n", printable(line))
}
