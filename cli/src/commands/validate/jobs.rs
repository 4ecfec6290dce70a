//! Splits the files into jobs, and does one job.

use std::fs::File;
use std::iter::Peekable;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::slice;

use schemabind::documents::{Record, Records, Syntax, open_path};
use schemabind::private::Limits;
use schemabind::{Error, Violation};
use schemabind_analysis::interpreter::{Judgement, Session};
use schemabind_model::report::Severity;

use super::excerpt::Source;
use super::output::{Rendered, ReportFormat};
use super::summary::Summary;
use crate::documents::{Contents, STANDARD_INPUT, syntax_of};

// A job is large enough to be worth handing to a thread, and small enough that its output can wait in memory.
const FILES_IN_JOB: usize = 64;
const RECORDS_IN_JOB: usize = 256;
const BYTES_IN_JOB: usize = 1 << 20;
/// A few files may be large ones, so they still make this many jobs, which keeps all cores busy.
const LEAST_JOBS: usize = 64;

pub enum Job<'f> {
    /// Files that are each read whole.
    Files(Vec<&'f Path>),
    /// A piece of a JSON Lines file.
    Records(Piece<'f>),
}

pub struct Piece<'f> {
    file: &'f Path,
    bytes: Vec<u8>,
    /// Each record's place in `bytes` and its line, or why it could not be read.
    records: Vec<Result<(Range<usize>, usize), Error>>,
    is_first: bool,
    is_last: bool,
}

/// The jobs for some files, in their order.
pub struct Jobs<'f> {
    files: Peekable<slice::Iter<'f, PathBuf>>,
    files_in_job: usize,
    limits: Limits,
    /// The JSON Lines file that is partly read.
    open: Option<(&'f Path, Records<File>)>,
}

impl<'f> Jobs<'f> {
    pub fn new(files: &'f [PathBuf], limits: Limits) -> Self {
        Self {
            files: files.iter().peekable(),
            files_in_job: (files.len() / LEAST_JOBS).clamp(1, FILES_IN_JOB),
            limits,
            open: None,
        }
    }

    fn piece(&mut self, file: &'f Path, mut records: Records<File>, is_first: bool) -> Job<'f> {
        let mut piece = Piece {
            file,
            bytes: Vec::new(),
            records: Vec::new(),
            is_first,
            is_last: false,
        };
        while piece.records.len() < RECORDS_IN_JOB && piece.bytes.len() < BYTES_IN_JOB {
            let Some(record) = records.next_record() else {
                piece.is_last = true;
                return Job::Records(piece);
            };
            piece.records.push(record.map(|Record { json, line }| {
                let start = piece.bytes.len();
                piece.bytes.extend_from_slice(json);
                (start..piece.bytes.len(), line)
            }));
        }
        self.open = Some((file, records));
        Job::Records(piece)
    }
}

impl<'f> Iterator for Jobs<'f> {
    type Item = Job<'f>;

    fn next(&mut self) -> Option<Job<'f>> {
        if let Some((file, records)) = self.open.take() {
            return Some(self.piece(file, records, false));
        }
        let whole = std::iter::from_fn(|| {
            self.files
                .next_if(|file| syntax_of(file) != Syntax::JsonLines)
        });
        let whole: Vec<_> = whole
            .take(self.files_in_job)
            .map(PathBuf::as_path)
            .collect();
        if !whole.is_empty() {
            return Some(Job::Files(whole));
        }
        let file = self.files.next()?;
        Some(match open_path(file, self.limits) {
            Ok(opened) => self.piece(file, Records::new(opened, self.limits), true),
            Err(error) => Job::Records(Piece {
                file,
                bytes: Vec::new(),
                records: vec![Err(error)],
                is_first: true,
                is_last: true,
            }),
        })
    }
}

impl Job<'_> {
    pub fn run(self, session: &Session, format: ReportFormat) -> (Rendered, Summary) {
        let mut output = JobOutput {
            rendered: Rendered::new(format),
            summary: Summary::default(),
            // A line may hold a secret beside the value at fault.
            shows_source: !session.validator.has_secrets(),
        };
        match self {
            Self::Files(files) => files
                .into_iter()
                .for_each(|file| output.file(file, session)),
            Self::Records(piece) => output.piece(piece, session),
        }
        (output.rendered, output.summary)
    }
}

struct JobOutput {
    rendered: Rendered,
    summary: Summary,
    shows_source: bool,
}

impl JobOutput {
    fn file(&mut self, file: &Path, session: &Session) {
        self.summary.files += 1;
        let contents = Contents::read(file, session.validator.limits());
        let file = if file == STANDARD_INPUT {
            Path::new("<stdin>")
        } else {
            file
        };
        match contents {
            Ok(contents) => {
                let mut source = Source::new(&contents.bytes, 1);
                let mut is_empty = true;
                session.judge(contents.text(), contents.syntax, |judgement| {
                    is_empty = false;
                    self.document(file, judgement, Some(&mut source));
                });
                if is_empty {
                    self.rendered.empty(file);
                }
            }
            Err(error) => self.document(file, Judgement::Invalid(error), None),
        }
    }

    fn piece(&mut self, piece: Piece, session: &Session) {
        self.summary.files += usize::from(piece.is_last);
        if piece.is_first && piece.records.is_empty() {
            self.rendered.empty(piece.file);
        }
        for record in piece.records {
            match record {
                Ok((range, line)) => {
                    let json = &piece.bytes[range];
                    session.judge_record(Record { json, line }, |judgement| {
                        self.document(piece.file, judgement, Some(&mut Source::new(json, line)));
                    });
                }
                Err(error) => self.document(piece.file, Judgement::Invalid(error), None),
            }
        }
    }

    fn document(&mut self, file: &Path, judgement: Judgement, source: Option<&mut Source>) {
        let mut source = source.filter(|_| self.shows_source);
        let mut show = |violations: &[Violation], severity| {
            for violation in violations {
                self.rendered
                    .violation(file, violation, severity, source.as_deref_mut());
            }
        };
        match judgement {
            Judgement::Valid(warnings) => {
                show(&warnings, Severity::Warning);
                self.summary.documents += 1;
                self.summary.warnings += warnings.len();
            }
            Judgement::Invalid(error) => {
                show(error.violations(), Severity::Error);
                if error.is_truncated() {
                    self.rendered.truncated(file);
                }
                if error.io_error().is_some() {
                    self.summary.unreadable_files += 1;
                } else {
                    self.summary.documents += 1;
                    self.summary.invalid_documents += 1;
                }
            }
            Judgement::OtherKind(kind) => *self.summary.other_kinds.entry(kind).or_default() += 1,
        }
    }
}
