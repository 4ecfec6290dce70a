//! The public API of the runtime and the generator changes only on purpose.
//!
//! Each snapshot lists what a user can name, apart from `#[doc(hidden)]` items. It is read from the
//! source, so an item that a macro writes is not in it. `UPDATE_EXPECT=1` accepts a change.

mod modules;
mod signatures;

use expect_test::expect_file;

use modules::Modules;

fn public_api(name: &str) -> String {
    let mut modules = Modules::default();
    modules.load_crate("schemabind", "runtime/src/lib.rs");
    modules.load_crate("schemabind_model", "model/src/lib.rs");
    modules.load_crate("schemabind_codegen", "codegen/src/lib.rs");
    signatures::of_crate(&modules, name)
}

#[test]
fn the_runtime_shows_what_its_snapshot_lists() {
    expect_file!["runtime.txt"].assert_eq(&public_api("schemabind"));
}

#[test]
fn the_generator_shows_what_its_snapshot_lists() {
    expect_file!["codegen.txt"].assert_eq(&public_api("schemabind_codegen"));
}
