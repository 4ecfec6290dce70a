//! Passes on where the conformance crate has declared its generated files as modules.

fn main() -> Result<(), std::env::VarError> {
    println!("cargo::rerun-if-changed=build.rs");
    println!(
        "cargo::rustc-env=MODULES={}",
        std::env::var("DEP_CONFORMANCE_MODULES")?
    );
    Ok(())
}
