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
        let (word, after) = rest.split_at(word_end(rest));
        match word
            .trim_start_matches(' ')
            .trim_end_matches(['.', ':', ',', ';', ')'])
        {
            bare if is_plain(bare) => push(word),
            bare => push(&word.replacen(bare, &code(bare), 1)),
        }
        rest = after;
    }
    text
}

/// Where the first word of `text` ends. A JSON string is part of a word, up to its end or its cut.
fn word_end(text: &str) -> usize {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (position, c) in text.char_indices() {
        match c {
            ' ' | '`' if position > 0 && !is_quoted => return position,
            '"' if !is_escaped => is_quoted = !is_quoted,
            '…' => is_quoted = false,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

/// A dot or a colon inside a word can make it a link or an emoji.
fn is_plain(word: &str) -> bool {
    word.chars()
        .all(|c| c.is_alphanumeric() || "\"'(,- ".contains(c))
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
