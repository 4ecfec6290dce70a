//! Finds the word that was meant.

/// The one of `known` that `word` is most likely a misspelling of.
pub fn closest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let word = word.to_lowercase();
    let slips = match word.len() {
        // Any letter is one slip away from any other.
        0..=1 => 0,
        2..=8 => 1,
        _ => 2,
    };
    known
        .into_iter()
        .filter(|known| known.len().abs_diff(word.len()) <= slips)
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|(distance, _)| *distance <= slips)
        .min()
        .map(|(_, known)| known)
}
