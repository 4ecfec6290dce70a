//! The state of a sampler while it makes documents, and the random ones among them.

use foldhash::HashSet;
use schemabind::Value;

use super::{Sample, Sampler};
use crate::document::all_numbers;
use crate::encoding::{Encoding, Form, Site};
use crate::logic::Formula;
use crate::rules::{Breach, RuleRef, Rules, Start};
use crate::schema::Entry;
use crate::shrink::shrink;

/// The most steps for one document.
pub const FUEL: usize = 1_000_000;
/// The steps for each document that is asked for, on average.
const FUEL_EACH: usize = 50_000;
/// A random document has about as many optional parts as one of these numbers.
const SIZES: [usize; 6] = [4, 10, 20, 20, 40, 80];
/// After so many tries in a row that gave nothing new, the search for random documents ends.
const MOST_MISSES: usize = 100;
/// After so many, the solver is asked once for its simplest document, with more fuel.
const MISSES_BEFORE_SIMPLEST: usize = 3;

/// How many integers in a document are written like `2.0`.
pub fn whole_floats(document: &Value) -> usize {
    let numbers = all_numbers(document).into_iter();
    numbers
        .filter(|it| it.is_integer() && !it.is_integer_literal())
        .count()
}

pub struct Sampling<'s> {
    sampler: &'s Sampler,
    pub(super) encoding: Encoding<'s>,
    pub(super) root: Site,
    /// The documents that the schema accepts, rules aside.
    formula: Formula,
    pub(super) rules: Rules<'s>,
    /// The examples that satisfy the formula.
    pub(super) examples: Vec<Value>,
    /// The documents so far, each with its [`whole_floats`], which equality does not see.
    seen: HashSet<(Value, usize)>,
}

impl<'s> Sampling<'s> {
    pub fn new(sampler: &'s Sampler, entry: &'s Entry) -> Self {
        let schema = &sampler.schema;
        let mut encoding = Encoding::of_graph(&schema.graph, sampler.seed);
        encoding.solver.whole_floats = sampler.whole_floats;
        let root = Site::in_only_graph(entry.node);
        let formula = encoding.formula(root, Form::Original);
        let mut examples = sampler.examples.clone();
        examples.retain(|example| encoding.logic().holds(formula, example));
        Self {
            rules: Rules::new(schema, entry, root),
            seen: HashSet::default(),
            encoding,
            root,
            formula,
            examples,
            sampler,
        }
    }

    /// Whether the schema, without its rules, accepts a document.
    pub fn fits(&self, document: &Value) -> bool {
        self.encoding.solver.logic.holds(self.formula, document)
    }

    /// Whether the schema fills defaults in, and then accepts a document with its rules.
    pub fn is_valid_with_defaults(&self, document: &Value) -> bool {
        self.sampler.schema.fills_defaults && self.first_breach(document).is_none()
    }

    /// The first rule or limit that a fitting document breaks.
    pub fn first_breach(&self, document: &Value) -> Option<Breach> {
        self.rules.breaches(document).into_iter().next()
    }

    /// The ids of the `function` rules that may apply to a fitting document.
    pub fn function_rules(&mut self, document: &Value) -> Vec<&'s str> {
        self.rules.functions(&mut self.encoding, document)
    }

    /// Whether there are `documents`, and the schema provably accepts no other.
    pub fn are_all(&mut self, documents: &[&Value]) -> bool {
        let known = self.encoding.logic().among(documents.iter().copied());
        let another = self.encoding.logic().all([self.formula, !known]);
        !documents.is_empty() && self.encoding.solver.refutes(another, FUEL)
    }

    pub(super) fn has_seen(&self, document: &Value) -> bool {
        self.seen
            .contains(&(document.clone(), whole_floats(document)))
    }

    /// A sample, if the document is new and is as `valid` says.
    pub(super) fn sample(
        &mut self,
        document: Value,
        valid: bool,
        about: impl FnOnce() -> String,
    ) -> Option<Sample> {
        // Formulas know nothing of the nulls that a CRD drops, so no sample has one.
        let document = self.rules.without_nulls(document);
        // A default may mend a document that does not fit, and the breaches then hold the whole verdict.
        let may_fit = self.sampler.schema.fills_defaults || self.fits(&document);
        let is_valid = may_fit && self.first_breach(&document).is_none();
        let is_wanted = is_valid == valid
            && self
                .seen
                .insert((document.clone(), whole_floats(&document)));
        is_wanted.then(|| Sample {
            document,
            valid,
            about: about(),
        })
    }

    /// When to stop the work for `count` documents.
    pub(super) fn deadline(&self, count: usize) -> usize {
        let allowance = count
            .saturating_mul(FUEL_EACH)
            .saturating_add(8 * FUEL / self.sampler.sharing);
        self.encoding.solver.spent().saturating_add(allowance)
    }

    /// The user's examples, whatever their verdict.
    pub fn given(&mut self) -> Vec<Sample> {
        let mut samples = Vec::new();
        for example in &self.sampler.examples {
            for valid in [true, false] {
                samples.extend(self.sample(example.clone(), valid, || "an example".to_owned()));
            }
        }
        samples
    }

    /// Up to `count` valid documents.
    pub fn random(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        let mut misses = 0;
        let deadline = self.deadline(count);
        while samples.len() < count
            && misses < MOST_MISSES
            && self.encoding.solver.spent() < deadline
        {
            let sample = self.random_sample(misses);
            misses = if sample.is_some() { 0 } else { misses + 1 };
            samples.extend(sample);
        }
        samples
    }

    /// Up to `count` random documents that the schema accepts and a rule refuses. The first are the simplest.
    pub fn before_rules(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        let count = if self.rules.all.is_empty() { 0 } else { count };
        for size in 0..count {
            let document = self.encoding.solver.vary(self.formula, size);
            let about = || "a random document".to_owned();
            samples.extend(document.and_then(|it| self.sample(it, false, about)));
        }
        samples
    }

    /// Why one of the user's rules cannot be evaluated on a fitting document, if that is so.
    pub fn rule_failure(&self, document: &Value) -> Option<String> {
        let mut breaches = self.rules.breaches(document).into_iter();
        breaches.find_map(|it| Some(format!("the rule {}: {}", it.name, it.failure?)))
    }

    /// Half of them are variations of an example, if there are any.
    fn random_sample(&mut self, misses: usize) -> Option<Sample> {
        let solver = &mut self.encoding.solver;
        let size = SIZES[solver.random.usize(..SIZES.len())];
        let example = solver.random.choice(&self.examples);
        let document = match example.filter(|_| solver.random.bool()).cloned() {
            Some(example) => self.perturbed(&example, true)?,
            None if misses == MISSES_BEFORE_SIMPLEST => solver.ask(self.formula, 4 * FUEL).ok()?,
            None => solver.vary(self.formula, size)?,
        };
        let document = self
            .rules
            .repaired(&mut self.encoding, Form::Original, document);
        self.sample(document, true, || "a random document".to_owned())
    }

    /// Up to `count` invalid documents. A quarter may miss a rule, half of the rest an example,
    /// and all others a keyword.
    pub fn near_misses(&mut self, count: usize) -> Vec<Sample> {
        let mut rules = self.rules.all.clone();
        rules.retain(|rule| self.rules.can_break(*rule));
        rules.truncate(count.div_ceil(4));
        let mut samples: Vec<_> = rules
            .into_iter()
            .filter_map(|it| self.rule_miss(it))
            .collect();
        let examples = self.examples.clone();
        samples.extend(self.perturbations(&examples, (count - samples.len()) / 2));
        samples.extend(self.probed(count - samples.len(), false));
        samples
    }

    /// A document that breaks `rule` and no other.
    fn rule_miss(&mut self, rule: RuleRef) -> Option<Sample> {
        let rules = &self.rules;
        let formula = self.formula;
        let breaks_only_it = |document: &Value| {
            let breaches = rules.breaches(document);
            !breaches.is_empty() && breaches.iter().all(|it| it.rule == Some(rule))
        };
        let start = Start { formula, rules };
        let found = rules.violate(&mut self.encoding, rule, start, &|_, it| breaks_only_it(it))?;
        let document = shrink(found, |it| self.fits(it) && breaks_only_it(it));
        let place = self.encoding.graph(self.root).location(rule.node);
        let id = &rules.get(rule).id;
        self.sample(document, false, || format!("the rule `{id}` at {place}"))
    }
}
