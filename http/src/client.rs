//! Calls operations with reqwest.

use http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use reqwest::{IntoUrl, Url};

use crate::table::{Answers, Place};
use crate::{Error, Operation, Reply};

const USUAL_LIMIT: usize = 64 << 20;

/// Sends requests to one server, and reads its responses. A clone is cheap, and shares the connections.
///
/// Timeouts, redirects, proxies and TLS are those of the `reqwest::Client` that it is given.
#[derive(Clone)]
pub struct Client {
    inner: reqwest::Client,
    base: Url,
    headers: HeaderMap,
    limit: usize,
}

impl Client {
    /// A client of the server at `base`, such as `https://example.com/v1`. For a webhook, that is its whole URL.
    ///
    /// # Errors
    ///
    /// Fails if `base` is not an absolute URL.
    pub fn new(inner: reqwest::Client, base: impl IntoUrl) -> Result<Self, Error> {
        Ok(Self {
            inner,
            base: base.into_url().map_err(failed)?,
            headers: HeaderMap::new(),
            limit: USUAL_LIMIT,
        })
    }

    /// Adds a header, such as `Authorization`, to each request that has none of that name.
    #[must_use]
    pub fn header(mut self, name: HeaderName, mut value: HeaderValue) -> Self {
        value.set_sensitive(true);
        self.headers.append(name, value);
        self
    }

    /// Sets the most bytes that the body of a response may have. The default is 64 MiB.
    #[must_use]
    pub fn response_limit(mut self, bytes: usize) -> Self {
        self.limit = bytes;
        self
    }

    /// Sends a request, and reads its response. Each declared status is `Ok`, also one such as 404.
    ///
    /// # Errors
    ///
    /// Fails if the request is invalid, if no response comes, or if that is too large or not as it is
    /// described. The `source` of a failed connection is a `reqwest::Error`.
    pub async fn send<O: Operation>(&self, request: &O) -> Result<O::Response, Error> {
        let response = self
            .exchange(request.to_http()?, O::PATH, O::Response::ANSWERS)
            .await?;
        O::Response::from_http(&response)
    }

    async fn exchange(
        &self,
        request: http::Request<Vec<u8>>,
        template: &str,
        answers: &Answers,
    ) -> Result<http::Response<Vec<u8>>, Error> {
        let (mut head, body) = request.into_parts();
        self.add_headers(&mut head.headers, answers);
        // Some servers demand the length of an empty body for these methods.
        let has_body = !body.is_empty() || ["POST", "PUT", "PATCH"].contains(&head.method.as_str());
        if has_body {
            head.headers
                .entry(header::CONTENT_LENGTH)
                .or_insert(body.len().into());
        }
        let mut request = reqwest::Request::new(head.method, self.url(&head.uri, template));
        *request.headers_mut() = head.headers;
        *request.body_mut() = has_body.then(|| body.into());

        let mut answer = self.inner.execute(request).await.map_err(failed)?;
        let mut response = http::Response::new(Vec::new());
        *response.status_mut() = answer.status();
        *response.headers_mut() = std::mem::take(answer.headers_mut());
        while let Some(chunk) = answer.chunk().await.map_err(failed)? {
            if response.body().len() + chunk.len() > self.limit {
                let message = format!("the body is larger than {} bytes", self.limit);
                let error = Error::new(StatusCode::BAD_GATEWAY, "maxBytes", message);
                return Err(error.in_response(response.status(), response.headers(), &[]));
            }
            response.body_mut().extend_from_slice(&chunk);
        }
        Ok(response)
    }

    fn url(&self, uri: &Uri, template: &str) -> Url {
        let mut url = self.base.clone();
        if !template.is_empty() {
            url.set_path(&format!(
                "{}{}",
                self.base.path().trim_end_matches('/'),
                uri.path()
            ));
        }
        let queries: Vec<_> = self.base.query().into_iter().chain(uri.query()).collect();
        url.set_query((!queries.is_empty()).then(|| queries.join("&")).as_deref());
        url
    }

    fn add_headers(&self, headers: &mut HeaderMap, answers: &Answers) {
        let own: Vec<_> = headers
            .keys()
            .filter(|name| *name != header::COOKIE)
            .cloned()
            .collect();
        for (name, value) in self.headers.iter().filter(|(name, _)| !own.contains(name)) {
            headers.append(name, value.clone());
        }
        // HTTP/1.1 allows only one line of cookies.
        let cookies: Vec<_> = headers
            .get_all(header::COOKIE)
            .iter()
            .map(HeaderValue::as_bytes)
            .collect();
        if let (2.., Ok(mut joined)) = (
            cookies.len(),
            HeaderValue::from_bytes(&cookies.join(&b"; "[..])),
        ) {
            joined.set_sensitive(true);
            headers.insert(header::COOKIE, joined);
        }
        // A server with several media types must choose one that we can read.
        let mut ranges = Vec::new();
        for part in answers.variants.iter().flat_map(|(_, parts)| *parts) {
            if let Place::Body([media, ..]) = part.place
                && !ranges.contains(&media.range)
            {
                ranges.push(media.range);
            }
        }
        if let (false, Ok(accept)) = (ranges.is_empty(), HeaderValue::try_from(ranges.join(", "))) {
            headers.entry(header::ACCEPT).or_insert(accept);
        }
    }
}

/// It leaves out the query and the user of the URL, which may be secrets.
impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let origin = self.base.origin().ascii_serialization();
        f.debug_struct("Client")
            .field("origin", &origin)
            .finish_non_exhaustive()
    }
}

/// The error of reqwest, without the URL, whose parameters may be secrets.
fn failed(cause: reqwest::Error) -> Error {
    Error::io(StatusCode::BAD_GATEWAY, cause.without_url())
}
