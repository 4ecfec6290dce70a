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
    static CLASS_0: schemabind::pattern::Class = schemabind::pattern::Class {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            b"\0 (\x01\0 )\0",
        ),
        first_bytes: [(0, 31), (226, 226), (255, 255), (255, 255)],
    };
    Some(CLASS_0.is_match(text))
}

/// `^[ -~]*[!-~][ -~]*$`
fn prose(text: &str) -> Option<bool> {
    static CLASS_0: schemabind::pattern::Class = schemabind::pattern::Class {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0",
            b"",
        ),
        first_bytes: [(33, 126), (255, 255), (255, 255), (255, 255)],
    };
    static CLASS_1: schemabind::pattern::Class = schemabind::pattern::Class {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01",
            b"\0\0\x80\x01",
        ),
        first_bytes: [(0, 31), (127, 127), (194, 244), (255, 255)],
    };
    Some(CLASS_0.is_match(text) && !CLASS_1.is_match(text))
}

/// `^[a-z]\S{1,3}\d$`
fn run(text: &str) -> Option<bool> {
    static RUN_0: schemabind::pattern::Run = schemabind::pattern::Run {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x01\x01\x01\x01\x01",
            b"\0\0\x80\x01\0\0\xA0\0\0\0\xA1\x01\0\x16\x80\0\0\x16\x81\x01\0 \0\0\0 \x0B\x01\0 (\0\0 *\x01\0 /\0\0 0\x01\0 _\0\0 `\x01\x000\0\0\x000\x01\x01\0\xFE\xFF\0\0\xFF\0\x01",
        ),
        head: b"\x02",
        body: 1,
        tail: b"\x04",
        min: 1,
        max: Some(3),
    };
    Some(RUN_0.is_match(text))
}

/// `^\d+(\.\d+)*$`
fn automaton(text: &str) -> Option<bool> {
    static DFA_0: schemabind::pattern::Dfa = schemabind::pattern::Dfa {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            b"",
        ),
        accepts: b"\0\x01\0\x01\0\x01",
        low: b"\0\x01\0\0\0\0\0\x01\0\x04\0\x04\0\x01\x03\x03\x05\x05",
        high: b"",
    };
    Some(DFA_0.is_match(text))
}

/// `^(?!tmp-|x-)[a-z-]+(?<!-)$`
#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]
fn conjunction(text: &str) -> Option<bool> {
    static RUN_0: schemabind::pattern::Run = schemabind::pattern::Run {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\0\0\0\0",
            b"",
        ),
        head: b"",
        body: 1,
        tail: b"",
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
    static RUN_0: schemabind::pattern::Run = schemabind::pattern::Run {
        alphabet: schemabind::pattern::Alphabet::new(
            b"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\0\x01\x01\0\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01",
            b"\0\0\x80\x01\0 (\0\0 *\x01",
        ),
        head: b"",
        body: 1,
        tail: b"",
        min: 1,
        max: Some(1),
    };
    static BACKTRACKER_1: schemabind::pattern::Backtracker = schemabind::pattern::Backtracker::new(
        "^a(?=b)b$",
        1000000,
    );
    Some(!text.starts_with("a") && RUN_0.is_match(text) || BACKTRACKER_1.is_match(text)?)
}

/// `a[ab]{16}$`
fn linear(text: &str) -> Option<bool> {
    static LINEAR_0: schemabind::pattern::Linear = schemabind::pattern::Linear::new(
        "a(?:[a-b]){16,16}$",
    );
    LINEAR_0.is_match(text)
}

/// `^(["'])[^"']*\1$`
fn backtracker(text: &str) -> Option<bool> {
    static BACKTRACKER_0: schemabind::pattern::Backtracker = schemabind::pattern::Backtracker::new(
        "^([\\x{22}\\x{27}])(?:[\\x{0}-\\x{21}\\x{23}-\\x{26}\\x{28}-\\x{10FFFF}](?![^\\x00-\\x{10FFFF}])){0,}(?(1)(?:\\1))$",
        1000000,
    );
    BACKTRACKER_0.is_match(text)
}
