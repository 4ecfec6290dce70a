//! Compiles the code emitted for one pattern of each kind, and runs it.
//!
//! `UPDATE_EXPECT=1 cargo test -p schemabind-codegen patterns` rewrites `emitted.rs`.

use schemabind_model::pattern::Pattern;

use crate::emit::print::formatted;
use crate::names::ident;

include!("emitted.rs");

struct Case {
    name: &'static str,
    function: fn(&str) -> Option<bool>,
    source: &'static str,
    found: &'static str,
    missed: Option<&'static str>,
}

macro_rules! cases {
    ($($name:ident: $source:literal, $found:literal $(, $missed:literal)?;)*) => {
        [$(Case {
            name: stringify!($name),
            function: $name,
            source: $source,
            found: $found,
            missed: [$($missed)?].first().copied(),
        }),*]
    };
}

fn cases() -> impl IntoIterator<Item = Case> {
    cases! {
        anything: "^.*", "\n";
        empty: "^$", "", "a";
        prefix: "^x-.*", "x-a", "ax-";
        suffixes: r"\.ya?ml$", "a.yml", "a.yml\n";
        infix: "a/b", "-a/b-", "ab";
        words: "^(lf|crlf)$", "lf", "clf";
        class: r"[\x00-\x1f\u2028]", "a long line that ends in \u{2028}", "a long line — with a dash";
        prose: "^[ -~]*[!-~][ -~]*$", " a ", "  ";
        run: r"^[a-z]\S{1,3}\d$", "aéé1", "a1";
        automaton: r"^\d+(\.\d+)*$", "1.20", "1.";
        conjunction: "^(?!tmp-|x-)[a-z-]+(?<!-)$", "a-b", "tmp-b";
        disjunction: r"^(?:(?!a).|a(?=b)b)$", "ab", "a";
        linear: "a[ab]{16}$", "babbbbbbbbbbbbbbbb", "abbbbbbbbbbbbbbbbb";
        backtracker: r#"^(["'])[^"']*\1$"#, "'a'", "'a\"";
    }
}

#[test]
fn emitted_functions_give_the_right_verdicts() {
    for case in cases() {
        assert_eq!((case.function)(case.found), Some(true), "{}", case.name);
        if let Some(missed) = case.missed {
            assert_eq!((case.function)(missed), Some(false), "{}", case.name);
        }
    }
}

#[test]
fn the_compiled_functions_are_current() {
    let emit = |case: Case| {
        let pattern = Pattern::parse(case.source).unwrap();
        super::function(&pattern, &ident(case.name))
    };
    let functions = formatted(cases().into_iter().map(emit)).unwrap();
    expect_test::expect_file!["emitted.rs"].assert_eq(&functions);
}
