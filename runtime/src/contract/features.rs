//! A macro for each feature that generated code may need. If the feature is off, the macro says
//! so, before rustc lists all the items that are missing.

macro_rules! declare {
    ($($feature:literal => $name:ident,)*) => {$(
        #[cfg(feature = $feature)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            () => {};
        }

        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            () => {
                ::core::compile_error!(::core::concat!(
                    "this generated code needs the feature `",
                    $feature,
                    "` of the crate `schemabind`; run `schemabind init` again, or turn it on in Cargo.toml"
                ));
            };
        }
    )*};
}

declare! {
    "cel" => __needs_cel,
    "idna" => __needs_idna,
    "kubernetes" => __needs_kubernetes,
    "quantity" => __needs_quantity,
    "regex" => __needs_regex,
    "regular-file" => __needs_regular_file,
    "schemars" => __needs_schemars,
    "semver" => __needs_semver,
    "time-zones" => __needs_time_zones,
}
