//! The limits on the size and the source of a document.

/// What a schema allows as a document, before any check runs.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The most bytes of JSON text.
    pub max_bytes: usize,
    /// The most arrays and objects inside each other.
    pub max_depth: usize,
    /// Whether a path must name a regular file.
    pub regular_file: bool,
}

impl Limits {
    /// The limits of a schema that sets none.
    pub const DEFAULT: Self = Self {
        max_bytes: 256 << 20,
        max_depth: 128,
        regular_file: false,
    };

    /// The most that a schema may set. Positions on a tape have 32 bits.
    pub const LARGEST_MAX_BYTES: usize = 1 << 30;

    /// The message for a document that is past `max_bytes`.
    pub fn too_large(self) -> String {
        format!("the document is larger than {} bytes", self.max_bytes)
    }

    /// The message for a document that is past `max_depth`.
    pub fn too_deep(self) -> String {
        format!(
            "the document is nested more than {} levels deep",
            self.max_depth
        )
    }
}
