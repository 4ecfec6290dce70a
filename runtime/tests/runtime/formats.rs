//! The formats, on texts at the edges of their grammars.

use schemabind::format;

/// Each list is separated by spaces.
#[track_caller]
fn assert_format(check: fn(&str) -> bool, valid: &str, invalid: &str) {
    for text in valid.split(' ') {
        assert!(check(text), "{text:?} is valid");
    }
    for text in invalid.split(' ') {
        assert!(!check(text), "{text:?} is invalid");
    }
    // No cut or stray character may cause a panic.
    for text in valid.split(' ').chain(invalid.split(' ')) {
        for (at, _) in text.char_indices() {
            let (start, end) = text.split_at(at);
            for changed in [start, end, &format!("{start}é{end}")] {
                check(changed);
            }
        }
    }
}

#[test]
fn dates_and_times() {
    assert_format(
        format::date,
        "2000-02-29 0000-01-01 9999-12-31",
        "1900-02-29 2025-04-31 2025-00-01 2025-01-00 2025-1-01 2025-01-0: :025-01-01 ",
    );
    assert_format(
        format::time,
        "00:00:00Z 23:59:60z 00:59:60.5+01:00 18:59:60-05:00",
        "24:00:00Z 12:00:60Z 12:00:00 12:00:00.Z 12:00:00+24:00 12:00:00+0100",
    );
    assert_format(
        format::date_time,
        "2025-06-01T12:00:00.123456789012-07:30 2025-06-01t12:00:00z",
        "2025-06-01 2025-06-01_12:00:00Z 2025-06-31T12:00:00Z",
    );
    assert_format(
        format::duration,
        "P1Y2M3DT4H5M6S P3W PT5M P2M10D",
        "P PT PD P1DT P1Y3D P1W1D PT1.5S P1H P1D1 PT1HM",
    );
}

#[test]
fn instants_count_from_the_epoch() {
    let cases = [
        ("1970-01-01T00:00:00Z", 0),
        ("1970-01-01T01:00:00.25+01:00", 250_000_000),
        ("1969-12-31T23:59:59.9999999999Z", -1),
        ("2000-02-29T00:00:00Z", 951_782_400_000_000_000),
        ("2016-12-31T23:59:60Z", 1_483_228_800_000_000_000),
        ("0000-01-01T00:00:00Z", -62_167_219_200_000_000_000),
        ("9999-12-31T23:59:59Z", 253_402_300_799_000_000_000),
    ];
    for (text, nanoseconds) in cases {
        assert_eq!(format::instant(text), Some(nanoseconds), "{text}");
    }
    assert_eq!(format::instant("1970-01-01"), None);
}

#[test]
fn identifiers_of_resources() {
    assert_format(
        format::uri,
        "a: https://u:p@h:80/a%20b?c=/?#d http://[::1]:/ http://[v1.x] file:///a urn:a:b",
        "//h 1a:b :a http://h:x http://a@b@c http://[::g] a:%4 a:#b#c a:é a:[",
    );
    assert_format(
        format::uri_reference,
        " ../a ?a:b #a //h a/b:c a:b",
        "1:b é \\a //h:x",
    );
    assert_format(
        format::iri,
        "http://é.fr/ü?\u{E000}#😀",
        "é http://a/\u{E000} http://a/#\u{E000} a:\u{FFFE} a:\u{85}",
    );
    assert_format(format::iri_reference, "é //é/ü", "é:a <é>");
    assert_format(
        format::uri_template,
        "/a{/b*,c.d:12}{?%41} é",
        "{ } {} {a:0} {a:1*} {a.} {a-b} %",
    );
    assert_format(format::json_pointer, " / /a~0~1/é", "a /~ /~2 /~~0");
    assert_format(
        format::relative_json_pointer,
        "0 10# 2/a",
        " # 01 -1 1a 0#/",
    );
    assert_format(
        format::uuid,
        "123e4567-E89B-12d3-a456-426614174000",
        "123e4567e89b12d3a456426614174000 123e4567-e89b-12d3-a456-42661417400g",
    );
}

#[test]
fn addresses_and_plain_names() {
    assert_format(format::ipv4, "192.0.2.1", "192.0.2 192.0.2.01 192.0.2.256");
    assert_format(
        format::ipv6,
        ":: 2001:db8::192.0.2.1",
        ": 1::2::3 fe80::1%a",
    );
    assert_format(
        format::plain_hostname,
        "a 1.b-c xn--x",
        " a. .a -a a- a_b é",
    );
    let label = "a".repeat(63);
    assert_format(
        format::plain_hostname,
        &format!("{label}.{label}.{label}.{}", &label[2..]),
        &format!("{label}a {label}.{label}.{label}.{}", &label[1..]),
    );
}

#[cfg(feature = "idna")]
#[test]
fn international_names() {
    assert_format(
        format::hostname,
        "XN--bcher-kva.example r3---a.example",
        "xn--x xn--abc- xn--ls8h xn--99999999999a bücher.example",
    );
    assert_format(
        format::idn_hostname,
        "Bücher.example bu\u{308}cher。example col·la אב.example",
        "💩.example a·b aב 1.אב \u{308}a ü- ü..a ü_a a\u{200D}ü",
    );
    // With `xn--` and its digits, the first is 63 bytes long.
    assert_format(format::idn_hostname, &"ü".repeat(57), &"ü".repeat(58));
    assert_format(
        format::email,
        r#"a.b+c@example.com ""@a "a\"@"@a a@[192.0.2.1] a@[IPv6:::1]"#,
        r#"a @a a@ a..b@c a@b@c "a"b"@c "@a a@[::1] é@a a@é"#,
    );
    assert_format(
        format::email,
        &format!("{}@a", "a".repeat(64)),
        &format!("{}@a", "a".repeat(65)),
    );
    assert_format(format::idn_email, "é@bücher.example \"é\"@a", "é é@-ü é.@a");
}

#[cfg(feature = "regex")]
#[test]
fn regular_expressions() {
    assert_format(format::regex, r"^(?<a>\d+)(?!x)\k<a>$ \-", "( [a a** (?i)a");
}

#[cfg(all(
    feature = "chrono",
    feature = "jiff",
    feature = "url",
    feature = "uuid"
))]
#[test]
fn conversions() {
    use format::Convert;
    let moment = String::from("2000-02-29t01:00:00+01:00");
    assert_eq!(moment.to_timestamp().unwrap().as_second(), 951_782_400);
    assert_eq!(moment.to_date_time().unwrap().timestamp(), 951_782_400);
    assert_eq!("2000-02-29".to_date().unwrap().day(), 29);
    assert_eq!(
        "2000-02-29".to_naive_date().unwrap().to_string(),
        "2000-02-29"
    );
    assert_eq!("P1DT2H".to_span().unwrap().get_hours(), 2);
    assert_eq!("https://example.com/a".to_url().unwrap().path(), "/a");
    assert_eq!(
        "00000000-0000-0000-0000-00000000002a"
            .to_uuid()
            .unwrap()
            .as_u128(),
        42
    );
    assert!("42".to_uuid().is_err());
}
