//! The reader's own crate, as the manual imagines it. Each Rust example of the manual is a doctest.

/// The types of the schemas in schemabind.toml.
pub mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}

/// The same with typify's types.
pub mod bridged {
    schemabind_macros::import_schema!("bridged.toml");
}

#[cfg(test)]
mod tests;

/// Makes the examples of each page the doctests of a module, whose name a failure then shows.
macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $module {}
        )*

        #[cfg(test)]
        const PAGES_WITH_EXAMPLES: &[&str] = &[$($path),*];
    };
}

pages! {
    readme: "README.md",
    client: "docs/client.md",
    configuration: "docs/configuration.md",
    documents: "docs/documents.md",
    errors: "docs/errors.md",
    getting_started: "docs/getting-started.md",
    kubernetes: "docs/kubernetes.md",
    moving_from_typify: "docs/moving-from-typify.md",
    operations: "docs/operations.md",
    patterns_and_formats: "docs/patterns-and-formats.md",
    rules: "docs/rules.md",
    service: "docs/service.md",
    settings: "docs/settings.md",
    testing: "docs/testing.md",
    types: "docs/types.md",
    values: "docs/values.md",
}
