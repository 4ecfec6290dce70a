//! Measures the kit on a corpus: `survey FOLDER [EVERY] [NAME]`.
//!
//! Each subfolder holds a `schema.json`, and may hold `.jsonl` files of documents. A `map.json`
//! beside them maps URI prefixes to folders. Each schema is sampled, then edited at random places
//! and compared with each edit in both directions. The documents check the verdicts "compatible".

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use schemabind_codegen::Generator;
use schemabind_model::load::{Disk, Files};
use schemabind_testkit::{Comparison, Sampler, Schema, Verdict};
use serde_json::{Value, json};

const EDITS: usize = 3;
const SAMPLES: usize = 20;

type Failure = Box<dyn std::error::Error>;

/// The disk, with another text for one file.
struct Edited<'a>(&'a Path, String);

impl Files for Edited<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path == self.0 {
            true => Ok(self.1.clone().into()),
            false => Disk.read(path),
        }
    }
}

#[derive(Default)]
struct Survey {
    counts: BTreeMap<String, usize>,
    times: Vec<Duration>,
}

fn main() -> Result<(), Failure> {
    let mut arguments = std::env::args().skip(1);
    let corpus = PathBuf::from(
        arguments
            .next()
            .ok_or("usage: survey FOLDER [EVERY] [NAME]")?,
    );
    let every = arguments.next().map_or(Ok(1), |text| text.parse())?;
    let only = arguments.next();
    let map = fs::read(corpus.join("map.json")).unwrap_or(b"{}".into());
    let map: BTreeMap<String, PathBuf> = serde_json::from_slice(&map)?;
    let mut folders: Vec<_> = fs::read_dir(&corpus)?
        .flatten()
        .map(|it| it.path())
        .collect();
    folders
        .retain(|it| it.join("schema.json").exists() && only.iter().all(|name| it.ends_with(name)));
    folders.sort();

    let mut survey = Survey::default();
    for folder in folders.iter().step_by(every) {
        let mut generator = Generator::for_schema(folder.join("schema.json"));
        for (prefix, to) in &map {
            generator = generator.map(prefix, corpus.join(to));
        }
        survey.visit(folder, &generator)?;
    }
    for (what, count) in &survey.counts {
        println!("{count:6} {what}");
    }
    survey.times.sort();
    for percent in [50, 90, 99, 100] {
        let position = survey.times.len().saturating_sub(1) * percent / 100;
        println!(
            "diff on all axes, percentile {percent}: {:.3?}",
            survey.times.get(position).ok_or("no edits")?
        );
    }
    Ok(())
}

impl Survey {
    fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    fn visit(&mut self, folder: &Path, generator: &Generator) -> Result<(), Failure> {
        let (path, name) = (
            &folder.join("schema.json"),
            folder.file_name().unwrap_or_default().display(),
        );
        self.count("schemas");
        let schema = Schema::load(generator, &Disk)?;
        match Sampler::new(&schema).valid(SAMPLES).len() {
            0 => println!("{name}: no valid document"),
            SAMPLES => self.count(format!("schemas with {SAMPLES} valid documents")),
            _ => self.count("schemas with fewer valid documents"),
        }
        let texts = ["real", "valid", "invalid"]
            .map(|it| fs::read_to_string(folder.join(format!("{it}.jsonl"))));
        let lines = texts
            .iter()
            .flatten()
            .flat_map(|text| text.lines().take(100));
        let stored: Vec<_> = lines
            .flat_map(serde_json::from_str)
            .map(|it| (String::new(), it))
            .collect();

        let original: Value = serde_json::from_slice(&fs::read(path)?)?;
        let mut random = fastrand::Rng::with_seed(original.to_string().len() as u64);
        for (edit, edited) in (0..100)
            .filter_map(|_| edited(&original, &mut random))
            .take(EDITS)
        {
            for pair in [[&original, &edited], [&edited, &original]] {
                let files = pair.map(|it| Edited(path, it.to_string()));
                let start = Instant::now();
                let [Ok(old), Ok(new)] = files.map(|files| Schema::load(generator, &files)) else {
                    continue;
                };
                let comparison = Comparison::new(&old, &new);
                let findings = comparison.documents();
                std::hint::black_box((comparison.rules(), comparison.api()));
                self.times.push(start.elapsed());
                let verdict = findings
                    .iter()
                    .map(|it| it.verdict)
                    .min()
                    .unwrap_or(Verdict::Compatible);
                self.count(format!("comparisons {verdict}"));
                let is_wrong =
                    verdict == Verdict::Compatible && !comparison.replay(&stored).0.is_empty();
                if is_wrong {
                    self.count("comparisons WRONG");
                }
                let undecided = findings.iter().find(|it| it.verdict == Verdict::Undecided);
                if is_wrong || undecided.is_some() || start.elapsed().as_secs() >= 3 {
                    let (way, note) = (
                        if pair[0] == &original {
                            "made"
                        } else {
                            "undone"
                        },
                        undecided.map_or("", |it| &it.message),
                    );
                    println!(
                        "{name}: {edit} {way}: {verdict} in {:.1?} {note}",
                        start.elapsed()
                    );
                }
            }
        }
        Ok(())
    }
}

/// The pointers of the objects that look like subschemas with a `type`, `enum` or union.
fn subschemas(value: &Value, pointer: &str, found: &mut Vec<String>) {
    if value["type"].is_string()
        || ["enum", "anyOf", "oneOf"]
            .iter()
            .any(|key| value[key].is_array())
    {
        found.push(pointer.to_owned());
    }
    for (position, item) in value.as_array().into_iter().flatten().enumerate() {
        subschemas(item, &format!("{pointer}/{position}"), found);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        if !matches!(key.as_str(), "default" | "examples" | "const" | "enum") {
            subschemas(
                member,
                &schemabind_model::load::pointer_to(pointer, key),
                found,
            );
        }
    }
}

/// The schema with one keyword added or narrowed, and which that is.
fn edited(schema: &Value, random: &mut fastrand::Rng) -> Option<(String, Value)> {
    let (mut edited, mut places) = (schema.clone(), Vec::new());
    subschemas(schema, "", &mut places);
    let place = random.choice(places)?;
    let node = edited.pointer_mut(&place)?;
    let shortened = |key: &'static str| {
        Some((
            key,
            node[key].as_array().filter(|it| it.len() > 1)?[1..].into(),
        ))
    };
    let name = node["properties"]
        .as_object()
        .and_then(|all| all.keys().nth(random.usize(..=all.len())));
    let mut edits: Vec<(_, Value)> = match node["type"].as_str() {
        Some("string") => vec![
            ("maxLength", json!(5)),
            ("minLength", json!(2)),
            ("pattern", json!("^[a-z]+$")),
        ],
        Some("array") => vec![
            ("maxItems", json!(1)),
            ("minItems", json!(1)),
            ("uniqueItems", json!(true)),
        ],
        Some("integer" | "number") => vec![("maximum", json!(3)), ("multipleOf", json!(2))],
        Some("boolean") => vec![("enum", json!([true]))],
        Some("object") => vec![
            ("additionalProperties", json!(false)),
            ("maxProperties", json!(2)),
        ],
        _ => Vec::new(),
    };
    edits.extend(name.map(|name| ("required", json!([name]))));
    edits.extend(["enum", "anyOf", "oneOf"].into_iter().filter_map(shortened));
    let (keyword, value) = random.choice(edits)?;
    node[keyword] = value;
    (edited != *schema).then(|| (format!("`{keyword}` at #{place}"), edited))
}
