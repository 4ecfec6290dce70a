//! The binary parts of a multipart body.
//!
//! A schema calls a file a string, and so checks see a *stand-in*: a string that is as long as the
//! file, as far as the schema cares. The file itself travels beside it.

use std::cell::RefCell;
use std::fmt;

use schemabind::private::serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A binary part of a multipart body.
///
/// Outside such a body, as in `to_json`, it is the string of its bytes, which must then be UTF-8.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct File {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The name that its sender gave it. That may be any text, so do not use it as a path.
    pub name: Option<String>,
    /// Its media type, such as `image/png`.
    pub media_type: Option<String>,
}

impl File {
    /// The string that checks see. `longest` is [that of its body](crate::table::Multipart::longest).
    pub(crate) fn stand_in(&self, longest: usize) -> String {
        "*".repeat(self.bytes.len().min(longest))
    }
}

/// A file without a name or a media type.
impl From<Vec<u8>> for File {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }
}

/// It shows the number of bytes in place of the bytes.
impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("File")
            .field("bytes", &self.bytes.len())
            .field("name", &self.name)
            .field("media_type", &self.media_type)
            .finish()
    }
}

thread_local! {
    /// While a multipart body is written: its longest stand-in, and its files so far.
    /// A file is written through serde, which has no other way to hand it over.
    static GATHERED: RefCell<Option<(usize, Vec<File>)>> = const { RefCell::new(None) };
}

/// Calls `write`, in which each file writes its stand-in, and returns those files in order.
pub(crate) fn gather(longest: usize, write: impl FnOnce()) -> Vec<File> {
    let outer = GATHERED.replace(Some((longest, Vec::new())));
    write();
    GATHERED.replace(outer).unwrap_or_default().1
}

impl Serialize for File {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stand_in = GATHERED.with_borrow_mut(|gathered| {
            let (longest, files) = gathered.as_mut()?;
            files.push(self.clone());
            Some(self.stand_in(*longest))
        });
        let text = stand_in
            .as_deref()
            .map_or_else(|| str::from_utf8(&self.bytes), Ok);
        to.serialize_str(text.map_err(|_| {
            ser::Error::custom("only a multipart body can hold a file that is not UTF-8")
        })?)
    }
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(from)?.into_bytes().into())
    }
}
