//! Reading files: the generator's only input.

mod json;
mod rules_file;
#[cfg(test)]
mod tests;
mod toml;
mod tree;
mod yaml;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use rules_file::graft_rules;
pub use rules_file::rules_path;
pub use schemabind::pointer::{pointer_segments, pointer_to};
pub use tree::{Json, JsonValue, Member};

use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report, Source, Span};

/// The largest schema or rules file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Where the generator finds its files.
pub trait Files: Sync {
    /// The content of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether `path` is a pipe, a socket or a device, from which a read may never return.
    fn is_special(&self, _path: &Path) -> bool {
        false
    }
}

/// The file system.
#[derive(Debug, Clone, Copy)]
pub struct Disk;

impl Files for Disk {
    fn is_special(&self, path: &Path) -> bool {
        path.metadata()
            .is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is over {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        Ok(bytes)
    }
}

/// Files in memory, by their paths.
impl<const N: usize> Files for [(&str, &str); N] {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.iter().find(|(name, _)| path == Path::new(name));
        found
            .map(|(_, text)| text.as_bytes().to_vec())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Parses the content of the file at `path`: YAML or TOML if its extension says so, or else JSON.
/// `wanted_at` is the reference that asked for it.
pub fn parse_file(
    path: &Path,
    bytes: Vec<u8>,
    wanted_at: Option<Span>,
    report: &mut Report,
) -> Result<Arc<Json>, Diagnostic> {
    let label = path.display().to_string();
    let text = String::from_utf8(bytes).map_err(|error| {
        Diagnostic::error(wanted_at, format!("{label} is not UTF-8 text: {error}"))
            .help("save it as UTF-8")
    })?;
    parse_text(
        label,
        Some(path.to_owned()),
        text.trim_start_matches('\u{feff}').to_owned(),
        report,
    )
}

pub(crate) fn parse_text(
    label: String,
    path: Option<PathBuf>,
    text: String,
    report: &mut Report,
) -> Result<Arc<Json>, Diagnostic> {
    let extension = path.as_deref().and_then(Path::extension);
    let parse = match extension.unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("yaml" | "yml") => yaml::parse,
        Some("toml") => toml::parse,
        _ => json::parse,
    };
    let id = report.add_source(Source { label, path, text });
    let text = report.source(id).text.clone();
    parse(&text, id, report)
}

fn add_member(
    members: &mut IndexMap<String, Member>,
    key: String,
    member: Member,
    report: &mut Report,
) {
    let key_span = member.key_span;
    if members.insert(key, member).is_some() {
        report.push(Diagnostic::warning(
            key_span,
            "this key is repeated; only its last value counts",
        ));
    }
}
