//! `readOnly` and `writeOnly` in requests and responses.

use schemabind::Contract;
use schemabind_http::{Operation, Reply};

use crate::tickets::operations::{create_ticket, list_tickets, put_login, ticket_closed};
use crate::tickets::{Login, Ticket};
use crate::{JSON, fault, request, response, text, tolerant};

const WHOLE: &str = r#"{"id":7,"title":"Leak","pin":"1234"}"#;

fn post(body: &str) -> schemabind_http::http::Request<Vec<u8>> {
    request(
        "POST /projects/a/tickets",
        &[JSON, ("retry-key", "k")],
        body,
    )
}

#[test]
fn each_side_leaves_out_what_the_other_would_refuse() {
    let ticket = Ticket::from_json(WHOLE).unwrap();
    let sent = create_ticket::Request {
        project: "a".into(),
        retry_key: "k".into(),
        body: ticket.clone(),
    };
    assert_eq!(
        text(sent.to_http().unwrap().body()),
        r#"{"title":"Leak","pin":"1234"}"#
    );
    assert_eq!(
        fault(create_ticket::Request::from_http(&post(WHOLE))),
        "422: /body/id readOnly"
    );

    let page = list_tickets::Response::Ok {
        x_total: 2,
        body: vec![ticket; 2].into(),
    };
    assert_eq!(
        text(page.to_http().unwrap().body()),
        r#"[{"id":7,"title":"Leak"},{"id":7,"title":"Leak"}]"#
    );
    assert_eq!(
        fault(create_ticket::Response::from_http(&response(
            201,
            &[JSON],
            WHOLE
        ))),
        "502: /body/pin writeOnly"
    );
}

#[test]
fn the_other_kind_keeps_its_required() {
    let new = create_ticket::Request::from_http(&post(r#"{"title":"Leak"}"#))
        .unwrap()
        .body;
    assert_eq!(
        fault(create_ticket::Response::Created(new).to_http()),
        "500: /body required"
    );
    let answer = response(201, &[JSON], r#"{"title":"Leak"}"#);
    assert_eq!(
        fault(create_ticket::Response::from_http(&answer)),
        "502: /body required"
    );
    let without_value = request("PUT /logins/a", &[JSON], r#"{"kind":"Basic"}"#);
    assert_eq!(
        fault(put_login::Request::from_http(&without_value)),
        "422: /body required"
    );
}

#[test]
fn only_the_branch_that_fits_counts_at_any_depth() {
    let login = r#"{"kind":"Basic","value":"1","backups":{"a":{"kind":"Key","value":"2"},"b":{"kind":"Basic","value":"3"}}}"#;
    let answer = put_login::Response::Ok(Login::from_json(login).unwrap())
        .to_http()
        .unwrap();
    assert_eq!(
        text(answer.body()),
        r#"{"kind":"Basic","backups":{"a":{"kind":"Key","value":"2"},"b":{"kind":"Basic"}}}"#
    );
    put_login::Response::from_http(&answer).unwrap();
}

#[test]
fn a_callback_travels_the_other_way() {
    let sent = ticket_closed::Request {
        body: Ticket::from_json(WHOLE).unwrap(),
    }
    .to_http()
    .unwrap();
    assert_eq!(
        (sent.uri().path(), text(sent.body())),
        ("/", r#"{"id":7,"title":"Leak"}"#)
    );
    ticket_closed::Request::from_http(&request("POST /any/hook", &[JSON], sent.body())).unwrap();
}

#[test]
fn a_tolerant_type_reads_both_kinds_and_still_leaves_them_out() {
    use tolerant::operations::{create_ticket, put_login};

    let read = create_ticket::Request::from_http(&post(r#"{"id":7,"title":"","pin":5}"#)).unwrap();
    assert_eq!(
        text(read.to_http().unwrap().body()),
        r#"{"title":"","pin":5}"#
    );
    let answer = create_ticket::Response::Created(read.body)
        .to_http()
        .unwrap();
    assert_eq!(text(answer.body()), r#"{"id":7,"title":""}"#);
    create_ticket::Response::from_http(&response(201, &[("content-type", "text/json")], WHOLE))
        .unwrap();

    // This fits no branch, since `backups` is wrong.
    let broken =
        tolerant::Login::from_json(r#"{"kind":"Basic","value":"S3CRET","backups":1}"#).unwrap();
    let answer = put_login::Response::Ok(broken).to_http().unwrap();
    assert_eq!(text(answer.body()), r#"{"kind":"Basic","backups":1}"#);
}
