//! Random well-typed expressions over `rules/random.schema.json`.
//!
//! In a template, `@B` stands for an expression of the type `B`, and `@x:I` brings in a variable of
//! the type `I` for the rest of the template.

/// For each type, its leaves and its compounds.
const TYPES: [(char, &str, &str); 12] = [
    (
        'B',
        "true; false; self.flag; has(self.count); has(self.note); has(self.child); has(self.scores.a); has(context.limit); \
         self.mode == 'open'; 'locked' != self.mode; self.mode in ['open', 'gone']; self.mode == context.mode; \
         self.note == null; null != self.rank; self.either == self.rank; self.either == self.note; \
         'content-type' in self; has(self.shape.radius); self.shape.kind == 'circle'; self.free == self.child.free; \
         self.rows == context.rows; self.scores == {'a': 1}",
        "(@B && @B); (@B || @B); (@B && @B); (@B || @B); !(@B); (@B ? @B : @B); ((@B) == (@B)); ((@B) < (@B)); \
         (@I < @I); (@I >= @I); (@I == @I); (@I != @I); (@D <= @D); (@D > @D); (@D == @D); (@J <= @D); (@D < @J); (@D >= @J); (@J == @D); [@J, @D].exists(n, n > @D); \
         (@S < @S); (@S >= @S); (@S == @S); (@S != @S); (@T < @T); (@T == @T); (@T >= @T); \
         (self.either == @I); (self.either != @S); (self.free == @S); (self.free == @L); (self.free < @D); \
         (@I in @L); (@S in @W); (@S in @M); (@D in @F); (@L == @L); (@W != @W); (@R == @R); (@M == @M); has(@R.rank); \
         @S.startsWith(@S); @S.endsWith(@S); @S.contains(@S); @S.matches('^[a-c]+$'); @S.matches('(?i)B|é'); \
         @L.all(@x:I, @B); @L.exists(@x:I, @B); @L.exists_one(@x:I, @B); @W.all(@x:S, @B); @F.exists(@x:D, @B); \
         @Q.all(@x:R, @B); @Q.exists(@x:R, @B); @Q.exists_one(@x:R, @B); @M.all(@x:S, @B); @M.exists_one(@x:S, @B); \
         self.scores.all(key, self.scores[key] < @I)",
    ),
    (
        'I',
        "0; 1; 2; -1; 7; 9223372036854775807; -9223372036854775808; self.id; self.id; self.count; self.rank; self.child.id; \
         self.child.child.id; self.scores.a; self.shape.width; context.limit; self.ints[0]; size(self.either)",
        "(@I + @I); (@I - @I); (@I * @I); (@I / @I); (@I % @I); -(@I); (@B ? @I : @I); size(@S); @L.size(); size(@M); size(@Q); \
         int(@D); int(@S); int(@I); int(@T); @L[0 + @I]; @M[@S]; @R.rank; @L.sum(); (self.either + 1)",
    ),
    // Ints that a double holds. The interpreter rounds others to compare them with a double; we do not.
    ('J', "0; 1; self.shape.width % 8", "(@I % 9007199254740992)"),
    (
        'D',
        "0.0; 1.0; -2.5; 0.1; 1e308; self.ratio; self.ratio; self.weight; self.shape.radius; self.doubles[1]",
        "(@D + @D); (@D - @D); (@D * @D); (@D / @D); -(@D); (@B ? @D : @D); double(@I); double(@S); @F[0 + @I]; @F.sumDoubles()",
    ),
    (
        'S',
        r#"''; 'a'; 'ab'; 'é'; '12'; '1.5'; "\"\n"; self.name; self.name; self.note; self['content-type']; self.child.name; self.words[0]"#,
        "(@S + @S); (@S + @S + @S); (@B ? @S : @S); string(@I); string(@D); string(@B); string(self.mode); @W[0 + @I]; @R.name",
    ),
    (
        'T',
        "timestamp(self.start); timestamp(self.end); timestamp('2030-01-01T00:00:00Z')",
        "(@B ? @T : @T)",
    ),
    (
        'L',
        "self.ints; self.ints; [1, 2]; self.child.ints",
        "[@I]; [@I, @I]; (@L + @L); (@B ? @L : @L); @L.filter(@x:I, @B); @L.map(@x:I, @I); @Q.map(@x:R, @B, @I); @W.map(@x:S, @I)",
    ),
    (
        'F',
        "self.doubles; [0.5, 1.0]",
        "[@D, @D]; @L.map(@x:I, @D); @F.filter(@x:D, @B)",
    ),
    (
        'W',
        "self.words; ['a', 'b']",
        "[@S, @S]; (@W + @W); @W.filter(@x:S, @B); @Q.map(@x:R, @S); @W.map(@x:S, @S)",
    ),
    (
        'R',
        "self.rows[0]; context.rows[1]",
        "@Q[0 + @I]; (@B ? @R : @R)",
    ),
    (
        'Q',
        "self.rows; self.rows; context.rows",
        "@Q.filter(@x:R, @B); (@Q + @Q); [@R]",
    ),
    (
        'M',
        "self.scores; self.scores; {'a': 1, 'ab': 2}",
        "{'a': @I}; (@B ? @M : @M)",
    ),
];

pub struct Grammar {
    random: fastrand::Rng,
    /// The type of each variable in scope.
    variables: Vec<char>,
}

impl Grammar {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            variables: Vec::new(),
        }
    }

    pub fn rule(&mut self) -> String {
        let depth = self.random.u8(1..=4);
        self.compound('B', depth)
    }

    fn expression(&mut self, ty: char, depth: u8) -> String {
        let variable = self.random.choice(
            (0..self.variables.len())
                .filter(|x| self.variables[*x] == ty)
                .collect::<Vec<_>>(),
        );
        match variable {
            Some(x) if self.random.bool() => format!("x{x}"),
            _ if depth == 0 || self.random.u8(..4) == 0 => self.pick(templates(ty).0).to_owned(),
            _ => self.compound(ty, depth),
        }
    }

    fn compound(&mut self, ty: char, depth: u8) -> String {
        let outer = self.variables.len();
        let mut parts = self.pick(templates(ty).1).split('@');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let mut rest = part.strip_prefix("x:").unwrap_or(part).chars();
            let ty = rest.next().unwrap();
            if part.starts_with("x:") {
                text += &format!("x{}", self.variables.len());
                self.variables.push(ty);
            } else {
                text += &self.expression(ty, depth - 1);
            }
            text += rest.as_str();
        }
        self.variables.truncate(outer);
        text
    }

    fn pick(&mut self, templates: &'static str) -> &'static str {
        self.random
            .choice(templates.split("; ").collect::<Vec<_>>())
            .unwrap()
    }
}

fn templates(ty: char) -> (&'static str, &'static str) {
    let (_, leaves, compounds) = TYPES.iter().find(|(name, ..)| *name == ty).unwrap();
    (leaves, compounds)
}
