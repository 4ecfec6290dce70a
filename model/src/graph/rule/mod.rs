//! A rule as data, after it has been checked against the schemas.

pub(crate) mod functions;
pub(crate) mod program;
pub(crate) mod syntax;

use std::fmt;
use std::sync::Arc;

use schemabind_core::pointer::pointer_to;

use self::program::Program;
use self::syntax::Syntax;
use crate::load::Json;
use crate::report::Span;

/// One rule of a subschema. Its *place* is the value that the subschema applies to.
#[derive(Debug, Clone)]
pub struct Rule {
    /// The `keyword` of its violations. Several rules of one subschema may share it.
    pub id: String,
    /// Where it was written.
    pub span: Span,
    /// Its entry as written, or the subschema that implies it.
    pub written: Arc<Json>,
    /// What it checks.
    pub kind: RuleKind,
    /// The author's message, which replaces the generated one.
    pub message: Option<String>,
    /// One sentence for documentation, not escaped. Paths and expressions stand in backticks.
    pub summary: String,
    /// Whether breaking it is only a warning.
    pub is_warning: bool,
    /// Whether it runs only when there is a context.
    pub needs_context: bool,
    /// Whether it runs only in an update, and only where the old document has a value at its place.
    pub needs_old: bool,
}

/// What a rule checks. Two rules with equal kinds refuse the same values, however they are spelled.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)] // The fields are the keys of the same name in docs/rules.md.
pub enum RuleKind {
    Sorted(Sorted),
    /// Without `by` in the schema, `by` holds the empty path.
    Unique {
        items: Path,
        by: Vec<Path>,
    },
    References {
        from: Path,
        to: Target,
        exact: bool,
    },
    Equals {
        at: Path,
        to: Target,
        strict_numbers: bool,
    },
    MaxBytes {
        at: Path,
        limit: u64,
    },
    /// The settings bind `name` to Rust code. It takes the context if the rule needs one.
    Function {
        name: String,
        at: Path,
    },
    Expr(Box<Expression>),
}

/// The rule `sorted`.
#[derive(Debug, Clone, PartialEq)]
pub struct Sorted {
    /// The way to the lists.
    pub items: Path,
    /// The ways from an item to its keys, the most significant first.
    pub by: Vec<Path>,
    /// Whether the greatest item is first.
    pub descending: bool,
    /// Whether neighbours must differ.
    pub strict: bool,
}

/// The other side of `references` or `equals`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// Whether the path starts at the context, and not at the rule's place.
    pub in_context: bool,
    /// The way to the values.
    pub path: Path,
}

/// The way from a value to some values inside it. It is displayed as a JSON Pointer with `*`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Segment>);

/// One segment of a [`Path`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Segment {
    /// A member.
    Key(String),
    /// An item, or the member whose key is the same digits.
    Index(u32),
    /// Every item or member.
    Each,
}

/// The rule `expr`.
#[derive(Debug, Clone)]
pub struct Expression {
    /// The expression as written, on one line.
    pub source: String,
    /// The expression as parsed. It is displayed in one form, whatever its layout was.
    pub syntax: Syntax,
    /// The expression as type-checked. It gives a `bool`.
    pub test: Program,
    /// `messageExpression`, which gives a `Dynamic`.
    pub message: Option<Program>,
    /// Where a violation points.
    pub at: Path,
    /// `optionalOldSelf`.
    pub optional_old: bool,
}

/// Messages and the place of a violation do not decide what is refused, so they do not count.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.optional_old == other.optional_old
            && self.syntax.to_string() == other.syntax.to_string()
    }
}

impl Rule {
    /// Whether it can refuse a document that is read alone: with no context and no old document.
    pub fn applies_on_read(&self) -> bool {
        !(self.is_warning || self.needs_context || self.needs_old)
    }

    /// Whether it is a `references` whose places can all look among one list of targets.
    pub fn shares_targets(&self) -> bool {
        matches!(&self.kind, RuleKind::References { to, exact: false, .. } if to.in_context)
    }

    /// The keys that pair the items of its place with those of an old list, if it gives any.
    pub fn list_keys(&self) -> Option<&[Path]> {
        match &self.kind {
            RuleKind::Unique { items, by } if items.0.is_empty() && !self.is_warning => Some(by),
            _ => None,
        }
    }

    /// Whether it looks at the old document.
    pub fn reads_old(&self) -> bool {
        self.needs_old
            || matches!(&self.kind, RuleKind::Expr(expression) if expression.optional_old)
    }

    /// Whether it judges its value alone, so that an update of a resource may leave it broken.
    pub fn ratchets(&self) -> bool {
        !self.needs_context && !self.reads_old()
    }

    /// The strings that it compares by their number in the vocabulary.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        let paths: Vec<&Path> = match &self.kind {
            RuleKind::Sorted(Sorted { items, by, .. }) | RuleKind::Unique { items, by } => {
                by.iter().chain([items]).collect()
            }
            RuleKind::References { from: at, to, .. } | RuleKind::Equals { at, to, .. } => {
                vec![at, &to.path]
            }
            RuleKind::MaxBytes { at, .. } | RuleKind::Function { at, .. } => vec![at],
            RuleKind::Expr(expression) => {
                for program in expression.message.iter().chain([&expression.test]) {
                    words.extend(program.words.iter().cloned());
                }
                vec![&expression.at]
            }
        };
        let segments = paths.into_iter().flat_map(|path| &path.0);
        words.extend(segments.filter_map(Segment::key));
        words
    }
}

impl RuleKind {
    /// The key that it is written under.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sorted(_) => "sorted",
            Self::Unique { .. } => "unique",
            Self::References { .. } => "references",
            Self::Equals { .. } => "equals",
            Self::MaxBytes { .. } => "maxBytes",
            Self::Function { .. } => "function",
            Self::Expr(_) => "expr",
        }
    }
}

impl Segment {
    /// The key of the member that it leads to, unless it is `*`.
    pub fn key(&self) -> Option<String> {
        match self {
            Self::Key(key) => Some(key.clone()),
            Self::Index(position) => Some(position.to_string()),
            Self::Each => None,
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment.key() {
            Some(key) => f.write_str(&pointer_to("", &key)),
            None => f.write_str("/*"),
        })
    }
}

/// Two rules of one node are equal if they are written alike.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}
