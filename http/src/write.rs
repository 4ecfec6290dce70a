//! Writes the parts of a message, one after the other.

use std::cell::Cell;
use std::slice;

use http::{HeaderMap, HeaderName, HeaderValue, Method, Request, Response, StatusCode, header};
use schemabind::private::{Builder, Escaping, Input, Node, Style, Wire, visit_valid};

use crate::direction::{Direction, Walk, copy_without};
use crate::error::malformed;
use crate::table::{Answers, Api, Endpoint, Multipart, Part, Place, Status, Syntax};
use crate::{Error, file, parameters, path};

/// Appends the value of a part to a tape.
type Fill<'f> = &'f dyn Fn(&mut Builder);

type Faults = schemabind::Error;

/// A message that is being written. Each public method writes the next part, unless it is given `None`.
pub struct Writer {
    api: &'static Api,
    direction: Direction,
    parts: slice::Iter<'static, Part>,
    /// The variants, if it is a response.
    answers: Option<&'static Answers>,
    status: StatusCode,
    /// The text of each parameter in the path.
    path: Vec<String>,
    query: String,
    headers: HeaderMap,
    cookies: String,
    body: Vec<u8>,
    /// The faults so far. With a `Result` for each part, generated code would take much longer to compile.
    error: Option<Error>,
}

impl Writer {
    fn new(api: &'static Api, direction: Direction) -> Self {
        Self {
            api,
            direction,
            parts: [].iter(),
            answers: None,
            status: StatusCode::OK,
            path: Vec::new(),
            query: String::new(),
            headers: HeaderMap::new(),
            cookies: String::new(),
            body: Vec::new(),
            error: None,
        }
    }

    pub(crate) fn of_request(endpoint: &Endpoint) -> Self {
        Self {
            parts: endpoint.parts.iter(),
            ..Self::new(endpoint.api, endpoint.direction)
        }
    }

    pub(crate) fn of_response(answers: &'static Answers) -> Self {
        Self {
            answers: Some(answers),
            ..Self::new(answers.api, answers.direction)
        }
    }

    /// Starts the response at position `variant`. One that is for several statuses names its `status`.
    pub fn start(&mut self, variant: usize, status: Option<StatusCode>) {
        let chosen = self.answers.and_then(|answers| {
            let (statuses, parts) = answers.variants[variant];
            let status = match statuses {
                Status::Code(code) => StatusCode::from_u16(code).ok()?,
                _ => status.filter(|status| answers.variant(*status) == Some(variant))?,
            };
            Some((status, parts.iter()))
        });
        match chosen {
            Some(chosen) => (self.status, self.parts) = chosen,
            None => {
                let message =
                    "the status does not belong to this variant, so it would be read as another";
                self.error = Some(Error::new(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "status",
                    message.to_owned(),
                ));
            }
        }
    }

    /// A value of one of our types.
    pub fn value<T: Wire>(&mut self, value: Option<&T>) {
        self.value_with(value, T::write);
    }

    /// A value with a type of the user's in it.
    pub fn value_with<T>(&mut self, value: Option<&T>, write: fn(&T, &mut Builder)) {
        self.next(value, |to, part, value| {
            to.write(part, &|out| write(value, out))
        });
    }

    /// A body of text.
    pub fn text(&mut self, text: Option<&String>) {
        self.next(text, |to, part, text| {
            let input = Input::Filler(&mut |out| part.field.form.append_text(text, out));
            visit_valid(&part.binding(to.api), input, &mut |_| {})?;
            // Without a charset, text counts as ASCII or Latin-1.
            let charset = if text.is_ascii() {
                ""
            } else {
                "; charset=utf-8"
            };
            to.set_body(part, charset, text.clone().into())
        });
    }

    /// A body of bytes.
    pub fn bytes(&mut self, bytes: Option<&Vec<u8>>) {
        self.next(bytes, |to, part, bytes| {
            to.set_body(part, "", bytes.clone())
        });
    }

    /// Writes the next part if it is there, and keeps its faults.
    fn next<T>(
        &mut self,
        value: Option<T>,
        write: impl FnOnce(&mut Self, &Part, T) -> Result<(), Faults>,
    ) {
        if let Some((part, value)) = self.parts.next().zip(value)
            && let Err(faults) = write(self, part, value)
        {
            self.refuse(part, faults);
        }
    }

    #[cold]
    fn refuse(&mut self, part: &Part, faults: Faults) {
        let error = Error::in_part(part, faults);
        self.error = Some(match self.error.take() {
            Some(earlier) => earlier.and(&error),
            None => error,
        });
    }

    fn write(&mut self, part: &Part, fill: Fill) -> Result<(), Faults> {
        let field = &part.field;
        let sender = Sender {
            api: self.api,
            direction: self.direction,
            part,
            prints: false,
            is_abridged: false,
        };
        match part.place {
            Place::Path(prefix) => self
                .path
                .push(sender.send(fill, |value| parameters::write_path(field, prefix, value))?),
            Place::Query(_) if field.style == Style::Json => {
                Escaping::Percent.encode(
                    &sender.send(fill, |value| Ok(value.as_json()))?,
                    &mut self.query,
                );
            }
            Place::Query(allowed) => sender.send(fill, |value| {
                parameters::append_pairs(field.form, value, allowed.reserved, &mut self.query)
            })?,
            Place::Header => {
                for mut line in sender.send(fill, |value| parameters::write_header(field, value))? {
                    line.set_sensitive(part.is_secret);
                    self.headers
                        .append(HeaderName::from_static(field.name), line);
                }
            }
            Place::Cookie(escaping) => sender.send(fill, |value| {
                parameters::append_cookies(field, escaping, value, &mut self.cookies)
            })?,
            Place::Body([]) => {}
            Place::Body([media, ..]) => {
                let (parameters, body) = match media.syntax {
                    Syntax::Form(form) => {
                        let mut text = String::new();
                        sender.send(fill, |value| {
                            parameters::append_pairs(form, value, &[], &mut text)
                        })?;
                        (String::new(), text.into())
                    }
                    Syntax::Multipart(table) => sender.multipart(table, fill)?,
                    _ => (String::new(), sender.json(fill)?.into()),
                };
                self.set_body(part, &parameters, body)?;
            }
        }
        Ok(())
    }

    fn set_body(&mut self, part: &Part, parameters: &str, body: Vec<u8>) -> Result<(), Faults> {
        let Place::Body([media, ..]) = part.place else {
            return Ok(());
        };
        let limits = self.api.binding.limits;
        if body.len() > limits.max_bytes {
            return Err(Faults::too_large(limits));
        }
        let content_type = if parameters.is_empty() {
            HeaderValue::from_static(media.written)
        } else {
            HeaderValue::try_from(format!("{}{parameters}", media.written))
                .map_err(|_| malformed("the media type is malformed"))?
        };
        // In Swagger 2.0, a parameter may have set it.
        self.headers
            .entry(header::CONTENT_TYPE)
            .or_insert(content_type);
        self.body = body;
        Ok(())
    }

    pub(crate) fn into_request(mut self, endpoint: &Endpoint) -> Result<Request<Vec<u8>>, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        let refusal = |cause: &str| Error::new(StatusCode::BAD_REQUEST, "form", cause.to_owned());
        let filled = path::fill(endpoint.path, &self.path);
        let mut uri = filled.map_err(|(position, cause)| {
            Error::in_part(&endpoint.parts[position], malformed(cause))
        })?;
        if uri.is_empty() {
            uri.push('/');
        }
        // A pair of the template that is also a parameter is not written twice.
        let key = |pair| str::split(pair, '=').next();
        let fixed = path::escaped(path::split_template(endpoint.path).1);
        let fixed = fixed
            .split('&')
            .filter(|pair| self.query.split('&').all(|own| key(own) != key(pair)));
        let pairs = fixed.chain([&*self.query]).filter(|text| !text.is_empty());
        for (position, text) in pairs.enumerate() {
            uri.extend([if position == 0 { "?" } else { "&" }, text]);
        }
        if !self.cookies.is_empty() {
            let cookies = HeaderValue::try_from(&self.cookies);
            let mut cookies = cookies.map_err(|_| refusal("a header cannot hold the cookies"))?;
            cookies.set_sensitive(true);
            self.headers.append(header::COOKIE, cookies);
        }
        self.check_length()?;
        let mut request = Request::new(self.body);
        *request.method_mut() =
            Method::try_from(endpoint.method).map_err(|_| refusal("the method is malformed"))?;
        *request.uri_mut() = uri
            .try_into()
            .map_err(|cause| refusal(&format!("the URI cannot be made: {cause}")))?;
        *request.headers_mut() = self.headers;
        Ok(request)
    }

    pub(crate) fn into_response(mut self) -> Result<Response<Vec<u8>>, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        // The answer to `HEAD` has the length of a body that it lacks.
        if !self.body.is_empty() {
            self.check_length()?;
        }
        let mut response = Response::new(self.body);
        *response.status_mut() = self.status;
        *response.headers_mut() = self.headers;
        Ok(response)
    }

    /// A description may have `Content-Length` as a parameter. A wrong one would make part of the body another message.
    fn check_length(&self) -> Result<(), Error> {
        match self.headers.get(header::CONTENT_LENGTH) {
            Some(length) if *length != HeaderValue::from(self.body.len()) => {
                let message = "`Content-Length` is not the length of the body".to_owned();
                Err(Error::new(StatusCode::BAD_REQUEST, "form", message))
            }
            _ => Ok(()),
        }
    }
}

/// Checks the value of one part, and leaves out what must not travel.
#[derive(Clone, Copy)]
struct Sender<'p> {
    api: &'static Api,
    direction: Direction,
    part: &'p Part,
    /// Whether the JSON text is printed while the tape is filled.
    prints: bool,
    /// Whether the values that no check needs are then left off the tape.
    is_abridged: bool,
}

impl Sender<'_> {
    /// What `make` makes of the value as it travels.
    fn send<T>(
        self,
        fill: Fill,
        make: impl FnOnce(Node) -> Result<T, Faults>,
    ) -> Result<T, Faults> {
        self.on_valid(fill, |root| self.without(root, &self.strays(root), make))
    }

    fn json(self, fill: Fill) -> Result<String, Faults> {
        let print = |is_abridged| {
            let sender = Self {
                prints: true,
                is_abridged,
                ..self
            };
            sender.send(fill, |value| Ok(value.printed()))
        };
        // The search for strays needs a whole tape, and so does a refusal.
        match self.part.entry {
            Some(_) => print(false),
            None => print(true).or_else(|_| print(false)),
        }
    }

    /// The parameters of the media type, and the body.
    fn multipart(self, table: &Multipart, fill: Fill) -> Result<(String, Vec<u8>), Faults> {
        let gathered = Cell::new(Vec::new());
        let fill = |out: &mut Builder| gathered.set(file::gather(table.longest, || fill(out)));
        self.on_valid(&fill, |root| {
            let strays = self.strays(root);
            let mut gathered = gathered.take().into_iter().peekable();
            let mut files = Vec::new();
            for (property, text) in table.stand_ins(root) {
                // A property may take a file or a plain string.
                let file = gathered.next_if(|file| file.stand_in(table.longest) == text.text());
                files.extend((!strays.contains(&property.id())).then_some(file));
            }
            if gathered.next().is_some() {
                return Err(malformed(
                    "a file must be a property of the body, or an item of one",
                ));
            }
            let (boundary, body) =
                self.without(root, &strays, |value| table.write(value, &files))?;
            Ok((format!("; boundary={boundary}"), body))
        })
    }

    /// The ids of the members that must not travel. What is missing becomes a violation.
    fn strays(self, root: Node) -> Vec<usize> {
        let mut ids = Vec::new();
        if let Some(entry) = self.part.entry {
            let mut walk = Walk {
                table: self.api.directions,
                direction: self.direction,
                requires: !self.api.is_tolerant,
                stray: &mut |member| ids.push(member.id()),
            };
            walk.run(root, entry);
        }
        ids
    }

    /// What `make` makes of `root` without its `strays`. What is left must be valid too.
    fn without<T>(
        self,
        root: Node,
        strays: &[usize],
        make: impl FnOnce(Node) -> Result<T, Faults>,
    ) -> Result<T, Faults> {
        if strays.is_empty() {
            return make(root);
        }
        self.on_valid(&|out| copy_without(root, strays, out), make)
    }

    fn on_valid<T>(
        self,
        fill: Fill,
        make: impl FnOnce(Node) -> Result<T, Faults>,
    ) -> Result<T, Faults> {
        let input = Input::Filler(&mut |out| {
            if self.prints {
                out.print_json(self.is_abridged);
            }
            fill(out);
        });
        // A visitor is an `FnMut`, though it is called once.
        let mut make = Some(make);
        let mut made = None;
        visit_valid(&self.part.binding(self.api), input, &mut |root| {
            made = make.take().map(|make| make(root))
        })?;
        made.unwrap_or_else(|| Err(malformed("the value is missing")))
    }
}
