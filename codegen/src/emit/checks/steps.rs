//! Prints each step as an expression of type `bool`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Checks, Site};
use crate::emit::condition::Condition;
use crate::emit::types::plain_type;
use crate::emit::values::{self, count, index, kind_pattern, literals, number};
use crate::names::ident;
use crate::shape::types::Conversion;
use schemabind_model::checks::{Bound, Size, Step, Test};
use schemabind_model::graph::{Format, FormatKind, NodeId};

impl Checks<'_> {
    /// The expression for `step`. A loop in it returns from the function when it fails.
    pub(super) fn step(&mut self, step: &Step, site: &Site) -> Condition {
        let Site { node, value, at } = site;
        let call = match step {
            Step::All(steps) => return self.steps(steps, site),
            Step::Apply(schema) => return self.apply(*schema, value),
            Step::If {
                test,
                then,
                otherwise,
            } => return self.choice(*test, then, otherwise, site),

            Step::Never => quote!(never(#at)),
            Step::Kind(kinds) => {
                let kinds = values::kinds(*kinds);
                quote!(is(#kinds, #at))
            }
            Step::Strings(strings) => {
                let words = self.words.list(strings);
                quote!(among(#words, #at))
            }
            Step::Values(values) => {
                let literals = literals(values.iter().copied(), &mut self.words);
                quote!(among_values(#literals, #at))
            }
            Step::Bound(bound, limit) => {
                let method = bound_method(*bound);
                let limit = number(limit);
                quote!(#method(#limit, #at))
            }
            Step::Size(size, limit) => {
                let method = size_method(*size);
                let limit = count(*limit);
                quote!(#method(#limit, #at))
            }
            Step::Pattern(pattern) => {
                let matcher = self.matcher(*pattern, *node);
                let source = self.graph[*pattern].source();
                quote!(pattern::<Matcher>(#matcher, #source, #at))
            }
            Step::Format(Format { name, kind }) => {
                let holds = format_path(*kind);
                quote!(format(#holds, #name, #at))
            }

            Step::PrefixItems(schemas) => {
                let checks = self.checks(schemas);
                quote!(prefix_items::<Check>(#checks))
            }
            Step::ItemKinds { kinds, schema } => {
                let kinds = values::kinds(*kinds);
                let at = self.graph.location(*schema);
                quote!(items_are(#kinds, #at))
            }
            Step::Items { .. } | Step::Members(_) => {
                let body = self.body(std::slice::from_ref(step), site);
                return Condition::loose(quote!({ #body }));
            }
            Step::UniqueItems => quote!(unique_items(#at)),
            Step::Contains {
                schema,
                least,
                most,
                has_rules,
            } => {
                let check = self.check(*schema);
                let least = count(*least);
                let most = count(*most);
                quote!(contains::<Check>(#check, #least, #most, #has_rules, #at))
            }

            Step::Defaults(defaults) => {
                let defaults = defaults.iter().map(|(name, value)| {
                    let word = self.words.word(name);
                    let value = values::literal(value, &mut self.words);
                    quote!((#word, #value))
                });
                let fills = self.graph[*node].annotations.fills_fields;
                let method = if fills {
                    quote!(fills)
                } else {
                    quote!(defaults)
                };
                quote!(#method(&[#(#defaults),*]))
            }
            Step::EndsRatchet => quote!(ends_ratchet()),
            Step::DropsNulls(None) => quote!(drops_nulls(None)),
            Step::DropsNulls(Some(names)) => {
                let names = self.words.list(names);
                quote!(drops_nulls(Some(#names)))
            }
            Step::Required(names) => {
                let names = self.words.list(names);
                quote!(required(#names, #at))
            }
            Step::Property {
                name,
                is_required,
                step,
            } => return self.property(name, *is_required, step, site),
            Step::Unexpected { keyword, declared } => {
                let declared = self.words.list(declared);
                quote!(unexpected(#keyword, #declared, #at))
            }
            Step::DependentRequired { trigger, names } => {
                let trigger = self.words.word(trigger);
                let names = self.words.list(names);
                quote!(dependent_required(#trigger, #names, #at))
            }
            Step::PropertyNames(schema) => {
                let check = self.check(*schema);
                quote!(property_names::<Check>(#check))
            }

            Step::ByKind { cases, otherwise } => {
                let cases = cases
                    .iter()
                    .map(|(kinds, step)| (kind_pattern(*kinds), step));
                return self.dispatch(&quote!(#value.kind()), cases.collect(), otherwise, site);
            }
            Step::ByTag {
                tag,
                cases,
                otherwise,
            } => {
                let tag = self.words.word(tag);
                let cases = cases
                    .iter()
                    .map(|(tags, step)| (self.words.pattern(tags), step))
                    .collect();
                return self.dispatch(&quote!(#value.get(#tag).word()), cases, otherwise, site);
            }
            Step::WrongTag { tag, known } => {
                let tag = self.words.word(tag);
                let known = self.words.list(known);
                quote!(wrong_tag(#tag, #known, #at))
            }
            Step::Union {
                branches,
                exclusive,
                has_rules,
            } => {
                let checks = self.checks(branches);
                match (exclusive, has_rules) {
                    (true, _) => quote!(one_of::<Check>(#checks, #has_rules, #at)),
                    (false, true) => quote!(any_of_with_rules::<Check>(#checks, #at)),
                    (false, false) => quote!(any_of::<Check>(#checks, #at)),
                }
            }
            Step::RequiredLists { lists, exclusive } => {
                let lists = lists.iter().map(|names| self.words.list(names));
                quote!(required_lists(&[#(#lists),*], #exclusive, #at))
            }
            Step::Not { schema, what } => {
                let check = self.check(*schema);
                quote!(not::<Check>(#check, #what, #at))
            }

            Step::Unevaluated { kind, schema } => self.unevaluated(*node, *kind, *schema),
            Step::Convert => return self.conversion(site),
            Step::Rules => {
                let function = self.name(super::Function::Rules(*node), "rules", *node);
                quote!(rules(#function))
            }
        };
        quote!(#value.#call).into()
    }

    pub(super) fn steps(&mut self, steps: &[Step], site: &Site) -> Condition {
        Condition::all(steps.iter().map(|step| self.step(step, site)).collect())
    }

    /// The statements of a function that runs `steps`. Between the loops, the other steps make chains.
    pub(super) fn body(&mut self, steps: &[Step], site: &Site) -> TokenStream {
        let mut statements = TokenStream::new();
        let mut chain = Vec::new();
        for step in steps {
            let (walk, after) = match step {
                Step::Items { skip, schema } => (self.item_loop(*skip, *schema, site), None),
                Step::Members(members) => self.member_loop(members, site),
                _ => {
                    chain.push(self.step(step, site));
                    continue;
                }
            };
            if !chain.is_empty() {
                let fails = Condition::all(std::mem::take(&mut chain)).negated();
                statements.extend(quote!(if #fails { return false; }));
            }
            statements.extend(walk);
            chain.extend(after);
        }
        let last = Condition::all(chain);
        quote!(#statements #last)
    }

    fn item_loop(&mut self, skip: usize, schema: NodeId, site: &Site) -> TokenStream {
        let value = &site.value;
        let skip = (skip > 0).then(|| index(skip)).into_iter();
        each(
            &quote!(#value.items() #(.skip(#skip))*),
            &self.apply(schema, &quote!(v)),
        )
    }

    pub(super) fn test(&mut self, test: Test, site: &Site) -> Condition {
        let Site { node, value, at } = site;
        match test {
            Test::Fits(schema) => self.fits(schema, value),
            Test::Has(name) => {
                let word = self.words.word(name);
                quote!(#value.get(#word).exists()).into()
            }
            Test::KeyMatches(pattern) => {
                let matcher = self.matcher(pattern, *node);
                quote!(#value.key_matches::<Matcher>(#matcher, #at)).into()
            }
        }
    }

    pub(super) fn choice(
        &mut self,
        test: Test,
        then: &Step,
        otherwise: &Step,
        site: &Site,
    ) -> Condition {
        let holds = self.test(test, site);
        if otherwise.is_pass() {
            holds.negated().or(self.step(then, site))
        } else if then.is_pass() {
            holds.or(self.step(otherwise, site))
        } else {
            holds.choose(self.step(then, site), self.step(otherwise, site))
        }
    }

    /// A `match` of `scrutinee` against the pattern of each case.
    fn dispatch(
        &mut self,
        scrutinee: &TokenStream,
        cases: Vec<(TokenStream, &Step)>,
        otherwise: &Step,
        site: &Site,
    ) -> Condition {
        let arms = cases
            .into_iter()
            .chain([(quote!(_), otherwise)])
            .map(|(pattern, step)| {
                let valid = self.step(step, site);
                quote!(#pattern => #valid,)
            });
        Condition::loose(quote!(match #scrutinee { #(#arms)* }))
    }

    fn conversion(&self, site: &Site) -> Condition {
        let Site { node, value, at } = site;
        let Conversion {
            ty,
            kinds: converted,
        } = &self.types.conversions[node];
        let ty = plain_type(ty);
        let converts = quote!(#value.converts::<#ty>(#at));
        if self.facts.possible(*node).within(*converted) {
            return converts.into();
        }
        let converted = values::kinds(*converted);
        Condition::loose(quote!(!#value.has(#converted) || #converts))
    }
}

/// A loop that leaves the check at the first of `children`, each called `v`, that is not `valid`.
pub(super) fn each(children: &TokenStream, valid: &Condition) -> TokenStream {
    quote! {
        for v in #children {
            let valid = #valid;
            if !valid {
                return false;
            }
        }
    }
}

/// The runtime's function that checks a format.
pub(super) fn format_path(kind: FormatKind) -> TokenStream {
    let (module, name) = match kind {
        FormatKind::Standard(name) => (quote!(format), name),
        FormatKind::PlainHostname => (quote!(format), "plain-hostname"),
        FormatKind::Kubernetes(name) => (quote!(kubernetes::formats), name),
    };
    let function = ident(&name.replace('-', "_"));
    quote!(schemabind::#module::#function)
}

fn bound_method(bound: Bound) -> TokenStream {
    match bound {
        Bound::Minimum => quote!(minimum),
        Bound::ExclusiveMinimum => quote!(above),
        Bound::Maximum => quote!(maximum),
        Bound::ExclusiveMaximum => quote!(below),
        Bound::MultipleOf => quote!(multiple_of),
    }
}

fn size_method(size: Size) -> TokenStream {
    match size {
        Size::MinLength => quote!(min_length),
        Size::MaxLength => quote!(max_length),
        Size::MinItems => quote!(min_items),
        Size::MaxItems => quote!(max_items),
        Size::MinProperties => quote!(min_properties),
        Size::MaxProperties => quote!(max_properties),
    }
}
