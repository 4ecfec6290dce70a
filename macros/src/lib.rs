//! [`import_schema!`]: schemabind's generator as a macro, for a crate without a build script.

#![warn(missing_docs)]

use std::path::{Path, PathBuf};

use proc_macro::TokenStream;
use quote::quote;
use schemabind_codegen::internal::check_identifier;
use schemabind_codegen::{Generator, Output};
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitStr, Token};

/// Generates Rust types where it stands. The path is relative to the crate's `Cargo.toml`.
///
/// | Call | Gives |
/// |---|---|
/// | `import_schema!("order.schema.json")` | The types of one schema. Give each such call a module of its own. |
/// | `import_schema!("order.schema.json", name = "Order")` | The same, with a name for the root type. |
/// | `import_schema!("schemabind.toml")` | A module for each schema in a settings file, with all its settings. |
///
/// The crate is built again when a file that was read changes. A macro cannot watch for a file that
/// is not there, so save the schema again after you add its first rules file.
#[proc_macro]
pub fn import_schema(input: TokenStream) -> TokenStream {
    let expanded = syn::parse(input).and_then(|call: Call| call.expand());
    expanded.unwrap_or_else(Error::into_compile_error).into()
}

mod keyword {
    syn::custom_keyword!(name);
}

/// The arguments of one call of the macro.
struct Call {
    path: LitStr,
    name: Option<String>,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut call = Self {
            path: input.parse()?,
            name: None,
        };
        if input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let unknown = |error: Error| {
                Error::new(
                    error.span(),
                    "expected `name`; for other settings, import a schemabind.toml",
                )
            };
            input.parse::<keyword::name>().map_err(unknown)?;
            input.parse::<Token![=]>()?;
            let text: LitStr = input.parse()?;
            call.name = Some(
                check_identifier(&text.value()).map_err(|fault| Error::new(text.span(), fault))?,
            );
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(call)
    }
}

impl Call {
    fn expand(self) -> syn::Result<proc_macro2::TokenStream> {
        let fail = |message: &str| Error::new(self.path.span(), message);
        let folder = std::env::var_os("CARGO_MANIFEST_DIR")
            .ok_or_else(|| fail("CARGO_MANIFEST_DIR is not set"))?;
        let path = PathBuf::from(folder).join(self.path.value());
        if is_settings_file(&path) && self.name.is_some() {
            return Err(fail("with a settings file, `name` belongs in that file"));
        }
        // The generator works on a thread of its own, where the compiler's tokens cannot be used.
        proc_macro2::fallback::force();
        let output = generate(&path, self.path.value(), self.name.as_deref());
        proc_macro2::fallback::unforce();
        let output =
            output.map_err(|error| fail(error.to_string().trim_start_matches("error: ")))?;
        // On stable Rust, a macro has no other way to give a warning.
        eprint!("{}", output.report().render(false));
        let code: proc_macro2::TokenStream = output.text().parse()?;
        // Including a file makes cargo build the crate again when that file changes.
        let watched = output.report().files_read().map(Path::to_string_lossy);
        Ok(quote! {
            #code
            #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#watched);)*
        })
    }
}

fn is_settings_file(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "toml")
}

/// `written` is the path from the folder of the crate.
fn generate(
    path: &Path,
    written: String,
    name: Option<&str>,
) -> Result<Output, schemabind_codegen::Error> {
    let generator = match name {
        _ if is_settings_file(path) => Generator::for_project(path)?.path_in_crate(written),
        Some(name) => Generator::for_schema(path).name(name),
        None => Generator::for_schema(path),
    };
    generator.generate()
}
