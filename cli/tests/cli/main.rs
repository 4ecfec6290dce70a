//! Runs the built command as a user would.

mod check;
mod generate;
mod help;
mod init;
mod sandbox;
