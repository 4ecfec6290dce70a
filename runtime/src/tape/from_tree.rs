//! The tree of a YAML or TOML document to a tape.

use super::builder::Builder;
use crate::number::Numeral;
use crate::syntax::{Content, Tree};

impl<'b> Builder<'b> {
    /// Appends `tree`. Its spans count from `skipped` bytes before `text`.
    pub(crate) fn read_tree(&mut self, tree: &Tree, text: &'b str, skipped: usize) {
        self.input = text;
        self.tree(tree, skipped);
    }

    /// `None` once the document is refused.
    fn tree(&mut self, tree: &Tree, skipped: usize) -> Option<()> {
        // Each arm below starts with exactly one token, so the offsets stay in step with the tokens.
        self.buffers
            .offsets
            .push(tree.span.start.saturating_sub(skipped) as u32);
        match &tree.content {
            Content::Null => self.null(),
            Content::Bool(value) => self.bool(*value),
            Content::Number(number) => self.number(*number),
            Content::LongNumber(numeral) => {
                self.number_or_refusal(Numeral::whole_text(numeral).and_then(Numeral::number))
            }
            Content::String(text) => self.text(text),
            Content::Invalid(cause) => self.refuse("json", cause.clone()),
            Content::Array(items) => {
                let array = self.array()?;
                items.iter().try_for_each(|item| self.tree(item, skipped))?;
                self.close(array);
            }
            Content::Object(members) => {
                let object = self.object()?;
                for member in members {
                    self.key_text(&member.key);
                    self.tree(&member.value, skipped)?;
                }
                self.close(object);
            }
        }
        (self.has_room(0) && self.refusal.is_none()).then_some(())
    }
}
