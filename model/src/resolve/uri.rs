//! Between URIs and file paths.

use std::error::Error;
use std::path::{Component, Path, PathBuf};

use fluent_uri::{Uri, UriRef};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// What people write into references although a URI may not hold it.
const UNSAFE: &AsciiSet = &CONTROLS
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
const UNSAFE_IN_PATH: &AsciiSet = &UNSAFE.add(b'%').add(b'#').add(b'?').add(b'[').add(b']');

/// The absolute URI of `reference` without its fragment, and that fragment, decoded.
pub(super) fn resolve(base: &str, reference: &str) -> Result<(String, String), Box<dyn Error>> {
    let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let absolute = match address {
        "" => base.to_owned(),
        _ => {
            let address = utf8_percent_encode(address, UNSAFE).to_string();
            let base = Uri::parse(base)?.normalize();
            let joined = UriRef::parse(&*address)?.resolve_against(&base.strip_fragment())?;
            joined.normalize().into_string()
        }
    };
    Ok((absolute, decode(fragment)))
}

pub(super) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The URI up to and with its last slash.
pub(super) fn folder(uri: &str) -> &str {
    uri.rfind('/').map_or(uri, |slash| &uri[..=slash])
}

/// The same for every spelling of a path that does not go through a link.
pub(super) fn from_path(path: &Path) -> String {
    let mut segments = Vec::new();
    for component in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        match component {
            Component::RootDir | Component::CurDir => {}
            Component::ParentDir => drop(segments.pop()),
            name => segments.push(
                utf8_percent_encode(&name.as_os_str().to_string_lossy(), UNSAFE_IN_PATH)
                    .to_string(),
            ),
        }
    }
    format!("file:///{}", segments.join("/"))
}

/// The file that `uri` names, given that `known_uri` names `known_path`. The result is relative if
/// `known_path` is, which keeps messages short.
pub(super) fn beside(known_uri: &str, known_path: &Path, uri: &str) -> Option<PathBuf> {
    let (mut shared, mut path) = (folder(known_uri), known_path.parent()?.to_owned());
    while !uri.starts_with(shared) {
        shared = folder(shared.strip_suffix('/')?);
        if !matches!(path.components().next_back(), Some(Component::Normal(_))) || !path.pop() {
            path.push("..");
        }
    }
    // Sharing only the scheme says nothing about the file.
    let same_host = !shared.ends_with("//") || shared == "file:///";
    same_host.then(|| path.join(decode(&uri[shared.len()..])))
}
