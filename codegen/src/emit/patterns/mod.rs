//! Writes a plan as a function.

#[cfg(test)]
mod tests;

use schemabind_model::pattern::{Alphabet, Engine, Plan, Run, STEPS, first_bytes};

use crate::code::{Code, Condition, braced, chain, code, list};

pub(crate) fn function(plan: &Plan, name: &Code) -> Code {
    let mut body = Body::default();
    let verdict = match plan {
        Plan::Engine(engine) => body.engine(engine),
        _ => code!("Some({})", body.condition(plan)),
    };
    let text = if body.reads_text {
        code!("text")
    } else {
        code!("_")
    };
    let allow = is_compound(plan).then(|| {
        code!(
            "#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]\n"
        )
    });
    body.statements.push(verdict);
    code!(
        "{}fn {}({}: &str) -> Option<bool> {}",
        allow,
        name,
        text,
        braced(&body.statements)
    )
}

/// Whether the condition follows the logic of the pattern, which may be redundant.
fn is_compound(plan: &Plan) -> bool {
    let is_table = |plan: &Plan| matches!(plan, Plan::Class(_) | Plan::Run(_) | Plan::Dfa(_));
    match plan {
        Plan::Not(plan) => !is_table(plan),
        Plan::All(plans) | Plan::Any(plans) => plans
            .iter()
            .any(|plan| !is_table(plan) && (!matches!(plan, Plan::Not(_)) || is_compound(plan))),
        _ => false,
    }
}

#[derive(Default)]
struct Body {
    statements: Vec<Code>,
    reads_text: bool,
}

impl Body {
    fn condition(&mut self, plan: &Plan) -> Condition {
        match plan {
            Plan::Always => code!("true").into(),
            Plan::Literals {
                texts,
                at_start,
                at_end,
            } => self.literals(texts, *at_start, *at_end),
            Plan::Class(set) => {
                let ranges = first_bytes(set).map(|(low, high)| code!("({}, {})", low, high));
                self.table(
                    "Class",
                    &Alphabet::of_bits(&[set]),
                    code!("first_bytes: [{}],", list(&ranges)),
                )
            }
            Plan::Run(run) => self.run(run),
            Plan::Dfa(dfa) => {
                let [accepts, low, high] = dfa.tables();
                self.table(
                    "Dfa",
                    &dfa.alphabet,
                    code!("accepts: {},\nlow: {},\nhigh: {},", accepts, low, high),
                )
            }
            Plan::Engine(engine) => code!("{}?", self.engine(engine)).into(),
            Plan::Not(plan) => self.condition(plan).negated(),
            Plan::All(plans) => {
                Condition::all(plans.iter().map(|plan| self.condition(plan)).collect())
            }
            Plan::Any(plans) => {
                Condition::any(plans.iter().map(|plan| self.condition(plan)).collect())
            }
        }
    }

    fn literals(&mut self, texts: &[String], at_start: bool, at_end: bool) -> Condition {
        self.reads_text = true;
        let method = match (at_start, at_end) {
            (true, true) => {
                let texts: Vec<_> = texts.iter().map(|text| code!("{}", text)).collect();
                return code!("matches!(text, {})", chain(&texts, "|")).into();
            }
            (true, false) => code!("starts_with"),
            (false, true) => code!("ends_with"),
            (false, false) => code!("contains"),
        };
        Condition::any(
            texts
                .iter()
                .map(|text| code!("text.{}({})", method, text).into())
                .collect(),
        )
    }

    fn run(&mut self, run: &Run) -> Condition {
        let max = run
            .max
            .map_or_else(|| code!("None"), |max| code!("Some({})", max));
        let fields = code!(
            "head: {},\nbody: {},\ntail: {},\nmin: {},\nmax: {},",
            run.head,
            run.body,
            run.tail,
            run.min,
            max
        );
        self.table("Run", &run.alphabet, fields)
    }

    fn table(&mut self, kind: &str, alphabet: &Alphabet, fields: Code) -> Condition {
        let (ascii, wide) = (alphabet.ascii().to_vec(), alphabet.wide());
        let alphabet = code!(
            "alphabet: schemabind::pattern::Alphabet::new(\n{},\n{},\n),",
            ascii,
            wide
        );
        self.matcher(kind, code!(" {}", braced(&[alphabet, fields])))
            .into()
    }

    fn engine(&mut self, engine: &Engine) -> Code {
        match engine.backtracks {
            true => self.matcher("Backtracker", code!("::new({}, {})", engine.source, STEPS)),
            false => self.matcher("Linear", code!("::new({})", engine.source)),
        }
    }

    /// Declares a static of the runtime's type `kind`, and gives the call that asks it.
    fn matcher(&mut self, kind: &str, constructor: Code) -> Code {
        let name = Code::verbatim(format!("{}_{}", kind.to_uppercase(), self.statements.len()));
        let path = Code::verbatim(format!("schemabind::pattern::{kind}"));
        self.statements
            .push(code!("static {name}: {path} = {path}{constructor};"; name, path, constructor));
        self.reads_text = true;
        code!("{}.is_match(text)", name)
    }
}
