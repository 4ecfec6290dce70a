//! Runs both generators without optimisation, as a build script does.

use crate::scratch::{Scratch, TYPIFY, bench, local};
use crate::table::Table;
use crate::{Case, Outcome};

/// The later stages need the generated code, so it is written even if it is not `timed`.
pub fn measure(cases: &[Case], timed: bool, table: &mut Table) -> Outcome {
    let program = format!(
        "[[bin]]\nname = \"generate\"\npath = {:?}\n",
        bench().join("programs/generate.rs")
    );
    let tables = [
        &local(
            "schemabind-codegen",
            "codegen",
            ", default-features = false",
        ),
        TYPIFY,
        &program,
        "[profile.dev]\ndebug = false\n",
    ];
    let scratch = Scratch::new("generate", &tables.concat(), None)?;
    for case in cases {
        let paths = [case.folder.join("schema.json"), case.work.clone()]
            .map(|path| path.display().to_string());
        let printed = scratch.cargo(&[
            "run",
            "--",
            &paths[0],
            &paths[1],
            if timed { "5" } else { "1" },
        ])?;
        table.add_printed(&case.name, if timed { &printed } else { "" })?;
    }
    if timed {
        table.add_printed("synthetic", &scratch.cargo(&["run"])?)?;
    }
    Ok(())
}
