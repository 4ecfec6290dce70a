//! JSON Pointers, as RFC 6901 defines them.

use std::borrow::Cow;

/// Makes `pointer` lead to the key or index `segment` under the value that it led to.
pub fn push_segment(pointer: &mut String, segment: &str) {
    pointer.push('/');
    if segment.contains(['~', '/']) {
        // The tilde comes first, or the one in `~1` would be escaped again.
        pointer.push_str(&segment.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(segment);
    }
}

/// The pointer to the key or index `segment` under `parent`.
pub fn pointer_to(parent: &str, segment: &str) -> String {
    let mut pointer = String::with_capacity(parent.len() + 1 + segment.len());
    pointer.push_str(parent);
    push_segment(&mut pointer, segment);
    pointer
}

/// The keys and indices that a pointer passes, unescaped.
pub fn pointer_segments(pointer: &str) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
    let mut segments = pointer.split('/');
    // What stands before the first slash is no segment.
    segments.next();
    segments.map(|segment| {
        if segment.contains('~') {
            segment.replace("~1", "/").replace("~0", "~").into()
        } else {
            segment.into()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_key_survives_being_a_segment() {
        let keys = ["", "a/b", "~1", "~/~0", "é"];
        let pointer = keys
            .iter()
            .fold(String::new(), |to, key| pointer_to(&to, key));
        assert_eq!(pointer, "//a~1b/~01/~0~1~00/é");
        assert!(pointer_segments(&pointer).eq(keys));
        assert_eq!(pointer_segments("").count(), 0);
    }
}
