//! The interpreter gives the errors of generated code, to the letter.

use schemabind::documents::Syntax;
use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::{Judgement, Validator};
use schemabind_model::load::Disk;

use crate::alphabet;
use crate::generated::GROUPS;

const RANDOM_DOCUMENTS: usize = 200;

fn interpreted(validator: &Validator, text: &str) -> Option<String> {
    let mut refusal = None;
    validator.with_session(|session| {
        session.judge(text.as_bytes(), Syntax::Json, |judgement| {
            if let Judgement::Invalid(error) = judgement {
                refusal = Some(error.to_string());
            }
        });
    });
    refusal
}

#[test]
fn the_interpreter_words_every_error_as_generated_code_does() {
    let mut differences = Vec::new();
    let mut refusals = 0;
    for group in GROUPS {
        let schema = Schema::load(&(group.generator)(), &Disk).unwrap();
        if !schema.has_root() {
            continue;
        }
        let validator = Validator::new(&schema).unwrap();
        let mut rng = fastrand::Rng::with_seed(2);
        let random = (0..RANDOM_DOCUMENTS).map(|_| alphabet::value(&mut rng, 3).to_string());
        for text in group
            .tests
            .iter()
            .map(|test| test.text.to_owned())
            .chain(random)
        {
            let [generated, _] = (group.round_trips)(&text);
            // Only generated code has integer types, whose range a valid number can be past.
            let generated = generated.err().filter(|error| !error.contains("[range"));
            let interpreted = interpreted(&validator, &text);
            refusals += usize::from(generated.is_some());
            if generated != interpreted {
                differences.push(format!(
                    "{}: {text:.200}\n  generated: {generated:?}\n  interpreted: {interpreted:?}",
                    group.name
                ));
                break;
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(refusals > 10_000, "{refusals}");
}
