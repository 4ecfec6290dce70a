//! Reading, checking and writing real documents.
//!
//! The peers are the validator of `corvus-json-schema`, which checks text in place, and plain
//! derives under the faster of serde_json and sonic-rs.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use corvus_json_schema::CompileOptions;
use schemabind::Contract;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Outcome;
use crate::table::Table;
use crate::timing::race;

/// Below this share of a document's text, the derives do too little to be a fair peer.
const LEAST_KEPT: f64 = 0.8;

/// Says whether it accepts a list of documents.
pub type ListReader = fn(&[u8]) -> bool;

/// One schema of the corpus.
pub struct Case {
    pub name: String,
    pub folder: &'static Path,
    /// The file with our code.
    pub ours: &'static Path,
    /// The file with the derives.
    pub plain: &'static Path,
    speed: fn(&Self, Vec<String>, &mut Table) -> Outcome,
    /// Reads a list of documents with our type, and with the derives.
    pub read_list: [ListReader; 2],
}

impl Case {
    pub fn new<Ours, Plain>(folder: &'static str, ours: &'static str, plain: &'static str) -> Self
    where
        Ours: Contract + DeserializeOwned,
        Plain: Serialize + DeserializeOwned,
    {
        let folder = Path::new(folder);
        Self {
            name: folder.file_name().unwrap_or_default().display().to_string(),
            folder,
            ours: Path::new(ours),
            plain: Path::new(plain),
            speed: speed::<Ours, Plain>,
            read_list: [
                |text| black_box(Vec::<Ours>::from_json(text)).is_ok(),
                |text| black_box(serde_json::from_slice::<Vec<Plain>>(text)).is_ok(),
            ],
        }
    }
}

pub fn measure(cases: &[Case], indent: bool, table: &mut Table) -> Outcome {
    for case in cases {
        let mut texts = lines(&case.folder.join("real.jsonl"))?;
        if indent {
            for text in &mut texts {
                *text = serde_json::to_string_pretty(&serde_json::from_str::<schemabind::Value>(
                    text,
                )?)?;
            }
        }
        (case.speed)(case, texts, table)?;
    }
    Ok(())
}

pub fn lines(file: &Path) -> Outcome<Vec<String>> {
    Ok(fs::read_to_string(file)?.lines().map(Into::into).collect())
}

fn speed<Ours, Plain>(case: &Case, mut texts: Vec<String>, table: &mut Table) -> Outcome
where
    Ours: Contract + DeserializeOwned,
    Plain: Serialize + DeserializeOwned,
{
    let schema: Value = serde_json::from_slice(&fs::read(case.folder.join("schema.json"))?)?;
    let options = CompileOptions {
        assert_format_in_legacy_drafts: true,
        ..Default::default()
    };
    let validator = corvus_json_schema::compile_with(&schema, &options)?;

    texts.retain(|text| serde_json::from_str::<Plain>(text).is_ok());
    let mut ours = Vec::new();
    let mut plain = Vec::new();
    let mut written = Vec::new();
    let mut whole_length = 0;
    for text in &texts {
        let value = Ours::from_json(text)?;
        whole_length += value.to_json()?.len();
        ours.push(value);
        let value: Plain = serde_json::from_str(text)?;
        written.push(serde_json::to_string(&value)?);
        plain.push(value);
    }
    let kept = written.concat().len() as f64 / whole_length.max(1) as f64;
    if kept < LEAST_KEPT {
        println!(
            "{} is left out: the derives keep {:.0}% of its text",
            case.name,
            kept * 100.0
        );
        return Ok(());
    }

    let text = |index: usize| black_box(texts[index].as_str());
    let [
        from_json,
        check_json,
        through_serde,
        validating,
        serde_json,
        sonic,
    ] = race(
        texts.len(),
        [
            &|index| black_box(Ours::from_json(text(index))).is_ok(),
            &|index| Ours::check_json(text(index)).is_ok(),
            &|index| black_box(serde_json::from_str::<Ours>(text(index))).is_ok(),
            &|index| matches!(validator.validate_json(text(index)), Ok(true)),
            &|index| black_box(serde_json::from_str::<Plain>(text(index))).is_ok(),
            &|index| black_box(sonic_rs::from_str::<Plain>(text(index))).is_ok(),
        ],
    );
    let derives = serde_json.min(sonic);
    let mut add = |row, peer, ours| table.add(row, &case.name, peer, ours);
    add(
        "from_json vs validator + derives",
        validating + derives,
        from_json,
    );
    add("from_json vs derives alone", derives, from_json);
    add("check_json vs validator", validating, check_json);
    add(
        "through serde_json vs validator + derives",
        validating + serde_json,
        through_serde,
    );

    let [to_json, validating, serde_json, sonic] = race(
        texts.len(),
        [
            &|index| black_box(ours[index].to_json()).is_ok(),
            // What the derives have dropped may have been required, so any verdict will do.
            &|index| validator.validate_json(black_box(&written[index])).is_ok(),
            &|index| black_box(serde_json::to_string(&plain[index])).is_ok(),
            &|index| black_box(sonic_rs::to_string(&plain[index])).is_ok(),
        ],
    );
    add(
        "to_json vs derives + validator",
        serde_json.min(sonic) + validating,
        to_json,
    );
    Ok(())
}
