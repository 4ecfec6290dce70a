//! Each format and each kind of generated type, on made-up orders in batches of three sizes.

mod derives;
mod texts;

use std::hint::black_box;
use std::io::BufRead;

use corvus_json_schema::Validator;
use schemabind::Contract;
use schemabind_bench::{Input, Outcome, Table, race};
use serde::Deserialize;
use serde_json::Value;

use crate::case::{passes, validator};
use crate::documents::{CHECKED, DERIVES, Reading, time_writing};
use crate::generated::{exact, filled, tolerant, typed};
use texts::{Flavour, batches};

const SCHEMA: &str = include_str!("../../../../schemas/orders.schema.json");
const THROUGH_VALUE: &str = "`Value` + validator + derives";

/// The name of each column, the orders in a batch, and the number of batches.
const SIZES: [(&str, usize, usize); 3] =
    [("300 B", 1, 500), ("300 kB", 1_000, 1), ("3 MB", 10_000, 1)];

/// The measurements of one column.
struct Column<'a> {
    table: &'a mut Table,
    name: &'static str,
    validator: &'a Validator,
}

pub fn measure(table: &mut Table) -> Outcome {
    let validator = &validator(SCHEMA)?;
    for (name, orders, count) in SIZES {
        let texts = |flavour| batches(flavour, orders, count);
        let usual = texts(Flavour::Usual);
        let mut column = Column {
            table,
            name,
            validator,
        };
        column.decimals(&usual, &texts(Flavour::LongPrices))?;
        column.own_types(&usual)?;
        column.tolerant(&texts(Flavour::LaterVersion))?;
        column.filled(&usual);
        column.json_lines(&usual);
        column.yaml(&usual)?;
        column.toml(&usual)?;
        column.pretty(&usual)?;
    }
    Ok(())
}

impl Column<'_> {
    fn add(&mut self, ours: (&str, f64), peer: (&str, f64)) {
        let input = Input {
            column: self.name,
            name: self.name,
        };
        self.table.add(input, ours, peer);
    }

    /// The peer rounds each price to a double, where we keep its digits.
    fn decimals(&mut self, usual: &[String], long: &[String]) -> Outcome {
        for (prices, texts) in [("prices of 4 digits", usual), ("prices of 24 digits", long)] {
            let times = Reading::time::<exact::Batch, derives::Rounding>(texts, self.validator);
            self.add(
                (&format!("`from_json`, {prices}"), times.from_json),
                (CHECKED, times.checked()),
            );
            let [ours, peer] =
                time_writing::<exact::Batch, derives::Rounding>(texts, self.validator)?;
            self.add((&format!("`to_json`, {prices}"), ours), (CHECKED, peer));
        }
        Ok(())
    }

    fn own_types(&mut self, texts: &[String]) -> Outcome {
        let times = Reading::time::<typed::Batch, derives::Typed>(texts, self.validator);
        self.add(
            ("`from_json`, with `[types]`", times.from_json),
            (CHECKED, times.checked()),
        );
        self.add(
            (
                "`serde_json::from_str`, with `[types]`",
                times.through_serde,
            ),
            (
                "validator + derives under serde_json",
                times.validator + times.serde_json,
            ),
        );
        let [ours, peer] = time_writing::<typed::Batch, derives::Typed>(texts, self.validator)?;
        self.add(("`to_json`, with `[types]`", ours), (CHECKED, peer));
        Ok(())
    }

    /// Neither side checks the schema, and both keep what they do not know.
    fn tolerant(&mut self, texts: &[String]) -> Outcome {
        let mut ours = Vec::new();
        let mut plain = Vec::new();
        for text in texts {
            ours.push(tolerant::Batch::from_json(text)?);
            plain.push(serde_json::from_str::<derives::Tolerant>(text)?);
        }
        let [
            from_json,
            serde_reads,
            sonic_reads,
            to_json,
            serde_writes,
            sonic_writes,
        ] = race(
            texts.len(),
            [
                &|index| is_ok(tolerant::Batch::from_json(&texts[index])),
                &|index| is_ok(serde_json::from_str::<derives::Tolerant>(&texts[index])),
                &|index| is_ok(sonic_rs::from_str::<derives::Tolerant>(&texts[index])),
                &|index| is_ok(ours[index].to_json()),
                &|index| is_ok(serde_json::to_string(&plain[index])),
                &|index| is_ok(sonic_rs::to_string(&plain[index])),
            ],
        );
        self.add(
            ("`from_json`, tolerant", from_json),
            (DERIVES, serde_reads.min(sonic_reads)),
        );
        self.add(
            ("`to_json`, tolerant", to_json),
            (DERIVES, serde_writes.min(sonic_writes)),
        );
        Ok(())
    }

    fn filled(&mut self, texts: &[String]) {
        let times = Reading::time::<filled::Batch, derives::Filled>(texts, self.validator);
        let ours = ("`from_json`, filled defaults", times.from_json);
        self.add(ours, (CHECKED, times.checked()));
        self.add(ours, (DERIVES, times.derives()));
    }

    /// Each batch is a record.
    fn json_lines(&mut self, texts: &[String]) {
        let stream = texts.join("\n");
        let peer = |reads: fn(&str) -> bool| {
            let mut reader = std::io::BufReader::new(stream.as_bytes());
            let mut line = String::new();
            texts.iter().all(|_| {
                line.clear();
                reader.read_line(&mut line).is_ok() && passes(self.validator, &line) && reads(&line)
            })
        };
        let [ours, serde_json, sonic] = race(
            1,
            [
                &|_| exact::Batch::from_json_lines(stream.as_bytes()).all(is_ok),
                &|_| peer(|line| is_ok(serde_json::from_str::<derives::Rounding>(line))),
                &|_| peer(|line| is_ok(sonic_rs::from_str::<derives::Rounding>(line))),
            ],
        );
        self.add(
            ("`from_json_lines`", ours),
            (CHECKED, serde_json.min(sonic)),
        );
    }

    fn yaml(&mut self, texts: &[String]) -> Outcome {
        let texts = converted(texts, serde_yaml::to_string)?;
        let [ours, serde_yaml, saphyr] = race(
            texts.len(),
            [
                &|index| is_ok(exact::Batch::from_yaml(&texts[index])),
                &|index| {
                    serde_yaml::from_str(&texts[index]).is_ok_and(|it| self.checks_and_reads(it))
                },
                &|index| from_long_yaml(&texts[index]).is_ok_and(|it| self.checks_and_reads(it)),
            ],
        );
        self.add(
            ("`from_yaml`", ours),
            (THROUGH_VALUE, serde_yaml.min(saphyr)),
        );
        Ok(())
    }

    fn toml(&mut self, texts: &[String]) -> Outcome {
        let texts = converted(texts, toml::to_string)?;
        let [ours, peer] = race(
            texts.len(),
            [
                &|index| is_ok(exact::Batch::from_toml(&texts[index])),
                &|index| toml::from_str(&texts[index]).is_ok_and(|it| self.checks_and_reads(it)),
            ],
        );
        self.add(("`from_toml`", ours), (THROUGH_VALUE, peer));
        Ok(())
    }

    /// The validator reads no text but JSON, so other formats reach it as a `Value`.
    fn checks_and_reads(&self, value: Value) -> bool {
        self.validator.is_valid(&value) && is_ok(derives::Rounding::deserialize(value))
    }

    fn pretty(&mut self, texts: &[String]) -> Outcome {
        let mut ours = Vec::new();
        let mut plain = Vec::new();
        for text in texts {
            ours.push(exact::Batch::from_json(text)?);
            plain.push(serde_json::from_str::<derives::Rounding>(text)?);
        }
        let [ours, serde_json, sonic] = race(
            texts.len(),
            [
                &|index| is_ok(ours[index].to_json_pretty()),
                &|index| {
                    serde_json::to_string_pretty(&plain[index])
                        .is_ok_and(|it| passes(self.validator, &it))
                },
                &|index| {
                    sonic_rs::to_string_pretty(&plain[index])
                        .is_ok_and(|it| passes(self.validator, &it))
                },
            ],
        );
        self.add(("`to_json_pretty`", ours), (CHECKED, serde_json.min(sonic)));
        Ok(())
    }
}

/// It keeps the compiler from dropping the work.
fn is_ok<T, E>(result: Result<T, E>) -> bool {
    black_box(result).is_ok()
}

/// JSON texts in another format.
fn converted<E: std::error::Error + 'static>(
    texts: &[String],
    write: fn(&Value) -> Result<String, E>,
) -> Outcome<Vec<String>> {
    texts
        .iter()
        .map(|text| Ok(write(&serde_json::from_str(text)?)?))
        .collect()
}

/// serde-saphyr, without the limits on size that it has by default.
fn from_long_yaml(text: &str) -> Result<Value, serde_saphyr::Error> {
    serde_saphyr::from_str_with_options(text, serde_saphyr::options! { budget: None })
}
