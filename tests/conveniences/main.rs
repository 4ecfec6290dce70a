//! What generated types offer beyond reading and writing, used as a program would use it.

mod secrets;
mod unions;

use schemabind::Contract;

schemabind_macros::import_schema!("tests/conveniences/schemabind.toml");

#[test]
fn new_exists_only_where_no_two_arguments_take_one_type() {
    // An inherent `new` would win over this one, and would need arguments.
    trait HasNoNew {
        #[allow(clippy::new_ret_no_self)]
        fn new() -> &'static str {
            "no inherent `new`"
        }
    }
    impl HasNoNew for plain::Transfer {}
    assert_eq!(plain::Transfer::new(), "no inherent `new`");
    assert_eq!(plain::Line::new("tea", 2).count, 2);
}

#[test]
fn listed_values_are_in_a_constant() {
    use plain::{Colour, Model};
    assert_eq!(Colour::ALL, [Colour::Red, Colour::Green]);
    assert_eq!(Model::ALL, [Model::Small, Model::Large]);
}

#[test]
fn newtypes_of_lists_and_maps_iterate() {
    use plain::{Line, Lines, Stock};
    let mut lines: Lines = [Line::new("tea", 2), Line::new("jam", 1)]
        .into_iter()
        .collect();
    for line in &mut lines {
        line.count += 1;
    }
    assert_eq!((&lines).into_iter().map(|line| line.count).sum::<i64>(), 5);
    let stock: Stock = lines
        .into_iter()
        .map(|line| (line.sku.clone(), line))
        .collect();
    let keys: Vec<_> = (&stock).into_iter().map(|(key, _)| key).collect();
    assert_eq!(keys, ["tea", "jam"]);
}

#[test]
fn newtypes_of_scalars_convert_compare_and_print() {
    let name = plain::Name::from("Kim");
    let age = plain::Age::from(7);
    assert!(name == "Kim" && age == 7);
    assert_eq!(format!("{name} is {age:02}"), "Kim is 07");
}

#[test]
fn types_may_have_the_names_of_the_prelude() {
    let result = prelude::Result::new("a");
    let built = prelude::Prelude::builder()
        .name("n")
        .result(result)
        .build()
        .unwrap();
    assert_eq!(
        built.to_json().unwrap(),
        r#"{"name":"n","result":{"a":"a"}}"#
    );
    assert_eq!(built.note_or_default(), Some("none"));
}

#[test]
fn subschemas_that_share_a_check_report_their_own_locations() {
    let document = r#"{"home": {"city": 1}, "work": {"floors": [0], "name": 1}}"#;
    let error = plain::Addresses::from_json(document).unwrap_err();
    let locations = error
        .violations()
        .iter()
        .map(|violation| violation.schema_location);
    let expected = [
        "plain.schema.yaml#/$defs/addresses/properties/home/properties/city",
        "plain.schema.yaml#/$defs/addresses/properties/work/properties/floors/items",
        "plain.schema.yaml#/$defs/name",
    ];
    assert_eq!(locations.collect::<Vec<_>>(), expected);
}
