//! Lists the schema files that the settings name, one by one or by their folder.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::loader::MAX_FILES;
use crate::input::{Input, SchemaFile};
use crate::load::{self, Files};
use crate::maps::HashSet;
use crate::report::{Diagnostic, Report};

/// A file that the settings ask types for.
pub(super) struct Listed<'a> {
    /// The position of `settings` in the input.
    pub schema: usize,
    pub settings: &'a SchemaFile,
    pub path: PathBuf,
    /// Its subfolders and its own name, if the settings name a folder.
    pub module: Vec<String>,
}

pub(super) fn list<'a>(
    input: &'a Input,
    files: &dyn Files,
    report: &mut Report,
) -> Vec<Listed<'a>> {
    let mut listed = Vec::new();
    for (schema, settings) in input.schemas.iter().enumerate() {
        match files_of(settings, files, report) {
            Ok(found) => listed.extend(found.into_iter().map(|(module, path)| Listed {
                schema,
                settings,
                path,
                module,
            })),
            Err(message) => report.push(Diagnostic::error(settings.span, message)),
        }
    }
    listed
}

fn files_of(
    settings: &SchemaFile,
    files: &dyn Files,
    report: &mut Report,
) -> Result<Vec<(Vec<String>, PathBuf)>, String> {
    let shown = settings.path.display();
    let mut found = Vec::new();
    // Paths through links sort last, so that a folder is called by its own name if it has one here.
    let mut pending = BTreeSet::from([(false, Vec::new(), settings.path.clone())]);
    let mut folders = HashSet::default();
    let mut visited = 0;
    while let Some((is_linked, mut module, path)) = pending.pop_first() {
        visited += 1;
        if visited > MAX_FILES {
            return Err(format!(
                "the folder {shown} holds more than {MAX_FILES} files"
            ));
        }
        match files.list(&path) {
            Ok(entries) => {
                let real = files.real_path(&path);
                if !folders.insert(real.clone()) {
                    continue;
                }
                // The build script watches the folder of each absent file, and so sees new schemas.
                report.absent_files.push(path.join("new.schema.json"));
                for entry in entries {
                    let name = entry.file_name().unwrap_or_default().to_string_lossy();
                    if !name.starts_with('.') {
                        let is_linked = is_linked || files.real_path(&entry) != real.join(&*name);
                        pending.insert((
                            is_linked,
                            [&module[..], &[name.into_owned()]].concat(),
                            entry,
                        ));
                    }
                }
            }
            // Whatever is wrong with a single file is said when it is read.
            Err(_) if module.is_empty() => return Ok(vec![(module, path)]),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotADirectory | ErrorKind::NotFound) =>
            {
                if is_schema_file(&path) && files.is_special(&path) {
                    report.push(Diagnostic::skipped_special_file(&path));
                } else if is_schema_file(&path) {
                    module.pop();
                    module.push(load::schema_stem(&path));
                    found.push((module, path));
                }
            }
            Err(error) => return Err(format!("cannot read {}: {error}", path.display())),
        }
    }
    if found.is_empty() {
        return Err(format!("the folder {shown} holds no JSON or YAML file"));
    }
    if !settings.only.is_empty() {
        return Err(format!(
            "`only` points into one file, but {shown} is a folder"
        ));
    }
    found.sort();
    Ok(found)
}

pub(super) fn is_schema_file(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    let endings = [".json", ".jsonc", ".yaml", ".yml"];
    endings.iter().any(|ending| name.ends_with(ending)) && !name.ends_with(".rules.json")
}
