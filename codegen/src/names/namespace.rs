//! Gives each thing a name of its own.

use schemabind_model::maps::{HashMap, HashSet, IndexMap};

/// How far a text is from a plain name: its symbols, then its capitals.
pub(crate) type Rank = (usize, usize);

/// Among texts that give the same name, the lowest rank keeps it, wherever it stands in the schema.
pub(crate) fn rank(text: &str) -> Rank {
    (
        text.chars().filter(|c| !c.is_ascii_alphanumeric()).count(),
        text.chars().filter(|c| c.is_uppercase()).count(),
    )
}

/// The names that are taken in one namespace.
#[derive(Default)]
pub(crate) struct Namespace {
    taken: HashSet<String>,
    /// For each name that was numbered, the last number that it got.
    last_number: HashMap<String, usize>,
}

impl Namespace {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// Takes `name` if it is free.
    pub fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// Takes the first free one of `names`, or else the first with a number.
    pub fn claim(&mut self, names: &[String]) -> String {
        if let Some(free) = names.iter().find(|name| self.take(name)) {
            return free.clone();
        }
        let stem = names.first().map_or("", |name| name.trim_end_matches('_'));
        // `Item2`, but `item_2` and `V1_2`.
        let apart = stem.starts_with(|c: char| !c.is_ascii_uppercase())
            || stem.ends_with(|c: char| c.is_ascii_digit());
        let number = self.last_number.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}{}{number}", if apart { "_" } else { "" });
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    /// A name for each claim, which is a priority (the lowest wins) and its candidates, best first.
    ///
    /// All first candidates are given out before any second one, so that a clash renames no
    /// bystander. Claims that tie for a name all move on, so that their order does not matter.
    pub fn claim_all<P: Ord>(&mut self, claims: &[(P, Vec<String>)]) -> Vec<String> {
        let mut names = vec![None; claims.len()];
        let mut pending: Vec<_> = (0..claims.len()).collect();
        pending.sort_by_key(|claim| &claims[*claim].0);
        let mut tied = HashSet::default();
        for round in 0.. {
            let mut rivals: IndexMap<&String, Vec<usize>> = IndexMap::default();
            for &claim in &pending {
                if let Some(name) = claims[claim].1.get(round) {
                    rivals.entry(name).or_default().push(claim);
                }
            }
            if rivals.is_empty() {
                break;
            }
            for (name, rivals) in rivals {
                if matches!(rivals[..], [first, second, ..] if claims[first].0 == claims[second].0)
                {
                    tied.insert(name);
                }
                if !tied.contains(name) && self.take(name) {
                    names[rivals[0]] = Some(name.clone());
                }
            }
            pending.retain(|claim| names[*claim].is_none());
        }
        // Nothing tells the rest apart, so their order decides after all.
        for claim in pending {
            names[claim] = Some(self.claim(&claims[claim].1));
        }
        names.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Namespace;

    fn names(claims: &[(u8, &str)]) -> Vec<String> {
        let candidates = |text: &str| text.split(' ').map(str::to_owned).collect();
        let claims: Vec<_> = claims
            .iter()
            .map(|(depth, text)| (depth, candidates(text)))
            .collect();
        Namespace::default().claim_all(&claims)
    }

    #[test]
    fn the_lowest_keeps_a_name_and_a_tie_goes_to_nobody() {
        assert_eq!(names(&[(2, "A BA"), (1, "A CA")]), ["BA", "A"]);
        assert_eq!(
            names(&[(1, "A BA"), (1, "A CA"), (2, "A DA")]),
            ["BA", "CA", "DA"]
        );
        assert_eq!(names(&[(1, "A"), (1, "A")]), ["A", "A2"]);
    }
}
