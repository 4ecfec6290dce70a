//! The functions that answer an operation.

use std::sync::Arc;

use axum::RequestExt;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequestParts, Request};
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::table::{Endpoint, Place};
use crate::{Error, Operation, Reply};

/// An async function that takes up to twelve of axum's extractors, and then the `Request` of an operation.
///
/// The extractors run first, so one that refuses a caller does so before the body is read.
#[diagnostic::on_unimplemented(
    message = "this function is no handler of an operation",
    note = "its last parameter must be the `Request` of an operation, and the others must be `FromRequestParts`",
    note = "it must be async and `Send`, and return the operation's `Response` or a `Result` of that"
)]
pub trait Handler<Parameters, S>: Clone + Send + Sync + 'static {
    /// The operation that it answers.
    type Operation: Operation;

    #[doc(hidden)]
    fn call(self, request: Request, state: S) -> impl Future<Output = Response> + Send + 'static;
}

/// What a handler returns: the operation's response `R`, or a `Result` of that and an error that axum can answer with.
pub trait HandlerOutput<R> {
    #[doc(hidden)]
    fn into_answer(self) -> Response;
}

impl<R: Reply> HandlerOutput<R> for R {
    fn into_answer(self) -> Response {
        self.to_http()
            .map(|response| response.map(Body::from))
            .into_response()
    }
}

impl<R: Reply, E: IntoResponse> HandlerOutput<R> for Result<R, E> {
    fn into_answer(self) -> Response {
        self.map_or_else(E::into_response, R::into_answer)
    }
}

/// The answer is [`Error::to_http`]. Its extensions hold the error as an `Arc<Error>`, for a layer that logs it.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = self.to_http().map(Body::from);
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}

macro_rules! handlers {
    ($($extractor:ident $value:ident),*) => {
        impl<F, Fut, S, O, $($extractor),*> Handler<($($extractor,)* O,), S> for F
        where
            F: FnOnce($($extractor,)* O) -> Fut + Clone + Send + Sync + 'static,
            Fut: Future<Output: HandlerOutput<O::Response>> + Send,
            S: Send + Sync + 'static,
            O: Operation + Send,
            $($extractor: FromRequestParts<S> + Send,)*
        {
            type Operation = O;

            #[allow(unused, clippy::manual_async_fn)] // A handler may have no extractors, and the future must be `'static`.
            fn call(self, request: Request, state: S) -> impl Future<Output = Response> + Send + 'static {
                async move {
                    let (mut head, body) = request.into_parts();
                    $(let $value = match $extractor::from_request_parts(&mut head, &state).await {
                        Ok(value) => value,
                        Err(rejection) => return rejection.into_response(),
                    };)*
                    let read = with_body(Request::from_parts(head, body), O::ENDPOINT).await;
                    match read.and_then(|request| O::from_http(&request)) {
                        Ok(request) => self($($value,)* request).await.into_answer(),
                        Err(error) => error.into_response(),
                    }
                }
            }
        }
        handlers!(@fewer $($extractor $value),*);
    };
    (@fewer) => {};
    (@fewer $first:ident $ignored:ident $(, $extractor:ident $value:ident)*) => {
        handlers!($($extractor $value),*);
    };
}

handlers!(A a, B b, C c, D d, E e, G g, H h, I i, J j, K k, L l, M m);

/// The request with its whole body, unless that passes axum's `DefaultBodyLimit` or the description's own limit.
async fn with_body(request: Request, endpoint: &Endpoint) -> Result<http::Request<Bytes>, Error> {
    if !endpoint
        .parts
        .last()
        .is_some_and(|part| matches!(part.place, Place::Body(_)))
    {
        return Ok(request.map(|_| Bytes::new()));
    }
    let (head, body) = request.with_limited_body().into_parts();
    match Limited::new(body, endpoint.api.binding.limits.max_bytes)
        .collect()
        .await
    {
        Ok(body) => Ok(http::Request::from_parts(head, body.to_bytes())),
        Err(cause) => {
            let mut causes =
                std::iter::successors(Some(&*cause as &dyn std::error::Error), |it| it.source());
            Err(
                if causes.any(<dyn std::error::Error>::is::<LengthLimitError>) {
                    Error::new(
                        StatusCode::PAYLOAD_TOO_LARGE,
                        "maxBytes",
                        "the body is larger than its limit".to_owned(),
                    )
                } else {
                    Error::io(StatusCode::BAD_REQUEST, axum::Error::new(cause))
                },
            )
        }
    }
}
