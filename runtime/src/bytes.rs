//! A fast loop over the bytes of a short text.

/// Joins all `bytes` to `start`, four in a step and with no branch on their values.
/// Joining a byte twice must change nothing, since the last step overlaps the one before.
#[inline]
pub(crate) fn joined<T>(bytes: &[u8], start: T, join: impl Fn(T, u8) -> T) -> T {
    let step = |all, chunk: &[u8]| chunk.iter().copied().fold(all, &join);
    let Some(last) = bytes.last_chunk::<4>() else {
        return step(start, bytes);
    };
    let chunks = bytes.as_chunks::<4>().0.iter();
    chunks.fold(step(start, last), |all, chunk| step(all, chunk))
}
