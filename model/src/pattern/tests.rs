//! Holds every matcher against `regress`, an independent ECMA-262 engine.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use schemabind::pattern::LazyDfa;

use super::Pattern;
use super::engine::Engine;
use super::tree::Regex;

const SETS: &[&str] = &[
    "a",
    "a",
    "b",
    "b",
    "c",
    "-",
    "é",
    "😀",
    ".",
    r"\d",
    r"\w",
    r"\W",
    r"\s",
    r"\S",
    r"\n",
    "[ab]",
    "[^a]",
    "[a-c1]",
    "[^]",
    "[]",
    "[ -~]",
    r"[\0-\x1f\x7f-\x9f\u2028]",
    r"[^\s\d]",
    r"\p{Lu}",
    r"\P{L}",
    "[1Acé😀 ]",
    "(?i:[aé])",
    "(?s:.)",
];
const COUNTS: &[&str] = &[
    "*", "*", "+", "+", "?", "*?", "{2}", "{0}", "{0,3}", "{2,}", "{1,20}",
];
const LOOKS: &[&str] = &["^", "$", r"\b", r"\B", "(?m:^)", "(?m:$)"];
const CHARACTERS: &str = "aaabbbc1A-_ \n\réÉ😀\u{85}\u{2028}\u{D7FF}\u{E000}";

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}

fn sequence(rng: &mut Rng, depth: u8) -> String {
    (0..rng.u8(..4)).map(|_| term(rng, depth)).collect()
}

fn term(rng: &mut Rng, depth: u8) -> String {
    let atom = match rng.u8(..if depth == 0 { 16 } else { 22 }) {
        0..15 => pick(rng, SETS),
        15 => return pick(rng, LOOKS),
        16 | 17 => format!("({})", sequence(rng, depth - 1)),
        18 | 19 => format!(
            "(?:{}|{})",
            sequence(rng, depth - 1),
            sequence(rng, depth - 1)
        ),
        _ => {
            return format!(
                "({}{})",
                pick(rng, &["?=", "?!", "?<=", "?<!"]),
                sequence(rng, depth - 1)
            );
        }
    };
    if rng.bool() {
        atom
    } else {
        atom + &pick(rng, COUNTS)
    }
}

fn text(rng: &mut Rng, longest: usize) -> String {
    let all: Vec<char> = CHARACTERS.chars().collect();
    let mut any = || all[rng.usize(..all.len())];
    // One character prevails, so that anchored patterns match too.
    let usual = any();
    let others = [any(), any(), any()];
    let length = rng.usize(..=longest);
    (0..length)
        .map(|_| *others.get(rng.usize(..length.max(4))).unwrap_or(&usual))
        .collect()
}

fn assert_agreement(pattern: &Pattern, texts: impl IntoIterator<Item = String>) {
    let oracle = regress::Regex::with_flags(pattern.source(), "u").unwrap();
    let tree = &pattern.0.tree;
    // Each engine is tried on every pattern that it can take, whatever the plan is.
    let engine = Engine::new(tree.clone());
    let backtracker = Engine::new(Regex::Atomic(Box::new(tree.clone())));
    let lazy_dfa = tree
        .is_regular()
        .then(|| LazyDfa::new(engine.source().leak()));
    for text in texts {
        let expected = Some(oracle.find(&text).is_some());
        assert_eq!(pattern.is_match(&text), expected, "{pattern:?} on {text:?}");
        assert_eq!(
            engine.is_match(&text),
            expected,
            "engine: {pattern:?} on {text:?}"
        );
        if text.len() < 8 {
            assert_eq!(
                backtracker.is_match(&text),
                expected,
                "backtracking: {pattern:?} on {text:?}"
            );
        }
        if let Some(lazy_dfa) = &lazy_dfa {
            assert_eq!(
                lazy_dfa.is_match(&text),
                expected,
                "lazy DFA: {pattern:?} on {text:?}"
            );
        }
    }
}

#[test]
fn random_patterns_agree_with_regress() {
    let mut kinds = HashSet::new();
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let depth = rng.u8(..3);
        let source =
            pick(rng, &["^", "^", ""]) + &sequence(rng, depth) + &pick(rng, &["$", "$", ""]);
        let pattern = Pattern::parse(&source).unwrap();
        kinds.insert(discriminant(pattern.plan()));
        // Nested repeats take the oracle exponential time.
        let longest = if depth == 0 { 40 } else { 5 };
        assert_agreement(
            &pattern,
            (0..40).map(|round| text(rng, if round % 2 == 0 { 4 } else { longest })),
        );
    }
    assert_eq!(kinds.len(), 9, "every kind of plan is tried");
}

#[test]
fn chosen_shapes_agree_with_regress() {
    let sources = [
        "^[ -~]*[!-~][ -~]*$",
        r"^(.)[^\n]*\1$",
        r"^(?:(a)|b)c*\1$",
        r"\1(a\1)(?<n>b*)\k<n>$",
        r"(.)(?i:\1)",
        r"(\w)(?!\1).(?<=\1.)",
        r"^(?:(a)|b)+\1$",
        r"^(a?)*b\1$",
        r"(?<=(a|b)+)\1c",
        r"^(?=(a+?))\1b",
        r"^(?:(a|)c?){2,}?\1$",
        "a[ab]{8}$",
        "a[ab]{20}$",
        r"\Ba[ab]{20}\b",
        r"^[ab]{3}(?:[ab]{2}c?){2}\w*$",
        "^(?:b|(?!aa)a+)$",
    ];
    let rng = &mut Rng::with_seed(1);
    for source in sources {
        assert_agreement(
            &Pattern::parse(source).unwrap(),
            (0..1000).map(|round| text(rng, 3 + round % 40)),
        );
    }
}

#[test]
fn habits_of_other_engines_are_understood() {
    let cases = [
        (r"^\-\_\@\/$", "-_@/", "-_@"),
        (r"^[\w-.]+$", "a-.", "a,"),
        ("^{a}]x{,2}$", "{a}]x{,2}", "{a}]x"),
        ("^a(?i)b$", "aB", "Ab"),
        (r"\A(?P<n>a|b)(?P=n)\z", "bb", "ab"),
        (r"a\Z", "a", "aZ"),
        (r"^\x{e9}\u{1F600}\uD83D\uDE00$", "é😀😀", "é😀"),
        (r"^\cJ\0\101\8[\b]\c$", "\n\0A8\x08\\c", ""),
        (r"^\pL\p-\k$", "ép-k", "1p-k"),
        ("^a*+b(?#note)", "aab", "aa"),
        ("^(?>a|ab)c", "ac", "abc"),
        ("^[[:alpha:]]$", "a]", "b"),
        ("^[a&&b~~c]$", "&", "d"),
        ("^[a&&[^a]]$", "^]", "a"),
        (r"^\p{Alnum}\p{XDigit}\p{Blank}$", "zF\t", "zG\t"),
        (r"^[\p{Graph}\x20]\P{Print}$", " é", "éé"),
        (r"^\p{LD}\p{all}$", "é\n", "-\n"),
        (r"^[\p{Print}&&[^|:/]]+$", "a b", "a:]"),
        (r"^[^\p{Alnum}&&[^e]&&[d-f]]$", "e", "d"),
        (r"^[^\uD800-\uDFFF]$", "\u{D7FF}", ""),
        ("^.{1,2000000000}$", "é", "\n"),
    ];
    assert_verdicts(Pattern::parse, &cases);
}

#[test]
fn re2_has_its_own_meanings() {
    let cases = [
        ("^.$", "\r", "\n"),
        (r"^\s$", "\x0C", "\x0B"),
        (r"^\Q.*\E+$", ".**", "a*"),
        ("^[[:alpha:]][[:^digit:]][]a]$", "ab]", "a1]"),
        ("(?m)^b$", "a\nb\nc", "a\rb"),
        (r"^\p{^Greek}\pN\101\a$", "a1A\x07", "α1A\x07"),
        ("^a(?i)+b{01}$", "aaB{01}", "ab"),
        (r"^[\d-z]$", "-", "a"),
    ];
    assert_verdicts(Pattern::parse_re2, &cases);
    for source in [
        "(?=a)",
        "(?<!a)",
        r"(a)\1",
        "a{1001}",
        "a++",
        r"\u0041",
        r"\Z",
        "[]",
        "[[:nope:]]",
        r"\p{Alnum}",
    ] {
        assert!(Pattern::parse_re2(source).is_err(), "{source}");
    }
}

fn assert_verdicts(parse: fn(&str) -> Result<Pattern, String>, cases: &[(&str, &str, &str)]) {
    for (source, found, missed) in cases {
        let pattern = parse(source).unwrap();
        assert_eq!(
            [pattern.is_match(found), pattern.is_match(missed)],
            [Some(true), Some(false)],
            "{source}"
        );
    }
}

#[test]
fn errors_name_the_cause() {
    let cases = [
        ("a(b", "a group is not closed (at character 3)"),
        ("a)", "closes no group"),
        ("[a", "a class is not closed"),
        ("*.js", "nothing to repeat"),
        ("[z-a]", "out of order"),
        ("a{2,1}", "out of order"),
        ("\\", "ends in a backslash"),
        (r"\p{Nope}", "no Unicode property"),
        (r"(?<a>.)\k<b>", "names no group"),
        (r"\u{FFFFFFFFFF}", "above 10FFFF"),
        ("((a+b){2000}c){2000}", "more than 1000000 parts"),
        (&"(".repeat(100_000), "nested more than 64 deep"),
    ];
    for (source, cause) in cases {
        let error = Pattern::parse(source).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_source_causes_a_panic() {
    let pieces: Vec<&str> = r"( ) ) (? (?< (?<= (?! > [ [^ ] { } {2 , - \ \ k< u x p c Q E 1 0 a é | * + ? ^ $ : i \uD800".split(' ').collect();
    let rng = &mut Rng::with_seed(2);
    for _ in 0..10_000 {
        let source: String = (0..rng.u8(..9)).map(|_| pick(rng, &pieces)).collect();
        for pattern in [Pattern::parse(&source), Pattern::parse_re2(&source)]
            .into_iter()
            .flatten()
        {
            assert!(pattern.is_match("aé1").is_some(), "{source}");
        }
    }
}

#[test]
fn needless_patterns_are_recognised() {
    for (source, needless) in [
        ("", true),
        (".*", true),
        ("^.*", true),
        (r"^[\s\S]*$", true),
        ("^$|[^]", true),
        ("^.*$", false),
        (".+", false),
    ] {
        assert_eq!(
            Pattern::parse(source).unwrap().matches_everything(),
            needless,
            "{source}"
        );
    }
}

#[test]
fn look_around_never_gives_up() {
    let verdict = |source, text: String| Pattern::parse(source).unwrap().is_match(&text);
    let long = "a".repeat(20_000);
    assert_eq!(verdict("^(?!b)(a+)+b(?<!c)$", long.clone()), Some(false));
    assert_eq!(verdict("(?=.*x)a", long.clone()), Some(false));
    assert_eq!(verdict("(?=.*a)(?=.*1)", format!("{long}\na1")), Some(true));
    assert_eq!(verdict("(?<=b.*)a$", long.clone()), Some(false));
    assert_eq!(verdict(r"^((?!\.\.).)*$", "a.".repeat(20_000)), Some(true));
    assert_eq!(verdict(r"^(([a-z]+)(?!-)\s?)*$", long + "!"), Some(false));
}

#[test]
fn the_steps_of_backtracking_grow_with_the_text() {
    let verdict = |source, text: String| Pattern::parse(source).unwrap().is_match(&text);
    assert_eq!(verdict(r"^(a+)+\1b", "a".repeat(20)), None);
    assert_eq!(
        verdict(r"^(').*\1$", format!("'{}'", "a".repeat(1_100_000))),
        Some(true)
    );
}
