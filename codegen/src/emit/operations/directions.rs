//! The table by which `schemabind-http` finds the `readOnly` and `writeOnly` properties of a value.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use schemabind_model::graph::operation::Direction;
use schemabind_model::graph::{Edge, Graph, Node, NodeId, OneWay};
use schemabind_model::maps::IndexSet;

use crate::emit::checks::Checks;
use crate::emit::values::index;

pub(super) struct Directions<'g> {
    graph: &'g Graph,
    /// For each node, whether there is such a property at or under it.
    leads_there: Vec<bool>,
    /// The same for those that a request or a response must not have, or must have.
    concerns_request: Vec<bool>,
    concerns_response: Vec<bool>,
    /// The nodes that have been asked for. A node's position is its entry.
    entries: IndexSet<NodeId>,
}

fn has_one_way(node: &Node) -> bool {
    node.annotations.one_way != OneWay::default()
}

impl<'g> Directions<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let concerns = |strays: fn(&OneWay) -> &[String]| {
            let marks = |id: &NodeId| &graph[*id].annotations.one_way;
            let has_work =
                |id: &NodeId| !strays(marks(id)).is_empty() || !marks(id).required.is_empty();
            graph.reaching(graph.ids().filter(has_work))
        };
        Self {
            graph,
            concerns_request: concerns(|it| &it.read_only),
            concerns_response: concerns(|it| &it.write_only),
            leads_there: graph.reaching(graph.ids().filter(|id| has_one_way(&graph[*id]))),
            entries: IndexSet::default(),
        }
    }

    /// The entry of a part, unless there is nothing to find in its `direction`. A response with
    /// optional `readOnly` properties is then written in two thirds of the time.
    pub fn of_part(&mut self, id: NodeId, direction: Direction) -> Option<Literal> {
        let concerns = match direction {
            Direction::Request => &self.concerns_request,
            Direction::Response => &self.concerns_response,
        };
        concerns[id.0].then(|| self.entry(id))?
    }

    /// The entry of a node, unless none of its values can hold such a property.
    fn entry(&mut self, mut id: NodeId) -> Option<Literal> {
        // A mere reference shares the entry of its target.
        while let [(Edge::Reference, target)] = self.graph[id].edges().as_slice()
            && !has_one_way(&self.graph[id])
        {
            id = *target;
        }
        self.leads_there[id.0].then(|| index(self.entries.insert_full(id).0))
    }

    /// The links of each entry, and of those that they lead to.
    pub fn table(mut self, checks: &mut Checks) -> TokenStream {
        let mut rows = Vec::new();
        while let Some(&id) = self.entries.get_index(rows.len()) {
            let mut links = marks(&self.graph[id].annotations.one_way, checks);
            links.extend(self.ways(id, checks));
            links.extend(self.choices(id, checks));
            rows.push(quote!(&[#(Link::#links),*]));
        }
        quote!(&[#(#rows),*])
    }

    /// The links to the subschemas that apply whatever the value is.
    fn ways(&mut self, id: NodeId, checks: &mut Checks) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let at = self.graph.location(id);
        let mut links = Vec::new();
        for (edge, child) in node.edges() {
            let mut matches = |pattern| {
                let matcher = checks.matcher(pattern, id);
                quote!(v.key_matches::<Matcher>(#matcher, #at))
            };
            let is_choice = edge.is_in_place() && !matches!(edge, Edge::Reference | Edge::AllOf(_));
            let is_test = matches!(edge, Edge::Contains | Edge::PropertyNames);
            let Some(to) = (!is_choice && !is_test)
                .then(|| self.entry(child))
                .flatten()
            else {
                continue;
            };
            links.push(match edge {
                Edge::Property(name) => {
                    let key = checks.words.word(name);
                    quote!(Member(#key, #to))
                }
                Edge::PatternProperty(pattern) => {
                    let test = matches(pattern);
                    quote!(Members(|v| #test, #to))
                }
                Edge::AdditionalProperties | Edge::UnevaluatedProperties => {
                    let tests: Vec<_> = node.pattern_properties.iter().map(|(pattern, _)| matches(*pattern)).collect();
                    let declared = checks.words.list(node.properties.keys());
                    quote!(Members(|v| !<[Word]>::contains(#declared, &v.key_word()) #(&& !#tests)*, #to))
                }
                Edge::PrefixItem(position) => {
                    let [from, until] = [position, position + 1].map(index);
                    quote!(Items(#from, #until, #to))
                }
                Edge::Items | Edge::UnevaluatedItems => {
                    let from = index(node.prefix_items.len());
                    quote!(Items(#from, usize::MAX, #to))
                }
                _ => quote!(InPlace(#to)),
            });
        }
        links
    }

    /// The links to the subschemas that apply only to some values.
    fn choices(&mut self, id: NodeId, checks: &mut Checks) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let leads_there = |id: &NodeId| self.leads_there[id.0];
        let mut choices: Vec<Vec<_>> = Vec::new();
        for branches in node
            .unions()
            .filter(|branches| branches.iter().any(leads_there))
        {
            choices.push(
                branches
                    .iter()
                    .map(|branch| (checks.check(*branch), Some(*branch)))
                    .collect(),
            );
        }
        let either = |test: TokenStream, then, otherwise| {
            vec![(quote!(|n| #test), then), (quote!(|n| !#test), otherwise)]
        };
        if let Some(condition) = node
            .condition
            .filter(|_| node.then.iter().chain(&node.otherwise).any(leads_there))
        {
            let check = checks.check(condition);
            choices.push(either(quote!(n.fits(#check)), node.then, node.otherwise));
        }
        for (name, schema) in node
            .dependent_schemas
            .iter()
            .filter(|(_, schema)| leads_there(schema))
        {
            let key = checks.words.word(name);
            choices.push(either(quote!(n.get(#key).exists()), Some(*schema), None));
        }
        let link = |branches: Vec<(TokenStream, Option<NodeId>)>| {
            let branches =
                branches
                    .into_iter()
                    .map(|(check, id)| match id.and_then(|id| self.entry(id)) {
                        Some(entry) => quote!((#check, Some(#entry))),
                        None => quote!((#check, None)),
                    });
            quote!(Branches(&[#(#branches),*]))
        };
        choices.into_iter().map(link).collect()
    }
}

/// The links for what a node says of its own properties.
fn marks(one_way: &OneWay, checks: &mut Checks) -> Vec<TokenStream> {
    let lists = [
        (
            &one_way.read_only,
            quote!(Only),
            quote!(, Direction::Response),
        ),
        (
            &one_way.write_only,
            quote!(Only),
            quote!(, Direction::Request),
        ),
        (&one_way.required, quote!(Required), quote!()),
    ];
    let mut links = Vec::new();
    for (names, link, direction) in lists {
        links.extend(names.iter().map(|name| {
            let key = checks.words.word(name);
            quote!(#link(#key #direction))
        }));
    }
    links
}
