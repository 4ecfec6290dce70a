//! A tolerant client goes on reading an API that has moved on, loses nothing, and can still ask what is wrong.

use schemabind::Contract;
use serde_json::{Value, json};

schemabind_macros::import_schema!("tests/tolerant/schemabind.toml");

use charge::{Charge, ChargeSize, ChargeSource, ChargeState, ChargeStepKind};

/// A valid charge with `members` laid over it. It must come back as it was.
fn read(members: Value) -> Charge {
    let mut document = json!({"state": "open", "refusal": null, "amount": 1});
    let members = members.as_object().unwrap().clone();
    document.as_object_mut().unwrap().extend(members);
    let charge = Charge::from_json(document.to_string()).unwrap();
    let written: Value = serde_json::from_str(&charge.to_json().unwrap()).unwrap();
    assert_eq!(written, document);
    assert_eq!(serde_json::to_value(&charge).unwrap(), document);
    charge
}

fn keywords(charge: &impl Contract) -> Vec<&'static str> {
    let error = charge.validate().unwrap_err();
    error
        .violations()
        .iter()
        .map(|violation| violation.keyword)
        .collect()
}

#[test]
fn bounds_and_rules_refuse_nothing_until_validate() {
    let charge = read(json!({"amount": -1, "memo": "too long"}));
    assert_eq!(
        (charge.amount, charge.memo.as_deref().unwrap().len()),
        (-1, 8)
    );
    assert_eq!(keywords(&charge), ["minimum", "maxLength"]);
    assert_eq!(keywords(&vec![read(json!({"amount": 60}))]), ["small"]);
    read(json!({})).validate().unwrap();
}

#[test]
fn a_new_string_and_a_new_tag_are_other() {
    let charge = read(
        json!({"state": "held", "source": {"kind": "coin"}, "step": {"do": "fly", "days": "x"}}),
    );
    assert_eq!(charge.state, ChargeState::Other("held".into()));
    let source = charge.source.unwrap();
    assert!(matches!(source, ChargeSource::Other(_)) && source.kind() == Some("coin"));
    let step = charge.step.unwrap();
    assert_eq!((step.kind, step.extra.len()), (ChargeStepKind::Other, 2));
}

#[test]
fn a_known_variant_stays_itself_as_long_as_it_can_hold_the_value() {
    let source = |source| read(json!({"source": source})).source.unwrap();
    assert!(matches!(
        source(json!({"kind": "card", "last4": "12345"})),
        ChargeSource::Card(_)
    ));
    assert!(matches!(
        source(json!({"kind": "bank", "new": 1})),
        ChargeSource::Bank(_)
    ));
    assert!(matches!(
        source(json!({"kind": "card"})),
        ChargeSource::Other(_)
    ));

    let step = read(json!({"step": {"do": "call", "phone": 5}}))
        .step
        .unwrap();
    assert_eq!(
        (step.kind, step.extra.len()),
        (ChargeStepKind::Call { phone: None }, 1)
    );
}

#[test]
fn a_valid_value_gets_the_variant_that_its_schema_chooses() {
    let size = |n: u32| read(json!({"size": {"n": n}})).size.unwrap();
    assert!(matches!(size(1), ChargeSize::Small(_)));
    assert!(matches!(size(10), ChargeSize::Large(_)));
    assert_eq!(size(100).n(), 100);
}

#[test]
fn what_fits_no_field_is_kept_in_extra() {
    let misfits = json!({
        "new": 1, "tags": ["a", 1], "memo": null, "level": 3, "place": [1], "source": 7,
        "size": {}, "parent": {"state": "open"}, "pin": ["s3cret"],
    });
    let charge = read(misfits.clone());
    assert_eq!(serde_json::to_value(&charge.extra).unwrap(), misfits);
    assert!(!format!("{charge:?}").contains("s3cret"));

    let charge = read(json!({"place": [1, 2, "up"], "counts": {"a": 1, "b": "two"}}));
    assert_eq!(charge.place.unwrap().2.len(), 1);
    let counts = charge.counts.unwrap();
    assert_eq!((counts.entries.len(), counts.extra.len()), (1, 1));
}

#[test]
fn a_required_field_must_fit_and_may_be_absent_only_if_it_is_nullable() {
    let charge = Charge::from_json(r#"{"state":"paid","amount":1}"#).unwrap();
    assert_eq!(keywords(&charge), ["required"]);

    let error = Charge::from_json(r#"{"state":7}"#).unwrap_err();
    let violations = error.violations().iter();
    let found: Vec<_> = violations
        .map(|violation| (&*violation.pointer, violation.keyword))
        .collect();
    assert_eq!(found, [("", "required"), ("/state", "type")]);
}

/// `to_json` leaves most values off its tape, and serde has them all.
#[test]
fn writing_refuses_the_same_values_with_and_without_a_whole_tape() {
    type Edit = fn(&mut Charge);
    let edits: [(Edit, bool); 6] = [
        (
            |charge| drop(charge.extra.insert("level", "high".into())),
            true,
        ),
        (|charge| drop(charge.extra.insert("memo", 5.into())), false),
        (
            |charge| drop(charge.extra.insert("amount", 5.into())),
            false,
        ),
        (|charge| charge.amount = -1, true),
        (
            |charge| charge.source = Some(ChargeSource::Other(schemabind::json!({"kind": "cash"}))),
            true,
        ),
        (
            |charge| charge.place.as_mut().unwrap().2.push(1.into()),
            true,
        ),
    ];
    for (number, (edit, is_written)) in edits.into_iter().enumerate() {
        let mut inner = read(json!({"memo": "a", "tags": ["b"], "place": [1, 2]}));
        edit(&mut inner);
        let mut outer = read(json!({}));
        outer.parent = Some(Box::new(inner.clone()));
        for charge in [inner, outer] {
            let direct = charge.to_json().map_err(|error| error.to_string());
            let whole = serde_json::to_string(&charge).map_err(|error| error.to_string());
            assert_eq!((direct.is_ok(), direct), (is_written, whole), "{number}");
        }
    }
}
