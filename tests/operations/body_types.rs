//! Forms, uploads, text and bytes.

use schemabind::Contract;
use schemabind_http::http::StatusCode;
use schemabind_http::{File, Operation, Reply};

use crate::bodies::operations::{copy, login, probe, register, upload};
use crate::bodies::{Login, Place, UploadRequest};
use crate::{JSON, fault, request, response, text};

/// Reads a multipart body. Each part is the rest of its first header, and its content.
fn parts(parts: &[(&str, &[u8])]) -> Result<upload::Request, schemabind_http::Error> {
    let mut body = Vec::new();
    for (head, content) in parts {
        body.extend(format!("--b\r\nContent-Disposition: form-data; name={head}\r\n\r\n").bytes());
        body.extend([content, &b"\r\n"[..]].concat());
    }
    body.extend(b"--b--\r\n");
    upload::Request::from_http(&request(
        "POST /photos",
        &[("content-type", "multipart/form-data; boundary=\"b\"")],
        body,
    ))
}

#[test]
fn a_binary_part_is_a_file() {
    let read = parts(&[
        ("more; filename=1", b"\x01"),
        ("stars", b"4"),
        (
            "image; filename=\"a%22.png\"\r\nContent-Type: image/png",
            b"\x89PNG\xff",
        ),
        ("\"more\"; filename=2", b""),
        (
            "tags\r\nContent-Type: text/plain; charset=iso-8859-1",
            b"\xe9",
        ),
        ("place\r\nContent-Type: application/json", br#"{"x":1}"#),
    ]);
    let body = read.unwrap().body;
    assert_eq!(
        body.image,
        File {
            bytes: b"\x89PNG\xff".into(),
            name: Some("a\".png".into()),
            media_type: Some("image/png".into())
        }
    );
    let more: Vec<_> = body
        .more
        .iter()
        .flatten()
        .map(|file| (file.name.as_deref().unwrap(), file.bytes.len()))
        .collect();
    assert_eq!(more, [("1", 1), ("2", 0)]);
    assert_eq!(
        (
            body.stars,
            body.tags.clone().unwrap().concat(),
            body.place.as_ref().unwrap().x
        ),
        (Some(4), "é".to_owned(), Some(1))
    );

    let mut sent = upload::Request { body };
    let read = upload::Request::from_http(&sent.to_http().unwrap()).unwrap();
    // A file without a media type gets that of its `encoding`.
    for file in sent.body.more.iter_mut().flatten() {
        file.media_type = Some("image/png".into());
    }
    assert_eq!(read, sent);
}

#[test]
fn parts_are_checked_and_the_length_of_a_file_is_its_bytes() {
    assert_eq!(
        fault(parts(&[("image", b"\xff"), ("stars", b"6")])),
        "422: /body/stars maximum"
    );
    assert_eq!(
        fault(parts(&[("image", b"\xff"), ("tags", b"\xff")])),
        "400: /body/tags form"
    );
    assert_eq!(fault(parts(&[("stars", b"1")])), "422: /body required");
    assert_eq!(
        fault(parts(&[("image", b"")])),
        "422: /body/image minLength"
    );
    assert_eq!(
        fault(parts(&[("image", "éééé".as_bytes())])),
        "422: /body/image maxLength"
    );
    let send = |image| {
        upload::Request {
            body: UploadRequest::new(image),
        }
        .to_http()
    };
    assert_eq!(fault(send(vec![0; 7].into())), "422: /body/image maxLength");
    assert_eq!(
        fault(send(File {
            media_type: Some("a/b\r\nX: y".into()),
            ..vec![0].into()
        })),
        "400: /body form"
    );
    let name = Some("a\"\r\nX: y\\".to_owned());
    let sent = send(File {
        name: name.clone(),
        ..vec![0].into()
    })
    .unwrap();
    assert_eq!(
        upload::Request::from_http(&sent).unwrap().body.image.name,
        name
    );
}

#[test]
fn a_form_follows_its_encoding() {
    let json = r#"{"user":"7 +","days":2,"ids":[1,2],"plain":{"x":1},"deep":{"x":2,"near":["a"]},"spread":{"x":3}}"#;
    let value = login::Request {
        body: Login::from_json(json).unwrap(),
    };
    let sent = value.to_http().unwrap();
    assert_eq!(
        text(sent.body()),
        "user=7%20%2B&days=2&ids=1,2&plain=%7B%22x%22%3A1%7D&deep%5Bx%5D=2&deep%5Bnear%5D%5B0%5D=a&x=3"
    );
    assert_eq!(login::Request::from_http(&sent).unwrap(), value);
}

#[test]
fn json_is_written_and_each_media_type_with_its_schema_is_read() {
    let value = register::Request {
        body: Some(Login::new("7")),
    };
    assert_eq!(
        value.to_http().unwrap().headers()["content-type"],
        "application/json"
    );
    let read = |media_type, body| {
        register::Request::from_http(&request(
            "PUT /login",
            &[("content-type", media_type)],
            body,
        ))
    };
    assert_eq!(
        read("application/x-www-form-urlencoded", "user=7&days=").unwrap(),
        value
    );
    assert_eq!(
        read("application/json", "").unwrap(),
        register::Request::default()
    );
    for media_type in ["application/xml", "application/vnd.other+json"] {
        assert_eq!(fault(read(media_type, "7")), "415: /body mediaType");
    }
}

#[test]
fn text_and_bytes_are_as_they_are() {
    let preview = upload::Response::Ok(vec![0xff]).to_http().unwrap();
    assert!(preview.headers()["content-type"] == "image/png" && preview.body() == &[0xff]);
    let read = upload::Response::from_http(&response(200, &[("content-type", "image/jpeg")], "a"));
    assert_eq!(read.unwrap(), upload::Response::Ok(b"a".into()));

    let full =
        |text: &str| upload::Response::Default(StatusCode::INSUFFICIENT_STORAGE, text.into());
    let sent = full("Plné").to_http().unwrap();
    assert_eq!(sent.headers()["content-type"], "text/plain; charset=utf-8");
    assert_eq!(upload::Response::from_http(&sent).unwrap(), full("Plné"));
    assert_eq!(
        fault(full("Far too full").to_http()),
        "500: /body maxLength"
    );
    assert_eq!(
        probe::Response::from_http(&response(200, &[JSON], "")).unwrap(),
        probe::Response::Ok
    );
}

#[test]
fn each_cookie_that_is_set_has_its_own_line() {
    let value = login::Response::NoContent {
        set_cookie: Some(vec!["a=1; Expires=Thu, 1 Jan".into(), "b=2".into()]),
    };
    let sent = value.to_http().unwrap();
    assert_eq!(sent.headers().get_all("set-cookie").iter().count(), 2);
    assert_eq!(login::Response::from_http(&sent).unwrap(), value);
}

#[test]
fn any_method_can_have_a_query_of_json() {
    let value = copy::Request {
        query: Some(Place::from_json(r#"{"x":1}"#).unwrap()),
    };
    let sent = value.to_http().unwrap();
    assert_eq!(
        format!("{} {}", sent.method(), sent.uri()),
        "COPY /photos?%7B%22x%22%3A1%7D"
    );
    assert_eq!(copy::Request::from_http(&sent).unwrap(), value);
}

#[test]
fn the_media_type_of_a_list_is_that_of_each_item() {
    let json = r#"{"image":"a","place":{},"route":[{"x":1},{"x":2}]}"#;
    let value = upload::Request {
        body: UploadRequest::from_json(json).unwrap(),
    };
    let sent = value.to_http().unwrap();
    let body = text(sent.body());
    assert_eq!(
        body.matches("Content-Type: application/geo+json\r\n\r\n{")
            .count(),
        2,
        "{body}"
    );
    assert!(
        body.contains("Content-Type: application/json\r\n\r\n{}"),
        "{body}"
    );
    assert_eq!(upload::Request::from_http(&sent).unwrap(), value);
}
