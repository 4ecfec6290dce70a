//! Any bytes as a document: generated types against the `jsonschema` crate, and the other formats against JSON.

#![no_main]

use std::fmt::Debug;
use std::sync::LazyLock;

use jsonschema::Validator;
use schemabind::{Contract, Violation};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

schemabind_macros::import_schema!("schemabind.toml");

macro_rules! check_against {
    ($bytes:ident, $type:ty, $schema:literal) => {{
        static ORACLE: LazyLock<Validator> = LazyLock::new(|| oracle(include_str!($schema)));
        agrees::<$type>($bytes, &ORACLE);
    }};
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_against!(
        bytes,
        eval_case::Root,
        "../../schemas/eval-case.schema.json"
    );
    check_against!(
        bytes,
        kiln::Root,
        "../../schemas/kiln-case-result.schema.json"
    );
    check_against!(
        bytes,
        verdict::Root,
        "../../schemas/semantic-gap-verdict.schema.json"
    );
    check_against!(bytes, mixed::Root, "../schemas/mixed.json");
    check_against!(bytes, schemabind::Value, "../schemas/anything.json");
    // The fuzzer's own thread has a larger stack than the threads of a program do.
    std::thread::scope(|scope| drop(scope.spawn(|| other_formats(bytes))));
});

/// Whatever another format reads is a value that JSON keeps, and a type judges it as it does that JSON.
fn other_formats(bytes: &[u8]) {
    type Exact = schemabind::Value;
    let documents = [
        (Exact::from_yaml(bytes), mixed::Root::from_yaml(bytes)),
        (Exact::from_toml(bytes), mixed::Root::from_toml(bytes)),
    ];
    let records = Exact::from_json_lines(bytes).zip(mixed::Root::from_json_lines(bytes));
    for (exact, typed) in documents.into_iter().chain(records) {
        if let Err(error) = &typed {
            assert!(!error.to_string().contains('\u{1b}'));
            let is_placed = |fault: &Violation| fault.position.is_some();
            assert!(error.violations().iter().all(is_placed), "{error}");
        }
        let Ok(value) = exact else {
            assert!(typed.is_err(), "only the type reads it: {typed:?}");
            continue;
        };
        let json = value.to_json().unwrap();
        assert_eq!(Exact::from_json(&json).unwrap(), value);
        assert_eq!(typed.ok(), mixed::Root::from_json(&json).ok());
    }
}

/// Whether serde_json, and so the oracle, sees other numbers than the text has.
fn is_rounded(bytes: &[u8], document: &Value) -> bool {
    /// Past this, a double may stand for another integer.
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    fn has_huge_double(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(has_huge_double),
            Value::Object(members) => members.values().any(has_huge_double),
            _ => {
                value.is_f64()
                    && value
                        .as_f64()
                        .is_some_and(|float| float.abs() > LARGEST_EXACT)
            }
        }
    }
    let exact = schemabind::Value::from_json(bytes).ok();
    has_huge_double(document)
        || exact.is_some_and(|exact| schemabind::Value::from_value(document).ok() != Some(exact))
}

fn oracle(schema: &str) -> Validator {
    jsonschema::validator_for(&serde_json::from_str(schema).unwrap()).unwrap()
}

fn any_pattern(_: &str) -> Result<(), String> {
    Ok(())
}

fn agrees<T>(bytes: &[u8], oracle: &Validator)
where
    T: Contract + Serialize + DeserializeOwned + PartialEq + Debug,
{
    let plain = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let document = serde_json::from_slice::<Value>(plain);
    let read = T::from_json(bytes);
    assert_eq!(T::check_json(bytes).is_ok(), read.is_ok());
    assert_eq!(
        serde_json::from_slice::<T>(plain).ok().as_ref(),
        read.as_ref().ok()
    );
    if let Ok(value) = &read {
        assert_eq!(&T::from_json(value.to_json().unwrap()).unwrap(), value);
    }
    match (read, document) {
        (_, Ok(document)) if is_rounded(bytes, &document) => {}
        (Ok(value), Ok(document)) => {
            assert!(oracle.is_valid(&document), "accepted: {value:?}");
            let written = value.to_json().unwrap();
            let same_value = jsonschema::validator_for(&serde_json::json!({"const": document}));
            assert!(
                same_value
                    .unwrap()
                    .is_valid(&serde_json::from_str(&written).unwrap()),
                "changed: {written}"
            );
            assert_eq!(serde_json::to_string(&value).unwrap(), written);
        }
        // serde_json stops one level before our limit.
        (Ok(value), Err(error)) => assert!(
            error.to_string().contains("recursion"),
            "{error}: {value:?}"
        ),
        (Err(error), Ok(document)) if !error.violations().iter().any(is_past_a_limit) => {
            let by_rules = error
                .violations()
                .iter()
                .all(|fault| fault.keyword.contains('-'));
            assert!(by_rules || !oracle.is_valid(&document), "refused: {error}");
        }
        (Err(error), _) => assert!(!error.to_string().contains('\u{1b}')),
    }
}

/// What the oracle does not see, or rounds.
fn is_past_a_limit(fault: &Violation) -> bool {
    matches!(fault.keyword, "range" | "maxDepth")
        || fault.keyword == "json"
            && ["repeated", "this number"]
                .iter()
                .any(|cause| fault.message.contains(cause))
}
