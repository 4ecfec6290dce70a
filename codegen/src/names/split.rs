//! Finds the words in a name.

/// Calls `take` with each word of `text`, as the crate heck splits ASCII: `XMLHttp2Request-id` has
/// the words `XML`, `Http2`, `Request` and `id`. Unoptimised, heck took a fifth of all generation.
pub(super) fn each_word(text: &str, take: &mut dyn FnMut(&str)) {
    let (mut rest, mut start, mut at) = (text.as_bytes(), 0, 0);
    // The last letter of the word so far.
    let mut last = 0;
    while let [byte, after @ ..] = rest {
        let is_separator = !byte.is_ascii_alphanumeric();
        let starts_word = matches!(
            (last, rest),
            (b'a'..=b'z', [b'A'..=b'Z', ..]) | (b'A'..=b'Z', [b'A'..=b'Z', b'a'..=b'z', ..])
        );
        if is_separator || starts_word {
            if start < at {
                take(&text[start..at]);
            }
            (start, last) = (at + usize::from(is_separator), 0);
        }
        if byte.is_ascii_alphabetic() {
            last = *byte;
        }
        (rest, at) = (after, at + 1);
    }
    if start < at {
        take(&text[start..]);
    }
}

#[cfg(test)]
mod tests {
    use heck::ToSnakeCase;

    #[test]
    fn it_splits_as_heck_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let text: String = (0..rng.u8(..9))
                .filter_map(|_| rng.choice(['a', 'b', 'A', 'B', '1', '_', ' ']))
                .collect();
            let mut words = Vec::new();
            super::each_word(&text, &mut |word| words.push(word.to_lowercase()));
            assert_eq!(words.join("_"), text.to_snake_case(), "{text}");
        }
    }
}
