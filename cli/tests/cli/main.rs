//! Runs the built command as a user would.

mod check;
mod diff;
mod generate;
mod help;
mod init;
mod sample;
mod sandbox;
