//! The imports of the runtime run one way.

use std::fs;
use std::path::Path;

/// The code of all files under `path`, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = |line| {
        str::trim_start_matches(line, "pub ")
            .strip_prefix("mod ")?
            .strip_suffix(';')
    };
    let layers: Vec<_> = root.lines().filter_map(declared).collect();
    assert_eq!((layers[0], layers.last()), ("fields", Some(&"private")));
    let top = layers
        .iter()
        .position(|layer| *layer == "contract")
        .unwrap();
    for (position, layer) in layers[..top].iter().enumerate() {
        let code = code(&source.join(layer));
        let later = layers[position + 1..]
            .iter()
            .map(|it| format!("crate::{it}"));
        for name in later.chain(["Contract".to_owned()]) {
            assert!(!code.contains(&name), "{layer} uses {name}");
        }
    }
}
