//! The verdicts here are those of Go's `regexp.Compile`.

use schemabind_contracts::re2::compiles;

#[test]
fn valid_patterns_compile() {
    let patterns = r"a|| () (?) (?i)a (?i-s:a) (?P<n>a)(?<n>b) a(?i)* a*(?i)* ^* \b+ a*? a{2}? a{1000} a{0,1000}
        (a{10}){100} ((a{1000}){0}){1000} (a{1000})* a{1000}(b){2} a{ a{,5} a{01} {a} a{1001 ] } \Qa(\E+ \Q( \Q\E
        \_ \- \0 \12 \x41 \x{10FFFF} \x{D800} \a \A\z \pL \p{Lu} \P{^Greek} \p{Any} []a] [^]] [a-] [a-b-c]
        [\d-z] [[:alpha:][:^word:]] [[:a] [\x00-\x{FF}] [\pN] é+";
    for pattern in patterns.split_whitespace().chain([""]) {
        assert_eq!(compiles(pattern), Ok(()), "{pattern}");
    }
}

#[test]
fn invalid_patterns_name_their_fault() {
    let faults = [
        ("look-around", "(?=a) (?!a) (?<=a) (?<!a)"),
        ("back-references", r"(a)\1 \8 [\1]"),
        ("above 1000", "a{1001} a{1001,} a{1,1001} a{99999999999}"),
        ("multiply", "(a{10}){101} (a{2}|b){501} ((a{10})*b){101,}"),
        ("out of order", "a{2,1}"),
        ("nothing to repeat", r"* (+) a|? {2} (?i)* \Q\E*"),
        ("repeat of a repeat", "a** a++ a{2}{3} a*??"),
        ("not closed", "( (a [ [] [^] [a-"),
        ("closes no group", "a)"),
        ("no known kind", "(?x) (?-) (?i-:a) (?>a) (?#a) (?P=n) (?"),
        ("no valid name", "(?P<>a) (?<a-b>a) (?<é>a) (?<a"),
        (
            "escape is unknown",
            r"\Z \C \E \e \u0041 \k<n> \é [\b] [\Qa\E]",
        ),
        ("code point", r"\x4 \x{} \x{110000} \x{+1} \xé"),
        ("backslash", r"a\"),
        ("Unicode class", r"\p \pX \p{Nope} \p{L \p{Script=Greek}"),
        ("POSIX", "[[:nope:]]"),
        ("range", r"[b-a] [a-\d]"),
    ];
    for (fault, patterns) in faults {
        for pattern in patterns.split(' ') {
            let error = compiles(pattern).expect_err(pattern);
            assert!(error.contains(fault), "{pattern}: {error}");
        }
    }
}

#[test]
fn the_place_counts_characters() {
    assert_eq!(
        compiles("éé(?=a)").unwrap_err(),
        "RE2 has no look-around at character 3"
    );
}
