//! Writes the first schemabind.toml.

use std::path::Path;

use heck::ToSnakeCase;
use schemabind_codegen::internal::check_module_name;
use toml_edit::{DocumentMut, Table, table, value};

use super::{Init, seen_from};
use crate::outcome::Failure;

pub fn document(init: &Init, folder: &Path) -> Result<DocumentMut, Failure> {
    let Init {
        schemas, reading, ..
    } = init;
    let mut document = DocumentMut::new();
    if init.committed {
        document["out"] = value("generated");
    }
    if let Some(draft) = reading.draft {
        document["draft"] = value(draft.to_string());
    }
    if let Some(formats) = reading.formats {
        document["formats"] = value(formats.to_string());
    }
    let mut modules = Table::new();
    modules.set_implicit(true);
    // A shell pattern such as `schemas/*.json` brings the rules files along.
    for schema in schemas
        .iter()
        .filter(|path| !path.to_string_lossy().ends_with(".rules.json"))
    {
        let name = module_name(schema, &modules);
        modules[&name] = table();
        modules[&name]["path"] = value(seen_from(folder, schema)?);
    }
    document["schemas"] = modules.into();
    for (prefix, mapped) in &reading.map {
        document["map"].or_insert(table())[prefix] = value(seen_from(folder, Path::new(mapped))?);
    }
    Ok(document)
}

/// The name of each schema's module.
pub fn modules(document: &DocumentMut) -> Vec<String> {
    let schemas = document["schemas"].as_table().into_iter().flatten();
    schemas.map(|(name, _)| name.to_owned()).collect()
}

fn module_name(schema: &Path, taken: &Table) -> String {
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
        .find(|name| !taken.contains_key(name))
        .unwrap_or_default()
}
