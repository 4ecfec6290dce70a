//! What generated impls of standard traits call.

use std::fmt;

/// What `Debug` shows in place of a secret.
pub struct Secret;

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<secret>")
    }
}
