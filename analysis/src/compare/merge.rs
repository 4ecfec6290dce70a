//! Makes one list of the findings of all questions, which may repeat each other.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::id::digest;
use super::{Direction, Finding, Verdict};

/// One finding for each id in each file, the gravest first.
pub fn merged(mut findings: Vec<Finding>, direction: Direction) -> Vec<Finding> {
    if direction == Direction::Both {
        keep_compatible_in_both(&mut findings);
    }
    findings.sort_by_cached_key(|it| (it.verdict, it.strict_only, it.file.clone(), it.line));
    let mut findings = one_for_each_id(findings);
    drop_compatible_where_broken(&mut findings);
    findings
}

fn is_compatible(finding: &Finding) -> bool {
    finding.verdict == Verdict::Compatible
}

/// A change that is compatible in one direction only is reported by its break in the other.
fn keep_compatible_in_both(findings: &mut Vec<Finding>) {
    let forward: HashSet<_> = findings
        .iter()
        .filter(|it| it.direction == Direction::Forward && is_compatible(it))
        .map(|it| it.id.clone())
        .collect();
    findings.retain(|it| {
        !is_compatible(it) || it.direction == Direction::Backward && forward.contains(&it.id)
    });
    for finding in findings.iter_mut().filter(|it| is_compatible(it)) {
        finding.direction = Direction::Both;
    }
}

/// One keyword may break in several ways. The first finding stands for all, and its fingerprint
/// covers theirs, so that accepting it accepts exactly those.
fn one_for_each_id(findings: Vec<Finding>) -> Vec<Finding> {
    let mut by_id = IndexMap::<_, (Finding, Vec<String>)>::new();
    for finding in findings {
        let fingerprint = finding.fingerprint.clone();
        // An id holds the name of its file without the folder, so two files can share one.
        let entry = by_id.entry((finding.id.clone(), finding.file.clone()));
        let schema = finding.schema.clone();
        let (first, fingerprints) = entry.or_insert((finding, Vec::new()));
        let is_other = schema != first.schema && schema.as_ref() != first.also.last();
        first.also.extend(schema.filter(|_| is_other));
        fingerprints.push(fingerprint);
    }
    let join = |(mut finding, mut fingerprints): (Finding, Vec<String>)| {
        fingerprints.sort_unstable();
        fingerprints.dedup();
        finding.fingerprint = digest(&fingerprints);
        finding
    };
    by_id.into_values().map(join).collect()
}

/// An edit to a shared definition may break one of its users and suit another. The break counts.
fn drop_compatible_where_broken(findings: &mut Vec<Finding>) {
    // A break in a response stands in the old version, whose file may have another name.
    let breaks = findings
        .iter()
        .filter(|it| !is_compatible(it) && it.schema.is_some());
    let file = |finding: &Finding| (!finding.is_in_old).then(|| finding.file.clone());
    let broken: HashSet<_> = breaks.map(|it| (file(it), it.pointer.clone())).collect();
    findings.retain(|it| {
        // These two keywords take their whole property out of a message.
        let marks = ["/readOnly", "/writeOnly"].iter();
        let property = marks
            .filter_map(|mark| it.pointer.strip_suffix(mark))
            .next();
        let is_broken = |file| broken.contains(&(file, property.unwrap_or(&it.pointer).to_owned()));
        !is_compatible(it) || !is_broken(Some(it.file.clone())) && !is_broken(None)
    });
}

/// Those of `unjudged` at whose place `judged` has no finding, and inside which it has no break.
pub fn still_unjudged(mut unjudged: Vec<Finding>, judged: &[Finding]) -> Vec<Finding> {
    let mut places = HashSet::default();
    for finding in judged {
        let pointer = finding.pointer.as_str();
        places.insert((finding.direction, pointer));
        // Only a part that is gone as a whole is judged by the loss of a schema in it.
        if finding.verdict == Verdict::Breaking && finding.is_in_old && finding.schema.is_none() {
            let holders = pointer.match_indices('/').map(|(end, _)| &pointer[..end]);
            places.extend(holders.map(|it| (finding.direction, it)));
        }
    }
    unjudged.retain(|it| !places.contains(&(it.direction, &*it.pointer)));
    unjudged
}
