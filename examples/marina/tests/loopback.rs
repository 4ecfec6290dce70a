//! The client against the service, and against a later version of it, over loopback.

use marina::client::boats;
use marina::schemas::tolerant::operations::{add_boat, change_boat};
use marina::schemas::{api, tolerant};
use marina::service::{Marina, router};
use schemabind::{Contract, Maybe};
use schemabind_http::Client;

/// Serves `router` on a free port until the test ends.
async fn serve(router: axum::Router) -> Client {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    Client::new(reqwest::Client::builder().no_proxy().build().unwrap(), url).unwrap()
}

async fn marina() -> Client {
    let marina = Marina::default();
    for boat in [
        r#"{"name":"Tern","hull":"wood","berth":7}"#,
        r#"{"name":"Skua","hull":"steel"}"#,
    ] {
        marina.add(api::Boat::from_json(boat).unwrap());
    }
    serve(router().with_state(marina)).await
}

#[test]
fn each_operation_has_a_handler() {
    assert_eq!(router().missing(api::operations::ALL), []);
}

#[tokio::test]
async fn a_query_is_read_and_checked() {
    let client = marina().await;
    let ids = async |query: &str| {
        let found = boats(&client, Contract::from_json(query).unwrap()).await;
        found.map(|boats| Vec::from_iter(boats.iter().filter_map(|boat| boat.id)))
    };
    assert_eq!(ids("{}").await.unwrap(), [1, 2]);
    assert_eq!(ids(r#"{"hull":["steel"]}"#).await.unwrap(), [2]);
    assert_eq!(
        ids(r#"{"hull":["steel","wood"],"limit":1}"#).await.unwrap(),
        [1]
    );
    let refusal = ids(r#"{"limit":51}"#).await.unwrap_err().to_string();
    assert_eq!(
        refusal,
        "400 Bad Request: /query/limit: 51 is greater than 50"
    );
}

#[tokio::test]
async fn a_new_boat_gets_its_id_and_keeps_its_code_to_itself() {
    let body =
        Contract::from_json(r#"{"id":9,"name":"Auk","hull":"wood","lockCode":"1234"}"#).unwrap();
    let answer = marina()
        .await
        .send(&add_boat::Request { body })
        .await
        .unwrap();
    let body = Contract::from_json(r#"{"id":3,"name":"Auk","hull":"wood"}"#).unwrap();
    assert_eq!(
        answer,
        add_boat::Response::Created {
            location: "/boats/3".into(),
            body
        }
    );
}

#[tokio::test]
async fn a_patch_tells_null_from_absent() {
    let client = marina().await;
    for (berth, expected) in [(Maybe::Absent, Some(7)), (Maybe::Null, None)] {
        let body = tolerant::ChangeBoatRequest {
            berth,
            ..Default::default()
        };
        let answer = client
            .send(&change_boat::Request { id: 1, body })
            .await
            .unwrap();
        assert!(matches!(answer, change_boat::Response::Ok(boat) if boat.berth == expected));
    }
}

#[tokio::test]
async fn a_bad_patch_gets_each_of_its_faults_back() {
    let body = Contract::from_json(r#"{"name":"","berth":201}"#).unwrap();
    let answer = marina()
        .await
        .send(&change_boat::Request { id: 0, body })
        .await
        .unwrap();
    let change_boat::Response::ClientError(_, problem) = answer else {
        panic!("{answer:?}");
    };
    let pointers: Vec<_> = problem.violations.iter().map(|it| &it.pointer).collect();
    assert_eq!(pointers, ["/path/id", "/body/name", "/body/berth"]);
}

#[tokio::test]
async fn the_client_reads_a_service_that_has_moved_on() {
    const LATER: &str =
        r#"{"boats":[{"id":3,"name":"Auk","hull":"carbon","berth":"B4","flag":"NO"}]}"#;
    assert!(api::ListBoatsResponse::from_json(LATER).is_err());

    let later = axum::routing::get(([("content-type", "application/json")], LATER));
    let client = serve(axum::Router::new().route("/boats", later)).await;
    let found = boats(&client, Default::default()).await.unwrap();
    assert_eq!(found[0].hull, tolerant::Hull::Other("carbon".into()));
    assert_eq!(found[0].extra["berth"], "B4");
    assert_eq!(found[0].validate().unwrap_err().violations().len(), 3);
}
