//! For each keyword, the values at which a mistake in it would show.

use schemabind::{Number, Value};
use schemabind_model::graph::{Kinds, Node};
use schemabind_model::pattern::Pattern;

use crate::document::as_document;
use crate::encoding::{Encoding, Form, Site};
use crate::logic::{Formula, Logic, Term, WHOLE_FLOAT};
use crate::numbers::{exact_neighbours, survives_rounding};

/// So many of the values in an `enum` are probed.
const MOST_LISTED: usize = 64;
/// So many of the characters at the edges of a pattern's classes are probed.
const MOST_CHARACTERS: usize = 40;
/// A larger bound on a size is not probed.
const LARGEST_SIZE: u64 = 1 << 14;
/// The longest match of a pattern is looked for up to this length.
const LONGEST_MATCH: u64 = 1 << 11;
const FUEL: usize = 200_000;

/// The objects with a key that `site` does not declare.
pub fn undeclared_key(encoding: &mut Encoding, site: Site) -> Formula {
    let keys = !encoding.declared_keys(site);
    let values = Formula::FALSE;
    let logic = encoding.logic();
    let object = logic.kind(Kinds::OBJECT);
    let has_none = logic.atom(Term::Every { keys, values });
    logic.all([object, !has_none])
}

/// The sets of values at which a keyword of a node is probed. Each is called a *focus*.
pub fn focuses(encoding: &mut Encoding, site: Site, keyword: &str) -> Vec<Formula> {
    let node = encoding.node(site);
    let around = |bound: Option<Number>| bound.into_iter().flat_map(neighbours).collect();
    let values = match keyword {
        "const" | "enum" => listed_and_similar(node),
        "minimum" => around(node.minimum),
        "maximum" => around(node.maximum),
        "exclusiveMinimum" => around(node.exclusive_minimum),
        "exclusiveMaximum" => around(node.exclusive_maximum),
        "multipleOf" => around(node.multiple_of),
        "pattern" | "format" => texts(encoding, site),
        _ => Vec::new(),
    };
    let logic = &mut encoding.solver.logic;
    let mut focuses: Vec<_> = values.iter().map(|value| logic.among([value])).collect();
    focuses.extend(match keyword {
        "type" | "const" | "enum" if !node.kinds.is_empty() => {
            // Numbers are probed in their two unusual kinds.
            let kinds = Kinds::NAMED.map(|(_, kinds)| kinds).into_iter();
            let kinds = kinds.filter(|kinds| ![Kinds::NUMBER, Kinds::INTEGER].contains(kinds));
            let kinds = kinds.chain([Kinds::FRACTION, *WHOLE_FLOAT]);
            kinds.map(|kinds| logic.kind(kinds)).collect()
        }
        "minLength" => lengths(logic, Some(node.min_length)),
        "maxLength" => lengths(logic, node.max_length),
        "minItems" => sizes(logic, Term::MinItems, Some(node.min_items)),
        "maxItems" => sizes(logic, Term::MinItems, node.max_items),
        "minProperties" => sizes(logic, Term::MinProperties, Some(node.min_properties)),
        "maxProperties" => sizes(logic, Term::MinProperties, node.max_properties),
        _ => vec![Formula::TRUE],
    });
    focuses
}

/// A number, and those just below and above it.
fn neighbours(number: Number) -> Vec<Value> {
    // A bound with more digits than a double has is probed in its last digits.
    if !survives_rounding(number) {
        return exact_neighbours(number)
            .chain([number])
            .map(Value::Number)
            .collect();
    }
    let float = number.as_f64();
    let steps = number
        .as_i128()
        .into_iter()
        .flat_map(|whole| [whole.saturating_sub(1), whole.saturating_add(1)]);
    let near = [float.next_down(), float.next_up(), float - 0.5, float + 0.5];
    // Readers without exact parsing lose the smallest doubles, which is not what is probed here.
    let near = near.map(|near| {
        if near.is_subnormal() {
            near.signum() * 1e-9
        } else {
            near
        }
    });
    steps
        .map(Number::from)
        .chain(near.into_iter().filter_map(Number::from_f64))
        .chain([number])
        .map(Value::Number)
        .collect()
}

/// The values that a node lists, and some that are almost the first of them.
fn listed_and_similar(node: &Node) -> Vec<Value> {
    let listed = node.listed_values().unwrap_or_default();
    let mut values: Vec<_> = listed.iter().take(MOST_LISTED).map(as_document).collect();
    match listed.first().map(as_document).as_ref() {
        Some(Value::String(text)) => {
            let shorter = &text[..text.floor_char_boundary(text.len().saturating_sub(1))];
            let similar = [
                text.as_str().to_uppercase(),
                text.as_str().to_lowercase(),
                format!("{text} "),
                shorter.to_owned(),
            ];
            values.extend(similar.into_iter().chain([String::new()]).map(Value::from));
        }
        Some(Value::Number(number)) => values.extend(neighbours(*number)),
        _ => {}
    }
    values
}

/// Sizes of exactly one less than `limit`, `limit`, and one more.
fn sizes(logic: &mut Logic, at_least: fn(u64) -> Term, limit: Option<u64>) -> Vec<Formula> {
    let Some(limit) = limit.filter(|limit| *limit <= LARGEST_SIZE) else {
        return Vec::new();
    };
    let exactly = |size| logic.all_with_size(Vec::new(), at_least, size as usize);
    (limit.saturating_sub(1)..=limit + 1).map(exactly).collect()
}

/// Each of the sizes twice: as it comes, and with a character that is long in UTF-8 and UTF-16.
fn lengths(logic: &mut Logic, limit: Option<u64>) -> Vec<Formula> {
    let mut focuses = sizes(logic, Term::MinLength, limit);
    if let Ok(pattern) = Pattern::parse("😀") {
        let number = logic.pattern_number(&pattern);
        let wide = logic.atom(Term::Pattern(number));
        let with_wide: Vec<_> = focuses
            .iter()
            .map(|size| logic.all([*size, wide]))
            .collect();
        focuses.extend(with_wide);
    }
    focuses
}

/// A shortest and a longest text that a node accepts, and each with one character more or less.
fn texts(encoding: &mut Encoding, site: Site) -> Vec<Value> {
    let parts = [
        encoding.formula(site, Form::Original),
        encoding.logic().kind(Kinds::STRING),
    ];
    let goal = encoding.logic().all(parts);
    // A format is beyond the automata, so a long text of one is sought at random, and at great cost.
    let seeks_longest = encoding.node(site).format.is_none();
    let mut at_least = |length| {
        let long = encoding.logic().atom(Term::MinLength(length));
        let goal = encoding.logic().all([goal, long]);
        let found = encoding.solver.ask(goal, FUEL).ok()?;
        Some(found.as_str()?.chars().collect::<Vec<_>>())
    };
    let Some(short) = at_least(0) else {
        return Vec::new();
    };
    let mut texts = vec![
        Vec::new(),
        short.clone(),
        short.iter().skip(1).copied().collect(),
    ];
    // Where there is a longest text, a binary search finds its length.
    if seeks_longest && at_least(LONGEST_MATCH).is_none() {
        let lengths: Vec<_> = (0..LONGEST_MATCH).collect();
        let beyond = lengths.partition_point(|length| at_least(*length).is_some());
        let long = at_least(beyond.saturating_sub(1) as u64).unwrap_or_default();
        texts.extend([long.iter().chain(long.last()).copied().collect(), long]);
    }
    let edges = edge_characters(encoding, site);
    for extra in edges.into_iter().chain([' ', '\n', 'é']) {
        texts.push([&short[..], &[extra]].concat());
        texts.push([&[extra], &short[..]].concat());
        // A pattern under `not` is often reached only by a text with something ordinary in it.
        texts.push(vec!['a', extra]);
        texts.push([&[extra], short.get(1..).unwrap_or_default()].concat());
    }
    texts.sort_unstable();
    texts.dedup();
    texts
        .into_iter()
        .map(|text| String::from_iter(text).into())
        .collect()
}

/// The characters on either side of each place where a node's pattern starts to treat them differently.
fn edge_characters(encoding: &Encoding, site: Site) -> Vec<char> {
    let pattern = encoding.node(site).pattern;
    let automaton = pattern.and_then(|id| encoding.graph(site)[id].automaton());
    let starts = automaton.iter().flat_map(|automaton| automaton.stretches());
    let edges = starts.flat_map(|start| [start.saturating_sub(1), start]);
    edges
        .filter_map(char::from_u32)
        .take(MOST_CHARACTERS)
        .collect()
}
