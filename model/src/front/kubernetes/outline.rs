//! Finds the definitions in a file, and gives each served version its module.

use std::sync::Arc;

use super::{resource, unread};
use crate::dialect::{Dialect, Flavor};
use crate::front::recognise::{KIND, is_definition, manifests};
use crate::front::{Outline, RootOutline};
use crate::graph::{Draft, Resource};
use crate::load::{Json, JsonValue, pointer_segments};
use crate::maps::{HashSet, IndexMap};
use crate::report::{Diagnostic, Report};

const API_VERSION: &str = "apiextensions.k8s.io/v1";

/// One version of a resource that gets a type.
struct Version {
    /// Where its schema stands in the file.
    pointer: String,
    resource: Resource,
    /// Whether its type stands in the file's own module.
    is_main: bool,
}

/// Several documents as the items of one array, if one of them is a definition.
pub(crate) fn joined(documents: &[Arc<Json>]) -> Option<Arc<Json>> {
    let [first, _, ..] = documents else {
        return None;
    };
    let value = JsonValue::Array(documents.to_vec());
    let all = Arc::new(Json {
        span: first.span,
        value,
    });
    let has_definition = manifests(&all, "")
        .iter()
        .any(|(_, json)| is_definition(json));
    has_definition.then_some(all)
}

/// The outline of a file, if it holds a definition.
pub(crate) fn outline(
    tree: &Arc<Json>,
    report: &mut Report,
) -> Option<Result<Outline, Diagnostic>> {
    let (definitions, others): (Vec<_>, Vec<_>) = manifests(tree, "")
        .into_iter()
        .partition(|(_, json)| is_definition(json));
    if definitions.is_empty() {
        return None;
    }
    for (_, other) in others {
        report.push(Diagnostic::style(
            other.span,
            format!("this is no {KIND}, so it gives no type"),
        ));
    }
    Some(outline_of(tree.clone(), &definitions))
}

fn outline_of(
    mut tree: Arc<Json>,
    definitions: &[(String, &Arc<Json>)],
) -> Result<Outline, Diagnostic> {
    let mut roots: IndexMap<Vec<String>, Vec<(String, Resource)>> = IndexMap::default();
    let mut schemas = Vec::new();
    let mut seen = HashSet::default();
    for (pointer, definition) in definitions {
        for Version {
            pointer,
            resource,
            is_main,
        } in versions(definition, pointer)?
        {
            if !seen.insert(resource.id()) {
                return Err(Diagnostic::error(
                    definition.span,
                    format!("`{}` is defined twice", resource.id()),
                ));
            }
            if let Some(schema) = Arc::make_mut(&mut tree).at_mut(&pointer) {
                *schema = Arc::unwrap_or_clone(resource::rewritten(schema, &resource)?);
            }
            let path = Vec::from_iter((!is_main).then(|| resource.version.clone()));
            roots
                .entry(path)
                .or_default()
                .push((pointer.clone(), resource));
            schemas.push(pointer);
        }
    }
    // The file's own module comes first, whatever the order of the versions.
    roots.sort_by(|a, _, b, _| a.len().cmp(&b.len()));
    let module = |(path, resources): (_, Vec<(String, Resource)>)| RootOutline {
        path,
        // Among several kinds, none is the root.
        root: resources
            .first()
            .filter(|_| definitions.len() == 1)
            .map(|(pointer, _)| pointer.clone()),
        resources,
        crds: Vec::new(),
    };
    let mut roots: Vec<_> = roots.into_iter().map(module).collect();
    let crd = |(pointer, it): &(String, &Arc<Json>)| unread::crd(it, pointer, main_version(it));
    // Each definition has a main version, so the first root is there.
    roots[0].crds = definitions.iter().map(crd).collect();
    Ok(Outline {
        tree,
        dialect: Dialect::of(Draft::V2020).within(Flavor::Kubernetes),
        metaschema: None,
        id: None,
        schemas,
        definitions: Vec::new(),
        roots,
    })
}

/// The position of the stored version of a definition, or else of its first.
fn main_version(definition: &Arc<Json>) -> usize {
    let versions = definition.at("/spec/versions").map(|it| it.items());
    let stored = versions.and_then(|all| all.iter().position(|it| it.is_set("storage")));
    stored.unwrap_or(0)
}

/// The main version of a definition, and every other that is served.
fn versions(definition: &Arc<Json>, pointer: &str) -> Result<Vec<Version>, Diagnostic> {
    if text(definition, "/apiVersion")? != API_VERSION {
        let span = part(definition, "/apiVersion")?.span;
        return Err(
            Diagnostic::error(span, format!("a {KIND} must be of `{API_VERSION}`"))
                .help("Kubernetes has served no other version since 1.22"),
        );
    }
    let scope = text(definition, "/spec/scope")?;
    if !matches!(scope.as_str(), "Namespaced" | "Cluster") {
        let span = part(definition, "/spec/scope")?.span;
        return Err(Diagnostic::error(
            span,
            "`scope` must be `Namespaced` or `Cluster`",
        ));
    }
    let listed = part(definition, "/spec/versions")?;
    if listed.items().is_empty() {
        return Err(Diagnostic::error(
            listed.span,
            "`versions` must list at least one version",
        ));
    }
    let main = main_version(definition);
    let written = Arc::new(definition.to_value());
    let mut versions = Vec::new();
    for (index, version) in listed.items().iter().enumerate() {
        if index == main || version.is_set("served") {
            part(version, "/schema/openAPIV3Schema")?;
            versions.push(Version {
                pointer: format!("{pointer}/spec/versions/{index}/schema/openAPIV3Schema"),
                resource: Resource {
                    group: text(definition, "/spec/group")?,
                    version: text(version, "/name")?,
                    kind: text(definition, "/spec/names/kind")?,
                    plural: text(definition, "/spec/names/plural")?,
                    is_namespaced: scope == "Namespaced",
                    has_status_subresource: part(version, "/subresources/status")
                        .is_ok_and(|status| status.as_object().is_some()),
                    definition: written.clone(),
                },
                is_main: index == main,
            });
        }
    }
    Ok(versions)
}

/// A part that a definition must have.
fn part<'j>(json: &'j Arc<Json>, pointer: &str) -> Result<&'j Arc<Json>, Diagnostic> {
    pointer_segments(pointer).try_fold(json, |holder, key| {
        holder.get(&key).ok_or_else(|| {
            Diagnostic::error(holder.span, format!("in a {KIND}, this needs `{key}`"))
        })
    })
}

fn text(json: &Arc<Json>, pointer: &str) -> Result<String, Diagnostic> {
    let found = part(json, pointer)?;
    let text = found.as_str().filter(|text| !text.is_empty());
    text.map(str::to_owned)
        .ok_or_else(|| Diagnostic::error(found.span, "this must be a string that is not empty"))
}
