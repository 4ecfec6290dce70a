//! The candidates for the name of an inline type.
//!
//! Take the type of `Route.status.parents[].parentRef`, and say that it is the object in a union:
//!
//! ```text
//! Route   Status Parent   ParentRef   Object
//! owner   qualifiers      noun        suffix
//! ```
//!
//! The shortest name has the owner and the noun, or is the title. The suffix tells apart the types
//! of one property. Each clash with another place adds a qualifier, the nearest first.

use std::cmp::Reverse;

use schemabind_model::graph::NodeId;
use schemabind_model::maps::HashMap;

use super::Phrase;
use super::pieces::Pieces;
use crate::names::{Namespace, pascal, singular, type_name, words};
use crate::shape::labels::{Labels, kind_label};
use crate::shape::types::{Declaration, TypeId, Types};
use crate::shape::view::Viewer;

/// A longer name drops the qualifiers between the one that tells it apart and its noun.
const COMFORTABLE: usize = 40;

/// A noun of this many words says what its type is, so a long name can do without the owner.
const SELF_EXPLAINING_WORDS: usize = 5;

/// No name takes in more qualifiers than this.
const MOST_QUALIFIERS: usize = 8;

/// The lower wins a name: the properties above a type, then the conditions and branches, then
/// whether it is an item or has a suffix.
type Depth = (usize, usize, usize);

/// The nouns that the types of one property have.
#[derive(Default)]
struct Nouns {
    taken: Namespace,
    /// For each plain noun, and so for each value under the property, the noun of its first type.
    of_value: HashMap<Phrase, Phrase>,
}

pub(super) struct InlineNamer<'n, 'g> {
    pub viewer: &'n Viewer<'g>,
    pub labels: &'n Labels<'g>,
    /// The definitions that did not get their own name, with the one that they got.
    pub renamed: HashMap<NodeId, Phrase>,
}

impl InlineNamer<'_, '_> {
    /// The claim of each of the inline types `ids`.
    pub fn claims(&self, types: &Types, ids: &[TypeId]) -> Vec<(TypeId, (Depth, Vec<String>))> {
        let mut claims = Vec::new();
        let mut placed = Vec::new();
        for &id in ids {
            match types[id].origin {
                Some(origin) => placed.push((id, self.pieces(origin))),
                // An enum that only tells kinds apart stands at no place.
                None => {
                    let name = type_name(&words(&types[id].values.kinds.names().join(" or ")));
                    claims.push((id, (Depth::default(), vec![name])));
                }
            }
        }
        // Of the types of one property, the outermost goes without a suffix.
        placed.sort_by_cached_key(|(id, pieces)| {
            let values = &types[*id].values;
            let start = types[*id]
                .origin
                .map(|origin| self.viewer.graph[origin].source.span);
            (
                pieces.anchor,
                pieces.steps,
                Reverse(values.any.len()),
                values.narrowness(),
                start,
            )
        });
        for neighbours in placed.chunk_by(|a, b| a.1.anchor == b.1.anchor) {
            let mut nouns = Nouns::default();
            // Without a noun it would have its owner's name.
            nouns.taken.take("");
            for (id, pieces) in neighbours {
                let noun = self.unique_noun(&types[*id], pieces, &mut nouns);
                let depth = (
                    pieces.properties,
                    pieces.branches,
                    usize::from(noun != pieces.plain_noun),
                );
                claims.push((*id, (depth, candidates(&types[*id], pieces, &noun))));
            }
        }
        claims
    }

    /// The noun, with a suffix if another type of the same property has it.
    fn unique_noun(&self, declared: &Declaration, pieces: &Pieces, nouns: &mut Nouns) -> Phrase {
        // A list and its items may want one noun. Those of one value always do.
        let base = nouns
            .of_value
            .entry(pieces.plain_noun.clone())
            .or_insert_with(|| {
                let is_free = !nouns.taken.has(&pascal(&pieces.noun));
                if is_free {
                    &pieces.noun
                } else {
                    &pieces.plain_noun
                }
                .clone()
            });
        let with = |suffix: &str| [base.clone(), words(suffix)].concat();
        let with_kind = with(kind_label(declared.values.kinds));
        let properties = declared
            .origin
            .and_then(|origin| self.labels.of_properties(origin));
        let mut candidates = [base.clone(), with_kind.clone()]
            .into_iter()
            .chain(properties.as_deref().map(with));
        // If none is free, the clash gives it a number.
        candidates
            .find(|noun| nouns.taken.take(&pascal(noun)))
            .unwrap_or(with_kind)
    }
}

/// The names that a type could have, best first. `noun` is its own among the types of its property.
fn candidates(declared: &Declaration, pieces: &Pieces, noun: &Phrase) -> Vec<String> {
    let mut candidates = Vec::new();
    // An enum of what several conditions allow stands at the first, whose title is only about that one.
    if let Some(title) = &pieces.title
        && declared.values.any.is_empty()
    {
        let suffix = noun
            .strip_prefix(&pieces.noun[..])
            .filter(|_| pieces.is_title_inherited);
        candidates.push(type_name(&[title, suffix.unwrap_or_default()].concat()));
    }
    // The items of a definition `orders` are each an `Order`.
    if let [item, suffix @ ..] = &noun[..]
        && item == "item"
        && pieces.properties == 0
        && singular(&pieces.owner) != pieces.owner
    {
        candidates.push(type_name(&[&singular(&pieces.owner), suffix].concat()));
    }
    let plain = owned(pieces, &[noun]);
    if plain.len() > COMFORTABLE && pieces.noun.len() >= SELF_EXPLAINING_WORDS {
        candidates.push(type_name(noun));
    }
    candidates.push(plain);
    candidates.extend(qualified(pieces, noun));
    if *noun == pieces.noun && *noun != pieces.plain_noun {
        candidates.push(owned(pieces, &[&pieces.plain_noun]));
    }
    let kind = words(kind_label(declared.values.kinds));
    candidates.push(owned(pieces, &[noun, &kind]));
    candidates
}

/// The names that take in ever more qualifiers, the nearest first.
fn qualified(pieces: &Pieces, noun: &Phrase) -> Vec<String> {
    let mut names = Vec::new();
    let mut last_resorts = Vec::new();
    let mut taken_in = vec![noun];
    for qualifier in pieces.qualifiers.iter().rev().take(MOST_QUALIFIERS) {
        let short = owned(pieces, &[qualifier, noun]);
        // `parents[].parentRef` would stutter, so the next qualifier is tried first.
        if taken_in[0].starts_with(qualifier) {
            last_resorts.push(short);
            continue;
        }
        taken_in.insert(0, qualifier);
        let full = owned(pieces, &taken_in);
        if full.len() > COMFORTABLE {
            names.push(short);
            last_resorts.push(full);
        } else {
            names.push(full);
        }
    }
    [names, last_resorts].concat()
}

/// The name that is the owner and then `rest`.
fn owned(pieces: &Pieces, rest: &[&Phrase]) -> String {
    let rest: Phrase = rest.iter().copied().flatten().cloned().collect();
    type_name(&join_overlapping(&pieces.owner, &rest))
}

/// `owner` and then `rest`, with the words at which they overlap only once: `PodSpec` and `specType` give `PodSpecType`.
fn join_overlapping(owner: &[String], rest: &[String]) -> Phrase {
    let overlap = (1..rest.len()).rfind(|length| owner.ends_with(&rest[..*length]));
    [owner, &rest[overlap.unwrap_or(0)..]].concat()
}
