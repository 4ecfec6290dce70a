//! The wording of a failed `not`.

use crate::Value;

use crate::graph::{Graph, Node, NodeId};

/// A longer list of values makes no helpful message.
const LONGEST_LIST: usize = 200;

/// What the subschema of a `not` asks for, to follow "must not".
pub(super) fn describe(graph: &Graph, id: NodeId) -> String {
    describe_sole_keyword(graph, &graph[id])
        .unwrap_or_else(|| "fit the schema under `not`".to_owned())
}

fn describe_sole_keyword(graph: &Graph, node: &Node) -> Option<String> {
    let written = node.source.entries().map(|(keyword, _)| keyword);
    let is_prose = |keyword: &&str| matches!(*keyword, "title" | "description" | "$comment");
    let keywords: Vec<_> = written.filter(|keyword| !is_prose(keyword)).collect();
    Some(match keywords[..] {
        [] => "be here".to_owned(),
        ["pattern"] => format!("match the pattern {}", graph[node.pattern?].source()),
        ["const" | "enum"] => format!("be {}", list(node.listed_values()?, " or ")?),
        ["type"] => format!("be of type {}", node.kinds.names().join(" or ")),
        ["required"] => {
            let names: Vec<_> = node.required.iter().map(Value::from).collect();
            format!("have {}", list(&names, " together with ")?)
        }
        _ => return None,
    })
}

/// The values as JSON with `joint` between them, unless there are none or too many.
fn list(values: &[Value], joint: &str) -> Option<String> {
    let texts: Vec<_> = values.iter().map(Value::to_string).collect();
    Some(texts.join(joint)).filter(|list| (1..=LONGEST_LIST).contains(&list.len()))
}
