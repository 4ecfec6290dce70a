//! Makes changes so that a failure leaves the old output whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Change, failed};
use schemabind_model::report::Diagnostic;

/// Makes `changes`. No file is replaced before all new texts are on disk.
pub fn write(changes: &[Change]) -> Result<(), Diagnostic> {
    let mut staged = Vec::new();
    for Change { path, new, .. } in changes {
        if let Some(text) = new {
            staged.push(Staged::new(path, text).map_err(failed("write", path))?);
        }
    }
    for file in &staged {
        fs::rename(&file.draft, &file.target).map_err(failed("write", &file.target))?;
    }
    let mut orphans = changes.iter().filter(|change| change.new.is_none());
    orphans
        .try_for_each(|Change { path, .. }| fs::remove_file(path).map_err(failed("remove", path)))
}

/// A new text beside the file that it will replace.
struct Staged {
    draft: PathBuf,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, text: &str) -> io::Result<Self> {
        // A link stays a link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(target.parent().unwrap_or(Path::new("")))?;
        let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
        let mut file = File::create_new(&draft)?;
        let staged = Self { draft, target };
        file.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&staged.target) {
            file.set_permissions(old.permissions())?;
        }
        Ok(staged)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After the renaming there is nothing to remove.
        fs::remove_file(&self.draft).ok();
    }
}
