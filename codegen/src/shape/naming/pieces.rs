//! Gathers the pieces of an inline type's name, on the way from its definition down to it.

use schemabind_model::graph::{Edge, NodeId};
use schemabind_model::maps::HashSet;

use super::inline::InlineNamer;
use super::{Phrase, own_words};
use crate::names::{singular, words};

/// Words that generators of schemas put into every title.
const FILLERS: [&str; 7] = ["a", "an", "the", "schema", "item", "root", "property"];

/// The pieces of a name, as the way from its owner gives them.
#[derive(Default)]
pub(super) struct Pieces {
    /// The name of the definition that the type stands in.
    pub owner: Phrase,
    /// The outermost comes first.
    pub qualifiers: Vec<Phrase>,
    /// The nearest property, and the labels of the branches below it. Empty if there are none.
    pub noun: Phrase,
    /// The noun with `Item` or `Value` after it, in place of a singular.
    pub plain_noun: Phrase,
    pub title: Option<Phrase>,
    /// Whether the title is that of a subschema around the type's own.
    pub is_title_inherited: bool,
    /// The subschema of the nearest property, or else the owner.
    pub anchor: Option<NodeId>,
    /// How many properties are on the way.
    pub properties: usize,
    /// How many conditions, and branches with a label, are on the way.
    pub branches: usize,
    /// How many edges are below the anchor.
    pub steps: usize,
}

/// The state of the way down.
#[derive(Default)]
struct Descent<'g> {
    pieces: Pieces,
    /// The nearest property.
    property: Option<&'g str>,
    /// That property and the labels below it. They become the noun, unless another property follows.
    recent: Vec<Phrase>,
}

impl<'g> Descent<'g> {
    fn enter_property(&mut self, id: NodeId, name: &'g str) {
        self.pieces.qualifiers.append(&mut self.recent);
        self.recent.push(words(name));
        self.pieces.plain_noun = words(name);
        self.pieces.anchor = Some(id);
        self.pieces.properties += 1;
        self.pieces.steps = 0;
        self.property = Some(name);
    }

    /// A condition never becomes part of the noun. It only settles a clash.
    fn enter_condition(&mut self, label: Option<String>) {
        self.pieces.branches += 1;
        self.pieces.qualifiers.extend(label.as_deref().map(words));
    }

    /// Enters a branch that has rivals, or an item of a tuple.
    fn enter_labelled(&mut self, label: &str) {
        self.pieces.branches += 1;
        self.recent.push(words(label));
        self.pieces.plain_noun.extend(words(label));
    }

    /// Enters the items of a list or the values of a map. They take the singular of their property.
    fn enter_elements(&mut self, edge: Edge) {
        let is_item = matches!(edge, Edge::Items | Edge::Contains | Edge::UnevaluatedItems);
        let word = words(if is_item { "item" } else { "value" });
        self.pieces.plain_noun.extend(word.clone());
        match &mut self.recent[..] {
            [noun] if self.property.is_some() => *noun = singular(noun),
            _ => self.recent.push(word),
        }
    }

    /// Enters the keys of a map, which must leave the plain singular to its values.
    fn enter_keys(&mut self) {
        if let ([noun], Some(_)) = (&mut self.recent[..], self.property) {
            *noun = singular(noun);
        }
        self.recent.push(words("key"));
        self.pieces.plain_noun.extend(words("key"));
    }

    /// Takes the `title` of the node just entered. Without one, it keeps the title from above,
    /// unless the node is about a new value, or is a branch that has rivals.
    fn note_title(&mut self, title: Option<&str>, is_new_value: bool) {
        let title = title.and_then(|title| telling_title(title, self.property));
        let inherited = self.pieces.title.take().filter(|_| !is_new_value);
        self.pieces.is_title_inherited = title.is_none();
        self.pieces.title = title.or(inherited);
    }
}

impl<'g> InlineNamer<'_, 'g> {
    /// The pieces for the type that stands at `origin`.
    pub(super) fn pieces(&self, origin: NodeId) -> Pieces {
        let places = self.viewer.places;
        let way = places
            .way_up(origin)
            .take_while(|(id, _)| !places.is_named(*id));
        let mut way: Vec<_> = way.collect();
        way.reverse();
        let above = way.first().and_then(|(id, _)| places.parent(*id));
        let owner = above.map_or(origin, |(owner, _)| owner);

        let mut descent = Descent::default();
        descent.pieces.anchor = Some(owner);
        descent.pieces.owner = self.owner_name(owner, above.map(|(_, edge)| edge));
        let mut holder = owner;
        for (id, edge) in way {
            self.descend(&mut descent, holder, edge, id);
            holder = id;
        }
        Pieces {
            noun: descent.recent.concat(),
            ..descent.pieces
        }
    }

    /// Follows `edge` from `holder` to `id`.
    fn descend(&self, descent: &mut Descent<'g>, holder: NodeId, edge: Edge<'g>, id: NodeId) {
        descent.pieces.steps += 1;
        let label = match edge {
            Edge::AnyOf(_) | Edge::OneOf(_) => self.labels.among_rivals(id),
            Edge::PrefixItem(position) => Some(format!("item{position}")),
            _ => None,
        };
        match edge {
            Edge::Property(name) => descent.enter_property(id, name),
            Edge::Then | Edge::Else | Edge::DependentSchema(_) => {
                descent.enter_condition(self.labels.of_edge(holder, edge))
            }
            _ if let Some(label) = &label => descent.enter_labelled(label),
            _ if edge.is_in_place() => {}
            Edge::PropertyNames => descent.enter_keys(),
            _ => descent.enter_elements(edge),
        }
        let is_new_value = !edge.is_in_place() || label.is_some();
        descent.note_title(self.viewer.places.short_title(id), is_new_value);
    }

    /// What the names of the types under `first_edge` of a definition start with.
    fn owner_name(&self, owner: NodeId, first_edge: Option<Edge>) -> Phrase {
        let renamed = self.renamed.get(&owner).cloned();
        let name = renamed.unwrap_or_else(|| own_words(self.viewer, owner));
        match first_edge {
            Some(Edge::Property(property)) if self.only_wraps(owner, &name, property) => {
                Phrase::new()
            }
            _ => name,
        }
    }

    /// Whether a definition is there for the sake of one property, as `buildOptionsDefinition` for `buildOptions`.
    fn only_wraps(&self, id: NodeId, name: &Phrase, property: &str) -> bool {
        let property = words(property);
        !self.viewer.places.is_entry(id)
            && self.viewer.graph[id].properties.len() == 1
            && name.len() > property.len()
            && name.starts_with(&property)
    }
}

/// The words of a title, if they say more than the name of the `property`.
fn telling_title(title: &str, property: Option<&str>) -> Option<Phrase> {
    // A title such as `收货地址` could only be transliterated, and the property's name reads better.
    let has_latin = |text: &str| text.contains(|c: char| c.is_ascii_alphabetic());
    if !has_latin(title) && property.is_some_and(has_latin) {
        return None;
    }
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
