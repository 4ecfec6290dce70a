//! Builds a string: the shortest that is not empty, where there is one.

use std::rc::Rc;

use foldhash::HashMap;
use schemabind::Value;
use schemabind_model::pattern::{Automaton, Pattern};

use super::language::Language;
use super::literals::Sizes;
use super::{Built, Decisions, Literal, Solver, Unsolved, excluded};
use crate::logic::Term;
use crate::logic::formats::FORMATS;

/// The most characters that are built.
const LONGEST: u64 = 1 << 20;
/// How many texts of one length are tried, beyond those that are ruled out one by one.
const TRIES: usize = 128;
/// The texts of so many shortest lengths are tried in order.
const LENGTHS_IN_ORDER: usize = 6;
/// Then so many random texts are tried, among so many shortest lengths.
const WALKS: usize = 300;
const RANDOM_LENGTHS: usize = 24;

/// Patterns by their number, each with whether it must match.
type PatternSet = Vec<(usize, bool)>;

/// What has been built from patterns, for later goals.
#[derive(Default)]
pub struct Languages {
    automata: HashMap<usize, Option<Automaton>>,
    by_patterns: HashMap<PatternSet, Option<Rc<Language>>>,
    format_patterns: HashMap<&'static str, Option<usize>>,
}

impl Solver {
    pub(super) fn build_string(&mut self, literals: &[Literal]) -> Built {
        let sizes = Sizes::of(literals)?;
        let conflict = Unsolved::Conflict(Decisions::of(literals));
        let formats = |holds| {
            literals
                .iter()
                .filter_map(move |literal| match literal.term {
                    Term::Format(number) if literal.is_affirmed() == holds => {
                        Some(&FORMATS[number])
                    }
                    _ => None,
                })
        };
        if formats(true).any(|had| formats(false).any(|not| had.within.contains(&not.kind))) {
            return Err(conflict);
        }
        // Texts that surely have the format are tried first; only the wider language gives a proof.
        if formats(true).next().is_some()
            && let Ok(value) = self.pick_string(literals, sizes, true)
        {
            return Ok(value);
        }
        self.pick_string(literals, sizes, false)
    }

    /// Tries the texts of [`Self::language`], shortest first.
    fn pick_string(&mut self, literals: &[Literal], sizes: Sizes, narrow: bool) -> Built {
        let language = self.language(literals, narrow).ok_or(Unsolved::Unknown)?;
        let lengths = || language.lengths(sizes.least.max(1), sizes.most);
        let empty = language.lengths(sizes.least, 0);
        // Finding nothing is a proof only if every text of every possible length was tried.
        let mut exhausted = lengths().nth(LENGTHS_IN_ORDER).is_none();
        let tries = TRIES + excluded(literals);
        for length in lengths().take(LENGTHS_IN_ORDER).chain(empty) {
            let mut found = None;
            let mut left = tries;
            exhausted &= length <= LONGEST
                && language.offer(length as usize, |text| {
                    found = self.fitting_text(literals, text);
                    left -= 1;
                    found.is_some() || left == 0 || self.fuel == 0
                });
            if let Some(value) = found {
                return Ok(value);
            }
        }
        if exhausted {
            return Err(Unsolved::Conflict(Decisions::of(literals)));
        }
        self.random_fitting_text(literals, &language, sizes)
    }

    /// Look-around and formats are beyond the automaton, so luck must help.
    fn random_fitting_text(
        &mut self,
        literals: &[Literal],
        language: &Language,
        sizes: Sizes,
    ) -> Built {
        let lengths = language.lengths(sizes.least.max(1), sizes.most.min(LONGEST));
        let lengths: Vec<_> = lengths.take(RANDOM_LENGTHS).collect();
        for walk in 0..WALKS {
            self.charge(1)?;
            let length = *self.random.choice(&lengths).ok_or(Unsolved::Unknown)?;
            let text = language.walk(length, walk % 4 == 0, &mut self.random);
            if let Some(value) = self.fitting_text(literals, text) {
                return Ok(value);
            }
        }
        Err(Unsolved::Unknown)
    }

    fn fitting_text(&mut self, literals: &[Literal], text: String) -> Option<Value> {
        self.spend(1 + text.len() / 16);
        Some(text.into()).filter(|value| self.fits(literals, value))
    }

    /// A language with every text that fits `literals`, or if `narrow`, with those surely of their format.
    pub(super) fn language(&mut self, literals: &[Literal], narrow: bool) -> Option<Rc<Language>> {
        let mut patterns = PatternSet::new();
        for literal in literals {
            let number = match literal.term {
                Term::Pattern(number) => Some(number),
                // A text without the format is surely outside the inner pattern, so that is safe to deny.
                Term::Format(number) if narrow || !literal.is_affirmed() => {
                    self.format_pattern(FORMATS[number].inner)
                }
                Term::Format(number) => self.format_pattern(FORMATS[number].outer),
                _ => None,
            };
            patterns.extend(number.map(|number| (number, literal.is_affirmed())));
        }
        patterns.sort_unstable();
        self.intersection(patterns)
    }

    fn intersection(&mut self, patterns: PatternSet) -> Option<Rc<Language>> {
        if let Some(known) = self.languages.by_patterns.get(&patterns) {
            return known.clone();
        }
        let automata = &mut self.languages.automata;
        for (number, _) in &patterns {
            let build = || self.logic.pattern(*number).automaton();
            automata.entry(*number).or_insert_with(build);
        }
        // A loose automaton can stand in for a pattern that must match, but not for one that must not.
        let parts = patterns.iter().filter_map(|(number, wanted)| {
            let automaton = automata[number].as_ref()?;
            (*wanted || automaton.is_exact()).then_some((automaton, *wanted))
        });
        let language = Language::new(&parts.collect::<Vec<_>>()).map(Rc::new);
        self.spend(language.as_ref().map_or(200_000, |it| it.cost() / 4));
        // With fewer patterns the language only grows, so a proof from it stands.
        let language = language.or_else(|| {
            let dropped = patterns.iter().rposition(|(_, wanted)| !wanted);
            let mut fewer = patterns.clone();
            fewer.remove(dropped.or(patterns.len().checked_sub(1))?);
            (self.fuel > 0).then(|| self.intersection(fewer))?
        });
        if language.is_some() {
            self.languages
                .by_patterns
                .insert(patterns, language.clone());
        }
        language
    }

    fn format_pattern(&mut self, source: &'static str) -> Option<usize> {
        let number = || Some(self.logic.pattern_number(&Pattern::parse(source).ok()?));
        let known = self.languages.format_patterns.entry(source);
        *known.or_insert_with(number)
    }
}

#[cfg(test)]
mod tests {
    use super::{FORMATS, Language, Pattern};

    /// Proofs about formats rest on these three claims of the table.
    #[test]
    fn each_format_lies_between_its_patterns_and_within_its_wider_formats() {
        let mut random = fastrand::Rng::with_seed(0);
        for format in &FORMATS {
            let [inner, outer] = [format.inner, format.outer].map(|it| Pattern::parse(it).unwrap());
            let language = Language::new(&[(&inner.automaton().unwrap(), true)]).unwrap();
            let lengths: Vec<_> = language.lengths(0, 300).collect();
            for _ in 0..200 {
                let mut text = language.walk(*random.choice(&lengths).unwrap(), false, &mut random);
                assert!((format.check)(&text), "{:?}: {text:?}", format.kind);
                // Random insertions lead to texts outside the inner pattern.
                let extras = "aZ09-.:/%@ é\n".chars().cycle().skip(random.usize(..13));
                for extra in extras.take(4) {
                    let mut wider = FORMATS.iter().filter(|it| format.within.contains(&it.kind));
                    let is_inside =
                        outer.is_match(&text) == Some(true) && wider.all(|it| (it.check)(&text));
                    assert!(
                        is_inside || !(format.check)(&text),
                        "{:?}: {text:?}",
                        format.kind
                    );
                    text.insert(text.floor_char_boundary(random.usize(..=text.len())), extra);
                }
            }
        }
    }
}
