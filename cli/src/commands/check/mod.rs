//! `schemabind check`

mod preview;

use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_codegen::internal::is_machinery;
use schemabind_codegen::{Change, Generator, Output};
use schemabind_model::load::Disk;
use schemabind_model::report::printable;
use toml_edit::{DocumentMut, TomlError};

use super::generate::generated;
use crate::outcome::{Failure, Outcome};
use crate::projects::ProjectOptions;
use crate::terminal;

/// The dependencies by which a crate generates its code while it is built, each under its table.
const GENERATORS: [(&str, &str); 3] = [
    ("build-dependencies", "schemabind-codegen"),
    ("dependencies", "schemabind-macros"),
    ("dev-dependencies", "schemabind-macros"),
];

/// What stands before the generator's version in generated code.
const VERSION_MARK: &str = "generated_by!(\"";

const EXAMPLES: &str = "\
Examples:
  schemabind check
  schemabind check --config crates/api/schemabind.toml

Exits 1 if a file is stale, missing or orphaned. It writes nothing.
A project without Rust has no output, so it only needs schemas that can be read.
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
        let manifest = manifest_above(file)?;
        if manifest.is_none() && !project.names_out() && !project.out().exists() {
            terminal::show(Schema::load(&project, &Disk)?.report());
            let what = format!("{}: its schemas can be read", file.display());
            terminal::status("Checked", what);
            return Ok(Outcome::Fine);
        }
        let output = generated(&project)?;
        let mut changes = output.changes(project.out())?;
        if let Some(manifest) = manifest
            && !project.names_out()
            && is_all_missing(&output, &changes)
            && is_generated_by_cargo(&manifest)?
        {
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
        changes.sort_by_key(|change| is_machinery(&change.path));
        for change in &changes {
            terminal::print(preview::of(change))?;
        }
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

fn is_all_missing(output: &Output, changes: &[Change]) -> bool {
    changes.len() == output.files().len() && changes.iter().all(|it| it.old.is_none())
}

/// The manifest of the crate that holds a settings file.
fn manifest_above(settings: &Path) -> Result<Option<PathBuf>, Failure> {
    let settings = dunce::canonicalize(settings)?;
    let mut manifests = settings.ancestors().map(|folder| folder.join("Cargo.toml"));
    Ok(manifests.find(|file| file.exists()))
}

/// Whether the crate with the manifest `file` generates its code while it is built.
fn is_generated_by_cargo(file: &Path) -> Result<bool, Failure> {
    let failed = |cause: &str| Failure::new(format!("cannot read {}: {cause}", file.display()));
    let text = std::fs::read_to_string(file).map_err(|error| failed(&error.to_string()))?;
    let manifest: DocumentMut = text.parse().map_err(|it: TomlError| failed(it.message()))?;
    let dependency = |(table, name): &(&str, &str)| manifest.get(table)?.get(name);
    Ok(GENERATORS.iter().any(|it| dependency(it).is_some()))
}

/// A runtime serves the output of every earlier patch release, so that alone is no reason to generate again.
fn differs_only_in_patch_release(Change { old, new, .. }: &Change) -> bool {
    // Each text, without the last number of its version.
    let [old, new] = [old, new].map(|text| {
        let (before, rest) = text.as_deref()?.split_once(VERSION_MARK)?;
        let (version, after) = rest.split_once('"')?;
        Some((before, version.rsplit_once('.')?.0, after))
    });
    old.is_some() && old == new
}
