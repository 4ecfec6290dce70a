//! Reads the settings that may stand at the top of the file, for one schema, or both.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemabind_model::graph::Draft;
use schemabind_model::input::Reading;

use super::Options;
use super::table::{self, Table};
use crate::names::{check_identifier, check_path, check_type};

/// The options in `table`, over those of the table around it. Lists add up, and other values replace.
pub(super) fn options(table: &mut Table, folder: &Path, outer: &Options) -> Options {
    let tolerant = table.flag("tolerant").or(outer.tolerant);
    Options {
        kube: table.flag("kube").unwrap_or(outer.kube),
        tolerant,
        reading: Reading {
            tolerant: tolerant == Some(true),
            ..reading(table, folder, &outer.reading)
        },
        schemars: table.flag("schemars").unwrap_or(outer.schemars),
        tests: table.flag("tests").unwrap_or(outer.tests),
        builders: table.flag("builders").unwrap_or(outer.builders),
        non_exhaustive: table.flag("non-exhaustive").unwrap_or(outer.non_exhaustive),
        derives: [outer.derives.clone(), table.list("derives", check_path)].concat(),
        crates: [outer.crates.clone(), table.list("crates", crate_name)].concat(),
        types: over(&outer.types, table.rust_paths("types", check_type)),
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
        defaults: table.text("defaults", str::parse).unwrap_or(outer.defaults),
        operations: table.flag("operations").unwrap_or(outer.operations),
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

/// Reads a path, which is relative to `folder`.
pub(super) fn under(folder: &Path) -> impl Fn(&str) -> Result<PathBuf, String> {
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
