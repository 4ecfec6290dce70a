//! Thompson's construction. Its NFA is the step before a DFA, or else is run as it is.

use schemabind_core::pattern::{self as runtime, State};

use super::set::Set;
use super::tree::Regex;
use crate::maps::{HashMap, IndexSet};

/// The tables of the runtime's `Nfa`.
#[derive(Debug)]
pub struct Nfa {
    /// The first state.
    pub start: u32,
    /// All states.
    pub states: Vec<State>,
    /// The sets of characters that states refer to.
    pub sets: Vec<Set>,
}

impl Nfa {
    /// It has at most a few states for each of [`Regex::parts`], which the caller has to limit.
    pub(super) fn new(regex: &Regex) -> Self {
        let groups = regex.groups();
        let mut compiler = Compiler {
            states: Vec::new(),
            sets: IndexSet::default(),
            bodies: HashMap::default(),
            backtracks: regex.needs_backtracking(),
            free_slot: groups.last().map_or(0, |last| group_slot(last + 1)),
        };
        let start = compiler.body(regex, false);
        Self {
            start,
            states: compiler.states,
            sets: compiler.sets.into_iter().cloned().collect(),
        }
    }

    /// Calls `run` with the runtime's view of the tables.
    pub(super) fn with<T>(&self, run: impl FnOnce(runtime::Nfa) -> T) -> T {
        let sets: Vec<_> = self.sets.iter().map(Set::edges).collect();
        run(runtime::Nfa {
            start: self.start,
            states: &self.states,
            sets: &sets,
        })
    }
}

/// The first of the two slots of a capture group, which count from 1.
fn group_slot(group: usize) -> u32 {
    2 * (group as u32 - 1)
}

/// The two states at which a round of a repeat can begin.
struct Entrances {
    optional: u32,
    required: u32,
}

struct Compiler<'a> {
    states: Vec<State>,
    sets: IndexSet<&'a Set>,
    /// The first state of each look-around. The rounds of a counted repeat share it, so that the
    /// text is scanned for it only once.
    bodies: HashMap<*const Regex, u32>,
    backtracks: bool,
    free_slot: u32,
}

// States are made from the last to the first, so that each knows the one that follows it.
impl<'a> Compiler<'a> {
    fn add(&mut self, state: State) -> u32 {
        self.states.push(state);
        self.states.len() as u32 - 1
    }

    /// Gives the state from which `regex` leads to a `Match` of its own.
    fn body(&mut self, regex: &'a Regex, backward: bool) -> u32 {
        let end = self.add(State::Match);
        self.compile(regex, end, backward)
    }

    /// Gives the state from which `regex` leads to `next`.
    fn compile(&mut self, regex: &'a Regex, next: u32, backward: bool) -> u32 {
        match regex {
            Regex::Set(set) => {
                let set = self.sets.insert_full(set).0 as u32;
                self.add(State::Consume { set, next })
            }
            &Regex::Look(look) => self.add(State::Look { look, next }),
            Regex::Concat(items) => {
                let prepend = |next, item| self.compile(item, next, backward);
                if backward {
                    items.iter().fold(next, prepend)
                } else {
                    items.iter().rfold(next, prepend)
                }
            }
            Regex::Either(branches) => {
                let starts: Vec<_> = branches
                    .iter()
                    .map(|branch| self.compile(branch, next, backward))
                    .collect();
                let forks = starts
                    .into_iter()
                    .rev()
                    .reduce(|second, first| self.add(State::Fork { first, second }));
                forks.unwrap_or(next)
            }
            Regex::Repeat {
                regex,
                min,
                max,
                lazy,
            } => self.repeat(regex, (*min, *max), *lazy, next, backward),
            Regex::Around {
                regex,
                behind,
                negated,
            } => {
                // Backtracking reads away from the position. A simulation reads towards it, from everywhere.
                let backward = *behind == self.backtracks;
                let key = std::ptr::from_ref(&**regex);
                let body = match self.bodies.get(&key) {
                    Some(body) => *body,
                    None => self.body(regex, backward),
                };
                self.bodies.insert(key, body);
                self.add(State::Around {
                    body,
                    backward,
                    negated: *negated,
                    next,
                })
            }
            Regex::Atomic(regex) => {
                let body = self.body(regex, backward);
                self.add(State::Atomic { body, next })
            }
            Regex::Capture { regex, group } => {
                let slot = group_slot(*group);
                let leave = self.add(State::Save {
                    slot: slot + 1,
                    next,
                });
                let next = self.compile(regex, leave, backward);
                self.add(State::Save { slot, next })
            }
            &Regex::Reference { group, ignore_case } => self.add(State::Reference {
                slot: group_slot(group),
                ignore_case,
                next,
            }),
        }
    }

    fn repeat(
        &mut self,
        regex: &'a Regex,
        (min, max): (u32, Option<u32>),
        lazy: bool,
        next: u32,
        backward: bool,
    ) -> u32 {
        let fork = |round| {
            if lazy {
                State::Fork {
                    first: next,
                    second: round,
                }
            } else {
                State::Fork {
                    first: round,
                    second: next,
                }
            }
        };
        let (start, required) = if let Some(max) = max {
            let optional = (min..max).fold(next, |rest, _| {
                let round = self.guarded_round(regex, rest, backward);
                self.add(fork(round.optional))
            });
            (optional, min)
        } else {
            // The round leads back to the fork, which is filled in once the round is known.
            let head = self.add(State::Match);
            let round = self.guarded_round(regex, head, backward);
            self.states[head as usize] = fork(round.optional);
            // The loop's states also serve as the last required round, or each nested `+` would double them.
            min.checked_sub(1)
                .map_or((head, 0), |earlier| (round.required, earlier))
        };
        (0..required).fold(start, |rest, _| self.round(regex, rest, backward))
    }

    /// An optional round must read something, as ECMA-262 has it. Only backtracking could loop without that.
    fn guarded_round(&mut self, regex: &'a Regex, next: u32, backward: bool) -> Entrances {
        if !self.backtracks || regex.as_set().is_some() {
            let start = self.round(regex, next, backward);
            return Entrances {
                optional: start,
                required: start,
            };
        }
        let slot = self.free_slot;
        self.free_slot += 1;
        let advanced = self.add(State::Advanced { slot, next });
        let next = self.round(regex, advanced, backward);
        Entrances {
            optional: self.add(State::Save { slot, next }),
            required: self.add(State::Clear { slot, next }),
        }
    }

    /// Each round forgets what its groups captured in the round before.
    fn round(&mut self, regex: &'a Regex, next: u32, backward: bool) -> u32 {
        let start = self.compile(regex, next, backward);
        regex.groups().into_iter().fold(start, |next, group| {
            self.add(State::Clear {
                slot: group_slot(group),
                next,
            })
        })
    }
}
