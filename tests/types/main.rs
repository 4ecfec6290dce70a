//! Programs against generated types: twins, newtypes, existing Rust types and text input.

mod from_text;
mod openapi;

use std::collections::HashSet;
use std::net::Ipv4Addr;

use schemabind::{Contract, Maybe};

schemabind_macros::import_schema!("tests/types/schemabind.toml");

/// Reads `text`, and checks that it is written back as it was.
fn round_trip<T: Contract>(text: &str) -> T {
    let value = T::from_json(text).unwrap();
    assert_eq!(value.to_json().unwrap(), text);
    value
}

fn pointers(error: &schemabind::Error) -> Vec<&str> {
    error.violations().iter().map(|it| &*it.pointer).collect()
}

#[test]
fn twins_share_a_type_and_keep_their_own_places_in_errors() {
    let mut route: route::Route =
        round_trip(r#"{"before":{"filters":[{"key":"a"}]},"after":{"filters":[]}}"#);
    let mut filter: route::RouteFilter = route.before.filters.remove(0);
    filter.key = Some("too long".into());
    route.after.filters.push(filter);
    assert_eq!(
        pointers(&route.validate().unwrap_err()),
        ["/after/filters/0/key"]
    );
}

#[test]
fn a_field_has_the_type_of_the_definition_that_it_names() {
    use route::{Empty, Route, Spare, Weight};
    let route: Route = round_trip(
        r#"{"before":{"filters":[]},"after":{"filters":[]},"weight":7,"fallback":9,"nothing":{}}"#,
    );
    assert_eq!(route.weight, Some(Weight(7)));
    assert_eq!(route.fallback, Some(Spare(Weight(9))));
    assert_eq!(route.nothing, Some(Empty {}));
}

#[test]
fn the_table_of_types_serves_formats_and_numbers() {
    use visit::{Visit, VisitLevel, VisitPeer, VisitSize};
    let text = r#"{"host":"10.0.0.1","peer":"10.0.0.2","photos":["aGk="],"weight":2,"size":0.5,"serial":"9007199254740993","level":1}"#;
    let mut visit: Visit = round_trip(text);
    assert_eq!(visit.host, Maybe::Value(Ipv4Addr::new(10, 0, 0, 1)));
    assert_eq!(
        visit.peer,
        Some(VisitPeer::String(Ipv4Addr::new(10, 0, 0, 2)))
    );
    assert_eq!(&visit.photos[0][..], b"hi");
    assert_eq!(visit.size, Some(VisitSize::Number(0.5)));
    assert_eq!(visit.serial, Some(9_007_199_254_740_993));
    assert_eq!(visit.level, Some(VisitLevel::V1));
    visit.weight -= 3.0;
    assert_eq!(pointers(&visit.validate().unwrap_err()), ["/weight"]);

    round_trip::<Visit>(r#"{"host":null,"peer":true,"photos":[],"weight":0}"#);
    let error = Visit::from_json(text.replace("10.0.0.2", "x")).unwrap_err();
    assert_eq!(pointers(&error), ["/peer"]);
}

#[test]
fn further_derives_go_where_they_fit() {
    assert_eq!(visit::Visit::default().weight, 0.0);
    assert_eq!(
        HashSet::from([visit::Guest::default(), visit::Guest::new("")]).len(),
        1
    );
    assert!(visit::VisitSize::Number(1.0) < visit::VisitSize::Number(2.0));
}

#[test]
fn another_modules_types_stand_for_an_extern_file() {
    let text = r#"{"total":{"cents":5},"tax":{"cents":1,"currency":"NOK","rate":25},"outcome":{"paid":false}}"#;
    let bill: bill::Bill = round_trip(text);
    assert_eq!(bill.total, money::Money::new(5));
    assert_eq!(bill.outcome, Some(Box::new(bill::Result::default())));
    // What builds on an extern definition has a type of its own.
    let tax = bill.tax.unwrap();
    assert_eq!(
        (tax.rate, tax.currency),
        (Some(25), Some(money::Currency::Nok))
    );
    let error = bill::Bill::from_json(text.replace(":5", ":-5")).unwrap_err();
    assert_eq!(pointers(&error), ["/total/cents"]);
}
