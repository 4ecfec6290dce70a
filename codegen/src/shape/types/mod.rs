//! The Rust types of a project, as plain data.

pub mod operation;
mod ty;
mod visit;

use std::fmt;

use schemabind_model::Value;
use schemabind_model::graph::{Kinds, NodeId, PatternId};
use schemabind_model::maps::{HashMap, HashSet};

pub(crate) use ty::{Ty, TypeId, ValueSet, Width};
pub(crate) use visit::Slot;

/// All that the emitter needs to know of the Rust side.
pub(crate) struct Types {
    /// One for each root of the graph, in their order, then perhaps one for what they share.
    pub modules: Vec<Module>,
    pub declarations: Vec<Declaration>,
    /// For each root, the type of its context.
    pub contexts: Vec<Option<TypeId>>,
    pub operations: Vec<operation::Operation>,
    /// The nodes whose values become an existing Rust type.
    pub conversions: HashMap<NodeId, Conversion>,
}

/// A module of declarations.
#[derive(Clone)]
pub(crate) struct Module {
    /// Its name, after those of the modules around it.
    pub path: Vec<String>,
    /// Whether its types implement `schemars::JsonSchema`.
    pub schemars: bool,
    /// Whether its Kubernetes resources implement `kube::Resource`.
    pub kube: bool,
    /// Whether its operations read and write whatever their types can hold.
    pub is_tolerant: bool,
}

/// Its path, such as `events::money`.
impl fmt::Display for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.path.join("::"))
    }
}

/// A conversion to an existing Rust type. It can fail, so it is part of its node's check.
#[derive(Clone)]
pub(crate) struct Conversion {
    pub ty: Ty,
    /// Values of other kinds are not converted.
    pub kinds: Kinds,
}

impl std::ops::Index<TypeId> for Types {
    type Output = Declaration;

    fn index(&self, id: TypeId) -> &Declaration {
        &self.declarations[id.0]
    }
}

/// A generated type. It can hold each of its `values` without loss.
pub(crate) struct Declaration {
    pub name: String,
    /// One of the [`Types::modules`].
    pub module: usize,
    pub values: ValueSet,
    /// The subschema that it is named and documented after.
    pub origin: Option<NodeId>,
    pub body: Body,
    pub traits: Traits,
    /// Roughly how many bytes a value takes in place.
    pub size: usize,
    /// If it can hold itself: a number that it shares with the types on the way.
    pub cycle: Option<usize>,
    /// Whether it reads and writes every value that it can hold, and not only its `values`.
    pub is_tolerant: bool,
    pub extras: Extras,
}

/// What a declaration looks like.
pub(crate) enum Body {
    Newtype(Ty),
    /// A string that only a check can make.
    Text,
    Struct(Struct),
    Tuple(Tuple),
    Enum(Enum),
    /// The properties of a struct that depend on a union's branch. It is no JSON value of its own.
    Part(Enum),
}

/// The traits to derive, beyond those that every type has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub copy: bool,
    pub eq: bool,
    pub hash: bool,
    pub ord: bool,
    pub default: bool,
}

/// What the settings add to a type.
#[derive(Default)]
pub(crate) struct Extras {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    pub non_exhaustive: bool,
    /// The name of its builder.
    pub builder: Option<String>,
    /// Whether its serde impls read and write members as text.
    pub from_text: bool,
    /// The node whose override is meant for this type.
    pub overridden: Option<NodeId>,
}

/// An object with declared properties.
pub(crate) struct Struct {
    pub members: Vec<Member>,
    /// The name and type of the field that holds a [`Body::Part`].
    pub part: Option<(String, Ty)>,
    /// The last takes every key that is left.
    pub maps: Vec<Entries>,
}

impl Struct {
    /// The name and type of each field that a constructor must be given.
    pub fn required(&self) -> Vec<(&str, &Ty)> {
        let required = fields(&self.members).filter(|field| field.needs_value());
        let required = required.map(|field| (&*field.name, &field.ty));
        let part = self.part.iter().map(|(name, ty)| (&**name, ty));
        required.chain(part).collect()
    }

    /// Whether `new` puts a value anywhere that it is not given.
    pub fn has_presets(&self) -> bool {
        fields(&self.members).any(|field| field.preset.is_some())
            || self.maps.iter().any(|map| !map.presets.is_empty())
    }

    /// Whether two required fields take the same type, so that a call of `new` could mix them up.
    pub fn has_alike_arguments(&self) -> bool {
        let mut seen = HashSet::default();
        self.required()
            .iter()
            .any(|(_, ty)| !seen.insert(ty.unboxed().without_kinds()))
    }
}

/// A property that a struct or a variant declares.
pub(crate) enum Member {
    /// A required property that has only one value, and so no field.
    Constant(String, Value),
    Field(Field),
}

impl Member {
    pub fn key(&self) -> &str {
        match self {
            Self::Constant(key, _) | Self::Field(Field { key, .. }) => key,
        }
    }

    /// Whether a value of the property may go to a map, because it does not fit the field.
    pub fn may_misfit(&self, is_tolerant: bool) -> bool {
        matches!(self, Self::Field(field) if !field.guard.is_empty() || (is_tolerant && !field.required))
    }

    pub fn guard(&self) -> &[NodeId] {
        match self {
            Self::Constant(..) => &[],
            Self::Field(field) => &field.guard,
        }
    }
}

/// The members that have a field.
pub(crate) fn fields(members: &[Member]) -> impl Iterator<Item = &Field> {
    members.iter().filter_map(|member| {
        if let Member::Field(field) = member {
            Some(field)
        } else {
            None
        }
    })
}

pub(crate) fn fields_mut(members: &mut [Member]) -> impl Iterator<Item = &mut Field> {
    members.iter_mut().filter_map(|member| {
        if let Member::Field(field) = member {
            Some(field)
        } else {
            None
        }
    })
}

/// The field for the property `key`.
pub(crate) struct Field {
    pub key: String,
    pub name: String,
    pub ty: Ty,
    pub required: bool,
    /// For a property that only conditions declare: the field holds a value that fits one of these.
    /// Any other value goes to the maps.
    pub guard: Vec<NodeId>,
    /// The subschemas that describe it, the most specific first.
    pub described_by: Vec<NodeId>,
    /// Its `default`, if it may be absent and its schema accepts that.
    pub default: Option<Value>,
    /// Whether that default takes the place of an absent property. The field then counts as required.
    pub is_filled: bool,
    /// The value that `new`, `Default` and the builder give it: its tag, or the default that is filled in.
    pub preset: Option<Value>,
}

impl Field {
    /// Whether a constructor must be given it.
    pub fn needs_value(&self) -> bool {
        self.required && self.preset.is_none()
    }
}

impl Field {
    /// An optional field without a name, of which nothing but its type is known.
    pub fn of(ty: Ty) -> Self {
        Self {
            key: String::new(),
            name: String::new(),
            ty,
            required: false,
            guard: Vec::new(),
            described_by: Vec::new(),
            default: None,
            is_filled: false,
            preset: None,
        }
    }
}

/// A map of the properties that have no field.
pub(crate) struct Entries {
    pub name: String,
    /// Empty for the keys that match no pattern.
    pub patterns: Vec<PatternId>,
    pub ty: Ty,
    /// The entries that `new`, `Default` and the builder give it: tags that have no field.
    pub presets: Vec<(String, Value)>,
}

impl Entries {
    /// The map for every key that is left.
    pub fn extra(ty: Ty) -> Self {
        Self {
            name: "extra".to_owned(),
            patterns: Vec::new(),
            ty,
            presets: Vec::new(),
        }
    }
}

/// An array whose first items each have a type of their own.
pub(crate) struct Tuple {
    pub items: Vec<Ty>,
    /// How many of the items are always there.
    pub required: usize,
    /// The type of each further item, if there may be any.
    pub rest: Option<Ty>,
}

/// A choice among listed values, or among the branches of a union.
pub(crate) struct Enum {
    pub variants: Vec<Variant>,
    /// The property that [`Arm::tags`] are values of.
    pub tag: Option<String>,
    /// Tried in order, after the unit variants. The last always applies.
    pub arms: Vec<Arm>,
}

impl Enum {
    /// Whether every value is a string.
    pub fn is_textual(&self) -> bool {
        let mut contents = self.variants.iter().map(|variant| &variant.content);
        contents.all(|it| {
            matches!(
                it,
                Content::Unit(Value::String(_)) | Content::Payload(Ty::String)
            )
        })
    }

    /// The value of each variant, if all are units.
    pub fn units(&self) -> Option<Vec<&Value>> {
        self.variants.iter().map(Variant::unit).collect()
    }
}

pub(crate) struct Variant {
    pub name: String,
    /// The branch that it stands for.
    pub described_by: Option<NodeId>,
    /// What the schema says of the listed value that it stands for.
    pub description: Option<String>,
    pub content: Content,
}

impl Variant {
    pub fn unit(&self) -> Option<&Value> {
        if let Content::Unit(value) = &self.content {
            Some(value)
        } else {
            None
        }
    }
}

/// What a variant holds.
pub(crate) enum Content {
    /// Nothing, since it stands for this one value.
    Unit(Value),
    /// The whole value.
    Payload(Ty),
    /// In a [`Body::Part`], some properties of the value.
    Members(Vec<Member>),
}

/// How a valid value is recognised as one variant. It asks only what tells it from later arms.
pub(crate) struct Arm {
    /// Its position among the variants.
    pub variant: usize,
    /// All that its values satisfy, of which it asks only a part.
    pub branch: Branch,
    /// The value is of one of these kinds.
    pub kinds: Option<Kinds>,
    /// The tag is one of these, if there are any.
    pub tags: Vec<String>,
    /// The name of the tag and the values that the variant stands for, whether or not they are asked.
    pub listed: Option<(String, Vec<String>)>,
    /// This property is there.
    pub key: Option<String>,
    /// The value fits all nodes of one of these lists, if there are any.
    pub fits: Vec<Vec<NodeId>>,
    /// Where arms compete for a value, these take the place of `fits`: the arm applies if the best
    /// fit among the candidates of all arms is one of its own.
    pub candidates: Vec<Candidate>,
}

/// The values of one variant: those of some kinds that fit all nodes of any path.
pub(crate) struct Branch {
    pub kinds: Kinds,
    /// Each leads through nested unions. A path that always holds is empty.
    pub paths: Vec<Vec<NodeId>>,
    /// Whether every value of its kinds fits.
    pub takes_all: bool,
}

/// One way for a value to belong to an arm that competes with others.
pub(crate) struct Candidate {
    pub kinds: Kinds,
    /// The value of the tag, where one branch gives a variant for each of several.
    pub tag: Option<String>,
    /// The nodes that the value must fit.
    pub fits: Vec<NodeId>,
    /// The properties that they declare.
    pub keys: Vec<String>,
}
