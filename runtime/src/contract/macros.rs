//! The impls that are the same for all generated types of one sort.

/// `Contract`, `Serialize` and `Deserialize`. `$shared` has all of its binding but the checks. A type that reads text gives its `Form` last,
/// and a tolerant one gives the check of its whole schema after `=>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __contract {
    (@strict) => { ::core::option::Option::None };
    (@strict $strict:expr) => { ::core::option::Option::Some($strict) };
    ($type:ty, $check:expr $(=> $strict:expr)?, $shared:ident, $context:ty $(,)?) => {
        $crate::__contract!(@ $type, $check $(=> $strict)?, $shared, $context, serialize, deserialize);
    };
    ($type:ty, $check:expr $(=> $strict:expr)?, $shared:ident, $context:ty, $form:expr $(,)?) => {
        $crate::__contract!(@ $type, $check $(=> $strict)?, $shared, $context, serialize_form, deserialize_form, $form);
    };
    (@ $type:ty, $check:expr $(=> $strict:expr)?, $shared:ident, $context:ty, $write:ident, $read:ident $(, $form:expr)?) => {
        impl $crate::private::Generated for $type {}
        impl $crate::Contract for $type {
            type Context = $context;
            type Codec = $crate::private::ByWire;
            const BINDING: $crate::private::Binding = $crate::private::Binding {
                check: $check,
                strict: $crate::__contract!(@strict $($strict)?),
                ..$shared
            };
        }
        impl $crate::private::serde::Serialize for $type {
            fn serialize<S: $crate::private::serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::private::$write(self, to $(, &$form)?)
            }
        }
        impl<'de> $crate::private::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::private::serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::private::$read(from $(, &$form)?)
            }
        }
    };
}

/// The static `WORDS`, and the module `word` with the number of each word.
#[doc(hidden)]
#[macro_export]
macro_rules! __words {
    ($($name:ident = $text:literal),* $(,)?) => {
        static WORDS: $crate::private::Vocabulary = $crate::private::Vocabulary::new(&[$($text),*]);

        mod word {
            /// The compiler counts the variants. The first takes the number of all other strings.
            #[repr(u16)]
            enum Numbered {
                Other,
                $($name),*
            }
            $(pub const $name: u16 = Numbered::$name as u16;)*
        }
    };
}

/// For a type with `as_str`: `Display` and `AsRef<str>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __shown {
    ($type:ty $(,)?) => {
        impl ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }
        impl ::core::convert::AsRef<str> for $type {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }
    };
}

/// For a type whose values are strings.
#[doc(hidden)]
#[macro_export]
macro_rules! __textual {
    ($type:ty $(,)?) => {
        $crate::__shown!($type);
        impl ::core::str::FromStr for $type {
            type Err = $crate::Error;
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::Error> {
                $crate::private::from_text(text)
            }
        }
    };
}

/// For an enum of constants that are not all strings.
#[doc(hidden)]
#[macro_export]
macro_rules! __literal {
    ($type:ty $(,)?) => {
        $crate::__shown!($type);
        impl ::core::str::FromStr for $type {
            type Err = $crate::Error;
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::Error> {
                $crate::private::from_text(text).or_else(|refusal| {
                    <Self as $crate::Contract>::from_json(text).map_err(|_| refusal)
                })
            }
        }
    };
}

/// For a union: `From` the payloads of some variants.
#[doc(hidden)]
#[macro_export]
macro_rules! __variants_from {
    ($type:ty, $($variant:ident($source:ty $(,)?)),* $(,)?) => {$(
        impl ::core::convert::From<$source> for $type {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(::core::convert::From::from(value))
            }
        }
    )*};
}

/// For a struct around one value.
#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($type:ty, $target:ty $(,)?) => {
        impl ::core::ops::Deref for $type {
            type Target = $target;
            fn deref(&self) -> &$target {
                &self.0
            }
        }
    };
}

/// For a struct around one public value.
#[doc(hidden)]
#[macro_export]
macro_rules! __newtype {
    ($type:ty, $inner:ty $(,)?) => {
        $crate::__wrapper!($type, $inner);
        impl ::core::ops::DerefMut for $type {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
        impl ::core::convert::From<$inner> for $type {
            fn from(value: $inner) -> Self {
                Self(value)
            }
        }
    };
}

/// For a struct around a public list or map.
#[doc(hidden)]
#[macro_export]
macro_rules! __collection {
    ($type:ty, $inner:ty $(,)?) => {
        $crate::__newtype!($type, $inner);
        // The parameters have names that no generated type has, since they would hide it.
        impl<SchemabindItem> ::core::iter::FromIterator<SchemabindItem> for $type
        where
            $inner: ::core::iter::FromIterator<SchemabindItem>,
        {
            fn from_iter<SchemabindItems: ::core::iter::IntoIterator<Item = SchemabindItem>>(
                items: SchemabindItems,
            ) -> Self {
                Self(::core::iter::FromIterator::from_iter(items))
            }
        }
        impl ::core::iter::IntoIterator for $type {
            type Item = <$inner as ::core::iter::IntoIterator>::Item;
            type IntoIter = <$inner as ::core::iter::IntoIterator>::IntoIter;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }
        impl<'a> ::core::iter::IntoIterator for &'a $type {
            type Item = <&'a $inner as ::core::iter::IntoIterator>::Item;
            type IntoIter = <&'a $inner as ::core::iter::IntoIterator>::IntoIter;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }
        impl<'a> ::core::iter::IntoIterator for &'a mut $type {
            type Item = <&'a mut $inner as ::core::iter::IntoIterator>::Item;
            type IntoIter = <&'a mut $inner as ::core::iter::IntoIterator>::IntoIter;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.0.iter_mut()
            }
        }
    };
}

/// For a struct around a public boolean or number.
#[doc(hidden)]
#[macro_export]
macro_rules! __scalar {
    ($type:ty, $inner:ty $(,)?) => {
        $crate::__newtype!($type, $inner);
        impl ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }
        impl ::core::cmp::PartialEq<$inner> for $type {
            #[inline]
            fn eq(&self, other: &$inner) -> bool {
                self.0 == *other
            }
        }
    };
}

/// For a struct around a public `String`.
#[doc(hidden)]
#[macro_export]
macro_rules! __plain_text {
    ($type:ty $(,)?) => {
        $crate::__newtype!($type, ::std::string::String);
        $crate::__textual!($type);
        $crate::__equals_str!($type);
        impl ::core::convert::From<&str> for $type {
            #[inline]
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }
    };
}

/// For a struct around a string: `==` with a `str`, and lookup by one in a set or a map.
#[doc(hidden)]
#[macro_export]
macro_rules! __equals_str {
    ($type:ty $(,)?) => {
        impl ::core::borrow::Borrow<str> for $type {
            #[inline]
            fn borrow(&self) -> &str {
                self.as_str()
            }
        }
        impl ::core::cmp::PartialEq<str> for $type {
            #[inline]
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }
        impl ::core::cmp::PartialEq<&str> for $type {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }
    };
}

/// For a struct around a private `Text` that only a check can fill.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked_text {
    ($type:ty $(,)?) => {
        $crate::__wrapper!($type, str);
        $crate::__textual!($type);
        impl $crate::private::Wire for $type {
            #[inline]
            fn begin(node: $crate::private::Node<'_>) -> Self {
                Self(node.read())
            }
            fn write(&self, out: &mut $crate::private::Builder<'_>) {
                out.text(&self.0);
            }
        }
        impl $type {
            /// The value for `text`, if its schema accepts it.
            pub fn new(
                text: impl ::core::convert::AsRef<str>,
            ) -> ::core::result::Result<Self, $crate::Error> {
                $crate::private::from_text(text.as_ref())
            }
            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }
        $crate::__equals_str!($type);
    };
}

/// `schemars::JsonSchema`, from the text of a schema and the types that it refers to by name.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($type:ty, $name:literal, $text:literal, [$(($known:literal, $referred:ty $(,)?)),* $(,)?] $(,)?) => {
        impl $crate::private::schemars::JsonSchema for $type {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                $name.into()
            }
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                ::core::concat!(::core::module_path!(), "::", ::core::stringify!($type)).into()
            }
            fn json_schema(
                generator: &mut $crate::private::schemars::SchemaGenerator,
            ) -> $crate::private::schemars::Schema {
                $crate::private::linked_schema(generator, $text, &[$((
                    $known,
                    $crate::private::schemars::SchemaGenerator::subschema_for::<$referred>,
                )),*])
            }
        }
    };
}
