//! Who may call an operation, and where.

use super::description::Description;
use super::object::Object;
use super::operations::Endpoint;
use crate::graph::operation::Credential;

impl Description<'_> {
    /// The security requirements of an operation, or else those of the whole description.
    pub(super) fn security(&mut self, endpoint: &Endpoint) -> Vec<Vec<Credential>> {
        let has_own = endpoint.operation.json.get("security").is_some();
        let requirements = if has_own {
            &endpoint.operation
        } else {
            &self.root
        }
        .list("security");
        let schemes = if self.is_swagger {
            self.root.get("securityDefinitions")
        } else {
            self.root
                .get("components")
                .and_then(|components| components.get("securitySchemes"))
        };
        let mut credential = |(name, scopes): (String, Object)| Credential {
            scheme: schemes
                .as_ref()
                .and_then(|all| Some(all.get(&name)?.resolved(self.resolver).ok()?.json)),
            scopes: scopes.texts(),
            name,
        };
        let all_of = |requirement: &Object| {
            requirement
                .entries()
                .into_iter()
                .map(&mut credential)
                .collect()
        };
        requirements.iter().map(all_of).collect()
    }

    /// The URLs that serve an operation. The innermost list counts.
    pub(super) fn servers(&self, endpoint: &Endpoint) -> Vec<String> {
        if self.is_swagger {
            let [host, base] =
                ["host", "basePath"].map(|key| self.root.json.text(key).unwrap_or_default());
            let schemes = self.inherited_texts(endpoint, "schemes");
            let urls = schemes
                .iter()
                .map(|scheme| format!("{scheme}://{host}{base}"));
            return if schemes.is_empty() {
                vec![format!("//{host}{base}")]
            } else {
                urls.collect()
            };
        }
        let lists = [&endpoint.operation, endpoint.path_item, &self.root]
            .map(|holder| holder.list("servers"));
        let servers = lists
            .iter()
            .find(|servers| !servers.is_empty())
            .into_iter()
            .flatten();
        servers
            .filter_map(|server| Some(server.json.text("url")?.to_owned()))
            .collect()
    }

    /// In Swagger 2.0, the list under `key` of an operation, or else that of the whole description.
    pub(super) fn inherited_texts(&self, endpoint: &Endpoint, key: &str) -> Vec<String> {
        let list = endpoint.operation.get(key).or_else(|| self.root.get(key));
        list.map(|list| list.texts()).unwrap_or_default()
    }
}
