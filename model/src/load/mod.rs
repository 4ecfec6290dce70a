//! Reading files: the generator's only input.

mod from_events;
mod json;
#[cfg(feature = "overlays")]
pub(crate) mod overlay;
mod rules_file;
#[cfg(test)]
mod tests;
mod tree;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use rules_file::graft_rules;
pub use rules_file::{rules_path, schema_stem};
pub use schemabind_core::pointer::{pointer_segments, pointer_to};
pub use tree::{Json, JsonValue, Member};

use schemabind_core::syntax::{Syntax, YamlVersion};

use crate::feature::Feature;
use crate::front::feature_for;
use crate::maps::{IndexMap, IndexSet};
use crate::report::{Diagnostic, Report, Source, SourceId, Span};

/// The largest schema or rules file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// What a number that cannot be held should have been.
const NUMBER_IN_RANGE: &str =
    "within the range of a double, with at most 38 significant digits; quote it if it is text";

/// Where the generator finds its files.
pub trait Files: Sync {
    /// The content of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The paths of the files and folders directly in `folder`, in any order.
    /// Fails with [`io::ErrorKind::NotADirectory`] if that is a file.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::NotADirectory.into())
    }

    /// `path` without links, by which a search tells that it has been there.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Whether `path` is a pipe, a socket or a device, from which a read may never return.
    fn is_special(&self, _path: &Path) -> bool {
        false
    }
}

/// The file system.
#[derive(Debug, Clone, Copy)]
pub struct Disk;

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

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
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        entries_among(self.iter().map(|(name, _)| Path::new(name)), folder)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.iter().find(|(name, _)| path == Path::new(name));
        found
            .map(|(_, text)| text.as_bytes().to_vec())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// What [`Files::list`] gives for `folder` if there are only the files at `paths`.
pub fn entries_among<'p>(
    paths: impl Iterator<Item = &'p Path>,
    folder: &Path,
) -> io::Result<Vec<PathBuf>> {
    let names = paths.filter_map(|path| path.strip_prefix(folder).ok()?.components().next());
    let entries: IndexSet<_> = names.map(|name| folder.join(name)).collect();
    if entries.is_empty() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    Ok(entries.into_iter().collect())
}

/// The documents of one file. Only YAML can hold more than one.
pub(crate) struct Stream {
    source: SourceId,
    pub documents: Vec<Arc<Json>>,
}

impl Stream {
    /// The one document.
    pub fn single(self) -> Result<Arc<Json>, Diagnostic> {
        match &self.documents[..] {
            [] => Err(Diagnostic::error(
                self.source.span(0..0),
                "the file is empty",
            )),
            [only] => Ok(only.clone()),
            [_, second, ..] => Err(Diagnostic::error(
                second.span,
                "the file holds more than one YAML document",
            )),
        }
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
    let tree = parse_stream(path, bytes, wanted_at, report)?.single()?;
    match tree.first_invalid() {
        Some((span, wanted)) => Err(Diagnostic::error(span, format!("this must be {wanted}"))),
        None => Ok(tree),
    }
}

/// The same for a file of schemas, which may hold several documents, and values that are invalid.
pub(crate) fn parse_stream(
    path: &Path,
    bytes: Vec<u8>,
    wanted_at: Option<Span>,
    report: &mut Report,
) -> Result<Stream, Diagnostic> {
    let label = path.display().to_string();
    let text = String::from_utf8(bytes).map_err(|error| {
        Diagnostic::error(wanted_at, format!("{label} is not UTF-8 text: {error}"))
            .help("save it as UTF-8")
    })?;
    let text = text.trim_start_matches('\u{feff}').to_owned();
    parse_text(label, Some(path.to_owned()), text, report)
}

/// Parses `text` in the syntax that `path` calls for, and keeps it in `report` under `label`.
pub(crate) fn parse_text(
    label: String,
    path: Option<PathBuf>,
    text: String,
    report: &mut Report,
) -> Result<Stream, Diagnostic> {
    let syntax = path.as_deref().and_then(Syntax::of);
    let source = report.add_source(Source {
        label,
        path,
        text: text.clone(),
    });
    let documents = match syntax {
        Some(syntax @ (Syntax::Yaml | Syntax::Toml)) => {
            let documents = from_events::parse(&text, syntax, YamlVersion::V1_2, source, report)?;
            // A CRD gets to the server through kubectl, which reads YAML 1.1.
            let is_crd = |document| feature_for(document) == Some(Feature::Kubernetes);
            if documents.iter().any(is_crd) {
                from_events::parse(&text, syntax, YamlVersion::V1_1, source, report)?
            } else {
                documents
            }
        }
        _ => vec![json::parse(&text, source, report)?],
    };
    Ok(Stream { source, documents })
}

/// Adds an entry to an object, and warns if it replaces one.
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
