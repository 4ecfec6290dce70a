//! The router and the client, over loopback.

use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use schemabind::Contract;
use schemabind_http::{Client, Error, Router};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::fault;
use crate::routes::operations as routes;
use crate::tickets::Ticket;
use crate::tickets::operations::{create_ticket, put_login, ticket_closed};

/// Serves `router` on a free port until the test ends, and gives its address.
async fn serve(router: impl Into<axum::Router>) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(axum::serve(listener, router.into()).into_future());
    address
}

fn client(url: &str) -> Client {
    Client::new(reqwest::Client::builder().no_proxy().build().unwrap(), url).unwrap()
}

/// The whole answer to the first line and the headers in `head`, which `body` follows.
async fn exchange(address: &str, head: &str, body: &str) -> String {
    let (line, headers) = head.split_once('\n').unwrap_or((head, "x: y"));
    let text =
        format!("{line} HTTP/1.1\nconnection: close\n{headers}\n\n").replace('\n', "\r\n") + body;
    let mut stream = tokio::net::TcpStream::connect(address).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    answer
}

#[tokio::test]
async fn operations_that_share_a_segment_are_told_apart() {
    let router = Router::new()
        .operation(|it: routes::job::Request| async move {
            routes::job::Response::Ok(format!("job {}", it.id))
        })
        .operation(|it: routes::job_json::Request| async move {
            routes::job_json::Response::Ok(format!("json {}", it.id))
        })
        .operation(|it: routes::cancel::Request| async move {
            routes::cancel::Response::Ok(format!("cancel {}", it.name))
        })
        .operation(|_: routes::mine::Request| async { routes::mine::Response::Ok("mine".into()) })
        .operation(|_: routes::mine_beta::Request| async {
            routes::mine_beta::Response::Ok("beta".into())
        })
        .operation(|_: routes::all::Request| async { routes::all::Response::Ok("all".into()) });
    assert_eq!(router.missing(routes::ALL), [("DELETE", "/unserved")]);
    let address = serve(axum::Router::new().nest("/v1", router.into())).await;
    for (line, status, end) in [
        ("GET /v1/jobs/a%2Fb", "200", "job a/b"),
        ("GET /v1/jobs/1.2.json", "200", "json 1.2"),
        ("POST /v1/jobs/a:cancel", "200", "cancel a"),
        ("GET /v1/jobs/mine", "200", "mine"),
        ("GET /v1/jobs/mine?x=1&beta=true", "200", "beta"),
        ("GET /v1/:all", "200", "all"),
        ("HEAD /v1/jobs/a", "200", "\r\n\r\n"),
        ("GET /v1/other", "404", "}"),
        ("POST /v1/jobs/a", "405", "}"),
    ] {
        let answer = exchange(&address, line, "").await;
        assert!(
            answer[9..].starts_with(status) && answer.ends_with(end),
            "{line}: {answer}"
        );
        assert_eq!(answer.contains("allow: GET, HEAD\r"), status == "405");
    }
    let beta = client(&format!("http://{address}/v1/"))
        .send(&routes::mine_beta::Request {})
        .await;
    assert_eq!(
        beta.unwrap(),
        routes::mine_beta::Response::Ok("beta".into())
    );
}

async fn create(
    State(next_id): State<Option<i64>>,
    headers: HeaderMap,
    mut request: create_ticket::Request,
) -> Result<create_ticket::Response, StatusCode> {
    headers
        .get(header::AUTHORIZATION)
        .ok_or(StatusCode::UNAUTHORIZED)?;
    request.body.id = next_id;
    Ok(create_ticket::Response::Created(request.body))
}

fn new_ticket() -> create_ticket::Request {
    let body = Ticket::from_json(r#"{"title":"Leak","pin":"1234"}"#).unwrap();
    create_ticket::Request {
        project: "a/b".into(),
        retry_key: "k".into(),
        body,
    }
}

#[tokio::test]
async fn a_client_calls_a_handler_beside_other_extractors() {
    let address = serve(Router::new().operation(create).with_state(Some(7))).await;
    let stranger = client(&format!("http://{address}"));
    let error = stranger.send(&new_ticket()).await.unwrap_err();
    assert_eq!(error.response().unwrap().status(), 401);

    let known = stranger.header(header::AUTHORIZATION, HeaderValue::from_static("Bearer a"));
    let made = Ticket::from_json(r#"{"id":7,"title":"Leak"}"#).unwrap();
    assert_eq!(
        known.send(&new_ticket()).await.unwrap(),
        create_ticket::Response::Created(made)
    );
    assert_eq!(
        fault(known.response_limit(10).send(&new_ticket()).await),
        "502:  maxBytes"
    );
}

#[tokio::test]
async fn an_invalid_response_is_opaque_and_its_cause_goes_to_the_server() {
    let log = Arc::new(Mutex::new(String::new()));
    let written = log.clone();
    let note = move |response: axum::response::Response| {
        *written.lock().unwrap() = response
            .extensions()
            .get::<Arc<Error>>()
            .unwrap()
            .to_string();
        async { response }
    };
    let address = serve(
        Router::new()
            .operation(create)
            .with_state(None)
            .layer(map_response(note)),
    )
    .await;
    let known = client(&format!("http://{address}"))
        .header(header::AUTHORIZATION, HeaderValue::from_static("a"));
    let error = known.send(&new_ticket()).await.unwrap_err();
    assert_eq!(
        crate::text(error.response().unwrap().body()),
        r#"{"title":"Internal Server Error","status":500}"#
    );
    assert!(
        log.lock()
            .unwrap()
            .starts_with(r#"/body: the property "id" is missing"#)
    );
}

#[tokio::test]
async fn a_body_past_its_limit_is_refused_before_its_end() {
    let router = Router::new().operation(create).with_state(None);
    let address = serve(router.layer(DefaultBodyLimit::max(100))).await;
    let head = "POST /projects/a/tickets\nretry-key: k\ncontent-type: application/json\ncontent-length: 1000000";
    let answer = exchange(&address, head, &" ".repeat(101)).await;
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.contains("application/problem+json"),
        "{answer}"
    );
}

#[tokio::test]
async fn a_callback_goes_to_its_whole_url() {
    let hook = |uri: axum::extract::RawQuery, _: ticket_closed::Request| async move {
        assert_eq!(uri.0.as_deref(), Some("for=7"));
        ticket_closed::Response::NoContent
    };
    let address =
        serve(axum::Router::new().nest("/hook", Router::new().operation(hook).into())).await;
    let body = Ticket::from_json(r#"{"id":7,"title":"Leak"}"#).unwrap();
    let answer = client(&format!("http://{address}/hook?for=7"))
        .send(&ticket_closed::Request { body })
        .await;
    assert_eq!(answer.unwrap(), ticket_closed::Response::NoContent);
}

#[tokio::test]
async fn a_failed_connection_does_not_show_the_url() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move { drop(listener.accept().await) });
    let login = put_login::Request {
        token: "S3CRET".into(),
        token_header: None,
        session: None,
        query: Default::default(),
        body: None,
    };
    let error = client(&url).send(&login).await.unwrap_err();
    let shown = format!("{error:?} {:?}", std::error::Error::source(&error).unwrap());
    assert!(
        error.status() == 502 && !shown.contains("S3CRET"),
        "{shown}"
    );
}
