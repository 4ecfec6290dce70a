//! The events of a YAML or TOML document to a tape.

use schemabind_core::syntax::{Documents, Event};

use super::builder::Builder;
use super::containers::Open;
use crate::number::Numeral;

impl<'b> Builder<'b> {
    /// Appends the document that `documents` has found. Its spans count from `skipped` bytes before `text`.
    pub(crate) fn read_events(
        &mut self,
        documents: &mut dyn Documents,
        text: &'b str,
        skipped: usize,
    ) {
        self.input = text;
        let outcome = documents.read(&mut |event, span| {
            // The reader goes on to the end of a refused document, to reach the next one.
            if self.refusal.is_none() {
                self.event(event, span.start.saturating_sub(skipped));
            }
        });
        if let Err(error) = outcome {
            // What a text that is not well-formed seemed to hold does not count.
            self.refusal = None;
            let offset = error.span.start.saturating_sub(skipped);
            self.refuse_at(0, Some(offset), error.keyword, error.message);
        }
    }

    #[inline]
    fn event(&mut self, event: Event, offset: usize) {
        match event {
            Event::Key(key) => {
                self.key_text(key);
                return;
            }
            Event::InvalidKey => {
                let message = "a key must be text".to_owned();
                return self.refuse_at(self.container, None, "json", message);
            }
            Event::End => {
                return self.close_token(Open {
                    kind: self.open_kind(),
                });
            }
            Event::Null => self.null(),
            Event::Bool(value) => self.bool(value),
            Event::Number(number) => self.push_number(number),
            Event::LongNumber(numeral) => {
                self.number_or_refusal(Numeral::whole_text(&numeral).and_then(Numeral::number));
            }
            Event::String(text) => self.push_text(text),
            Event::Invalid(cause) => self.refuse("json", cause.to_owned()),
            Event::StartArray => drop(self.array()),
            Event::StartObject => drop(self.object()),
        }
        // Each of these events has added one token, so the offsets stay in step with the tokens.
        self.buffers.offsets.push(offset as u32);
        self.has_room(0);
    }
}
