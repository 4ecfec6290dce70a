//! The sampler at work.

use foldhash::HashSet;
use schemabind::Value;

use super::probes::{Probe, probes};
use super::{Sample, Sampler};
use crate::document::numbers;
use crate::encoding::{Encoding, Form, Mutation, Site};
use crate::logic::Formula;
use crate::rules::{RuleVerdict, Rules};
use crate::schema::Entry;
use crate::shrink::shrink;
use crate::solve::Unsolved;

/// The work for one document, and on average for each that is asked for.
const FUEL: usize = 1_000_000;
const FUEL_EACH: usize = 50_000;
const RETRIES: usize = 4;
const ROOMS: [usize; 6] = [4, 10, 20, 20, 40, 80];

fn whole_floats(document: &Value) -> usize {
    let numbers = numbers(document).into_iter();
    numbers
        .filter(|it| it.is_integer() && !it.is_integer_literal())
        .count()
}

pub struct Sampling<'s> {
    pub(super) encoding: Encoding<'s>,
    pub(super) root: Site,
    whole: Formula,
    rules: Rules<'s>,
    /// The examples that are valid.
    examples: Vec<Value>,
    sampler: &'s Sampler,
    /// The documents so far, each with its number of integers like `2.0`, which equality does not see.
    seen: HashSet<(Value, usize)>,
}

impl<'s> Sampling<'s> {
    pub fn new(sampler: &'s Sampler, entry: &'s Entry) -> Self {
        let schema = &sampler.schema;
        let mut encoding = Encoding::new(vec![&schema.graph], sampler.seed);
        encoding.solver.whole_floats = sampler.whole_floats;
        let root = Site {
            side: 0,
            id: entry.node,
        };
        let whole = encoding.formula(root, Form::Original);
        let mut examples = sampler.examples.clone();
        examples.retain(|example| encoding.logic().holds(whole, example));
        Self {
            rules: Rules::new(schema, entry, root),
            seen: HashSet::default(),
            encoding,
            root,
            whole,
            examples,
            sampler,
        }
    }

    /// Whether the schema, without its rules, accepts a document.
    pub fn fits(&self, document: &Value) -> bool {
        self.encoding.solver.logic.holds(self.whole, document)
    }

    pub fn verdict(&mut self, document: &Value) -> RuleVerdict {
        self.rules.verdict(&mut self.encoding, document)
    }

    /// A sample, if the document is new and is as `valid` says.
    pub(super) fn sample(
        &mut self,
        document: Value,
        valid: bool,
        about: impl FnOnce() -> String,
    ) -> Option<Sample> {
        let is_valid = self.fits(&document) && self.rules.breaches(&document).is_empty();
        (is_valid == valid
            && self
                .seen
                .insert((document.clone(), whole_floats(&document))))
        .then(|| Sample {
            document,
            valid,
            about: about(),
        })
    }

    /// When to stop the work for `count` documents.
    fn deadline(&self, count: usize) -> usize {
        let allowance = count.saturating_mul(FUEL_EACH).saturating_add(8 * FUEL);
        self.encoding.solver.spent().saturating_add(allowance)
    }

    /// The user's examples, whatever their verdict.
    pub fn given(&mut self) -> Vec<Sample> {
        let mut samples = Vec::new();
        for example in self.sampler.examples.iter() {
            for valid in [true, false] {
                samples.extend(self.sample(example.clone(), valid, || "an example".to_owned()));
            }
        }
        samples
    }

    /// Whether there are `documents`, and the schema provably accepts no other.
    pub fn are_all(&mut self, documents: &[&Value]) -> bool {
        let known = self.encoding.logic().among(documents.iter().copied());
        let another = self.encoding.logic().all([self.whole, !known]);
        !documents.is_empty()
            && matches!(
                self.encoding.solver.ask(another, FUEL),
                Err(Unsolved::Conflict(_))
            )
    }

    pub fn random(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        let mut misses = 0;
        let deadline = self.deadline(count);
        while samples.len() < count && misses < 100 && self.encoding.solver.spent() < deadline {
            let random = &mut self.encoding.solver.random;
            let room = ROOMS[random.usize(..ROOMS.len())];
            let example = random
                .choice(&self.examples)
                .filter(|_| random.bool())
                .cloned();
            let document = match example {
                Some(example) => self.perturbed(&example, true),
                None if misses == 3 => self.encoding.solver.ask(self.whole, 4 * FUEL).ok(),
                None => self.encoding.solver.vary(self.whole, room),
            };
            let document =
                document.map(|it| self.rules.repaired(&mut self.encoding, Form::Original, it));
            let sample =
                document.and_then(|it| self.sample(it, true, || "a random document".to_owned()));
            misses = if sample.is_some() { 0 } else { misses + 1 };
            samples.extend(sample);
        }
        samples
    }

    pub fn near_misses(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = self.breaches(count.div_ceil(4));
        let examples = self.examples.clone();
        samples.extend(self.perturbations(&examples, (count - samples.len()) / 2, false));
        samples.extend(self.probed(count - samples.len(), false));
        samples
    }

    /// For each rule, a document that breaks it and no other.
    fn breaches(&mut self, count: usize) -> Vec<Sample> {
        let breakable = self
            .rules
            .all
            .iter()
            .filter(|rule| self.rules.can_break(**rule));
        let mut samples = Vec::new();
        for rule in breakable.take(count).copied().collect::<Vec<_>>() {
            let rules = &self.rules;
            let whole = self.whole;
            let mut alone = |_: &mut Encoding, document: &Value| {
                let breaches = rules.breaches(document);
                !breaches.is_empty() && breaches.iter().all(|it| it.rule == Some(rule))
            };
            let encoding = &mut self.encoding;
            let found = rules.violate(encoding, rule, (whole, rules), &mut alone);
            let small = found.map(|it| {
                shrink(it, |it| {
                    encoding.logic().holds(whole, it) && alone(encoding, it)
                })
            });
            let place = encoding.graph(self.root).location(rule.node);
            let id = &rules.get(rule).id;
            let about = || format!("the rule `{id}` at {place}");
            samples.extend(small.and_then(|document| self.sample(document, false, about)));
        }
        samples
    }

    /// Documents whose verdict hangs on one keyword.
    pub fn probed(&mut self, count: usize, valid: bool) -> Vec<Sample> {
        let mut samples = Vec::new();
        let deadline = self.deadline(count);
        let graph = self.encoding.graph(self.root);
        let reached = graph.reachable([self.root.id]);
        let mut nodes: Vec<_> = graph.ids().filter(|id| reached[id.0]).collect();
        self.encoding.solver.random.shuffle(&mut nodes);
        // Every node has one turn before any has a second, so a small count still spreads widely.
        let mut turns: std::collections::VecDeque<_> =
            nodes.into_iter().map(|id| (id, None)).collect();
        while let Some((id, left)) = turns.pop_front() {
            if samples.len() >= count || self.encoding.solver.spent() > deadline {
                break;
            }
            let site = self.root.to(id);
            let mut left: Vec<Probe> = left.unwrap_or_else(|| probes(&mut self.encoding, site));
            if let Some(probe) = left.pop() {
                // A miss of a whole subschema would repeat its keywords', unless none of them fails alone.
                if valid || probe.part.is_some() || site == self.root {
                    samples.extend(self.probe(site, probe, valid));
                }
                turns.push_back((id, Some(left)));
            }
        }
        self.encoding.clear_mutations();
        samples
    }

    fn probe(&mut self, site: Site, Probe { part, focus }: Probe, valid: bool) -> Option<Sample> {
        let keyword = part.as_ref().map_or("the subschema".to_owned(), |part| {
            format!("`{}`", part.keyword)
        });
        self.encoding.clear_mutations();
        self.encoding.mutate(Mutation {
            site,
            part,
            gain: focus,
            loss: focus,
        });
        let goal = self.encoding.distinguishing(self.root, valid);
        let mut found = self.encoding.solver.ask(goal, FUEL).ok()?;
        // Each keyword gets a near miss of its own, even where its simplest is another's too.
        let mut untried = goal;
        for _ in 0..RETRIES {
            if valid
                || focus != Formula::TRUE
                || !self.seen.contains(&(found.clone(), whole_floats(&found)))
            {
                break;
            }
            let known = self.encoding.logic().among([&found]);
            untried = self.encoding.logic().all([untried, !known]);
            found = self.encoding.solver.ask(untried, FUEL).ok()?;
        }
        // A near miss keeps the rules too: they must not refuse it in the keyword's stead.
        let form = if valid {
            Form::Original
        } else {
            Form::Weakened
        };
        let repaired = self.rules.repaired(&mut self.encoding, form, found.clone());
        let document = if self.encoding.logic().holds(goal, &repaired) {
            repaired
        } else {
            found
        };
        if valid && !self.encoding.solver.whole_floats && whole_floats(&document) > 0 {
            return None;
        }
        let graph = self.encoding.graph(site);
        self.sample(document, valid, || {
            format!("{keyword} at {}", graph.location(site.id))
        })
    }
}
