//! `warnings` gives the breaches of its rules, and nothing else.

use schemabind::{Contract, Violation};

use crate::lamp::{Lamp, LampContext};

fn keywords(found: Vec<Violation>) -> Vec<&'static str> {
    found.iter().map(|it| it.keyword).collect()
}

#[test]
fn an_error_is_never_a_warning() {
    let lamp = Lamp::from_json(r#"{"name":"a"}"#).unwrap();
    let too_bright = Lamp {
        watts: Some(101),
        ..lamp.clone()
    };
    assert_eq!(keywords(too_bright.warnings()), ["short-name"]);

    let not_json = Lamp {
        heat: Some(f64::NAN),
        ..lamp.clone()
    };
    let mut misplaced = lamp.clone();
    misplaced.extra.insert("watts", schemabind::Value::from(1));
    for unwritable in [not_json, misplaced] {
        assert!(unwritable.validate().is_err());
        assert_eq!(unwritable.warnings(), []);
    }

    let context = LampContext {
        fuse: Some(17),
        ..Default::default()
    };
    assert!(lamp.validate_in(&context).is_err());
    assert_eq!(keywords(lamp.warnings_in(&context)), ["short-name"]);
}
