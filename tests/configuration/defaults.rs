use std::net::Ipv4Addr;

use schemabind::Contract;

use crate::lenient;
use crate::pool::*;

fn rewritten<T: Contract>(text: &str) -> String {
    T::from_json(text).unwrap().to_json().unwrap()
}

#[test]
fn a_default_is_filled_when_read_and_always_written() {
    let pool = Pool::from_toml("name = 'a'").unwrap();
    assert_eq!(
        (pool.min, pool.max, pool.mode, pool.tls.port),
        (1, 10, Mode::Safe, 443)
    );
    assert_eq!((pool.name.as_deref(), pool.wrong), (Some("a"), None));
    let filled = r#"{"min":1,"max":10,"mode":"safe","note":null,"tls":{"port":443}}"#;
    assert_eq!(rewritten::<Pool>("{}"), filled);
    assert_eq!(rewritten::<lenient::Pool>("{}"), filled);
    for made in [
        Pool::new(),
        Pool::default(),
        Pool::builder().build().unwrap(),
    ] {
        assert_eq!(made.to_json().unwrap(), filled);
    }
}

#[test]
fn rules_see_defaults_and_errors_keep_their_lines() {
    let error = Pool::from_toml("min = 50").unwrap_err();
    assert_eq!(error.violations()[0].keyword, "in-order");
    let error = Pool::from_json("{\n\"max\": 1e30}").unwrap_err();
    assert_eq!(error.violations()[0].position.unwrap().line, 2, "{error}");
}

#[test]
fn a_default_can_be_the_tag_that_chooses_a_variant() {
    assert_eq!(
        Store::from_json("{}").unwrap().kind,
        StoreKind::Memory { size: 64 }
    );
    assert_eq!(
        rewritten::<Store>(r#"{"kind":"disk"}"#),
        r#"{"kind":"disk","path":"/var"}"#
    );
}

#[test]
fn a_default_in_a_branch_applies_once_that_is_chosen() {
    assert_eq!(
        rewritten::<Sink>(r#"{"file":"b"}"#),
        r#"{"file":"b","append":true}"#
    );
    assert_eq!(rewritten::<Sink>(r#"{"port":1}"#), r#"{"port":1}"#);
    assert!(Sink::from_json("{}").is_err());
}

#[test]
fn a_later_part_overrides_the_default_that_it_inherits() {
    assert_eq!(Patient::from_json("{}").unwrap().tries, 9);
    assert_eq!((Patient::new().tries, Base::new().tries), (9, 1));
}

#[test]
fn a_default_that_holds_itself_is_not_filled_in() {
    assert_eq!(
        rewritten::<Tree>(r#"{"child":{}}"#),
        r#"{"child":{"depth":0},"depth":0}"#
    );
}

#[test]
fn a_type_of_the_users_is_filled_when_read() {
    assert_eq!(
        Listener::from_json("{}").unwrap(),
        Listener::new(Ipv4Addr::LOCALHOST)
    );
}
