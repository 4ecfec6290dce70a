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

use schemabind_model::graph::{Edge, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

use super::{Words, own_words};
use crate::names::{Namespace, pascal, singular, type_name, words};
use crate::shape::labels::{Labels, kind_label};
use crate::shape::types::{Declaration, TypeId, Types};
use crate::shape::viewer::Viewer;

/// A longer name drops the qualifiers between the one that tells it apart and its noun.
const COMFORTABLE: usize = 40;

/// A noun of this many words says what its type is, so a long name can do without the owner.
const SELF_EXPLAINING_WORDS: usize = 5;

/// No name takes in more qualifiers than this.
const MOST_QUALIFIERS: usize = 8;

/// Words that generators of schemas put into every title.
const FILLERS: [&str; 7] = ["a", "an", "the", "schema", "item", "root", "property"];

/// The lower wins a name: the properties above a type, then the conditions and branches, then
/// whether it is an item or has a suffix.
type Depth = (usize, usize, usize);

/// The parts of a name, as the way from its owner gives them.
#[derive(Default)]
struct Parts {
    owner: Words,
    /// The outermost comes first.
    qualifiers: Vec<Words>,
    /// The nearest property, and the labels of the branches below it. Empty if there are none.
    noun: Words,
    /// The noun with `Item` or `Value` after it, in place of a singular.
    plain_noun: Words,
    title: Option<Words>,
    /// Whether the title is that of a subschema around the type's own.
    is_title_inherited: bool,
    /// The subschema of the nearest property, or else the owner.
    anchor: Option<NodeId>,
    properties: usize,
    branches: usize,
    /// The edges below the anchor.
    steps: usize,
}

/// The nouns that the types of one property have.
#[derive(Default)]
struct Nouns {
    taken: Namespace,
    /// For each plain noun, and so for each value under the property, the noun of its first type.
    of_value: HashMap<Words, Words>,
}

pub(super) struct InlineNamer<'n, 'g> {
    pub viewer: &'n Viewer<'g>,
    pub labels: &'n Labels<'g>,
    /// The definitions that did not get their own name, with the one that they got.
    pub renamed: HashMap<NodeId, Words>,
}

impl InlineNamer<'_, '_> {
    pub fn claims(&self, types: &Types, ids: &[TypeId]) -> Vec<(TypeId, (Depth, Vec<String>))> {
        let mut claims = Vec::new();
        let mut placed = Vec::new();
        for &id in ids {
            match types[id].origin {
                Some(origin) => placed.push((id, self.parts(origin))),
                None => {
                    let name = type_name(&words(&types[id].values.kinds.names().join(" or ")));
                    claims.push((id, (Depth::default(), vec![name])));
                }
            }
        }
        // Of the types of one property, the outermost goes without a suffix.
        placed.sort_by_cached_key(|(id, parts)| {
            let values = &types[*id].values;
            let start = types[*id]
                .origin
                .map(|origin| self.viewer.graph[origin].source.span);
            (
                parts.anchor,
                parts.steps,
                Reverse(values.any.len()),
                values.all.len(),
                values.kinds.bits().count_zeros(),
                start,
            )
        });
        for neighbours in placed.chunk_by(|a, b| a.1.anchor == b.1.anchor) {
            let mut nouns = Nouns::default();
            // Without a noun it would have its owner's name.
            nouns.taken.take("");
            for (id, parts) in neighbours {
                let noun = self.unique_noun(&types[*id], parts, &mut nouns);
                let depth = (
                    parts.properties,
                    parts.branches,
                    usize::from(noun != parts.plain_noun),
                );
                claims.push((*id, (depth, candidates(&types[*id], parts, &noun))));
            }
        }
        claims
    }

    /// The noun, with a suffix if another type of the same property has it.
    fn unique_noun(&self, declared: &Declaration, parts: &Parts, nouns: &mut Nouns) -> Words {
        // A list and its items may want one noun. Those of one value always do.
        let base = nouns
            .of_value
            .entry(parts.plain_noun.clone())
            .or_insert_with(|| {
                let is_free = !nouns.taken.has(&pascal(&parts.noun));
                if is_free {
                    &parts.noun
                } else {
                    &parts.plain_noun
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

    fn parts(&self, origin: NodeId) -> Parts {
        let places = self.viewer.places;
        let mut way: Vec<_> = places
            .way_up(origin)
            .take_while(|(id, _)| !places.is_named(*id))
            .collect();
        let owner = way
            .last()
            .and_then(|(id, _)| places.parent(*id))
            .map_or(origin, |(parent, _)| parent);
        way.reverse();
        let mut parts = Parts {
            owner: self
                .renamed
                .get(&owner)
                .cloned()
                .unwrap_or_else(|| own_words(self.viewer, owner)),
            anchor: Some(owner),
            ..Parts::default()
        };
        if let Some((_, Edge::Property(name))) = way.first()
            && self.only_wraps(owner, &parts.owner, name)
        {
            parts.owner.clear();
        }
        // The labels since the last property. Conditions qualify only what is under a further one.
        let mut pieces: Vec<Words> = Vec::new();
        let mut property = None;
        for (id, edge) in way {
            parts.steps += 1;
            let holder = places.parent(id).map_or(id, |(holder, _)| holder);
            let label = match edge {
                Edge::AnyOf(_) | Edge::OneOf(_) => self.labels.among_rivals(id),
                Edge::PrefixItem(position) => Some(format!("item{position}")),
                _ => None,
            };
            match edge {
                Edge::Property(name) => {
                    parts.qualifiers.append(&mut pieces);
                    pieces.push(words(name));
                    parts.plain_noun = words(name);
                    parts.anchor = Some(id);
                    parts.properties += 1;
                    parts.steps = 0;
                    property = Some(name);
                }
                Edge::Then | Edge::Else | Edge::DependentSchema(_) => {
                    parts.branches += 1;
                    let label = self.labels.of_edge(holder, edge);
                    parts.qualifiers.extend(label.as_deref().map(words));
                }
                _ if let Some(label) = &label => {
                    parts.branches += 1;
                    pieces.push(words(label));
                    parts.plain_noun.extend(words(label));
                }
                _ if edge.is_in_place() => {}
                _ => {
                    let is_item =
                        matches!(edge, Edge::Items | Edge::Contains | Edge::UnevaluatedItems);
                    let word = words(if is_item { "item" } else { "value" });
                    parts.plain_noun.extend(word.clone());
                    match &mut pieces[..] {
                        [noun] if property.is_some() => *noun = singular(noun),
                        _ => pieces.push(word),
                    }
                }
            }
            // A title stays with the value that it describes, down to a branch that has rivals.
            if !edge.is_in_place() || label.is_some() {
                parts.title = None;
            }
            let title = places
                .short_title(id)
                .and_then(|title| telling_title(title, property));
            parts.is_title_inherited = title.is_none();
            parts.title = title.or(parts.title);
        }
        parts.noun = pieces.concat();
        parts
    }

    /// Whether a definition is there for the sake of one property, as `buildOptionsDefinition` for `buildOptions`.
    fn only_wraps(&self, id: NodeId, name: &Words, property: &str) -> bool {
        let property = words(property);
        !self.viewer.places.is_entry(id)
            && self.viewer.graph[id].properties.len() == 1
            && name.len() > property.len()
            && name.starts_with(&property)
    }
}

/// The words of a title, if they say more than the name of the `property`.
fn telling_title(title: &str, property: Option<&str>) -> Option<Words> {
    let mut title = words(title);
    if title.len() > 1 && matches!(title[0].as_str(), "a" | "an" | "the") {
        title.remove(0);
        title.pop_if(|last| last == "schema");
    }
    let one = |word: &String| singular(std::slice::from_ref(word)).concat();
    let property = property.map(words).unwrap_or_default();
    let said: HashSet<_> = property.iter().map(one).collect();
    let adds = |word: &String| !said.contains(&one(word)) && !FILLERS.contains(&one(word).as_str());
    // `apiversion` and `apiVersion` are split differently.
    (title.iter().any(adds) && title.concat() != property.concat()).then_some(title)
}

fn candidates(declared: &Declaration, parts: &Parts, noun: &Words) -> Vec<String> {
    let mut candidates = Vec::new();
    // An enum of what several conditions allow stands at the first, whose title is only about that one.
    if let Some(title) = parts
        .title
        .as_ref()
        .filter(|_| declared.values.any.is_empty())
    {
        let suffix = noun
            .strip_prefix(&parts.noun[..])
            .filter(|_| parts.is_title_inherited);
        candidates.push(type_name(&[title, suffix.unwrap_or_default()].concat()));
    }
    let name = |rest: &[&Words]| {
        type_name(&joined(
            &parts.owner,
            &rest.iter().copied().flatten().cloned().collect::<Words>(),
        ))
    };
    // The items of a definition `orders` are each an `Order`.
    if let [item, suffix @ ..] = &noun[..]
        && item == "item"
        && parts.properties == 0
        && singular(&parts.owner) != parts.owner
    {
        candidates.push(type_name(&[&singular(&parts.owner), suffix].concat()));
    }
    let owned = name(&[noun]);
    if owned.len() > COMFORTABLE && parts.noun.len() >= SELF_EXPLAINING_WORDS {
        candidates.push(type_name(noun));
    }
    candidates.push(owned);
    let mut taken_in = vec![noun];
    let mut last_resorts = Vec::new();
    for qualifier in parts.qualifiers.iter().rev().take(MOST_QUALIFIERS) {
        // `parents[].parentRef` would stutter, so the next qualifier is tried first.
        if taken_in[0].starts_with(qualifier) {
            last_resorts.push(name(&[qualifier, noun]));
            continue;
        }
        taken_in.insert(0, qualifier);
        let full = name(&taken_in);
        if full.len() > COMFORTABLE {
            candidates.push(name(&[qualifier, noun]));
            last_resorts.push(full);
        } else {
            candidates.push(full);
        }
    }
    candidates.append(&mut last_resorts);
    if *noun == parts.noun && *noun != parts.plain_noun {
        candidates.push(name(&[&parts.plain_noun]));
    }
    candidates.push(name(&[noun, &words(kind_label(declared.values.kinds))]));
    candidates
}

/// `owner` and then `rest`, with the words at which they overlap only once: `PodSpec` and `specType` give `PodSpecType`.
fn joined(owner: &[String], rest: &[String]) -> Words {
    let overlap = (1..rest.len()).rfind(|length| owner.ends_with(&rest[..*length]));
    [owner, &rest[overlap.unwrap_or(0)..]].concat()
}
