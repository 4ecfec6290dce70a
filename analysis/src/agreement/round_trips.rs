//! The tests that the generator writes under `tests = true`.

use std::path::Path;
use std::sync::OnceLock;

use schemabind::Contract;
use schemabind_codegen::Generator;
use schemabind_model::input::Defaults;
use schemabind_model::load::Disk;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::route::{Demands, Route};
use super::{Agreement, DOCUMENTS};
use crate::{Sampler, Schema};

/// All tests of a project share so many random documents. The other kinds grow with them.
const BUDGET: usize = 1_500;

/// Each test has at least so many, however large the project is.
const LEAST_DOCUMENTS: usize = 2;

/// The round-trip tests of one project. Its schemas are read once, as they are when the tests run.
pub struct RoundTrips {
    /// The folder of the crate.
    folder: &'static str,
    /// The path of the settings file, from that folder or one above it.
    settings: &'static str,
    /// How many tests there are.
    count: usize,
    schema: OnceLock<Result<Schema, String>>,
}

/// The subschema that a test is for, and what the generator knows of its type.
#[derive(Clone, Copy, Default)]
pub struct Subject {
    /// The name of its schema in the settings, and the path of its root below that.
    pub root: &'static [&'static str],
    /// Where it stands, such as `api.yaml#/components/schemas/Pet`.
    pub location: &'static str,
    /// Whether the type leaves null to an `Option` around it.
    pub lacks_null: bool,
    /// Whether the type holds an `f64`, which rounds.
    pub rounds: bool,
    /// Whether it holds a Rust type of the user's.
    pub converts: bool,
}

impl RoundTrips {
    /// `count` tests of the `settings`, which are sought in `folder` and those above it.
    pub const fn new(folder: &'static str, settings: &'static str, count: usize) -> Self {
        Self {
            folder,
            settings,
            count,
            schema: OnceLock::new(),
        }
    }

    /// Tests that `T` has the verdicts of `subject`, and writes back what it reads.
    ///
    /// # Panics
    ///
    /// With the smallest document found on which it does not, or if the schema cannot be used.
    #[track_caller]
    pub fn test<T: Contract + Serialize + DeserializeOwned>(&self, subject: Subject) {
        if let Err(failure) = self.run(subject, Route::of_contract::<T>(), Route::validated::<T>())
        {
            panic!("{}: {failure}", subject.location);
        }
    }

    /// The part that is not compiled again for each type. A tolerant type takes the route `validated`.
    fn run(&self, subject: Subject, exact: Vec<Route>, validated: Route) -> Result<(), String> {
        let schema = self.schema_of(subject)?;
        let reading = schema.reading(&schema.graph.roots[0]);
        let mut routes = if reading.tolerant {
            vec![validated]
        } else {
            exact
        };
        routes
            .iter_mut()
            .for_each(|it| it.rounds |= subject.rounds || subject.converts);
        let agreement = Agreement {
            demands: Demands {
                fills_defaults: reading.defaults == Defaults::Fill,
                converts: subject.converts,
                evaluable_rules: true,
            },
            ..Agreement::new(Sampler::new(&schema).whole_floats(true))
        };
        let tally = agreement
            .documents((BUDGET / self.count.max(1)).clamp(LEAST_DOCUMENTS, DOCUMENTS))
            // A test that nobody wrote must not fail for a schema that is too hard for the solver.
            .least_valid(0)
            .ignore(move |document| subject.lacks_null && document.is_null())
            .run(&routes)
            .map_err(|disagreement| disagreement.to_string())?;
        if tally.valid == 0 {
            // The test harness captures `eprintln!`, but not this.
            let note = format!(
                "note: no valid document was found for {}\n",
                subject.location
            );
            _ = std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes());
        }
        Ok(())
    }

    fn schema_of(&self, subject: Subject) -> Result<Schema, String> {
        let project = self.schema.get_or_init(|| self.load()).as_ref()?;
        let graph = &project.graph;
        let found = project.modules.iter().find_map(|module| {
            let root = &graph.roots[module.root];
            let path = std::iter::once(&module.name).chain(&root.module);
            let is_its_root = path.eq(subject.root);
            let mut entries = root.entries().filter(|_| is_its_root);
            let node = entries.find(|id| graph.location(*id) == subject.location)?;
            Some(project.narrowed(module, node))
        });
        found.ok_or_else(|| "the schemas no longer have this; run `schemabind generate`".to_owned())
    }

    fn load(&self) -> Result<Schema, String> {
        let mut paths = Path::new(self.folder)
            .ancestors()
            .map(|it| it.join(self.settings));
        let absent = || format!("there is no {} in or above {}", self.settings, self.folder);
        let path = paths.find(|path| path.is_file()).ok_or_else(absent)?;
        let schema = Generator::for_project(path).and_then(|it| Schema::as_generated(&it, &Disk));
        schema.map_err(|error| error.to_string())
    }
}
