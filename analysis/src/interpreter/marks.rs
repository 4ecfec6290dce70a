//! `unevaluatedProperties` and `unevaluatedItems`, and the markers that they call.

use schemabind::private::{Evaluated, Node};
use schemabind_model::checks::{Mark, Marker};
use schemabind_model::graph::{Kinds, NodeId};

use super::program::{Compiler, Program, RunMark, RunStep};

impl Compiler<'_> {
    pub(super) fn unevaluated(
        &mut self,
        owner: NodeId,
        kind: Kinds,
        schema: Option<NodeId>,
    ) -> RunStep {
        let at = self.location(owner);
        let marker = self.marker(Some(owner), kind);
        let schema = schema.map(|schema| self.subschema(schema));
        Box::new(move |program, node| {
            let check = |child: Node| match schema {
                Some(schema) => program.check(schema)(child),
                None => child.unexpected("unevaluatedProperties", &[], at),
            };
            node.unevaluated(kind.bits(), program.marker(marker, kind), check)
        })
    }

    pub(super) fn mark(&mut self, mark: Mark, owner: NodeId, kind: Kinds) -> RunMark {
        match mark {
            Mark::Named(names) => {
                let names = self.words(&names);
                Box::new(move |_, node, evaluated| evaluated.named(node, &names))
            }
            Mark::Matching(pattern) => {
                let matcher = self.matcher(pattern);
                let at = self.location(owner);
                Box::new(move |_, node, evaluated| evaluated.matching(node, &matcher, at))
            }
            Mark::First(count) => Box::new(move |_, _, evaluated| evaluated.first(count)),
            Mark::Fitting(schema) => {
                let schema = self.subschema(schema);
                Box::new(move |program, node, evaluated| {
                    evaluated.fitting(node, program.check(schema))
                })
            }
            Mark::By(marker) => self.by(vec![marker], kind),
            Mark::Branches(branches) => {
                let branches: Vec<_> = branches
                    .into_iter()
                    .map(|(branch, marker)| (self.subschema(branch), self.marker(marker, kind)))
                    .collect();
                Box::new(move |program, node, evaluated| {
                    let bound = branches.iter().map(|&(branch, marker)| {
                        (program.check(branch), program.marker(marker, kind))
                    });
                    evaluated.by_branches(node, &bound.collect::<Vec<_>>());
                })
            }
            Mark::If {
                test,
                then,
                otherwise,
            } => {
                let test = self.test(test, owner);
                let then = self.by(then, kind);
                let otherwise = self.by(otherwise, kind);
                Box::new(move |program, node, evaluated| {
                    let arm = if test(program, node) {
                        &then
                    } else {
                        &otherwise
                    };
                    arm(program, node, evaluated);
                })
            }
        }
    }

    fn by(&mut self, markers: Vec<Marker>, kind: Kinds) -> RunMark {
        let markers: Vec<_> = markers
            .into_iter()
            .map(|marker| self.marker(marker, kind))
            .collect();
        Box::new(
            move |program: &Program, node: Node, evaluated: &mut Evaluated| {
                for marker in &markers {
                    evaluated.by(node, program.marker(*marker, kind));
                }
            },
        )
    }
}
