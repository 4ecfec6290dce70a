//! The limit `regularFile`.

use std::fs::{File, OpenOptions};
use std::path::Path;

use crate::Error;

/// Judges the opened handle, so that swapping the file between a look and the opening gains nothing.
pub(super) fn open(path: &Path) -> Result<File, Error> {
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
