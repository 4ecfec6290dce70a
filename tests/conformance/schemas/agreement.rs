//! Generated types give the right verdicts and lose nothing.

use crate::alphabet;
use crate::generated::GROUPS;
use crate::group::Test;

const DOCUMENTS: usize = 400;

/// Also prints how many documents of each set come out right.
#[test]
fn every_case_comes_out_right() {
    let mut faults = Vec::new();
    for set in GROUPS.chunk_by(|a, b| a.set == b.set) {
        let before = faults.len();
        for group in set {
            faults.extend(group.tests.iter().filter_map(|test| group.fault(test)));
        }
        let total: usize = set.iter().map(|group| group.tests.len()).sum();
        if total > 0 {
            let right = total - (faults.len() - before);
            println!("{}: {right} of {total}", set[0].set);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(GROUPS.iter().map(|group| group.tests.len()).sum::<usize>() > 300);
}

#[test]
fn random_schemas_agree_with_the_jsonschema_crate() {
    let mut faults = Vec::new();
    let mut verdicts = [0, 0];
    for group in GROUPS.iter().filter(|group| group.set == "random") {
        let judge =
            jsonschema::validator_for(&serde_json::from_str(group.schema).unwrap()).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let fault = (0..DOCUMENTS).find_map(|round| {
            // Every other document is sought among the valid ones, which are rare.
            let mut documents = std::iter::repeat_with(|| alphabet::value(&mut rng, 3)).take(20);
            let document = documents.find(|document| {
                round % 2 == 0 || (document.is_object() && judge.is_valid(document))
            })?;
            let valid = judge.is_valid(&document);
            verdicts[usize::from(valid)] += 1;
            group.fault(&Test {
                text: &document.to_string(),
                valid,
                mentions: &[],
            })
        });
        faults.extend(fault.map(|fault| format!("{fault}\n{}", group.schema)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(verdicts.iter().all(|count| *count > 1000), "{verdicts:?}");
}
