//! Runs the built command as a user would.

mod accepted;
mod against;
mod check;
mod diff;
mod generate;
mod help;
mod init;
mod repository;
mod sample;
mod sandbox;
mod upgrade;
mod validate;
mod vendor;
mod whole_files;
