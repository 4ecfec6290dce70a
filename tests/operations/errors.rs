//! The statuses and violations of bad messages, and what they keep to themselves.

use schemabind::{Contract, Value};
use schemabind_http::http::StatusCode;
use schemabind_http::{Operation, Reply};

use crate::tickets::Problem;
use crate::tickets::operations::{create_ticket, list_tickets, put_login};
use crate::{JSON, fault, request, response};

#[test]
fn each_fault_of_a_request_has_its_status() {
    let (line, key, body) = (
        "POST /projects/a/tickets",
        ("retry-key", "k"),
        r#"{"title":"a"}"#,
    );
    for (line, headers, body, expected) in [
        ("POST /projects/a", &[JSON, key][..], body, "404:  path"),
        (
            "PUT /projects/a/tickets",
            &[JSON, key],
            body,
            "405:  method",
        ),
        (
            "POST /projects/%ff/tickets",
            &[JSON, key],
            body,
            "400: /path/project form",
        ),
        (line, &[JSON], body, "400: /header/retry-key required"),
        (line, &[key], "", "400: /body required"),
        (line, &[JSON, key], "{", "400: /body json"),
        (line, &[key], body, "415: /body mediaType"),
        (
            line,
            &[("content-type", "text/plain"), key],
            body,
            "415: /body mediaType",
        ),
        (
            line,
            &[("content-type", "Application/JSON; charset=utf-8"), key],
            "{}",
            "422: /body required",
        ),
        (
            "POST /projects/much-too-long/tickets",
            &[JSON],
            r#"{"title":""}"#,
            "400: /path/project maxLength, /header/retry-key required, /body/title minLength",
        ),
    ] {
        assert_eq!(
            fault(create_ticket::Request::from_http(&request(
                line, headers, body
            ))),
            expected
        );
    }
    for (query, expected) in [
        ("limit=101", "maximum"),
        ("limit=1&limit=2", "form"),
        ("limit=x", "type"),
        ("page=&limit=", "type"),
    ] {
        let sent = request(&format!("GET /projects/a/tickets?{query}"), &[], "");
        assert_eq!(
            fault(list_tickets::Request::from_http(&sent)),
            format!("400: /query/limit {expected}")
        );
    }
}

#[test]
fn a_refusal_is_a_problem_of_rfc_9457() {
    let error =
        list_tickets::Request::from_http(&request("GET /projects/a/tickets?limit=101", &[], ""))
            .unwrap_err();
    let answer = error.to_http();
    assert_eq!(answer.headers()["content-type"], "application/problem+json");
    let problem = Value::from_json(answer.body()).unwrap();
    assert_eq!(
        (answer.status().as_u16(), problem["status"].as_i64()),
        (400, Some(400))
    );
    assert_eq!(problem["detail"], "/query/limit: 101 is greater than 100");
    assert_eq!(problem["violations"][0]["pointer"], "/query/limit");
}

#[test]
fn a_status_goes_to_its_most_specific_variant() {
    let read = |status| {
        list_tickets::Response::from_http(&response(
            status,
            &[("content-type", "application/problem+json")],
            r#"{"title":"No"}"#,
        ))
    };
    assert_eq!(read(404).unwrap(), list_tickets::Response::NotFound);
    let refused = |status| list_tickets::Response::ClientError(status, Problem::new("No"));
    assert_eq!(read(403).unwrap(), refused(StatusCode::FORBIDDEN));
    for status in [StatusCode::NOT_FOUND, StatusCode::BAD_GATEWAY] {
        assert_eq!(fault(refused(status).to_http()), "500:  status");
    }
    let error = read(503).unwrap_err();
    assert!(error.to_string().contains("503"), "{error}");
    assert_eq!(error.response().unwrap().body(), br#"{"title":"No"}"#);
    assert_eq!(
        fault(list_tickets::Response::from_http(&response(
            200,
            &[JSON],
            "[]"
        ))),
        "502: /header/x-total required"
    );
}

#[test]
fn a_secret_parameter_is_in_no_error_and_no_debug_output() {
    let with = |secret: &str| {
        let cookie = format!("session={secret}");
        put_login::Request::from_http(&request(
            &format!("PUT /logins/{secret}?key={secret}"),
            &[("token", secret), ("cookie", &cookie)],
            "",
        ))
    };
    let error = with("S3CRET-too-long").unwrap_err();
    assert_eq!(error.violations().len(), 4);
    let read = with("S3CRET").unwrap();
    assert_eq!(
        (&*read.token, read.token_header.as_deref()),
        ("S3CRET", Some("S3CRET"))
    );
    let answer = put_login::Response::Default {
        status: StatusCode::ACCEPTED,
        status_header: Some("S3CRET".into()),
    };
    let headers = (
        read.to_http().unwrap().headers().clone(),
        answer.to_http().unwrap().headers().clone(),
    );
    let shown = format!(
        "{error:?} {:?} {read:?} {answer:?} {headers:?}",
        crate::text(error.to_http().body())
    );
    assert!(!shown.contains("S3CRET"), "{shown}");
}

#[test]
fn no_bytes_make_a_reader_panic() {
    use crate::bodies::operations::{login, upload};
    use crate::styles::operations::{path_label_exploded, path_matrix_exploded};

    let mut rng = fastrand::Rng::with_seed(2);
    let pieces = [
        "--b",
        "--",
        "\r\n",
        "Content-Disposition: form-data; name=\"image\"",
        "; filename=\"",
        "deep[",
        "][",
        "]",
        "x",
        "=",
        "&",
        "%",
        "%ff",
        ";",
        ".",
        "R",
        "list",
        ",",
        "{",
        "1",
    ];
    let mut refused = 0;
    for _ in 0..3000 {
        let text =
            String::from_iter((0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]));
        let segment = text.replace(['\r', '\n', ' ', '"'], "");
        let get = |style| {
            request(
                &format!("GET /path-{style}-exploded/{segment}/{segment}/{segment}"),
                &[],
                "",
            )
        };
        let outcomes = [
            upload::Request::from_http(&request(
                "POST /photos",
                &[("content-type", "multipart/form-data; boundary=b")],
                &text,
            ))
            .err(),
            login::Request::from_http(&request(
                "POST /login",
                &[("content-type", "application/x-www-form-urlencoded")],
                &text,
            ))
            .err(),
            path_label_exploded::Request::from_http(&get("label")).err(),
            path_matrix_exploded::Request::from_http(&get("matrix")).err(),
        ];
        refused += outcomes
            .iter()
            .flatten()
            .filter(|error| error.status().is_client_error())
            .count();
    }
    assert_eq!(refused, 4 * 3000);
}
