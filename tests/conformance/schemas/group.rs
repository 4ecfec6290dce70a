//! A test schema with its generated type, and what that type gets wrong on a document.

use schemabind::Contract;
use schemabind::private::{Wire, default_of};
use serde_json::Value;

/// A schema, its generated type and its documents.
pub struct Group {
    /// The figure that it counts toward, such as `draft 7`.
    pub set: &'static str,
    /// Its file and description.
    pub name: &'static str,
    /// The schema's text.
    pub schema: &'static str,
    /// The generator that made its type.
    pub generator: fn() -> schemabind_codegen::Generator,
    /// The documents with their verdicts.
    pub tests: &'static [Test<'static>],
    /// Reads and writes a document, directly and through serde.
    pub round_trips: fn(&str) -> [RoundTrip; 2],
    /// Makes a value of a document without checking it, and writes that directly and through serde.
    pub forced_writes: fn(&str) -> [Result<String, String>; 2],
}

/// A document and the right verdict on it.
pub struct Test<'t> {
    /// The document.
    pub text: &'t str,
    /// Whether the schema accepts it.
    pub valid: bool,
    /// What the error must say.
    pub mentions: &'t [&'t str],
}

/// The outer error is from reading and the inner one from writing.
type RoundTrip = Result<Result<String, String>, String>;

pub fn round_trips<T: Contract + serde::Serialize + serde::de::DeserializeOwned>(
    text: &str,
) -> [RoundTrip; 2] {
    let direct = T::from_json(text).map(|value| value.to_json().map_err(|error| error.to_string()));
    let through_serde = serde_json::from_str::<T>(text)
        .map(|value| serde_json::to_string(&value).map_err(|error| error.to_string()));
    [
        direct.map_err(|error| error.to_string()),
        through_serde.map_err(|error| error.to_string()),
    ]
}

/// An invalid document gives a value such as a program makes by changing fields.
pub fn forced_writes<T: Contract + Wire + serde::Serialize>(
    text: &str,
) -> [Result<String, String>; 2] {
    let value: T = default_of::<T, T>(text);
    // Indented text is printed the same way, and must be laid out as serde_json does it.
    let indented = serde_json::to_string_pretty(&value).ok();
    assert_eq!(value.to_json_pretty().ok(), indented, "{text:.200}");
    [
        value.to_json().map_err(|error| error.to_string()),
        serde_json::to_string(&value).map_err(|error| error.to_string()),
    ]
}

impl Group {
    /// What the generated type gets wrong on a document.
    pub fn fault(&self, test: &Test) -> Option<String> {
        self.fault_in_round_trip(test)
            .or_else(|| self.fault_in_forced_write(test.text))
    }

    /// `to_json` skips the checks that the Rust type guarantees, and serde runs them all. Both must agree.
    fn fault_in_forced_write(&self, text: &str) -> Option<String> {
        schemabind::Value::from_json(text).ok()?;
        let [direct, through_serde] = (self.forced_writes)(text);
        (direct != through_serde).then(|| {
            format!(
                "{}: {text:.200} is written as {direct:?}, but through serde as {through_serde:?}",
                self.name
            )
        })
    }

    /// Reads and writes by `from_json` and through serde.
    fn fault_in_round_trip(&self, test: &Test) -> Option<String> {
        let numbers = numerals(test.text);
        let [direct, through_serde] = (self.round_trips)(test.text);
        let is_long =
            |numeral: &&str| !numeral.contains(['.', 'e', 'E']) && numeral.parse::<i64>().is_err();
        let may_be_refused = numbers.iter().any(|numeral| {
            is_long(numeral)
                || numeral.parse::<f64>().is_ok_and(|float| {
                    float.abs() > 2_f64.powi(53) && numeral.contains(['.', 'e', 'E'])
                })
        });
        // serde_json rounds an integer beyond 64 bits before the generated code sees it.
        let is_rounded = numbers
            .iter()
            .any(|numeral| is_long(numeral) && numeral.parse::<u64>().is_err());
        let ways = [("from_json", direct), ("serde", through_serde)]
            .into_iter()
            .take(if is_rounded { 1 } else { 2 });
        ways.into_iter().find_map(|(way, outcome)| {
            let fault = match outcome {
                Err(error) if test.valid && !(may_be_refused && is_about_range(&error)) => {
                    format!("refused: {error}")
                }
                Err(error) if !test.mentions.iter().all(|word| error.contains(word)) => {
                    format!("the error lacks {:?}: {error}", test.mentions)
                }
                Ok(_) if !test.valid => "accepted".to_owned(),
                Ok(Err(error)) => format!("not written: {error}"),
                Ok(Ok(written)) if !is_unchanged(test.text, &written) => {
                    format!("written as {written}")
                }
                _ => return None,
            };
            Some(format!(
                "{}: {:.200} by {way}: {fault}",
                self.name, test.text
            ))
        })
    }
}

/// The stated limit: an integer that its Rust type cannot hold is refused.
fn is_about_range(error: &str) -> bool {
    error.contains("[range]") || error.contains("beyond 64 bits")
}

fn numerals(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",:[]{}".contains(c))
        .filter(|word| word.parse::<f64>().is_ok())
        .collect()
}

fn is_unchanged(read: &str, written: &str) -> bool {
    let parse =
        |text: &str| serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')).ok();
    parse(read)
        .zip(parse(written))
        .is_some_and(|(read, written)| same(&read, &written))
}

/// An integer field may write `2.0` as `2`, but `2` never becomes `2.0`.
fn same(read: &Value, written: &Value) -> bool {
    match (read, written) {
        (Value::Number(a), Value::Number(b)) => a == b || (a.is_f64() && a.as_f64() == b.as_f64()),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => read == written,
    }
}
