//! Reading, checking and writing real documents.
//!
//! The peers are the validator of `corvus-json-schema`, which checks text in place, and plain
//! derives under the faster of serde_json and sonic-rs.

use std::hint::black_box;

use corvus_json_schema::Validator;
use schemabind::Contract;
use schemabind_bench::{Outcome, Table, race};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::case::{Case, indented, passes, validator};

pub const VALIDATOR: &str = "validator";
pub const DERIVES: &str = "derives";
pub const CHECKED: &str = "validator + derives";

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    for case in cases {
        if let Some(texts) = case.shared_documents()? {
            (case.measure_speed)(case, &texts, table)?;
        }
    }
    Ok(())
}

pub fn measure_speed<Ours, Plain>(case: &Case, texts: &[String], table: &mut Table) -> Outcome
where
    Ours: Contract + DeserializeOwned,
    Plain: Serialize + DeserializeOwned,
{
    let validator = validator(&case.schema_text()?)?;
    let mut add = |ours, peer| table.add(case.input(), ours, peer);

    let times = Reading::time::<Ours, Plain>(texts, &validator);
    add(("`from_json`", times.from_json), (CHECKED, times.checked()));
    add(("`from_json`", times.from_json), (DERIVES, times.derives()));
    add(
        ("`serde_json::from_str`", times.through_serde),
        (
            "validator + derives under serde_json",
            times.validator + times.serde_json,
        ),
    );
    add(
        ("`check_json`", times.check_json),
        (VALIDATOR, times.validator),
    );

    let [ours, peer] = time_writing::<Ours, Plain>(texts, &validator)?;
    add(("`to_json`", ours), (CHECKED, peer));

    let texts = texts
        .iter()
        .map(|text| indented(text))
        .collect::<Outcome<Vec<_>>>()?;
    let times = Reading::time::<Ours, Plain>(&texts, &validator);
    add(
        ("`from_json`, indented", times.from_json),
        (CHECKED, times.checked()),
    );
    add(
        ("`check_json`, indented", times.check_json),
        (VALIDATOR, times.validator),
    );
    Ok(())
}

/// The seconds of each way to read some documents.
pub struct Reading {
    pub from_json: f64,
    pub check_json: f64,
    pub through_serde: f64,
    pub validator: f64,
    pub serde_json: f64,
    sonic: f64,
}

impl Reading {
    pub fn time<Ours, Plain>(texts: &[String], validator: &Validator) -> Self
    where
        Ours: Contract + DeserializeOwned,
        Plain: DeserializeOwned,
    {
        let text = |index: usize| black_box(texts[index].as_str());
        let [
            from_json,
            through_serde,
            check_json,
            validator,
            serde_json,
            sonic,
        ] = race(
            texts.len(),
            [
                &|index| black_box(Ours::from_json(text(index))).is_ok(),
                &|index| black_box(serde_json::from_str::<Ours>(text(index))).is_ok(),
                &|index| Ours::check_json(text(index)).is_ok(),
                &|index| passes(validator, text(index)),
                &|index| black_box(serde_json::from_str::<Plain>(text(index))).is_ok(),
                &|index| black_box(sonic_rs::from_str::<Plain>(text(index))).is_ok(),
            ],
        );
        Self {
            from_json,
            check_json,
            through_serde,
            validator,
            serde_json,
            sonic,
        }
    }

    pub fn derives(&self) -> f64 {
        self.serde_json.min(self.sonic)
    }

    pub fn checked(&self) -> f64 {
        self.validator + self.derives()
    }
}

/// The seconds of `to_json`, and of writing the derives and then validating that text.
pub fn time_writing<Ours, Plain>(texts: &[String], validator: &Validator) -> Outcome<[f64; 2]>
where
    Ours: Contract,
    Plain: Serialize + DeserializeOwned,
{
    let mut ours = Vec::new();
    let mut plain = Vec::new();
    let mut written = Vec::new();
    // One loop for each, so that each contender's values lie together in memory.
    for text in texts {
        ours.push(Ours::from_json(text)?);
    }
    for text in texts {
        plain.push(serde_json::from_str::<Plain>(text)?);
    }
    for value in &plain {
        written.push(serde_json::to_string(value)?);
    }
    let [to_json, serde_json, sonic, validating] = race(
        texts.len(),
        [
            &|index| black_box(ours[index].to_json()).is_ok(),
            &|index| black_box(serde_json::to_string(&plain[index])).is_ok(),
            &|index| black_box(sonic_rs::to_string(&plain[index])).is_ok(),
            // What the derives have dropped may have been required, so any verdict will do.
            &|index| validator.validate_json(black_box(&written[index])).is_ok(),
        ],
    );
    Ok([to_json, serde_json.min(sonic) + validating])
}
