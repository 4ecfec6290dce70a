//! Tokens as source text.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Item, ItemMacro};

/// `items` as prettyplease formats them, with a blank line between two items or methods.
pub(crate) fn formatted(items: impl IntoIterator<Item = TokenStream>) -> syn::Result<String> {
    let mut texts = Vec::new();
    for tokens in items {
        let file: syn::File = syn::parse2(tokens)?;
        texts.extend(file.items.into_iter().map(item));
    }
    Ok(texts.join("\n"))
}

/// `items` for the compiler alone, which spares parsing them.
pub(super) fn unformatted(items: impl IntoIterator<Item = TokenStream>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

/// A type on one line.
pub(super) fn ty(ty: &TokenStream) -> String {
    let text = between("type T =", quote!(type T = #ty;));
    one_line(&text.unwrap_or_else(|| ty.to_string()))
}

/// The parameters and the result of a function on one line.
pub(super) fn signature(signature: &TokenStream) -> String {
    let text = between("fn f", quote!(fn f #signature {}));
    one_line(&text.unwrap_or_else(|| signature.to_string()))
}

fn one_line(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = line.replace("( ", "(").replace(", )", ")");
    line.replace("< ", "<").replace(", >", ">")
}

fn item(item: Item) -> String {
    match item {
        Item::Macro(call) => macro_call(&call).unwrap_or_else(|| unparse(Item::Macro(call))),
        // A line break in a literal is escaped, so these match only where a method or a constant ends.
        Item::Impl(_) => unparse(item)
            .replace("\n    }\n    ", "\n    }\n\n    ")
            .replace("];\n    ///", "];\n\n    ///"),
        _ => unparse(item),
    }
}

/// prettyplease spaces a macro's arguments as bare tokens (`Vec < T >`), so they are printed as a tuple.
fn macro_call(call: &ItemMacro) -> Option<String> {
    let syn::Macro { path, tokens, .. } = &call.mac;
    let arguments = between("type T =", quote!(type T = (#tokens);))
        .or_else(|| between("const T: () =", quote!(const T: () = (#tokens);)))?;
    let path = path.segments.iter().map(|part| part.ident.to_string());
    let path = path.collect::<Vec<_>>().join("::");
    Some(format!("{path}!{arguments};\n"))
}

/// prettyplease prints only whole items. This is the text of one, without its `start` and its end.
fn between(start: &str, item: TokenStream) -> Option<String> {
    let text = unparse(syn::parse2(item).ok()?);
    let inside = text.strip_prefix(start)?.trim();
    let inside = inside.strip_suffix(';').or(inside.strip_suffix("{}"))?;
    Some(inside.trim_end().to_owned())
}

fn unparse(item: Item) -> String {
    let mut file: syn::File = syn::parse_quote!();
    file.items.push(item);
    prettyplease::unparse(&file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_and_methods_stand_apart_and_macro_arguments_read_as_code() {
        let items = quote! {
            impl A { fn a() { b(); } fn b() { a(); } }
            newtype!(A, Vec<Option<A>>);
            contract!(A, |n| n.is(STRING));
        };
        expect_test::expect![[r#"
            impl A {
                fn a() {
                    b();
                }

                fn b() {
                    a();
                }
            }

            newtype!(A, Vec<Option<A>>);

            contract!(A, |n| n.is(STRING));
        "#]]
        .assert_eq(&formatted([items]).unwrap());
    }

    #[test]
    fn a_string_stays_one_literal_on_one_line() {
        for text in ["", "\" } {\n", "\\\r\0", "é\u{202e}\u{2028}'\u{301}"] {
            let printed = formatted([quote!(const A: &str = #text;)]).unwrap();
            let literal = printed["const A: &str = ".len()..].trim_end_matches([';', '\n']);
            assert!(!literal.contains(['\n', '\r', '\u{202e}']));
            let literal: syn::LitStr = syn::parse_str(literal).unwrap();
            assert_eq!(literal.value(), text);
        }
    }
}
