//! Reading a document's bytes within its limits.

use std::fs::{File, OpenOptions};
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::limits::Limits;

/// Opens a file, if `limits` allow a file of its kind.
pub fn open_path(path: &Path, limits: Limits) -> Result<File, Error> {
    if limits.regular_file {
        open_regular(path)
    } else {
        Ok(File::open(path)?)
    }
}

/// The bytes of a file that holds one document.
pub fn read_path(path: &Path, limits: Limits) -> Result<Vec<u8>, Error> {
    let file = open_path(path, limits)?;
    let size = file.metadata()?.len();
    if size > limits.max_bytes as u64 {
        return Err(Error::too_large(limits));
    }
    read_all(file, size as usize, limits)
}

/// Reads one byte past the limit at most, which is enough for the document to be refused.
pub(crate) fn read_all(
    reader: impl Read,
    expected: usize,
    limits: Limits,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected);
    reader
        .take(limits.max_bytes as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Judges the opened handle, so that swapping the file between a look and the opening gains nothing.
fn open_regular(path: &Path) -> Result<File, Error> {
    let refuse = |what: &str| {
        Error::whole(
            "regularFile",
            format!("this is {what}; only a regular file is read"),
        )
    };
    match without_following_links(OpenOptions::new().read(true)).open(path) {
        Ok(file) if file.metadata()?.is_file() => Ok(file),
        _ if path.is_symlink() => Err(refuse("a symbolic link")),
        Ok(_) => Err(refuse("a folder, pipe or device")),
        Err(error) => Err(error.into()),
    }
}

/// Without `O_NONBLOCK`, opening a pipe would wait for a writer.
#[cfg(unix)]
fn without_following_links(options: &mut OpenOptions) -> &mut OpenOptions {
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        options,
        libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_NOCTTY,
    )
}

#[cfg(windows)]
fn without_following_links(options: &mut OpenOptions) -> &mut OpenOptions {
    const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
    std::os::windows::fs::OpenOptionsExt::custom_flags(options, FILE_FLAG_OPEN_REPARSE_POINT)
}

#[cfg(not(any(unix, windows)))]
fn without_following_links(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}
