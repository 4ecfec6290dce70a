//! The names of the variants of a `Response`.

use schemabind_model::graph::operation::Status;

/// The reason phrases, as the crate `http` names its constants.
const PHRASES: &str = "
    100 Continue, 101 SwitchingProtocols, 102 Processing, 103 EarlyHints, 200 Ok, 201 Created,
    202 Accepted, 203 NonAuthoritativeInformation, 204 NoContent, 205 ResetContent,
    206 PartialContent, 207 MultiStatus, 208 AlreadyReported, 226 ImUsed, 300 MultipleChoices,
    301 MovedPermanently, 302 Found, 303 SeeOther, 304 NotModified, 305 UseProxy,
    307 TemporaryRedirect, 308 PermanentRedirect, 400 BadRequest, 401 Unauthorized,
    402 PaymentRequired, 403 Forbidden, 404 NotFound, 405 MethodNotAllowed, 406 NotAcceptable,
    407 ProxyAuthenticationRequired, 408 RequestTimeout, 409 Conflict, 410 Gone,
    411 LengthRequired, 412 PreconditionFailed, 413 PayloadTooLarge, 414 UriTooLong,
    415 UnsupportedMediaType, 416 RangeNotSatisfiable, 417 ExpectationFailed, 418 ImATeapot,
    421 MisdirectedRequest, 422 UnprocessableEntity, 423 Locked, 424 FailedDependency,
    425 TooEarly, 426 UpgradeRequired, 428 PreconditionRequired, 429 TooManyRequests,
    431 RequestHeaderFieldsTooLarge, 451 UnavailableForLegalReasons, 500 InternalServerError,
    501 NotImplemented, 502 BadGateway, 503 ServiceUnavailable, 504 GatewayTimeout,
    505 HttpVersionNotSupported, 506 VariantAlsoNegotiates, 507 InsufficientStorage,
    508 LoopDetected, 510 NotExtended, 511 NetworkAuthenticationRequired";

pub(super) fn variant_name(status: Status) -> String {
    match status {
        Status::Code(code) => {
            let start = format!("{code} ");
            let phrase = PHRASES
                .split(',')
                .find_map(|entry| entry.trim().strip_prefix(&start));
            phrase.map_or_else(|| format!("Status{code}"), str::to_owned)
        }
        Status::Class(1) => "Informational".to_owned(),
        Status::Class(2) => "Success".to_owned(),
        Status::Class(3) => "Redirection".to_owned(),
        Status::Class(4) => "ClientError".to_owned(),
        Status::Class(_) => "ServerError".to_owned(),
        Status::Default => "Default".to_owned(),
    }
}
