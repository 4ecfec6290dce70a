//! Generated types under every kind of serde format.

use schemabind::Contract;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::station::{Name, Sensor, Station};

const STATION: &str = r#"{"version":2,"name":"Höhe","height":0.1,"serial":9007199254740993,"sensors":[{"kind":"wind","gain":1},{"kind":"wind","gain":1.0},{"kind":"rain"}],"alarms":{"z":true,"404":false},"own":{"yes":["no","1",-2,1e-7]}}"#;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    Json,
    JsonValue,
    Yaml,
    Toml,
    Cbor,
    MessagePack,
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl Format {
    const ALL: [Self; 6] = [
        Self::Json,
        Self::JsonValue,
        Self::Yaml,
        Self::Toml,
        Self::Cbor,
        Self::MessagePack,
    ];

    fn write(self, value: &impl Serialize) -> Outcome<Vec<u8>> {
        Ok(match self {
            Self::Json => serde_json::to_vec(value)?,
            Self::JsonValue => serde_json::to_value(value)?.to_string().into(),
            Self::Yaml => serde_saphyr::to_string(value)?.into(),
            Self::Toml => toml::to_string(value)?.into(),
            Self::MessagePack => rmp_serde::to_vec_named(value)?,
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes)?;
                bytes
            }
        })
    }

    fn read<T: DeserializeOwned>(self, bytes: impl AsRef<[u8]>) -> Outcome<T> {
        let bytes = bytes.as_ref();
        Ok(match self {
            Self::Json => serde_json::from_slice(bytes)?,
            Self::JsonValue => serde_json::from_value(serde_json::from_slice(bytes)?)?,
            Self::Yaml => serde_saphyr::from_slice(bytes)?,
            Self::Toml => toml::from_slice(bytes)?,
            Self::MessagePack => rmp_serde::from_slice(bytes)?,
            Self::Cbor => ciborium::from_reader(bytes)?,
        })
    }

    fn round_trip<T: Serialize + DeserializeOwned>(self, value: &T) -> T {
        let outcome = self.write(value).and_then(|bytes| self.read(bytes));
        outcome.unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }
}

fn station() -> Station {
    Station::from_json(STATION).unwrap()
}

#[test]
fn every_format_keeps_every_value() {
    for format in Format::ALL {
        let back = format.round_trip(&station()).to_value().unwrap();
        assert_eq!(
            back,
            serde_json::from_str::<Value>(STATION).unwrap(),
            "{format:?}"
        );
    }
    assert_eq!(serde_json::to_string(&station()).unwrap(), STATION);
}

#[test]
fn null_stays_apart_from_absent() {
    let station =
        Station::from_json(r#"{"version":2,"name":"a","note":null,"sensors":[]}"#).unwrap();
    for format in Format::ALL {
        match format {
            Format::Toml => assert!(format.write(&station).is_err(), "TOML has no null"),
            _ => assert_eq!(format.round_trip(&station), station, "{format:?}"),
        }
    }
}

#[test]
fn every_format_is_checked_in_both_directions() {
    let mut too_high = station();
    too_high.height = Some(9001.into());
    let invalid = schemabind::Value::from_json(STATION.replace("0.1", "9001")).unwrap();
    for format in Format::ALL {
        let written = format.write(&too_high).unwrap_err();
        let read = format
            .read::<Station>(format.write(&invalid).unwrap())
            .unwrap_err();
        for error in [written, read] {
            assert!(error.to_string().contains("/height"), "{format:?}: {error}");
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Report {
    by: Name,
    spare: Option<Sensor>,
    #[serde(flatten)]
    station: Station,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event")]
enum Event {
    Opened { station: Station },
    Moved(Station),
}

#[test]
fn types_work_inside_hand_written_ones() {
    let spare = Some(station().sensors.remove(0));
    let report = Report {
        by: Name::new("night shift").unwrap(),
        spare,
        station: station(),
    };
    for format in Format::ALL {
        assert_eq!(format.round_trip(&report), report, "{format:?}");
        for event in [
            Event::Opened { station: station() },
            Event::Moved(station()),
        ] {
            assert_eq!(format.round_trip(&event), event, "{format:?}");
        }
    }
    let nameless = json!({"by": "a", "version": 2, "name": "", "sensors": []});
    assert!(
        serde_json::from_value::<Report>(nameless)
            .unwrap_err()
            .to_string()
            .contains("/name")
    );
}

#[test]
fn a_string_type_is_a_key() {
    let by_name = std::collections::BTreeMap::from([(Name::new("404").unwrap(), true)]);
    for format in Format::ALL {
        assert_eq!(format.round_trip(&by_name), by_name, "{format:?}");
    }
}

#[test]
fn dates_and_numbers_as_keys_are_read_as_text() {
    let expected = json!({"version": 2, "name": "a", "opened": "2024-05-06", "sensors": [], "alarms": {"404": true}});
    let toml = "version = 2\nname = 'a'\nopened = 2024-05-06\nsensors = []\nalarms.404 = true";
    let yaml = "version: 2\nname: a\nopened: 2024-05-06\nsensors: []\nalarms: {404: true}";
    for (format, text) in [(Format::Toml, toml), (Format::Yaml, yaml)] {
        assert_eq!(
            format.read::<Station>(text).unwrap().to_value().unwrap(),
            expected
        );
    }
    let flattened: Report = Format::Toml.read(format!("by = 'b'\n{toml}")).unwrap();
    assert_eq!(flattened.station.to_value().unwrap(), expected);
}

#[test]
fn a_key_that_yaml_reads_as_another_type_is_kept() {
    let value: schemabind::Value = Format::Yaml
        .read("{1.5: a, true: b, -3: c, 010: d, on: e}")
        .unwrap();
    assert_eq!(
        value.to_json().unwrap(),
        r#"{"1.5":"a","true":"b","-3":"c","010":"d","on":"e"}"#
    );
}

#[test]
fn what_json_cannot_hold_is_refused() {
    let read = |format: Format, bytes: &[u8]| format.read::<schemabind::Value>(bytes);
    assert!(read(Format::Toml, b"a = nan").is_err());
    assert!(read(Format::Cbor, b"\x41\xff").is_err(), "bytes");
    assert!(
        read(Format::Cbor, b"\xa2\x61a\x01\x61a\x02").is_err(),
        "a repeated key"
    );
    assert!(
        read(Format::MessagePack, b"\x82\x01\xc0\xa11\xc0").is_err(),
        "the keys 1 and \"1\""
    );
}
