//! `import_schema!`

use schemabind::Contract;
use schemabind_macros::import_schema;

mod named {
    schemabind_macros::import_schema!("schemas/station.schema.json", name = "Post");
}

import_schema!("../../examples/shop/schemabind.toml");

#[test]
fn one_schema_gives_its_types_in_place() {
    let post = named::Post::from_json(r#"{"version":2,"name":"a","sensors":[]}"#).unwrap();
    assert_eq!(post.name, "a");
    assert!(named::Name::new("").is_err());
}

#[test]
fn a_settings_file_gives_modules() {
    assert_eq!(
        order::Order::from_json(r#"{"id":"AB-1","items":[]}"#)
            .unwrap()
            .id,
        "AB-1"
    );
    assert!(order::Order::from_json(r#"{"id":"1","items":[]}"#).is_err());
}
