//! The service. No handler checks its input or its output: the router has done that, or will.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::State;
use schemabind::Maybe;
use schemabind_http::Router;

use crate::schemas::api::operations::{add_boat, change_boat, list_boats};
use crate::schemas::api::{Boat, ListBoatsResponse};

/// The boats of a marina.
#[derive(Clone, Default)]
pub struct Marina(Arc<Mutex<Vec<Boat>>>);

impl Marina {
    /// Keeps `boat`, and gives it back with its id.
    pub fn add(&self, mut boat: Boat) -> Boat {
        let mut boats = self.boats();
        boat.id = Some(boats.last().and_then(|last| last.id).unwrap_or(0) + 1);
        boats.push(boat.clone());
        boat
    }

    fn boats(&self) -> MutexGuard<'_, Vec<Boat>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A handler for each operation. The type of its request says which.
pub fn router() -> Router<Marina> {
    Router::new()
        .operation(list)
        .operation(add)
        .operation(change)
}

async fn list(State(marina): State<Marina>, request: list_boats::Request) -> list_boats::Response {
    let query = request.query;
    let is_wanted = |boat: &&Boat| {
        query
            .hull
            .as_ref()
            .is_none_or(|hulls| hulls.contains(&boat.hull))
    };
    let boats = marina.boats();
    let found = boats
        .iter()
        .filter(is_wanted)
        .take(query.limit_or_default().into());
    list_boats::Response::Ok(ListBoatsResponse::new(found.cloned().collect()))
}

/// The caller cannot choose the id, and nobody gets the lock's code back.
async fn add(State(marina): State<Marina>, request: add_boat::Request) -> add_boat::Response {
    let body = marina.add(request.body);
    let location = format!("/boats/{}", body.id.unwrap_or_default());
    add_boat::Response::Created { location, body }
}

async fn change(
    State(marina): State<Marina>,
    request: change_boat::Request,
) -> change_boat::Response {
    let mut boats = marina.boats();
    let Some(boat) = boats.iter_mut().find(|boat| boat.id == Some(request.id)) else {
        return change_boat::Response::NotFound;
    };
    if let Some(name) = request.body.name {
        boat.name = name;
    }
    // In a patch, a null and an absent property mean different things.
    match request.body.berth {
        Maybe::Value(berth) => boat.berth = Some(berth),
        Maybe::Null => boat.berth = None,
        Maybe::Absent => {}
    }
    change_boat::Response::Ok(boat.clone())
}
