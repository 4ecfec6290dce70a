//! The object parameters whose members stand in a query under their own names.

use super::description::Description;
use super::object::Object;
use crate::graph::Node;
use crate::maps::{IndexMap, IndexSet};

impl Description<'_> {
    /// The parts of the schema of a parameter, if that is an object.
    pub(super) fn object_parts(&mut self, parameter: &Object) -> Option<Vec<Object>> {
        let schema = parameter.get("schema")?;
        let is_object = |part: &Object| match part.json.get("type") {
            Some(types) => {
                types.as_str() == Some("object")
                    || types.items().iter().any(|it| it.as_str() == Some("object"))
            }
            None => {
                part.json.get("properties").is_some()
                    || part.json.get("additionalProperties").is_some()
            }
        };
        let parts = self.parts(&schema);
        let unions = parts
            .iter()
            .flat_map(|part| [part.list("oneOf"), part.list("anyOf")]);
        let unions: Vec<_> = unions.filter(|branches| !branches.is_empty()).collect();
        let mut is_of_objects = |branches: &Vec<_>| {
            branches
                .iter()
                .all(|it| self.parts(it).iter().any(is_object))
        };
        (parts.iter().any(is_object) || unions.iter().any(&mut is_of_objects)).then_some(parts)
    }

    /// A schema, with all that it is made of through `$ref` and `allOf`.
    fn parts(&mut self, schema: &Object) -> Vec<Object> {
        let mut parts = IndexMap::default();
        let mut pending = vec![schema.clone()];
        while let Some(part) = pending.pop() {
            if parts.insert(part.place.clone(), part.clone()).is_none() {
                pending.extend(part.list("allOf").into_iter().rev());
                // A reference that leads nowhere is reported when the schema is read.
                pending.extend(part.referred(self.resolver).ok().flatten());
            }
        }
        parts.into_values().collect()
    }

    /// Adds the members of such a parameter to the object of the whole query.
    pub(super) fn add_members(&mut self, query: &mut Node, parameter: &Object, parts: &[Object]) {
        let is_required = parameter.json.is_set("required");
        let required = parts.iter().filter_map(|part| part.json.get("required"));
        let required = required.flat_map(|names| names.items());
        let required: Vec<_> = required
            .filter_map(|name| Some(name.as_str()?.to_owned()))
            .collect();
        let others = parts
            .iter()
            .find_map(|part| part.get("additionalProperties"));
        let has_union = |part: &Object| part.json.get("oneOf").or(part.json.get("anyOf")).is_some();
        let may_be_empty = required.is_empty() && !parts.iter().any(has_union);
        if others.is_none() && (is_required || may_be_empty) {
            query.all_of.push(self.parameter(parameter));
            query.required.extend(required);
            return;
        }
        // As a whole, it would judge the other parameters too, or make an optional one required.
        let mut names = self.add_properties(query, parts);
        for branch in parts
            .iter()
            .flat_map(|part| [part.list("oneOf"), part.list("anyOf")])
            .flatten()
        {
            let parts = self.parts(&branch);
            names.extend(
                parts
                    .iter()
                    .flat_map(|part| part.table("properties"))
                    .map(|(name, _)| name),
            );
        }
        // An optional object is there as soon as one of its members is.
        if let Some(others) = others {
            if others.json.as_bool().is_none() {
                query.additional_properties = Some(others.node(self.resolver));
            }
            if is_required {
                query.required.extend(required);
            } else if !required.is_empty() {
                query
                    .dependent_required
                    .extend(names.into_iter().map(|name| (name, required.clone())));
            }
        } else {
            let whole = self.parameter(parameter);
            query
                .dependent_schemas
                .extend(names.into_iter().map(|name| (name, whole)));
        }
    }

    /// Gives the query the properties of `parts`, and returns their names.
    fn add_properties(&mut self, query: &mut Node, parts: &[Object]) -> IndexSet<String> {
        let mut names = IndexSet::default();
        for (name, property) in parts.iter().flat_map(|part| part.table("properties")) {
            let id = property.node(self.resolver);
            let known = query.properties.entry(name.clone()).or_insert(id);
            if *known != id {
                let nodes = self.resolver.nodes();
                let mut both = nodes[id.0].derived("allOf");
                both.all_of = vec![*known, id];
                *known = both.add_to(nodes);
            }
            names.insert(name);
        }
        names
    }
}
