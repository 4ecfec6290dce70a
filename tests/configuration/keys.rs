use std::collections::HashSet;
use std::net::Ipv4Addr;

use schemabind::{Contract, Map, TypedMap};

use crate::lenient_stock;
use crate::stock::*;

const STOCK: &str =
    r#"{"counts":{"small":2},"prices":{"tea":3},"hosts":{"south":"10.0.0.1"},"notes":{"a":1}}"#;

#[test]
fn keys_have_the_type_that_their_schema_lists_or_names() {
    let mut stock = Stock::from_json(STOCK).unwrap();
    assert_eq!(stock.to_json().unwrap(), STOCK);
    assert_eq!(stock.counts.insert(Size::Large, 1), None);
    *stock.counts.get_or_insert_with(Size::Small, || 0) += 1;
    assert_eq!(
        stock.counts,
        TypedMap::from([(Size::Large, 1), (Size::Small, 3)])
    );
    assert_eq!(
        Vec::from_iter(stock.counts.keys()),
        [&Size::Small, &Size::Large]
    );
    assert_eq!((stock.counts[&Size::Small], stock.prices["tea"]), (3, 3));
    let hosts = stock.hosts.unwrap();
    assert_eq!(
        hosts.get(&StockHostKey::South),
        Some(&Ipv4Addr::new(10, 0, 0, 1))
    );
    let _: Option<Map> = stock.notes;
}

#[test]
fn a_string_newtype_is_looked_up_by_its_text() {
    let skus: HashSet<Sku> = Stock::from_json(STOCK)
        .unwrap()
        .prices
        .keys()
        .cloned()
        .collect();
    assert!(skus.contains("tea") && !skus.contains("coffee"));
}

#[test]
fn only_a_tolerant_map_keeps_an_unknown_key() {
    let text = STOCK.replace("small", "huge");
    assert!(Stock::from_json(&text).is_err());
    let stock = lenient_stock::Stock::from_json(&text).unwrap();
    assert_eq!(stock.counts[&lenient_stock::Size::Other("huge".into())], 2);
    assert_eq!(stock.to_json().unwrap(), text);
}
