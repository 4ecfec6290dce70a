//! The schemas, bodies and parameters that are there to be referred to.

use super::description::Description;
use super::object::Object;
use super::slips::Sort;
use crate::graph::NodeId;

/// The tables of components that hold schemas indirectly. Each has the sort of its entries, and the
/// suffix for a key that is taken.
const TABLES: [(&str, Sort, &str); 4] = [
    ("requestBodies", Sort::Body, "Request"),
    ("responses", Sort::Body, "Response"),
    ("mediaTypes", Sort::MediaType, "Body"),
    ("parameters", Sort::Parameter, "Parameter"),
];

impl Description<'_> {
    /// Makes a definition of each named schema. `table` is the pointer of the outermost ones.
    pub(super) fn schemas(&mut self, table: &str) {
        for place in self.resolver.definitions(self.document) {
            let name = place.key().unwrap_or_default().into_owned();
            self.take_name(&name);
            let is_component = place.parent().is_some_and(|parent| parent.pointer == table);
            if self.choose(&place)
                && let Some(schema) = Object::at(self.resolver, place)
            {
                let target = is_component
                    .then(|| self.name_target(&schema, name))
                    .flatten();
                let id = target.unwrap_or_else(|| schema.node(self.resolver));
                self.definitions.insert(id);
            }
        }
    }

    /// A description in many files lists each schema as a reference to its file. The schema
    /// there then takes the name, and the reference gets no type of its own.
    fn name_target(&mut self, listed: &Object, name: String) -> Option<NodeId> {
        if !listed.only_refers() {
            return None;
        }
        let target = listed.referred(self.resolver).ok()??;
        if target.place.document == self.document || self.names.contains_key(&target.place) {
            return None;
        }
        self.names.insert(target.place.clone(), name.clone());
        Some(self.named(&target, name))
    }

    /// Names the other components, and makes definitions of the chosen bodies among them.
    pub(super) fn bodies_and_parameters(&mut self, root: &Object) {
        // Swagger 2.0 has its tables at the top.
        let holder = if self.is_swagger {
            Some(root.clone())
        } else {
            root.get("components")
        };
        let Some(holder) = holder else { return };
        if !self.is_swagger {
            self.warn_of_slips(&holder, Sort::Components);
        }
        let mut chosen = Vec::new();
        for (table, sort, suffix) in TABLES {
            for (key, entry) in holder.table(table) {
                let is_chosen = self.choose(&entry.place);
                let Some(component) = self.component(&entry, sort, is_chosen) else {
                    continue;
                };
                let name = self.free_name(key, suffix);
                self.names
                    .entry(component.place.clone())
                    .or_insert_with(|| name.clone());
                if sort != Sort::Parameter || component.json.text("in") == Some("body") {
                    self.take_name(&name);
                    chosen.extend(is_chosen.then_some((component, name)));
                }
            }
        }
        // A body may refer to a media type, so all have their names before any is read.
        for (body, name) in chosen {
            self.bodies(&body, &name, &[]);
        }
    }

    /// What an entry stands for, unless it is only a second name for a part of the same file.
    fn component(&mut self, entry: &Object, sort: Sort, is_chosen: bool) -> Option<Object> {
        // A broken entry that is not chosen is reported only if an operation uses it.
        let target = if is_chosen {
            self.resolve(entry, sort)?
        } else {
            entry.resolved(self.resolver).ok()?
        };
        (target.place.document != self.document || target.place == entry.place).then_some(target)
    }
}
