//! Picks the cheapest matchers for a pattern.

use schemabind_core::pattern::{Class, Dfa, Run};

use super::alphabet::class;
use super::dfa::Determinized;
use super::engine::Engine;
use super::run::{repeated_set, run};
use super::set::Set;
use super::tree::{Regex, Side};

/// A pattern that matches more texts than this, or longer ones, is not compared text by text.
const MAX_LITERALS: usize = 8;
const MAX_LITERAL_BYTES: usize = 256;
/// A class with this many ASCII members is meant for prose, which is long enough to scan in chunks.
const PROSE_MEMBERS: usize = 80;

/// The matchers of one pattern, and how their verdicts combine.
#[derive(Debug)]
#[allow(missing_docs)] // The others are one matcher, or a logical operator, of the same name.
pub enum MatchPlan {
    /// Every text matches.
    Always,
    /// One of the texts is found, at the ends that are anchored.
    Literals {
        texts: Vec<String>,
        at_start: bool,
        at_end: bool,
    },
    /// A member of the set is found.
    Class(Class),
    Run(Run),
    Dfa(Dfa),
    Engine(Engine),
    Not(Box<MatchPlan>),
    All(Vec<MatchPlan>),
    Any(Vec<MatchPlan>),
}

impl MatchPlan {
    pub(super) fn new(regex: Regex) -> Self {
        // A back-reference may depend on any part of the pattern, so none can be dropped or split off.
        if !regex.groups().is_empty() {
            return Self::Engine(Engine::new(regex));
        }
        let regex = regex.trimmed(Side::Back).trimmed(Side::Front);
        if !regex.is_regular() {
            return Self::split(regex);
        }
        Self::special(&regex.clone().into_items()).unwrap_or_else(|| {
            match Determinized::new(&regex) {
                Some(dfa) if dfa.accepts_everything() => Self::Always,
                Some(dfa) => Self::Dfa(dfa.matcher),
                None => Self::Engine(Engine::new(regex)),
            }
        })
    }

    /// Look-around at an anchor is a condition on the whole text, and so a pattern of its own.
    fn split(regex: Regex) -> Self {
        if let Regex::Either(branches) = regex {
            return Self::Any(branches.into_iter().map(Self::new).collect());
        }
        let mut items = regex.into_items();
        let mut parts = conditions(&mut items, Side::Front);
        items.reverse();
        parts.extend(conditions(&mut items, Side::Back));
        items.reverse();
        if !parts.is_empty() {
            parts.push(Self::new(Regex::concat(items)));
            return Self::all(parts);
        }
        // `^(a|(?!b)c)$` is `^a$|^(?!b)c$`, whose look-ahead is at the anchor.
        if let [Regex::Look(_), Regex::Either(branches), Regex::Look(_)]
        | [Regex::Look(_), Regex::Either(branches)] = &items[..]
        {
            let anchored = |branch: &Regex| {
                Regex::concat([&items[0], branch].into_iter().chain(&items[2..]).cloned())
            };
            return Self::Any(branches.iter().map(anchored).map(Self::new).collect());
        }
        Self::Engine(Engine::new(Regex::concat(items)))
    }

    fn all(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !matches!(part, Self::Always));
        if parts.len() > 1 {
            Self::All(parts)
        } else {
            parts.pop().unwrap_or(Self::Always)
        }
    }

    fn not(self) -> Self {
        match self {
            Self::Not(plan) => *plan,
            plan => Self::Not(Box::new(plan)),
        }
    }

    /// A matcher that is faster than a DFA, if one fits.
    fn special(items: &[Regex]) -> Option<Self> {
        let (at_start, items) = items
            .strip_prefix(&[Regex::START])
            .map_or((false, items), |rest| (true, rest));
        let (at_end, items) = items
            .strip_suffix(&[Regex::END])
            .map_or((false, items), |rest| (true, rest));
        let whole = at_start && at_end;
        let texts = literals(items).filter(|texts| !texts.is_empty());
        match (texts, items) {
            (Some(texts), _) if !whole && texts.contains(&String::new()) => Some(Self::Always),
            (Some(texts), _) if at_start || at_end || texts.len() == 1 => Some(Self::Literals {
                texts,
                at_start,
                at_end,
            }),
            (_, [Regex::Set(set)]) if !at_start && !at_end => Some(Self::Class(class(set))),
            _ if whole => Self::prose(items).or_else(|| run(items).map(Self::Run)),
            _ => None,
        }
    }

    /// `^A*$`, `^A+$` and `^A*BA*$` say that nothing is outside `A`, and that something is in `B`.
    fn prose(items: &[Regex]) -> Option<Self> {
        let sets: Vec<_> = items.iter().map(repeated_set).collect::<Option<_>>()?;
        let (allowed, needed) = match sets[..] {
            [(allowed, min @ (0 | 1), None)]
                if (0..128).filter(|&c| allowed.contains(c)).count() >= PROSE_MEMBERS =>
            {
                (allowed, (min == 1).then_some(allowed))
            }
            [(allowed, 0, None), (needed, 1, _), (after, 0, None)]
                if allowed == after && allowed.includes(needed) =>
            {
                (allowed, Some(needed))
            }
            _ => return None,
        };
        let found = needed.map(|set| Self::Class(class(set)));
        let confined =
            (*allowed != Set::all()).then(|| Self::Class(class(&allowed.complement())).not());
        Some(Self::all(found.into_iter().chain(confined).collect()))
    }

    /// Whether an engine would get more than it takes.
    pub(super) fn is_too_large(&self) -> bool {
        match self {
            Self::Engine(engine) => engine.is_too_large(),
            Self::Not(plan) => plan.is_too_large(),
            Self::All(plans) | Self::Any(plans) => plans.iter().any(Self::is_too_large),
            _ => false,
        }
    }

    /// The verdict on `text`, or `None` if the step limit is reached.
    pub(super) fn is_match(&self, text: &str) -> Option<bool> {
        Some(match self {
            Self::Always => true,
            Self::Literals {
                texts,
                at_start,
                at_end,
            } => texts.iter().any(|literal| match (at_start, at_end) {
                (true, true) => text == literal,
                (true, false) => text.starts_with(literal),
                (false, true) => text.ends_with(literal),
                (false, false) => text.contains(literal),
            }),
            Self::Class(class) => class.is_match(text),
            Self::Run(run) => run.is_match(text),
            Self::Dfa(dfa) => dfa.is_match(text),
            Self::Engine(engine) => engine.is_match(text)?,
            Self::Not(plan) => !plan.is_match(text)?,
            Self::All(plans) | Self::Any(plans) => {
                // Like `&&` and `||`, this stops at the first verdict that decides.
                let neutral = Some(matches!(self, Self::All(_)));
                let mut verdicts = plans.iter().map(|plan| plan.is_match(text));
                verdicts
                    .find(|&verdict| verdict != neutral)
                    .unwrap_or(neutral)?
            }
        })
    }
}

/// Takes out the look-around that faces the text from an anchor. `items` begin at that side.
fn conditions(items: &mut Vec<Regex>, side: Side) -> Vec<MatchPlan> {
    let anchor = if side == Side::Front {
        Regex::START
    } else {
        Regex::END
    };
    let edge = items
        .iter()
        .take_while(|item| matches!(item, Regex::Look(_) | Regex::Around { .. }))
        .count();
    if !items[..edge].contains(&anchor) {
        return Vec::new();
    }
    let faces_text = |item: &mut Regex| matches!(item, Regex::Around { behind, .. } if *behind == (side == Side::Back));
    let plan = |item| {
        let Regex::Around {
            regex,
            behind,
            negated,
        } = item
        else {
            return None;
        };
        let plan = MatchPlan::new(Regex::concat(if behind {
            [*regex, Regex::END]
        } else {
            [Regex::START, *regex]
        }));
        Some(if negated { plan.not() } else { plan })
    };
    items
        .extract_if(..edge, faces_text)
        .filter_map(plan)
        .collect()
}

/// Every text that the sequence matches, if there are few.
fn literals(items: &[Regex]) -> Option<Vec<String>> {
    items.iter().try_fold(vec![String::new()], |starts, item| {
        let ends: Vec<String> = match item {
            Regex::Set(set) => {
                let members = set.char_ranges().flat_map(|(low, high)| low..=high);
                members.take(MAX_LITERALS + 1).map(String::from).collect()
            }
            Regex::Concat(items) => literals(items)?,
            Regex::Either(branches) if branches.len() <= MAX_LITERALS => {
                let each = branches
                    .iter()
                    .map(|branch| literals(std::slice::from_ref(branch)));
                each.collect::<Option<Vec<_>>>()?.concat()
            }
            Regex::Repeat {
                regex,
                min: 0,
                max: Some(1),
                ..
            } => [vec![String::new()], literals(std::slice::from_ref(regex))?].concat(),
            _ => return None,
        };
        let mut texts: Vec<_> = starts
            .iter()
            .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
            .collect();
        let is_few =
            texts.len() <= MAX_LITERALS && texts.iter().all(|text| text.len() <= MAX_LITERAL_BYTES);
        texts.sort();
        texts.dedup();
        is_few.then_some(texts)
    })
}
