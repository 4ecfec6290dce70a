//! Results go to standard output and all else to standard error. Styles reach only a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use schemabind_model::report::{Diagnostic, Report, printable};

use crate::outcome::Failure;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

/// Writes a result, adding no line break. A reader that has stopped, as `head` does, is no fault.
pub fn print(text: impl Display) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::new(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Says what was done, in cargo's layout.
pub fn status(verb: &str, what: impl Display) {
    let style = GOOD.bold();
    tell(format_args!(
        "{style}{verb:>12}{style:#} {}\n",
        printable(&what.to_string())
    ));
}

/// Shows errors and warnings.
pub fn show(report: &Report) {
    tell(report.render(true));
}

/// Shows a warning that points into no file.
pub fn warn(warning: Diagnostic) {
    let mut report = Report::default();
    report.push(warning);
    show(&report);
}

/// Writes to standard error. There is nowhere to report a failure of that.
pub fn tell(text: impl Display) {
    write!(anstream::stderr(), "{text}").ok();
}

/// Runs `work`, which prints nothing, with a spinner if it takes long and there is a terminal.
pub fn with_progress<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    let (working, ended) = mpsc::channel::<()>();
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}");
    let spinner =
        ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()));
    let spinner = spinner.with_message(printable(doing));
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.tick();
                wait = TICK;
            }
            spinner.finish_and_clear();
        });
        // Dropping the sender ends the spinner, also if `work` panics.
        let _until_done = working;
        work()
    })
}

/// A count of files on a terminal, for work that prints as it goes.
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub fn new(doing: &'static str, files: usize) -> Self {
        let style = ProgressStyle::with_template(
            "{prefix:>12} [{bar:30}] {pos}/{len} files, {msg} documents",
        );
        let style = style
            .unwrap_or(ProgressStyle::default_bar())
            .progress_chars("=> ");
        let bar = ProgressBar::new(files as u64)
            .with_style(style)
            .with_prefix(doing);
        Self {
            bar: bar.with_finish(indicatif::ProgressFinish::AndClear),
            start: Instant::now(),
        }
    }

    pub fn show(&self, files: usize, documents: usize) {
        if self.is_shown() {
            self.bar.set_message(documents.to_string());
            self.bar.set_position(files as u64);
        }
    }

    /// Takes the count off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.is_shown() {
            self.bar.suspend(print)
        } else {
            print()
        }
    }

    fn is_shown(&self) -> bool {
        self.start.elapsed() > PATIENCE
    }
}
