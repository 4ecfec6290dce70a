//! The singular of an English word, for naming the items of a list after the list.
//!
//! The inflection crates bring a regex engine into every user's build script. A wrong guess here
//! only costs an odd name, which an override mends.

/// Whole words that the endings would get wrong.
const IRREGULAR: [(&str, &str); 28] = [
    ("aliases", "alias"),
    ("analyses", "analysis"),
    ("axes", "axis"),
    ("biases", "bias"),
    ("buses", "bus"),
    ("caches", "cache"),
    ("children", "child"),
    ("cookies", "cookie"),
    ("criteria", "criterion"),
    ("halves", "half"),
    ("heroes", "hero"),
    ("indices", "index"),
    ("leaves", "leaf"),
    ("matrices", "matrix"),
    ("menus", "menu"),
    ("movies", "movie"),
    ("people", "person"),
    ("quizzes", "quiz"),
    ("shelves", "shelf"),
    ("statuses", "status"),
    ("vertices", "vertex"),
    ("apis", "api"),
    ("uris", "uri"),
    ("cpus", "cpu"),
    ("gpus", "gpu"),
    ("skus", "sku"),
    ("ties", "tie"),
    ("viruses", "virus"),
];

/// Words that only look like a plural, or are their own singular.
const UNCHANGED: [&str; 21] = [
    "alias",
    "always",
    "as",
    "aws",
    "bias",
    "canvas",
    "cors",
    "dns",
    "gcs",
    "has",
    "https",
    "ios",
    "k8s",
    "kms",
    "kubernetes",
    "news",
    "nfs",
    "os",
    "series",
    "species",
    "tls",
];

/// The first ending that fits is replaced.
const ENDINGS: [(&str, &str); 9] = [
    ("ies", "y"),
    ("sses", "ss"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("xes", "x"),
    ("ss", "ss"),
    ("us", "us"),
    ("is", "is"),
    ("s", ""),
];

/// Words after which a name only qualifies the noun before them, as in `volumesFrom`.
const PREPOSITIONS: [&str; 8] = ["by", "for", "from", "in", "of", "per", "to", "with"];

/// `words` with their noun in the singular.
pub(crate) fn singular(words: &[String]) -> Vec<String> {
    let mut words = words.to_vec();
    let preposition = words
        .iter()
        .skip(1)
        .position(|word| PREPOSITIONS.contains(&word.as_str()));
    // In `linksToPages` the first noun is the plural; in `copyToPaths` it is the last.
    for position in preposition.into_iter().chain(words.len().checked_sub(1)) {
        let one = of_word(&words[position]);
        if one != words[position] {
            words[position] = one;
            break;
        }
    }
    words
}

fn of_word(word: &str) -> String {
    if let Some((_, one)) = IRREGULAR.iter().find(|(many, _)| *many == word) {
        return (*one).to_owned();
    }
    let replaced = ENDINGS.iter().find_map(|(many, one)| {
        let stem = word.strip_suffix(many).filter(|stem| !stem.is_empty())?;
        Some(format!("{stem}{one}"))
    });
    replaced
        .filter(|_| !UNCHANGED.contains(&word))
        .unwrap_or_else(|| word.to_owned())
}

#[cfg(test)]
mod tests {
    use super::singular;
    use crate::names::words;

    #[test]
    fn plurals_lose_their_ending_and_other_words_stay() {
        let cases = "policies:policy addresses:address matches:match prefixes:prefix responses:response \
            containerStatuses:container_status status:status children:child podIPs:pod_ip tls:tls s:s \
            volumesFrom:volume_from copyToPaths:copy_to_path history:history analysis:analysis";
        for (many, one) in cases.split(' ').filter_map(|case| case.split_once(':')) {
            assert_eq!(singular(&words(many)).join("_"), one);
        }
    }
}
