//! One schema of a corpus, with the code that was generated for it.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use corvus_json_schema::{CompileOptions, Validator};
use schemabind::Contract;
use schemabind_bench::{Input, Outcome, Table, lines};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::documents;

/// Below this share of the documents' text, the derives do too little to be a fair peer.
const LEAST_KEPT: f64 = 0.8;

pub struct Case {
    pub folder: &'static Path,
    pub ours: Code,
    pub derives: Code,
    pub measure_speed: fn(&Self, &[String], &mut Table) -> Outcome,
}

/// Our type for a schema, or the derived one.
pub struct Code {
    pub file: &'static Path,
    /// Says whether the type reads a document.
    pub reads: fn(&str) -> bool,
    /// The same for a list of documents.
    pub reads_list: fn(&str) -> bool,
    /// The length of a document that is read and written again.
    rewritten_length: fn(&str) -> Outcome<usize>,
}

impl Case {
    pub fn new<Ours, Plain>(folder: &'static str, ours: &'static str, plain: &'static str) -> Self
    where
        Ours: Contract + DeserializeOwned,
        Plain: Serialize + DeserializeOwned,
    {
        Self {
            folder: Path::new(folder),
            ours: Code {
                file: Path::new(ours),
                reads: |text| black_box(Ours::from_json(text)).is_ok(),
                reads_list: |text| black_box(Vec::<Ours>::from_json(text)).is_ok(),
                rewritten_length: |text| Ok(Ours::from_json(text)?.to_json()?.len()),
            },
            derives: Code {
                file: Path::new(plain),
                reads: |text| black_box(serde_json::from_str::<Plain>(text)).is_ok(),
                reads_list: |text| black_box(serde_json::from_str::<Vec<Plain>>(text)).is_ok(),
                rewritten_length: |text| {
                    Ok(serde_json::to_string(&serde_json::from_str::<Plain>(text)?)?.len())
                },
            },
            measure_speed: documents::measure_speed::<Ours, Plain>,
        }
    }

    /// The names of its corpus and of its folder.
    pub fn input(&self) -> Input<'static> {
        let mut names = self.folder.iter().rev().map(|name| name.to_str());
        let name = names.next().flatten().unwrap_or_default();
        let column = names.next().flatten().unwrap_or_default();
        Input { column, name }
    }

    pub fn schema_file(&self) -> PathBuf {
        self.folder.join("schema.json")
    }

    pub fn documents(&self) -> Outcome<Vec<String>> {
        lines(&self.folder.join("real.jsonl"))
    }

    /// The documents that the derives can read too, unless they drop too much of them.
    pub fn shared_documents(&self) -> Outcome<Option<Vec<String>>> {
        let mut texts = self.documents()?;
        texts.retain(|text| (self.derives.reads)(text));
        let length = |code: &Code| {
            texts
                .iter()
                .map(|text| (code.rewritten_length)(text))
                .sum::<Outcome<usize>>()
        };
        let kept = length(&self.derives)? as f64 / length(&self.ours)?.max(1) as f64;
        if kept < LEAST_KEPT {
            let name = self.input().name;
            eprintln!(
                "{name} is left out: the derives keep {:.0}% of its text",
                kept * 100.0
            );
            return Ok(None);
        }
        Ok(Some(texts))
    }

    pub fn schema_text(&self) -> Outcome<String> {
        Ok(fs::read_to_string(self.schema_file())?)
    }
}

/// The peer's validator. It checks formats in the drafts in which we do.
pub fn validator(schema: &str) -> Outcome<Validator> {
    let options = CompileOptions {
        assert_format_in_legacy_drafts: true,
        ..Default::default()
    };
    Ok(corvus_json_schema::compile_with(
        &serde_json::from_str(schema)?,
        &options,
    )?)
}

/// Whether the peer's validator accepts a document.
pub fn passes(validator: &Validator, text: &str) -> bool {
    matches!(validator.validate_json(black_box(text)), Ok(true))
}

/// A document as people save it.
pub fn indented(text: &str) -> Outcome<String> {
    Ok(schemabind::Value::from_json(text)?.to_json_pretty()?)
}
