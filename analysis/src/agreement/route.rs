//! Sends one document through the type under test, and says whether the outcome is right.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use schemabind::{Contract, Value};
use schemabind_model::input::Defaults;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Sampler;
use crate::document::all_numbers;
use crate::judge::Judge;
use crate::numbers::survives_rounding;
use crate::sample::Sampling;

/// The text that was written, or why the document was refused.
type RoundTrip = Result<String, String>;

/// One way into and out of the type under test.
pub struct Route<'a> {
    pub name: &'static str,
    round_trip: Box<dyn Fn(&str) -> RoundTrip + Sync + 'a>,
    /// Whether serde_json parses the text, and so rounds numbers before the type sees them.
    pub rounds: bool,
}

impl<'a> Route<'a> {
    pub fn function(round_trip: impl Fn(&str) -> RoundTrip + Sync + 'a) -> Self {
        Self {
            name: "the function",
            round_trip: Box::new(round_trip),
            rounds: false,
        }
    }

    /// Every way into and out of a generated type.
    pub fn of_contract<T: Contract + Serialize + DeserializeOwned>() -> Vec<Self> {
        vec![
            Self::text::<T>(),
            Self::value::<T>(),
            Self::exact_serde::<T>(),
        ]
    }

    fn text<T: Contract>() -> Self {
        Self {
            name: "from_json",
            round_trip: Box::new(|text| written(T::from_json(text).map_err(shown)?.to_json())),
            rounds: false,
        }
    }

    pub fn value<T: Contract>() -> Self {
        let round_trip = |text: &str| {
            let value: serde_json::Value = serde_json::from_str(text).map_err(shown)?;
            written(T::from_value(value).map_err(shown)?.to_value())
        };
        Self {
            name: "from_value",
            round_trip: Box::new(round_trip),
            rounds: true,
        }
    }

    pub fn serde<T: Serialize + DeserializeOwned>() -> Self {
        let round_trip = |text: &str| {
            let value: T = serde_json::from_str(text).map_err(shown)?;
            written(serde_json::to_string(&value))
        };
        Self {
            name: "serde",
            round_trip: Box::new(round_trip),
            rounds: true,
        }
    }

    /// A generated type takes serde_json's text before that is parsed.
    pub fn exact_serde<T: Contract + Serialize + DeserializeOwned>() -> Self {
        Self {
            rounds: false,
            ..Self::serde::<T>()
        }
    }

    /// A tolerant type reads what it can hold, and only `validate` has the schema's verdict.
    pub fn validated<T: Contract>() -> Self {
        let round_trip = |text: &str| {
            let value = T::from_json(text).map_err(shown)?;
            value.validate().map_err(shown)?;
            written(value.to_json())
        };
        Self {
            name: "from_json with validate",
            ..Self::function(round_trip)
        }
    }

    /// Whether a document reaches the type as it is.
    pub fn carries(&self, document: &Value) -> bool {
        !self.rounds || all_numbers(document).into_iter().all(survives_rounding)
    }
}

fn shown(what: impl Display) -> String {
    what.to_string()
}

/// A document that was read has been accepted, so a failure to write it counts as wrong output.
fn written(output: Result<impl Display, impl Display>) -> RoundTrip {
    Ok(output.map_or_else(|error| format!("nothing, because {error}"), shown))
}

/// What a round trip did wrong.
pub struct Mismatch {
    /// The kind of mistake, to follow the name of the route.
    pub what: &'static str,
    pub details: String,
}

fn mismatch(what: &'static str, details: String) -> Result<bool, Mismatch> {
    Err(Mismatch { what, details })
}

/// Where a test departs from "the schema's verdict, and the same value back".
#[derive(Clone, Copy, Default)]
pub struct Demands {
    /// It holds Rust types of the user's, which may refuse a valid value or write it in their own way.
    pub converts: bool,
    /// Each of the user's rules must come to a verdict on every document that the schema accepts.
    pub evaluable_rules: bool,
}

/// Knows the right verdict on a document: the judge has that of the schema, and the sampling that of the rules.
pub struct Oracle<'s> {
    judge: &'s Judge,
    demands: Demands,
    /// Whether the schema's types fill defaults in, and so may write more than they read.
    fills_defaults: bool,
    pub sampling: Sampling<'s>,
}

impl<'s> Oracle<'s> {
    pub fn new(sampler: &'s Sampler, demands: Demands) -> Result<Self, String> {
        let schema = &sampler.schema;
        let entry = (schema.root_entry())
            .ok_or("the file only holds definitions: choose one with `Schema::at`")?;
        let judge = (schema.judge(entry))
            .map_err(|cause| format!("the jsonschema crate cannot read the schema: {cause}"))?;
        let sampling = Sampling::new(sampler, entry);
        Ok(Self {
            fills_defaults: schema.reading(schema.root(entry)).defaults == Defaults::Fill,
            judge,
            demands,
            sampling,
        })
    }

    /// Whether `route` accepts a document, if it is right in that and gives it back unchanged.
    pub fn check(&mut self, route: &Route, document: &Value) -> Result<bool, Mismatch> {
        let text = document.to_string();
        let Ok(outcome) = catch_unwind(AssertUnwindSafe(|| (route.round_trip)(&text))) else {
            return mismatch("panics", "its message is above".to_owned());
        };
        let verdict = self.judge.accepts(document);
        // The judge fills in no defaults, and one may be all that a document lacks.
        let is_mended = || self.sampling.is_valid_with_defaults(document);
        if !verdict.unwrap_or_else(|| self.sampling.fits(document)) && !is_mended() {
            return match outcome {
                Ok(_) => mismatch("accepts an invalid document", self.objection(document)),
                Err(_) => Ok(false),
            };
        }
        let breach = self.sampling.first_breach(document);
        if self.demands.evaluable_rules
            && breach.is_some()
            && let Some(failure) = self.sampling.rule_failure(document)
        {
            return mismatch("meets a rule that cannot be evaluated", failure);
        }
        match (outcome, breach) {
            (Ok(_), Some(breach)) => mismatch(
                "accepts a document that breaks a rule",
                format!("the rule: {}", breach.name),
            ),
            (Ok(text), None) if self.is_written_back(document, &text) => Ok(true),
            (Ok(text), None) => mismatch(
                "does not give a document back unchanged",
                format!("it writes: {text}"),
            ),
            (Err(cause), None) if self.demands.converts && cause.contains("[x-rust-type at ") => {
                Ok(false)
            }
            (Err(cause), None) if !self.names_function_rule(&cause, document) => {
                mismatch("refuses a valid document", format!("it says: {cause}"))
            }
            (Err(_), _) => Ok(false),
        }
    }

    fn is_written_back(&self, document: &Value, text: &str) -> bool {
        let Ok(written) = Value::from_json(text) else {
            return false;
        };
        let may_differ =
            || self.demands.converts || (self.fills_defaults && extends(&written, document));
        written == *document || (may_differ() && self.sampling.fits(&written))
    }

    fn objection(&self, document: &Value) -> String {
        let verdict = self.judge.accepts(document);
        match verdict.and_then(|_| self.judge.objection(document)) {
            Some(objection) => format!("jsonschema says: {objection}"),
            None => "the exact values of its numbers decide".to_owned(),
        }
    }

    /// The kit cannot run a `function` rule, so it believes a type that refuses a document by one.
    fn names_function_rule(&mut self, cause: &str, document: &Value) -> bool {
        let ids = self.sampling.function_rules(document);
        ids.iter().any(|id| cause.contains(&format!("[{id} at ")))
    }
}

/// Whether `larger` is `value`, apart from further members in its objects.
fn extends(larger: &Value, value: &Value) -> bool {
    match (larger, value) {
        (Value::Object(larger), Value::Object(members)) => (members.iter())
            .all(|(key, member)| larger.get(key).is_some_and(|it| extends(it, member))),
        (Value::Array(larger), Value::Array(items)) => {
            larger.len() == items.len() && larger.iter().zip(items).all(|(a, b)| extends(a, b))
        }
        _ => larger == value,
    }
}
