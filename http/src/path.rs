//! The templates of paths, such as `/trips/{id}.json`.
//!
//! All of this works on text that is still percent-encoded, so a value can hold a slash.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// What a URI cannot hold as it is. A `%` in a template is taken to be an escape already.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The path of a template, and its query.
///
/// The specification allows neither a query nor a fragment there, but descriptions use them to
/// tell operations apart. A fragment is never sent.
pub(crate) fn split_template(template: &str) -> (&str, &str) {
    let sent = template.split('#').next().unwrap_or_default();
    sent.split_once('?').unwrap_or((sent, ""))
}

/// A literal part of a template as it is sent.
pub(crate) fn escaped(literal: &str) -> Cow<'_, str> {
    utf8_percent_encode(literal, ESCAPED).into()
}

/// The text before the last parameter of a template, and the text after it.
fn around_last(template: &str) -> Option<(&str, &str)> {
    let (before, rest) = template.rsplit_once('{')?;
    Some((before, rest.split_once('}')?.1))
}

/// Whether `path` fits `template`. The text of each parameter is added to `values`.
pub(crate) fn capture<'p>(template: &str, path: &'p str, values: &mut Vec<&'p str>) -> bool {
    let mut segments = path.split('/');
    let mut fits = |template| {
        let start = values.len();
        let found = segments
            .next()
            .and_then(|segment| capture_segment(template, segment, values));
        values[start..].reverse();
        found.is_some()
    };
    split_template(template).0.split('/').all(&mut fits) && segments.next().is_none()
}

/// Adds the values in one segment, the last first. An earlier one takes as much as it can.
fn capture_segment<'p>(template: &str, segment: &'p str, values: &mut Vec<&'p str>) -> Option<()> {
    let Some((mut template, end)) = around_last(template) else {
        let decoded = |text| percent_decode_str(text);
        return (template == segment || decoded(template).eq(decoded(segment))).then_some(());
    };
    let mut rest = segment.strip_suffix(&*escaped(end))?;
    while let Some((earlier, between)) = around_last(template) {
        let (before, value) = match between {
            // In `{id}{extension}` only a dot or a semicolon can start the second value.
            "" => rest.split_at(rest.rfind(['.', ';']).unwrap_or(rest.len())),
            _ => rest.rsplit_once(&*escaped(between))?,
        };
        values.push(value);
        (template, rest) = (earlier, before);
    }
    values.push(
        rest.strip_prefix(&*escaped(template))
            .filter(|value| !value.is_empty())?,
    );
    Some(())
}

/// The path in which `values` take the place of the parameters, unless a server would read others from it.
pub(crate) fn fill(template: &str, values: &[String]) -> Result<String, (usize, &'static str)> {
    let template = split_template(template).0;
    let mut path = String::with_capacity(64);
    let mut next = 0;
    for pattern in template.split('/').skip(1) {
        path.push('/');
        let (start, first) = (path.len(), next);
        let mut rest = pattern;
        while let Some((literal, after)) = rest.split_once('{')
            && let Some(((_, after), value)) = after.split_once('}').zip(values.get(next))
        {
            path.extend([&*escaped(literal), value]);
            (rest, next) = (after, next + 1);
        }
        path += &escaped(rest);
        if next > first {
            check_segment(pattern, &path[start..], &values[first..next])
                .map_err(|cause| (first, cause))?;
        }
    }
    Ok(path)
}

fn check_segment(pattern: &str, segment: &str, values: &[String]) -> Result<(), &'static str> {
    // Clients and proxies remove these, even if they are escaped.
    let decoded = Cow::from(percent_decode_str(segment));
    if matches!(&*decoded, b"" | b"." | b"..") {
        return Err("a segment of a path cannot be empty, `.` or `..`");
    }
    let mut read = Vec::new();
    let reads_back =
        capture_segment(pattern, segment, &mut read).is_some() && read.iter().rev().eq(values);
    // Where nothing stands between two values, the server knows more than the description says.
    if reads_back || pattern.contains("}{") {
        Ok(())
    } else {
        Err("the value cannot be told from the text beside it in its segment")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_split_before_it_is_decoded() {
        for (template, path, expected) in [
            ("/a/{b}", "/a/x%2Fy", Some(&["x%2Fy"][..])),
            ("/a/{b}", "/a/x/y", None),
            ("/a/{b}", "/a/", None),
            ("/a", "/a/", None),
            ("/é/{id}.json?beta=true", "/%c3%a9/1.2.json", Some(&["1.2"])),
            ("/{id}.json", "/1.xml", None),
            (
                "/v{n}/{name}:cancel#x",
                "/v1/a:b:cancel",
                Some(&["1", "a:b"]),
            ),
            (
                "/{base}...{head}/{c}",
                "/a.b...c/d",
                Some(&["a.b", "c", "d"]),
            ),
            ("/{id}{extension}", "/7.json", Some(&["7", ".json"])),
        ] {
            let mut values = Vec::new();
            let found = capture(template, path, &mut values).then_some(&values[..]);
            assert_eq!(found, expected, "{template} {path}");
        }
    }

    #[test]
    fn no_value_changes_the_route() {
        let filled = |template, values: &[&str]| {
            fill(
                template,
                &Vec::from_iter(values.iter().map(|it| it.to_string())),
            )
        };
        assert_eq!(
            filled("/a b/{c}.{d}/", &["x.y", "z"]).unwrap(),
            "/a%20b/x.y.z/"
        );
        assert_eq!(filled("/{a}/{c}.{d}", &["a", "x", "y.z"]).unwrap_err().0, 1);
        for value in ["", ".", "..", ".%2E"] {
            assert!(filled("/a/{b}", &[value]).is_err(), "{value}");
        }
    }
}
