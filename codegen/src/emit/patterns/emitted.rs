/// `^.*`
fn anything(_: &str) -> Option<bool> {
    Some(true)
}

/// `^$`
fn empty(text: &str) -> Option<bool> {
    Some(matches!(text, ""))
}

/// `^x-.*`
fn prefix(text: &str) -> Option<bool> {
    Some(text.starts_with("x-"))
}

/// `\.ya?ml$`
fn suffixes(text: &str) -> Option<bool> {
    Some(text.ends_with(".yaml") || text.ends_with(".yml"))
}

/// `a/b`
fn infix(text: &str) -> Option<bool> {
    Some(text.contains("a/b"))
}

/// `^(lf|crlf)$`
fn words(text: &str) -> Option<bool> {
    Some(matches!(text, "crlf" | "lf"))
}

/// `[\x00-\x1f\u2028]`
fn class(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static CLASS_0: Class = Class {
        alphabet: Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            b"\0 (\x01\0 )\0",
        ),
        first_bytes: [(0, 31), (226, 226), (255, 255), (255, 255)],
    };
    Some(CLASS_0.is_match(text))
}

/// `^[ -~]*[!-~][ -~]*$`
fn prose(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static CLASS_0: Class = Class {
        alphabet: Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0",
            b"",
        ),
        first_bytes: [(33, 126), (255, 255), (255, 255), (255, 255)],
    };
    static CLASS_1: Class = Class {
        alphabet: Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01",
            b"\0\0\x80\x01",
        ),
        first_bytes: [(0, 31), (127, 127), (194, 244), (255, 255)],
    };
    Some(CLASS_0.is_match(text) && !CLASS_1.is_match(text))
}

/// `^[a-z]\S{1,3}\d$`
fn run(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static RUN_0: Run = Run {
        alphabet: Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x01\x01\x01\x01\x01",
            b"\0\0\x80\x01\0\0\xA0\0\0\0\xA1\x01\0\x16\x80\0\0\x16\x81\x01\0 \0\0\0 \x0B\x01\0 (\0\0 *\x01\0 /\0\0 0\x01\0 _\0\0 `\x01\x000\0\0\x000\x01\x01\0\xFE\xFF\0\0\xFF\0\x01",
        ),
        head: TableBytes::Borrowed(b"\x02"),
        body: 1,
        tail: TableBytes::Borrowed(b"\x04"),
        min: 1,
        max: Some(3),
    };
    Some(RUN_0.is_match(text))
}

/// `^\d+(\.\d+)*$`
fn automaton(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static DFA_0: Dfa = Dfa {
        alphabet: Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            b"",
        ),
        accepts: TableBytes::Borrowed(b"\0\x01\0\x01\0\x01"),
        low: TableBytes::Borrowed(
            b"\0\x01\0\0\0\0\0\x01\0\x04\0\x04\0\x01\x03\x03\x05\x05",
        ),
        high: TableBytes::Borrowed(b""),
    };
    Some(DFA_0.is_match(text))
}

/// `^(?!tmp-|x-)[a-z-]+(?<!-)$`
#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]
fn conjunction(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static RUN_0: Run = Run {
        alphabet: Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0",
            b"",
        ),
        head: TableBytes::Borrowed(b""),
        body: 1,
        tail: TableBytes::Borrowed(b""),
        min: 1,
        max: None,
    };
    Some(
        !(text.starts_with("tmp-") || text.starts_with("x-")) && !text.ends_with("-")
            && RUN_0.is_match(text),
    )
}

/// `^(?:(?!a).|a(?=b)b)$`
#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]
fn disjunction(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static RUN_0: Run = Run {
        alphabet: Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\x01\x01\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01",
            b"\0\0\x80\x01\0 (\0\0 *\x01",
        ),
        head: TableBytes::Borrowed(b""),
        body: 1,
        tail: TableBytes::Borrowed(b""),
        min: 1,
        max: Some(1),
    };
    static NFA_1: Nfa = Nfa {
        start: 7,
        states: &[
            State::Match,
            State::Look {
                look: Look::End,
                next: 0u32,
            },
            State::Consume {
                set: 0u32,
                next: 1u32,
            },
            State::Match,
            State::Consume {
                set: 0u32,
                next: 3u32,
            },
            State::Around {
                body: 4u32,
                backward: true,
                negated: false,
                next: 2u32,
            },
            State::Consume {
                set: 1u32,
                next: 5u32,
            },
            State::Look {
                look: Look::Start,
                next: 6u32,
            },
        ],
        sets: &[&[98, 99], &[97, 98]],
    };
    Some(!text.starts_with("a") && RUN_0.is_match(text) || NFA_1.simulate(text))
}

/// `a[ab]{16}$`
fn linear(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static LAZYDFA_0: LazyDfa = LazyDfa::new("a(?:[a-b]){16,16}$");
    LAZYDFA_0.is_match(text)
}

/// `^(["'])[^"']*\1$`
fn backtracker(text: &str) -> Option<bool> {
    use schemabind::pattern::*;
    static NFA_0: Nfa = Nfa {
        start: 8,
        states: &[
            State::Match,
            State::Look {
                look: Look::End,
                next: 0u32,
            },
            State::Reference {
                slot: 0u32,
                ignore_case: false,
                next: 1u32,
            },
            State::Fork {
                first: 4u32,
                second: 2u32,
            },
            State::Consume {
                set: 0u32,
                next: 3u32,
            },
            State::Save {
                slot: 1u32,
                next: 3u32,
            },
            State::Consume {
                set: 1u32,
                next: 5u32,
            },
            State::Save {
                slot: 0u32,
                next: 6u32,
            },
            State::Look {
                look: Look::Start,
                next: 7u32,
            },
        ],
        sets: &[&[0, 34, 35, 39, 40, 1114112], &[34, 35, 39, 40]],
    };
    NFA_0.backtrack(text)
}
