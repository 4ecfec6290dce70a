//! What users need not read: the impls that tie each type to its checks.

use super::checks::Checks;
use super::read::{self, Reader, Reading};
use super::{Emitter, write};
use crate::code::{Code, braced, code};
use crate::shape::model::{Body, Enum, Ty, TypeId};
use schemabind_model::graph::Limits;
use schemabind_model::maps::HashSet;

impl<'a> Emitter<'a> {
    /// The items of the machinery module, but for the rules and the words.
    pub(super) fn machinery(&self, order: &[TypeId], mut checks: Checks<'a>) -> Vec<Code> {
        let ruled = self.rules.by_node.iter();
        let needing =
            ruled.filter(|(_, rules)| rules.summaries.iter().any(|rule| rule.needs_context));
        let needs_context = self.graph.reaching(needing.map(|(id, _)| *id));
        let mut items = vec![
            code!(
                "schemabind::private::generated_by!({});",
                env!("CARGO_PKG_VERSION")
            ),
            code!("use schemabind::private::*;"),
        ];
        let limits: Vec<_> = (0..self.model.modules.len())
            .map(|module| self.limits(module, &mut items))
            .collect();
        let beside_maps = self.parts_beside_maps();
        for &id in order {
            let (declared, path) = (&self.model[id], self.path(id, None));
            let mut reader = Reader {
                emitter: self,
                checks: &mut checks,
            };
            let wire = match &declared.body {
                Body::Text => Code::default(),
                Body::Newtype(inner) => wire(&path, read::newtype(inner), write::newtype(inner)),
                Body::Struct(body) => wire(
                    &path,
                    reader.object(body, declared.home),
                    write::object(body, self.words),
                ),
                Body::Tuple(body) => wire(&path, read::tuple(body), write::tuple(body)),
                Body::Enum(body) => wire(
                    &path,
                    reader.variants(body).into(),
                    write::variants(body, self.words),
                ),
                Body::Part(body) => {
                    items.push(part(&path, body, &mut reader, beside_maps.contains(&id)));
                    continue;
                }
            };
            let check = checks.subject(&declared.subject, declared.home);
            let (limits, context) = (&limits[declared.module], self.context(id, &needs_context));
            items.extend([
                code!(
                    "contract!({}, {}, WORDS, {}, {});",
                    path,
                    check,
                    limits,
                    context
                ),
                wire,
            ]);
        }
        items.extend(checks.finish());
        items
    }

    /// The parts whose struct must tell their members from the undeclared ones.
    fn parts_beside_maps(&self) -> HashSet<TypeId> {
        let parts = self
            .model
            .types
            .iter()
            .filter_map(|declared| match &declared.body {
                Body::Struct(body) if !body.maps.is_empty() => body.part.as_ref(),
                _ => None,
            });
        parts
            .filter_map(|(_, ty)| {
                if let Ty::Declared(id) = ty {
                    Some(*id)
                } else {
                    None
                }
            })
            .collect()
    }

    /// Limits of its own are added to `items` as a constant.
    fn limits(&self, module: usize, items: &mut Vec<Code>) -> Code {
        let own = self.graph.roots.get(module).map(|root| root.limits);
        let Some(limits) = own.filter(|limits| *limits != Limits::default()) else {
            return code!("Limits::DEFAULT");
        };
        let fields = [
            limits
                .max_bytes
                .map(|bytes| code!("max_bytes: {},", bytes))
                .unwrap_or_default(),
            limits
                .max_depth
                .map(|depth| code!("max_depth: {},", depth))
                .unwrap_or_default(),
            code!("regular_file: {},\n..Limits::DEFAULT", limits.regular_file),
        ];
        let name = Code::verbatim(format!(
            "LIMITS_OF_{}",
            self.model.modules[module].to_uppercase()
        ));
        items.push(code!(
            "const {}: Limits = Limits {};",
            name,
            braced(&fields)
        ));
        name
    }

    /// A root has its context even if no rule uses it yet.
    fn context(&self, id: TypeId, needs_context: &[bool]) -> Code {
        let declared = &self.model[id];
        let root = self
            .graph
            .roots
            .get(declared.module)
            .and_then(|root| root.node);
        let uses_it = declared
            .subject
            .all
            .iter()
            .any(|node| needs_context[node.0] || Some(*node) == root);
        let context = self
            .model
            .contexts
            .get(declared.module)
            .copied()
            .flatten()
            .filter(|context| uses_it && *context != id);
        context.map_or_else(|| code!("()"), |context| self.path(context, None))
    }
}

fn wire(path: &Code, Reading { begin, finish }: Reading, write: Vec<Code>) -> Code {
    // Inlined, `begin` writes a value with empty fields straight to where it stays.
    let inline = (!finish.is_empty()).then(|| code!("#[inline]\n"));
    let mut functions = vec![code!(
        "{}fn begin(n: Node) -> Self {}",
        inline,
        braced(&begin)
    )];
    if !finish.is_empty() {
        functions.push(code!("fn finish(&mut self, n: Node) {}", braced(&finish)));
    }
    functions.push(code!(
        "fn write(&self, out: &mut Builder) {}",
        braced(&write)
    ));
    code!("impl Wire for {} {}", path, braced(&functions))
}

fn part(path: &Code, body: &Enum, reader: &mut Reader, is_beside_maps: bool) -> Code {
    let write = write::variants(body, reader.emitter.words);
    let mut functions = vec![
        code!(
            "fn read_part(n: Node) -> Self {{\n{}\n}}",
            reader.variants(body)
        ),
        code!("fn write_part(&self, out: &mut Builder) {}", braced(&write)),
    ];
    if is_beside_maps {
        functions.push(code!(
            "fn holds(&self, v: Node) -> bool {{\n{}\n}}",
            reader.holds(body)
        ));
    }
    code!("impl {} {}", path, braced(&functions))
}
