//! Overrides, existing types, builders and the runtime's path.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches};
pub use schemabind as renamed;
use schemabind::{Contract, Error, Maybe};
use schemabind_codegen::Generator;

use crate::server::{Auth, Limits, Server, ServerTls};

schemabind_macros::import_schema!("everywhere.toml");

const NETWORK: &str = r#"{"gateway":"10.0.0.1","backup":null,"peers":["10.0.0.2"],"pair":["10.0.0.3",80],"route":"10.0.0.4","lease":{"nanos":0,"secs":9},"mode":{"since":1,"kind":"fixed","via":"10.0.0.5"},"dns":"10.0.0.6"}"#;

fn first_violation<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    let violation = outcome.unwrap_err().into_violations().remove(0);
    format!("{} {}", violation.pointer, violation.keyword)
}

#[test]
fn renaming_leaves_the_json_alone() {
    let text =
        r#"{"addr":"10.0.0.1","tls":"1.3","auth":["k"],"limits":{"connections":2},"root":"/srv"}"#;
    let server = Server::from_json(text).unwrap();
    assert_eq!(
        (server.address, server.tls),
        (Ipv4Addr::new(10, 0, 0, 1), ServerTls::Modern)
    );
    assert_eq!(server.auth, Auth::Keys(vec!["k".to_owned()]));
    assert_eq!(server.limits, Some(Limits::new(2)));
    assert_eq!(server.root.as_deref(), Some(Path::new("/srv")));
    assert_eq!(server.to_json().unwrap(), text);
}

#[test]
fn an_existing_type_works_in_every_position() {
    let network = network::Network::from_json(NETWORK).unwrap();
    assert_eq!(network.gateway.octets(), [10, 0, 0, 1]);
    assert_eq!(network.backup, Maybe::<Ipv4Addr>::Null);
    assert_eq!(network.peers.as_ref().unwrap()[0].octets(), [10, 0, 0, 2]);
    assert_eq!(network.lease, Some(Duration::from_secs(9)));
    assert_eq!(
        network.to_value().unwrap(),
        NETWORK.parse::<serde_json::Value>().unwrap()
    );
}

#[test]
fn the_schema_and_the_existing_type_both_have_their_say() {
    for (last, pointer) in (1..).zip([
        "/gateway",
        "/peers/0",
        "/pair/0",
        "/route",
        "/mode/via",
        "/dns",
    ]) {
        let with = |address| {
            network::Network::from_json(NETWORK.replace(&format!("10.0.0.{last}"), address))
        };
        assert_eq!(
            first_violation(with("11.0.0.1")),
            format!("{pointer} pattern")
        );
        assert_eq!(
            first_violation(with("10.x")),
            format!("{pointer} x-rust-type")
        );
    }
    let mut network = network::Network::from_json(NETWORK).unwrap();
    network.lease = Some(Duration::from_secs(61));
    assert_eq!(first_violation(network.to_json()), "/lease/secs maximum");
}

#[test]
fn a_builder_refuses_what_is_incomplete_or_invalid() {
    let started = Server::builder()
        .tls(ServerTls::Modern)
        .auth(Auth::Keys(vec![]));
    assert!(
        started
            .clone()
            .build()
            .unwrap_err()
            .to_string()
            .contains("addr")
    );
    assert_eq!(
        first_violation(started.clone().address(Ipv4Addr::LOCALHOST).build()),
        "/addr pattern"
    );
    assert_eq!(
        started
            .address(Ipv4Addr::new(10, 1, 1, 1))
            .build()
            .unwrap()
            .limits,
        None
    );

    let name = station::Name::new("a").unwrap();
    let station = station::Station::builder()
        .name(name)
        .sensors(vec![])
        .note(Maybe::Null)
        .build();
    assert_eq!(
        station.unwrap().to_json().unwrap(),
        r#"{"version":2,"name":"a","note":null,"sensors":[]}"#
    );
}

#[test]
fn a_further_derive_takes_effect() {
    let matches = Limits::augment_args(Command::new("serve")).get_matches_from(["serve", "3"]);
    assert_eq!(Limits::from_arg_matches(&matches).unwrap(), Limits::new(3));
}

/// The declarations for the server's schema under some settings, or else the errors.
fn generate(top: &str, overrides: &str) -> Result<String, String> {
    let settings =
        format!("{top}\n[schemas.a]\npath = 'a.json'\n[schemas.a.overrides]\n{overrides}");
    let files = [
        ("a.toml", settings.as_str()),
        ("a.json", include_str!("../schemas/server.schema.json")),
    ];
    let output = Generator::for_project_in("a.toml", &files)
        .and_then(|generator| generator.generate_from(&files))
        .map_err(|error| error.to_string())?;
    let declarations = output.files().iter().find(|file| file.name == "a.rs");
    Ok(declarations.unwrap().text.clone())
}

#[test]
fn an_override_beats_the_top_level() {
    let top = "builders = true\nnon-exhaustive = true\nderives = ['my::All']";
    let own = "'#/$defs/lim' = { builder = false, non-exhaustive = false, derives = ['my::One'], attributes = ['must_use'] }";
    let code = generate(top, own).unwrap();
    let above = |item: &str| {
        code.split_once(item)
            .unwrap()
            .0
            .rsplit("\n\n")
            .next()
            .unwrap()
    };
    for (mark, on_server, on_lim) in [
        ("#[non_exhaustive]", true, false),
        ("my::All", true, true),
        ("my::One", false, true),
        ("#[must_use]", false, true),
    ] {
        let found =
            ["pub struct Server {", "pub struct Lim {"].map(|item| above(item).contains(mark));
        assert_eq!(found, [on_server, on_lim], "{mark}");
    }
    assert!(code.contains("ServerBuilder") && !code.contains("LimBuilder"));
}

#[test]
fn a_setting_that_cannot_be_met_is_an_error_at_its_line() {
    for (overrides, cause) in [
        (
            "'#/$defs/limits'.name = 'A'",
            "no subschema at `#/$defs/limits`",
        ),
        ("'#/properties/tls/enum/2'.variant = 'A'", "no subschema"),
        (
            "'#/properties/tls/enum/0'.rust-type = 'u8'",
            "`rust-type` has no effect",
        ),
        ("'#/$defs/lim'.field = 'a'", "`field` has no effect"),
        ("'#/$defs/lim'.variant = 'A'", "`variant` has no effect"),
        ("'#/$defs/auth'.builder = true", "`builder` has no effect"),
        (
            "'#/properties/addr'.derives = ['Hash']",
            "`derives` has no effect",
        ),
        ("'#/$defs/lim'.name = 'A'\n'#/$defs/auth'.name = 'A'", "`A`"),
        (
            "'#/properties/addr'.field = 'a'\n'#/properties/tls'.field = 'a'",
            "`a`",
        ),
        (
            "'#/$defs/auth/oneOf/0'.variant = 'A'\n'#/$defs/auth/oneOf/1'.variant = 'A'",
            "`A`",
        ),
    ] {
        let shown = generate("", overrides).err().unwrap_or_default();
        assert!(
            shown.contains(cause) && shown.contains("--> a.toml:"),
            "{overrides}\n{shown}"
        );
    }
}

#[test]
fn a_name_from_the_settings_beats_one_from_the_schema() {
    let code = generate(
        "",
        "'#/properties/tls'.field = 'addr'\n'#/$defs/lim'.name = 'Auth'",
    )
    .unwrap();
    assert!(
        code.contains("pub addr: ServerTls,") && code.contains("pub struct Auth {"),
        "{code}"
    );
}
