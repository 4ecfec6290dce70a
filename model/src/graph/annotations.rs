//! What a subschema says about its values without judging them.

/// The annotations of one node. They decide no verdict, and are not inherited through references.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Annotations {
    /// The name that the input gives the subschema, where its place does not show one: an
    /// operation's body, a resource's kind, a branch of a union. It is not yet in any letter case.
    pub name: Option<String>,
    /// `format` as written, whether or not it is asserted or known.
    pub format: Option<String>,
    /// The resource whose whole schema this is.
    pub resource: Option<super::Resource>,
    /// `readOnly`.
    pub read_only: bool,
    /// `writeOnly`.
    pub write_only: bool,
    /// What those two mean for an object, where one type serves both directions.
    pub one_way: OneWay,
    /// The width of number that the input asks for.
    pub number: Option<NumberFormat>,
    /// Whether the value is an object whose scalars may arrive as text, as in a query string.
    pub from_text: bool,
    /// Whether the value is an object that only gathers the parameters of an operation.
    pub holds_parameters: bool,
    /// How the value stands in a query or a form.
    pub text_style: Option<TextStyle>,
    /// Whether the node only tells its holder from the other branches of a union. It is checked
    /// like any other node, but gives the holder's type no field.
    pub selects_branch: bool,
    /// For a branch of a discriminator: the property that holds the tag, and the tags that select it.
    pub tags: Option<(String, Vec<crate::Value>)>,
    /// Whether it is an object that a discriminator tells from those that it builds on. It then
    /// needs a type of its own, even if it adds no property.
    pub is_subtype: bool,
    /// Whether typed values get its [filled defaults](super::Node::filled_defaults) too, and not only checks.
    pub fills_fields: bool,
}

/// The properties of an object that travel only one way, by their names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct OneWay {
    /// Those among its `properties` that no request has.
    pub read_only: Vec<String>,
    /// Those among its `properties` that no response has.
    pub write_only: Vec<String>,
    /// Those that were taken out of its `required`. They must be there on the way that they travel.
    pub required: Vec<String>,
}

/// How a list or an object stands under a key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum TextStyle {
    /// Each item repeats the key, and the name of each member follows it in brackets.
    #[default]
    Exploded,
    /// The same, but the position of each item follows the key too.
    Deep,
    /// Each item repeats the key, and an object is JSON.
    Parts,
    /// Each item repeats the key, and the members of an object stand under their own names.
    Spread,
    /// It is one text, with this between its parts.
    Delimited(char),
    /// The value is a JSON document, whatever its kind.
    Json,
}

/// A machine number that a format names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NumberFormat {
    /// `int8` to `uint64`. The node's bounds lie within its range.
    Integer {
        /// Whether it holds negative numbers.
        signed: bool,
        /// 8, 16, 32 or 64.
        bits: u8,
    },
    /// `float` or `double`.
    Double,
}
