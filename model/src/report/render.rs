//! Shows diagnostics as rustc does, each with its source line.

use std::collections::BTreeSet;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Report, Severity, Source, Span, printable};

/// Showing a diagnostic takes a pass over its source, so only this many are shown.
const MAX_SHOWN: usize = 100;

/// Of the further places of a warning, only this many are named.
const MAX_PLACES: usize = 5;

/// A minified file is one long line, of which only this many bytes to each side are shown.
const CONTEXT: usize = 500;

impl Report {
    /// The diagnostics, each with its source line. Of very many, warnings are the first to be left out.
    pub fn render(&self, colour: bool) -> String {
        self.render_all(self.diagnostics(), colour)
    }

    /// The same, without the warnings that only concern style.
    #[doc(hidden)]
    pub fn render_without_style(&self, colour: bool) -> String {
        let mut shown = self.diagnostics();
        shown.retain(|it| !it.is_style);
        self.render_all(shown, colour)
    }

    fn render_all(&self, mut shown: Vec<&Diagnostic>, colour: bool) -> String {
        let left_out = shown.len().saturating_sub(MAX_SHOWN);
        if left_out > 0 {
            shown.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
            shown.truncate(MAX_SHOWN);
        }
        let rendered = shown
            .iter()
            .map(|one| self.render_one(one, colour) + "\n\n");
        let rest = (left_out > 0).then(|| format!("... and {left_out} more\n"));
        rendered.chain(rest).collect()
    }

    /// One diagnostic, with its source line.
    pub fn render_one(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let excerpt = diagnostic
            .span
            .map(|span| excerpt(self.source(span.source), span));
        let help = diagnostic
            .help
            .as_ref()
            .map(|help| Level::HELP.message(printable(help)));
        let mut title = printable(&diagnostic.message);
        let mut others = None;
        if !diagnostic.repeats.is_empty() {
            title += &format!(" ({} places)", diagnostic.repeats.len() + 1);
            others = Some(Level::NOTE.message(printable(&self.list_places(&diagnostic.repeats))));
        }
        let group = level
            .primary_title(title)
            .elements(excerpt.unwrap_or_default())
            .elements(others)
            .elements(help);
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&[group])
    }

    fn list_places(&self, spans: &BTreeSet<Span>) -> String {
        let shown = spans.iter().take(MAX_PLACES).map(|span| {
            let Source { label, text, .. } = self.source(span.source);
            let (line, column) = line_and_column(text, span.start);
            format!("{label}:{line}:{column}")
        });
        let rest = if spans.len() > MAX_PLACES {
            ", ..."
        } else {
            ""
        };
        format!("also at {}{rest}", shown.collect::<Vec<_>>().join(", "))
    }
}

/// The place of `span` and its first line; a whole subschema would bury the message.
fn excerpt(source: &Source, span: Span) -> Vec<Element<'_>> {
    let text = &source.text;
    let start = text.floor_char_boundary(span.start);
    let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
    let (number, column) = line_and_column(text, start);
    let from = line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT)));
    let line = text[from..text.floor_char_boundary(start + CONTEXT)]
        .lines()
        .next()
        .unwrap_or_default();
    let within = |offset: usize| line.floor_char_boundary(offset.max(start) - from);
    let mark = AnnotationKind::Primary.span(within(start)..within(span.end));
    let snippet = Snippet::source(line).line_start(number).annotation(mark);
    if from == line_start {
        return vec![snippet.path(&source.label).into()];
    }
    // The line is cut, so the renderer cannot count the column itself.
    vec![
        Origin::path(&source.label)
            .line(number)
            .char_column(column)
            .into(),
        snippet.into(),
    ]
}

/// Where the byte at `offset` stands. Both count from 1, and the column counts characters.
fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
    (line, column)
}
