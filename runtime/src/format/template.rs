//! URI templates of RFC 6570.

use super::alphanumerics_and;
use super::uri::Repertoire;
use crate::scan::all_digits;

static LITERAL: [bool; 256] = alphanumerics_and(b"!#$&'()*+,-./:;=?@[]_~");
static NAME: [bool; 256] = alphanumerics_and(b"_");

/// A URI template of any level, such as `/search{?q,lang}`.
pub fn uri_template(text: &str) -> bool {
    let mut rest = Repertoire::Private.skip(&LITERAL, text);
    while let Some((expression, after)) =
        rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
    {
        let variables = expression
            .strip_prefix(|c| "+#./;?&=,!@|".contains(c))
            .unwrap_or(expression);
        if !variables.split(',').all(variable) {
            return false;
        }
        rest = Repertoire::Private.skip(&LITERAL, after);
    }
    rest.is_empty()
}

fn variable(text: &str) -> bool {
    let name = match text.split_once(':') {
        Some((name, length))
            if (1..=4).contains(&length.len())
                && !length.starts_with('0')
                && all_digits(length) =>
        {
            name
        }
        _ => text.strip_suffix('*').unwrap_or(text),
    };
    name.split('.')
        .all(|part| !part.is_empty() && Repertoire::Ascii.skip(&NAME, part).is_empty())
}
