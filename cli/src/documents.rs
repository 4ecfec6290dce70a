//! Finds and reads the user's documents.

use std::path::{Path, PathBuf};

use schemabind::private::Binding;
use schemabind::syntax::{Syntax, YamlVersion, each_document};
use schemabind::{Contract, Value};
use walkdir::WalkDir;

use crate::outcome::Failure;

/// What [`find`] looks for, as messages say it.
pub const EXTENSIONS: &str = ".json, .jsonl, .ndjson, .yaml, .yml and .toml files";

/// A document, and what messages call it.
pub type Named = (String, Value);

/// The format of a file. One without a known extension is JSON.
pub fn syntax_of(file: &Path) -> Syntax {
    Syntax::of(file).unwrap_or(Syntax::Json)
}

/// The files of documents at any depth in a folder, in order. Any other path is itself such a file.
///
/// What cannot be read is listed too, so that reading it reports the cause and hides no other file.
pub fn find(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let entries = WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let files = entries
        .filter_entry(|entry| entry.file_name() != ".git")
        .filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) => Syntax::of(entry.path()).map(|_| entry.into_path()),
            // A link to a folder above it leads to nothing new.
            Err(error) if error.loop_ancestor().is_some() => None,
            Err(error) => error
                .path()
                .filter(|path| path.is_dir() || Syntax::of(path).is_some())
                .map(Path::to_owned),
        });
    files.collect()
}

/// The documents in `paths`, each of which must have one.
pub fn read_all(paths: &[PathBuf], yaml: YamlVersion) -> Result<Vec<Named>, Failure> {
    let mut documents = Vec::new();
    for path in paths {
        let before = documents.len();
        for file in find(path) {
            documents.extend(read(&file, yaml)?);
        }
        if documents.len() == before {
            let place = path.display();
            return Err(Failure::new(format!(
                "there is no document in {place}: expected {EXTENSIONS}"
            )));
        }
    }
    Ok(documents)
}

/// The documents in a file. Where it can hold several, each is named with its line.
pub fn read(file: &Path, yaml: YamlVersion) -> Result<Vec<Named>, Failure> {
    let name = file.display();
    let bytes = std::fs::read(file)
        .map_err(|cause| Failure::new(format!("cannot read {name}: {cause}")))?;
    let syntax = syntax_of(file);
    let mut documents = Vec::new();
    let binding = Binding {
        yaml,
        ..Value::BINDING
    };
    each_document(&bytes, syntax, &binding, &mut |root| {
        documents.push(root.and_then(|root| Ok((root.first_line(), root.document()?))));
    });
    let has_lines = syntax == Syntax::JsonLines || documents.len() > 1;
    let named = documents.into_iter().map(|document| match document {
        Ok((line, value)) if has_lines => Ok((format!("{name}:{line}"), value)),
        Ok((_, value)) => Ok((name.to_string(), value)),
        Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
    });
    named.collect()
}

/// The document in a file that must hold exactly one.
pub fn read_one(file: &Path, yaml: YamlVersion) -> Result<Value, Failure> {
    let documents = read(file, yaml)?;
    let count = documents.len();
    let too_many = |_| {
        Failure::new(format!(
            "{} must hold one document, and has {count}",
            file.display()
        ))
    };
    let [(_, only)] = documents.try_into().map_err(too_many)?;
    Ok(only)
}
