//! Keeps what a description says beyond the fields of its operations.

use super::description::Description;
use super::object::Object;
use crate::graph::operation::Api;
use crate::graph::{Field, Origin};
use crate::load::Json;

/// The tables of components, apart from that of the schemas.
const COMPONENTS: [&str; 9] = [
    "callbacks",
    "headers",
    "links",
    "mediaTypes",
    "parameters",
    "pathItems",
    "requestBodies",
    "responses",
    "securitySchemes",
];
const SWAGGER_COMPONENTS: [&str; 3] = ["parameters", "responses", "securityDefinitions"];

impl Object {
    /// Its origin, where the model has read the keys `read`. One that is malformed has had no
    /// effect, so it stays unread.
    pub fn origin(&self, read: &[&str]) -> Origin {
        let is_read = |key: &str, value: &Json| read.contains(&key) && is_well_formed(key, value);
        Origin::new(&self.place.pointer, &self.json, is_read)
    }

    /// Its origin, where nothing is unread.
    pub fn position(&self) -> Origin {
        Origin::new(&self.place.pointer, &self.json, |_, _| true)
    }

    pub fn as_field(&self, name: &str) -> Field {
        Field::new(name, self.place.pointer.clone(), &self.json)
    }
}

fn is_well_formed(key: &str, value: &Json) -> bool {
    match key {
        "allowReserved" | "explode" | "required" => value.as_bool().is_some(),
        "consumes" | "parameters" | "produces" | "schemes" | "security" | "servers" => {
            value.as_array().is_some()
        }
        "basePath" | "collectionFormat" | "contentType" | "host" | "in" | "name" | "style"
        | "url" => value.as_str().is_some(),
        _ => value.is_schema(),
    }
}

impl Description<'_> {
    /// Notes a part of the operation at hand for which the model has no place.
    pub(super) fn leave_out(&mut self, name: &str, object: &Object) {
        self.left_out.push(object.as_field(name));
    }

    /// The origin of a request body or a response. Each link is a field, wherever it is written.
    pub(super) fn body_origin(&mut self, body: &Object, read: &[&str]) -> Origin {
        let mut origin = body.origin(&[read, &["content", "schema", "links"]].concat());
        for (name, link) in body.table("links") {
            let target = self.all_parameters.then(|| self.target(&link));
            let link = target.flatten().unwrap_or(link);
            origin.unread.push(link.as_field(&format!("links/{name}")));
        }
        origin
    }

    /// What is left once the operations are read. `is_whole` says that all of them were.
    pub(super) fn api(&mut self, is_whole: bool) -> Api {
        let root = self.root.clone();
        let (holder, tables, read) = if self.is_swagger {
            let read = [
                "basePath",
                "consumes",
                "definitions",
                "host",
                "produces",
                "schemes",
            ];
            (Some(root.clone()), &SWAGGER_COMPONENTS[..], read.to_vec())
        } else {
            let read = vec!["components", "servers"];
            (root.get("components"), &COMPONENTS[..], read)
        };
        let mut origin = root.origin(&[&read[..], &["paths", "security", "webhooks"]].concat());
        let mut components = Vec::new();
        if let Some(holder) = holder {
            if !self.is_swagger {
                origin.unread.extend(holder.origin(&["schemas"]).unread);
            }
            origin.unread.retain(|it| !tables.contains(&&*it.name));
            for table in tables.iter().filter(|_| is_whole && self.all_parameters) {
                for (name, entry) in holder.table(table) {
                    let target = entry.resolved(self.resolver).unwrap_or(entry);
                    let is_used = self.used.contains(&target.place);
                    components.push((target.as_field(&format!("{table}/{name}")), is_used));
                }
            }
        }
        Api { origin, components }
    }
}
