//! What a bracket opens.

use super::{CLOSERS, Input, OPENERS, quoted, skip_gap, unescape, value, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `[[1, 2], [3, 4]]`
    Nested,
    /// `["12", "34"]`
    Strings,
    /// `[1 2; 3 4]`, or `[1, 2]` and `[3, 4]` with no list around them.
    Flat,
}

/// The form of the list that a bracket opens. A type, an object and a call around a list have none.
pub(super) fn form_of(input: &Input, before: &str, list: &str) -> Option<Form> {
    let row = opening(input, skip_gap(&list[1..]));
    let cells = skip_gap(&row.unwrap_or(list)[1..]);
    let (first, next) = (value(cells).0, skip_gap(value(cells).1));
    let is_quoted = cells.starts_with(['"', '\'']) || quoted(cells).is_some();
    let is_type = || list.matches([',', '"', '\'', '\n', '=']).next() == Some("=");
    let is_call = list.starts_with("([") && before.ends_with(char::is_alphanumeric);
    // A picture may have brackets by chance, so there a list is held to its usual shape.
    let is_usual = is_quoted && next.starts_with([',', ']', '}', ')'])
        || row.is_some() && first.len() == 1 && next.starts_with(',');
    if !is_usual && input.is_known("[") || next.starts_with([':', '=']) || is_call || is_type() {
        None
    } else if row.is_some() {
        opening(input, cells).is_none().then_some(Form::Nested)
    } else if is_quoted {
        let is_row = |w: &str| input.is_cell(w) || input.is_run(w) || input.is_mostly_cells(w);
        words(&unescape(first)).next().is_none_or(is_row).then_some(Form::Strings)
    } else {
        let has_cells = input.is_cell(first) || input.is_cells(first) || cells.starts_with(CLOSERS);
        (has_cells && !list.starts_with('(') && !next.starts_with("][")).then_some(Form::Flat)
    }
}

/// The text from the bracket on, if `text` starts a list. A name may come first, as in `vec![`,
/// `new int[]{` and `List.of(`.
pub(super) fn opening<'t>(input: &Input, mut text: &'t str) -> Option<&'t str> {
    let (word, next) = value(text);
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&');
    if is_name && (!input.is_known(word) || next.starts_with('(')) {
        text = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_.!&<> ".contains(c));
        let body = text.strip_prefix("[]").unwrap_or("").trim_start();
        text = if body.starts_with('{') { body } else { text };
    }
    text.starts_with(OPENERS).then_some(text)
}
