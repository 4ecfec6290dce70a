//! The subschemas that become an existing Rust type: by `rust-type`, `x-rust-type`, `[types]` or `[extern]`.

pub(super) mod known;
mod table;

use std::cell::LazyCell;

use schemabind_model::facts::Facts;
use schemabind_model::graph::{DocumentId, Edge, Graph, Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report, Span};

use super::modules::Modules;
use super::operations::files::all_files;
use super::overrides::Overrides;
use super::places::Places;
use super::types::{Conversion, Ty};
use super::view::is_nullable;
use crate::names::{check_type, ident, type_name, words};
use crate::settings::{Options, RustPath};
use known::known_type;

/// When an existing type stands for a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// Always, whatever else the schema says of the value.
    Whole,
    /// In place of `String`, `Number` or an integer, for the values of these kinds.
    Scalar(Kinds),
    /// In place of the definition's own type. A schema that builds on the definition gets a new one.
    Extern,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Foreign {
    pub ty: Ty,
    pub role: Role,
}

/// The nodes that have a *foreign* type: one that exists already, and is converted through serde.
pub(super) struct ForeignTypes(HashMap<NodeId, Foreign>);

impl ForeignTypes {
    pub fn new(
        graph: &Graph,
        modules: &Modules,
        places: &Places,
        overrides: &Overrides,
        report: &mut Report,
    ) -> Self {
        let mut extern_modules = extern_modules(modules, report);
        // A file that the settings name as a schema is to get its types here.
        for root in &graph.roots {
            extern_modules.remove(&root.document);
        }
        // Most projects have no foreign type, and so need no facts here.
        let facts = LazyCell::new(|| Facts::new(graph, |_| false));
        let files = all_files(graph, modules);
        let mut found = HashMap::default();
        for id in graph.ids() {
            let options = &modules.schema(id).options;
            let chosen = overrides
                .get(id)
                .and_then(|setting| setting.keys.rust_type.clone());
            let foreign = if let Some(chosen) =
                chosen.or_else(|| written(graph, id, options, report))
            {
                check_serves(&chosen, facts.possible(id), report);
                Some(whole(&chosen.text, &facts, id))
            } else if let Some(module) = extern_modules.get(&graph[id].place.document)
                && places.parent(id).is_none()
            {
                overrides.mark_used(id, "name");
                Some(in_module(module, &facts, places, id))
            } else if files.contains(&id) {
                Some(file(graph[id].kinds))
            } else if options.types.is_empty() && !options.kube || is_only_tested(places, id) {
                None
            } else {
                let of_kube = known::core_type(&graph[id]).filter(|_| modules.is_for_kube(id));
                table::look_up(&facts, id, options).or_else(|| Some(whole(&of_kube?, &facts, id)))
            };
            found.extend(foreign.map(|foreign| (id, foreign)));
        }
        table::check_entries(graph, modules, report);
        Self(found)
    }

    pub fn get(&self, id: NodeId) -> Option<&Foreign> {
        self.0.get(&id)
    }

    /// The type of a node, if it has one in this role.
    pub fn in_role(&self, id: NodeId, role: Role) -> Option<&Ty> {
        self.get(id)
            .filter(|foreign| foreign.role == role)
            .map(|foreign| &foreign.ty)
    }

    /// The conversions that can fail.
    pub fn conversions(&self) -> HashMap<NodeId, Conversion> {
        let conversion = |(id, foreign): (&NodeId, &Foreign)| {
            let kinds = match foreign.role {
                Role::Scalar(kinds) => kinds,
                Role::Whole | Role::Extern => Kinds::ANY,
            };
            // The reader looks for null itself.
            let (ty, kinds) = match &foreign.ty {
                Ty::Nullable(inner) => (Ty::clone(inner), kinds - Kinds::NULL),
                ty => (ty.clone(), kinds),
            };
            ty.is_foreign().then_some((*id, Conversion { ty, kinds }))
        };
        self.0.iter().filter_map(conversion).collect()
    }
}

/// The kinds of a [`Ty::Foreign`] whose scalars may be of the `possible` kinds.
fn written_as(possible: Kinds) -> Kinds {
    match (possible.meets(Kinds::STRING), possible.meets(Kinds::NUMBER)) {
        (true, false) => Kinds::STRING,
        (false, true) => Kinds::NUMBER,
        _ => Kinds::STRING | Kinds::NUMBER,
    }
}

/// The kinds of a node, or those of its elements if it is a list or a map of like values.
fn element_kinds(facts: &Facts, mut id: NodeId) -> Kinds {
    let mut seen = HashSet::default();
    while facts.possible(id).meets(Kinds::ARRAY | Kinds::OBJECT) {
        let mut edges = facts.graph[id].edges();
        match (edges.next(), edges.next()) {
            (Some((Edge::Reference | Edge::Items | Edge::AdditionalProperties, inner)), None)
                if seen.insert(inner) =>
            {
                id = inner
            }
            _ => return Kinds::ANY,
        }
    }
    facts.possible(id)
}

/// The type at `path`, for all values of a node.
fn whole(path: &str, facts: &Facts, id: NodeId) -> Foreign {
    let possible = facts.possible(id);
    let ty = Ty::Foreign(path.to_owned(), written_as(element_kinds(facts, id)));
    Foreign {
        ty: ty.nullable_if(is_nullable(possible)),
        role: Role::Whole,
    }
}

/// The type of a binary part of a multipart body, whose schema has the `type` of these `kinds`.
fn file(kinds: Kinds) -> Foreign {
    Foreign {
        ty: Ty::Foreign("schemabind_http::File".to_owned(), Kinds::STRING),
        role: if kinds == Kinds::ANY {
            Role::Whole
        } else {
            Role::Scalar(Kinds::STRING)
        },
    }
}

/// The type that another crate has generated for a definition, in `module`.
fn in_module(module: &str, facts: &Facts, places: &Places, id: NodeId) -> Foreign {
    let name = places
        .chosen_name(id)
        .map_or_else(|| type_name(&words(&places.own_name(id))), str::to_owned);
    let ty = Ty::Foreign(
        format!("{module}::{}", ident(&name)),
        written_as(Kinds::ANY),
    );
    // The other crate's type for a nullable definition leaves null to an `Option`, as ours does.
    let is_root = facts.graph[id].place.pointer.is_empty();
    Foreign {
        ty: ty.nullable_if(is_nullable(facts.possible(id)) && !is_root),
        role: Role::Extern,
    }
}

/// The type that a node's `x-rust-type` names, if that counts.
fn written(graph: &Graph, id: NodeId, options: &Options, report: &mut Report) -> Option<RustPath> {
    let json = graph[id].source.get("x-rust-type")?;
    if let Some(name) = json.text("crate")
        && name != "std"
        && !options.crates.contains(&name.replace('-', "_"))
    {
        return None;
    }
    let path = json.get("path").unwrap_or(json).as_str();
    let Some(path) = path.filter(|_| json.get("parameters").is_none()) else {
        let message = "`x-rust-type` has no effect: it needs a `path` and no `parameters`";
        report.push(Diagnostic::warning(json.span, message));
        return None;
    };
    // A schema may come from anyone, so it can name a type but not write an expression.
    let checked = if path
        .chars()
        .all(|c| c.is_alphanumeric() || "_:<>, ".contains(c))
    {
        check_type(path)
    } else {
        Err("`x-rust-type` takes a path, such as `std::net::IpAddr`".to_owned())
    };
    let text = checked.map_err(|message| report.push(Diagnostic::error(json.span, message)));
    Some(RustPath {
        text: text.ok()?,
        span: json.span,
    })
}

/// Reports a type that is known to read no value of the `possible` kinds.
fn check_serves(path: &RustPath, possible: Kinds, report: &mut Report) {
    let possible = possible - Kinds::NULL;
    if let Some(known) = known_type(&path.text)
        && !possible.is_empty()
        && !known.kinds.meets(possible)
    {
        let message = format!(
            "`{}` cannot be read from a JSON {}",
            path.text,
            possible.names().join(" or ")
        );
        report.push(Diagnostic::error(path.span, message));
    }
}

/// Whether a node only takes part in a test, so that no value is ever kept in its type.
fn is_only_tested(places: &Places, id: NodeId) -> bool {
    let mut edges = places.way_up(id).map(|(_, edge)| edge);
    edges.any(|edge| {
        matches!(
            edge,
            Edge::Not | Edge::If | Edge::Contains | Edge::PropertyNames
        )
    })
}

/// For each document that `[extern]` names, the module that has its types.
fn extern_modules<'a>(modules: &Modules<'a>, report: &mut Report) -> HashMap<DocumentId, &'a str> {
    let mut found = HashMap::default();
    // An entry at the top of the settings is there for each schema, and needs only one that uses it.
    let mut is_used: HashMap<(&str, Span), bool> = HashMap::default();
    for (position, schema) in modules.schemas().iter().enumerate() {
        for (file, module) in &schema.options.externs {
            let documents = modules.documents_called(position, file);
            *is_used.entry((file, module.span)).or_default() |= !documents.is_empty();
            found.extend(
                documents
                    .into_iter()
                    .map(|document| (document, module.text.as_str())),
            );
        }
    }
    for ((file, span), _) in is_used.into_iter().filter(|(_, is_used)| !is_used) {
        report.push(Diagnostic::error(
            span,
            format!("no schema refers to `{file}`"),
        ));
    }
    found
}
