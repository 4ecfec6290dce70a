//! The table by which a struct that reads text knows what each text stands for.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::graph::{Graph, Kinds};

use super::{Emitter, values};
use crate::shape::types::{Body, Content, Member, Struct, Ty, TypeId, Types};

/// Objects and lists inside each other, past which text stays text. It also ends recursion.
const MAX_DEPTH: usize = 4;

/// The entries of one table, past which it describes only the struct's own fields.
const MAX_ENTRIES: usize = 1_000;

/// The runtime's `Form`, while it is gathered.
#[derive(Default)]
struct Form<'t> {
    kinds: Option<Kinds>,
    required: bool,
    delimiter: Option<char>,
    fields: Vec<(&'t str, Form<'t>)>,
    inner: Option<Box<Form<'t>>>,
}

impl Form<'_> {
    fn allow(&mut self, kinds: Kinds) {
        self.kinds = Some(self.kinds.unwrap_or(Kinds::NONE) | kinds);
    }

    fn tokens(&self) -> TokenStream {
        let kinds = values::kinds(self.kinds.unwrap_or(Kinds::ANY));
        let fields = self.fields.iter().map(|(name, form)| {
            let form = form.tokens();
            quote!((#name, #form))
        });
        let inner = self.inner.as_deref().map(Self::tokens);
        let set = [
            self.required.then(|| quote!(required: true)),
            self.delimiter
                .map(|delimiter| quote!(delimiter: Some(#delimiter))),
            (!self.fields.is_empty()).then(|| quote!(fields: &[#(#fields),*])),
            inner.map(|inner| quote!(inner: Some(&#inner))),
        ];
        let set: Vec<_> = set.into_iter().flatten().collect();
        if set.is_empty() {
            quote!(Form::of(#kinds))
        } else {
            quote!(Form { #(#set,)* ..Form::of(#kinds) })
        }
    }
}

struct Gatherer<'t> {
    graph: &'t Graph,
    types: &'t Types,
    entries: usize,
}

impl Emitter<'_> {
    /// The `Form` of a type, if it reads text.
    pub(super) fn form(&self, id: TypeId) -> Option<TokenStream> {
        self.types[id].extras.from_text.then(|| {
            let mut form = Form::default();
            Gatherer {
                graph: self.graph,
                types: self.types,
                entries: 0,
            }
            .add(&mut form, &Ty::Declared(id), 0);
            form.tokens()
        })
    }
}

impl<'t> Gatherer<'t> {
    /// Lets `form` take the values of `ty`, beside those of any other variants.
    fn add(&mut self, form: &mut Form<'t>, ty: &Ty, depth: usize) {
        self.entries += 1;
        let may_descend = depth < MAX_DEPTH && (depth <= 1 || self.entries < MAX_ENTRIES);
        match ty {
            Ty::Any => form.allow(Kinds::ANY),
            Ty::Null => form.allow(Kinds::NULL),
            Ty::Bool => form.allow(Kinds::BOOLEAN),
            Ty::Integer(_) => form.allow(Kinds::INTEGER),
            Ty::Number | Ty::Float => form.allow(Kinds::NUMBER),
            Ty::String => form.allow(Kinds::STRING),
            Ty::Foreign(_, kinds) => form.allow(*kinds),
            Ty::Boxed(inner) => self.add(form, inner, depth),
            Ty::Nullable(inner) => {
                form.allow(Kinds::NULL);
                self.add(form, inner, depth);
            }
            Ty::List(inner) | Ty::Map(inner) => {
                form.allow(if matches!(ty, Ty::List(_)) {
                    Kinds::ARRAY
                } else {
                    Kinds::OBJECT
                });
                if may_descend {
                    self.add(form.inner.get_or_insert_default(), inner, depth + 1);
                }
            }
            Ty::Declared(id) => {
                let declared = &self.types[*id];
                form.allow(declared.values.kinds);
                if may_descend {
                    self.add_body(form, &declared.body, depth);
                }
            }
        }
    }

    fn add_body(&mut self, form: &mut Form<'t>, body: &'t Body, depth: usize) {
        match body {
            Body::Text => {}
            Body::Newtype(inner) => self.add(form, inner, depth),
            Body::Tuple(body) => {
                for item in body.items.iter().chain(&body.rest) {
                    self.add(form.inner.get_or_insert_default(), item, depth + 1);
                }
            }
            Body::Struct(Struct {
                members,
                part,
                maps,
            }) => {
                self.add_members(form, members, true, depth);
                if let Some((_, part)) = part {
                    self.add(form, part, depth);
                }
                for map in maps.iter().filter(|map| map.ty != Ty::Any) {
                    self.add(form.inner.get_or_insert_default(), &map.ty, depth + 1);
                }
            }
            Body::Enum(body) | Body::Part(body) => {
                for variant in &body.variants {
                    match &variant.content {
                        Content::Unit(_) => {}
                        Content::Payload(ty) => self.add(form, ty, depth),
                        Content::Members(members) => self.add_members(form, members, false, depth),
                    }
                }
            }
        }
    }

    /// Members that are not `always` there belong to one variant.
    fn add_members(
        &mut self,
        form: &mut Form<'t>,
        members: &'t [Member],
        always: bool,
        depth: usize,
    ) {
        for member in members {
            let known = form
                .fields
                .iter()
                .position(|(name, _)| *name == member.key());
            let position = known.unwrap_or_else(|| {
                form.fields.push((member.key(), Form::default()));
                form.fields.len() - 1
            });
            let (_, own) = &mut form.fields[position];
            match member {
                Member::Constant(_, value) => {
                    own.allow(Kinds::of(value));
                    own.required = always;
                }
                Member::Field(field) => {
                    self.add(own, &field.ty, depth + 1);
                    own.required = always && field.required;
                    let nodes = field.described_by.iter().map(|id| &self.graph[*id]);
                    // An existing type tells only of its scalars, so the schema says what holds them.
                    if let Ty::Foreign(_, scalars) = field.ty {
                        own.kinds = nodes.clone().map(|node| node.kinds).reduce(|a, b| a & b);
                        if own.kinds == Some(Kinds::ARRAY) {
                            own.inner.get_or_insert_default().allow(scalars);
                        }
                    }
                    own.delimiter = nodes.clone().find_map(|node| node.annotations.delimiter);
                }
            }
        }
    }
}
