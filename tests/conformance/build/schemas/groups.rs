//! Reads files in the format of the official test suite.

use std::path::{Path, PathBuf};

use schemabind_codegen::{Draft, Formats, Generator};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Failure;

/// Where the suite expects its remote references. They are read from a folder.
const SERVER: &str = "http://localhost:1234/";
const DRAFTS: [&str; 5] = ["4", "6", "7", "2019-09", "2020-12"];

/// How the schemas of a group are read.
#[derive(Clone, Default)]
pub struct Settings {
    draft: Option<Draft>,
    formats: Option<Formats>,
    /// The folder that stands for the suite's web server.
    remotes: Option<PathBuf>,
}

impl Settings {
    pub fn generator(&self, schema: &Path) -> Generator {
        let mut generator = Generator::for_schema(schema).name("Doc");
        if let Some(draft) = self.draft {
            generator = generator.draft(draft);
        }
        if let Some(formats) = self.formats {
            generator = generator.formats(formats);
        }
        if let Some(remotes) = &self.remotes {
            generator = generator.map(SERVER, remotes);
        }
        generator
    }

    /// The same generator as an expression, by which the tests give the schema to the interpreter.
    pub fn generator_code(&self, schema: &Path) -> String {
        let calls = [
            self.draft
                .map(|draft| format!(".draft(schemabind_codegen::Draft::{draft:?})")),
            self.formats
                .map(|formats| format!(".formats(schemabind_codegen::Formats::{formats:?})")),
            self.remotes
                .as_ref()
                .map(|remotes| format!(".map({SERVER:?}, {remotes:?})")),
        ];
        let calls: String = calls.into_iter().flatten().collect();
        format!("schemabind_codegen::Generator::for_schema({schema:?}){calls}")
    }
}

/// A schema and its documents.
pub struct Group {
    /// The figure that it counts toward.
    pub set: String,
    pub name: String,
    pub schema: String,
    pub settings: Settings,
    pub tests: Vec<Test>,
}

/// Values stay as they were written, since `1.0` is not always `1`.
#[derive(Deserialize)]
struct Written {
    description: String,
    schema: Box<RawValue>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
pub struct Test {
    data: Option<Box<RawValue>>,
    text: Option<String>,
    pub valid: bool,
    #[serde(default)]
    pub mentions: Vec<String>,
}

impl Test {
    pub fn text(&self) -> &str {
        self.text
            .as_deref()
            .or(self.data.as_deref().map(RawValue::get))
            .unwrap_or("null")
    }
}

pub fn of_cases(folder: &Path) -> Result<Vec<Group>, Failure> {
    let mut groups = of_folder(folder, "cases", &Settings::default())?;
    groups.extend(of_folder(
        &folder.join("rules"),
        "rules",
        &Settings::default(),
    )?);
    Ok(groups)
}

/// The required tests of each draft, and the optional ones of 2020-12 on patterns and formats.
pub fn of_suite(checkout: &Path) -> Result<Vec<Group>, Failure> {
    let mut settings = Settings {
        remotes: Some(checkout.join("remotes")),
        ..Settings::default()
    };
    let mut groups = Vec::new();
    for draft in DRAFTS {
        settings.draft = Some(draft.parse()?);
        groups.extend(of_folder(
            &checkout.join(format!("tests/draft{draft}")),
            &format!("draft {draft}"),
            &settings,
        )?);
    }
    let optional = checkout.join("tests/draft2020-12/optional");
    for file in ["ecmascript-regex.json", "non-bmp-regex.json"] {
        groups.extend(of_file(
            &optional.join(file),
            "optional patterns",
            &settings,
        )?);
    }
    settings.formats = Some(Formats::Assert);
    groups.extend(of_folder(
        &optional.join("format"),
        "optional formats",
        &settings,
    )?);
    Ok(groups)
}

fn of_folder(folder: &Path, set: &str, settings: &Settings) -> Result<Vec<Group>, Failure> {
    let entries = folder
        .read_dir()
        .map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let mut files = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<PathBuf>, Failure>>()?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "json")
    });
    files.sort();
    let groups = files
        .iter()
        .map(|file| of_file(file, set, settings))
        .collect::<Result<Vec<_>, _>>()?;
    Ok(groups.into_iter().flatten().collect())
}

fn of_file(file: &Path, set: &str, settings: &Settings) -> Result<Vec<Group>, Failure> {
    let written: Vec<Written> = serde_json::from_str(&std::fs::read_to_string(file)?)?;
    let stem = file.file_stem().unwrap_or_default().display();
    let group = |Written {
                     description,
                     schema,
                     tests,
                 }| Group {
        set: set.to_owned(),
        name: format!("{stem}: {description}"),
        schema: schema.get().to_owned(),
        settings: settings.clone(),
        tests,
    };
    Ok(written.into_iter().map(group).collect())
}
