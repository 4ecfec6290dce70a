//! The tests that `tests = true` generates pass, and fail when a type and its schema disagree.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use schemabind::Contract;
use schemabind_testkit::{RoundTrips, Subject};

schemabind_macros::import_schema!("tests/round_trips/schemabind.toml");

const PARCEL: &str = include_str!("parcel.schema.yaml");

/// Why the generated test of `T` fails, in a project whose file `name` now holds `schema`.
fn failure<T>(name: &str, location: &'static str, schema: &str) -> Option<String>
where
    T: Contract + serde::Serialize + serde::de::DeserializeOwned,
{
    let project = tempfile::tempdir().unwrap();
    fs::write(project.path().join(name), schema).unwrap();
    let settings = format!("schemas.it.path = '{name}'");
    fs::write(project.path().join("schemabind.toml"), settings).unwrap();
    let folder = project.path().to_str().unwrap().to_owned().leak();
    let subject = Subject {
        root: &["it"],
        location,
        ..Subject::default()
    };
    let test = || RoundTrips::new(folder, "schemabind.toml", 1).test::<T>(subject);
    let panic = catch_unwind(AssertUnwindSafe(test)).err()?;
    Some(*panic.downcast().unwrap())
}

#[test]
fn output_that_is_older_than_its_schema_fails() {
    let after =
        |old, new| failure::<parcel::Parcel>("p.yaml", "p.yaml#", &PARCEL.replace(old, new));
    assert_eq!(after("Parcel", "Box"), None);
    let loosened = after("maximum: 30", "maximum: 31").unwrap();
    assert!(
        loosened.contains("refuses a valid document") && loosened.contains("31"),
        "{loosened}"
    );
    let tightened = after("maxLength: 8", "maxLength: 7").unwrap();
    assert!(
        tightened.contains("accepts an invalid document"),
        "{tightened}"
    );
    let gone = failure::<parcel::Parcel>("p.yaml", "p.yaml#/$defs/gone", PARCEL).unwrap();
    assert!(gone.contains("schemabind generate"), "{gone}");
}

#[test]
fn a_rule_that_cannot_be_evaluated_fails() {
    let failure =
        failure::<job::Job>("j.yaml", "j.yaml#", include_str!("job.schema.yaml")).unwrap();
    assert!(
        failure.contains("the rule fits") && failure.contains("cannot be evaluated"),
        "{failure}"
    );
}
