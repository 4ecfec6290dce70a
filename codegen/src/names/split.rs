//! Splits any text into ASCII words.

use heck::ToSnakeCase;

const SYMBOLS: [(char, &str); 33] = [
    (' ', "space"),
    ('!', "not"),
    ('"', "quote"),
    ('#', "hash"),
    ('$', "dollar"),
    ('%', "percent"),
    ('&', "and"),
    ('\'', "apostrophe"),
    ('(', "open paren"),
    (')', "close paren"),
    ('*', "star"),
    ('+', "plus"),
    (',', "comma"),
    ('-', "minus"),
    ('.', "dot"),
    ('/', "slash"),
    (':', "colon"),
    (';', "semicolon"),
    ('<', "less"),
    ('=', "equal"),
    ('>', "greater"),
    ('?', "question"),
    ('@', "at"),
    ('[', "open bracket"),
    ('\\', "backslash"),
    (']', "close bracket"),
    ('^', "caret"),
    ('_', "underscore"),
    ('`', "backtick"),
    ('{', "open brace"),
    ('|', "or"),
    ('}', "close brace"),
    ('~', "tilde"),
];

/// A text of more characters is a sentence, a URL or a qualified name, and is shortened.
const LONGEST: usize = 80;

/// The most letters that such a text keeps from each of its ends.
const KEPT_AT_EACH_END: usize = 32;

/// The words of `text`, in lower case. Symbols only separate them, unless they mean something, as
/// in `c++` and `-1`.
pub(crate) fn words(text: &str) -> Vec<String> {
    let is_negative = text
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    // In `List<Pet>` and `Page«Pet»`, the symbols are brackets.
    let is_generic = text.ends_with(['>', '»']) && text.contains(['<', '«']);
    split(text, |position, c| {
        matches!(c, '+' | '*' | '!')
            || (matches!(c, '<' | '>') && !is_generic)
            || (c == '#' && position > 0)
            || (is_negative && position == 0)
    })
}

/// The words of `text`, with one for every symbol.
pub(super) fn spelled_out(text: &str) -> Vec<String> {
    split(text, |_, _| true)
}

/// There is always at least one word. A symbol gets one if `spell` picks it, or if there is nothing else.
fn split(text: &str, spell: impl Fn(usize, char) -> bool) -> Vec<String> {
    let ascii = deunicode::deunicode_with_tofu_cow(text, " ");
    let only_symbols = !ascii.contains(|c: char| c.is_ascii_alphanumeric());
    let mut spelled = String::new();
    for (position, c) in ascii.chars().enumerate() {
        match SYMBOLS.iter().find(|(symbol, _)| *symbol == c) {
            Some((_, word)) if only_symbols || spell(position, c) => {
                spelled.extend([" ", word, " "])
            }
            _ => spelled.push(c),
        }
    }
    match join_acronyms(&spelled).to_snake_case().as_str() {
        "" if text.is_empty() => vec!["empty".to_owned()],
        "" => text
            .chars()
            .take(4)
            .map(|c| format!("u{:04x}", u32::from(c)))
            .collect(),
        snake if ascii.len() > LONGEST => both_ends(snake),
        snake => snake.split('_').map(str::to_owned).collect(),
    }
}

/// The first and the last words of `snake`. Long names often differ only at their end, as do the
/// request and the response of one path.
fn both_ends(snake: &str) -> Vec<String> {
    let mut words = snake
        .split('_')
        .map(|word| &word[..word.len().min(KEPT_AT_EACH_END)]);
    let from_end = |words: &mut dyn Iterator<Item = &str>| {
        let mut letters = 0;
        let kept = words.take_while(|word| {
            letters += word.len();
            letters <= KEPT_AT_EACH_END
        });
        kept.map(str::to_owned).collect::<Vec<_>>()
    };
    let mut kept = from_end(&mut words.clone());
    words.nth(kept.len() - 1);
    kept.extend(from_end(&mut words.rev()).into_iter().rev());
    kept
}

/// Rewrites `IPs` as `Ips` and `IPv4` as `Ipv4`. heck would start a new word at the last capital.
fn join_acronyms(ascii: &str) -> String {
    let mut bytes = ascii.as_bytes().to_vec();
    for end in 2..bytes.len() {
        let has_suffix = match bytes[end..] {
            [b's', b'a'..=b'z', ..] => false,
            [b's', ..] | [b'v', b'0'..=b'9', ..] => true,
            _ => false,
        };
        if has_suffix {
            let capitals = bytes[..end]
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_uppercase());
            let after_first = end - capitals.count().saturating_sub(1);
            bytes[after_first..end].make_ascii_lowercase();
        }
    }
    bytes.into_iter().map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn a_run_of_capitals_keeps_its_plural_or_version() {
        for (text, expected) in [
            ("podIPs", "pod ips"),
            ("IPv4Address", "ipv4 address"),
            ("allowedURLsByHost", "allowed urls by host"),
            ("XMLHttp2Request-id", "xml http2 request id"),
            ("AWSUser", "aws user"),
            ("runAsUser", "run as user"),
            ("HTTPVersion", "http version"),
        ] {
            assert_eq!(words(text).join(" "), expected);
        }
    }

    #[test]
    fn the_brackets_of_a_generic_type_are_no_words() {
        for (text, expected) in [
            ("Page«Map«string,Pet»»", "page map string pet"),
            ("List<Pet>", "list pet"),
            ("<5", "less 5"),
            ("<>", "less greater"),
        ] {
            assert_eq!(words(text).join(" "), expected);
        }
    }

    #[test]
    fn a_long_text_keeps_whole_words_from_both_ends() {
        let path = "get /harbours/{harbour}/piers/{pier}/berths/{berth}/bookings/{booking}/invoices Response 404";
        assert_eq!(
            words(path).join(" "),
            "get harbours harbour piers pier booking invoices response 404"
        );
        assert_eq!(words(&"a".repeat(100)), ["a".repeat(32)]);
    }
}
