//! Findings as a changelog in Markdown, for a pull request.
//!
//! Text from a user's files stands in code spans, where it can be no markup, link or mention.

use schemabind_analysis::Verdict;
use schemabind_model::report::printable;

use super::results::{LABELS, Results, Weighed, Weight};

/// The heading for each of [`LABELS`].
const HEADINGS: [&str; 5] = [
    "Breaking changes",
    "Undecided changes",
    "Accepted changes",
    "Noted changes",
    "Compatible changes",
];

pub fn changelog(results: &Results) -> String {
    let mut text = format!("## Schema changes\n\n{}", results.summary());
    if let Some(summary) = results.api_summary() {
        text += &format!("\n{}\n", prose(summary.trim_end()));
    }
    for (label, heading) in LABELS.into_iter().zip(HEADINGS) {
        let findings = results.listed().filter(|it| it.label() == label);
        text += &section(heading, findings.map(item).collect());
    }
    let stale = results.stale.iter().map(|it| {
        let file = code(&it.file.to_string_lossy());
        format!("- {} in {file} excuses nothing any more.\n", code(&it.id))
    });
    text + &section("Stale entries", stale.collect())
}

fn section(heading: &str, items: String) -> String {
    if items.is_empty() {
        items
    } else {
        format!("\n### {heading}\n\n{items}")
    }
}

fn item(
    Weighed {
        finding, weight, ..
    }: &Weighed,
) -> String {
    let subject = code(&finding.schemas().unwrap_or_else(|| finding.file.clone()));
    let mut text = format!("- {subject}: {}\n", prose(&finding.message));
    if let Weight::Accepted(reason) = weight {
        text += &format!("  - Reason: {}\n", prose(reason));
    }
    if finding.verdict != Verdict::Compatible {
        for (label, document) in finding.documents() {
            let label = label[..1].to_uppercase() + &label[1..];
            text += &format!("  - {label}: {}\n", code(&document));
        }
        let line = finding.line.map(|it| format!(":{it}")).unwrap_or_default();
        let place = code(&format!("{}{line}", finding.file));
        let version = if finding.is_in_old {
            " of the old version"
        } else {
            ""
        };
        text += &format!("  - At {place}{version}, id {}\n", code(&finding.id));
    }
    text
}

/// A sentence that has names between backticks. Any other word that is not plain is set as code too.
fn prose(sentence: &str) -> String {
    let mut text = String::new();
    let mut push = |piece: &str| {
        // Two spans that touch would be read as one.
        if text.ends_with('`') && piece.starts_with('`') {
            text.push(' ');
        }
        text += piece;
    };
    let sentence = printable(sentence);
    let mut rest = sentence.as_str();
    while !rest.is_empty() {
        let name = rest.strip_prefix('`').and_then(|it| it.split_once('`'));
        if let Some((name, after)) = name.filter(|(name, _)| !name.is_empty()) {
            push(&code(name));
            rest = after;
            continue;
        }
        let mut ends = rest.char_indices().skip(1);
        let end = ends
            .find(|(_, c)| matches!(c, ' ' | '`'))
            .map_or(rest.len(), |it| it.0);
        let (word, after) = rest.split_at(end);
        match word.trim_start_matches(' ') {
            bare if is_plain(bare) => push(word),
            bare => push(&word.replace(bare, &code(bare))),
        }
        rest = after;
    }
    text
}

/// A dot or a colon inside a word can make it a link or an emoji.
fn is_plain(word: &str) -> bool {
    let mut inside = word.trim_end_matches(['.', ':', ',', ';', ')']).chars();
    inside.all(|c| c.is_alphanumeric() || "\"'(,-".contains(c))
}

/// A code span. Its fence is longer than any run of backticks in it.
fn code(text: &str) -> String {
    let text = printable(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let space = if longest > 0 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{space}{text}{space}{fence}")
}
