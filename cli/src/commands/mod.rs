//! One module for each command.

mod check;
mod completions;
mod diff;
mod generate;
mod init;
mod sample;
mod validate;

pub use self::diff::ACCEPTED_FILE;
use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Init),
    Generate(generate::Generate),
    Check(check::Check),
    Validate(validate::Validate),
    Diff(diff::Diff),
    Sample(sample::Sample),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Init(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
