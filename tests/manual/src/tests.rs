//! What the manual shows besides its Rust examples is compared with the real thing.

use std::fs;
use std::path::Path;

use schemabind::Contract;
use schemabind_codegen::Generator;

use crate::PAGES_WITH_EXAMPLES;
use crate::schemas::order::Order;
use crate::schemas::range::Range;

const ROOT: &str = "../..";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The path of each page, from the root of the repository.
fn pages() -> Vec<String> {
    let entries = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let docs = names.filter(|name| name.ends_with(".md"));
    let top = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(String::from);
    docs.map(|name| format!("docs/{name}")).chain(top).collect()
}

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Without comments, attributes, commas and white space.
fn essence(code: &str) -> String {
    let lines = code.lines().map(str::trim);
    let lines = lines.filter(|line| !line.starts_with(['/', '#']));
    lines.collect::<String>().replace([' ', ','], "")
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    words.replace(is_dropped, "").replace(' ', "-")
}

#[test]
fn every_rust_example_is_compiled() {
    for path in pages() {
        let page = read(&path);
        let is_listed = PAGES_WITH_EXAMPLES.contains(&path.as_str());
        assert_eq!(page.contains("```rust"), is_listed, "{path}");
        assert!(!page.contains("```rust,ignore"), "{path}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for path in pages() {
        let page = read(&path);
        let links = page.split("](").skip(1);
        let links = links.filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let mut target = Path::new(&path).to_owned();
            if !file.is_empty() {
                target.set_file_name(file);
            }
            assert!(Path::new(ROOT).join(&target).exists(), "{path}: {link}");
            if !fragment.is_empty() {
                let text = read(target);
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                let is_found = headings.any(|heading| anchor(heading) == fragment);
                assert!(is_found, "{path}: {link}");
            }
        }
    }
}

#[test]
fn the_readme_shows_a_real_schema_with_its_types_and_its_error() {
    let readme = read("README.md");
    let [schema, document] = blocks(&readme, "json")[..] else {
        panic!("two JSON blocks")
    };
    assert_eq!(schema, read("examples/shop/schemas/order.schema.json"));
    let error = Order::from_json(document).unwrap_err();
    assert_eq!(blocks(&readme, "text")[0].trim_end(), error.to_string());

    let shop = Generator::for_project("../../examples/shop/schemabind.toml").unwrap();
    let generated = essence(&shop.generate().unwrap().text());
    for declaration in blocks(&readme, "rust")[0].split("\n\n") {
        assert!(generated.contains(&essence(declaration)), "{declaration}");
    }
}

#[test]
fn the_pages_show_the_files_that_their_examples_are_built_from() {
    for (page, file) in [
        ("configuration", "config.schema.yaml"),
        ("rules", "range.schema.json"),
        ("testing", "pixel.schema.json"),
        ("types", "call.schema.yaml"),
    ] {
        let schema = read(format!("tests/manual/schemas/{file}"));
        assert!(read(format!("docs/{page}.md")).contains(&schema), "{file}");
    }
    // This one is no doctest, so that the manual's tests need not compile kube.
    let program = blocks(&read("docs/controller.md"), "rs").concat();
    assert!(!program.is_empty() && read("examples/backups/examples/audit.rs").ends_with(&program));
    let error = Range::from_json(r#"{"low": 3, "high": 2}"#).unwrap_err();
    assert!(read("docs/rules.md").contains(&error.to_string()));
}

#[test]
fn the_settings_in_the_manual_are_valid() {
    let page = read("docs/settings.md");
    let [first, overrides, tables @ ..] = &blocks(&page, "toml")[..] else {
        panic!("too few TOML blocks")
    };
    for table in [""].iter().chain(tables) {
        let text = format!("{first}{table}");
        let loaded = Generator::for_project_in("a.toml", &[("a.toml", text.as_str())]);
        assert_eq!(loaded.err().map(|error| error.to_string()), None);
    }
    assert!(read("tests/manual/schemabind.toml").contains(overrides));
}
