//! Turns the model and the graph into Rust source.

mod api;
mod builders;
mod checks;
mod declarations;
mod defaults;
mod docs;
mod files;
mod machinery;
mod methods;
pub(crate) mod patterns;
mod read;
mod schemars;
mod text;
mod types;
mod values;
mod write;

pub use api::{Api, ApiItem};
use checks::Checks;
#[cfg(feature = "typify")]
pub(crate) use files::add_module;

use crate::code::{Code, code, indented, paragraphs};
use crate::output::OutputFile;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::shape::Custom;
use crate::shape::model::{Body, Declaration, Model, TypeId};
use crate::words::Words;
use schemabind_model::facts::Facts;
use schemabind_model::graph::Graph;

pub(crate) struct Emitter<'a> {
    pub graph: &'a Graph,
    facts: &'a Facts<'a>,
    model: &'a Model,
    rules: &'a Rules,
    words: &'a Words,
    is_single_file: bool,
    /// For each node, whether there are rules at or under it.
    ruled: Vec<bool>,
}

impl<'a> Emitter<'a> {
    pub fn new(
        facts: &'a Facts<'a>,
        model: &'a Model,
        rules: &'a Rules,
        words: &'a Words,
        is_single_file: bool,
    ) -> Self {
        let ruled = facts.graph.reaching(rules.by_node.keys().copied());
        Self {
            graph: facts.graph,
            facts,
            model,
            rules,
            words,
            is_single_file,
            ruled,
        }
    }

    pub fn files(
        &self,
        settings: &Settings,
        custom: &'a Custom<'a>,
    ) -> Result<Vec<OutputFile>, syn::Error> {
        let order = self.order();
        let runtime = settings
            .runtime
            .as_ref()
            .map(|path| code!("use {} as schemabind;", Code::verbatim(path)));
        let mut modules = vec![Vec::from_iter(runtime.clone()); self.model.modules.len()];
        for declared in order.iter().map(|id| &self.model[*id]) {
            modules[declared.module].extend(self.items(declared));
        }
        let texts = modules.iter().map(|items| indented(&paragraphs(items)));
        let modules: Vec<_> = self
            .model
            .modules
            .iter()
            .map(String::as_str)
            .zip(texts)
            .collect();

        let mut items = Vec::from_iter(runtime);
        items.extend(self.machinery(&order, Checks::new(self, custom)));
        if settings.schemars {
            items.extend(self.json_schemas(&order));
        }
        items.push(self.words.emit());
        let mut machinery = indented(&paragraphs(&items));
        if !self.rules.code.is_empty() {
            machinery += "\n";
            let rules = prettyplease::unparse(&syn::parse2(self.rules.code.clone())?);
            machinery += &rules.replace("\n}\nfn ", "\n}\n\nfn ");
        }
        Ok(match &modules[..] {
            [(_, declarations)] if self.is_single_file => {
                vec![files::single(
                    order.first().map_or("", |root| &self.model[*root].name),
                    declarations,
                    &machinery,
                )]
            }
            _ => files::project(&modules, &machinery),
        })
    }

    /// The module and the name of the type that stands for all of `node`.
    #[cfg(feature = "typify")]
    pub fn type_of(&self, node: schemabind_model::graph::NodeId) -> Option<(&str, &str)> {
        let mut types = self.order().into_iter().map(|id| &self.model[id]);
        let declared = types.find(|declared| declared.home == Some(node))?;
        Some((&self.model.modules[declared.module], &declared.name))
    }

    /// The types in the order of their subschemas, which puts a root first and each type before its inner ones.
    fn order(&self) -> Vec<TypeId> {
        let mut order: Vec<_> = (0..self.model.types.len()).map(TypeId).collect();
        order.sort_by_cached_key(|id| {
            let Declaration {
                home,
                subject,
                body,
                name,
                ..
            } = &self.model[*id];
            let place = home.map(|home| {
                (
                    self.graph[home].source.span.source,
                    self.graph[home].source.span.start,
                )
            });
            (
                place.is_none(),
                place,
                subject.kinds.bits().count_zeros(),
                matches!(body, Body::Part(_)),
                name.clone(),
            )
        });
        order
    }

    fn items(&self, declared: &Declaration) -> Vec<Code> {
        let mut items = vec![
            self.declaration(declared),
            methods::inherent(&declared.name, &self.methods(declared)),
            self.conversions(declared).unwrap_or_default(),
        ];
        if let Some(builder) = self.builder(declared) {
            items.extend([
                builder.declaration,
                methods::inherent(builder.name, &builder.methods),
            ]);
        }
        items
    }
}
