//! What users read: the structs and enums.

use super::Emitter;
use super::text::{doc, ticked};
use crate::code::{Code, braced, code, list};
use crate::names::ident;
use crate::shape::model::{
    Body, Content, Declaration, Entries, Member, Struct, Traits, Tuple, Variant, fields,
};

impl Emitter<'_> {
    /// The type itself, without its impls.
    pub(super) fn declaration(&self, declared: &Declaration) -> Code {
        let (name, module) = (ident(&declared.name), declared.module);
        let item = match &declared.body {
            Body::Newtype(inner) => code!("struct {}(pub {});", name, self.ty(inner, module)),
            Body::Text => code!("struct {}(schemabind::Text);", name),
            Body::Tuple(body) => {
                let types = self.tuple_types(body, module);
                let items: Vec<_> = types.iter().map(|ty| code!("pub {}", ty)).collect();
                code!("struct {}({});", name, list(&items))
            }
            Body::Struct(body) => code!(
                "struct {} {}",
                name,
                braced(&self.struct_fields(body, module))
            ),
            Body::Enum(body) | Body::Part(body) => {
                let variants: Vec<_> = body
                    .variants
                    .iter()
                    .map(|variant| self.variant(variant, module))
                    .collect();
                code!("enum {} {}", name, braced(&variants))
            }
        };
        let mut attributes = format!("#[derive({})]\n", derives(declared).join(", "));
        for checked in &declared.extras.attributes {
            attributes += &format!("#[{checked}]\n");
        }
        if declared.extras.non_exhaustive {
            attributes += "#[non_exhaustive]\n";
        }
        code!(
            "{}{}pub {}",
            self.type_docs(declared),
            Code::verbatim(attributes),
            item
        )
    }

    pub(super) fn tuple_types(&self, body: &Tuple, module: usize) -> Vec<Code> {
        let item = |(position, ty)| match self.ty(ty, module) {
            ty if position < body.required => ty,
            ty => code!("Option<{}>", ty),
        };
        let rest = body
            .rest
            .iter()
            .map(|ty| code!("Vec<{}>", self.ty(ty, module)));
        body.items
            .iter()
            .enumerate()
            .map(item)
            .chain(rest)
            .collect()
    }

    fn struct_fields(&self, body: &Struct, module: usize) -> Vec<Code> {
        let mut all = self.fields(&body.members, module, &code!("pub "));
        if let Some((name, ty)) = &body.part {
            let docs = doc(&["The alternative, with its own properties.".to_owned()]);
            all.push(code!(
                "{}pub {}: {},",
                docs,
                ident(name),
                self.ty(ty, module)
            ));
        }
        for map in &body.maps {
            let (docs, ty) = (doc(&[self.map_doc(map)]), self.ty(&map.ty, module));
            all.push(code!(
                "{}pub {}: schemabind::Map<{}>,",
                docs,
                ident(&map.name),
                ty
            ));
        }
        all
    }

    fn map_doc(&self, map: &Entries) -> String {
        let patterns: Vec<_> = map
            .patterns
            .iter()
            .map(|pattern| ticked(self.graph[*pattern].source()))
            .collect();
        match patterns.is_empty() {
            true => "All other properties.".to_owned(),
            false => format!(
                "The properties whose names match {}.",
                patterns.join(" or ")
            ),
        }
    }

    fn fields(&self, members: &[Member], module: usize, visibility: &Code) -> Vec<Code> {
        let declare = |field| {
            let (docs, ty) = (self.field_docs(field), self.field_type(field, module));
            code!("{}{}{}: {},", docs, visibility, ident(&field.name), ty)
        };
        fields(members).map(declare).collect()
    }

    fn variant(&self, variant: &Variant, module: usize) -> Code {
        let (members, content) = match &variant.content {
            Content::Unit(_) => (&[][..], None),
            Content::Payload(ty) => (&[][..], Some(code!("({})", self.ty(ty, module)))),
            Content::Members(members) => {
                let fields = self.fields(members, module, &Code::default());
                (
                    &members[..],
                    (!fields.is_empty()).then(|| code!(" {}", braced(&fields))),
                )
            }
        };
        code!(
            "{}{}{},",
            self.variant_docs(variant, members),
            ident(&variant.name),
            content
        )
    }
}

pub(super) fn derives(declared: &Declaration) -> Vec<&str> {
    let Traits {
        copy,
        eq,
        hash,
        ord,
        default,
    } = declared.traits;
    let all = [
        ("Debug", true),
        ("Clone", true),
        ("Copy", copy),
        ("Default", default),
        ("PartialEq", true),
        ("Eq", eq),
        ("PartialOrd", ord),
        ("Ord", ord),
        ("Hash", hash),
    ];
    let mut derives: Vec<_> = all
        .into_iter()
        .filter_map(|(name, fits)| fits.then_some(name))
        .collect();
    for added in &declared.extras.derives {
        if !derives.contains(&added.as_str()) {
            derives.push(added);
        }
    }
    derives
}
