//! Reads the parts of a message, one after the other.

use std::sync::LazyLock;
use std::{slice, vec};

use http::{HeaderMap, Method, StatusCode, Uri, header};
use schemabind::Value;
use schemabind::private::{Binding, Escaping, Input, Node, Style, Wire, visit_valid};

use crate::direction::{Direction, Walk};
use crate::error::malformed;
use crate::table::{Answers, Api, Endpoint, Media, Part, Place, Syntax};
use crate::{Error, body, parameters, path};

/// Takes the value of a part once it has passed.
type Visit<'v> = &'v mut dyn FnMut(Node, &Binding);

/// A message that is being read. Each public method reads the next part, and gives `None` if that is absent.
pub struct Reader<'m> {
    api: &'static Api,
    direction: Direction,
    parts: slice::Iter<'static, Part>,
    /// The text of each parameter in the path that is still to come.
    path: vec::IntoIter<&'m str>,
    query: &'m str,
    /// What the template itself puts into the query.
    fixed_query: &'static str,
    headers: &'m HeaderMap,
    body: &'m [u8],
    is_response: bool,
    /// The body, once it has been read as text.
    text: Option<String>,
    /// In a test, the values of the parts that are still to come.
    samples: Option<slice::Iter<'m, Option<Value>>>,
}

impl<'m> Reader<'m> {
    fn new(
        api: &'static Api,
        direction: Direction,
        parts: &'static [Part],
        headers: &'m HeaderMap,
        body: &'m [u8],
    ) -> Self {
        Self {
            api,
            direction,
            parts: parts.iter(),
            path: vec::IntoIter::default(),
            query: "",
            fixed_query: "",
            headers,
            body,
            is_response: false,
            text: None,
            samples: None,
        }
    }

    /// A reader that takes the value of each part from `samples`, whichever way it may travel.
    pub(crate) fn of_samples(
        api: &'static Api,
        parts: &'static [Part],
        samples: &'m [Option<Value>],
    ) -> Self {
        static NO_HEADERS: LazyLock<HeaderMap> = LazyLock::new(HeaderMap::new);
        Self {
            samples: Some(samples.iter()),
            ..Self::new(api, Direction::Request, parts, &NO_HEADERS, b"\xff\0")
        }
    }

    pub(crate) fn of_request(
        endpoint: &Endpoint,
        method: &Method,
        uri: &'m Uri,
        headers: &'m HeaderMap,
        body: &'m [u8],
    ) -> Result<Self, Error> {
        let mut values = Vec::new();
        if !endpoint.path.is_empty() && !path::capture(endpoint.path, uri.path(), &mut values) {
            return Err(Error::new(
                StatusCode::NOT_FOUND,
                "path",
                format!("the path must be {}", endpoint.path),
            ));
        }
        if !endpoint.takes_method(method) {
            let message = format!("the method must be {}", endpoint.method);
            return Err(Error::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "method",
                message,
            ));
        }
        Ok(Self {
            path: values.into_iter(),
            query: uri.query().unwrap_or_default(),
            fixed_query: path::split_template(endpoint.path).1,
            ..Self::new(
                endpoint.api,
                endpoint.direction,
                endpoint.parts,
                headers,
                body,
            )
        })
    }

    /// The position of the variant for `status`, and the reader of its parts.
    pub(crate) fn of_response(
        answers: &Answers,
        status: StatusCode,
        headers: &'m HeaderMap,
        body: &'m [u8],
    ) -> Result<(usize, Self), Error> {
        let undeclared = || {
            Error::new(
                StatusCode::BAD_GATEWAY,
                "status",
                "the operation has no such status".to_owned(),
            )
        };
        let variant = answers.variant(status).ok_or_else(undeclared)?;
        let reader = Self {
            is_response: true,
            ..Self::new(
                answers.api,
                answers.direction,
                answers.variants[variant].1,
                headers,
                body,
            )
        };
        Ok((variant, reader))
    }

    /// A value of one of our types.
    pub fn value<T: Wire>(&mut self) -> Result<Option<T>, Error> {
        let mut value = None;
        self.next(&mut |root, binding| value = Some(root.read_root(binding)))?;
        Ok(value)
    }

    /// The same for a part that must be there.
    pub fn required<T: Wire>(&mut self) -> Result<T, Error> {
        Self::present(self.value())
    }

    /// What another method has read of a part that must be there. The message is refused if it is not.
    pub fn present<T>(read: Result<Option<T>, Error>) -> Result<T, Error> {
        read?.ok_or_else(|| {
            Error::new(
                StatusCode::BAD_REQUEST,
                "required",
                "a part is missing".to_owned(),
            )
        })
    }

    /// A value with a type of the user's in it.
    pub fn value_with<T>(&mut self, read: fn(Node) -> T) -> Result<Option<T>, Error> {
        let mut value = None;
        self.next(&mut |root, _| value = Some(read(root)))?;
        Ok(value)
    }

    /// A body of text.
    pub fn text(&mut self) -> Result<Option<String>, Error> {
        let is_there = self.next(&mut |_, _| {})?;
        Ok(self.text.take().filter(|_| is_there))
    }

    /// A body of bytes.
    pub fn bytes(&mut self) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.next(&mut |_, _| {})?.then(|| self.body.to_vec()))
    }

    /// Reads the next part, and returns whether it is there. An error has the faults of the later ones too.
    fn next(&mut self, visit: Visit) -> Result<bool, Error> {
        let Some(part) = self.parts.next() else {
            return Ok(false);
        };
        self.read(part, visit).map_err(|faults| {
            let error = Error::in_part(part, faults);
            self.parts
                .clone()
                .fold(error, |error, part| match self.read(part, &mut |_, _| {}) {
                    Ok(_) => error,
                    Err(faults) => error.and(&Error::in_part(part, faults)),
                })
        })
    }

    fn read(&mut self, part: &'static Part, visit: Visit) -> Result<bool, schemabind::Error> {
        if let Some(samples) = &mut self.samples {
            let Some(Some(value)) = samples.next() else {
                return Ok(false);
            };
            self.text = Some(
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned),
            );
            let binding = part.binding(self.api);
            let input = Input::Filler(&mut |out| out.value(value));
            return visit_valid(&binding, input, &mut |root| visit(root, &binding)).map(|()| true);
        }
        let field = &part.field;
        let texts = match part.place {
            Place::Path(prefix) => Some(parameters::read_path(
                field,
                prefix,
                self.path.next().unwrap_or_default(),
            )?),
            Place::Header => parameters::read_header(field, self.headers)?,
            Place::Cookie(escaping) => parameters::read_cookie(field, escaping, self.headers)?,
            Place::Query(_) if field.style == Style::Json => {
                let json = Escaping::Percent.decode(self.query).map_err(malformed)?;
                (!json.is_empty()).then(|| Value::from(&*json))
            }
            Place::Query(allowed) => {
                let is_ignored = |pair: &str, key: &str, text: &str| match field.form.field(key) {
                    Some(own) => allowed.empty.contains(&key) && own.is_blank(&text.into()),
                    None => self.fixed_query.split('&').any(|fixed| fixed == pair),
                };
                let pairs = parameters::read_pairs(field.form, self.query, is_ignored)?;
                return self.judge(part, Input::Filler(&mut |out| pairs.append_to(out)), visit);
            }
            Place::Body(declared) => match self.media(part, declared)? {
                Some(media) => return self.read_body(part, media, visit),
                None => None,
            },
        };
        match texts {
            Some(texts) => self.judge(
                part,
                Input::Filler(&mut |out| field.append(&texts, out)),
                visit,
            ),
            None if field.is_required => Err(schemabind::Error::whole(
                "required",
                format!("{:?} is missing", field.name),
            )),
            None => Ok(false),
        }
    }

    /// The media type of the body, or `None` if there is no body.
    fn media(
        &self,
        part: &Part,
        declared: &'static [Media],
    ) -> Result<Option<&'static Media>, schemabind::Error> {
        let content_type = self.headers.get(header::CONTENT_TYPE);
        // Some servers say nothing of what they answer with. A client has no such excuse.
        if content_type.is_none() && (self.is_response || self.body.is_empty()) {
            return Ok(declared.first().filter(|_| self.is_response));
        }
        let media = body::choose(
            declared,
            content_type,
            self.api.is_tolerant && self.is_response,
        );
        // Some clients name a media type in every request. Only text, bytes and forms can be empty.
        let can_be_empty = media
            .as_ref()
            .is_ok_and(|it| !matches!(it.syntax, Syntax::Json | Syntax::Multipart(_)));
        if self.body.is_empty() && !can_be_empty && !part.field.is_required {
            return Ok(None);
        }
        media.map(Some)
    }

    fn read_body(
        &mut self,
        part: &Part,
        media: &Media,
        visit: Visit,
    ) -> Result<bool, schemabind::Error> {
        let limits = self.api.binding.limits;
        if self.body.len() > limits.max_bytes {
            return Err(schemabind::Error::too_large(limits));
        }
        let media_type = || body::parsed(self.headers.get(header::CONTENT_TYPE));
        match media.syntax {
            Syntax::Json => self.judge(part, Input::Text(self.body), visit),
            Syntax::Form(form) => {
                let mut pairs =
                    parameters::read_pairs(form, &body::text(self.body, None)?, |_, _, _| false)?;
                // A browser sends every field of a form, filled in or not.
                pairs.drop_blanks();
                self.judge(part, Input::Filler(&mut |out| pairs.append_to(out)), visit)
            }
            Syntax::Multipart(table) => {
                let (pairs, mut files) = table.read(self.body, media_type().as_ref())?;
                self.judge(
                    part,
                    Input::Filler(&mut |out| pairs.append_to(out)),
                    &mut |root, binding| {
                        table.attach(root, std::mem::take(&mut files));
                        visit(root, binding);
                    },
                )
            }
            Syntax::Text => {
                let text = body::text(self.body, media_type().as_ref())?;
                self.judge(
                    part,
                    Input::Filler(&mut |out| part.field.form.append_text(&text, out)),
                    visit,
                )?;
                self.text = Some(text.into_owned());
                Ok(true)
            }
            Syntax::Bytes => Ok(true),
        }
    }

    /// Checks the value of a part that is there, and hands it to `visit`.
    fn judge(&self, part: &Part, input: Input, visit: Visit) -> Result<bool, schemabind::Error> {
        let binding = part.binding(self.api);
        visit_valid(&binding, input, &mut |root| {
            if let Some(entry) = part.entry.filter(|_| !self.api.is_tolerant) {
                let mut walk = Walk {
                    table: self.api.directions,
                    direction: self.direction,
                    requires: true,
                    stray: &mut |member| self.direction.refuse(member),
                };
                walk.run(root, entry);
            }
            visit(root, &binding);
        })?;
        Ok(true)
    }
}

impl Endpoint {
    /// Whether it answers to `method`. By RFC 9110, `HEAD` asks for the same as `GET`.
    pub(crate) fn takes_method(&self, method: &Method) -> bool {
        method == self.method || (method == Method::HEAD && self.method == "GET")
    }
}
