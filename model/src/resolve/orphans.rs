//! Warns of rules files that belong to no schema, as after a schema has been renamed or moved.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::folders::is_schema_file;
use crate::load::{Files, rules_path};
use crate::report::{Diagnostic, Report};

/// Looks in the folder of each file that was read, and in those above it up to the current one.
pub(super) fn warn_of_orphaned_rules(files: &dyn Files, report: &mut Report) {
    let without_dots =
        |path: &Path| PathBuf::from_iter(path.components().filter(|it| *it != Component::CurDir));
    let read: BTreeSet<_> = report.files_read().map(without_dots).collect();
    let is_below_here = |folder: &Path| {
        folder
            .components()
            .all(|it| matches!(it, Component::Normal(_)))
    };
    let mut folders = BTreeSet::new();
    for folder in read.iter().filter_map(|path| path.parent()) {
        folders.insert(folder.to_owned());
        if is_below_here(folder) {
            folders.extend(folder.ancestors().map(Path::to_owned));
        }
    }
    for folder in folders {
        // A folder that cannot be listed may still let its files be read, so that is no error.
        let listed = files
            .list(&Path::new(".").join(&folder))
            .unwrap_or_default();
        let entries = listed
            .iter()
            .filter_map(|path| Some(folder.join(path.file_name()?)));
        let (rules, others): (BTreeSet<PathBuf>, _) =
            entries.partition(|path| path.to_string_lossy().ends_with(".rules.json"));

        let schemas = others.iter().filter(|path| is_schema_file(path));
        let owned: BTreeSet<_> = schemas.map(|path| rules_path(path)).collect();
        // A schema may have any extension, so a rules file that was read has an owner too.
        for orphan in rules
            .difference(&owned)
            .filter(|path| !read.contains(*path))
        {
            let message = format!(
                "no schema owns {}, so its rules are not checked",
                orphan.display()
            );
            let help = "`NAME.rules.json` stands beside `NAME.schema.json` or `NAME.json`";
            report.push(Diagnostic::warning(None, message).help(help));
        }
    }
}
