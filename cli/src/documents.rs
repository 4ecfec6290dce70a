//! Reads the user's JSON documents.

use std::path::{Path, PathBuf};

use schemabind::{Contract, Value};

use crate::outcome::Failure;

/// A document, and what messages call it.
pub type Named = (String, Value);

/// The documents in `paths`: files, and the `.json` and `.jsonl` files anywhere under folders.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Named>, Failure> {
    let mut documents = Vec::new();
    for path in paths {
        let before = documents.len();
        for entry in walkdir::WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
        {
            let entry = entry.map_err(|error| Failure::new(error.to_string()))?;
            let file = entry.path();
            let name = entry.path().display();
            match file.extension().and_then(|extension| extension.to_str()) {
                _ if entry.file_type().is_dir() => {}
                Some("jsonl") => {
                    let text = read_text(file)?;
                    for (line, number) in text.lines().zip(1..).filter(|it| !it.0.trim().is_empty())
                    {
                        let name = format!("{name}:{number}");
                        documents.push((name.clone(), parse(line, &name)?));
                    }
                }
                extension if extension == Some("json") || entry.depth() == 0 => {
                    documents.push((name.to_string(), read_one(file)?));
                }
                _ => {}
            }
        }
        if documents.len() == before {
            let place = path.display();
            return Err(Failure::new(format!(
                "there is no document in {place}: expected .json or .jsonl files"
            )));
        }
    }
    Ok(documents)
}

pub fn read_one(file: &Path) -> Result<Value, Failure> {
    parse(&read_text(file)?, &file.display().to_string())
}

fn read_text(file: &Path) -> Result<String, Failure> {
    let failed = |error| Failure::new(format!("cannot read {}: {error}", file.display()));
    let text = std::fs::read_to_string(file).map_err(failed)?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn parse(text: &str, name: &str) -> Result<Value, Failure> {
    Value::from_json(text).map_err(|error| Failure::new(format!("{name} is not JSON: {error}")))
}
