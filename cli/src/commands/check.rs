//! `schemabind check`

use std::time::Duration;

use clap::builder::styling::Style;
use schemabind_codegen::Change;
use schemabind_model::report::printable;
use similar::TextDiff;

use super::generate::pending_changes;
use crate::options::ProjectOptions;
use crate::outcome::{Failure, Outcome};
use crate::terminal::{self, BAD, GOOD, NOTABLE};

/// The rest is for `git diff` to show.
const LINES_FOR_EACH_FILE: usize = 80;
/// After this long, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  schemabind check
  schemabind check --config crates/api/schemabind.toml

Exits 1 if a file is stale, missing or orphaned. It writes nothing.";

/// Check that the committed output is what the schemas give
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    project: ProjectOptions,
}

impl Check {
    pub fn run(self) -> Result<Outcome, Failure> {
        let (project, changes) = pending_changes(&self.project)?;
        if changes.is_empty() {
            terminal::status("Current", project.out().display());
            return Ok(Outcome::Fine);
        }
        changes
            .iter()
            .try_for_each(|change| terminal::print(described(change)))?;
        let files = if changes.len() == 1 {
            "file is"
        } else {
            "files are"
        };
        let mend = printable(&self.project.in_command("schemabind generate"));
        terminal::print(format_args!(
            "{} {files} out of date; run `{mend}`\n",
            changes.len()
        ))?;
        Ok(Outcome::Findings)
    }
}

fn described(Change { path, old, new, .. }: &Change) -> String {
    let state = match (old, new) {
        (None, _) => "missing",
        (_, None) => "orphaned",
        _ => "stale",
    };
    let old = old.as_deref().unwrap_or_default();
    let new = new.as_deref().unwrap_or_default();
    let diff = TextDiff::configure()
        .timeout(DIFF_TIME)
        .diff_lines(old, new);
    let diff = diff.unified_diff().to_string();
    let heading = NOTABLE.bold();
    let path = printable(&path.to_string_lossy());
    let mut shown = format!("{heading}{state}{heading:#}: {path}\n");
    let mut lines = diff.lines();
    for line in lines.by_ref().take(LINES_FOR_EACH_FILE) {
        let style = match line.chars().next() {
            Some('+') => GOOD,
            Some('-') => BAD,
            Some('@') => Style::new().dimmed(),
            _ => Style::new(),
        };
        shown += &format!("{style}{}{style:#}\n", printable(line));
    }
    match lines.count() {
        0 => shown + "\n",
        more => format!("{shown}... and {more} more lines\n\n"),
    }
}
