//! Walks the paths, webhooks and callbacks of a description, down to each operation.

use super::description::{Description, fold};
use super::object::{Object, is_extension};
use super::outline::METHODS;
use super::slips::Sort;
use crate::graph::operation::Content;
use crate::graph::{Direction, Operation, Origin};
use crate::maps::HashSet;
use crate::report::Diagnostic;

/// Callbacks hold operations, which hold callbacks, so references could multiply them without end.
const MAX_OPERATIONS: usize = 100_000;

/// The label of a callback holds those of all operations above it, so a long chain would be quadratic.
const MAX_CALLBACK_DEPTH: usize = 32;

/// How a path item is reached.
#[derive(Clone, Copy)]
struct Route<'r> {
    /// Its path, or the name of its webhook or callback.
    path: &'r str,
    /// The expression for the URL of a callback.
    url: Option<&'r str>,
    /// What tells a webhook or a callback from a path in messages.
    prefix: &'r str,
    /// The way that its requests travel. That of a webhook comes from the API's owner.
    direction: Direction,
    /// Whether `only` has chosen the operation that it is a callback of.
    is_chosen: bool,
}

/// An operation that is being read.
pub(super) struct Endpoint<'e> {
    pub operation: Object,
    /// The path item whose parameters it inherits.
    pub path_item: &'e Object,
    /// Its path, or the name of its webhook or callback.
    pub path: &'e str,
    /// The expression for its URL, if it is a callback.
    pub url: Option<&'e str>,
    /// Its method as it is sent.
    pub method: String,
    /// Whether `path` is a path.
    pub has_path: bool,
    /// What messages call it.
    pub label: String,
    /// What the names of its types start with.
    pub stem: String,
    /// The way that its request travels.
    pub direction: Direction,
}

impl<'e> Endpoint<'e> {
    fn new(route: Route<'e>, method: &str, operation: Object, path_item: &'e Object) -> Self {
        let Route {
            path,
            prefix,
            direction,
            ..
        } = route;
        let id = operation
            .json
            .text("operationId")
            .filter(|id| !fold(id).is_empty());
        Self {
            stem: id.map_or_else(
                || format!("{} {path}", method.to_lowercase()),
                str::to_owned,
            ),
            label: format!("{prefix}{} {path}", method.to_uppercase()),
            // Only the keys of `additionalOperations` are written as they are sent.
            method: if METHODS.contains(&method) {
                method.to_uppercase()
            } else {
                method.to_owned()
            },
            has_path: prefix.is_empty(),
            url: route.url,
            operation,
            path_item,
            path,
            direction,
        }
    }
}

impl Description<'_> {
    pub(super) fn paths_and_webhooks(&mut self, root: &Object) {
        let mut paths = root.table("paths");
        paths.retain(|(path, _)| !is_extension(path));
        let tables = [
            (paths, "", Direction::Request),
            (root.table("webhooks"), "webhook ", Direction::Response),
        ];
        for (items, prefix, direction) in tables {
            for (path, item) in &items {
                let route = Route {
                    path,
                    url: None,
                    prefix,
                    direction,
                    is_chosen: false,
                };
                self.path_item(item, route);
            }
        }
    }

    /// Reads the chosen operations of a path item.
    fn path_item(&mut self, written: &Object, route: Route) {
        let is_chosen = self.choose(&written.place) || route.is_chosen;
        if !is_chosen && !self.holds_chosen(&written.place) && !self.holds_named(written) {
            return;
        }
        let target = self.resolve(written, Sort::PathItem);
        let Some(target) = target.filter(|item| !self.active.contains(&item.place)) else {
            return;
        };
        self.active.push(target.place.clone());
        // Unlike other references, that of a path item may have keys beside it, and those win.
        let has_parameters = written.json.get("parameters").is_some();
        let path_item = if has_parameters { written } else { &target };
        let mut seen = HashSet::default();
        for item in [written, &target] {
            for (method, operation) in operations_of(item) {
                // `only` names an operation by its path here, wherever the path item is written.
                let below_item = &operation.place.pointer[item.place.pointer.len()..];
                if seen.insert(method.clone())
                    && (self.choose(&written.place.join(below_item))
                        | self.choose_by_name(&operation)
                        | is_chosen)
                    && let Some(operation) = self.resolve(&operation, Sort::Operation)
                {
                    self.operation(&Endpoint::new(route, &method, operation, path_item));
                }
            }
        }
        self.active.pop();
    }

    /// Whether `only` names an operation of a path item by its id or tag. A fault in it is not reported here.
    fn holds_named(&mut self, written: &Object) -> bool {
        let target = self
            .chooses_by_name()
            .then(|| written.resolved(self.resolver).ok());
        let items = target.flatten().into_iter().chain([written.clone()]);
        let mut operations = items.flat_map(|item| operations_of(&item));
        operations.any(|(_, operation)| self.choose_by_name(&operation))
    }

    fn operation(&mut self, endpoint: &Endpoint) {
        if self.operations.len() >= MAX_OPERATIONS {
            let message = format!(
                "the description has more than {MAX_OPERATIONS} operations, counting callbacks"
            );
            return self.resolver.report(Diagnostic::error(None, message));
        }
        let mut operation = Operation {
            key: without_parameter_names(&endpoint.label),
            name: endpoint.label.clone(),
            stem: endpoint.stem.clone(),
            origin: self.operation_origin(endpoint),
            source: endpoint.operation.json.clone(),
            method: endpoint.method.clone(),
            path: endpoint.has_path.then(|| endpoint.path.to_owned()),
            direction: endpoint.direction,
            parameters: Vec::new(),
            query: None,
            body: Content::default(),
            responses: Vec::new(),
            security: self.security(endpoint),
            servers: self.servers(endpoint),
            messages: Vec::new(),
            holders: Vec::new(),
        };
        self.add_parameters(endpoint, &mut operation);
        self.add_request(endpoint, &mut operation);
        self.add_responses(endpoint, &mut operation);
        operation.origin.unread.append(&mut self.left_out);
        self.operations.push(operation);
        self.callbacks(endpoint);
    }

    fn operation_origin(&self, endpoint: &Endpoint) -> Origin {
        let mut inherited = vec!["parameters"];
        inherited.extend((!self.is_swagger && endpoint.url.is_none()).then_some("servers"));
        let mut own = vec!["callbacks", "requestBody", "responses", "security"];
        if self.is_swagger {
            own.extend(["consumes", "produces", "schemes"]);
        }
        let mut origin = endpoint.operation.origin(&[&own[..], &inherited].concat());
        let of_item = [&METHODS[..], &["additionalOperations"], &inherited].concat();
        let mut shared = endpoint.path_item.origin(&of_item).unread;
        shared.retain(|field| field.name != "$ref" && origin.get(&field.name).is_none());
        origin.unread.extend(shared);
        origin
    }

    fn callbacks(&mut self, endpoint: &Endpoint) {
        for (name, callback) in endpoint.operation.table("callbacks") {
            if self.active.len() > MAX_CALLBACK_DEPTH {
                let message = format!("callbacks are nested more than {MAX_CALLBACK_DEPTH} deep");
                return self
                    .resolver
                    .report(Diagnostic::error(callback.json.span, message));
            }
            let route = Route {
                path: &name,
                url: None,
                prefix: &format!("{}, callback ", endpoint.label),
                direction: endpoint.direction.reversed(),
                is_chosen: true,
            };
            // The key of each path item is an expression for its URL.
            let items = self
                .resolve(&callback, Sort::Callback)
                .map(|callback| callback.entries());
            for (url, item) in items.unwrap_or_default() {
                if !is_extension(&url) {
                    let url = Some(url.as_str());
                    self.path_item(&item, Route { url, ..route });
                }
            }
        }
    }
}

/// The operations of a path item, each with its method.
fn operations_of(item: &Object) -> Vec<(String, Object)> {
    let mut operations = item.entries();
    operations.retain(|(key, _)| METHODS.contains(&key.as_str()));
    operations.extend(item.table("additionalOperations"));
    operations
}

/// `/trips/{id}` and `/trips/{trip}` are one path.
fn without_parameter_names(path: &str) -> String {
    let mut parts = path.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |key, part| {
        key + "{}" + part.split_once('}').map_or(part, |(_, rest)| rest)
    })
}
