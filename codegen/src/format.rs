//! The runtime's check for each format.

use schemabind_model::graph::Draft;

use crate::code::{Code, code};

/// The path of the runtime's `fn(&str) -> bool` for a format that `draft` knows.
pub(crate) fn checker(name: &str, draft: Draft) -> Code {
    // Host names may be internationalised only from draft 7 on.
    if name == "hostname" && draft < Draft::V7 {
        return code!("schemabind::format::plain_hostname");
    }
    code!(
        "schemabind::format::{}",
        Code::verbatim(name.replace('-', "_"))
    )
}
