//! A TOML file that is edited without a change to its layout, comments or line ends.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, TomlError};

use super::failed;
use crate::outcome::Failure;

#[derive(Default)]
pub struct TomlFile {
    pub document: DocumentMut,
    has_crlf: bool,
}

impl TomlFile {
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let text = fs::read_to_string(file).map_err(failed("read", file))?;
        let not_toml = |error: TomlError| {
            Failure::new(format!(
                "{} is not TOML: {}",
                file.display(),
                error.message()
            ))
        };
        Ok(Self {
            document: text.parse().map_err(not_toml)?,
            has_crlf: text.contains("\r\n"),
        })
    }

    pub fn text(&self) -> String {
        let text = self.document.to_string().replace("\r\n", "\n");
        if self.has_crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }
}
