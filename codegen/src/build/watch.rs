//! Tells cargo when to run the build script again.

use std::io;
use std::path::{Path, PathBuf};

use crate::output::failed;
use schemabind_model::report::{Diagnostic, Report, printable};

pub(super) fn inputs(report: &Report, out_dir: &Path) -> Result<(), Diagnostic> {
    let awaited = stand_ins(&report.absent_files, out_dir).map_err(failed("write to", out_dir))?;
    for path in report
        .files_read()
        .chain(awaited.iter().map(PathBuf::as_path))
    {
        println!(
            "cargo::rerun-if-changed={}",
            printable(&path.to_string_lossy())
        );
    }
    Ok(())
}

/// Paths that change when one of `absent` appears; to cargo, a missing file changes all the time.
///
/// In a watched folder, cargo follows links and skips those that dangle. Once a link leads
/// somewhere it counts with its own time, which is after the start of this run.
#[cfg(unix)]
fn stand_ins(absent: &[PathBuf], out_dir: &Path) -> io::Result<Vec<PathBuf>> {
    use std::fs;
    use std::time::{Duration, UNIX_EPOCH};

    let folder = out_dir.join("schemabind-awaited");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    if absent.is_empty() {
        return Ok(Vec::new());
    }
    fs::create_dir(&folder)?;
    for (index, path) in absent.iter().enumerate() {
        std::os::unix::fs::symlink(std::path::absolute(path)?, folder.join(index.to_string()))?;
    }
    // The folder's own time counts too.
    fs::File::open(&folder)?.set_modified(UNIX_EPOCH + Duration::from_secs(1))?;
    Ok(vec![folder])
}

/// Paths that change when one of `absent` appears. Links need privileges here, so these are the
/// files' folders, apart from any that the build itself writes to.
#[cfg(not(unix))]
fn stand_ins(absent: &[PathBuf], out_dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for path in absent {
        folders.extend(std::path::absolute(path)?.parent().map(Path::to_owned));
    }
    folders.retain(|folder| !out_dir.starts_with(folder));
    Ok(folders)
}
