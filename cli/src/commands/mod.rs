//! One module for each command.

mod check;
mod completions;
mod generate;
mod init;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Init),
    Generate(generate::Generate),
    Check(check::Check),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Init(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
