//! Multipart bodies, as RFC 7578 has them: one part for each property, or for each of its items.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};

use futures_util::{FutureExt, stream};
use http::HeaderValue;
use mime::Mime;
use schemabind::private::{Escaping, Node, Pairs, Style, kind, pointer_to, write_pairs};
use schemabind::{Contract, Error, Value};

use crate::error::malformed;
use crate::table::Multipart;
use crate::{File, body};

/// Files, each with the name of its property.
type Files = Vec<(&'static str, File)>;

/// What a quoted name cannot hold, and how browsers write it.
const ESCAPES: [(&str, &str); 4] = [("\"", "%22"), ("\r", "%0D"), ("\n", "%0A"), ("\\", "%5C")];

fn escaped(name: &str) -> String {
    ESCAPES
        .iter()
        .fold(name.to_owned(), |name, (plain, escape)| {
            name.replace(plain, escape)
        })
}

fn unescaped(name: &str) -> String {
    ESCAPES
        .iter()
        .fold(name.to_owned(), |name, (plain, escape)| {
            name.replace(escape, plain)
        })
}

/// The parts of a body, each under its name.
fn parts(bytes: &[u8], boundary: &str) -> Option<Vec<(String, File)>> {
    let whole = stream::iter([Ok::<_, Infallible>(bytes.to_vec())]);
    let mut reader = multer::Multipart::new(whole, boundary);
    let mut parts = Vec::new();
    // All bytes are there, so nothing ever waits.
    while let Some(part) = reader.next_field().now_or_never()?.ok()? {
        let name = unescaped(part.name()?);
        let file_name = part.file_name().map(unescaped);
        let media_type = part.content_type().map(Mime::to_string);
        let bytes = part.bytes().now_or_never()?.ok()?.into();
        parts.push((
            name,
            File {
                bytes,
                name: file_name,
                media_type,
            },
        ));
    }
    Some(parts)
}

impl Multipart {
    /// The members of a body, and the files for which they hold stand-ins.
    pub(crate) fn read(
        &self,
        bytes: &[u8],
        media_type: Option<&Mime>,
    ) -> Result<(Pairs<'_>, Files), Error> {
        let boundary = media_type.and_then(|it| it.get_param(mime::BOUNDARY));
        let boundary = boundary.ok_or_else(|| malformed("the media type has no boundary"))?;
        let parts =
            parts(bytes, boundary.as_str()).ok_or_else(|| malformed("the parts are malformed"))?;
        let mut pairs = Pairs::new(self.form);
        let mut files = Vec::new();
        for (name, part) in parts {
            let media_type = part
                .media_type
                .as_ref()
                .and_then(|it| it.parse::<Mime>().ok());
            let is_json = media_type
                .as_ref()
                .is_some_and(|it| it.essence_str().ends_with("json"));
            // `tags[]` says no more than `tags`.
            let key = name
                .strip_suffix("[]")
                .filter(|_| self.form.field(&name).is_none())
                .unwrap_or(&name);
            let form = self.form.member(key);
            // A property may take a file or an object, and then only a file has a name.
            let is_object = is_json && part.name.is_none() && form.takes(kind::OBJECT);
            let property = self.files.iter().find(|it| **it == key);
            if let Some(property) = property.filter(|_| !is_object || form.kinds == u8::MAX) {
                pairs.add(property, part.stand_in(self.longest).into())?;
                files.push((*property, part));
                continue;
            }
            let at_part = |error: Error| {
                Error::at(
                    pointer_to("", &name),
                    error.violations()[0].keyword,
                    error.first_message().to_owned(),
                )
            };
            let text = body::text(&part.bytes, media_type.as_ref()).map_err(at_part)?;
            if is_json && !form.takes(kind::STRING) && !self.is_json(&name) {
                pairs.add(&name, Value::from_json(&*text).map_err(at_part)?)?;
            } else {
                pairs.add_text(&name, &text, Escaping::None)?;
            }
        }
        pairs.drop_blanks();
        Ok((pairs, files))
    }

    /// Whether the table says that the property `name` is JSON, so that its form parses it.
    fn is_json(&self, name: &str) -> bool {
        self.form
            .field(name)
            .is_some_and(|field| field.style == Style::Json)
    }

    /// The strings in `body` that may be stand-ins, in order, each with its property.
    pub(crate) fn stand_ins<'a>(
        &self,
        body: Node<'a>,
    ) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let members = body
            .members()
            .filter(|member| self.files.contains(&member.key()));
        let values = members.flat_map(|member| {
            member
                .items()
                .chain([member])
                .map(move |value| (member, value))
        });
        values.filter(|(_, value)| value.has(kind::STRING))
    }

    /// Has each stand-in in `body` read as its file.
    pub(crate) fn attach(&self, body: Node, mut files: Files) {
        // The parts of one property keep their order, wherever they stood among the others.
        files.sort_by_cached_key(|(name, _)| {
            body.members().position(|member| member.key() == *name)
        });
        for ((_, stand_in), (_, file)) in self.stand_ins(body).zip(files) {
            stand_in.stand_for(file);
        }
    }

    /// The boundary and the bytes of `body`, whose stand-ins are those of `files`.
    pub(crate) fn write(
        &self,
        body: Node,
        files: &[Option<File>],
    ) -> Result<(String, Vec<u8>), Error> {
        if !body.has(kind::OBJECT) {
            return Err(malformed("only an object can have parts"));
        }
        // Whoever supplies the content cannot guess these 128 bits.
        let [high, low] = [0, 1].map(|half| RandomState::new().hash_one(half));
        let boundary = format!("{high:016x}{low:016x}");
        let ids: Vec<_> = self.stand_ins(body).map(|(_, value)| value.id()).collect();
        let mut out = Vec::new();
        let mut is_sound = true;
        write_pairs(body, self.form, Escaping::None, &mut |name, text, value| {
            let file = ids
                .binary_search(&value.id())
                .ok()
                .and_then(|found| files.get(found)?.as_ref());
            let described = self
                .media_types
                .iter()
                .find(|(property, _)| *property == name);
            let is_json = file.is_none()
                && text.starts_with(['{', '[', '"'])
                && (self.is_json(name) || value.has(kind::OBJECT | kind::ARRAY));
            // We write an object only as JSON, so its part must not claim to be XML.
            let described = described
                .map(|(_, it)| *it)
                .filter(|it| !is_json || it.contains("json"));
            let media_type = (file.and_then(|file| file.media_type.as_deref()))
                .or(described)
                .or(is_json.then_some("application/json"));
            let mut head = format!(
                "--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"",
                escaped(name)
            );
            if let Some(file_name) = file.and_then(|file| file.name.as_deref()) {
                head += &format!("; filename=\"{}\"", escaped(file_name));
            }
            is_sound &= HeaderValue::from_str(&head.replace("\r\n", "")).is_ok();
            if let Some(media_type) = media_type {
                is_sound &=
                    media_type.parse::<Mime>().is_ok() && HeaderValue::from_str(media_type).is_ok();
                head += &format!("\r\nContent-Type: {media_type}");
            }
            let content = file.map_or(text.as_bytes(), |file| &file.bytes);
            for piece in [head.as_bytes(), b"\r\n\r\n", content, b"\r\n"] {
                out.extend_from_slice(piece);
            }
        })?;
        out.extend(format!("--{boundary}--\r\n").bytes());
        is_sound
            .then_some((boundary, out))
            .ok_or_else(|| malformed("a header cannot hold the name or the media type of a part"))
    }
}
