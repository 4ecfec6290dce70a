//! Requests through each router, and a client's reading of the responses.

use std::cell::RefCell;
use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use axum::body::{Body, Bytes, to_bytes};
use axum::http::{Method, Request, Response};
use schemabind_bench::{Input, Outcome, Table, race};
use schemabind_http::Reply;
use serde_json::{Value, json};
use tower_service::Service;

use crate::generated::peer;
use crate::generated::tickets::operations::list_tickets;
use crate::servers;

const PATH: &str = "/projects/harbour-7/tickets";

pub fn measure(table: &mut Table) -> Outcome {
    let mut stored: Vec<_> = (0..1000).map(ticket).collect();
    for (id, ticket) in stored.iter_mut().enumerate() {
        ticket["id"] = id.into();
    }
    let stored = json!({"tickets": stored}).to_string();
    let servers = [
        servers::ours(&stored)?,
        servers::generated(&stored)?,
        servers::plain(&stored)?,
    ];
    let servers = servers.map(RefCell::new);

    for (column, count, repeats) in [("1", 1, 500), ("1,000", 1000, 2)] {
        let input = Input {
            column,
            name: column,
        };
        let page = json!({"tickets": Vec::from_iter((0..count).map(ticket))});
        let search = format!("{PATH}?limit={count}&search=door+bell");
        let mut requests = vec![
            ("`GET`, tickets out", request(Method::GET, &search, None)?),
            ("`PUT`, tickets in", request(Method::PUT, PATH, Some(page))?),
        ];
        if count == 1 {
            requests.push((
                "`POST`, a ticket in and out",
                request(Method::POST, PATH, Some(ticket(0)))?,
            ));
        }
        for (label, request) in &requests {
            let serves = |server: usize| exchange(&servers[server], request).status().is_success();
            let [ours, generated, plain] =
                race(repeats, [&|_| serves(0), &|_| serves(1), &|_| serves(2)]);
            table.add(input, (label, ours), ("openapi-to-rust", generated));
            table.add(input, (label, ours), ("axum + derives", plain));
        }

        let response = exchange(&servers[0], &requests[0].1);
        let [ours, derives] = race(
            repeats,
            [
                &|_| black_box(list_tickets::Response::from_http(&response)).is_ok(),
                &|_| black_box(serde_json::from_slice::<peer::Page>(response.body())).is_ok(),
            ],
        );
        table.add(
            input,
            ("A client reads tickets", ours),
            ("derives under serde_json", derives),
        );
    }
    Ok(())
}

/// A made-up ticket without an id.
fn ticket(number: usize) -> Value {
    let sentence = "It rings twice when the button is pressed once.\n";
    json!({
        "title": format!("The door bell at berth {number} is broken"),
        "text": sentence.repeat(1 + number % 4),
        "priority": (["low", "normal", "urgent"][number % 3]),
        "labels": (["electrics", "noise", "warranty"][..(number + 2) % 4]),
        "reporter": {"login": format!("warden_{}", number % 50), "staff": number.is_multiple_of(7)},
        "hours": (number % 40 + 1) as f64 / 4.0,
    })
}

fn request(method: Method, uri: &str, body: Option<Value>) -> Outcome<Request<Bytes>> {
    let request = Request::builder().method(method).uri(uri);
    Ok(match body {
        Some(body) => request
            .header("content-type", "application/json")
            .body(body.to_string().into()),
        None => request.body(Bytes::new()),
    }?)
}

fn exchange(server: &RefCell<axum::Router>, request: &Request<Bytes>) -> Response<Bytes> {
    let Ok(response) = at_once(server.borrow_mut().call(request.clone().map(Body::from)));
    response.map(|body| at_once(to_bytes(body, usize::MAX)).expect("the body is in memory"))
}

/// Nothing here waits, so no executor is needed.
fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => panic!("a server waits for something"),
    }
}
