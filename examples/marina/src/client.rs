//! A client that goes on working when the service learns new hulls and properties.

use schemabind_http::Client;

use crate::schemas::tolerant::operations::list_boats;
use crate::schemas::tolerant::{Boat, ListBoatsQuery};

/// The boats that `query` asks for. A refusal becomes an error with its first cause.
pub async fn boats(
    client: &Client,
    query: ListBoatsQuery,
) -> Result<Vec<Boat>, Box<dyn std::error::Error>> {
    match client.send(&list_boats::Request { query }).await? {
        list_boats::Response::Ok(page) => Ok(page.boats),
        list_boats::Response::ClientError(status, problem) => {
            let cause = problem
                .violations
                .first()
                .map(|it| format!(": {}: {}", it.pointer, it.message));
            Err(format!("{status}{}", cause.unwrap_or_default()).into())
        }
    }
}
