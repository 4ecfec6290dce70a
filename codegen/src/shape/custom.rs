//! What the settings and `x-rust-type` ask of single places in a schema.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::model::{Body, Model, Ty};
use super::view::is_nullable;
use crate::names::{Namespace, check_type};
use crate::settings::{Override, Settings};
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, NodeId, values};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::HashSet;
use schemabind_model::report::{Diagnostic, Report, Span};

pub(crate) struct Custom<'s> {
    of_node: BTreeMap<NodeId, &'s Override>,
    /// For pointers to a member of an `enum`.
    of_value: Vec<(NodeId, &'s Value, &'s Override)>,
    foreign: BTreeMap<NodeId, String>,
    /// The keys of each override that have had an effect.
    used: RefCell<HashSet<(*const Override, &'static str)>>,
    /// The names that the settings give to two fields of one struct, or two variants of one enum.
    repeated: RefCell<HashSet<String>>,
}

impl<'s> Custom<'s> {
    pub fn new(graph: &'s Graph, settings: &'s Settings, report: &mut Report) -> Self {
        let (of_node, of_value, foreign, used, repeated) = Default::default();
        let mut custom = Self {
            of_node,
            of_value,
            foreign,
            used,
            repeated,
        };
        for (root, schema) in graph.roots.iter().zip(&settings.schemas) {
            let at = |pointer: &str| -> Vec<_> {
                graph
                    .ids()
                    .filter(|id| {
                        graph[*id].place.document == root.document
                            && graph[*id].place.pointer == pointer
                    })
                    .collect()
            };
            for setting in &schema.overrides {
                let nodes = at(&setting.pointer);
                let listed =
                    setting
                        .pointer
                        .rsplit_once("/enum/")
                        .and_then(|(lister, position)| {
                            let id = *at(lister).first()?;
                            Some((
                                id,
                                graph[id]
                                    .allowed
                                    .as_ref()?
                                    .get(position.parse::<usize>().ok()?)?,
                                setting,
                            ))
                        });
                match (nodes.first(), listed) {
                    (Some(id), _) => _ = custom.of_node.insert(*id, setting),
                    (None, Some(listed)) => custom.of_value.push(listed),
                    (None, None) => {
                        let message =
                            format!("the schema has no subschema at `#{}`", setting.pointer);
                        report.push(Diagnostic::error(setting.span, message));
                    }
                }
            }
        }
        for id in graph.ids() {
            let set = custom
                .of_node
                .get(&id)
                .and_then(|setting| Some((setting.rust_type.as_deref()?, setting.span)));
            let written = || {
                let json = graph[id].source.get("x-rust-type")?;
                if let Some(name) = json.get("crate").and_then(|name| name.as_str())
                    && name != "std"
                    && !settings
                        .schemas
                        .iter()
                        .any(|schema| schema.options.crates.contains(&name.replace('-', "_")))
                {
                    return None;
                }
                let path = json
                    .get("path")
                    .unwrap_or(json)
                    .as_str()
                    .filter(|_| json.get("parameters").is_none());
                if path.is_none() {
                    let message =
                        "`x-rust-type` has no effect: it needs a `path` and no `parameters`";
                    report.push(Diagnostic::warning(json.span, message));
                }
                // A schema may come from anyone, so it can name a type but not write an expression.
                let is_plain = |path: &&str| {
                    path.chars()
                        .all(|c| c.is_alphanumeric() || "_:<>, ".contains(c))
                };
                if path.is_some_and(|path| !is_plain(&path)) {
                    report.push(Diagnostic::error(
                        json.span,
                        "`x-rust-type` takes a path, such as `std::net::IpAddr`",
                    ));
                }
                path.filter(is_plain).map(|path| (path, Some(json.span)))
            };
            if let Some((path, span)) = set.or_else(written) {
                custom
                    .foreign
                    .extend(accepted(check_type(path), span, report).map(|path| (id, path)));
            }
        }
        custom
    }

    /// The existing Rust type that stands for a node.
    pub fn foreign(&self, id: NodeId) -> Option<&str> {
        self.foreign.get(&id).map(String::as_str)
    }

    /// The same, inside an `Option` if the node is nullable.
    pub fn foreign_type(&self, id: NodeId, facts: &Facts) -> Option<Ty> {
        let ty = Ty::Foreign(self.foreign(id)?.to_owned());
        Some(if is_nullable(facts.possible(id)) {
            Ty::Nullable(Box::new(ty))
        } else {
            ty
        })
    }

    /// The nodes whose types the settings name.
    pub(super) fn named(&self) -> impl Iterator<Item = NodeId> {
        self.of_node
            .iter()
            .filter(|(_, setting)| setting.name.is_some())
            .map(|(id, _)| *id)
    }

    pub(super) fn needs_own_type(&self, id: NodeId) -> bool {
        self.foreign.contains_key(&id) || self.type_name(id).is_some()
    }

    pub(super) fn span(&self, id: NodeId) -> Option<Span> {
        self.of_node.get(&id)?.span
    }

    pub(super) fn type_name(&self, id: NodeId) -> Option<&'s str> {
        self.of_node.get(&id)?.name.as_deref()
    }

    /// The name for the field of the property `key`, if `id` is that property's own subschema.
    pub(super) fn field_name(&self, id: NodeId, key: &str) -> Option<&'s str> {
        let setting = self.of_node.get(&id)?;
        let is_own = pointer_segments(&setting.pointer)
            .next_back()
            .is_some_and(|last| last == key);
        if is_own { self.map_name(id) } else { None }
    }

    pub(super) fn map_name(&self, id: NodeId) -> Option<&'s str> {
        let setting = self.of_node.get(&id)?;
        self.taken(setting, "field", &setting.field)
    }

    pub(super) fn variant_name(&self, branch: NodeId) -> Option<&'s str> {
        let setting = self.of_node.get(&branch)?;
        self.taken(setting, "variant", &setting.variant)
    }

    pub(super) fn value_name(&self, lister: NodeId, value: &Value) -> Option<&'s str> {
        let (.., setting) = self
            .of_value
            .iter()
            .find(|(id, listed, _)| *id == lister && values::equal(listed, value))?;
        self.taken(setting, "variant", &setting.variant)
    }

    fn taken(
        &self,
        setting: &Override,
        key: &'static str,
        name: &'s Option<String>,
    ) -> Option<&'s str> {
        self.used.borrow_mut().insert((setting, key));
        name.as_deref()
    }

    /// [`Namespace::claim_all`], where a wish without a rank comes from the settings and must be met.
    pub(super) fn claim_all<R: Ord>(
        &self,
        namespace: &mut Namespace,
        wishes: &[(Option<R>, Vec<String>)],
    ) -> Vec<String> {
        let names = namespace.claim_all(wishes);
        let unmet = wishes
            .iter()
            .zip(&names)
            .filter(|((rank, wished), name)| rank.is_none() && !wished.contains(name));
        self.repeated
            .borrow_mut()
            .extend(unmet.flat_map(|((_, wished), _)| wished.clone()));
        names
    }

    /// Gives each type its derives, attributes and builder.
    pub(super) fn apply(&self, model: &mut Model, settings: &Settings) {
        let mut served = HashSet::default();
        // The outermost type of a place has the most kinds.
        let mut types: Vec<_> = model.types.iter_mut().collect();
        types.sort_by_key(|declared| {
            (
                declared.subject.all.len(),
                declared.subject.kinds.bits().count_zeros(),
            )
        });
        for declared in types {
            let home = declared
                .home
                .filter(|home| !matches!(declared.body, Body::Part(_)) && served.insert(*home));
            let own = home.and_then(|home| self.of_node.get(&home).copied());
            let (is_struct, is_enum) = (
                matches!(declared.body, Body::Struct(_)),
                matches!(declared.body, Body::Enum(_) | Body::Part(_)),
            );
            let settings = &settings
                .schemas
                .get(declared.module)
                .unwrap_or(&settings.schemas[0])
                .options;
            let extras = &mut declared.extras;
            extras.derives = settings
                .derives
                .iter()
                .chain(own.iter().flat_map(|own| &own.derives))
                .cloned()
                .collect();
            extras.attributes = own.map(|own| own.attributes.clone()).unwrap_or_default();
            extras.non_exhaustive = (is_struct || is_enum)
                && own
                    .and_then(|own| own.non_exhaustive)
                    .unwrap_or(settings.non_exhaustive);
            extras.builder = (is_struct
                && own.and_then(|own| own.builder).unwrap_or(settings.builders))
            .then(String::new);
            let keys = [
                ("name", true),
                ("derives", true),
                ("attributes", true),
                ("builder", is_struct),
                ("non-exhaustive", is_struct || is_enum),
            ];
            for (key, _) in keys.into_iter().filter(|(_, applies)| *applies) {
                self.used
                    .borrow_mut()
                    .extend(own.map(|own| (std::ptr::from_ref(own), key)));
            }
        }
    }

    pub(super) fn report_unused(&self, report: &mut Report) {
        for setting in self
            .of_node
            .values()
            .chain(self.of_value.iter().map(|(.., setting)| setting))
        {
            for name in setting.field.iter().chain(&setting.variant) {
                if self.repeated.borrow().contains(name) {
                    report.push(Diagnostic::error(
                        setting.span,
                        format!("`{name}` is given twice in one type"),
                    ));
                }
            }
            let is_value = self
                .of_value
                .iter()
                .any(|(.., listed)| std::ptr::eq(*listed, *setting));
            let keys = [
                ("rust-type", setting.rust_type.is_some() && is_value, "type"),
                ("name", setting.name.is_some(), "type"),
                ("field", setting.field.is_some(), "field"),
                ("variant", setting.variant.is_some(), "variant"),
                ("derives", !setting.derives.is_empty(), "type"),
                ("attributes", !setting.attributes.is_empty(), "type"),
                ("builder", setting.builder.is_some(), "struct"),
                (
                    "non-exhaustive",
                    setting.non_exhaustive.is_some(),
                    "struct or enum",
                ),
            ];
            for (key, is_set, needs) in keys {
                if is_set
                    && !self
                        .used
                        .borrow()
                        .contains(&(std::ptr::from_ref(*setting), key))
                {
                    let message = format!(
                        "`{key}` has no effect: `#{}` does not become a {needs} of its own",
                        setting.pointer
                    );
                    report.push(Diagnostic::error(setting.span, message));
                }
            }
        }
    }
}

fn accepted(
    outcome: Result<String, String>,
    span: Option<Span>,
    report: &mut Report,
) -> Option<String> {
    outcome
        .map_err(|fault| report.push(Diagnostic::error(span, fault)))
        .ok()
}
