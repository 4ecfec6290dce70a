//! Prints the tables by which a type that reads text knows what each text stands for.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use schemabind_model::graph::{Edge, Kinds, Node, NodeId, TextStyle};
use schemabind_model::maps::{HashSet, IndexSet};

use super::Checks;
use crate::emit::values;
use crate::names::ident;
use crate::shape::types::ValueSet;

/// The branches of unions can combine into very many tables. Past this many, text stays text.
const MAX_FORMS: usize = 50_000;

/// All that decides a `Form`, so that equal ones are written once and one can hold itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FormKey {
    kinds: Kinds,
    /// The nodes with properties or items that hold for the value.
    certain: Vec<NodeId>,
    /// Those that hold in some branch, or under some condition.
    possible: Vec<NodeId>,
    /// What decides whether a text is a string, if only some strings are valid beside other kinds.
    strings: Option<ValueSet>,
    styles: Styles,
}

/// The styles that a body gives to its properties: one for each of some names, and one for all others.
pub(in crate::emit) type Styles = (Vec<(String, TextStyle)>, TextStyle);

impl Checks<'_> {
    /// An expression for the `Form` of `values`.
    pub fn form(&mut self, values: &ValueSet) -> TokenStream {
        self.styled_form(values, Styles::default())
    }

    /// The same for an object whose properties have `styles`.
    pub fn styled_form(&mut self, values: &ValueSet, styles: Styles) -> TokenStream {
        let key = self.form_key(values, styles);
        let Some(&first) = key.certain.iter().chain(&key.possible).next() else {
            return self.form_literal(&key);
        };
        if let Some((name, _)) = self.forms.get(&key) {
            return quote!(#name);
        }
        if self.forms.len() >= MAX_FORMS {
            return quote!(Form::ANY);
        }
        let names = self.owners.function_names("form", first);
        let name = ident(&self.namespace.claim(&names).to_uppercase());
        let (position, _) = self.forms.insert_full(key.clone(), (name.clone(), None));
        let form = self.form_literal(&key);
        let item = quote!(static #name: Form = #form;);
        self.forms[position].1 = Some((self.owners.owner(first), item));
        quote!(#name)
    }

    /// An expression for the runtime's `Field`.
    pub fn form_field(
        &mut self,
        name: &str,
        values: &ValueSet,
        is_required: bool,
        style: TextStyle,
    ) -> TokenStream {
        let required = is_required.then(|| quote!(.required()));
        let form = self.form(values);
        let style = match style {
            TextStyle::Exploded => None,
            TextStyle::Delimited(delimiter) => Some(quote!(Delimited(#delimiter))),
            other => Some(values::variant(other).into_token_stream()),
        };
        let style = style.into_iter();
        quote!(Field::new(#name, &#form) #required #(.style(Style::#style))*)
    }

    fn form_key(&self, values: &ValueSet, styles: Styles) -> FormKey {
        let in_any = |facts: &dyn Fn(NodeId) -> Kinds| match &values.any[..] {
            [] => Kinds::ANY,
            any => any.iter().map(|id| facts(*id)).collect(),
        };
        let in_all = self.facts.possible_in_all(&values.all);
        // A branch may say nothing of a property, so branches only decide what nothing else does.
        let decides = in_all == Kinds::ANY;
        let possible = if decides {
            in_any(&|id| self.facts.possible(id))
        } else {
            in_all
        };
        let kinds = values.kinds & possible;
        let takes_any_string = values
            .all
            .iter()
            .all(|id| self.facts.certain(*id).meets(Kinds::STRING))
            && (!decides || in_any(&|id| self.facts.certain(id)).meets(Kinds::STRING));
        let is_mixed = kinds.meets(Kinds::STRING) && kinds != Kinds::STRING;
        let any = values.any.iter().copied().filter(|_| decides).collect();
        let strings = ValueSet {
            all: values.all.clone(),
            any,
            kinds: Kinds::ANY,
        };

        let is_conjunct = |edge: Edge| matches!(edge, Edge::Reference | Edge::AllOf(_));
        let certain = self.graph.following(values.all.clone(), is_conjunct);
        let starts = [&values.all[..], &values.any].concat();
        let possible = self.graph.following(starts, |edge| edge.describes_holder());
        let has_inside = |id: &NodeId| {
            let node = &self.graph[*id];
            !node.required.is_empty() || node.edges().any(|(edge, _)| !edge.is_in_place())
        };
        FormKey {
            kinds,
            possible: (&possible - &certain)
                .into_iter()
                .filter(has_inside)
                .collect(),
            certain: certain.into_iter().filter(has_inside).collect(),
            strings: (is_mixed && !takes_any_string).then_some(strings),
            styles,
        }
    }

    fn form_literal(&mut self, key: &FormKey) -> TokenStream {
        let graph = self.graph;
        let mut set = Vec::new();
        if let Some(values) = &key.strings {
            let check = self.values_check(None, values, None);
            set.push(quote!(takes_string: Some(|text| takes_string(text, &WORDS, #check))));
        }
        let inside = |pick: &dyn Fn(&Node) -> Vec<NodeId>| {
            let picked = |ids: &[NodeId]| ids.iter().flat_map(|id| pick(&graph[*id])).collect();
            ValueSet {
                all: picked(&key.certain),
                any: picked(&key.possible),
                kinds: Kinds::ANY,
            }
        };
        let required = key.certain.iter().flat_map(|id| &graph[*id].required);
        let required: HashSet<_> = required.collect();
        let nodes = key
            .certain
            .iter()
            .chain(&key.possible)
            .map(|id| &graph[*id]);
        let names: IndexSet<_> = nodes.flat_map(|node| node.properties.keys()).collect();
        if !names.is_empty() {
            let fields = names.into_iter().map(|name| {
                let values = inside(&|node| Vec::from_iter(node.properties.get(name).copied()));
                let mut nodes = values.all.iter().chain(&values.any);
                let (listed, others) = &key.styles;
                let listed = listed
                    .iter()
                    .find_map(|(known, style)| (known == name).then_some(*style));
                let style =
                    listed.or_else(|| nodes.find_map(|id| graph[*id].annotations.text_style));
                self.form_field(
                    name,
                    &values,
                    required.contains(name),
                    style.unwrap_or(*others),
                )
            });
            set.push(quote!(fields: &[#(#fields),*]));
        }
        // All items and all other members share one form, so each of their schemas is one alternative.
        let others = inside(&|node| {
            let is_shared = |edge| {
                !matches!(
                    edge,
                    Edge::Property(_) | Edge::PropertyNames | Edge::Contains
                )
            };
            let edges = node
                .edges()
                .filter(|(edge, _)| !edge.is_in_place() && is_shared(*edge));
            edges.map(|(_, id)| id).collect()
        });
        let mut any = [others.all, others.any].concat();
        any.retain(|id| !self.facts.possible(*id).is_empty());
        if !any.is_empty() {
            let all = if any.len() == 1 {
                any.split_off(0)
            } else {
                Vec::new()
            };
            let inner = self.form(&ValueSet {
                all,
                any,
                kinds: Kinds::ANY,
            });
            set.push(quote!(inner: Some(&#inner)));
        }
        let kinds = values::kinds(key.kinds);
        if set.is_empty() {
            quote!(Form::of(#kinds))
        } else {
            quote!(Form { #(#set,)* ..Form::of(#kinds) })
        }
    }
}
