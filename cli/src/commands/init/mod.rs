//! `schemabind init`

mod manifest;
mod settings_file;
mod sources;
mod suggestions;

use std::io;
use std::path::{Path, PathBuf};

use schemabind_codegen::internal::{SETTINGS_FILE, apply, nearest, on_large_stack};
use schemabind_codegen::{Change, Generator};
use schemabind_model::graph::Graph;
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::Diagnostic;
use schemabind_model::resolve::resolve;
use toml_edit::DocumentMut;

use super::generate::generated;
use crate::options::SchemaOptions;
use crate::outcome::{Failure, Outcome};
use crate::terminal;
use manifest::{Dependency, Manifest, Origin};

const EXAMPLES: &str = "\
Examples:
  schemabind init schemas/order.schema.json
  schemabind init schemas/*.schema.json --committed

The types are then in `crate::schemas`, one module for each schema.";

/// Wire up an existing crate: schemabind.toml, dependencies, build.rs and a module
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// JSON Schemas, OpenAPI descriptions or CustomResourceDefinitions, in JSON or YAML
    #[arg(required = true, value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// Compile the committed output, with no build script and no generator among the dependencies
    #[arg(long)]
    committed: bool,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    reading: SchemaOptions,
}

/// A file to write, or what the user is left to do.
enum Action {
    Write(PathBuf, String),
    Ask(String),
}

/// A settings file that is not on the disk yet.
struct Unsaved<'a> {
    path: &'a Path,
    text: String,
}

impl Files for Unsaved<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path {
            Ok(self.text.clone().into())
        } else {
            Disk.read(path)
        }
    }
}

impl Unsaved<'_> {
    fn generator(&self) -> Result<Generator, Failure> {
        Ok(Generator::for_project_in(self.path, self)?)
    }

    fn graph(&self) -> Result<Graph, Failure> {
        let generator = self.generator()?;
        let mut report = generator.report();
        let graph = on_large_stack(|| resolve(&generator.input(), &Disk, &mut report));
        let graph =
            graph.map_err(|error| Failure::new(format!("cannot start a thread: {error}")))?;
        graph.ok_or_else(|| report.into())
    }
}

impl Init {
    /// Nothing is written until the code has been generated, so a failure changes nothing.
    pub fn run(self) -> Result<Outcome, Failure> {
        let manifest_file = nearest("Cargo.toml")?;
        let folder = manifest_file.parent().unwrap_or(Path::new(""));
        let settings = folder.join(SETTINGS_FILE);
        if settings.exists() {
            let message = format!("{} is already there", settings.display());
            let help =
                r#"add a schema to it with the lines `[schemas.MODULE]` and `path = "FILE"`"#;
            return Err(Diagnostic::error(None, message).help(help).into());
        }
        let mut manifest = Manifest::read(&manifest_file)?;
        let document = settings_file::document(&self, folder)?;
        let unsaved = Unsaved {
            path: &settings,
            text: document.to_string(),
        };
        let graph = unsaved.graph()?;

        let features = suggestions::features(&graph);
        manifest.add(Dependency::runtime(features), &self.origin)?;
        if !self.committed {
            manifest.add(Dependency::GENERATOR, &self.origin)?;
        }
        let mut actions = vec![Action::Write(manifest_file.clone(), manifest.text())];
        if !self.committed {
            actions.extend(sources::build_script(folder, &manifest)?);
        }
        actions.extend(sources::module(folder, &manifest, self.committed)?);
        let modules = settings_file::modules(&document);
        actions.extend(self.settings(&settings, document, &graph)?);

        let mut changes = Vec::new();
        let mut requests = Vec::new();
        for action in actions {
            match action {
                Action::Write(path, text) => changes.push(Change::overwriting(path, text)),
                Action::Ask(request) => requests.push(request),
            }
        }
        apply(&changes)?;
        changes
            .iter()
            .for_each(|change| terminal::status("Wrote", change.path.display()));
        for module in modules {
            terminal::status("Types", format!("are in the module `schemas::{module}`"));
        }
        requests
            .iter()
            .for_each(|request| terminal::status("To do", request));
        Ok(Outcome::Fine)
    }

    /// The settings file, and what follows from generating code with it.
    fn settings(
        &self,
        path: &Path,
        mut document: DocumentMut,
        graph: &Graph,
    ) -> Result<Vec<Action>, Failure> {
        let mut actions = Vec::new();
        for (name, function) in suggestions::functions(graph) {
            actions.push(Action::Ask(format!(
                "write `{function}` for the rule function `{name}`"
            )));
            document["functions"].or_insert(toml_edit::table())[&name] = toml_edit::value(function);
        }
        let types = suggestions::types(graph);
        if !types.is_empty() {
            actions.push(Action::Ask(format!(
                "uncomment `[types]` in {} if you want Rust types for formats",
                path.display()
            )));
        }
        let settings = Unsaved {
            path,
            text: format!("{document}{types}"),
        };
        let generator = settings.generator()?;
        let output = generated(&generator)?;
        if self.committed {
            let changes = output.changes(generator.out())?.into_iter();
            actions.extend(changes.filter_map(|it| Some(Action::Write(it.path, it.new?))));
        } else {
            // Cargo cannot watch the folder that holds `target/` for a new file, so it gets one to watch.
            let absent = output.report().absent_files.iter();
            let beside_manifest = absent.filter(|file| {
                file.parent() == path.parent() && file.to_string_lossy().ends_with(".rules.json")
            });
            actions
                .extend(beside_manifest.map(|file| Action::Write(file.clone(), "{}\n".to_owned())));
        }
        actions.push(Action::Write(path.to_owned(), settings.text));
        Ok(actions)
    }
}

fn failed(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::new(format!("cannot {doing} {}: {error}", path.display()))
}

/// `path` as a file in `folder` names it, on every platform.
fn seen_from(folder: &Path, path: &Path) -> Result<String, Failure> {
    let folder = folder
        .join(".")
        .canonicalize()
        .map_err(failed("read", folder))?;
    let found = path.canonicalize().map_err(failed("read", path))?;
    let relative = pathdiff::diff_paths(&found, folder).unwrap_or(found);
    let text = relative
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    Ok(if text.is_empty() {
        ".".to_owned()
    } else {
        text
    })
}
