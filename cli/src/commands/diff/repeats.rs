//! Shows a change once, however many operations, versions of a CRD or projects it concerns.
//!
//! Each repeat keeps its own id, since files of accepted findings hold those.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use schemabind_analysis::{Axis, Finding, Verdict};

use super::results::Weighed;

/// What a finding has in common with its repeats.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    kind: (Axis, Verdict, String),
    file: PathBuf,
    pointer: String,
    message: String,
}

impl Change {
    pub fn of(finding: &Finding) -> Self {
        let file = Path::new(&finding.file);
        Self {
            kind: (finding.axis, finding.verdict, finding.direction.to_string()),
            // Two projects reach one file by different paths.
            file: dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned()),
            pointer: without_version(&finding.pointer),
            message: finding.message.clone(),
        }
    }
}

/// The same place in every version of a CRD has the same result.
fn without_version(pointer: &str) -> String {
    let Some((definition, version)) = pointer.split_once("/spec/versions/") else {
        return pointer.to_owned();
    };
    let inside = version.split_once('/').map_or("", |(_, inside)| inside);
    format!("{definition}/spec/versions/*/{inside}")
}

/// Folds each finding into the first of the same change and weight.
pub fn folded(findings: Vec<Weighed>) -> Vec<Weighed> {
    let mut positions = BTreeMap::new();
    let mut firsts: Vec<Weighed> = Vec::new();
    for weighed in findings {
        let key = (Change::of(&weighed.finding), weighed.weight.clone());
        let position = *positions.entry(key).or_insert(firsts.len());
        let Some(first) = firsts.get_mut(position) else {
            firsts.push(weighed);
            continue;
        };
        let Finding {
            id, schema, also, ..
        } = weighed.finding;
        first.finding.also.extend(schema.into_iter().chain(also));
        first.repeats.extend((id != first.finding.id).then_some(id));
    }
    for Weighed { finding, .. } in &mut firsts {
        let mut seen = BTreeSet::from_iter(finding.schema.clone());
        finding.also.retain(|it| seen.insert(it.clone()));
    }
    firsts
}
