//! The test that the generator writes for each operation under `tests = true`: sample messages go to HTTP and back.

use std::fmt::Debug;

use http::StatusCode;
use schemabind::private::{Form, Style, kind};
use schemabind::{Map, Text, Value};

use crate::read::Reader;
use crate::table::{Multipart, Part, Place, Syntax};
use crate::{Error, Operation, Reply};

/// How many messages are made for the request, and for each response.
const MESSAGES: usize = 6;

/// Gives valid documents for the schema at a location.
type Samples<'s> = &'s dyn Fn(&'static str) -> Vec<Value>;

/// Tests `O`. For its request and then for each response, `locations` has those of the parts' schemas.
/// Returns whether any sample of each message could be sent.
///
/// # Panics
///
/// If a message that was written is refused, or is read as another.
pub fn round_trip<O>(locations: &[&[&'static str]], samples: Samples) -> bool
where
    O: Operation<Response: Debug + PartialEq> + Debug + PartialEq,
{
    let (endpoint, answers) = (O::ENDPOINT, O::Response::ANSWERS);
    let mut is_covered = test(
        endpoint.parts,
        &messages(endpoint.parts, locations[0], samples),
        |values| {
            O::read_parts(&mut Reader::of_samples(
                endpoint.api,
                endpoint.parts,
                values,
            ))
        },
        |request| Some(O::from_http(&request.to_http().ok()?)),
    );
    for (variant, ((_, parts), locations)) in
        answers.variants.iter().zip(&locations[1..]).enumerate()
    {
        let mut codes = (100..1000).filter_map(|code| StatusCode::from_u16(code).ok());
        // Other variants may have taken all of a range.
        let Some(status) = codes.find(|status| answers.variant(*status) == Some(variant)) else {
            continue;
        };
        is_covered &= test(
            parts,
            &messages(parts, locations, samples),
            |values| {
                O::Response::read_parts(
                    variant,
                    status,
                    &mut Reader::of_samples(answers.api, parts, values),
                )
            },
            |response| Some(O::Response::from_http(&response.to_http().ok()?)),
        );
    }
    is_covered
}

/// `there_and_back` gives `None` for a value that is not written. A sample may lack what its direction
/// requires, or hold what its style cannot.
fn test<T: Debug + PartialEq>(
    parts: &[Part],
    messages: &[Vec<Option<Value>>],
    typed: impl Fn(&[Option<Value>]) -> Result<T, Error>,
    there_and_back: impl Fn(&T) -> Option<Result<T, Error>>,
) -> bool {
    let trip = |value: &T| {
        let read = there_and_back(value)?;
        Some(read.unwrap_or_else(|error| panic!("{value:?} is written, and then refused: {error}")))
    };
    // The first trip leaves out what travels only the other way, and may give a file a media type.
    let may_change = |part: &Part| match part.place {
        Place::Body([media, ..])
            if let Syntax::Multipart(table) = media.syntax
                && !table.media_types.is_empty() =>
        {
            true
        }
        _ => part.entry.is_some(),
    };
    let mut sent = 0;
    for value in messages.iter().filter_map(|values| typed(values).ok()) {
        let value = if parts.iter().any(may_change) {
            trip(&value)
        } else {
            Some(value)
        };
        if let Some(value) = value
            && let Some(read) = trip(&value)
        {
            assert_eq!(read, value, "a message is not read as it was written");
            sent += 1;
        }
    }
    sent > 0
}

/// The values of the parts of each sample message. Every third has only what is required.
fn messages(
    parts: &[Part],
    locations: &[&'static str],
    samples: Samples,
) -> Vec<Vec<Option<Value>>> {
    let choices = parts.iter().zip(locations).map(|(part, location)| {
        let mut all = if location.is_empty() {
            vec!["a".into()]
        } else {
            samples(location)
        };
        let form = match part.place {
            Place::Body([media, ..]) => match media.syntax {
                Syntax::Form(form) => Some(form),
                Syntax::Multipart(table) => {
                    all.iter_mut().for_each(|body| add_files(table, body));
                    Some(table.form)
                }
                _ => None,
            },
            _ => Some(part.field.form).filter(|_| part.field.style != Style::Json),
        };
        let Some(form) = form else { return all };
        // An object of pairs may be empty, and is all that an unknown schema can mean there.
        let is_pairs = matches!(part.place, Place::Query(_) | Place::Body(_));
        let empty = || is_pairs.then(|| Value::Object(Map::new()));
        let kept = all
            .into_iter()
            .map(|value| told_by_text(value, form).filter(|it| !is_pairs || it.is_object()));
        kept.filter_map(|value| value.or_else(empty)).collect()
    });
    let choices: Vec<Vec<_>> = choices.collect();
    let message = |number: usize| {
        let value = |(part, values): (&Part, &Vec<Value>)| {
            let is_sent = part.field.is_required || number % 3 != 2;
            values
                .get(number.checked_rem(values.len())?)
                .filter(|_| is_sent)
                .cloned()
        };
        parts.iter().zip(&choices).map(value).collect()
    };
    (0..MESSAGES).map(message).collect()
}

/// A file without a `type` has any value as its sample, so it gets a string.
fn add_files(table: &Multipart, body: &mut Value) {
    for name in table
        .files
        .iter()
        .filter(|name| table.form.member(name).kinds == Form::ANY.kinds)
    {
        if let Some(members) = body.as_object_mut() {
            members.insert(*name, "a".into());
        }
    }
}

/// `value` without all that its text would not tell from something else, such as a null, an empty
/// list, or a number where a string is valid too.
fn told_by_text(value: Value, form: &Form) -> Option<Value> {
    match value {
        Value::Null => None,
        Value::String(ref text) => {
            (!text.is_empty() && form.takes_as_string(text)).then_some(value)
        }
        Value::Array(items) if !form.takes(!(kind::ARRAY | kind::NULL)) => {
            let items: Vec<_> = items
                .into_iter()
                .filter_map(|item| told_by_text(item, form.item()))
                .collect();
            (!items.is_empty()).then_some(Value::Array(items))
        }
        Value::Object(members)
            if !form.takes(kind::STRING | kind::ARRAY) || !form.fields.is_empty() =>
        {
            let member = |(name, value): (Text, Value)| {
                let value = told_by_text(value, form.member(&name))?;
                (!name.contains('[')).then_some((name, value))
            };
            let members: Map = members.into_iter().filter_map(member).collect();
            (!members.is_empty()).then_some(Value::Object(members))
        }
        Value::Array(_) | Value::Object(_) => None,
        _ => (!form.takes_as_string(&value.to_string())).then_some(value),
    }
}
