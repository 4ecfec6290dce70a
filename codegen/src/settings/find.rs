//! Finds `schemabind.toml`, as cargo finds `Cargo.toml`.

use std::path::PathBuf;

use schemabind_model::report::Diagnostic;

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "schemabind.toml";
pub(super) const INIT_HELP: &str = "`schemabind init SCHEMA` writes one";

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
