//! Adds schemas to schemabind.toml.

use std::path::{Path, PathBuf};

use heck::ToSnakeCase;
use schemabind_codegen::Generator;
use schemabind_codegen::internal::check_module_name;
use schemabind_model::graph::Graph;
use toml_edit::{Array, DocumentMut, Item, Table, table, value};

use super::{Init, seen_from};
use crate::outcome::Failure;

/// Adds the schemas of `init` that the settings in `folder` do not list yet, and gives their modules.
pub fn add_schemas(
    document: &mut DocumentMut,
    init: &Init,
    folder: &Path,
) -> Result<Vec<String>, Failure> {
    let is_new_file = document.is_empty();
    let reading = [
        ("draft", init.reading.draft.map(|it| it.to_string())),
        ("formats", init.reading.formats.map(|it| it.to_string())),
    ];
    let set_reading = |table: &mut Item| {
        for (key, given) in &reading {
            if let Some(given) = given {
                table[*key] = value(given);
            }
        }
    };
    if init.committed {
        document["out"].or_insert(value("generated"));
    }
    if is_new_file {
        set_reading(document.as_item_mut());
        if !init.no_tests {
            document["tests"] = value(true);
        }
    }
    // Where the file turns tests off outright, that holds for new schemas too.
    let own_tests = match document.get("tests").and_then(Item::as_bool) {
        None if !init.no_tests => Some(true),
        Some(true) if init.no_tests => Some(false),
        _ => None,
    };
    let mut modules = Table::new();
    modules.set_implicit(true);
    let modules = document["schemas"].or_insert(modules.into());
    let mut added = Vec::new();
    // A shell pattern such as `schemas/*.json` brings the rules files along.
    let is_schema = |path: &&PathBuf| !path.to_string_lossy().ends_with(".rules.json");
    for schema in init.schemas.iter().filter(is_schema) {
        let path = seen_from(folder, schema)?;
        if lists(modules, &path, folder) {
            continue;
        }
        let name = module_name(schema, modules);
        modules[&name] = table();
        modules[&name]["path"] = value(path);
        // The options must not change what the schemas of an earlier run mean.
        if !is_new_file {
            set_reading(&mut modules[&name]);
        }
        let overlays = init.reading.overlay.iter().map(|it| seen_from(folder, it));
        let overlays: Array = overlays.collect::<Result<_, _>>()?;
        if !overlays.is_empty() {
            modules[&name]["overlays"] = value(overlays);
        }
        if let Some(tests) = own_tests {
            modules[&name]["tests"] = value(tests);
        }
        added.push(name);
    }
    for (prefix, mapped) in &init.reading.map {
        document["map"].or_insert(table())[prefix] = value(seen_from(folder, Path::new(mapped))?);
    }
    Ok(added)
}

/// Turns operations on for each of the `added` modules that is a description with paths. Returns whether there is one.
pub fn add_operations(
    document: &mut DocumentMut,
    generator: &Generator,
    graph: &Graph,
    added: &[String],
) -> bool {
    // What the file says for all its schemas holds for new ones too.
    if document.contains_key("operations") || document.contains_key("direction") {
        return false;
    }
    let mut is_changed = false;
    for (position, (name, _)) in generator.modules().enumerate() {
        let roots = graph.roots.iter().filter(|root| root.schema == position);
        let has_paths = roots
            .flat_map(|root| &root.operations)
            .any(|it| it.path.is_some());
        if has_paths && added.iter().any(|it| it == name) {
            document["schemas"][name]["operations"] = value(true);
            is_changed = true;
        }
    }
    is_changed
}

/// Whether one of `modules` has the file at `path`, or a folder above it, under any spelling.
fn lists(modules: &Item, path: &str, folder: &Path) -> bool {
    let modules = modules
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    let listed = modules.filter_map(|(_, module)| module.get("path")?.as_str());
    let mut listed = listed.filter_map(|it| seen_from(folder, &folder.join(it)).ok());
    listed.any(|it| Path::new(path).starts_with(it))
}

fn module_name(schema: &Path, taken: &Item) -> String {
    let stem = schema.file_stem().unwrap_or_default().to_string_lossy();
    // What follows the name says only what kind of file it is, as in `order.schema.json`.
    let kinds = [".schema", ".crd", ".openapi", ".swagger"];
    let name = kinds.iter().find_map(|kind| stem.strip_suffix(kind));
    let ascii = name.unwrap_or(&stem).replace(|c: char| !c.is_ascii(), " ");
    let base = ascii.to_snake_case();
    // `schemas::schemas` is a mistake to clippy.
    let usable = |name: &String| check_module_name(name).is_ok() && name != "schemas";
    let base = [base.clone(), format!("schema {base}").to_snake_case()]
        .into_iter()
        .find(usable);
    let base = base.unwrap_or_default();
    let numbered = (2..).map(|number| format!("{base}_{number}"));
    let mut candidates = std::iter::once(base.clone()).chain(numbered);
    candidates
        .find(|name| taken.get(name).is_none())
        .unwrap_or_default()
}
