//! The `components/schemas` of an OpenAPI 3.1 document.

use schemabind::Contract;

use crate::library::{Book, Printed};

#[test]
fn each_component_is_a_checked_type() {
    let text = r#"{"title":"Emma","sequel":{"title":"More","copy":{"medium":"audio","reader":null}},"copy":{"medium":"printed","pages":474}}"#;
    let book = Book::from_json(text).unwrap();
    assert_eq!(book.sequel.as_ref().unwrap().title, "More");
    assert_eq!(book.to_json().unwrap(), text);
    assert_eq!(
        Printed::from_json(r#"{"medium":"printed","pages":3}"#)
            .unwrap()
            .pages,
        3
    );

    let error = Book::from_json(text.replace("474", "0")).unwrap_err();
    let violation = &error.violations()[0];
    assert_eq!(violation.pointer, "/copy/pages");
    assert_eq!(
        violation.schema_location,
        "openapi.yaml#/components/schemas/Printed/properties/pages"
    );
}
