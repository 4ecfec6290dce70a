//! A schema's description as Markdown that is safe in a doc comment.
//!
//! rustdoc runs an unmarked block of code as a test, takes `[x]` for a link to an item, and passes
//! HTML on. So a description is parsed and written again: its lists, tables, web links and code
//! keep their meaning, each block of code is marked `text`, and all else is escaped.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::emit::text::inline_code;
use schemabind_model::report::printable;

/// The lines of the doc comment for `text`.
pub(in crate::emit) fn markdown(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut writer = Renderer::default();
    for event in Parser::new_ext(text.trim(), Options::ENABLE_TABLES) {
        writer.event(event);
    }
    writer.end_line();
    writer.lines
}

#[derive(Default)]
struct Renderer {
    lines: Vec<String>,
    /// The finished Markdown of the current line, without its prefix.
    line: String,
    /// Text that is not yet escaped. The parser splits it anywhere, even inside a web address.
    text: String,
    /// For each open quote or list item, what the next line starts with.
    prefixes: Vec<String>,
    /// For each open list, the number of its next item if it is ordered.
    lists: Vec<Option<u64>>,
    /// For each open link, what ends it.
    link_ends: Vec<String>,
    /// Whether a block has ended, so that the next one needs a blank line.
    after_block: bool,
    /// The number of columns of the open table, or else 0.
    columns: usize,
}

impl Renderer {
    fn event(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::InlineHtml(text) => self.text += &text,
            Event::Html(line) => {
                self.text += &line;
                self.end_line();
            }
            Event::Code(code) if self.columns > 0 => {
                self.markup(&inline_code(&code).replace('|', "\\|"))
            }
            Event::Code(code) => self.markup(&inline_code(&code)),
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            Event::Rule => self.end_block(),
            // The other events belong to extensions that are off.
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.end_block(),
            Tag::Heading { level, .. } => {
                self.end_block();
                self.markup(&format!("{} ", "#".repeat(level as usize)));
            }
            Tag::CodeBlock(_) => {
                self.end_block();
            }
            Tag::BlockQuote(_) => {
                self.end_block();
                self.blank_line();
                self.prefixes.push("> ".to_owned());
            }
            Tag::List(first) => {
                self.end_line();
                self.after_block |= self.lists.is_empty() || first.is_some_and(|first| first != 1);
                self.lists.push(first);
            }
            Tag::Item => {
                self.blank_line();
                let mut marker = "- ".to_owned();
                if let Some(Some(number)) = self.lists.last_mut() {
                    marker = format!("{number}. ");
                    // Markdown allows nine digits.
                    *number = (*number + 1).min(999_999_999);
                }
                self.prefixes.push(marker);
            }
            Tag::Table(columns) => {
                self.end_block();
                self.columns = columns.len();
            }
            Tag::TableCell => self.markup("| "),
            Tag::Emphasis => self.markup("*"),
            Tag::Strong => self.markup("**"),
            Tag::Link {
                link_type,
                dest_url,
                ..
            }
            | Tag::Image {
                link_type,
                dest_url,
                ..
            } => self.start_link(link_type, &dest_url),
            _ => {}
        }
    }

    /// A link that leads to no web page keeps only its text: from rustdoc's pages it would be broken.
    fn start_link(&mut self, link_type: LinkType, address: &str) {
        let is_web = ["https://", "http://", "mailto:"]
            .iter()
            .any(|scheme| address.starts_with(scheme));
        let is_plain =
            !address.contains([' ', '<', '>', '\\', '|']) && printable(address) == address;
        let is_nested = self.link_ends.iter().any(|end| !end.is_empty());
        // A bare address becomes a link when its text is escaped.
        if !is_web || !is_plain || is_nested || link_type == LinkType::Autolink {
            return self.link_ends.push(String::new());
        }
        self.markup("[");
        self.link_ends.push(if address.contains(['(', ')']) {
            format!("](<{address}>)")
        } else {
            format!("]({address})")
        });
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::CodeBlock => self.code_block(),
            TagEnd::Item => {
                self.end_line();
                self.prefixes.pop();
            }
            TagEnd::BlockQuote(_) => {
                self.end_block();
                self.prefixes.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.after_block |= self.lists.is_empty();
            }
            TagEnd::TableCell => self.markup(" "),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.markup("|");
                self.end_line();
                if tag == TagEnd::TableHead {
                    self.push_line(&format!("|{}", "---|".repeat(self.columns)));
                }
            }
            TagEnd::Emphasis => self.markup("*"),
            TagEnd::Strong => self.markup("**"),
            TagEnd::Link | TagEnd::Image => {
                self.flush_text();
                self.line += &self.link_ends.pop().unwrap_or_default();
            }
            _ => {
                self.end_block();
                self.columns = 0;
            }
        }
    }

    fn code_block(&mut self) {
        let code = std::mem::take(&mut self.text);
        // No line of the code can end a fence that is longer than its every run of backticks.
        let longest_run = code.split(|c| c != '`').map(str::len).max();
        let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
        self.push_line(&format!("{fence}text"));
        for line in code.lines() {
            self.push_line(&printable(&line.replace('\t', "    ")));
        }
        self.push_line(&fence);
        self.after_block = true;
    }

    fn markup(&mut self, markup: &str) {
        self.flush_text();
        self.line += markup;
    }

    fn flush_text(&mut self) {
        let text = std::mem::take(&mut self.text);
        let text = printable(&text.replace(char::is_whitespace, " "));
        if self.line.is_empty() {
            // Indentation would start a block of code, and a marker a list or a heading.
            let text = text.trim_start();
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            let is_marker = if digits.is_empty() {
                rest.starts_with(['-', '+', '=', '#'])
            } else {
                matches!(rest.as_bytes(), [b'.' | b')'] | [b'.' | b')', b' ', ..])
            };
            if is_marker {
                self.line.extend([digits, "\\"]);
                return link_addresses(rest, &mut self.line);
            }
            return link_addresses(text, &mut self.line);
        }
        if self.link_ends.iter().all(String::is_empty) {
            link_addresses(&text, &mut self.line);
        } else {
            escape(&text, &mut self.line);
        }
    }

    fn end_line(&mut self) {
        self.flush_text();
        let line = std::mem::take(&mut self.line);
        // Emphasis around blank text would read as a list item or a rule.
        if !line.trim_matches([' ', '*']).is_empty() {
            let line = line.trim();
            let escape = if line.starts_with("* ") { "\\" } else { "" };
            self.push_line(&format!("{escape}{line}"));
        }
    }

    fn end_block(&mut self) {
        self.end_line();
        // The first block of an item or a quote stands on the line of its marker.
        let starts_item = self.prefixes.last().is_some_and(|prefix| is_marker(prefix));
        self.after_block = !starts_item;
    }

    /// Writes the blank line that a finished block is owed.
    fn blank_line(&mut self) {
        let is_owed = std::mem::take(&mut self.after_block);
        let last = self.lines.last();
        let follows_text = last.is_some_and(|line| !line.trim_matches([' ', '>']).is_empty());
        if is_owed && follows_text && !self.prefixes.iter().any(|open| is_marker(open)) {
            self.lines
                .push(self.prefixes.concat().trim_end().to_owned());
        }
    }

    fn push_line(&mut self, line: &str) {
        self.blank_line();
        let line = self.prefixes.concat() + line;
        self.lines.push(line.trim_end().to_owned());
        // An item's further lines are indented as far as its marker reaches.
        for prefix in self.prefixes.iter_mut().filter(|prefix| is_marker(prefix)) {
            *prefix = " ".repeat(prefix.len());
        }
    }
}

/// Whether `prefix` is the marker of a list item that has no line yet.
fn is_marker(prefix: &str) -> bool {
    !prefix.starts_with([' ', '>'])
}

/// Appends `text`, with each web address as a link and the rest escaped.
fn link_addresses(mut text: &str, line: &mut String) {
    while let Some(scheme_end) = text.find("://") {
        let before = &text[..scheme_end];
        let start = before.strip_suffix("https").or(before.strip_suffix("http"));
        let address = start.map_or("", |start| {
            let mut pieces = text[start.len()..].split([' ', '<', '>', '"', '`', ']', ')', '|']);
            let address = pieces.next().unwrap_or_default();
            address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\''])
        });
        let start = start.map_or(scheme_end + "://".len(), str::len);
        escape(&text[..start], line);
        if !address.is_empty() {
            line.extend(["<", address, ">"]);
        }
        text = &text[start + address.len()..];
    }
    escape(text, line);
}

fn escape(text: &str, line: &mut String) {
    let bytes = text.as_bytes();
    let is_alphanumeric = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    for (at, c) in text.char_indices() {
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '~' | '|' => true,
            '&' => bytes.get(at + 1) != Some(&b' '),
            // Inside a word, as in `snake_case`, it is no emphasis.
            '_' => !(at > 0 && is_alphanumeric(at - 1) && is_alphanumeric(at + 1)),
            _ => false,
        };
        if is_markup {
            line.push('\\');
        }
        line.push(c);
    }
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::CodeBlockKind;

    use super::*;

    #[test]
    fn links_lists_tables_and_code_keep_their_meaning() {
        let text = "See [the *guide*](https://example.com/a), [this](/relative), [x] and https://example.com/a_b.\r\n\n\
            * `Vec<u8>` or snake_case \u{202e}\n  1. <b>one</b>\n* two\n\n\
            ```rust\nlet a = <b>;\n```\n\n    indented\n\n> quoted\n\n| a | b |\n|-|-|\n| 1 | `2` |";
        expect_test::expect![[r#"
            See [the *guide*](https://example.com/a), this, \[x\] and <https://example.com/a_b>.

            - `Vec<u8>` or snake_case \\u{202e}
              1. \<b\>one\</b\>
            - two

            ```text
            let a = <b>;
            ```

            ```text
            indented
            ```

            > quoted

            | a | b |
            |---|---|
            | 1 | `2` |"#]]
        .assert_eq(&markdown(text).join("\n"));
    }

    #[test]
    fn no_text_gives_a_doctest_or_html() {
        let pieces = [
            "\n",
            "\n",
            "\n\n",
            "\r",
            " ",
            "  ",
            "    ",
            "\t",
            "a",
            "b c",
            "`",
            "```",
            "````",
            "~~~",
            "rust",
            "- ",
            "* ",
            "*",
            "_",
            "1. ",
            "10) ",
            "> ",
            "#",
            "=",
            "|",
            "|-|",
            "\\",
            "[",
            "]",
            "](",
            ")",
            "https://e.com",
            "<",
            ">",
            "<b>",
            "<div>",
            "&#10;",
            "&#32;",
            "&#96;",
            "![",
            "\u{a0}",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..rng.u8(..14))
                .filter_map(|_| rng.choice(pieces))
                .collect();
            let lines = markdown(&text);
            assert!(!lines.iter().any(|line| line.contains(['\n', '\r'])));
            let written = lines.join("\n");
            for event in Parser::new_ext(&written, Options::ENABLE_TABLES) {
                let is_safe = match &event {
                    Event::Start(Tag::CodeBlock(kind)) => {
                        *kind == CodeBlockKind::Fenced("text".into())
                    }
                    Event::Html(_) | Event::InlineHtml(_) => false,
                    _ => true,
                };
                assert!(is_safe, "{text:?} gave {written:?} with {event:?}");
            }
        }
    }
}
