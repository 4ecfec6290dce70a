//! `schemabind init`

mod manifest;
mod settings_file;
mod sources;
mod suggestions;
mod toml_file;

use std::path::{Path, PathBuf};
use std::{fs, io};

use schemabind_codegen::internal::{Features, SETTINGS_FILE, apply, nearest, on_large_stack};
use schemabind_codegen::{Change, Generator};
use schemabind_model::graph::Graph;
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report};
use schemabind_model::resolve::resolve;

use super::generate::generated;
use crate::options::SchemaOptions;
use crate::outcome::{Failure, Outcome};
use crate::terminal;
use manifest::{Dependency, Manifest, Origin};
use toml_file::TomlFile;

const EXAMPLES: &str = "\
Examples:
  schemabind init schemas/order.schema.json
  schemabind init schemas/*.schema.json --committed
  schemabind init

The types are then in `crate::schemas`, one module for each schema.
Run it again to add a schema, or the cargo features that an edited schema needs.
Outside a crate it writes only schemabind.toml, for `validate` and `diff`.";

/// Wire up an existing crate: schemabind.toml, dependencies, build.rs, a module and tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// JSON Schemas, OpenAPI descriptions or CustomResourceDefinitions, in JSON or YAML
    #[arg(value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// Compile the committed output, with no build script and no generator among the dependencies
    #[arg(long)]
    committed: bool,
    /// Leave out the round-trip tests, and the test kit that runs them
    #[arg(long)]
    no_tests: bool,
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

    fn graph(&self) -> Result<(Graph, Report), Failure> {
        let generator = self.generator()?;
        let mut report = generator.report();
        let graph = on_large_stack(|| resolve(&generator.input(), &Disk, &mut report));
        let graph =
            graph.map_err(|error| Failure::new(format!("cannot start a thread: {error}")))?;
        match graph {
            Some(graph) => Ok((graph, report)),
            None => Err(report.into()),
        }
    }
}

impl Init {
    /// Nothing is written until the code has been generated, so a failure changes nothing.
    pub fn run(self) -> Result<Outcome, Failure> {
        match nearest("Cargo.toml") {
            Ok(manifest) => self.in_crate(manifest),
            Err(no_crate) if self.committed => Err(no_crate.into()),
            Err(_) => self.without_crate(),
        }
    }

    /// Writes only the settings, for `validate` and `diff`.
    fn without_crate(mut self) -> Result<Outcome, Failure> {
        self.no_tests = true;
        let settings = nearest(SETTINGS_FILE).unwrap_or_else(|_| SETTINGS_FILE.into());
        let folder = settings.parent().unwrap_or(Path::new(""));
        let mut toml = self.existing_settings(&settings)?;
        let modules = settings_file::add_schemas(&mut toml.document, &self, folder)?;
        let unsaved = Unsaved {
            path: &settings,
            text: toml.text(),
        };
        let (graph, report) = unsaved.graph()?;
        terminal::show(&report);
        let advice = suggestions::about_schemas(&unsaved.generator()?, &graph, &modules);
        let mut actions = vec![Action::Write(settings.clone(), toml.text())];
        actions.extend(advice.map(Action::Ask));
        actions.extend(modules.iter().map(|module| {
            Action::Ask(format!(
                "name its data files with `documents = [\"data/*.yaml\"]` under `[schemas.{module}]`, for `schemabind validate`"
            ))
        }));
        terminal::status(
            "Skipping",
            "the Rust code, since there is no Cargo.toml here or above",
        );
        carry_out(actions, &[])
    }

    fn in_crate(self, manifest_file: PathBuf) -> Result<Outcome, Failure> {
        let folder = manifest_file.parent().unwrap_or(Path::new(""));
        let settings = folder.join(SETTINGS_FILE);
        let mut manifest = Manifest::read(&manifest_file)?;
        let has_settings = settings.exists();
        let mut toml = self.existing_settings(&settings)?;
        let modules = settings_file::add_schemas(&mut toml.document, &self, folder)?;
        let mut unsaved = Unsaved {
            path: &settings,
            text: toml.text(),
        };
        let (mut graph, mut report) = unsaved.graph()?;
        // Operations have schemas of their own, which may need more features.
        if settings_file::add_operations(
            &mut toml.document,
            &unsaved.generator()?,
            &graph,
            &modules,
        ) {
            unsaved.text = toml.text();
            (graph, report) = unsaved.graph()?;
        }
        let generator = unsaved.generator()?;

        // A crate that is wired up keeps its way of generating.
        let is_wired = has_settings && manifest.has(Dependency::RUNTIME);
        let mut generators = vec![Dependency::GENERATOR, Dependency::MACROS];
        generators.retain(|it| manifest.has(*it));
        let is_committed = self.committed || (is_wired && generators.is_empty());
        if !is_wired && !is_committed {
            generators.push(Dependency::GENERATOR);
        }
        let mut features = generator.runtime_features(&graph);
        features.extend(suggestions::yaml_feature(&graph).filter(|_| !modules.is_empty()));
        manifest.add(Dependency::RUNTIME, &features, &self.origin)?;
        for dependency in generators {
            manifest.add(
                dependency,
                &generator.own_features(&graph, &report),
                &self.origin,
            )?;
        }

        let schemas = generator.input().schemas;
        if graph
            .roots
            .iter()
            .any(|root| schemas[root.schema].reading.operations && !root.operations.is_empty())
        {
            manifest.add(Dependency::HTTP, &Features::new(), &self.origin)?;
        }
        if generator.has_tests() {
            manifest.add(Dependency::TEST_KIT, &Features::new(), &self.origin)?;
        }

        let mut actions = vec![Action::Write(manifest_file.clone(), manifest.text())];
        if !is_wired {
            if !is_committed {
                actions.extend(sources::build_script(folder, &manifest)?);
            }
            actions.extend(sources::module(folder, &manifest, is_committed)?);
        }
        actions.extend(with_suggestions(&settings, toml, &graph, is_committed)?);

        actions.extend(suggestions::about_schemas(&generator, &graph, &modules).map(Action::Ask));
        carry_out(actions, &modules)
    }

    /// The settings that an earlier run or the user has written. Without any, there must be a schema to add.
    fn existing_settings(&self, path: &Path) -> Result<TomlFile, Failure> {
        if path.exists() {
            // The generator says best what is wrong with them, and the edits rely on their shape.
            drop(Generator::for_project(path)?);
            return TomlFile::read(path);
        }
        if self.schemas.is_empty() {
            let error = Diagnostic::error(None, format!("there is no {} yet", path.display()));
            return Err(error
                .help("name a schema, as in `schemabind init order.schema.json`")
                .into());
        }
        Ok(TomlFile::default())
    }
}

/// Writes the files, and says which `modules` have new types and what is left to do.
fn carry_out(actions: Vec<Action>, modules: &[String]) -> Result<Outcome, Failure> {
    let mut changes = Vec::new();
    let mut requests = Vec::new();
    for action in actions {
        match action {
            Action::Write(path, text) => changes.push(Change::overwriting(path, text)),
            Action::Ask(request) => requests.push(request),
        }
    }
    changes.retain(|change| fs::read_to_string(&change.path).ok() != change.new);
    apply(&changes)?;
    if changes.is_empty() {
        terminal::status("Current", "the project has all that its schemas need");
    }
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

/// The settings file with what the content of the schemas calls for, and what follows from generating code with it.
fn with_suggestions(
    path: &Path,
    mut toml: TomlFile,
    graph: &Graph,
    is_committed: bool,
) -> Result<Vec<Action>, Failure> {
    let mut actions = Vec::new();
    for (name, function) in suggestions::functions(graph) {
        let bound = &mut toml.document["functions"].or_insert(toml_edit::table())[&name];
        if bound.is_none() {
            actions.push(Action::Ask(format!(
                "write `{function}` for the rule function `{name}`"
            )));
            *bound = toml_edit::value(function);
        }
    }
    let types = suggestions::types(graph);
    if !types.is_empty() && !toml.text().contains("[types]") {
        actions.push(Action::Ask(format!(
            "uncomment `[types]` in {} if you want Rust types for formats",
            path.display()
        )));
        let comments = toml.document.trailing().as_str().unwrap_or_default();
        toml.document.set_trailing(format!("{comments}{types}"));
    }
    let settings = Unsaved {
        path,
        text: toml.text(),
    };
    let generator = settings.generator()?;
    let output = generated(&generator)?;
    if is_committed {
        let changes = output.changes(generator.out())?.into_iter();
        actions.extend(changes.filter_map(|it| Some(Action::Write(it.path, it.new?))));
    } else {
        // Cargo cannot watch the folder that holds `target/` for a new file, so it gets one to watch.
        let absent = output.report().absent_files.iter();
        let beside_manifest = absent.filter(|file| {
            file.parent() == path.parent() && file.to_string_lossy().ends_with(".rules.json")
        });
        actions.extend(beside_manifest.map(|file| Action::Write(file.clone(), "{}\n".to_owned())));
    }
    actions.push(Action::Write(path.to_owned(), settings.text));
    Ok(actions)
}

fn failed(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::new(format!("cannot {doing} {}: {error}", path.display()))
}

/// `path` as a file in `folder` names it, on every platform.
fn seen_from(folder: &Path, path: &Path) -> Result<String, Failure> {
    let folder = dunce::canonicalize(folder.join(".")).map_err(failed("read", folder))?;
    let found = dunce::canonicalize(path).map_err(failed("read", path))?;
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
