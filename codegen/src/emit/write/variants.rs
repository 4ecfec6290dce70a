//! Finds the variants that could be written as a value of another, and prints the check that prevents it.
//!
//! Most need none. If only one variant can be a string, or has the tag `"cat"` as a constant, then
//! such a value passes the union only by that variant's own branch.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::graph::Kinds;
use schemabind_model::maps::HashMap;

use crate::emit::condition::Condition;
use crate::emit::read::Reader;
use crate::emit::values::kinds;
use crate::shape::types::{Arm, Body, Content, Enum, Member, Ty, Types};

/// A variant that must be held to its own branch.
pub(in crate::emit) struct Ambiguous<'t> {
    pub arm: &'t Arm,
    /// The kinds that its Rust type may be written as.
    written: Kinds,
    /// The tag and its values, if no other branch has one of those.
    own_tags: Option<&'t (String, Vec<String>)>,
}

/// The variants of `body` whose Rust types can hold values of other variants.
pub(in crate::emit) fn ambiguous<'t>(body: &'t Enum, types: &Types) -> Vec<Ambiguous<'t>> {
    let units = body.variants.iter().filter_map(|variant| variant.unit());
    let unit_kinds: Kinds = units.map(Kinds::of).collect();
    // The kinds that some variant has, and those that several have.
    let mut taken = unit_kinds;
    let mut shared = Kinds::NONE;
    let mut tag_users: HashMap<&str, usize> = HashMap::default();
    let mut all_list_tags = !unit_kinds.meets(Kinds::OBJECT);
    for arm in &body.arms {
        shared = shared | (taken & arm.branch.kinds);
        taken = taken | arm.branch.kinds;
        all_list_tags &= arm.listed.is_some() || !arm.branch.kinds.meets(Kinds::OBJECT);
        for tag in arm.listed.iter().flat_map(|(_, tags)| tags) {
            *tag_users.entry(tag).or_default() += 1;
        }
    }
    let judge = |arm: &'t Arm| {
        let content = &body.variants[arm.variant].content;
        let written = match content {
            Content::Payload(ty) => ty.written_kinds(types),
            Content::Unit(_) | Content::Members(_) => Kinds::OBJECT,
        };
        // A null may belong to an `Option` around the enum.
        let of_others = shared | ((taken | Kinds::NULL) - arm.branch.kinds);
        let is_own = |tag: &String| all_list_tags && tag_users[&**tag] == 1;
        let own_tags =
            (arm.listed.as_ref()).filter(|(_, tags)| !tags.is_empty() && tags.iter().all(is_own));
        let is_fixed = own_tags.is_some_and(|(name, _)| has_constant(content, name, types));
        let always_fits = arm.branch.takes_all && written.within(arm.branch.kinds);
        (written.meets(of_others) && !is_fixed && !always_fits).then_some(Ambiguous {
            arm,
            written,
            own_tags,
        })
    };
    body.arms.iter().filter_map(judge).collect()
}

/// Whether the variant is an object whose property `key` no program can set.
fn has_constant(content: &Content, key: &str, types: &Types) -> bool {
    let members = match content {
        Content::Members(members) => members,
        Content::Payload(ty)
            if let Ty::Declared(id) = ty.unboxed()
                && let Body::Struct(body) = &types[*id].body =>
        {
            &body.members
        }
        Content::Payload(_) | Content::Unit(_) => return false,
    };
    let mut members = members.iter();
    members.any(|member| matches!(member, Member::Constant(name, _) if name == key))
}

impl Reader<'_, '_> {
    /// The `Check` of each ambiguous variant, by its position. It runs on values that the union has passed.
    pub fn branch_checks(&mut self, body: &Enum) -> HashMap<usize, TokenStream> {
        let variants = ambiguous(body, self.emitter.types).into_iter();
        variants
            .map(|variant| (variant.arm.variant, self.branch_check(body, &variant)))
            .collect()
    }

    fn branch_check(&mut self, body: &Enum, variant: &Ambiguous) -> TokenStream {
        let branch = &variant.arm.branch;
        let at = self.emitter.location(self.declared);
        let mut terms = Vec::new();
        if !variant.written.within(branch.kinds) {
            let kinds = kinds(branch.kinds);
            terms.push(quote!(n.is(#kinds, #at)).into());
        }
        let paths = branch.paths.iter().map(|path| self.checks.apply_all(path));
        let mut paths: Vec<_> = paths.collect();
        terms.push(match paths.len() {
            1 => paths.remove(0),
            _ => quote!(n.any_of::<Check>(&[#(|n| #paths),*], #at)).into(),
        });
        let mut holds = Condition::all(terms);
        if self.declared.is_tolerant {
            // This is how its reader chooses.
            let is_valid = self.is_valid();
            let can_hold = self.fits_variant(body, variant.arm.variant, &quote!(#at));
            holds = Condition::from(quote!(n.fits(#is_valid))).choose(holds, can_hold);
        }
        if let Some((tag, values)) = variant.own_tags {
            // The tag alone then saves checking the whole value again.
            let tag = self.checks.words.word(tag);
            let values = self.checks.words.pattern(values);
            holds = Condition::from(quote!(matches!(n.get(#tag).word(), #values))).or(holds);
        }
        quote!(|n| #holds)
    }
}
