//! What `to_json` writes reads back as an equal value.
//!
//! The values are built in Rust, valid or not, from so few parts that they often fit another variant.

use std::fmt::Debug;

use schemabind::{Contract, Map, Value};

use crate::api::*;
use crate::choice::*;

struct Random(fastrand::Rng);

impl Random {
    fn text(&mut self) -> String {
        let texts = [
            "chat", "hook", "Mail", "phone", "auto", "x-a", "a", "Cat", "Dog",
        ];
        texts[self.0.usize(..texts.len())].to_owned()
    }

    fn optional<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.0.bool().then(|| make(self))
    }

    fn list<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(..3)).map(|_| make(self)).collect()
    }

    /// Members that other variants declare.
    fn extra(&mut self) -> Map<Value> {
        let keys = ["via", "room", "url", "note"];
        let entry = |this: &mut Self| (keys[this.0.usize(..keys.len())], this.text().into());
        self.list(entry).into_iter().collect()
    }

    fn target(&mut self) -> Target {
        let (via, text, extra) = (self.text(), self.text(), self.extra());
        match self.0.u8(..4) {
            0 => Chat {
                via,
                room: text,
                extra,
            }
            .into(),
            1 => Hook {
                via: self.optional(|_| via),
                url: Some(text),
                extra,
            }
            .into(),
            2 => Mail {
                to: Some(text),
                extra,
            }
            .into(),
            _ => Call { via, extra }.into(),
        }
    }

    fn auth(&mut self) -> Auth {
        let kind = AuthBaseKind::ALL[self.0.usize(..AuthBaseKind::ALL.len())];
        match self.0.u8(..3) {
            0 => Basic {
                kind,
                password: self.optional(Self::text),
                ..Basic::new()
            }
            .into(),
            1 => Guest {
                kind,
                extra: self.extra(),
                ..Guest::new()
            }
            .into(),
            _ => AuthBase {
                kind,
                ..AuthBase::new()
            }
            .into(),
        }
    }

    fn pet(&mut self) -> Pet {
        let r#type = self.text();
        if self.0.bool() {
            Cat {
                r#type,
                ..Cat::new()
            }
            .into()
        } else {
            Dog {
                r#type,
                ..Dog::new()
            }
            .into()
        }
    }

    fn tree(&mut self, depth: u8) -> Tree {
        let n = self.0.i64(8..12);
        match self.0.u8(..3) {
            0 if depth > 0 => Tree::Fork(self.list(|this| this.tree(depth - 1))),
            1 => Size::from(Small::new(n)).into(),
            _ => Size::from(Large::new(n)).into(),
        }
    }

    fn job(&mut self) -> Job {
        let run = self.0.i64(8..12);
        Job::new(if self.0.bool() {
            JobKind::Now { run }
        } else {
            JobKind::Later { run }
        })
    }

    fn form(&mut self) -> Form {
        Form {
            mode: self.optional(|this| match this.0.bool() {
                true => Mode::Auto,
                false => Mode::Other(this.text()),
            }),
            loose: self.optional(|this| match this.0.u8(..3) {
                0 => Loose::Pair(this.list(Self::text)),
                1 => Loose::Array(vec!["a".into(); this.0.usize(..5)]),
                _ => Loose::Other(if this.0.bool() {
                    true.into()
                } else {
                    vec![1, 2, 3].into()
                }),
            }),
            lists: self.optional(|this| {
                this.list(|this| match this.0.bool() {
                    true => List::Short(this.list(|_| 1)),
                    false => List::Long(this.list(|_| true)),
                })
            }),
            extra: Map::new(),
        }
    }
}

fn reads_back<T: Contract + PartialEq + Debug>(make: impl Fn(&mut Random) -> T) {
    const VALUES: u64 = 2_000;
    let mut written = 0;
    for seed in 0..VALUES {
        let value = make(&mut Random(fastrand::Rng::with_seed(seed)));
        let text = value.to_json();
        assert_eq!(
            text.is_ok(),
            value.validate().is_ok(),
            "seed {seed}: {value:?}"
        );
        if let Ok(text) = text {
            assert_eq!(T::from_json(&text).unwrap(), value, "seed {seed}: {text}");
            written += 1;
        }
    }
    assert!(
        (VALUES / 50..VALUES).contains(&written),
        "{written} were written"
    );
}

#[test]
fn values_of_discriminated_unions_read_back() {
    reads_back(Random::target);
    reads_back(Random::auth);
    reads_back(Random::pet);
}

#[test]
fn values_of_one_ofs_read_back() {
    reads_back(|random| random.tree(3));
    reads_back(Random::job);
    reads_back(Random::form);
}
