//! Finds and reads `schemabind.toml`.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use schemabind_model::graph::Draft;
use schemabind_model::input::Reading;
use schemabind_model::load::{Files, Json, Member, parse_file};
use schemabind_model::report::{Diagnostic, Report, Span};

use super::table::{self, Table};
use super::{Changes, Layout, Options, Override, RustPath, SchemaSettings, Settings};
use crate::names::{check_attribute, check_identifier, check_module_name, check_path, check_type};

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "schemabind.toml";
const INIT_HELP: &str = "`schemabind init SCHEMA` writes one";
/// The format of a Kubernetes resource's `metadata`, and the type that `kube::Resource` wants for it.
const METADATA_FORMAT: &str = "object-meta";
const OBJECT_META: &str = "::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta";
const DEFAULT_OUT: &str = "generated";

/// The settings file in the current folder or the nearest one above it, as a relative path.
pub fn find_settings_file() -> Result<PathBuf, Diagnostic> {
    nearest(SETTINGS_FILE).map_err(|diagnostic| diagnostic.help(INIT_HELP))
}

/// The file `name` in the current folder or the nearest one above it, as a relative path.
pub fn nearest(name: &str) -> Result<PathBuf, Diagnostic> {
    let here = std::env::current_dir().map_err(|error| {
        Diagnostic::error(None, format!("cannot tell the current folder: {error}"))
    })?;
    let levels = here
        .ancestors()
        .position(|folder| folder.join(name).exists())
        .ok_or_else(|| {
            Diagnostic::error(
                None,
                format!("there is no {name} in this folder or above it"),
            )
        })?;
    Ok(std::iter::repeat_n("..", levels).chain([name]).collect())
}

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
        let defaults = options(table, folder, &Options::default());
        let mut functions = table.texts("functions", check_path);
        Settings {
            layout: Layout::Project,
            folder: folder.to_owned(),
            unformatted_machinery: false,
            out: table
                .text("out", under(folder))
                .unwrap_or_else(|| folder.join(DEFAULT_OUT)),
            schemas: schemas(table, &root, folder, &defaults, &mut functions),
            functions,
            runtime: table.text("runtime", check_path),
        }
    });
    (!report.has_errors()).then_some(settings)
}

/// The options in `table`, over those of the table around it. Lists add up, and other values replace.
fn options(table: &mut Table, folder: &Path, outer: &Options) -> Options {
    let kube = table.flag("kube");
    let mut types = outer.types.clone();
    // `kube` implies an entry of `[types]`, which one that is written beside it replaces.
    match kube.zip(table.get("kube")) {
        Some((true, json)) => {
            let path = RustPath {
                text: OBJECT_META.to_owned(),
                span: json.span,
            };
            types.insert(METADATA_FORMAT.to_owned(), path);
        }
        Some((false, _)) if outer.kube => _ = types.remove(METADATA_FORMAT),
        _ => {}
    }
    Options {
        kube: kube.unwrap_or(outer.kube),
        reading: reading(table, folder, &outer.reading),
        schemars: table.flag("schemars").unwrap_or(outer.schemars),
        builders: table.flag("builders").unwrap_or(outer.builders),
        non_exhaustive: table.flag("non-exhaustive").unwrap_or(outer.non_exhaustive),
        derives: [outer.derives.clone(), table.list("derives", check_path)].concat(),
        crates: [outer.crates.clone(), table.list("crates", crate_name)].concat(),
        types: over(&types, table.rust_paths("types", check_type)),
        externs: over(&outer.externs, table.rust_paths("extern", check_path)),
        typify: table.flag("typify").unwrap_or(outer.typify),
    }
}

fn reading(table: &mut Table, folder: &Path, outer: &Reading) -> Reading {
    Reading {
        draft: draft(table).or(outer.draft),
        formats: table.text("formats", str::parse).or(outer.formats),
        map: over(&outer.map, table.texts("map", under(folder))),
        implied_types: table.flag("implied-types").or(outer.implied_types),
        direction: table.text("direction", str::parse).or(outer.direction),
        tolerant: table.flag("tolerant").unwrap_or(outer.tolerant),
        ..Reading::default()
    }
}

/// The entries of `inner`, and those of `outer` that it does not replace.
fn over<T: Clone>(outer: &BTreeMap<String, T>, inner: BTreeMap<String, T>) -> BTreeMap<String, T> {
    outer.clone().into_iter().chain(inner).collect()
}

/// A crate's name as paths spell it.
fn crate_name(text: &str) -> Result<String, String> {
    check_identifier(&text.replace('-', "_")).map_err(|_| format!("`{text}` cannot name a crate"))
}

fn under(folder: &Path) -> impl Fn(&str) -> Result<PathBuf, String> {
    move |path| match path {
        "" => Err("expected a path".to_owned()),
        _ => Ok(folder.join(path)),
    }
}

/// `draft = 7` is as clear as `draft = "7"`.
fn draft(table: &mut Table) -> Option<Draft> {
    let json = table.get("draft")?;
    let number = json
        .as_count()
        .and_then(|number| number.to_string().parse().ok());
    number.or_else(|| table::text(json, table.report, str::parse))
}

fn schemas(
    table: &mut Table,
    root: &Json,
    folder: &Path,
    defaults: &Options,
    functions: &mut BTreeMap<String, String>,
) -> Vec<SchemaSettings> {
    let entries = table.entries("schemas");
    if entries.is_empty() && !table.report.has_errors() {
        table.report.push(
            Diagnostic::error(root.span.source.span(0..0), "the settings name no schema")
                .help("add a table `[schemas.MODULE]` with `path = \"FILE\"`"),
        );
    }
    let entries = entries.into_iter();
    entries
        .filter_map(|(module, entry)| {
            schema(module, entry, folder, defaults, functions, table.report)
        })
        .collect()
}

fn schema(
    module: &str,
    entry: &Member,
    folder: &Path,
    defaults: &Options,
    functions: &mut BTreeMap<String, String>,
    report: &mut Report,
) -> Option<SchemaSettings> {
    if let Err(message) = check_module_name(module) {
        report.push(Diagnostic::error(entry.key_span, message));
    }
    let path = entry.value.get("path");
    if path.is_none() {
        report.push(
            Diagnostic::error(
                entry.key_span,
                format!("the schema `{module}` has no `path`"),
            )
            .help(format!(
                "write `[schemas.{module}]` and under it `path = \"FILE\"`"
            )),
        );
    }
    entry.value.as_object()?;
    Some(Table::read(&entry.value, report, |table| {
        add_functions(table, functions);
        SchemaSettings {
            only: only(table),
            path: table.text("path", under(folder)).unwrap_or_default(),
            module: module.to_owned(),
            name: table.text("name", check_identifier),
            span: path.map(|path| path.span),
            overrides: table
                .entries("overrides")
                .into_iter()
                .map(|(place, entry)| override_at(place, entry, table.report))
                .collect(),
            options: options(table, folder, defaults),
        }
    }))
}

/// A rule may stand in a file that schemas share, so a name means one function in the whole project.
fn add_functions(table: &mut Table, functions: &mut BTreeMap<String, String>) {
    for (name, path) in table.rust_paths("functions", check_path) {
        if functions
            .insert(name.clone(), path.text.clone())
            .is_some_and(|other| other != path.text)
        {
            let message = format!("the function `{name}` is already bound to another path");
            table.report.push(Diagnostic::error(path.span, message));
        }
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
    let pointer = |item: &Json| {
        Some((
            table::text(item, table.report, check_pointer)?,
            Some(item.span),
        ))
    };
    items
        .iter()
        .map(|item| &**item)
        .filter_map(pointer)
        .collect()
}

/// The JSON Pointer of a place, which may be written with or without its `#`.
pub(crate) fn check_pointer(place: &str) -> Result<String, String> {
    let pointer = place.strip_prefix('#').unwrap_or(place);
    if place == "#" || pointer.starts_with('/') {
        Ok(pointer.to_owned())
    } else {
        Err(format!(
            "`{place}` is not a place in the schema: write `#`, or start with `#/`"
        ))
    }
}

fn override_at(place: &str, entry: &Member, report: &mut Report) -> Override {
    let parts = place.split_once('#');
    let parts = parts.filter(|(_, pointer)| pointer.is_empty() || pointer.starts_with('/'));
    if parts.is_none() {
        report.push(
            Diagnostic::error(entry.key_span, format!("`{place}` is not a place in the schema"))
                .help("a place is `#` or starts with `#/`, after the path of a file if it is in another one"),
        );
    }
    let (file, pointer) = parts.unwrap_or_default();
    Override {
        file: (!file.is_empty()).then(|| file.to_owned()),
        pointer: pointer.to_owned(),
        span: entry.key_span,
        changes: Table::read(&entry.value, report, |table| Changes {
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
