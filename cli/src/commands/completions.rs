//! `schemabind completions`

use clap::CommandFactory;

use crate::outcome::{Failure, Outcome};
use crate::{Cli, terminal};

const EXAMPLES: &str = "\
Examples:
  schemabind completions bash > ~/.local/share/bash-completion/completions/schemabind
  schemabind completions fish > ~/.config/fish/completions/schemabind.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that is to read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<Outcome, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "schemabind", &mut script);
        terminal::print(String::from_utf8_lossy(&script))?;
        Ok(Outcome::Fine)
    }
}
