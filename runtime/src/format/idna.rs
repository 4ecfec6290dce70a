//! Internationalised host names: RFC 5890 to RFC 5893, after the mapping of UTS #46.

use std::sync::LazyLock;

use idna_mapping::{LEFT_OR_DUAL_JOINING_MASK, Mapper, RIGHT_OR_DUAL_JOINING_MASK, joining_type};
use regex_syntax::hir::{Class, Hir, HirKind};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::host::{MAX_LABEL, MAX_NAME, plain_hostname};
use super::punycode;

const PREFIX: &str = "xn--";
const VIRAMA: u8 = 9;
/// Mapping and composition shorten a text, but no real name by this much.
const MAX_UNMAPPED_BYTES: usize = 16 * MAX_NAME;

/// A set of characters, built at its first use.
pub(crate) type Characters = LazyLock<Option<Hir>>;

/// Letters and digits, with the exceptions and the ignored blocks of RFC 5892.
static PERMITTED: Characters = LazyLock::new(|| {
    regex_syntax::parse(concat!(
        r"[[\p{L}\p{Nd}\p{Mn}\p{Mc}\-\u06FD\u06FE\u0F0B\u3007]--",
        r"[\u0640\u07FA\u302E\u302F\u3031-\u3035\u303B\u20D0-\u20FF\u{1D100}-\u{1D24F}",
        r"\u1100-\u11FF\uA960-\uA97F\uD7B0-\uD7FF]]",
    ))
    .ok()
});
static GREEK: Characters = LazyLock::new(|| regex_syntax::parse(r"\p{sc=Greek}").ok());
static HEBREW: Characters = LazyLock::new(|| regex_syntax::parse(r"\p{sc=Hebrew}").ok());
static JAPANESE: Characters =
    LazyLock::new(|| regex_syntax::parse(r"[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]").ok());

/// A host name of RFC 1123 in which each `xn--` label is a valid internationalised one.
pub fn hostname(text: &str) -> bool {
    plain_hostname(text) && (!text.contains("--") || mapped_name(&text.to_ascii_lowercase()))
}

/// A [`hostname`] whose labels may also be written in Unicode.
pub fn idn_hostname(text: &str) -> bool {
    if text.is_ascii() {
        return hostname(text);
    }
    text.len() <= MAX_UNMAPPED_BYTES && mapped_name(&mapped(text.chars()).collect::<String>())
}

fn mapped(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    Mapper::new(characters, false).nfc()
}

fn mapped_name(text: &str) -> bool {
    let Some(labels) = text.split('.').map(read_label).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_right_to_left =
        |&c: &char| matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::AN);
    let is_bidirectional = labels
        .iter()
        .any(|(label, _)| label.iter().any(is_right_to_left));
    labels.iter().map(|(_, length)| length + 1).sum::<usize>() - 1 <= MAX_NAME
        && (!is_bidirectional || labels.iter().all(|(label, _)| keeps_bidi_rule(label)))
}

/// The characters of a valid label, and its length in ASCII form.
fn read_label(text: &str) -> Option<(Vec<char>, usize)> {
    let characters: Vec<char> = text.chars().collect();
    if text.is_ascii() {
        let label = match text.strip_prefix(PREFIX) {
            _ if !plain_hostname(text) => return None,
            Some(encoded) => punycode::decode(encoded).filter(|label| unicode_label(label))?,
            None => characters,
        };
        return Some((label, text.len()));
    }
    let length =
        unicode_label(&characters).then(|| PREFIX.len() + punycode::encoded_length(&characters))?;
    (length <= MAX_LABEL).then_some((characters, length))
}

fn unicode_label(label: &[char]) -> bool {
    label.len() <= MAX_LABEL
        && !matches!(label, ['-', ..] | [.., '-'] | [_, _, '-', '-', ..])
        && label
            .first()
            .is_some_and(|&first| !is_combining_mark(first))
        && mapped(label.iter().copied()).eq(label.iter().copied())
        && (0..label.len()).all(|at| is_permitted(label, at))
}

/// Some characters are permitted only in the context that Appendix A of RFC 5892 gives them.
fn is_permitted(label: &[char], at: usize) -> bool {
    let before = &label[..at];
    let after = &label[at + 1..];
    let follows_virama = || {
        before
            .last()
            .is_some_and(|&c| canonical_combining_class(c) == VIRAMA)
    };
    match label[at] {
        '\u{200C}' => follows_virama() || joins(before, after),
        '\u{200D}' => follows_virama(),
        '\u{B7}' => before.last() == Some(&'l') && after.first() == Some(&'l'),
        '\u{375}' => after.first().is_some_and(|&c| contains(&GREEK, c)),
        '\u{5F3}' | '\u{5F4}' => before.last().is_some_and(|&c| contains(&HEBREW, c)),
        '\u{30FB}' => label.iter().any(|&c| contains(&JAPANESE, c)),
        '\u{660}'..='\u{669}' => !label.iter().any(|c| ('\u{6F0}'..='\u{6F9}').contains(c)),
        other => contains(&PERMITTED, other),
    }
}

fn joins(before: &[char], after: &[char]) -> bool {
    let opaque = |&c: &char| Some(joining_type(c)).filter(|kind| !kind.is_transparent());
    before
        .iter()
        .rev()
        .find_map(opaque)
        .is_some_and(|kind| kind.to_mask().intersects(LEFT_OR_DUAL_JOINING_MASK))
        && after
            .iter()
            .find_map(opaque)
            .is_some_and(|kind| kind.to_mask().intersects(RIGHT_OR_DUAL_JOINING_MASK))
}

pub(crate) fn contains(set: &Characters, character: char) -> bool {
    let Some(HirKind::Class(Class::Unicode(class))) = set.as_ref().map(Hir::kind) else {
        return false;
    };
    let index = class
        .ranges()
        .partition_point(|range| range.end() < character);
    class
        .ranges()
        .get(index)
        .is_some_and(|range| range.start() <= character)
}

/// The six conditions of RFC 5893.
fn keeps_bidi_rule(label: &[char]) -> bool {
    use BidiClass::{AL, AN, BN, CS, EN, ES, ET, L, NSM, ON, R};
    let classes: Vec<BidiClass> = label.iter().map(|&c| bidi_class(c)).collect();
    let strong: &[BidiClass] = match classes.first() {
        Some(L) => &[L, EN],
        Some(R | AL) => &[R, AL, EN, AN],
        _ => return false,
    };
    classes
        .iter()
        .all(|class| strong.contains(class) || [ES, CS, ET, ON, BN, NSM].contains(class))
        && classes
            .iter()
            .rfind(|&&class| class != NSM)
            .is_some_and(|last| strong.contains(last))
        && !(classes.contains(&EN) && classes.contains(&AN))
}
