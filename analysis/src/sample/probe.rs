//! Documents whose verdict hangs on one keyword: edges if they are valid, and near misses if not.

use std::collections::VecDeque;

use schemabind::Value;

use super::focus::{focuses, undeclared_key};
use super::sampling::{FUEL, whole_floats};
use super::{Sample, Sampling};
use crate::encoding::{Form, Mutation, Part, Site};
use crate::logic::Formula;

/// How often a near miss is looked for again, because the one that was found is known already.
const RETRIES: usize = 4;

/// Asks for a document whose verdict hangs on `part` of a node, or on all of it, at a value that
/// satisfies `focus`.
struct Probe {
    part: Option<Part>,
    focus: Formula,
}

impl Sampling<'_> {
    /// Up to `count` valid documents at the edge of a keyword.
    pub fn edges(&mut self, count: usize) -> Vec<Sample> {
        self.probed(count, true)
    }

    /// Up to `count` documents that are as `valid` says, and whose verdict hangs on one keyword.
    pub(super) fn probed(&mut self, count: usize, valid: bool) -> Vec<Sample> {
        let mut samples = Vec::new();
        let deadline = self.deadline(count);
        let graph = self.encoding.graph(self.root);
        let reached = graph.reachable([self.root.id]);
        let mut nodes: Vec<_> = graph.ids().filter(|id| reached[id.0]).collect();
        self.encoding.solver.random.shuffle(&mut nodes);
        // Every node has one turn before any has a second, so a small count still spreads widely.
        // Its probes are made at its first turn.
        let mut turns: VecDeque<_> = nodes.into_iter().map(|id| (id, None)).collect();
        while let Some((id, left)) = turns.pop_front() {
            if samples.len() >= count || self.encoding.solver.spent() > deadline {
                break;
            }
            let site = self.root.to(id);
            let mut left: Vec<Probe> = left.unwrap_or_else(|| self.probes(site));
            let Some(probe) = left.pop() else { continue };
            // A miss of a whole subschema would repeat its keywords', unless none of them fails alone.
            if valid || probe.part.is_some() || site == self.root {
                samples.extend(self.run_probe(site, probe, valid));
            }
            turns.push_back((id, Some(left)));
        }
        self.encoding.clear_mutations();
        samples
    }

    /// The probes of a node, in random order.
    fn probes(&mut self, site: Site) -> Vec<Probe> {
        let encoding = &mut self.encoding;
        let of_whole_node = |focus| Probe { part: None, focus };
        let mut probes = vec![of_whole_node(Formula::TRUE)];
        if !encoding.node(site).properties.is_empty() {
            probes.push(of_whole_node(undeclared_key(encoding, site)));
        }
        // A clause that only passes values on is probed in its subschema.
        let clauses = encoding.clauses(site, Form::Original);
        for clause in clauses.iter().filter(|clause| clause.child.is_none()) {
            for focus in focuses(encoding, site, clause.part.keyword) {
                let part = Some(clause.part.clone());
                probes.push(Probe { part, focus });
            }
        }
        encoding.solver.random.shuffle(&mut probes);
        probes
    }

    fn run_probe(
        &mut self,
        site: Site,
        Probe { part, focus }: Probe,
        valid: bool,
    ) -> Option<Sample> {
        let subject = match &part {
            // The graph holds the schema `false` as a `type` that allows nothing.
            Some(_) if self.encoding.node(site).kinds.is_empty() => "`false`".to_owned(),
            Some(part) => format!("`{}`", part.keyword),
            None => "the subschema".to_owned(),
        };
        self.encoding.clear_mutations();
        self.encoding.mutate(Mutation {
            site,
            part,
            admitted: focus,
            excluded: focus,
        });
        let goal = self.encoding.distinguishing(self.root, valid);
        // Each keyword gets a near miss of its own, even where its simplest is another's too.
        let retries = if !valid && focus == Formula::TRUE {
            RETRIES
        } else {
            0
        };
        let found = self.solve_anew(goal, retries)?;
        // A near miss keeps the rules too: they must not refuse it in the keyword's stead.
        let form = if valid {
            Form::Original
        } else {
            Form::Weakened
        };
        let repaired = self.rules.repaired(&mut self.encoding, form, found.clone());
        let is_still_found = self.encoding.logic().holds(goal, &repaired);
        let document = if is_still_found { repaired } else { found };
        if valid && !self.encoding.solver.whole_floats && whole_floats(&document) > 0 {
            return None;
        }
        let graph = self.encoding.graph(site);
        self.sample(document, valid, || {
            format!("{subject} at {}", graph.location(site.id))
        })
    }

    /// A value for `goal`. One that is a sample already is ruled out, up to `retries` times.
    fn solve_anew(&mut self, mut goal: Formula, retries: usize) -> Option<Value> {
        let mut found = self.encoding.solver.ask(goal, FUEL).ok()?;
        for _ in 0..retries {
            if !self.has_seen(&found) {
                break;
            }
            let known = self.encoding.logic().among([&found]);
            goal = self.encoding.logic().all([goal, !known]);
            found = self.encoding.solver.ask(goal, FUEL).ok()?;
        }
        Some(found)
    }
}
