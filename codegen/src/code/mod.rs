//! Rust source as text.
//!
//! A build script is not optimised, and there token streams and a pretty-printer cost more than
//! all other stages together. [`code!`] formats text instead, and keeps the one guarantee of
//! `quote!` that matters here: a string that is put into code becomes a string literal.

mod condition;
mod layout;

use std::fmt::{self, Debug, Display, Formatter};

pub(crate) use condition::Condition;
pub(crate) use layout::{braced, chain, indented, list, paragraphs};

/// A piece of Rust source. It has line breaks, but gets its indentation from [`indented`].
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code(String);

impl Code {
    /// Text that is known to be Rust, such as a name or a setting that has been parsed.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.0
    }
}

/// For the compiler of rules, whose nested expressions are worth a pretty-printer.
impl quote::ToTokens for Code {
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        tokens.extend(self.0.parse::<proc_macro2::TokenStream>());
    }
}

/// Like `format!`, with each argument written as [`ToCode`] says. Arguments are all positional or all named.
macro_rules! code {
    ($template:literal; $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::code::Code::verbatim(format!(
            concat!($template),
            $($name = $crate::code::Written(&$crate::code::code!(@value $name $($value)?))),+
        ))
    };
    // Through `concat!`, a template cannot capture a variable and so get around `ToCode`.
    ($template:literal $(, $value:expr)* $(,)?) => {
        $crate::code::Code::verbatim(format!(concat!($template) $(, $crate::code::Written(&$value))*))
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use code;

/// What can stand in [`code!`].
pub(crate) trait ToCode {
    fn write(&self, f: &mut Formatter) -> fmt::Result;
}

pub(crate) struct Written<'a>(pub &'a dyn ToCode);

impl Display for Written<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.write(f)
    }
}

impl ToCode for Code {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl ToCode for proc_macro2::Ident {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A byte string.
impl ToCode for Vec<u8> {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(&proc_macro2::Literal::byte_string(self), f)
    }
}

/// `None` is nothing.
impl<T: ToCode> ToCode for Option<T> {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        self.as_ref().map_or(Ok(()), |value| value.write(f))
    }
}

impl<T: ToCode + ?Sized> ToCode for &T {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        T::write(self, f)
    }
}

/// The `Debug` of these types is a literal. That of a float is one if the float is finite.
macro_rules! literals {
    ($($type:ty)*) => {$(
        impl ToCode for $type {
            fn write(&self, f: &mut Formatter) -> fmt::Result {
                Debug::fmt(self, f)
            }
        }
    )*};
}
literals!(str String bool u8 u32 u64 usize i64 i128 f64);

#[cfg(test)]
mod tests {
    #[test]
    fn a_string_becomes_one_literal_on_one_line() {
        for text in ["", "\" } {\n", "\\\r\0", "é\u{202e}\u{2028}'\u{301}", "{0}"] {
            let written = code!("{}", text);
            assert!(!written.as_str().contains(['\n', '\r', '\u{202e}']));
            let literal: syn::LitStr = syn::parse_str(written.as_str()).unwrap();
            assert_eq!(literal.value(), text);
        }
    }
}
