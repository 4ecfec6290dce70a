//! Judges documents by the graph, with no generated code.
//!
//! It runs the steps that the generator prints, through the same calls of the runtime. So its
//! verdicts and messages are those of generated code, except that it knows no Rust: it skips
//! `function` rules, and refuses no value for the sake of a field's type.

mod examples;
#[cfg(test)]
mod growth_tests;
mod manifests;
mod marks;
mod program;
mod rules;
mod steps;
mod validator;

use foldhash::HashMap;
use schemabind::documents::{Syntax, each_document, with_value};
use schemabind::private::{self as runtime, Binding, Limits, Node, RuleInput, Vocabulary, Word};
use schemabind::{Error, Value};
use schemabind_model::checks::{SecretLink, Secrets};
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, NodeId};

pub use examples::{Examples, RefusedExample};
use program::{Compiler, Program};
pub use validator::{Judgement, Session, Skipped, Validator};

/// The checks and rules of some subschemas, its *entries*.
///
/// A violation holds its keyword and location as `&'static str`, so an interpreter's strings and
/// rules are never freed. Make one for a schema, not for each document.
pub struct Interpreter {
    program: Program,
    vocabulary: &'static Vocabulary,
    secrets: runtime::Secrets,
    entries: HashMap<NodeId, EntryCheck>,
}

struct EntryCheck {
    /// The node under which the program has its check.
    check: NodeId,
    binding: Binding,
    /// Its place in the table of secrets, if it has one.
    secrets: &'static [usize],
}

impl Interpreter {
    /// An interpreter for the documents of each of `entries`. The other methods take only these.
    ///
    /// # Errors
    ///
    /// The schemas have more property names and listed strings than the runtime can number.
    pub fn new(graph: &Graph, entries: &[NodeId]) -> Result<Self, String> {
        let facts = Facts::new(graph, |_| false);
        let secrets = Secrets::new(graph);
        let mut compiler = Compiler::new(&facts);
        let entry = |&id: &NodeId| {
            let entry = EntryCheck {
                check: compiler.subschema(id),
                binding: binding(graph, id),
                secrets: Vec::from_iter(secrets.entry(id)).leak(),
            };
            (id, entry)
        };
        let entries = entries.iter().map(entry).collect();
        let program = compiler.finish();
        let links = |links: Vec<_>| {
            &*Vec::leak(
                links
                    .into_iter()
                    .map(|link| compiler.secret_link(link))
                    .collect(),
            )
        };
        let secrets = Vec::leak(secrets.table().into_iter().map(links).collect());

        // Two numbers stand for no word.
        let most = usize::from(Word::MAX) - 1;
        if compiler.words.len() > most {
            return Err(format!(
                "the schema has more than {most} different property names and listed strings"
            ));
        }
        let words = Vec::leak(
            compiler
                .words
                .into_iter()
                .map(|word| &*word.leak())
                .collect(),
        );
        Ok(Self {
            program,
            vocabulary: Box::leak(Box::new(Vocabulary::new(words))),
            secrets,
            entries,
        })
    }

    /// What `check_json` of a generated type gives.
    ///
    /// # Errors
    ///
    /// The document is not valid.
    pub fn check_json(&self, entry: NodeId, json: &[u8]) -> Result<(), Error> {
        let mut verdict = Ok(());
        each_document(json, Syntax::Json, &self.binding(entry), &mut |root| {
            verdict = root.and_then(|root| self.judge(entry, root, &RuleInput::alone()));
        });
        verdict
    }

    /// The same for a value, whose violations have no positions.
    ///
    /// # Errors
    ///
    /// The document is not valid.
    pub fn check_value(&self, entry: NodeId, document: &Value) -> Result<(), Error> {
        self.with_value(entry, document, |root| {
            self.judge(entry, root?, &RuleInput::alone())
        })
    }

    /// Puts a document of `entry` on a tape, for [`Self::judge`] or to be the context of another.
    /// `look` gets an error if the document is past the entry's limits.
    pub fn with_value<T>(
        &self,
        entry: NodeId,
        document: &Value,
        look: impl FnOnce(Result<Node, Error>) -> T,
    ) -> T {
        with_value(document, &self.binding(entry), |root| {
            // The rules of the other document may show values of this one.
            look(root.inspect(|root| self.announce_secrets(entry, *root)))
        })
    }

    /// The same for the document that another replaces, which rules see with its defaults.
    ///
    /// # Errors
    ///
    /// The document is past the entry's limits, or `look` fails.
    pub fn with_old<T>(
        &self,
        entry: NodeId,
        document: &Value,
        mut look: impl FnMut(Node) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_value(entry, document, |root| {
            self.without_nulls(entry, root?, |root| {
                root.with_defaults(&self.check(entry), &mut look)
            })
        })
    }

    /// Runs the checks of `entry`, and the rules of `input`, on the root of a tape.
    ///
    /// # Errors
    ///
    /// The violations; or the warnings, if `input` asks for those.
    pub fn judge(&self, entry: NodeId, root: Node, input: &RuleInput) -> Result<(), Error> {
        self.without_nulls(entry, root, |root| root.judge(&self.check(entry), input))
    }

    /// The check of `entry`.
    fn check(&self, entry: NodeId) -> impl Fn(Node) -> bool {
        let check = self.program.check(self.entries[&entry].check);
        move |root: Node| {
            self.announce_secrets(entry, root);
            check(root)
        }
    }

    /// Gives `look` the document without the nulls that `entry` takes for absent members.
    pub fn without_nulls<T>(&self, entry: NodeId, root: Node, look: impl FnOnce(Node) -> T) -> T {
        if self.entries[&entry].binding.is_kubernetes {
            root.without_nulls(&self.check(entry), look)
        } else {
            look(root)
        }
    }

    /// What the runtime needs to fill a tape with a document of `entry`. It checks nothing.
    pub fn binding(&self, entry: NodeId) -> Binding {
        Binding {
            vocabulary: self.vocabulary,
            ..self.entries[&entry].binding
        }
    }

    fn announce_secrets(&self, entry: NodeId, root: Node) {
        let entries = self.entries[&entry].secrets;
        if !entries.is_empty() {
            root.has_secrets(self.secrets, entries);
        }
    }
}

/// How documents are read for the schema that holds a node, or else for the first one, which refers to it.
fn binding(graph: &Graph, id: NodeId) -> Binding {
    let own = graph
        .roots
        .iter()
        .find(|root| root.document == graph[id].place.document);
    let Some(root) = own.or(graph.roots.first()) else {
        return Binding::ANY;
    };
    let or = |limit: Option<u64>, default| limit.map_or(default, |limit| limit as usize);
    let limits = Limits {
        max_bytes: or(root.limits.max_bytes, Limits::DEFAULT.max_bytes),
        max_depth: or(root.limits.max_depth, Limits::DEFAULT.max_depth),
        regular_file: root.limits.regular_file,
    };
    Binding {
        limits,
        yaml: root.yaml(),
        is_kubernetes: root.is_kubernetes,
        ..Binding::ANY
    }
}

impl Compiler<'_> {
    fn secret_link(&mut self, link: SecretLink) -> runtime::SecretLink {
        match link {
            SecretLink::Secret => runtime::SecretLink::Secret,
            SecretLink::InPlace(to) => runtime::SecretLink::InPlace(to),
            SecretLink::Member(name, to) => runtime::SecretLink::Member(self.word(name), to),
            SecretLink::OtherMembers(names, to) => {
                runtime::SecretLink::OtherMembers(self.words(&names).leak(), to)
            }
            SecretLink::Item(position, to) => runtime::SecretLink::Item(position, to),
            SecretLink::ItemsFrom(first, to) => runtime::SecretLink::ItemsFrom(first, to),
        }
    }
}
