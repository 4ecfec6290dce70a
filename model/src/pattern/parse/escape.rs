//! All that begins with a backslash.

use super::class::java_class;
use super::{Look, Parsed, Parser, Regex, Set};

const ECMA_SPACE: &str = "\t\r  \u{A0}\u{A0}\u{1680}\u{1680}\u{2000}\u{200A}\u{2028}\u{2029}\
    \u{202F}\u{202F}\u{205F}\u{205F}\u{3000}\u{3000}\u{FEFF}\u{FEFF}";

impl Parser<'_> {
    /// An escape outside a class.
    pub(super) fn escape(&mut self) -> Parsed<Regex> {
        if let Some(look) = self.attempt(Self::look) {
            return Ok(Regex::Look(look));
        }
        if let Some(group) = self.attempt(Self::group_number) {
            return self.reference(group);
        }
        let has_names = self
            .all_groups
            .as_ref()
            .is_none_or(|all| all.iter().any(|group| group.name.is_some()));
        if has_names && let Some(name) = self.enclosed("k<", ">") {
            return self.named_reference(name);
        }
        if let Some(set) = self.class_escape()? {
            return Ok(Regex::Set(set));
        }
        let point = self.character_escape()?;
        Ok(self.literal(point))
    }

    fn look(&mut self) -> Option<Look> {
        match self.next()? {
            'b' => Some(Look::WordEdge),
            'B' => Some(Look::NoWordEdge),
            'A' => Some(Look::Start),
            'z' | 'Z' => Some(Look::End),
            _ => None,
        }
    }

    /// A number above that of the groups is an octal escape instead.
    fn group_number(&mut self) -> Option<usize> {
        if self.rest.starts_with('0') {
            return None;
        }
        let number = self.number(10, 1, usize::MAX)? as usize;
        self.saw_reference = true;
        self.all_groups
            .as_ref()
            .is_none_or(|all| number <= all.len())
            .then_some(number)
    }

    /// `\d`, `\s`, `\w`, `\p` and their negations.
    pub(super) fn class_escape(&mut self) -> Parsed<Option<Set>> {
        let Some(letter) = self.attempt(|parser| parser.next().filter(|&c| "dDsSwWpP".contains(c)))
        else {
            return Ok(None);
        };
        let mut negated = letter.is_ascii_uppercase();
        let set = match letter.to_ascii_lowercase() {
            'd' => Set::of("09"),
            's' => Set::of(ECMA_SPACE),
            'w' => Set::word(),
            _ => {
                let braced = self.enclosed("{", "}");
                let name = braced
                    .map(str::to_owned)
                    .or_else(|| self.next().map(String::from))
                    .unwrap_or_default();
                negated ^= name.starts_with('^');
                let bare = name.strip_prefix('^').unwrap_or(&name);
                let in_java = java_class(bare);
                self.is_java |= in_java.is_some();
                self.needs_unicode
                    .set(self.needs_unicode.get() || in_java.is_none() || bare == "LD");
                match in_java.or_else(|| Set::property(bare)) {
                    Some(set) => set,
                    None if braced.is_none() => {
                        // `\p-` is a `p`, so the character that was taken for a name is put back.
                        self.rest =
                            &self.source[self.source.len() - self.rest.len() - name.len()..];
                        return Ok(Some(self.adjusted(Set::one(letter.into()), false)));
                    }
                    None => return self.fail(&format!("{name:?} is no Unicode property")),
                }
            }
        };
        Ok(Some(self.adjusted(set, negated)))
    }

    pub(super) fn character_escape(&mut self) -> Parsed<u32> {
        if let Some(point) = self.attempt(Self::coded_character) {
            return if point > char::MAX.into() {
                self.fail("a code point is above 10FFFF")
            } else {
                Ok(point)
            };
        }
        // The backslash of an incomplete control escape stands for itself.
        if self.rest.starts_with('c') {
            return Ok('\\'.into());
        }
        match self.next() {
            None => self.fail("the pattern ends in a backslash"),
            Some(c) => Ok(c.into()),
        }
    }

    fn coded_character(&mut self) -> Option<u32> {
        if self.rest.starts_with(|c: char| c.is_digit(8)) {
            // An octal escape stops at 0o377.
            let most = if self.rest.starts_with(['0', '1', '2', '3']) {
                3
            } else {
                2
            };
            return self.number(8, 1, most);
        }
        match self.next()? {
            't' => Some(0x09),
            'n' => Some(0x0A),
            'v' => Some(0x0B),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            'c' => self
                .next()
                .filter(char::is_ascii_alphabetic)
                .map(|c| u32::from(c) % 32),
            'x' | 'u' if self.eat("{") => self.number(16, 1, usize::MAX).filter(|_| self.eat("}")),
            'x' => self.number(16, 2, 2),
            'u' => {
                let unit = self.number(16, 4, 4)?;
                Some(
                    self.attempt(|parser| parser.surrogate_pair(unit))
                        .unwrap_or(unit),
                )
            }
            _ => None,
        }
    }

    fn surrogate_pair(&mut self, high: u32) -> Option<u32> {
        self.rest = self.rest.strip_prefix(r"\u")?;
        let low = self.number(16, 4, 4)?;
        let decoded = char::decode_utf16([high as u16, low as u16]).next()?.ok()?;
        (decoded.len_utf16() == 2).then_some(decoded.into())
    }
}
