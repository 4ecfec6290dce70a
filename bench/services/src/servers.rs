//! Three servers for one description. Each hands a new ticket back, and lists copies of its stored ones.

use std::hint::black_box;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::routing::get;
use schemabind::Contract;
use schemabind_bench::Outcome;
use serde::Deserialize;

use crate::generated::tickets::operations::{create_ticket, import_tickets, list_tickets};
use crate::generated::{peer, tickets};

/// It checks requests and responses.
pub fn ours(stored: &str) -> Outcome<axum::Router> {
    async fn list(
        State(stored): State<Arc<tickets::Page>>,
        request: list_tickets::Request,
    ) -> list_tickets::Response {
        let first = &stored.tickets[..request.query.limit as usize];
        list_tickets::Response::Ok(tickets::Page::new(first.to_vec()))
    }
    async fn create(request: create_ticket::Request) -> create_ticket::Response {
        let id = Some(1);
        create_ticket::Response::Created(tickets::Ticket { id, ..request.body })
    }
    async fn import(request: import_tickets::Request) -> import_tickets::Response {
        black_box(request);
        import_tickets::Response::NoContent
    }
    let router = schemabind_http::Router::new()
        .operation(list)
        .operation(create)
        .operation(import);
    Ok(router.with_state(Arc::new(tickets::Page::from_json(stored)?)))
}

/// The handlers of both peers. Their types are plain derives.
#[derive(Clone)]
struct Stored(Arc<peer::Page>);

impl Stored {
    fn first(&self, limit: i64) -> peer::Page {
        let tickets = self.0.tickets[..limit as usize].to_vec();
        peer::Page { tickets }
    }
}

fn created(ticket: peer::Ticket) -> peer::Ticket {
    let id = Some(1);
    peer::Ticket { id, ..ticket }
}

#[async_trait::async_trait]
impl peer::TicketsApi for Stored {
    async fn list_tickets(
        &self,
        _: String,
        limit: i64,
        _: Option<String>,
    ) -> peer::ListTicketsResponse {
        peer::ListTicketsResponse::Ok(self.first(limit))
    }

    async fn create_ticket(&self, _: String, body: peer::Ticket) -> peer::CreateTicketResponse {
        peer::CreateTicketResponse::Created(created(body))
    }

    async fn import_tickets(&self, _: String, body: peer::Page) -> peer::ImportTicketsResponse {
        black_box(body);
        peer::ImportTicketsResponse::NoContent
    }
}

/// The server that openapi-to-rust generates. It checks requests.
pub fn generated(stored: &str) -> Outcome<axum::Router> {
    let stored = Stored(Arc::new(serde_json::from_str(stored)?));
    Ok(peer::tickets_api_router(stored).with_state(()))
}

/// axum's own extractors, which check nothing.
pub fn plain(stored: &str) -> Outcome<axum::Router> {
    #[derive(Deserialize)]
    struct Search {
        limit: i64,
        search: Option<String>,
    }
    let list = async |State::<Stored>(stored), _: Path<String>, Query::<Search>(query)| {
        black_box(query.search);
        Json(stored.first(query.limit))
    };
    let create = async |_: Path<String>, Json(ticket)| (StatusCode::CREATED, Json(created(ticket)));
    let import = async |_: Path<String>, page: Json<peer::Page>| {
        black_box(page.0);
        StatusCode::NO_CONTENT
    };
    let methods = get(list).post(create).put(import);
    let router = axum::Router::new().route("/projects/{project}/tickets", methods);
    Ok(router.with_state(Stored(Arc::new(serde_json::from_str(stored)?))))
}
