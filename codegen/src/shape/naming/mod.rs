//! Names each type after its place, so that an edit elsewhere renames it only by claiming its very name.
//!
//! Each type lists its candidates, shortest first, and [`Namespace::claim_all`] settles clashes.
//! Names from the settings are given first, then those of definitions, then those of inline types.

mod inline;
mod pieces;

use schemabind_model::graph::NodeId;
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report};

use super::labels::Labels;
use super::overrides::Overrides;
use super::types::{Body, Struct, Ty, TypeId, Types, Variant};
use super::view::Viewer;
use crate::names::{Namespace, Rank, rank, spellings, type_name, words};
use inline::InlineNamer;

/// A variant drops the words that it and its enum start with, if those are so many or the whole name.
const LEAST_SHARED_WORDS: usize = 3;

/// The words of a name, before it gets a letter case.
type Phrase = Vec<String>;

pub(super) fn name_types<'g>(
    types: &mut Types,
    viewer: &Viewer<'g>,
    labels: &Labels<'g>,
    overrides: &Overrides,
    report: &mut Report,
) {
    let mut namespaces: Vec<_> = types.modules.iter().map(|_| Namespace::default()).collect();
    let mut definitions = Vec::new();
    let mut inline = Vec::new();
    for (position, declared) in types.declarations.iter_mut().enumerate() {
        let id = TypeId(position);
        match viewer.named(&declared.values) {
            _ if matches!(declared.body, Body::Part(_)) => {}
            Some(node) if let Some(name) = viewer.places.chosen_name(node) => {
                if !namespaces[declared.module].take(name) {
                    let span = overrides.get(node).map(|setting| setting.span);
                    report.push(Diagnostic::error(
                        span,
                        format!("`{name}` is given to two different types"),
                    ));
                }
                declared.name = name.to_owned();
            }
            Some(node) => definitions.push((id, node)),
            None => inline.push(id),
        }
    }

    let claims = definitions
        .iter()
        .map(|(id, node)| (*id, definition_claim(viewer, *node, types[*id].module)));
    let claims = claims.collect();
    settle(types, &mut namespaces, claims);
    // What is inside a definition follows it if it has had to give way.
    let renamed: HashMap<_, _> = definitions
        .iter()
        .filter(|(id, node)| types[*id].name != type_name(&own_words(viewer, *node)))
        .map(|(id, node)| (*node, words(&types[*id].name)))
        .collect();
    let claims = InlineNamer {
        viewer,
        labels,
        renamed,
    }
    .claims(types, &inline);
    settle(types, &mut namespaces, claims);
    name_dependents(types, &mut namespaces, overrides);
}

/// Gives each type the name that its claim wins in its module.
fn settle<P: Ord>(
    types: &mut Types,
    namespaces: &mut [Namespace],
    claims: Vec<(TypeId, (P, Vec<String>))>,
) {
    let mut by_module: Vec<(Vec<_>, Vec<_>)> =
        namespaces.iter().map(|_| Default::default()).collect();
    for (id, claim) in claims {
        by_module[types[id].module].extend([(id, claim)]);
    }
    for ((ids, claims), namespace) in by_module.into_iter().zip(namespaces) {
        for (id, name) in ids.into_iter().zip(namespace.claim_all(&claims)) {
            types.declarations[id.0].name = name;
        }
    }
}

/// What a named node is called, before any clash.
fn own_words(viewer: &Viewer, id: NodeId) -> Phrase {
    let mut roots = viewer.graph.roots.iter();
    // A context is named after its title, or else after its root.
    let owner = roots
        .find(|root| root.context == Some(id))
        .and_then(|root| root.node);
    match (owner, viewer.places.short_title(id)) {
        (Some(_), Some(title)) => words(title),
        (Some(root), None) => [own_words(viewer, root), words("context")].concat(),
        (None, _) => words(&viewer.places.own_name(id)),
    }
}

/// A root goes before the definitions of its own file, and those before other files'. Then the
/// shallower wins, and then the plainer key.
fn definition_claim(
    viewer: &Viewer,
    id: NodeId,
    module: usize,
) -> ((bool, bool, usize, Rank), Vec<String>) {
    let places = viewer.places;
    let own = own_words(viewer, id);
    let mut keys = places.keys(id);
    let document = viewer.graph[id].place.document;
    let is_guest = viewer
        .graph
        .roots
        .get(module)
        .is_none_or(|root| root.document != document);
    let priority = (
        !places.is_entry(id),
        is_guest,
        keys.len(),
        rank(&places.own_name(id)),
    );

    let mut candidates = vec![own.clone()];
    keys.pop();
    // A nested definition takes in the keys above it, and one of another file that file's name.
    let file = (is_guest && !viewer.graph[id].place.pointer.is_empty())
        .then(|| places.file_stem(id).to_owned());
    let mut longer = own.clone();
    for outer in keys.into_iter().rev().chain(file) {
        longer = [words(&outer), longer].concat();
        candidates.push(longer.clone());
    }
    if is_guest {
        candidates.push(words(places.file_stem(id)));
    }
    let suffix = if places.is_entry(id) {
        "root"
    } else {
        "definition"
    };
    candidates.push([own, words(suffix)].concat());
    candidates.extend(spellings(&places.own_name(id)));
    (
        priority,
        candidates.iter().map(|words| type_name(words)).collect(),
    )
}

/// Names what is named after a type: its builder, its part, and its variants.
fn name_dependents(types: &mut Types, namespaces: &mut [Namespace], overrides: &Overrides) {
    for position in 0..types.declarations.len() {
        let declared = &mut types.declarations[position];
        let name = &declared.name;
        let namespace = &mut namespaces[declared.module];
        if let Some(builder) = &mut declared.extras.builder {
            *builder = namespace.claim(&[format!("{name}Builder")]);
        }
        match &mut declared.body {
            Body::Enum(body) => drop_stutter(name, &mut body.variants, overrides),
            Body::Struct(Struct {
                part: Some((_, Ty::Declared(part))),
                ..
            }) => {
                let part = *part;
                types.declarations[part.0].name =
                    namespace.claim(&[format!("{name}Kind"), format!("{name}Variant")]);
            }
            _ => {}
        }
    }
}

/// Shortens each variant whose name repeats that of its enum, unless the shorter name is taken.
fn drop_stutter(name: &str, variants: &mut [Variant], overrides: &Overrides) {
    let mut taken: HashSet<_> = variants
        .iter()
        .map(|variant| variant.name.clone())
        .collect();
    taken.insert("Self".to_owned());
    for variant in variants
        .iter_mut()
        .filter(|variant| variant.unit().is_none())
    {
        let is_chosen = variant
            .described_by
            .is_some_and(|branch| overrides.variant_name(branch).is_some());
        if let Some(rest) = without_stutter(&variant.name, name)
            && !is_chosen
            && taken.insert(rest.to_owned())
        {
            variant.name = rest.to_owned();
        }
    }
}

/// `Source::SourceGit` becomes `Git`, and `ChatRoomEventPayload::ChatRoomEventJoin` becomes `Join`.
fn without_stutter<'v>(variant: &'v str, name: &str) -> Option<&'v str> {
    // Each capital starts a word, so this gives the whole name and then ever fewer of its words.
    let starts = name
        .match_indices(char::is_uppercase)
        .skip(LEAST_SHARED_WORDS);
    let mut ends: Vec<_> = starts.map(|(start, _)| start).chain([name.len()]).collect();
    ends.reverse();
    let mut rests = ends
        .into_iter()
        .filter_map(|end| variant.strip_prefix(&name[..end]));
    rests.find(|rest| rest.starts_with(char::is_uppercase))
}
