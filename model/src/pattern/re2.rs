//! A pattern of RE2 as a tree, by way of the crate `regex-syntax`.

use regex_syntax::hir::{self, Class, Hir, HirKind};

use super::set::Set;
use super::tree::{Look, Regex};

pub(super) fn parse(source: &str) -> Result<Regex, String> {
    let translated = schemabind_core::re2::translate(source)?;
    // The crate's own message would show the translation, which the user has not written.
    let unsupported = |_| "it is nested too deeply, or names a script that is too new".to_owned();
    Ok(convert(
        &regex_syntax::parse(&translated).map_err(unsupported)?,
    ))
}

fn convert(hir: &Hir) -> Regex {
    match hir.kind() {
        HirKind::Empty => Regex::EMPTY,
        HirKind::Literal(text) => {
            let text = String::from_utf8_lossy(&text.0);
            Regex::concat(text.chars().map(|c| Regex::Set(Set::one(c.into()))))
        }
        HirKind::Class(Class::Unicode(class)) => Regex::Set(Set::from_class(class)),
        // The crate makes such a class only for one without members.
        HirKind::Class(Class::Bytes(_)) => Regex::Set(Set::new([])),
        HirKind::Look(look) => Regex::Look(match look {
            hir::Look::Start => Look::Start,
            hir::Look::End => Look::End,
            hir::Look::StartLF => Look::LineStart,
            hir::Look::EndLF => Look::LineEnd,
            hir::Look::WordAscii => Look::WordEdge,
            // A translation has only one more.
            _ => Look::NoWordEdge,
        }),
        HirKind::Repetition(it) => convert(&it.sub).repeat(it.min, it.max, !it.greedy),
        HirKind::Capture(group) => convert(&group.sub),
        HirKind::Concat(parts) => Regex::concat(parts.iter().map(convert)),
        HirKind::Alternation(branches) => Regex::either(branches.iter().map(convert).collect()),
    }
}
