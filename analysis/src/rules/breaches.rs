//! Asks the interpreter which rules and limits a document breaks.

use schemabind::private::RuleInput;
use schemabind::rules::{CANNOT_BE_EVALUATED, Phase};
use schemabind::{Error, Value, Violation};

use super::{RuleRef, Rules};
use crate::document::depth;
use crate::interpreter::Interpreter;

/// A rule or a limit that a document breaks.
pub struct Breach {
    /// `None` for a limit, and for a keyword that fails only once defaults are filled in.
    pub rule: Option<RuleRef>,
    /// The id of the rule, or the name of the limit or keyword.
    pub name: String,
    /// Where in the document.
    pub pointer: String,
    /// The message, if it is about one of the user's own rules, which could not be evaluated.
    pub failure: Option<String>,
}

impl Breach {
    fn of_whole_document(name: &str) -> Self {
        Self {
            rule: None,
            name: name.to_owned(),
            pointer: String::new(),
            failure: None,
        }
    }
}

impl Rules<'_> {
    /// The breaches in a document that the schema accepts, and that is read alone.
    pub fn breaches(&self, document: &Value) -> Vec<Breach> {
        self.breaches_after(None, document)
    }

    /// The same for a document that is an update if it has a `predecessor`.
    pub fn breaches_after(&self, predecessor: Option<&Value>, document: &Value) -> Vec<Breach> {
        if let Some(limit) = self.exceeded_limit(document) {
            return vec![Breach::of_whole_document(limit)];
        }
        if self.all.is_empty() && !self.schema.fills_defaults {
            return Vec::new();
        }
        let verdict = match self.schema.interpreter(self.entry) {
            Ok(interpreter) => self.interpret(interpreter, predecessor, document),
            // Without an interpreter, no document can be said to keep the rules.
            Err(cause) => return vec![Breach::of_whole_document(cause)],
        };
        let violations = verdict.err().map(Error::into_violations);
        violations
            .into_iter()
            .flatten()
            .map(|it| self.breach(it))
            .collect()
    }

    /// Whether `rule` is among [`Self::breaches_after`].
    pub fn is_broken(&self, rule: RuleRef, predecessor: Option<&Value>, document: &Value) -> bool {
        let breaches = self.breaches_after(predecessor, document);
        breaches.iter().any(|breach| breach.rule == Some(rule))
    }

    /// Whether the keywords, rules aside, give the verdict `valid` on a document also once its
    /// defaults are filled in. Formulas do not see all of those.
    pub fn agree_with_defaults(&self, document: &Value, valid: bool) -> bool {
        !self.schema.fills_defaults
            || self.breaches(document).iter().all(|it| it.rule.is_some()) == valid
    }

    /// `document` without the nulls that stand for absent members.
    pub fn without_nulls(&self, document: Value) -> Value {
        let entry = self.entry.node;
        let is_kubernetes = self.schema.graph.roots.iter().any(|it| it.is_kubernetes);
        let interpreter = is_kubernetes.then(|| self.schema.interpreter(self.entry).ok());
        let pruned = interpreter.flatten().and_then(|interpreter| {
            interpreter.with_value(entry, &document, |root| {
                interpreter.without_nulls(entry, root.ok()?, |root| root.document().ok())
            })
        });
        pruned.unwrap_or(document)
    }

    fn exceeded_limit(&self, document: &Value) -> Option<&'static str> {
        if depth(document) > self.max_depth() {
            return Some("maxDepth");
        }
        // Printing every document would be slow, and none that is made comes near the default.
        let most = self.limits.max_bytes?;
        (document.to_string().len() as u64 > most).then_some("maxBytes")
    }

    fn interpret(
        &self,
        interpreter: &Interpreter,
        predecessor: Option<&Value>,
        document: &Value,
    ) -> Result<(), Error> {
        let entry = self.entry.node;
        let Some(predecessor) = predecessor else {
            return interpreter.check_value(entry, document);
        };
        interpreter.with_old(entry, predecessor, |old| {
            let input = RuleInput::new(None, Some(old), Phase::Errors);
            interpreter.with_value(entry, document, |new| {
                interpreter.judge(entry, new?, &input)
            })
        })
    }

    fn breach(&self, violation: Violation) -> Breach {
        let rule = RuleRef::from_keyword(violation.keyword);
        let name = rule.map_or(violation.keyword, |rule| &self.get(rule).id);
        // To an API server, a validation that cannot be evaluated is one that refuses.
        let is_own = rule.is_some_and(|rule| self.schema.graph[rule.node].validations.is_empty());
        let has_failed = is_own && violation.message.contains(CANNOT_BE_EVALUATED);
        Breach {
            failure: has_failed.then_some(violation.message),
            rule,
            name: name.to_owned(),
            pointer: violation.pointer,
        }
    }
}
