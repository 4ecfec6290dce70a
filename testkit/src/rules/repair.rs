//! Changes a document until it keeps the named rules.

use std::cmp::Ordering;

use schemabind::Value;
use schemabind_model::load::pointer_segments;

use super::named::{Breach, find};
use super::{Rule, Rules};
use crate::document::put;
use crate::encoding::{Encoding, Form, Visit};
use crate::logic::{Formula, Logic, Term};

const ROUNDS: usize = 12;
/// In the last rounds, an item that still repeats another is dropped.
const PATIENT_ROUNDS: usize = 9;
const FUEL: usize = 100_000;

/// A place, and its new value or none.
type Edit = (String, Option<Value>);

/// Some value that `path` leads to satisfies `end`.
pub fn leads_to(logic: &mut Logic, path: &str, end: Formula) -> Formula {
    pointer_segments(path).rev().fold(end, |of, segment| {
        let terms = match &*segment {
            "*" => vec![
                (
                    Term::Count {
                        from: 0,
                        least: 1,
                        of,
                    },
                    true,
                ),
                (
                    Term::Every {
                        keys: Formula::TRUE,
                        values: !of,
                    },
                    false,
                ),
            ],
            name => {
                let item = name.parse().ok().filter(|at| *at < 1024);
                let item = item.map(|at| Term::Item(at, !of));
                let terms = item.into_iter().chain([Term::Member(name.into(), !of)]);
                terms.map(|term| (term, false)).collect()
            }
        };
        let ways = terms.into_iter().map(|(term, affirmed)| {
            let kind = logic.kind(term.kinds());
            let atom = logic.atom(term);
            logic.all([kind, atom.signed(affirmed)])
        });
        let ways: Vec<_> = ways.collect();
        logic.any(ways)
    })
}

struct Repairer<'a, 'g> {
    encoding: &'a mut Encoding<'g>,
    rules: &'a Rules,
    form: Form,
    visits: &'a [Visit<'a>],
    is_patient: bool,
}

impl Rules {
    /// A document like `document` that keeps more of the rules, as `form` of the schema applies
    /// them. The caller checks what else it needs of the result.
    pub fn repaired(&self, encoding: &mut Encoding, form: Form, mut document: Value) -> Value {
        for round in 0..ROUNDS {
            let visits = self.visits(encoding, form, &document);
            let mut repairer = Repairer {
                encoding,
                rules: self,
                form,
                visits: &visits,
                is_patient: round < PATIENT_ROUNDS,
            };
            let mut edits = Vec::new();
            for visit in &visits {
                for rule in self.at(visit.id).iter().filter(|rule| rule.binds()) {
                    let breaches = rule.named_breaches(visit.value).unwrap_or_default();
                    edits.extend(repairer.edits(rule, visit, breaches));
                }
            }
            if edits.is_empty() {
                break;
            }
            // From the back, so that dropping an item moves none that is still to be changed.
            for (pointer, value) in edits.into_iter().rev() {
                put(&mut document, &pointer, value);
            }
        }
        document
    }
}

impl Repairer<'_, '_> {
    fn edits(&mut self, rule: &Rule, visit: &Visit, breaches: Vec<Breach>) -> Vec<Edit> {
        let mut edits = Vec::<Edit>::new();
        let mut demands = None;
        let absolute = |pointer: &str| format!("{}{pointer}", visit.pointer);
        for breach in breaches {
            edits.extend(match breach {
                Breach::Repeated(item) if self.is_patient => {
                    let key = absolute(&item) + rule.key_paths().last().unwrap_or(&"");
                    let demands = *demands.get_or_insert_with(|| self.demands(&key));
                    let fresh = self.encoding.solver.vary(demands, 2);
                    fresh.map(|fresh| (key, Some(fresh)))
                }
                Breach::Repeated(item) => Some((absolute(&item), None)),
                Breach::Unsorted(_) if !edits.is_empty() => None,
                Breach::Unsorted(at) => {
                    sorted(rule, visit.value.pointer(&at)).map(|it| (absolute(&at), Some(it)))
                }
                Breach::Dangling(at) => self.target(rule, visit, &at),
                Breach::Unused(at) => {
                    let after_star = rule.path("to").rsplit("/*").next().unwrap_or_default();
                    Some((absolute(at.strip_suffix(after_star).unwrap_or(&at)), None))
                }
                Breach::Different(at, wanted) => Some((absolute(&at), wanted)),
                Breach::TooLong(at, limit) => {
                    let text = visit.value.pointer(&at).and_then(Value::as_str);
                    let cut = text.map(|text| &text[..text.floor_char_boundary(limit)]);
                    Some((absolute(&at), cut.map(Value::from)))
                }
            });
        }
        edits
    }

    fn demands(&mut self, pointer: &str) -> Formula {
        (self.encoding).demands(self.rules.root, self.form, self.visits, pointer)
    }

    /// Points a dangling reference at a target, or makes a target for it if there is none.
    fn target(&mut self, rule: &Rule, visit: &Visit, at: &str) -> Option<Edit> {
        let targets = find(visit.value, rule.path("to"));
        if let Some((_, target)) = self.encoding.solver.random.choice(targets) {
            return Some((format!("{}{at}", visit.pointer), Some(target.clone())));
        }
        // The value to replace is the deepest that exists on the way to the targets.
        let path = rule.path("to");
        let ends = path.match_indices('/').map(|(end, _)| end);
        let end = ends
            .rev()
            .find(|end| visit.value.pointer(&path[..*end]).is_some())?;
        let (mut holder, mut rest) = path.split_at(end);
        let reference = self.encoding.logic().among(visit.value.pointer(at));
        let goal = leads_to(self.encoding.logic(), rest, reference);
        let demands = self.demands(&format!("{}{holder}", visit.pointer));
        let goal = self.encoding.logic().all([demands, goal]);
        let mut made = self.encoding.solver.ask(goal, FUEL).ok()?;
        // Of an object, only the member that was missing is taken over.
        if made.is_object() && !rest.starts_with("/*") {
            let end = rest[1..].find('/').map_or(path.len(), |at| end + at + 1);
            (rest, holder) = (&path[holder.len()..end], &path[..end]);
            made = made.pointer_mut(rest)?.take();
        }
        Some((format!("{}{holder}", visit.pointer), Some(made)))
    }
}

/// The items that can be ordered, in order.
fn sorted(rule: &Rule, list: Option<&Value>) -> Option<Value> {
    let mut sorted: Vec<Value> = Vec::new();
    for item in list?.as_array()? {
        let fits = |other| rule.order(item, other).is_some();
        if fits(item) && sorted.first().is_none_or(fits) {
            let at = sorted.partition_point(|it| rule.order(it, item) != Some(Ordering::Greater));
            sorted.insert(at, item.clone());
        }
    }
    Some(sorted.into())
}
