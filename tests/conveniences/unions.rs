//! Which variant a value gets, and what a union offers.

use schemabind::Contract;

use crate::call::{Call, Fetch, Level, Ping, Request, Shape};

fn read<T: Contract>(json: &str) -> T {
    T::from_json(json).unwrap()
}

#[test]
fn a_union_converts_from_its_variants() {
    let ping = Ping::new("1", 0, true);
    assert!(matches!(ping.into(), Call::Ping(_)));
    let fetch: Fetch =
        read(r#"{"method":"files/fetch","id":"","retries":0,"validate":true,"tags":[]}"#);
    assert!(matches!(Request::from(fetch).into(), Call::Request(_)));
}

#[test]
fn a_union_has_an_accessor_for_its_tag_and_each_shared_property() {
    let ping = Call::from(Ping::new("1", 2, true));
    assert_eq!((ping.method(), ping.id(), ping.retries()), ("ping", "1", 2));
    assert_eq!(
        (ping.level(), ping.tags(), ping.cause()),
        (None, None, None)
    );
    // The property must not hide `Contract::validate`.
    assert!(ping.get_validate() && ping.validate().is_ok());

    let store: Call = read(&format!(
        r#"{{"method":"files/put","id":"7","retries":0,"validate":false,"level":"low","tags":["a"],"cause":{}}}"#,
        ping.to_json().unwrap()
    ));
    assert_eq!(
        (store.method(), store.level()),
        ("files/put", Some(Level::Low))
    );
    assert_eq!(store.tags(), Some(&["a".to_owned()][..]));
    assert_eq!(store.cause(), Some(&ping));
}

#[test]
fn so_has_the_alternative_of_a_struct() {
    let shape: Shape = read(r#"{"sort":"hexagon","side":3}"#);
    assert_eq!((shape.kind.sort(), shape.kind.side()), ("hexagon", 3));
}

#[test]
fn of_the_fitting_branches_the_one_that_declares_most_keys_wins() {
    use crate::reply::Reply;
    assert!(matches!(
        read(r#"{"state":"done","tools":[]}"#),
        Reply::Tools(_)
    ));
    assert!(matches!(read(r#"{"state":"done"}"#), Reply::Pending(_)));
    // `tools` declares most, but does not fit.
    assert!(matches!(
        read(r#"{"state":"done","tools":1}"#),
        Reply::Pending(_)
    ));
    // A tie goes to the first, and a catch-all gets only what is left.
    assert!(matches!(
        read(r#"{"meta":{},"state":"done"}"#),
        Reply::Base(_)
    ));
    assert!(matches!(read(r#"{"other":1}"#), Reply::Base(_)));
    assert!(matches!(read(r#"{"meta":1}"#), Reply::Object(_)));
    assert!(matches!(read(r#""text""#), Reply::String(_)));
}

#[test]
fn the_best_fit_also_decides_under_one_tag_and_against_a_nested_union() {
    use crate::reply::{Item, Outer};
    assert!(matches!(read(r#"{"type":"call","id":"1"}"#), Item::Call(_)));
    assert!(matches!(
        read(r#"{"type":"message","text":""}"#),
        Item::Question(_)
    ));
    assert!(matches!(
        read(r#"{"type":"message","id":"1"}"#),
        Item::Answer(_)
    ));
    assert!(matches!(read(r#"{"a":1,"b":2}"#), Outer::Both(_)));
    assert!(matches!(read(r#"{"b":2}"#), Outer::Either(_)));
}
