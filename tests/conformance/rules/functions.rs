//! One function for each kind of argument that a `function` rule can pass.

use schemabind::{Number, Value};

use crate::cases::{Setting, Span};

pub fn lower_case(text: &str) -> Result<(), &'static str> {
    if text.to_lowercase() == text {
        Ok(())
    } else {
        Err("has a capital")
    }
}

pub fn ordered_span(span: &Span) -> Result<(), String> {
    if span.low <= span.high {
        Ok(())
    } else {
        Err(format!("{} is above {}", span.low, span.high))
    }
}

pub fn small_value(value: &Value) -> Result<(), usize> {
    Some(value.to_string().len())
        .filter(|length| *length > 5)
        .map_or(Ok(()), Err)
}

pub fn within_limit(number: &Number, setting: &Setting) -> Result<(), &'static str> {
    if setting
        .limit
        .is_none_or(|limit| *number <= Number::from(limit))
    {
        Ok(())
    } else {
        Err("is over the limit")
    }
}
