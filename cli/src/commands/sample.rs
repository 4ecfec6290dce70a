//! `schemabind sample`

use std::path::PathBuf;

use schemabind::{Value, json};
use schemabind_analysis::{Sampler, Schema, printable_json};
use schemabind_model::report::Diagnostic;

use crate::document_schema::DocumentSchema;
use crate::options::only_definitions;
use crate::outcome::{Failure, Outcome};
use crate::{documents, terminal};

const MOST_DOCUMENTS: u32 = 1_000_000;
const EXAMPLES: &str = "\
Examples:
  schemabind sample order.schema.json
  schemabind sample order.schema.json --count 100 --seed 7 --examples tests/data > orders.jsonl
  schemabind sample order.schema.json --invalid --explain";

/// Print documents for a schema, one on each line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// The schema file
    schema: PathBuf,
    /// At most this many documents
    #[arg(short = 'n', long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_DOCUMENTS)))]
    count: u32,
    /// The same seed gives the same documents
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Near misses: documents that one keyword or rule refuses
    #[arg(long, group = "probes")]
    invalid: bool,
    /// Valid documents at the edge of a keyword, in place of random ones
    #[arg(long, group = "probes")]
    edges: bool,
    /// With --invalid or --edges, print {"about", "document"}, which names the keyword
    #[arg(long, requires = "probes")]
    explain: bool,
    /// A JSON, JSON Lines, YAML or TOML file, or a folder of them, with documents to start from
    #[arg(long, value_name = "PATH")]
    examples: Vec<PathBuf>,
    #[command(flatten)]
    options: DocumentSchema,
}

impl Sample {
    pub fn run(self) -> Result<Outcome, Failure> {
        let schema = self.options.load(&self.schema)?;
        terminal::show(schema.report());
        if !schema.has_root() {
            return Err(only_definitions(&self.schema));
        }
        let sampler = self.sampler(&schema)?;
        let documents = terminal::with_progress("Sampling", || self.make(&sampler));
        if documents.is_empty() {
            let kind = if self.invalid { "invalid" } else { "valid" };
            let message = format!("found no {kind} document for {}", self.schema.display());
            let help = "there may be none; if there is, give one to start from with `--examples`";
            return Err(Diagnostic::error(None, message).help(help).into());
        }
        let lines = documents
            .iter()
            .map(|document| printable_json(&document.to_string()) + "\n");
        terminal::print(lines.collect::<String>())?;
        if documents.len() < self.count as usize {
            let message = format!(
                "stopped at {} of {} documents: no other was found",
                documents.len(),
                self.count
            );
            let help =
                "there may be no more; if there are, give some to start from with `--examples`";
            terminal::warn(Diagnostic::warning(None, message).help(help));
        }
        Ok(Outcome::Fine)
    }

    fn sampler(&self, schema: &Schema) -> Result<Sampler, Failure> {
        let examples = documents::read_all(&self.examples, schema.yaml_version())?.into_iter();
        let sampler = (Sampler::new(schema).seed(self.seed)).examples(examples.map(|(_, it)| it));
        let refused = sampler.refused_examples();
        if refused > 0 {
            let message =
                format!("the schema refuses {refused} of the examples, and those are not used");
            let help = "`schemabind validate` says why";
            terminal::warn(Diagnostic::warning(None, message).help(help));
        }
        Ok(sampler)
    }

    fn make(&self, sampler: &Sampler) -> Vec<Value> {
        let count = self.count as usize;
        let samples = if self.invalid {
            sampler.near_misses(count)
        } else if self.edges {
            sampler.edges(count)
        } else {
            return sampler.valid(count);
        };
        let shown = |sample: schemabind_analysis::Sample| {
            if self.explain {
                json!({"about": sample.about, "document": sample.document})
            } else {
                sample.document
            }
        };
        samples.into_iter().map(shown).collect()
    }
}
