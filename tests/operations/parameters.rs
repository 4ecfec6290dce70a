//! The styles of parameters, in each place.

use schemabind::{Contract, Value, json};
use schemabind_http::{Operation, Reply, http};

use crate::styles::{Color, operations::*};
use crate::{fault, request};

/// The URI of a request, and then its headers.
fn shown(sent: &http::Request<Vec<u8>>) -> String {
    let headers = sent
        .headers()
        .iter()
        .map(|(name, value)| format!(" | {name}: {}", crate::text(value.as_bytes())));
    sent.uri().to_string() + &String::from_iter(headers)
}

/// Writes a request, and checks that it reads back as it was.
#[track_caller]
fn written<O: Operation + PartialEq + std::fmt::Debug>(value: O) -> Option<http::Request<Vec<u8>>> {
    let sent = value.to_http().ok()?;
    assert_eq!(O::from_http(&sent).unwrap(), value, "{}", shown(&sent));
    Some(sent)
}

/// The request of each style for these three values, unless it is refused.
fn in_every_style(
    text: &str,
    list: &[String],
    object: &Color,
) -> Vec<Option<http::Request<Vec<u8>>>> {
    let all = json!({"text": text, "list": list, "object": object});
    let only = |keys: &[&str]| Value::from_iter(keys.iter().map(|key| (*key, all[*key].clone())));
    let spread = json!({"text": text, "list": list, "R": object.r, "G": object.g});
    macro_rules! fields {
        ($($operation:ident)*) => {
            [$(written($operation::Request { text: text.into(), list: list.into(), object: object.clone() })),*]
        };
    }
    macro_rules! queries {
        ($($operation:ident $query:expr;)*) => {
            [$(written($operation::Request { query: Contract::from_value($query).unwrap() })),*]
        };
    }
    let paths = fields!(path_simple path_simple_exploded path_label path_label_exploded path_matrix path_matrix_exploded);
    let queries = queries! {
        query_form &all;
        query_form_exploded spread;
        query_space_delimited only(&["list", "object"]);
        query_pipe_delimited only(&["list", "object"]);
        query_deep_object_exploded only(&["object"]);
    };
    let others = fields!(header_simple header_simple_exploded cookie_form cookie_form_exploded);
    paths.into_iter().chain(queries).chain(others).collect()
}

fn color() -> Color {
    Color::from_json(r#"{"R":100,"G":2.5}"#).unwrap()
}

#[test]
fn each_style_is_written_as_the_specification_has_it() {
    let all = in_every_style("blue", &["blue".into(), "black".into()], &color());
    let lines: Vec<_> = all
        .iter()
        .map(|sent| shown(sent.as_ref().unwrap()))
        .collect();
    let expected = [
        "/path-simple/blue/blue,black/R,100,G,2.5",
        "/path-simple-exploded/blue/blue,black/R=100,G=2.5",
        "/path-label/.blue/.blue,black/.R,100,G,2.5",
        "/path-label-exploded/.blue/.blue.black/.R=100.G=2%2E5",
        "/path-matrix/;text=blue/;list=blue,black/;object=R,100,G,2.5",
        "/path-matrix-exploded/;text=blue/;list=blue;list=black/;R=100;G=2.5",
        "/query-form?text=blue&list=blue,black&object=R,100,G,2.5",
        "/query-form-exploded?text=blue&list=blue&list=black&R=100&G=2.5",
        "/query-spaceDelimited?list=blue%20black&object=R%20100%20G%202.5",
        "/query-pipeDelimited?list=blue%7Cblack&object=R%7C100%7CG%7C2.5",
        "/query-deepObject-exploded?object%5BR%5D=100&object%5BG%5D=2.5",
        "/header-simple | text: blue | list: blue,black | object: R,100,G,2.5",
        "/header-simple-exploded | text: blue | list: blue,black | object: R=100,G=2.5",
        "/cookie-form | cookie: text=blue; list=blue,black; object=R,100,G,2.5",
        "/cookie-form-exploded | cookie: text=blue; list=blue; list=black; R=100; G=2.5",
    ];
    assert_eq!(lines, expected);
}

/// Seeded values that are full of the characters which mean something in some place.
fn awkward_values() -> impl Iterator<Item = (String, Vec<String>)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = [
        "a", "b", "7", "é", "/", "?", "#", "&", "=", ";", ",", ".", " ", "|", "+", "%", "%2C",
        "\"", "\r\n", "[", "]",
    ];
    let text = move |rng: &mut fastrand::Rng| {
        String::from_iter((0..rng.usize(..4)).map(|_| pieces[rng.usize(..pieces.len())]))
    };
    std::iter::repeat_with(move || {
        (
            text(&mut rng),
            Vec::from_iter((0..rng.usize(..3)).map(|_| text(&mut rng))),
        )
    })
}

#[test]
fn any_value_is_read_back_or_refused() {
    let mut written = [0; 15];
    for (text, list) in awkward_values().take(400) {
        for (count, sent) in written
            .iter_mut()
            .zip(in_every_style(&text, &list, &color()))
        {
            *count += usize::from(sent.is_some());
        }
    }
    assert!(written.iter().all(|count| *count > 150), "{written:?}");
}

/// `tests/outside/test_styles.py` has openapi-core read what this prints.
#[test]
#[ignore = "it is the input of another test"]
fn print_requests() {
    // The point of a fraction would be escaped in the style `label`, which openapi-core does not undo.
    let color = || Color::from_json(r#"{"R":100,"G":200}"#).unwrap();
    let plain = (
        "blue".to_owned(),
        vec!["blue".to_owned(), "black".to_owned()],
    );
    for (text, list) in awkward_values().take(200).chain([plain]) {
        for sent in in_every_style(&text, &list, &color()).into_iter().flatten() {
            let headers = sent
                .headers()
                .iter()
                .map(|(name, value)| (name.as_str(), Value::from(crate::text(value.as_bytes()))));
            let values = json!({"text": text, "list": list, "object": color()});
            println!(
                "{}",
                json!({"uri": sent.uri().to_string(), "headers": Value::from_iter(headers), "values": values})
            );
        }
    }
}

#[test]
fn what_a_style_cannot_hold_is_refused() {
    let path = |text: &str, item: &str| {
        path_simple::Request {
            text: text.into(),
            list: vec![item.into()],
            object: color(),
        }
        .to_http()
    };
    assert_eq!(
        path("a/b?", "c,d").unwrap().uri(),
        "/path-simple/a%2Fb%3F/c%2Cd/R,100,G,2.5"
    );
    assert_eq!(fault(path("..", "a")), "400: /path/text form");
    assert_eq!(fault(path("a", "")), "400: /path/list form");
    let header = |text: &str, item: &str| {
        header_simple::Request {
            text: text.into(),
            list: vec![item.into()],
            object: color(),
        }
        .to_http()
    };
    assert_eq!(fault(header("a\r\nX: y", "a")), "400: /header/text form");
    assert_eq!(fault(header("a", "b,c")), "400: /header/list form");
    let query = Contract::from_value(json!({"list": ["a|b"], "object": color()})).unwrap();
    assert_eq!(
        fault(query_pipe_delimited::Request { query }.to_http()),
        "400: /query/list form"
    );
}

#[test]
fn other_spellings_are_read() {
    for query in ["list=a+b&object=R+1+G+2", "list=a%20b&object=R%201+G+2&"] {
        let read = query_space_delimited::Request::from_http(&request(
            &format!("GET /query-spaceDelimited?{query}"),
            &[],
            "",
        ));
        assert_eq!(read.unwrap().query.list, ["a", "b"]);
    }
    let headers = [
        ("Text", "a, b"),
        ("list", "a , b"),
        ("list", "c"),
        ("object", "R,1, G,2"),
    ];
    let read =
        header_simple::Request::from_http(&request("GET /header-simple", &headers, "")).unwrap();
    assert_eq!(
        (&*read.text, read.list.concat()),
        ("a, b", "abc".to_owned())
    );
    let cookies = [
        ("cookie", "other=%ff; text=\"a%20b\"; text=old; ="),
        ("cookie", "list=; object=G,2,R,1"),
    ];
    let read = cookie_form::Request::from_http(&request("GET /cookie-form", &cookies, "")).unwrap();
    assert_eq!((&*read.text, read.list.len(), read.object.r), ("a b", 0, 1));
}

#[test]
fn a_parameter_with_content_has_its_type_in_every_place() {
    let query = Contract::from_value(json!({"query": color()})).unwrap();
    let value = content::Request {
        path: color(),
        header: Some(color()),
        cookie: Some(color()),
        query,
    };
    let json = "%7B%22R%22%3A100%2C%22G%22%3A2.5%7D";
    let expected = format!(
        r#"/content/{json}?query={json} | header: {{"R":100,"G":2.5}} | cookie: cookie={json}"#
    );
    assert_eq!(shown(&written(value).unwrap()), expected);
    let bad = request(
        "GET /content/7?query=%7B",
        &[("header", r#"{"R":"1","G":2}"#)],
        "",
    );
    assert_eq!(
        fault(content::Request::from_http(&bad)),
        "400: /path/path type, /header/header/R type, /query/query json"
    );
}

#[test]
fn swagger_has_its_own_words_for_the_same() {
    use crate::swagger::operations::store;
    use crate::swagger::{StoreRequest, StoreXMode};

    let body = StoreRequest {
        sizes: Some(vec![1, 2]),
        ..StoreRequest::new(vec![0xff].into())
    };
    let query = Contract::from_json(r#"{"tags":["a","b c"]}"#).unwrap();
    let sent = written(store::Request {
        ids: vec![1, 2],
        x_mode: Some(StoreXMode::Fast),
        query,
        body,
    })
    .unwrap();
    assert_eq!(sent.uri(), "/files/1%7C2?tags=a%09b%20c");
    assert!(String::from_utf8_lossy(sent.body()).contains("name=\"sizes\"\r\n\r\n1,2\r\n"));
    let answer = store::Response::Ok {
        x_left: Some(3),
        body: vec![1],
    }
    .to_http()
    .unwrap();
    assert_eq!(answer.headers()["content-type"], "application/pdf");
}

#[test]
fn a_parameter_can_have_a_type_of_the_users() {
    use crate::own::operations::get_host::Request;

    let sent = written(Request {
        address: std::net::Ipv4Addr::LOCALHOST,
    })
    .unwrap();
    assert_eq!(
        (Request::METHOD, Request::PATH, sent.uri().path()),
        ("GET", "/hosts/{address}", "/hosts/127.0.0.1")
    );
}

#[test]
fn reserved_characters_and_plain_cookies_pass_where_they_do_no_harm() {
    let query = Contract::from_json(r#"{"url":"a:/b,c?d=1&e+%2F#","urls":["/a,b","c"]}"#).unwrap();
    let value = verbatim::Request {
        query,
        token: "a/b%20==".into(),
    };
    let sent = written(value.clone()).unwrap();
    assert_eq!(
        shown(&sent),
        "/verbatim?url=a:/b,c?d%3D1%26e%2B%252F%23&urls=/a%2Cb,c | cookie: token=a/b%20=="
    );
    let second_cookie = verbatim::Request {
        token: "a; b=c".into(),
        ..value
    };
    assert_eq!(fault(second_cookie.to_http()), "400: /cookie/token form");
}
