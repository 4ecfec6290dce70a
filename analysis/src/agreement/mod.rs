//! Tests a reader and writer of documents against a schema.

mod outcome;
mod round_trips;
mod route;

use std::sync::OnceLock;

use schemabind::{Contract, Value};
use schemabind_model::report::printable;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use outcome::{Disagreement, Tally};
pub use round_trips::{RoundTrips, Subject};
use route::{Demands, Mismatch, Oracle, Route};

use crate::document::{all_numbers, size};
use crate::numbers::LARGEST_SAFE;
use crate::sample::{Sample, Sampling};
use crate::shrink::shrink;
use crate::text::shortened;
use crate::{Sampler, on_large_stack};

const DOCUMENTS: usize = 200;
const LEAST_VALID: usize = 10;
/// For each random document, at most so many stand at the edge of a keyword, on either side.
const PROBES_EACH: usize = 10;
/// What a type says or writes is cut after so many characters.
const LONGEST_DETAILS: usize = 2000;

type Filter = Box<dyn Fn(&serde_json::Value) -> bool + Send + Sync>;

/// A test that a type accepts exactly the documents that a schema and its rules accept, and
/// writes each back as the same JSON value. The `jsonschema` crate is the judge.
///
/// The documents are made once, so one value can test several types.
pub struct Agreement {
    sampler: Sampler,
    documents: usize,
    least_valid: Option<usize>,
    ignored: Vec<Filter>,
    demands: Demands,
    samples: OnceLock<Vec<Sample>>,
}

impl Agreement {
    /// A test on the documents of `sampler`.
    pub fn new(sampler: Sampler) -> Self {
        Self {
            sampler,
            documents: DOCUMENTS,
            least_valid: None,
            ignored: Vec::new(),
            demands: Demands::default(),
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
        self.run(&Route::of_contract::<T>())
    }

    /// Tests any serde type.
    ///
    /// # Errors
    ///
    /// The first disagreement, or that there were too few valid documents.
    pub fn serde<T: Serialize + DeserializeOwned>(&self) -> Result<Tally, Disagreement> {
        self.run(&[Route::serde::<T>()])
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
        self.run(&[Route::function(round_trip)])
    }

    fn run(&self, routes: &[Route]) -> Result<Tally, Disagreement> {
        on_large_stack(|| {
            let mut oracle = Oracle::new(&self.sampler, self.demands)?;
            let samples = self.samples.get_or_init(|| self.make(&mut oracle.sampling));
            let mut valid = Vec::new();
            let mut invalid = 0;
            for sample in samples.iter().filter(|it| !self.is_ignored(&it.document)) {
                match self.try_routes(routes, &mut oracle, sample)? {
                    Some(true) => valid.push(&sample.document),
                    Some(false) => invalid += 1,
                    None => {}
                }
            }
            self.demand_enough(&valid, &mut oracle.sampling)?;
            let valid = valid.len();
            Ok(Tally { valid, invalid })
        })
    }

    /// Whether all routes rightly accept a sample. `None` if none of them can carry it.
    fn try_routes(
        &self,
        routes: &[Route],
        oracle: &mut Oracle,
        sample: &Sample,
    ) -> Result<Option<bool>, Disagreement> {
        let mut all_accept = None;
        for route in routes.iter().filter(|it| it.carries(&sample.document)) {
            let accepts = (oracle.check(route, &sample.document))
                .map_err(|mismatch| self.disagreement(route, oracle, sample, mismatch))?;
            *all_accept.get_or_insert(true) &= accepts;
        }
        Ok(all_accept)
    }

    /// A test that has seen hardly any valid document shows nothing, and must not pass.
    fn demand_enough(&self, valid: &[&Value], sampling: &mut Sampling) -> Result<(), String> {
        let count = valid.len();
        let least = self.least_valid.unwrap_or(LEAST_VALID);
        if count >= least || self.least_valid.is_none() && sampling.are_all(valid) {
            return Ok(());
        }
        Err(format!(
            "only {count} valid documents were tested, and {least} are wanted: give the sampler examples to start from"
        ))
    }

    fn make(&self, sampling: &mut Sampling) -> Vec<Sample> {
        let probes = self.documents.saturating_mul(PROBES_EACH);
        let mut samples = sampling.given();
        // A type may refuse a valid integer that is too large for its field.
        let fits_any_field = |it: &Sample| {
            let mut numbers = all_numbers(&it.document).into_iter();
            numbers.all(|number| number.as_f64().abs() <= LARGEST_SAFE as f64)
        };
        samples.extend(sampling.edges(probes).into_iter().filter(fits_any_field));
        let random = sampling.random(self.documents);
        let documents: Vec<_> = random.iter().map(|it| it.document.clone()).collect();
        samples.extend(random);
        if self.demands.evaluable_rules {
            samples.extend(sampling.before_rules(self.documents));
        }
        samples.extend(sampling.near_misses(probes));
        samples.extend(sampling.perturbations(&documents, self.documents));
        // Small documents are quick to try, and a failure on one needs little shrinking.
        samples.sort_by_cached_key(|sample| size(&sample.document));
        samples
    }

    fn is_ignored(&self, document: &Value) -> bool {
        self.ignored.iter().any(|known| known(&document.into()))
    }

    /// Shrinks a sample for as long as the route goes wrong on it in the same way.
    fn disagreement(
        &self,
        route: &Route,
        oracle: &mut Oracle,
        sample: &Sample,
        mut mismatch: Mismatch,
    ) -> Disagreement {
        let document = shrink(sample.document.clone(), |smaller| {
            match oracle.check(route, smaller) {
                Err(found) if found.what == mismatch.what && !self.is_ignored(smaller) => {
                    mismatch = found;
                    true
                }
                _ => false,
            }
        });
        let details = printable(&shortened(mismatch.details, LONGEST_DETAILS));
        let about = printable(&sample.about);
        let seed = self.sampler.seed;
        Disagreement {
            message: format!(
                "{} {}\n  {details}\n  found from: {about} (seed {seed})",
                route.name, mismatch.what
            ),
            document: Some(document),
        }
    }
}
