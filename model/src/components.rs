//! Strongly connected components of a directed graph.

/// For each of `count` vertices, the number of its component. An edge never leads to a higher number.
pub fn components(count: usize, edges: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let mut component = vec![UNSET; count];
    // When each vertex was entered, and the earliest open vertex that it is known to reach.
    let mut entered = vec![UNSET; count];
    let mut lowest = vec![UNSET; count];
    // The vertices that have been entered but have no component yet.
    let mut open = Vec::new();
    let mut clock = 0;
    let mut found = 0;
    // Tarjan's algorithm on a stack of its own: a chain of references can be arbitrarily long.
    let mut path: Vec<(usize, Vec<usize>)> = Vec::new();
    for start in 0..count {
        let mut next = Some(start).filter(|start| entered[*start] == UNSET);
        loop {
            if let Some(vertex) = next.take() {
                (entered[vertex], lowest[vertex]) = (clock, clock);
                clock += 1;
                open.push(vertex);
                path.push((vertex, edges(vertex)));
            }
            let Some((vertex, targets)) = path.last_mut() else {
                break;
            };
            let vertex = *vertex;
            match targets.pop() {
                Some(target) if entered[target] == UNSET => next = Some(target),
                Some(target) if component[target] == UNSET => {
                    lowest[vertex] = lowest[vertex].min(entered[target])
                }
                Some(_) => {}
                None => {
                    path.pop();
                    // A vertex that reaches nothing earlier is the first of its component.
                    if lowest[vertex] == entered[vertex] {
                        while let Some(member) =
                            open.pop_if(|member| entered[*member] >= entered[vertex])
                        {
                            component[member] = found;
                        }
                        found += 1;
                    } else if let Some((parent, _)) = path.last() {
                        lowest[*parent] = lowest[*parent].min(lowest[vertex]);
                    }
                }
            }
        }
    }
    component
}

#[cfg(test)]
mod tests {
    use super::components;

    #[test]
    fn cycles_share_a_number_and_targets_come_first() {
        let edges = [vec![1], vec![2], vec![1, 3], vec![], vec![0, 4]];
        assert_eq!(
            components(5, |vertex| edges[vertex].clone()),
            [2, 1, 1, 0, 3]
        );
    }
}
