//! Flat structs that read query strings, environment variables and CSV.

use schemabind::Contract;

use crate::forms::{Row, Search, Shelf};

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
