fn main() {
    #[cfg(feature = "codegen")]
    schemabind_codegen::build();
    #[cfg(not(feature = "codegen"))]
    println!("cargo::rerun-if-changed=build.rs");
}
