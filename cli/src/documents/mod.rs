//! Finds and reads the user's documents.

mod contents;
mod search;

use std::path::{Path, PathBuf};

use schemabind::documents::{Syntax, YamlVersion, each_document};
use schemabind::private::Binding;
use schemabind::{Contract, Value};

pub use self::contents::{Contents, STANDARD_INPUT, syntax_of};
pub use self::search::{EXTENSIONS, Inputs, find, find_listed};
use crate::outcome::Failure;

/// A document, and what messages call it.
pub type Named = (String, Value);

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
    let contents = Contents::of_file(file, bytes);
    let mut documents = Vec::new();
    let binding = Binding {
        yaml,
        ..Value::BINDING
    };
    each_document(contents.text(), contents.syntax, &binding, &mut |root| {
        documents.push(root.and_then(|root| Ok((root.first_line(), root.document()?))));
    });
    let has_lines = contents.syntax == Syntax::JsonLines || documents.len() > 1;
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
