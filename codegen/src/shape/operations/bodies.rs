//! Which media types of a body are read, and as what.

use schemabind_model::facts::Facts;
use schemabind_model::graph::Kinds;
use schemabind_model::graph::operation::{Content, Media, Syntax};

use super::files::is_binary;
use super::is_token;
use crate::shape::types::operation::Carrier;

/// The best media type of a body, and all others that give the same Rust type.
pub(super) fn readable(facts: &Facts, body: &Content) -> Vec<(Media, Carrier)> {
    let mut found: Vec<(Media, Carrier)> = Vec::new();
    for media in &body.media {
        let mut media = media.clone();
        if !is_media_type(&media) {
            media.media_type = "*/*".to_owned();
            media.syntax = Syntax::Any;
        }
        let own = carrier(facts, &media);
        let is_alike = found.first().is_none_or(|(best, carrier)| {
            if carrier.is_typed() {
                own.is_typed() && media.node == best.node
            } else {
                own == *carrier
            }
        });
        if is_alike
            && found
                .iter()
                .all(|(known, _)| known.essence() != media.essence())
        {
            found.push((media, own));
        }
    }
    found
}

/// Whether a header can hold it, and it has a type and a subtype.
pub(super) fn is_media_type(media: &Media) -> bool {
    let is_plain = media
        .media_type
        .bytes()
        .all(|byte| byte == b' ' || byte.is_ascii_graphic());
    is_plain
        && media
            .essence()
            .split_once('/')
            .is_some_and(|(top, sub)| is_token(top) && is_token(sub))
}

fn carrier(facts: &Facts, media: &Media) -> Carrier {
    let kinds = media.node.map_or(Kinds::ANY, |id| facts.possible(id));
    let applying = facts
        .graph
        .following(media.node, |edge| edge.describes_holder());
    let is_bytes = media.node.is_none() || applying.iter().any(|id| is_binary(&facts.graph[*id]));
    match media.syntax {
        Syntax::Json | Syntax::OtherJson => Carrier::Json,
        Syntax::Any if is_bytes => Carrier::Bytes,
        // Frameworks that write `*/*` send a lone string as it is, and all else as JSON.
        Syntax::Any if kinds == Kinds::STRING => Carrier::Text,
        Syntax::Any => Carrier::Json,
        Syntax::Form if kinds.meets(Kinds::OBJECT) => Carrier::Form,
        Syntax::Multipart if kinds.meets(Kinds::OBJECT) => Carrier::Multipart,
        Syntax::Form | Syntax::Text => Carrier::Text,
        Syntax::Stream if media.essence().starts_with("text/") => Carrier::Text,
        _ => Carrier::Bytes,
    }
}
