//! The versions of JSON Schema.

use std::fmt;
use std::str::FromStr;

/// A version of JSON Schema.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Draft {
    /// Draft 4.
    V4 = 4,
    /// Draft 6.
    V6 = 6,
    /// Draft 7.
    V7 = 7,
    /// Draft 2019-09.
    V2019 = 2019,
    /// Draft 2020-12.
    #[default]
    V2020 = 2020,
}

impl FromStr for Draft {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "4" => Ok(Self::V4),
            "6" => Ok(Self::V6),
            "7" => Ok(Self::V7),
            "2019-09" => Ok(Self::V2019),
            "2020-12" => Ok(Self::V2020),
            _ => Err("the drafts are 4, 6, 7, 2019-09 and 2020-12".to_owned()),
        }
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::V2019 => f.write_str("2019-09"),
            Self::V2020 => f.write_str("2020-12"),
            numbered => write!(f, "{}", *numbered as u16),
        }
    }
}
