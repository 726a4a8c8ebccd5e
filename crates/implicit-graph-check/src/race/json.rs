//! JSON that is safe inside a `<script>` element.
//!
//! Linking serde_json would add `PartialEq` impls to the integers, and those break type inference
//! in users' programs.

use std::fmt::Display;

use itertools::Itertools;

pub(super) fn string(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '<' | '\0'..' ' => json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json + "\""
}

/// Each item is JSON already.
pub(super) fn array(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", items.into_iter().format(","))
}

/// Each value is JSON already.
pub(super) fn object(fields: &[(&str, &dyn Display)]) -> String {
    let field = |(name, value): &(&str, &dyn Display)| format!("\"{name}\":{value}");
    format!("{{{}}}", fields.iter().map(field).format(","))
}
