//! Keywords on objects. Each passes a value of another kind.

use schemabind_core::spelling::closest;

use super::At;
use super::equality::is_among;
use super::messages::quoted;
use crate::tape::{Node, Word, kind};

impl Node<'_> {
    /// `minProperties`.
    #[inline]
    pub fn min_properties(self, limit: u64, at: At) -> bool {
        !self.has(kind::OBJECT)
            || self.len() as u64 >= limit
            || self.wrong_size("minProperties", limit, at)
    }

    /// `maxProperties`.
    #[inline]
    pub fn max_properties(self, limit: u64, at: At) -> bool {
        !self.has(kind::OBJECT)
            || self.len() as u64 <= limit
            || self.wrong_size("maxProperties", limit, at)
    }

    /// `required`, with one or more different names.
    #[inline]
    pub fn required(self, names: &[Word], at: At) -> bool {
        // An object has no key twice, so counting is enough.
        let mut lacking = names.len();
        let finds_all = self.members().any(|member| {
            lacking -= usize::from(is_among(member.key_word(), names));
            lacking == 0
        });
        finds_all || self.lacks(names, at)
    }

    /// `required`, where one of `names` is known to be absent.
    #[inline]
    pub fn lacks(self, names: &[Word], at: At) -> bool {
        !self.has(kind::OBJECT) || (!self.is_trial() && self.fail_missing(names, at))
    }

    #[cold]
    fn fail_missing(self, names: &[Word], at: At) -> bool {
        self.missing(names).all(|name| {
            let name = self.spelling(name);
            self.fail_about(Some(name), "required", at, || {
                format!("the property {} is missing", quoted(name))
            })
        })
    }

    /// One entry of `dependentRequired`.
    #[inline]
    pub fn dependent_required(self, trigger: Word, names: &[Word], at: At) -> bool {
        let name = |word| quoted(self.spelling(word));
        !self.get(trigger).exists()
            || self.missing(names).all(|missing| {
                self.fail_about(
                    Some(self.spelling(missing)),
                    "dependentRequired",
                    at,
                    || {
                        format!(
                            "the property {} is missing, which {} needs",
                            name(missing),
                            name(trigger)
                        )
                    },
                )
            })
    }

    /// Those of `names` that it lacks, if it is an object.
    pub(super) fn missing(self, names: &[Word]) -> impl Iterator<Item = Word> {
        names
            .iter()
            .copied()
            .filter(move |name| self.has(kind::OBJECT) && !self.get(*name).exists())
    }

    /// Fails a member that `keyword` does not allow. Its key may be a slip for one of `declared`.
    #[cold]
    pub fn unexpected(self, keyword: &'static str, declared: &[Word], at: At) -> bool {
        self.fail_about(Some(self.key()), keyword, at, || {
            let declared = declared.iter().map(|name| self.spelling(*name));
            let meant = closest(self.key(), declared);
            let hint = meant.map(|name| format!("; did you mean {}?", quoted(name)));
            let key = quoted(self.key());
            format!(
                "the property {key} is not allowed here{}",
                hint.unwrap_or_default()
            )
        })
    }

    /// `propertyNames`.
    #[inline]
    pub fn property_names<C: Fn(Node) -> bool>(self, check: C) -> bool {
        self.members().all(|member| member.with_key(&check))
    }
}
