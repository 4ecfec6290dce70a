//! Reading a document's bytes within its limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::limits::Limits;

/// Opens a file, if `limits` allow a file of its kind.
pub fn open_path(path: &Path, limits: Limits) -> Result<File, Error> {
    // Generated code that sets this limit does not compile without the feature.
    match limits.regular_file {
        #[cfg(feature = "regular-file")]
        true => super::regular_file::open(path),
        _ => Ok(File::open(path)?),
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
pub fn read_all(reader: impl Read, expected: usize, limits: Limits) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected);
    reader
        .take(limits.max_bytes as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
