//! The words by which findings are sorted: their axis, their verdict and their direction.

use std::fmt;
use std::str::FromStr;

use crate::encoding::Side;

/// Gives an enum its names in files and on the command line.
macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal),+ }) => {
        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(format!("the choices are {}", [$($name),+].join(", "))),
                }
            }
        }
    };
}

/// What a change affects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    /// Which documents the schema accepts.
    Documents,
    /// The rules, the limits and the context.
    Rules,
    /// The generated Rust code, as its callers see it.
    Api,
}
named!(Axis { Documents = "documents", Rules = "rules", Api = "api" });

/// What is known about a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It breaks something.
    Breaking,
    /// Neither a witness nor a proof was found within the bound on work.
    Undecided,
    /// It is proved to break nothing.
    Compatible,
}
named!(Verdict { Breaking = "breaking", Undecided = "undecided", Compatible = "compatible" });

/// Which documents must stay valid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The old version's documents, under the new version.
    #[default]
    Backward,
    /// The new version's documents, under the old version.
    Forward,
    /// Both of these.
    Both,
}
named!(Direction { Backward = "backward", Forward = "forward", Both = "both" });

impl Verdict {
    /// The verdict on a change that needs no search.
    pub(super) fn breaking_if(breaks: bool) -> Self {
        if breaks {
            Self::Breaking
        } else {
            Self::Compatible
        }
    }
}

impl Direction {
    /// The direction in which the documents of `side` must stay valid.
    pub(super) fn away_from(side: Side) -> Self {
        [Self::Backward, Self::Forward][side]
    }

    /// The version whose users must not notice the other. A single question has only one direction.
    pub(super) fn source(self) -> Side {
        match self {
            Self::Forward => Side::New,
            Self::Backward | Self::Both => Side::Old,
        }
    }
}
