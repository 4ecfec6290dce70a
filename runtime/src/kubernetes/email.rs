//! An email address as Go's `net/mail` reads it: a mailbox of RFC 5322, with or without a name.
//!
//! Each function reads one production from the start of a text, and gives what follows it.

use std::net::IpAddr;

const BLANKS: [char; 2] = [' ', '\t'];

pub(super) fn is_address(text: &str) -> bool {
    let rest = mailbox(text).or_else(|| group_of_one(text));
    rest.and_then(comments) == Some("")
}

/// `a@example.com` or `Name <a@example.com>`.
fn mailbox(text: &str) -> Option<&str> {
    address(text).or_else(|| {
        let rest = phrase(text).unwrap_or(text).trim_start_matches(BLANKS);
        address(rest.strip_prefix('<')?)?.strip_prefix('>')
    })
}

/// `Name: a@example.com;`.
fn group_of_one(text: &str) -> Option<&str> {
    comments(mailbox(phrase(text)?.strip_prefix(':')?)?)?.strip_prefix(';')
}

fn address(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(BLANKS);
    let rest = quoted(text).filter(|_| !text.starts_with("\"\""));
    let rest = rest.or_else(|| dotted_atoms(text))?;
    let domain = rest.strip_prefix('@')?.trim_start_matches(BLANKS);
    match domain.strip_prefix('[') {
        Some(inner) => {
            let (ip, rest) = inner.split_once(']')?;
            ip.parse::<IpAddr>().is_ok().then_some(rest)
        }
        None => dotted_atoms(domain),
    }
}

/// One or more words, with comments after each.
fn phrase(text: &str) -> Option<&str> {
    let word = |text| quoted(text).or_else(|| Some(atom(text)?.1));
    let mut rest = comments(word(text.trim_start_matches(BLANKS))?)?;
    while let Some(after) = word(rest) {
        rest = comments(after)?;
    }
    Some(rest)
}

/// A run of characters that need no quotes, and what follows it.
fn atom(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c| is_visible(c) && !"()<>[]:;@\\,\"".contains(c));
    (rest.len() < text.len()).then(|| text.split_at(text.len() - rest.len()))
}

fn dotted_atoms(text: &str) -> Option<&str> {
    let (atoms, rest) = atom(text)?;
    atoms
        .split('.')
        .all(|atom| !atom.is_empty())
        .then_some(rest)
}

fn quoted(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        let character = match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next()?,
            other => other,
        };
        if !is_visible(character) && !BLANKS.contains(&character) {
            return None;
        }
    }
}

/// Any blanks and comments. Comments nest, and must be closed.
fn comments(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let mut depth = 0_usize;
    loop {
        let rest = characters.as_str();
        match characters.next() {
            Some('(') => depth += 1,
            Some(' ' | '\t') => {}
            _ if depth == 0 => return Some(rest),
            Some(')') => depth -= 1,
            Some('\\') => drop(characters.next()),
            Some(_) => {}
            None => return None,
        }
    }
}

fn is_visible(character: char) -> bool {
    character.is_ascii_graphic() || !character.is_ascii()
}
