//! The tests that the generator writes under `tests = true`.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use schemabind::{Contract, Value};
use schemabind_codegen::Generator;
use schemabind_model::graph::{Edge, NodeId};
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

/// The documents for each part of a message.
const PART_SAMPLES: usize = 6;

/// The round-trip tests of one project. Its schemas are read once, as they are when the tests run.
pub struct RoundTrips {
    /// The folder of the crate.
    folder: &'static str,
    /// The path of the settings file, from that folder or one above it.
    settings: &'static str,
    /// How many tests there are.
    count: usize,
    schema: OnceLock<Result<(Schema, Locations), String>>,
    /// The samples so far, by root and location. Operations share most of their schemas.
    samples: Mutex<BTreeMap<Subschema, Vec<Value>>>,
}

/// The module of a root, and a location that it reaches.
type Subschema = (&'static [&'static str], &'static str);

/// Gives valid documents for the schema at a location.
type Samples<'s> = &'s dyn Fn(&'static str) -> Vec<Value>;

/// For each module, the node at each location that it reaches.
type Locations = Vec<HashMap<String, NodeId>>;

/// The subschema that a test is for, and what the generator knows of its type.
#[derive(Clone, Copy, Default)]
pub struct Subject {
    /// The name of its schema in the settings, and the path of its root below that.
    pub root: &'static [&'static str],
    /// Where it stands, such as `api.yaml#/components/schemas/Pet`.
    pub location: &'static str,
    /// Whether the type reads invalid documents too.
    pub tolerant: bool,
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
            samples: Mutex::new(BTreeMap::new()),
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

    /// Runs the test of the operation `name` in `root`. It is given a source of valid documents for
    /// the schema at each location, and returns whether it could use them.
    ///
    /// # Panics
    ///
    /// If the test does, or if the schema cannot be used.
    pub fn test_operation(
        &self,
        root: &'static [&'static str],
        name: &str,
        test: &dyn Fn(Samples) -> bool,
    ) {
        let known = || self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        let samples = |location| {
            if let Some(samples) = known().get(&(root, location)) {
                return samples.clone();
            }
            let schema = self.schema_of(Subject {
                root,
                location,
                ..Subject::default()
            });
            let schema = schema.unwrap_or_else(|failure| panic!("{location}: {failure}"));
            let samples = self.sampler(&schema).valid(PART_SAMPLES);
            known().insert((root, location), samples.clone());
            samples
        };
        if !test(&samples) {
            note(&format!(
                "no sample could be sent for some message of {name}"
            ));
        }
    }

    /// The part that is not compiled again for each type. A tolerant type takes the route `validated`.
    fn run(&self, subject: Subject, exact: Vec<Route>, validated: Route) -> Result<(), String> {
        let schema = self.schema_of(subject)?;
        let mut routes = if subject.tolerant {
            vec![validated]
        } else {
            exact
        };
        routes
            .iter_mut()
            .for_each(|it| it.rounds |= subject.rounds || subject.converts);
        let agreement = Agreement {
            demands: Demands {
                converts: subject.converts,
                evaluable_rules: true,
            },
            ..Agreement::new(self.sampler(&schema).whole_floats(true))
        };
        let tally = agreement
            .documents((BUDGET / self.count.max(1)).clamp(LEAST_DOCUMENTS, DOCUMENTS))
            // A test that nobody wrote must not fail for a schema that is too hard for the solver.
            .least_valid(0)
            .ignore(move |document| subject.lacks_null && document.is_null())
            .run(&routes)
            .map_err(|disagreement| disagreement.to_string())?;
        if tally.valid == 0 {
            note(&format!(
                "no valid document was found for {}",
                subject.location
            ));
        }
        Ok(())
    }

    fn sampler(&self, schema: &Schema) -> Sampler {
        let mut sampler = Sampler::new(schema);
        sampler.sharing = self.count.max(1);
        sampler
    }

    fn schema_of(&self, subject: Subject) -> Result<Schema, String> {
        let (project, locations) = self.schema.get_or_init(|| self.load()).as_ref()?;
        let found = project
            .modules
            .iter()
            .zip(locations)
            .find_map(|(module, nodes)| {
                let path =
                    std::iter::once(&module.name).chain(&project.graph.roots[module.root].module);
                let node = nodes
                    .get(subject.location)
                    .filter(|_| path.eq(subject.root))?;
                Some(project.narrowed(module, *node))
            });
        found.ok_or_else(|| "the schemas no longer have this; run `schemabind generate`".to_owned())
    }

    fn load(&self) -> Result<(Schema, Locations), String> {
        let mut paths = Path::new(self.folder)
            .ancestors()
            .map(|it| it.join(self.settings));
        let absent = || format!("there is no {} in or above {}", self.settings, self.folder);
        let path = paths.find(|path| path.is_file()).ok_or_else(absent)?;
        let schema = Generator::for_project(path).and_then(|it| Schema::as_generated(&it, &Disk));
        let schema = schema.map_err(|error| error.to_string())?;
        let graph = &schema.graph;
        let locations = schema.modules.iter().map(|module| {
            // A body may refer to what is no entry. A copy has the place of its original, and so the entries come last.
            let entries: Vec<_> = graph.roots[module.root].entries().collect();
            let referred = graph.following(entries.clone(), |edge| edge == Edge::Reference);
            referred
                .iter()
                .chain(entries.iter().rev())
                .map(|id| (graph.location(*id), *id))
                .collect()
        });
        let locations = locations.collect();
        Ok((schema, locations))
    }
}

/// Says what a test has left out. The test harness captures `eprintln!`, but not this.
fn note(text: &str) {
    _ = std::io::Write::write_all(&mut std::io::stderr(), format!("note: {text}\n").as_bytes());
}
