//! Who may call an operation, and where.

use std::sync::Arc;

use super::description::Description;
use super::object::Object;
use super::operations::Endpoint;
use crate::graph::Origin;
use crate::graph::operation::{Credential, Security, Server};
use crate::load::JsonValue;

impl Description<'_> {
    /// The security requirements of an operation, or else those of the whole description. A webhook
    /// or a callback inherits none, since it is not the API that guards it.
    pub(super) fn security(&mut self, endpoint: &Endpoint) -> Security {
        let inherited = self.root.get("security").filter(|_| endpoint.has_path);
        let list = endpoint.operation.get("security").or(inherited);
        let mut alternatives = Vec::new();
        for requirement in list.iter().flat_map(Object::items) {
            let demands = requirement.entries().into_iter();
            let credential = |(name, scopes): (String, Object)| Credential {
                scheme: self.scheme(&name),
                scopes: scopes.texts(),
                name,
            };
            alternatives.push(demands.map(credential).collect());
        }
        if alternatives.is_empty() {
            alternatives.push(Vec::new());
        }
        Security {
            alternatives,
            origin: list.as_ref().unwrap_or(&endpoint.operation).position(),
        }
    }

    fn scheme(&mut self, name: &str) -> Option<Origin> {
        let schemes = if self.is_swagger {
            self.root.get("securityDefinitions")
        } else {
            self.root.get("components")?.get("securitySchemes")
        };
        let mut scheme = self.target(&schemes?.get(name)?)?;
        // Neither a header nor a scheme of HTTP has letter case.
        let is_header = scheme.json.text("in") == Some("header");
        scheme.json = scheme.json.edited(|fields| {
            for (key, field) in fields {
                if let JsonValue::String(text) = &mut Arc::make_mut(&mut field.value).value
                    && (key == "scheme" || key == "name" && is_header)
                {
                    text.make_ascii_lowercase();
                }
            }
        });
        Some(scheme.origin(&[]))
    }

    /// Where an operation is served. The innermost list counts.
    pub(super) fn servers(&self, endpoint: &Endpoint) -> Vec<Server> {
        let server = |url: &str, origin| Server {
            url: url.trim_end_matches('/').to_owned(),
            origin,
        };
        if let Some(url) = endpoint.url {
            return vec![server(url, endpoint.path_item.position())];
        }
        if self.is_swagger {
            let written = ["host", "basePath"].map(|key| self.root.get(key));
            let place = written.iter().flatten().next().unwrap_or(&self.root);
            let [host, base] = (written.each_ref()).map(|it| {
                it.as_ref()
                    .and_then(|it| it.json.as_str())
                    .unwrap_or_default()
            });
            let schemes = self.inherited_texts(endpoint, "schemes").into_iter();
            let mut starts: Vec<_> = schemes.map(|scheme| format!("{scheme}://")).collect();
            if starts.is_empty() {
                starts.push(if host.is_empty() { "" } else { "//" }.to_owned());
            }
            let at = |start: &String| server(&format!("{start}{host}{base}"), place.position());
            return starts.iter().map(at).collect();
        }
        let root = endpoint.has_path.then_some(&self.root);
        let holders = [&endpoint.operation, endpoint.path_item].into_iter();
        let mut lists = holders.chain(root).map(|holder| holder.list("servers"));
        let Some(list) = lists.find(|servers| !servers.is_empty()) else {
            return vec![server("/", self.root.position())];
        };
        let listed = |it: &Object| {
            server(
                it.json.text("url").unwrap_or("/"),
                it.origin(&["url", "name"]),
            )
        };
        list.iter().map(listed).collect()
    }

    /// In Swagger 2.0, the list under `key` of an operation, or else that of the whole description.
    pub(super) fn inherited_texts(&self, endpoint: &Endpoint, key: &str) -> Vec<String> {
        let list = endpoint.operation.get(key).or_else(|| self.root.get(key));
        list.map(|list| list.texts()).unwrap_or_default()
    }
}
