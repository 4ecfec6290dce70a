//! Seeded documents for a schema: valid ones, and ones that only just miss.

mod focus;
mod perturb;
mod probe;
mod sampling;

use schemabind::Value;

pub(crate) use sampling::Sampling;

use crate::document::as_document;
use crate::{Schema, on_large_stack};

/// A document, and what it was made to show.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The document.
    pub document: Value,
    /// Whether the schema and its rules accept it.
    pub valid: bool,
    /// The keyword or rule at whose edge it stands, and its place in the schema.
    pub about: String,
}

/// Makes documents for a schema. The same seed gives the same documents.
///
/// Valid documents keep every rule that needs neither a context nor a Rust function.
/// The `jsonschema` crate confirms every label. A file of definitions has no documents until
/// [`Schema::at`] chooses one.
#[derive(Clone)]
pub struct Sampler {
    pub(crate) schema: Schema,
    pub(crate) seed: u64,
    examples: Vec<Value>,
    whole_floats: bool,
    /// How many samplers share the steps that are set aside for hard documents.
    pub(crate) sharing: usize,
}

impl Sampler {
    /// A sampler with the seed 0, which starts from the schema's own `examples` too.
    pub fn new(schema: &Schema) -> Self {
        let written = schema
            .root_entry()
            .and_then(|it| schema.graph[it.node].source.get("examples"));
        let written = written.and_then(|list| list.as_array()).unwrap_or_default();
        Self {
            schema: schema.clone(),
            seed: 0,
            examples: written
                .iter()
                .map(|example| as_document(&example.to_value()))
                .collect(),
            whole_floats: false,
            sharing: 1,
        }
    }

    /// Chooses other documents.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds documents to start from: values of `schemabind` or of `serde_json`. Those that are valid
    /// are varied, a value at a time.
    #[must_use]
    pub fn examples(mut self, examples: impl IntoIterator<Item = impl TryInto<Value>>) -> Self {
        // What cannot be converted is past the limits on documents, and so is not valid.
        self.examples
            .extend(examples.into_iter().filter_map(|it| it.try_into().ok()));
        self
    }

    /// Whether some integers are written like `2.0`. They are not, unless this says so.
    #[must_use]
    pub fn whole_floats(self, whole_floats: bool) -> Self {
        Self {
            whole_floats,
            ..self
        }
    }

    /// How many of its examples the schema refuses, rules aside. No document is made from those.
    pub fn refused_examples(&self) -> usize {
        let Some(entry) = self
            .schema
            .root_entry()
            .filter(|_| !self.examples.is_empty())
        else {
            return 0;
        };
        self.examples.len() - on_large_stack(|| Sampling::new(self, entry).examples.len())
    }

    /// Up to `count` different valid documents, at random.
    pub fn valid(&self, count: usize) -> Vec<Value> {
        let samples = self.confirmed(|sampling| sampling.random(count));
        samples.into_iter().map(|sample| sample.document).collect()
    }

    /// Up to `count` valid documents at the edge of a keyword: each bound met exactly, each listed
    /// value, each property and each branch.
    pub fn edges(&self, count: usize) -> Vec<Sample> {
        self.confirmed(|sampling| sampling.edges(count))
    }

    /// Up to `count` invalid documents, each of which one keyword or one rule refuses.
    pub fn near_misses(&self, count: usize) -> Vec<Sample> {
        self.confirmed(|sampling| sampling.near_misses(count))
    }

    fn confirmed(&self, make: impl FnOnce(&mut Sampling) -> Vec<Sample> + Send) -> Vec<Sample> {
        let Some(entry) = self.schema.root_entry() else {
            return Vec::new();
        };
        on_large_stack(|| {
            let mut sampling = Sampling::new(self, entry);
            let mut samples = make(&mut sampling);
            samples.retain(|Sample { document, .. }| {
                (self.schema).judge_agrees(entry, document, sampling.fits(document))
            });
            samples
        })
    }
}
