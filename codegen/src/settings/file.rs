//! Reads `schemabind.toml`.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use schemabind_model::load::{Files, Json, Member, parse_file};
use schemabind_model::report::{Diagnostic, Report, Span};

use super::find::INIT_HELP;
use super::options::{options, under};
use super::table::{self, Table};
use super::{Layout, Options, Override, OverrideKeys, SchemaSettings, Settings};
use crate::names::{check_attribute, check_identifier, check_module_name, check_path, check_type};

const DEFAULT_OUT: &str = "generated";

/// Reads the settings file at `file`, and joins its paths to its folder. `None` if `report` has errors.
pub(crate) fn load(file: &Path, files: &dyn Files, report: &mut Report) -> Option<Settings> {
    let bytes = files.read(file).map_err(|error| {
        let message = format!("cannot read {}: {error}", file.display());
        match error.kind() {
            ErrorKind::NotFound => Diagnostic::error(None, message).help(INIT_HELP),
            _ => Diagnostic::error(None, message),
        }
    });
    let root = bytes.and_then(|bytes| parse_file(file, bytes, None, report));
    let root = root.map_err(|diagnostic| report.push(diagnostic)).ok()?;
    let folder = file.parent().unwrap_or(Path::new(""));
    let settings = Table::read(&root, report, |table| {
        let mut project = Project {
            folder,
            defaults: options(table, folder, &Options::default()),
            functions: table.texts("functions", check_path),
        };
        let out = table.text("out", under(folder));
        Settings {
            layout: Layout::Project,
            folder: folder.to_owned(),
            path_in_crate: path_in_crate(file, files),
            unformatted_machinery: false,
            names_out: out.is_some(),
            out: out.unwrap_or_else(|| folder.join(DEFAULT_OUT)),
            schemas: project.schemas(table, &root),
            functions: project.functions,
            runtime: table.text("runtime", check_path),
        }
    });
    (!report.has_errors()).then_some(settings)
}

/// See [`Settings::path_in_crate`].
fn path_in_crate(file: &Path, files: &dyn Files) -> String {
    let file = std::path::absolute(file).unwrap_or(file.to_owned());
    let has_manifest = |folder: &&Path| files.read(&folder.join("Cargo.toml")).is_ok();
    let top = file
        .ancestors()
        .skip(1)
        .find(has_manifest)
        .or(file.parent());
    let names = file.iter().skip(top.map_or(0, |top| top.iter().count()));
    Vec::from_iter(names.map(|name| name.to_string_lossy())).join("/")
}

/// What the top of the file gives to the table of each schema.
struct Project<'p> {
    folder: &'p Path,
    defaults: Options,
    functions: BTreeMap<String, String>,
}

impl Project<'_> {
    fn schemas(&mut self, table: &mut Table, root: &Json) -> Vec<SchemaSettings> {
        let entries = table.entries("schemas");
        if entries.is_empty() && !table.report.has_errors() {
            let start = root.span.source.span(0..0);
            let help = "add a table `[schemas.MODULE]` with `path = \"FILE\"`";
            table
                .report
                .push(Diagnostic::error(start, "the settings name no schema").help(help));
        }
        let schema = |(module, entry)| self.schema(module, entry, table.report);
        entries.into_iter().filter_map(schema).collect()
    }

    fn schema(
        &mut self,
        module: &str,
        entry: &Member,
        report: &mut Report,
    ) -> Option<SchemaSettings> {
        if let Err(message) = check_module_name(module) {
            report.push(Diagnostic::error(entry.key_span, message));
        }
        let path = entry.value.get("path");
        if path.is_none() {
            let message = format!("the schema `{module}` has no `path`");
            let help = format!("write `[schemas.{module}]` and under it `path = \"FILE\"`");
            report.push(Diagnostic::error(entry.key_span, message).help(help));
        }
        // For what is no table at all, that one error is enough.
        entry.value.as_object()?;
        Some(Table::read(&entry.value, report, |table| {
            self.add_functions(table);
            let overlays = table.list("overlays", under(self.folder));
            let mut schema = SchemaSettings {
                only: only(table),
                documents: table.list("documents", pattern),
                path: table.text("path", under(self.folder)).unwrap_or_default(),
                module: module.to_owned(),
                name: table.text("name", check_identifier),
                span: path.map(|path| path.span),
                overrides: overrides(table),
                options: options(table, self.folder, &self.defaults),
            };
            schema.options.reading.overlays = overlays;
            schema
        }))
    }

    /// A rule may stand in a file that schemas share, so a name means one function in the whole project.
    fn add_functions(&mut self, table: &mut Table) {
        for (name, path) in table.rust_paths("functions", check_path) {
            let earlier = self.functions.insert(name.clone(), path.text.clone());
            if earlier.is_some_and(|earlier| earlier != path.text) {
                let message = format!("the function `{name}` is already bound to another path");
                table.report.push(Diagnostic::error(path.span, message));
            }
        }
    }
}

fn pattern(text: &str) -> Result<String, String> {
    match text {
        "" => Err("expected a path or a glob pattern".to_owned()),
        _ => Ok(text.to_owned()),
    }
}

fn only(table: &mut Table) -> Vec<(String, Option<Span>)> {
    let Some(json) = table.get("only") else {
        return Vec::new();
    };
    let items = json.as_array().unwrap_or_default();
    if items.is_empty() {
        table.report.push(Diagnostic::error(
            json.span,
            "expected a list of at least one place",
        ));
    }
    let pointers = items.iter().filter_map(|item| {
        let pointer = table::text(item, table.report, check_choice)?;
        Some((pointer, Some(item.span)))
    });
    pointers.collect()
}

/// An entry of `only`. A place loses its `#`, and an operation id or a `tag:NAME` stays as it is.
pub(crate) fn check_choice(choice: &str) -> Result<String, String> {
    match choice.strip_prefix('#') {
        Some(pointer) if pointer.is_empty() || pointer.starts_with('/') => Ok(pointer.to_owned()),
        None if !choice.is_empty() => Ok(choice.to_owned()),
        _ => Err(format!(
            "`{choice}` is not a place in the schema: write `#`, or start with `#/`"
        )),
    }
}

fn overrides(table: &mut Table) -> Vec<Override> {
    let entries = table.entries("overrides").into_iter();
    entries
        .map(|(place, entry)| override_at(place, entry, table.report))
        .collect()
}

fn override_at(place: &str, entry: &Member, report: &mut Report) -> Override {
    let parts = place.split_once('#');
    let parts = parts.filter(|(_, pointer)| pointer.is_empty() || pointer.starts_with('/'));
    if parts.is_none() {
        let message = format!("`{place}` is not a place in the schema");
        let help =
            "a place is `#` or starts with `#/`, after the path of a file if it is in another one";
        report.push(Diagnostic::error(entry.key_span, message).help(help));
    }
    let (file, pointer) = parts.unwrap_or_default();
    Override {
        file: (!file.is_empty()).then(|| file.to_owned()),
        pointer: pointer.to_owned(),
        span: entry.key_span,
        keys: Table::read(&entry.value, report, |table| OverrideKeys {
            name: table.text("name", check_identifier),
            field: table.text("field", check_identifier),
            variant: table.text("variant", check_identifier),
            boxed: table.flag("boxed"),
            derives: table.list("derives", check_path),
            attributes: table.list("attributes", attribute),
            rust_type: table
                .get("rust-type")
                .and_then(|json| table::rust_path(json, table.report, check_type)),
            from_text: table.flag("from-text"),
            builder: table.flag("builder"),
            non_exhaustive: table.flag("non-exhaustive"),
        }),
    }
}

/// An attribute may be written with or without its brackets.
fn attribute(text: &str) -> Result<String, String> {
    let content = text
        .trim()
        .strip_prefix("#[")
        .and_then(|rest| rest.strip_suffix(']'));
    check_attribute(content.unwrap_or(text))
}
