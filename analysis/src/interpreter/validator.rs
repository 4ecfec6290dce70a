//! Judges the documents of files as `schemabind validate` does.

use std::collections::BTreeSet;

use schemabind::documents::{Record, Syntax, each_document, with_record};
use schemabind::private::{Binding, Limits, Node, RuleInput};
use schemabind::rules::Phase;
use schemabind::{Error, Value, Violation};
use schemabind_model::checks::Secrets;
use schemabind_model::graph::NodeId;
use schemabind_model::rules::Rule;

use super::Interpreter;
use super::manifests::{Definition, Definitions, Identity, Match, member, opened};
use crate::{Schema, on_large_stack};

/// A schema, with the other documents that its rules may look at.
pub struct Validator {
    interpreter: Interpreter,
    /// The entry for every document that `definitions` has none for.
    entry: NodeId,
    definitions: Option<Definitions>,
    context_entry: Option<NodeId>,
    context: Option<Value>,
    /// The documents that are being replaced. Only manifests have identities.
    old: foldhash::HashMap<Option<Identity>, Value>,
    /// Every rule that a document can meet.
    rules: Vec<std::sync::Arc<Rule>>,
    has_warnings: bool,
    has_secrets: bool,
}

/// Why a rule does not run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Skipped {
    /// It calls a Rust function.
    Function,
    /// It needs a context, and there is none.
    NeedsContext,
    /// It needs the old document, and there is none.
    NeedsOld,
}

/// What a [`Session`] says of one document.
pub enum Judgement {
    /// It is valid, with these breaches of the rules whose severity is `warning`.
    Valid(Vec<Violation>),
    /// It is invalid, or is not well-formed.
    Invalid(Error),
    /// It is a manifest of a kind that has no definition, such as `apps/v1 Deployment`.
    OtherKind(String),
}

impl Validator {
    /// A validator for the root of `schema`, or for all resources that it defines.
    ///
    /// # Errors
    ///
    /// The schema has no such root, or is past a limit.
    pub fn new(schema: &Schema) -> Result<Self, String> {
        let graph = &*schema.graph;
        let definitions = Definitions::of(schema);
        if definitions.is_none() && schema.modules.len() > 1 {
            return Err("there are several schemas here, so name the file of one".to_owned());
        }
        let first = schema
            .entry()
            .ok_or("there is no schema to validate against")?;
        let mut entries = definitions
            .as_ref()
            .map_or_else(|| vec![first.node], Definitions::nodes);
        let reached = graph.reachable(entries.iter().copied());
        let rules: Vec<_> = graph
            .ids()
            .filter(|id| reached[id.0])
            .flat_map(|id| graph[id].rules.clone())
            .collect();
        let secrets = Secrets::new(graph);
        let has_secrets = entries.iter().any(|id| secrets.entry(*id).is_some());
        let context_entry = schema.context(first).map(|context| context.node);
        entries.extend(context_entry);
        Ok(Self {
            interpreter: on_large_stack(|| Interpreter::new(graph, &entries))?,
            entry: entries[0],
            definitions,
            context_entry,
            context: None,
            old: Default::default(),
            has_warnings: rules.iter().any(|rule| rule.is_warning),
            has_secrets,
            rules,
        })
    }

    /// Gives the rules their context.
    ///
    /// # Errors
    ///
    /// The schema has no context, or `context` does not fit it.
    pub fn set_context(&mut self, context: Value) -> Result<(), String> {
        let entry = self.context_entry.ok_or("the schema has none")?;
        let verdict = on_large_stack(|| self.interpreter.check_value(entry, &context));
        verdict.map_err(|error| error.to_string().replace('\n', "; "))?;
        self.context = Some(context);
        Ok(())
    }

    /// Gives the rules the documents that are being replaced: any number of manifests, or else one.
    pub fn set_old(&mut self, documents: Vec<Value>) {
        let identity = |document: &Value| {
            let of_root = |root: Result<Node, Error>| self.identity(root.ok()?);
            self.interpreter.with_value(self.entry, document, of_root)
        };
        let opens_lists = self.definitions.is_some();
        self.old = documents
            .into_iter()
            .flat_map(|it| if opens_lists { opened(it) } else { vec![it] })
            .map(|document| (identity(&document), document))
            .collect();
    }

    fn identity(&self, root: Node) -> Option<Identity> {
        self.definitions.as_ref().map(|_| Identity::of(root))
    }

    /// Whether each document of `schema` is a manifest, which the definition of its kind judges.
    pub fn judges_by_kind(schema: &Schema) -> bool {
        Definitions::of(schema).is_some()
    }

    /// The limits on a document.
    pub fn limits(&self) -> Limits {
        self.interpreter.binding(self.entry).limits
    }

    /// Whether a document may hold a value that must not be shown.
    pub fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    /// The ids of the rules that do not run for `reason`, in order.
    pub fn skipped_rules(&self, reason: Skipped) -> Vec<&str> {
        let reason_of = |rule: &Rule| {
            if super::rules::is_skipped(rule) {
                Some(Skipped::Function)
            } else if rule.needs_context && self.context.is_none() {
                Some(Skipped::NeedsContext)
            } else {
                (rule.needs_old && self.old.is_empty()).then_some(Skipped::NeedsOld)
            }
        };
        let skipped = self
            .rules
            .iter()
            .filter(|rule| reason_of(rule) == Some(reason));
        Vec::from_iter(
            skipped
                .map(|rule| rule.id.as_str())
                .collect::<BTreeSet<_>>(),
        )
    }

    /// Calls `work` with a session for this thread, which holds the context on a tape.
    pub fn with_session(&self, work: impl FnOnce(&Session)) {
        match self.context_entry.zip(self.context.as_ref()) {
            // `set_context` has seen that the context fits on a tape.
            Some((entry, context)) => self.interpreter.with_value(entry, context, |root| {
                work(&Session {
                    validator: self,
                    context: root.ok(),
                });
            }),
            None => work(&Session {
                validator: self,
                context: None,
            }),
        }
    }
}

/// A validator on one thread.
pub struct Session<'a> {
    /// What it judges by.
    pub validator: &'a Validator,
    context: Option<Node<'a>>,
}

impl Session<'_> {
    /// Judges each document in `bytes`.
    pub fn judge(&self, bytes: &[u8], syntax: Syntax, mut each: impl FnMut(Judgement)) {
        each_document(bytes, syntax, &self.binding(), &mut |root| {
            self.judge_root(root, &mut each)
        });
    }

    /// Judges one line of JSON Lines.
    pub fn judge_record(&self, record: Record, mut each: impl FnMut(Judgement)) {
        with_record(record, &self.binding(), |root| {
            self.judge_root(root, &mut each)
        });
    }

    fn binding(&self) -> Binding {
        self.validator.interpreter.binding(self.validator.entry)
    }

    fn judge_root(&self, root: Result<Node, Error>, each: &mut dyn FnMut(Judgement)) {
        match (root, &self.validator.definitions) {
            (Ok(root), Some(definitions)) => self.judge_manifest(root, "", definitions, each),
            (root, _) => {
                let verdict = root.and_then(|root| self.document(self.validator.entry, root));
                each(verdict.map_or_else(Judgement::Invalid, Judgement::Valid));
            }
        }
    }

    /// Judges the manifest at `pointer`, or each item if it is a list.
    fn judge_manifest(
        &self,
        manifest: Node,
        pointer: &str,
        definitions: &Definitions,
        each: &mut dyn FnMut(Judgement),
    ) {
        match definitions.find(manifest) {
            Match::OtherKind(kind) => each(Judgement::OtherKind(kind)),
            Match::List(items) => {
                for (index, item) in items.items().enumerate() {
                    let pointer = format!("{pointer}/items/{index}");
                    self.judge_manifest(item, &pointer, definitions, each);
                }
            }
            Match::Defined(definition) => each(match self.manifest(definition, manifest) {
                Ok(warnings) => {
                    Judgement::Valid(Error::new(warnings).within(pointer).into_violations())
                }
                Err(error) => Judgement::Invalid(error.within(pointer)),
            }),
        }
    }

    /// The warnings of a manifest that `kubectl` could create.
    fn manifest(&self, definition: &Definition, manifest: Node) -> Result<Vec<Violation>, Error> {
        let interpreter = &self.validator.interpreter;
        manifest.as_document(None, |root| {
            let status = member(root, "status");
            let Some(entry) = definition.status.filter(|_| status.exists()) else {
                return self.document(definition.node, root);
            };
            // The server reads a status that is a subresource, and then drops it.
            status.unknown_keys(&interpreter.check(entry))?;
            root.as_document(Some(status), |root| self.document(definition.node, root))
        })
    }

    /// The warnings of a valid document.
    fn document(&self, entry: NodeId, root: Node) -> Result<Vec<Violation>, Error> {
        let validator = self.validator;
        let old = (!validator.old.is_empty()).then(|| validator.old.get(&validator.identity(root)));
        match old.flatten() {
            Some(old) => validator
                .interpreter
                .with_old(entry, old, |old| self.against(entry, root, Some(old))),
            None => self.against(entry, root, None),
        }
    }

    fn against(
        &self,
        entry: NodeId,
        root: Node,
        old: Option<Node>,
    ) -> Result<Vec<Violation>, Error> {
        let interpreter = &self.validator.interpreter;
        let ratchets = interpreter.binding(entry).is_kubernetes;
        let judge = |phase| {
            let input = RuleInput::new(self.context, old, phase).ratcheting(ratchets);
            interpreter.judge(entry, root, &input)
        };
        judge(Phase::Errors)?;
        let warnings = self
            .validator
            .has_warnings
            .then(|| judge(Phase::Warnings).err())
            .flatten();
        Ok(warnings.map(Error::into_violations).unwrap_or_default())
    }
}
