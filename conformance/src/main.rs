//! Prints each fault, then how many documents of each set come out right.

use std::process::ExitCode;

use schemabind_conformance::GROUPS;

fn main() -> ExitCode {
    let mut figures = Vec::new();
    for groups in GROUPS.chunk_by(|a, b| a.set == b.set) {
        let tests: Vec<_> = groups
            .iter()
            .flat_map(|group| group.tests.iter().map(move |test| (group, test)))
            .collect();
        let faults = tests
            .iter()
            .filter_map(|(group, test)| group.fault(test))
            .inspect(|fault| println!("{fault}"))
            .count();
        figures.extend((!tests.is_empty()).then_some((groups[0].set, faults, tests.len())));
    }
    for (set, faults, total) in &figures {
        println!("{set}: {} of {total}", total - faults);
    }
    ExitCode::from(u8::from(figures.iter().any(|(_, faults, _)| *faults > 0)))
}
