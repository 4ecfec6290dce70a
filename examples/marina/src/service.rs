//! The service. No handler checks its input: a value of a generated type has passed already.

use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch};
use axum::{Json, Router};
use schemabind::{Contract, Maybe};

use crate::schemas::api::{
    Boat, ChangeBoatRequest, ListBoatsQuery, ListBoatsResponse, Problem, ProblemError,
};

type Boats = Arc<Mutex<Vec<Boat>>>;

/// The routes of a marina that has `boats`.
pub fn router(boats: Vec<Boat>) -> Router {
    Router::new()
        .route("/boats", get(list_boats))
        .route("/boats/{id}", patch(change_boat))
        .with_state(Boats::new(Mutex::new(boats)))
}

async fn list_boats(
    State(boats): State<Boats>,
    Query(query): Query<ListBoatsQuery>,
) -> Json<ListBoatsResponse> {
    let boats = boats.lock().unwrap_or_else(PoisonError::into_inner);
    let is_wanted = |boat: &&Boat| {
        query
            .hull
            .as_ref()
            .is_none_or(|hulls| hulls.contains(&boat.hull))
    };
    let found = boats
        .iter()
        .filter(is_wanted)
        .take(query.limit_or_default().into());
    Json(ListBoatsResponse::new(found.cloned().collect()))
}

async fn change_boat(
    State(boats): State<Boats>,
    Path(id): Path<u32>,
    Checked(change): Checked<ChangeBoatRequest>,
) -> Result<Json<Boat>, StatusCode> {
    let mut boats = boats.lock().unwrap_or_else(PoisonError::into_inner);
    let boat = boats.iter_mut().find(|boat| boat.id == id);
    let boat = boat.ok_or(StatusCode::NOT_FOUND)?;
    if let Some(name) = change.name {
        boat.name = name;
    }
    // In a patch, a null and an absent property mean different things.
    match change.berth {
        Maybe::Value(berth) => boat.berth = Some(berth),
        Maybe::Null => boat.berth = None,
        Maybe::Absent => {}
    }
    Ok(Json(boat.clone()))
}

/// A JSON body. axum's `Json` would check it too, but serde passes on only the text of an error.
struct Checked<T>(T);

impl<T: Contract, S: Send + Sync> FromRequest<S> for Checked<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let body = Bytes::from_request(request, state).await;
        let body = body.map_err(IntoResponse::into_response)?;
        T::from_json(&body).map(Self).map_err(|error| {
            let errors = error.violations().iter().map(|violation| ProblemError {
                pointer: violation.pointer.clone(),
                message: violation.message.clone(),
            });
            let problem = Problem::new(errors.collect());
            (StatusCode::UNPROCESSABLE_ENTITY, Json(problem)).into_response()
        })
    }
}
