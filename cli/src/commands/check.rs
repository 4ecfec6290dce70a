//! `schemabind check`

use std::path::Path;
use std::time::Duration;

use clap::builder::styling::Style;
use schemabind_codegen::{Change, Generator};
use schemabind_model::report::printable;
use similar::TextDiff;
use toml_edit::DocumentMut;

use super::generate::generated;
use crate::options::ProjectOptions;
use crate::outcome::{Failure, Outcome};
use crate::terminal::{self, BAD, GOOD, NOTABLE};

/// The rest is for `git diff` to show.
const LINES_FOR_EACH_FILE: usize = 80;
/// After this long, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// What stands before the generator's version in generated code.
const VERSION_MARK: &str = "generated_by!(\"";

const EXAMPLES: &str = "\
Examples:
  schemabind check
  schemabind check --config crates/api/schemabind.toml

Exits 1 if a file is stale, missing or orphaned. It writes nothing.
At the top of a repository, it checks every project below.";

/// Check that the committed output is what the schemas give
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    project: ProjectOptions,
}

impl Check {
    pub fn run(self) -> Result<Outcome, Failure> {
        let mut outcome = Outcome::Fine;
        for file in self.project.all()?.files {
            if self.check(&file)? == Outcome::Findings {
                outcome = Outcome::Findings;
            }
        }
        Ok(outcome)
    }

    fn check(&self, file: &Path) -> Result<Outcome, Failure> {
        let project = Generator::for_project(file)?;
        let output = generated(&project)?;
        let mut changes = output.changes(project.out())?;
        let is_absent =
            changes.len() == output.files().len() && changes.iter().all(|it| it.old.is_none());
        if is_absent && is_generated_by_cargo(file) {
            let what = format!(
                "{}: it generates without errors, and commits no output",
                file.display()
            );
            terminal::status("Checked", what);
            return Ok(Outcome::Fine);
        }
        changes.retain(|change| !differs_only_in_patch_release(change));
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
        let command = printable(&self.project.in_command("schemabind generate", file));
        terminal::print(format_args!(
            "{} {files} out of date; run `{command}`\n",
            changes.len()
        ))?;
        Ok(Outcome::Findings)
    }
}

/// Whether a project names no `out` folder, and its crate generates the code while it is built.
fn is_generated_by_cargo(settings: &Path) -> bool {
    let read = |file: &Path| std::fs::read_to_string(file).ok();
    let parsed = read(settings).and_then(|text| text.parse::<DocumentMut>().ok());
    let settings = settings.canonicalize().unwrap_or_default();
    let manifest = (settings.ancestors()).find_map(|folder| read(&folder.join("Cargo.toml")));
    let manifest = manifest
        .and_then(|text| text.parse::<DocumentMut>().ok())
        .unwrap_or_default();
    let depends =
        |(table, name): (&str, &str)| manifest.get(table).is_some_and(|it| it.get(name).is_some());
    let generators = [
        ("build-dependencies", "schemabind-codegen"),
        ("dependencies", "schemabind-macros"),
        ("dev-dependencies", "schemabind-macros"),
    ];
    parsed.is_some_and(|it| !it.contains_key("out")) && generators.into_iter().any(depends)
}

/// A runtime serves the output of every earlier patch release, so that alone is no reason to generate again.
fn differs_only_in_patch_release(Change { old, new, .. }: &Change) -> bool {
    let [old, new] = [old, new].map(|text| {
        let (before, rest) = text.as_deref()?.split_once(VERSION_MARK)?;
        let (version, after) = rest.split_once('"')?;
        Some((before, version.rsplit_once('.')?.0, after))
    });
    old.is_some() && old == new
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
