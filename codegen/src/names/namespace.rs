//! Gives each thing a name of its own.

use schemabind_model::maps::{HashMap, HashSet};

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
    next_number: HashMap<String, usize>,
}

impl Namespace {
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
        let apart = stem.starts_with(|c: char| !c.is_ascii_uppercase())
            || stem.ends_with(|c: char| c.is_ascii_digit());
        let number = self.next_number.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}{}{number}", if apart { "_" } else { "" });
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    /// A name for each of `wishes`. All first choices go before any second, so that one clash renames no bystander.
    pub fn claim_all<R: Ord>(&mut self, wishes: &[(R, Vec<String>)]) -> Vec<String> {
        let mut order: Vec<_> = (0..wishes.len()).collect();
        order.sort_by_key(|position| &wishes[*position].0);
        let mut names = vec![String::new(); wishes.len()];
        order.retain(|position| {
            let first = wishes[*position].1.first().filter(|name| self.take(name));
            first.map(|name| names[*position] = name.clone()).is_none()
        });
        for position in order {
            names[position] = self.claim(&wishes[position].1);
        }
        names
    }
}
