//! The keys of `schemabind.toml`.

use std::path::{Path, PathBuf};

use super::table::{self, Table};
use super::{Project, rust_syntax};
use crate::settings::{Override, SchemaSettings, Settings};
use schemabind_model::graph::Draft;
use schemabind_model::load::{Json, Member};
use schemabind_model::report::{Diagnostic, Report};

const DEFAULT_OUT: &str = "generated";

pub(super) fn read(file: &Path, root: &Json, report: &mut Report) -> Project {
    let folder = file.parent().unwrap_or(Path::new(""));
    Table::read(root, report, |table| Project {
        file: file.to_owned(),
        out: table
            .text("out", under(folder))
            .unwrap_or_else(|| folder.join(DEFAULT_OUT)),
        settings: Settings {
            schemas: schemas(table, root, folder),
            draft: draft(table),
            formats: table.text("formats", str::parse),
            map: table.texts("map", under(folder)),
            functions: table.texts("functions", rust_syntax::check_path),
            runtime: table.text("runtime", rust_syntax::check_path),
            typify: table.flag("typify").unwrap_or(false),
            schemars: table.flag("schemars").unwrap_or(false),
            builders: table.flag("builders").unwrap_or(false),
            non_exhaustive: table.flag("non-exhaustive").unwrap_or(false),
            derives: table.list("derives", rust_syntax::check_path),
        },
    })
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

fn schemas(table: &mut Table, root: &Json, folder: &Path) -> Vec<SchemaSettings> {
    let entries = table.entries("schemas");
    if entries.is_empty() && !table.report.has_errors() {
        table.report.push(
            Diagnostic::error(root.span.source.span(0..0), "the settings name no schema")
                .help("add a table `[schemas.MODULE]` with `path = \"FILE\"`"),
        );
    }
    let entries = entries.into_iter();
    entries
        .filter_map(|(module, entry)| schema(module, entry, folder, table.report))
        .collect()
}

fn schema(
    module: &str,
    entry: &Member,
    folder: &Path,
    report: &mut Report,
) -> Option<SchemaSettings> {
    if let Err(message) = rust_syntax::check_module_name(module) {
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
    Some(Table::read(&entry.value, report, |table| SchemaSettings {
        path: table.text("path", under(folder)).unwrap_or_default(),
        module: module.to_owned(),
        name: table.text("name", rust_syntax::check_identifier),
        span: path.map(|path| path.span),
        overrides: table
            .entries("overrides")
            .into_iter()
            .map(|(place, entry)| override_at(place, entry, table.report))
            .collect(),
    }))
}

fn override_at(place: &str, entry: &Member, report: &mut Report) -> Override {
    let pointer = place
        .strip_prefix('#')
        .filter(|pointer| pointer.is_empty() || pointer.starts_with('/'));
    if pointer.is_none() {
        report.push(
            Diagnostic::error(
                entry.key_span,
                format!("`{place}` is not a place in the schema"),
            )
            .help("a place is `#` or starts with `#/`"),
        );
    }
    Table::read(&entry.value, report, |table| Override {
        pointer: pointer.unwrap_or_default().to_owned(),
        span: Some(entry.key_span),
        name: table.text("name", rust_syntax::check_identifier),
        field: table.text("field", rust_syntax::check_identifier),
        variant: table.text("variant", rust_syntax::check_identifier),
        derives: table.list("derives", rust_syntax::check_path),
        attributes: table.list("attributes", attribute),
        rust_type: table.text("rust-type", rust_syntax::check_type),
        builder: table.flag("builder"),
        non_exhaustive: table.flag("non-exhaustive"),
    })
}

/// An attribute may be written with or without its brackets.
fn attribute(text: &str) -> Result<String, String> {
    let content = text
        .trim()
        .strip_prefix("#[")
        .and_then(|rest| rest.strip_suffix(']'));
    rust_syntax::check_attribute(content.unwrap_or(text))
}
