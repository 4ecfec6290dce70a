//! The tables from which `schemabind-http` reads and writes each part of a message.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use schemabind_model::graph::operation::{
    Direction, Location, Media, Parameter, Serialization, Style, Syntax,
};
use schemabind_model::graph::{Edge, Kinds, NodeId, TextStyle};
use schemabind_model::maps::IndexMap;

use super::directions::Directions;
use crate::emit::Emitter;
use crate::emit::checks::Checks;
use crate::emit::condition::Condition;
use crate::emit::values::integer;
use crate::names::{Namespace, ident, shouted};
use crate::shape::operations::files::files_in;
use crate::shape::types::operation::{Carrier, Part, Place};
use crate::shape::types::{Ty, ValueSet};

/// The tables of one description.
pub(super) struct Tables<'t, 'a> {
    emitter: &'t Emitter<'a>,
    checks: &'t mut Checks<'a>,
    names: &'t mut Namespace,
    is_tolerant: bool,
    /// The constant that all its tables refer to.
    pub api: Ident,
    directions: Directions<'a>,
    /// Operations share most parameters and errors, so each part is a constant, by its text.
    parts: IndexMap<String, (Ident, TokenStream)>,
}

impl<'t, 'a> Tables<'t, 'a> {
    pub fn new(
        emitter: &'t Emitter<'a>,
        module: usize,
        checks: &'t mut Checks<'a>,
        names: &'t mut Namespace,
    ) -> Self {
        let module = &emitter.types.modules[module];
        Self {
            api: ident(&names.claim(&[shouted(&format!("api of {}", module.path.join(" ")))])),
            is_tolerant: module.is_tolerant,
            directions: Directions::new(emitter.graph),
            parts: IndexMap::default(),
            emitter,
            checks,
            names,
        }
    }

    /// The items that the tables refer to.
    pub fn finish(self, binding: &TokenStream) -> Vec<TokenStream> {
        let Self {
            api, is_tolerant, ..
        } = self;
        let name = format_ident!("DIRECTIONS_IN_{api}");
        let directions = self.directions.table(self.checks);
        let shared = quote! {
            const #api: Api = Api { binding: #binding, directions: #name, is_tolerant: #is_tolerant };
            static #name: Directions = #directions;
        };
        let parts = self
            .parts
            .into_values()
            .map(|(name, part)| quote!(const #name: Part = #part;));
        parts.chain([shared]).collect()
    }

    /// A slice of the runtime's `Part`s.
    pub fn parts(&mut self, parts: &[Part], direction: Direction) -> TokenStream {
        let names = parts.iter().map(|part| {
            let table = self.part(part, direction);
            let ty = match (&part.place, part.field.ty.innermost()) {
                (Place::Query { .. } | Place::Body(_), Ty::Declared(id)) => {
                    &self.emitter.types[*id].name
                }
                _ => &part.field.name,
            };
            let new = || {
                (
                    ident(&self.names.claim(&[shouted(&format!("part {ty}"))])),
                    table.clone(),
                )
            };
            self.parts
                .entry(table.to_string())
                .or_insert_with(new)
                .0
                .clone()
        });
        quote!(&[#(#names),*])
    }

    fn part(&mut self, part: &Part, direction: Direction) -> TokenStream {
        let values = ValueSet::of(part.node);
        let required = part.field.required;
        let (place, field) = match &part.place {
            Place::Parameter(parameter) => {
                let name = match parameter.location {
                    Location::Header => parameter.name.to_ascii_lowercase(),
                    _ => parameter.name.clone(),
                };
                (
                    place_of(parameter),
                    self.checks
                        .form_field(&name, &values, required, style_of(parameter)),
                )
            }
            Place::Query {
                is_json,
                parameters,
            } => {
                let style = if *is_json {
                    TextStyle::Json
                } else {
                    TextStyle::Exploded
                };
                (
                    query_place(parameters),
                    self.checks.form_field("query", &values, required, style),
                )
            }
            Place::Body(media) => {
                let media = media
                    .iter()
                    .map(|(media, carrier)| self.media(media, *carrier));
                let place = quote!(Body(&[#(#media),*]));
                // Only plain text is read by the field's own form.
                let text =
                    ValueSet::of(part.node.filter(|_| part.carrier() == Some(Carrier::Text)));
                (
                    place,
                    self.checks
                        .form_field("body", &text, required, TextStyle::Exploded),
                )
            }
        };
        let check = part
            .node
            .map_or(quote!(anything), |node| self.check(part, node));
        let entry = part
            .node
            .and_then(|node| self.directions.of_part(node, direction));
        let entry = entry.map_or(quote!(None), |entry| quote!(Some(#entry)));
        let is_secret = part
            .node
            .is_some_and(|node| self.emitter.secrecy.may_hold_secret(node));
        quote!(Part { place: Place::#place, field: #field, check: #check, entry: #entry, is_secret: #is_secret })
    }

    fn check(&mut self, part: &Part, node: NodeId) -> TokenStream {
        let values = ValueSet::of([node]);
        if !self.is_tolerant {
            return self.checks.document_check(&values, Some(node));
        }
        if part.carrier() == Some(Carrier::Text) {
            return quote!(anything);
        }
        let at = self.emitter.graph.location(node);
        let holds =
            self.checks
                .can_hold(self.emitter, node, &part.field.ty, &quote!(n), &quote!(#at));
        let secrets = self.checks.secrets_of(&values, Some(node));
        let holds = Condition::all(secrets.into_iter().chain([holds]).collect());
        quote!(|n| #holds)
    }

    fn media(&mut self, media: &Media, carrier: Carrier) -> TokenStream {
        let range = media.essence();
        let written = written(media, carrier);
        let syntax = match carrier {
            Carrier::Form => {
                let form = self.body_form(media);
                quote!(Form(&#form))
            }
            Carrier::Multipart => self.multipart(media),
            Carrier::Json => quote!(Json),
            Carrier::Text => quote!(Text),
            Carrier::Bytes => quote!(Bytes),
        };
        quote!(Media { range: #range, written: #written, syntax: Syntax::#syntax })
    }

    /// The form of a body. A property without an `encoding` is text, or JSON if it is an object.
    fn body_form(&mut self, media: &Media) -> TokenStream {
        let graph = self.emitter.graph;
        let files = if media.syntax == Syntax::Multipart {
            files_in(graph, media)
        } else {
            IndexMap::default()
        };
        let styles = media.encodings.iter().filter_map(|encoding| {
            let is_json = encoding
                .media_type
                .as_deref()
                .map(Syntax::of)
                .is_some_and(Syntax::is_json);
            // The media type of a list is that of each item, and an object is JSON anyway.
            let is_json = is_json && !self.is_list_of_objects(media, &encoding.name);
            let style = encoding
                .serialization
                .map(spreading)
                .or(is_json.then_some(TextStyle::Json));
            Some((
                encoding.name.clone(),
                style.filter(|_| !files.contains_key(&*encoding.name))?,
            ))
        });
        self.checks.styled_form(
            &ValueSet::of(media.node),
            (styles.collect(), TextStyle::Parts),
        )
    }

    fn is_list_of_objects(&self, media: &Media, name: &str) -> bool {
        let graph = self.emitter.graph;
        let describing = |starts: Vec<NodeId>| {
            graph
                .following(starts, |edge| edge.describes_holder())
                .into_iter()
        };
        let holders = describing(Vec::from_iter(media.node));
        let properties = holders.filter_map(|id| graph[id].properties.get(name).copied());
        let mut items = describing(properties.collect()).filter_map(|id| graph[id].items);
        items.any(|id| self.emitter.facts.possible(id) == Kinds::OBJECT)
    }

    fn multipart(&mut self, media: &Media) -> TokenStream {
        let graph = self.emitter.graph;
        let form = self.body_form(media);
        let files = files_in(graph, media);
        let names = files.keys();
        // One byte past the largest bound tells all lengths apart.
        let holders = graph.following(media.node, |edge| edge.describes_holder());
        let properties = holders.iter().flat_map(|id| &graph[*id].properties);
        let properties =
            properties.filter_map(|(name, id)| files.contains_key(&**name).then_some(*id));
        let applying =
            graph.following(properties, |edge| edge.is_in_place() || edge == Edge::Items);
        let longest = applying
            .iter()
            .map(|id| {
                graph[*id]
                    .max_length
                    .unwrap_or(0)
                    .max(graph[*id].min_length)
            })
            .max();
        let longest = integer(longest.unwrap_or(0).min(u64::from(u32::MAX - 1)) + 1);
        // Of several media types or a range, only the sender knows the right one.
        let media_types = media.encodings.iter().filter_map(|encoding| {
            let name = &encoding.name;
            let only = encoding
                .media_type
                .as_ref()
                .filter(|it| !it.contains([',', '*']))?;
            Some(quote!((#name, #only)))
        });
        quote!(Multipart(&Multipart { form: &#form, files: &[#(#names),*], longest: #longest, media_types: &[#(#media_types),*] }))
    }
}

fn query_place(parameters: &[Parameter]) -> TokenStream {
    let [empty, reserved] = ["allowEmptyValue", "allowReserved"].map(|keyword| {
        let allowed = parameters.iter().filter(|it| it.source.is_set(keyword));
        Vec::from_iter(allowed.map(|it| &it.name))
    });
    if empty.is_empty() && reserved.is_empty() {
        return quote!(Query(&Allowances::NONE));
    }
    quote!(Query(&Allowances { empty: &[#(#empty),*], reserved: &[#(#reserved),*] }))
}

fn place_of(parameter: &Parameter) -> TokenStream {
    match (parameter.location, parameter.serialization.style) {
        (Location::Header, _) => quote!(Header),
        (Location::Cookie, Style::Cookie) => quote!(Cookie(Escaping::None)),
        // Plain text is the specification's way to send a cookie as it is.
        (Location::Cookie, _)
            if parameter.media_type.as_deref().map(Syntax::of) == Some(Syntax::Text) =>
        {
            quote!(Cookie(Escaping::None))
        }
        (Location::Cookie, _) => quote!(Cookie(Escaping::Percent)),
        (_, Style::Label) => quote!(Path(Prefix::Label)),
        (_, Style::Matrix) => quote!(Path(Prefix::Matrix)),
        _ => quote!(Path(Prefix::None)),
    }
}

fn style_of(parameter: &Parameter) -> TextStyle {
    match parameter.media_type.as_deref().map(Syntax::of) {
        Some(syntax) if syntax.is_json() => TextStyle::Json,
        _ if parameter.location == Location::Cookie => spreading(parameter.serialization),
        _ => parameter.serialization.text_style(),
    }
}

/// The style of a value among other pairs, where the members of an exploded object stand under their own names.
fn spreading(serialization: Serialization) -> TextStyle {
    match serialization.text_style() {
        TextStyle::Exploded => TextStyle::Spread,
        other => other,
    }
}

/// The `Content-Type` of a body that we write. It names no range, and no charset, since we write UTF-8.
fn written(media: &Media, carrier: Carrier) -> String {
    let essence = media.essence();
    if essence.contains('*') {
        let usual = match carrier {
            Carrier::Json => "application/json",
            Carrier::Multipart => "multipart/form-data",
            Carrier::Text => "text/plain",
            Carrier::Form | Carrier::Bytes => "application/octet-stream",
        };
        return usual.to_owned();
    }
    let is_ours = |parameter: &&str| {
        let name = parameter.trim().to_ascii_lowercase();
        carrier != Carrier::Bytes && (name.starts_with("charset=") || name.starts_with("boundary="))
    };
    let others = media
        .media_type
        .split(';')
        .skip(1)
        .filter(|parameter| !is_ours(parameter));
    others.fold(essence, |written, parameter| {
        written + ";" + parameter.trim_end()
    })
}
