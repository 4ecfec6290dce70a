//! Prints the steps that visit the members of an object. A member is called `v`.

use proc_macro2::TokenStream;
use quote::quote;

use super::steps::each;
use super::{Checks, Site};
use crate::emit::condition::Condition;
use crate::emit::values::index;
use schemabind_model::checks::{Members, Step, Test};
use schemabind_model::maps::HashSet;

impl Checks<'_> {
    /// The check of one property, and that it is there if it is required.
    pub(super) fn property(
        &mut self,
        name: &str,
        is_required: bool,
        step: &Step,
        site: &Site,
    ) -> Condition {
        let Site { value, at, .. } = site;
        let word = self.words.word(name);
        let valid = self.step(step, &site.member());
        let exists = Condition::from(quote!(v.exists()));
        let holds = if is_required {
            exists.choose(valid, quote!(#value.lacks(&[#word], #at)).into())
        } else {
            exists.negated().or(valid)
        };
        Condition::loose(quote!({
            let v = #value.get(#word);
            #holds
        }))
    }

    /// The loop over the members, and the check after it that all counted ones were found.
    pub(super) fn member_loop(
        &mut self,
        members: &Members,
        site: &Site,
    ) -> (TokenStream, Option<Condition>) {
        let Site { value, at, .. } = site;
        let valid = self.member(members, &site.member());
        if members.counted.is_empty() {
            return (each(&quote!(#value.members()), &valid), None);
        }
        // Each addition has its own overflow check in a debug build, so the arms only set a flag.
        let walk = quote! {
            for v in #value.members() {
                let mut is_required = false;
                let valid = #valid;
                if !valid {
                    return false;
                }
                found += is_required as usize;
            }
        };
        // An object has no key twice, so the count tells whether one is missing.
        let wanted = index(members.counted.len());
        let names = self.words.list(&members.counted);
        let all_found =
            Condition::from(quote!(found == #wanted)).or(quote!(#value.lacks(#names, #at)).into());
        (quote!(let mut found = 0_usize; #walk), Some(all_found))
    }

    /// A `match` on the member's key.
    fn member(&mut self, members: &Members, site: &Site) -> Condition {
        let counted: HashSet<_> = members.counted.iter().collect();
        let mut arms = Vec::new();
        let mut unchecked = Vec::new();
        for (name, step) in &members.named {
            let is_counted = counted.contains(name);
            if step.is_pass() && !is_counted {
                unchecked.push(name);
                continue;
            }
            let word = self.words.word(name);
            let valid = self.step(step, site);
            arms.push(if is_counted {
                quote!(#word => { is_required = true; #valid })
            } else {
                quote!(#word => #valid,)
            });
        }
        // A declared key without a check needs an arm only to escape the check of the others.
        let checks_others = !(members.patterns.is_empty() && members.additional.is_pass());
        if checks_others && !unchecked.is_empty() {
            let words = self.words.pattern(unchecked);
            arms.push(quote!(#words => true,));
        }
        let other = self.other_member(members, site);
        if arms.is_empty() {
            return other;
        }
        Condition::loose(quote!(match v.key_word() { #(#arms)* _ => #other, }))
    }

    /// The check of a member whose key has no arm.
    fn other_member(&mut self, members: &Members, site: &Site) -> Condition {
        let additional = &members.additional;
        if members.patterns.is_empty() {
            return self.step(additional, site);
        }
        if members.patterns.len() == 1 || additional.is_pass() {
            // No pattern then has to know whether another one matched.
            let choices = members.patterns.iter().map(|(pattern, step)| {
                self.choice(Test::KeyMatches(*pattern), step, additional, site)
            });
            return Condition::all(choices.collect());
        }
        let additional = self.step(additional, site);
        let patterns = members.patterns.iter().map(|(pattern, step)| {
            let matches = self.test(Test::KeyMatches(*pattern), site);
            let valid = self.step(step, site);
            quote! {
                if valid && #matches {
                    matched = true;
                    valid = #valid;
                }
            }
        });
        let unless_matched = Condition::from(quote!(matched)).or(additional);
        Condition::loose(quote!({
            let mut matched = false;
            let mut valid = true;
            #(#patterns)*
            valid && (#unless_matched)
        }))
    }
}
