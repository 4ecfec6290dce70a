//! Tests a reader and writer of documents against a schema.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use schemabind::Contract;
use schemabind::Value;
use schemabind_model::report::printable;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::document::{numbers, printable_json, shortened, size};
use crate::judge::Judge;
use crate::numbers::{LARGEST_SAFE, survives_rounding};
use crate::sample::{Sample, Sampling};
use crate::shrink::shrink;
use crate::{Sampler, on_large_stack};

const DOCUMENTS: usize = 200;
const LEAST_VALID: usize = 10;
/// For each random document, at most so many stand at the edge of a keyword, on either side.
const PROBES_EACH: usize = 10;

/// Reads a document and writes it again, or says why it refuses.
type RoundTrip<'a> = &'a (dyn Fn(&str) -> Result<String, String> + Sync);
type Filter = Box<dyn Fn(&serde_json::Value) -> bool + Send + Sync>;

/// One way into and out of the type under test.
struct Route<'a> {
    name: &'a str,
    round_trip: RoundTrip<'a>,
    /// Whether serde_json parses the text, and so rounds numbers before the type sees them.
    rounds: bool,
}

/// A test that a type accepts exactly the documents that a schema and its rules accept, and
/// writes each back as the same JSON value. The `jsonschema` crate is the judge.
///
/// The documents are made once, so one value can test several types.
pub struct Agreement {
    sampler: Sampler,
    documents: usize,
    least_valid: Option<usize>,
    ignored: Vec<Filter>,
    samples: OnceLock<Vec<Sample>>,
}

/// How many documents a passed test has seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Accepted and written back unchanged.
    pub valid: usize,
    /// Refused.
    pub invalid: usize,
}

/// Decisions a test failed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Disagreement {
    /// What went wrong.
    pub message: String,
    /// The smallest document found on which it goes wrong.
    pub document: Option<Value>,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        let mut document = self
            .document
            .iter()
            .map(|it| printable_json(&it.to_string()));
        document.try_for_each(|text| write!(formatter, "\n  document: {text}"))
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Disagreement {}

impl From<String> for Disagreement {
    fn from(message: String) -> Self {
        Self {
            message,
            document: None,
        }
    }
}

/// What a round trip did wrong, and the details.
struct Mismatch(&'static str, String);

impl Agreement {
    /// A test on the documents of `sampler`.
    pub fn new(sampler: Sampler) -> Self {
        Self {
            sampler,
            documents: DOCUMENTS,
            least_valid: None,
            ignored: Vec::new(),
            samples: OnceLock::new(),
        }
    }

    /// Sets the number of random documents, 200 at first. The other kinds grow with it.
    #[must_use]
    pub fn documents(self, documents: usize) -> Self {
        Self {
            documents,
            samples: OnceLock::new(),
            ..self
        }
    }

    /// Sets how many valid documents the test must see. At first that is ten, or all that the
    /// schema has if it provably has fewer, and at least one.
    #[must_use]
    pub fn least_valid(self, least: usize) -> Self {
        Self {
            least_valid: Some(least),
            ..self
        }
    }

    /// Leaves out the documents for which `known` holds: a difference that you accept.
    #[must_use]
    pub fn ignore(
        mut self,
        known: impl Fn(&serde_json::Value) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.ignored.push(Box::new(known));
        self
    }

    /// Tests a generated type: through its text methods, its `Value` methods, and serde.
    ///
    /// # Errors
    ///
    /// The first disagreement, or that there were too few valid documents.
    pub fn contract<T: Contract + Serialize + DeserializeOwned>(
        &self,
    ) -> Result<Tally, Disagreement> {
        let by_text = |text: &str| {
            T::from_json(text)
                .map_err(shown)?
                .to_json()
                .or_else(unwritten)
        };
        let by_value = |text: &str| {
            let value = serde_json::from_str::<serde_json::Value>(text).map_err(shown)?;
            let written = T::from_value(value).map_err(shown)?.to_value();
            written.map(shown).or_else(unwritten)
        };
        self.run(&[
            Route {
                name: "from_json",
                round_trip: &by_text,
                rounds: false,
            },
            Route {
                name: "from_value",
                round_trip: &by_value,
                rounds: true,
            },
            Route {
                name: "serde",
                round_trip: &by_serde::<T>,
                rounds: true,
            },
        ])
    }

    /// Tests any serde type.
    ///
    /// # Errors
    ///
    /// The first disagreement, or that there were too few valid documents.
    pub fn serde<T: Serialize + DeserializeOwned>(&self) -> Result<Tally, Disagreement> {
        self.run(&[Route {
            name: "serde",
            round_trip: &by_serde::<T>,
            rounds: true,
        }])
    }

    /// Tests a function that reads a document and writes it again, or says why it refuses.
    ///
    /// # Errors
    ///
    /// The first disagreement, or that there were too few valid documents.
    pub fn function(
        &self,
        round_trip: impl Fn(&str) -> Result<String, String> + Sync,
    ) -> Result<Tally, Disagreement> {
        self.run(&[Route {
            name: "the function",
            round_trip: &round_trip,
            rounds: false,
        }])
    }

    fn run(&self, routes: &[Route]) -> Result<Tally, Disagreement> {
        on_large_stack(|| {
            let schema = &self.sampler.schema;
            let unread = |cause| format!("the jsonschema crate cannot read the schema: {cause}");
            let entry = schema
                .entry()
                .ok_or_else(|| "the file describes no document".to_owned())?;
            let judge = schema.judge(entry).map_err(unread)?;
            let mut sampling = Sampling::new(&self.sampler, entry);
            let mut tally = Tally::default();
            let mut valid = Vec::new();
            let samples = self.samples.get_or_init(|| self.make(&mut sampling));
            for sample in samples.iter().filter(|it| self.counts(&it.document)) {
                let mut accepted = None;
                for route in routes
                    .iter()
                    .filter(|route| route.carries(&sample.document))
                {
                    let verdict = judged(route.round_trip, judge, &mut sampling, &sample.document);
                    let explain =
                        |mismatch| self.explain(route, judge, &mut sampling, sample, mismatch);
                    accepted = Some(verdict.map_err(explain)? && accepted != Some(false));
                }
                match accepted {
                    Some(true) => valid.push(&sample.document),
                    Some(false) => tally.invalid += 1,
                    None => {}
                }
            }
            tally.valid = valid.len();
            let least = self.least_valid.unwrap_or(LEAST_VALID);
            if tally.valid < least && !(self.least_valid.is_none() && sampling.are_all(&valid)) {
                return Err(format!(
                    "only {} valid documents were tested, and {least} are wanted: give the sampler examples to start from",
                    tally.valid
                )
                .into());
            }
            Ok(tally)
        })
    }

    fn make(&self, sampling: &mut Sampling) -> Vec<Sample> {
        let probes = self.documents.saturating_mul(PROBES_EACH);
        let mut samples = sampling.given();
        // A type may refuse a valid integer that is too large for its field.
        let is_usual = |it: &Sample| {
            numbers(&it.document)
                .iter()
                .all(|number| number.as_f64().abs() <= LARGEST_SAFE as f64)
        };
        samples.extend(sampling.probed(probes, true).into_iter().filter(is_usual));
        let random = sampling.random(self.documents);
        let documents: Vec<_> = random.iter().map(|it| it.document.clone()).collect();
        samples.extend(random);
        samples.extend(sampling.near_misses(probes));
        samples.extend(sampling.perturbations(&documents, self.documents, false));
        // Small documents are quick to try, and a failure on one needs little shrinking.
        samples.sort_by_cached_key(|sample| size(&sample.document));
        samples
    }

    fn counts(&self, document: &Value) -> bool {
        !self
            .ignored
            .iter()
            .any(|known| known(&document.clone().into()))
    }

    fn explain(
        &self,
        route: &Route,
        judge: &Judge,
        sampling: &mut Sampling,
        sample: &Sample,
        mut mismatch: Mismatch,
    ) -> Disagreement {
        let document = shrink(sample.document.clone(), |smaller| {
            let found = judged(route.round_trip, judge, sampling, smaller).err();
            let same = found.filter(|found| found.0 == mismatch.0 && self.counts(smaller));
            same.map(|same| mismatch = same).is_some()
        });
        let about = printable(&sample.about);
        let seed = self.sampler.seed;
        let details = printable(&shortened(mismatch.1, 2000));
        Disagreement {
            message: format!(
                "{} {}\n  {details}\n  found from: {about} (seed {seed})",
                route.name, mismatch.0
            ),
            document: Some(document),
        }
    }
}

impl Route<'_> {
    fn carries(&self, document: &Value) -> bool {
        !self.rounds || numbers(document).into_iter().all(survives_rounding)
    }
}

/// Whether the round trip accepts the document, if it is right in that.
fn judged(
    round_trip: RoundTrip,
    judge: &Judge,
    sampling: &mut Sampling,
    document: &Value,
) -> Result<bool, Mismatch> {
    let outcome = catch_unwind(AssertUnwindSafe(|| round_trip(&document.to_string())));
    let outcome = outcome.map_err(|_| Mismatch("panics", "its message is above".to_owned()))?;
    let verdict = judge.accepts(document);
    if !verdict.unwrap_or_else(|| sampling.fits(document)) {
        let objection = || match verdict.and_then(|_| judge.objection(document)) {
            Some(objection) => format!("jsonschema says: {objection}"),
            None => "the exact values of its numbers decide".to_owned(),
        };
        return outcome.map_or(Ok(false), |_| {
            Err(Mismatch("accepts an invalid document", objection()))
        });
    }
    let rule_verdict = sampling.verdict(document);
    match (outcome, rule_verdict.breaches.first().map(|it| &it.name)) {
        (Ok(_), Some(rule)) => Err(Mismatch(
            "accepts a document that breaks a rule",
            format!("the rule: {rule}"),
        )),
        (Err(_), Some(_)) => Ok(false),
        (Err(cause), None)
            if rule_verdict
                .unsure
                .iter()
                .any(|id| cause.contains(&format!("[{id} at "))) =>
        {
            Ok(false)
        }
        (Err(cause), None) => Err(Mismatch(
            "refuses a valid document",
            format!("it says: {cause}"),
        )),
        (Ok(text), None) => match Value::from_json(&text) {
            Ok(written) if written == *document => Ok(true),
            _ => Err(Mismatch(
                "does not give a document back unchanged",
                format!("it writes: {text}"),
            )),
        },
    }
}

fn by_serde<T: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
    serde_json::to_string(&serde_json::from_str::<T>(text).map_err(shown)?).or_else(unwritten)
}

fn shown(what: impl fmt::Display) -> String {
    what.to_string()
}

/// A document that was read has been accepted, so a failure to write it counts as wrong output.
fn unwritten(error: impl fmt::Display) -> Result<String, String> {
    Ok(format!("nothing, because {error}"))
}
