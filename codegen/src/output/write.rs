//! Makes changes so that a failure leaves the old output whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use schemabind_model::report::Diagnostic;

use super::{Change, failed};

/// Makes `changes`. No file is replaced before all new texts are on disk.
pub fn apply(changes: &[Change]) -> Result<(), Diagnostic> {
    let mut staged = Vec::new();
    let mut removed = Vec::new();
    for Change { path, new, .. } in changes {
        match new {
            Some(text) => staged.push(Staged::new(path, text).map_err(failed("write", path))?),
            None => removed.push(path),
        }
    }
    // In a container, the interrupted run may have had our process id, and so our temporary names.
    removed.retain(|path| staged.iter().all(|file| !file.has_temporary(path)));
    staged.iter().try_for_each(Staged::commit)?;
    removed
        .into_iter()
        .try_for_each(|path| fs::remove_file(path).map_err(failed("remove", path)))
}

/// Gives the file at `path` the content `text`, whole or not at all.
pub fn replace_file(path: &Path, text: &str) -> Result<(), Diagnostic> {
    Staged::new(path, text)
        .map_err(failed("write", path))?
        .commit()
}

/// The file that `path` was to replace, if it is named like a temporary file: `TARGET.PROCESS.tmp`.
pub(super) fn target_of_temporary(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?.strip_suffix(".tmp")?;
    let (target, process) = name.rsplit_once('.')?;
    process.parse::<u32>().ok()?;
    Some(path.with_file_name(target))
}

/// A new text beside the file that it will replace.
struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, text: &str) -> io::Result<Self> {
        // A link stays a link.
        let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(target.parent().unwrap_or(Path::new("")))?;
        let temporary = target.with_added_extension(format!("{}.tmp", std::process::id()));
        // Whatever has this name is removed, and not written through, since it may be a link.
        fs::remove_file(&temporary).ok();
        let mut file = File::create_new(&temporary)?;
        let staged = Self { temporary, target };
        file.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&staged.target) {
            file.set_permissions(old.permissions())?;
        }
        Ok(staged)
    }

    fn has_temporary(&self, path: &Path) -> bool {
        self.temporary.file_name() == path.file_name()
    }

    fn commit(&self) -> Result<(), Diagnostic> {
        fs::rename(&self.temporary, &self.target).map_err(failed("write", &self.target))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After the renaming there is nothing to remove.
        fs::remove_file(&self.temporary).ok();
    }
}
