//! The client against the service, and against a later version of it, over loopback.

use axum::Router;
use axum::routing::get;
use marina::client::Client;
use marina::schemas::{api, tolerant};
use schemabind::{Contract, Maybe};

/// Serves `router` on a free port until the test ends.
fn serve(router: Router) -> Client {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()
        .unwrap();
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let client = Client::new(format!("http://{}", listener.local_addr().unwrap()));
    std::thread::spawn(move || runtime.block_on(axum::serve(listener, router).into_future()));
    client
}

fn marina() -> Client {
    let boats =
        r#"[{"id":1,"name":"Tern","hull":"wood","berth":7},{"id":2,"name":"Skua","hull":"steel"}]"#;
    serve(marina::service::router(
        Vec::<api::Boat>::from_json(boats).unwrap(),
    ))
}

#[test]
fn a_query_is_read_and_checked() {
    let client = marina();
    let ids = |query: &str| {
        let boats = client.list_boats(&Contract::from_json(query).unwrap());
        boats.map(|boats| boats.iter().map(|boat| boat.id).collect::<Vec<_>>())
    };
    assert_eq!(ids("{}").unwrap(), [1, 2]);
    assert_eq!(ids(r#"{"hull":["steel"]}"#).unwrap(), [2]);
    assert_eq!(ids(r#"{"hull":["steel","wood"],"limit":1}"#).unwrap(), [1]);
    let refusal = ids(r#"{"limit":51}"#).unwrap_err().to_string();
    assert!(
        refusal.starts_with("400") && refusal.contains("/limit"),
        "{refusal}"
    );
}

#[test]
fn a_patch_tells_null_from_absent() {
    let client = marina();
    let mut change = tolerant::ChangeBoatRequest::new();
    assert_eq!(
        client.change_boat(1, &change).unwrap().unwrap().berth,
        Some(7)
    );
    change.berth = Maybe::Null;
    assert_eq!(client.change_boat(1, &change).unwrap().unwrap().berth, None);
}

#[test]
fn a_bad_patch_gets_each_of_its_fields_back() {
    let change = Contract::from_json(r#"{"name":"","berth":201}"#).unwrap();
    let problem = marina().change_boat(1, &change).unwrap().unwrap_err();
    let pointers: Vec<_> = problem.errors.iter().map(|error| &error.pointer).collect();
    assert_eq!(pointers, ["/name", "/berth"]);
}

#[test]
fn the_client_reads_a_service_that_has_moved_on() {
    const LATER: &str =
        r#"{"boats":[{"id":3,"name":"Auk","hull":"carbon","berth":"B4","flag":"NO"}]}"#;
    assert!(api::ListBoatsResponse::from_json(LATER).is_err());

    let client = serve(Router::new().route("/boats", get(LATER)));
    let boats = client.list_boats(&Default::default()).unwrap();
    assert_eq!(boats[0].hull, tolerant::Hull::Other("carbon".into()));
    assert_eq!(boats[0].extra["berth"], "B4");
    assert_eq!(boats[0].validate().unwrap_err().violations().len(), 3);
}
