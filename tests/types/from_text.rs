//! Types that read query strings, environment variables and CSV.

use schemabind::Contract;

use crate::forms::{App, Row, Search, Shelf};

fn query(text: &str) -> Result<String, String> {
    let search: Search = serde_urlencoded::from_str(text).map_err(|error| error.to_string())?;
    Ok(search.to_json().unwrap())
}

#[test]
fn each_text_becomes_what_its_property_takes() {
    for (text, json) in [
        (
            "town=42&limit=10&direct=true",
            r#"{"town":"42","limit":10,"direct":true}"#,
        ),
        (
            "town=a&limit=01&days=%2B2,-03",
            r#"{"town":"a","limit":1,"days":[2,-3]}"#,
        ),
        ("town=&limit=&direct=on", r#"{"town":"","direct":true}"#),
        (
            "town=a&tags=x,y&days=1&days=2",
            r#"{"town":"a","tags":["x,y"],"days":[1,2]}"#,
        ),
        (
            "town=a&tags[]=1&tags[]=2&days=3,4",
            r#"{"town":"a","tags":["1","2"],"days":[3,4]}"#,
        ),
        (
            "town=a&days[1]=6&days[0]=5&page=2",
            r#"{"town":"a","days":[5,6],"page":2}"#,
        ),
        (
            "town=a&page=last&x[y]=1",
            r#"{"town":"a","page":"last","x[y]":"1"}"#,
        ),
    ] {
        assert_eq!(query(text).as_deref(), Ok(json), "{text}");
    }
}

#[test]
fn the_checks_still_run() {
    for (text, cause) in [
        ("town=a&limit=51", "/limit"),
        ("town=a&limit=ten", "/limit"),
        ("town=a&limit=-", "/limit"),
        ("town=a&limit=0x1", "/limit"),
        ("town=a&limit=1.5", "/limit"),
        ("town=a&days=1&days=x", "/days/1"),
        ("town=a&town=b", "given twice"),
        ("limit=1", "town"),
    ] {
        assert!(query(text).unwrap_err().contains(cause), "{text}");
    }
    assert!(Search::from_json(r#"{"town":"a","limit":"10"}"#).is_err());
}

#[test]
fn a_query_is_written_as_it_is_read() {
    let text = "town=a+b&limit=10&direct=false&tags=x&tags=y";
    let search: Search = serde_urlencoded::from_str(text).unwrap();
    assert_eq!(serde_urlencoded::to_string(&search).unwrap(), text);
    let json = serde_json::to_string(&search).unwrap();
    assert_eq!(serde_json::from_str::<Search>(&json).unwrap(), search);
}

#[test]
fn environment_variables_are_read() {
    let variables = [
        ("TOWN", "007"),
        ("LIMIT", "3"),
        ("DIRECT", "1"),
        ("TAGS", "a,b"),
    ];
    let search: Search =
        envy::from_iter(variables.map(|(name, text)| (name.into(), text.into()))).unwrap();
    assert_eq!(
        search.to_json().unwrap(),
        r#"{"town":"007","limit":3,"direct":true,"tags":["a","b"]}"#
    );
}

#[test]
fn csv_keeps_every_digit_and_every_column() {
    let text = "code,price,stock,note\n007,19.90,,\ntrue,99999999999999.99,3,new\n";
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<Row> = reader.deserialize().collect::<Result<_, _>>().unwrap();
    assert_eq!(
        rows[0].to_json().unwrap(),
        r#"{"code":"007","price":19.90,"stock":null}"#
    );

    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.serialize(row).unwrap());
    assert_eq!(writer.into_inner().unwrap(), text.as_bytes());
}

#[test]
fn a_list_in_a_cell_is_read_as_it_is_written() {
    for tags in [&[][..], &["x"], &["x", "007"]] {
        let shelf = Shelf::new("a", tags.iter().map(|tag| tag.to_string()).collect());
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(&shelf).unwrap();
        let text = writer.into_inner().unwrap();
        let mut reader = csv::Reader::from_reader(&text[..]);
        let read: Shelf = reader.deserialize().next().unwrap().unwrap();
        assert_eq!(read, shelf);
    }
}

#[test]
fn text_stays_a_string_wherever_that_string_is_valid() {
    for (text, json) in [
        ("code=1e3", r#"{"code":"1e3"}"#),
        ("code=12", r#"{"code":"12"}"#),
        ("server[share]=.5", r#"{"server":{"share":0.5}}"#),
        ("server[share]=5%25", r#"{"server":{"share":"5%"}}"#),
    ] {
        let app: App = serde_urlencoded::from_str(text).unwrap();
        assert_eq!(app.to_json().unwrap(), json);
    }
}

#[test]
fn json_through_serde_is_no_form() {
    for json in [
        r#"{"town":"a","limit":"1"}"#,
        r#"{"town":"a","x":1,"x":2}"#,
        r#"{"town":"a","tags":"x"}"#,
    ] {
        assert!(serde_json::from_str::<Search>(json).is_err(), "{json}");
    }
}

fn layered(key: &str, value: impl Into<config::Value>) -> Result<App, String> {
    let layers = config::Config::builder()
        .set_default("server.port", 80)
        .unwrap();
    let merged = layers.set_override(key, value).unwrap().build().unwrap();
    merged.try_deserialize().map_err(|error| error.to_string())
}

#[test]
fn layered_settings_are_read_at_any_depth() {
    let deep = format!("server.{}port", "fallback.".repeat(6));
    let json = layered(&deep, "9000").unwrap().to_json().unwrap();
    assert!(json.ends_with(r#"{"port":9000}}}}}}}}"#), "{json}");
    let pin = layered("server.pin", "0123").unwrap().to_json().unwrap();
    assert_eq!(pin, r#"{"server":{"port":80,"pin":"0123"}}"#);
    assert!(
        layered("server.port", "70000")
            .unwrap_err()
            .contains("/server/port")
    );
}

#[test]
fn no_message_of_serde_quotes_a_value() {
    use serde::Deserialize;
    use serde::de::value::{Error, StrDeserializer};

    let whole = App::deserialize(StrDeserializer::<Error>::new("531531")).unwrap_err();
    let member = layered("pins", 531_531).unwrap_err();
    assert!(member.contains("/pins"), "{member}");
    for message in [whole.to_string(), member] {
        assert!(!message.contains("531531"), "{message}");
    }
}
