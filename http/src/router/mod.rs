//! Serves operations with axum.

mod handler;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use http::{HeaderValue, Method, StatusCode, Uri, header};

pub use handler::{Handler, HandlerOutput};

use crate::table::Endpoint;
use crate::{Error, Operation, path};

type Answer = Pin<Box<dyn Future<Output = Response> + Send>>;

/// A handler for each of some operations. It becomes an `axum::Router` by `into` or [`Self::with_state`].
///
/// A request that is not as it is described gets [its error](Error::to_http), and no handler sees it.
/// A response that is not gets the status 500. Either answer has an `Arc<Error>` in its extensions.
pub struct Router<S = ()> {
    routes: Vec<Arc<Route<S>>>,
}

struct Route<S> {
    endpoint: &'static Endpoint,
    /// Whether axum's pattern says all that its template does.
    is_plain: bool,
    call: Box<dyn Fn(Request, S) -> Answer + Send + Sync>,
}

impl<S: Clone + Send + Sync + 'static> Router<S> {
    /// A router without handlers.
    pub fn new() -> Self {
        Self { routes: Vec::new() }
    }

    /// Serves the operation whose `Request` the handler takes. An earlier handler for it is replaced.
    ///
    /// A webhook has no path, and is served at `/`. So give each a router of its own, and nest that.
    #[must_use]
    pub fn operation<H: Handler<T, S>, T>(mut self, handler: H) -> Self {
        let endpoint = H::Operation::ENDPOINT;
        self.routes
            .retain(|route| route.key() != (endpoint.method, endpoint.path));
        let call =
            move |request, state| -> Answer { Box::pin(handler.clone().call(request, state)) };
        self.routes.push(Arc::new(Route {
            endpoint,
            is_plain: is_plain(endpoint.path),
            call: Box::new(call),
        }));
        self
    }

    /// The method and the path of each operation that has no handler. `all` is the generated `operations::ALL`.
    pub fn missing<'a>(&self, all: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
        let is_missing = |key: &(&str, &str)| self.routes.iter().all(|route| route.key() != *key);
        all.iter().copied().filter(is_missing).collect()
    }

    /// The axum router that gives `state` to the handlers.
    pub fn with_state<Outer>(self, state: S) -> axum::Router<Outer> {
        axum::Router::from(self).with_state(state)
    }
}

impl<S: Clone + Send + Sync + 'static> Default for Router<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Send + Sync + 'static> From<Router<S>> for axum::Router<S> {
    fn from(Router { mut routes }: Router<S>) -> Self {
        // Of the templates that fit a path, the one that spells out most of it comes first.
        routes.sort_by_cached_key(|route| Reverse(literal_length(route.endpoint.path)));
        let mut by_pattern: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for route in &routes {
            by_pattern
                .entry(pattern(route.endpoint.path))
                .or_default()
                .push(route.clone());
        }
        let all: Arc<[_]> = routes.into();
        by_pattern
            .into_iter()
            .fold(Self::new(), |router, (pattern, own)| {
                let routes = Arc::new((own, all.clone()));
                let dispatch = move |State(state), request: Request| {
                    let (own, all) = &*routes;
                    // A path that fits the pattern but none of its templates may fit one of another pattern.
                    let fits = |route: &Route<S>| route.fits(request.uri());
                    // Not asking again what axum has found saves a small request 5%.
                    let fits_own = |route: &Route<S>| route.is_plain || fits(route);
                    let chosen = choose(own, request.method(), fits_own)
                        .ok_or(&own[..])
                        .or_else(|own| {
                            if own.iter().any(|route| fits(route)) {
                                Err(own)
                            } else {
                                choose(all, request.method(), fits).ok_or(&all[..])
                            }
                        });
                    match chosen {
                        Ok(route) => (route.call)(request, state),
                        Err(routes) => Box::pin(std::future::ready(refusal(routes, request.uri()))),
                    }
                };
                router.route(&pattern, any(dispatch))
            })
    }
}

/// The route of axum for a template. It cannot match inside a segment, so that is one capture.
fn pattern(template: &str) -> String {
    let segments = path::split_template(template)
        .0
        .split('/')
        .enumerate()
        .skip(1);
    let pattern: String = segments
        .map(|(position, segment)| {
            // axum refuses a segment that starts as a capture once did.
            if segment.contains('{') || segment.starts_with([':', '*']) {
                format!("/{{{position}}}")
            } else {
                format!("/{}", path::escaped(segment))
            }
        })
        .collect();
    if pattern.is_empty() {
        "/".to_owned()
    } else {
        pattern
    }
}

/// Whether a template has no query, and each of its segments is one parameter or a literal that axum matches.
fn is_plain(template: &str) -> bool {
    let is_plain = |segment: &str| match segment.strip_prefix('{') {
        Some(rest) => rest
            .strip_suffix('}')
            .is_some_and(|name| !name.contains(['{', '}'])),
        None => !segment.contains(['{', ':', '*']),
    };
    !template.contains('?') && template.split('/').all(is_plain)
}

/// The bytes of a template that are not the name of a parameter.
fn literal_length(template: &str) -> usize {
    let literals = template
        .split('{')
        .map(|piece| piece.split_once('}').map_or(piece, |(_, literal)| literal));
    literals.map(str::len).sum()
}

impl<S> Route<S> {
    fn key(&self) -> (&'static str, &'static str) {
        (self.endpoint.method, self.endpoint.path)
    }

    /// Whether `uri` has its path, and the query of its template if there is one.
    fn fits(&self, uri: &Uri) -> bool {
        let template = self.endpoint.path;
        let is_sent = |fixed: &str| {
            uri.query()
                .unwrap_or_default()
                .split('&')
                .any(|pair| pair == fixed)
        };
        (template.is_empty() && uri.path() == "/")
            || (path::capture(template, uri.path(), &mut Vec::new())
                && path::split_template(template)
                    .1
                    .split_terminator('&')
                    .all(is_sent))
    }
}

/// The route for a request. `HEAD` goes to `GET` only if it has no handler of its own.
fn choose<'r, S>(
    routes: &'r [Arc<Route<S>>],
    method: &Method,
    fits: impl Fn(&Route<S>) -> bool,
) -> Option<&'r Arc<Route<S>>> {
    let own = routes
        .iter()
        .find(|route| method == route.endpoint.method && fits(route));
    own.or_else(|| {
        routes
            .iter()
            .find(|route| route.endpoint.takes_method(method) && fits(route))
    })
}

/// The answer to a request that no route takes.
fn refusal<S>(routes: &[Arc<Route<S>>], uri: &Uri) -> Response {
    let mut methods: Vec<_> = routes
        .iter()
        .filter(|route| route.fits(uri))
        .map(|route| route.endpoint.method)
        .collect();
    if methods.is_empty() {
        return Error::new(
            StatusCode::NOT_FOUND,
            "path",
            "no operation has this path".to_owned(),
        )
        .into_response();
    }
    methods.extend(methods.contains(&"GET").then_some("HEAD"));
    methods.sort_unstable();
    methods.dedup();
    let allowed = methods.join(", ");
    let message = format!("the method must be one of {allowed}");
    let mut response =
        Error::new(StatusCode::METHOD_NOT_ALLOWED, "method", message).into_response();
    response
        .headers_mut()
        .extend(HeaderValue::try_from(allowed).map(|value| (header::ALLOW, value)));
    response
}
