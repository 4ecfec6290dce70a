//! Finds the subschemas that are equal, recursion included.
//!
//! What counts as equal is up to the caller, who gives each item a label and a list of neighbours.
//! Two items are equal if their labels are, and their neighbours one by one.
//!
//! This is partition refinement, as in minimising an automaton: items start in one class if their
//! labels agree, and a class splits while its members have neighbours of different classes.

use std::hash::Hash;

use crate::maps::{HashMap, IndexMap};

/// For each item, the position of the first one that is equal to it. Neighbours are positions too.
pub fn first_equal<L: Hash + Eq>(items: impl IntoIterator<Item = (L, Vec<usize>)>) -> Vec<usize> {
    let mut labels = HashMap::default();
    let mut class = Vec::new();
    let mut edges = Vec::new();
    for (label, neighbours) in items {
        let next = labels.len();
        class.push(*labels.entry(label).or_insert(next));
        edges.push(neighbours);
    }
    refine(&mut class, &edges, labels.len());
    let mut firsts = HashMap::default();
    let first = |(item, class)| *firsts.entry(class).or_insert(item);
    class.into_iter().enumerate().map(first).collect()
}

/// Splits classes until the members of each have children of the same classes.
fn refine(class: &mut [usize], edges: &[Vec<usize>], count: usize) {
    let mut sizes = vec![0; count];
    let mut parents = vec![Vec::new(); class.len()];
    for (node, children) in edges.iter().enumerate() {
        sizes[class[node]] += 1;
        children.iter().for_each(|child| parents[*child].push(node));
    }
    // Only a node with a child that has just moved can differ from the rest of its class.
    let mut stale: Vec<_> = (0..class.len()).collect();
    while !stale.is_empty() {
        let mut groups = IndexMap::<_, Vec<_>>::default();
        for node in stale.drain(..) {
            let children: Vec<_> = edges[node].iter().map(|child| class[*child]).collect();
            groups
                .entry((class[node], children))
                .or_default()
                .push(node);
        }
        // The largest group comes last and keeps its class, so the fewest parents go stale.
        groups.sort_by(|_, one, _, other| one.len().cmp(&other.len()));
        for ((before, _), members) in groups {
            if members.len() < sizes[before] {
                sizes[before] -= members.len();
                for node in &members {
                    class[*node] = sizes.len();
                    stale.extend(&parents[*node]);
                }
                sizes.push(members.len());
            }
        }
        stale.sort_unstable();
        stale.dedup();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_are_equal_unless_a_label_on_them_differs() {
        let items = [('a', 0), ('a', 2), ('a', 1), ('a', 4), ('b', 3)];
        let items = items.map(|(label, next)| (label, vec![next]));
        assert_eq!(first_equal(items), [0, 0, 0, 3, 4]);
    }
}
