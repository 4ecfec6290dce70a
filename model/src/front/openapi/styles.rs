//! How a value is written as text: `style`, `explode` and `collectionFormat`.

use super::description::Description;
use crate::graph::operation::{Location, Serialization, Style};
use crate::load::Json;

impl Description<'_> {
    /// The serialization of a parameter or of an entry of `encoding`, which has that of a query.
    pub(super) fn serialization(&mut self, parameter: &Json, location: Location) -> Serialization {
        let usual = usual_style(location);
        let keyword = self.style_keyword();
        let written = parameter.text(keyword);
        let style = written.map_or(Some(usual), |name| style_named(name, location));
        if let (None, Some(written)) = (style, parameter.get(keyword)) {
            let message =
                format!("this `{keyword}` does not suit its place, so the default is used");
            self.warn_if_typed(written.span, message);
        }
        let style = style.unwrap_or(usual);
        let explodes_by_default = matches!(style, Style::Form | Style::Cookie);
        let explode = if self.is_swagger {
            let is_list = parameter.text("type") == Some("array");
            explodes_by_default && (!is_list || written == Some("multi"))
        } else {
            let written = parameter.get("explode").and_then(|flag| flag.as_bool());
            written.unwrap_or(explodes_by_default)
        };
        Serialization {
            style,
            explode,
            allow_reserved: parameter.is_set("allowReserved"),
        }
    }

    /// The keys of `parameter` from which its serialization is read. A style that does not suit its
    /// place is not among them.
    pub(super) fn style_keys(&self, parameter: &Json, location: Location) -> Vec<&'static str> {
        let keyword = self.style_keyword();
        let style = parameter
            .text(keyword)
            .and_then(|it| style_named(it, location));
        let mut keys = vec!["allowReserved"];
        keys.extend((!self.is_swagger).then_some("explode"));
        keys.extend(style.map(|_| keyword));
        keys
    }

    fn style_keyword(&self) -> &'static str {
        if self.is_swagger {
            "collectionFormat"
        } else {
            "style"
        }
    }
}

fn usual_style(location: Location) -> Style {
    match location {
        Location::Path | Location::Header => Style::Simple,
        Location::Query | Location::Cookie => Style::Form,
    }
}

fn style_named(name: &str, location: Location) -> Option<Style> {
    match (name, location) {
        ("csv" | "multi", _) => Some(usual_style(location)),
        ("simple", Location::Path | Location::Header) => Some(Style::Simple),
        ("label", Location::Path) => Some(Style::Label),
        ("matrix", Location::Path) => Some(Style::Matrix),
        ("form", Location::Query | Location::Cookie) => Some(Style::Form),
        ("cookie", Location::Cookie) => Some(Style::Cookie),
        ("deepObject", Location::Query) => Some(Style::DeepObject),
        ("ssv", _) | ("spaceDelimited", Location::Query) => Some(Style::SpaceDelimited),
        ("pipes", _) | ("pipeDelimited", Location::Query) => Some(Style::PipeDelimited),
        ("tsv", _) => Some(Style::TabDelimited),
        _ => None,
    }
}
