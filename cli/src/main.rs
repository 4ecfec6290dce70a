//! The `schemabind` command.

mod commands;
mod document_schema;
mod documents;
mod git;
mod github;
mod options;
mod outcome;
mod projects;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

const AFTER_HELP: &str = "\
Examples:
  schemabind init schemas/order.schema.json    Wire up the crate in this folder
  schemabind generate                          Write the output that schemabind.toml names
  schemabind check                             Is that output current?
  schemabind validate order.schema.json data/  Do these files fit the schema?
  schemabind diff --against main               What do the edits since main break?

Exit codes: 0 fine, 1 findings, 2 could not run, 3 only undecided findings.
The network is never used.";

/// Rust types that agree with their JSON Schema
#[derive(Parser)]
#[command(name = "schemabind", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100
    )]
    color: clap::ColorChoice,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::set_colour(cli.color);
    outcome::exit_code(cli.command.run())
}
