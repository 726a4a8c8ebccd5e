//! Finding the list in a declaration or a statement.

use super::error::{NoteKind, ReadError, ReadErrorKind};
use super::line::words;
use super::options::Layout;
use super::setup::{BLOCK, LOOKAHEAD, Setup};
use super::syntax::{CLOSERS, OPENERS, brackets, head, opening, quoted, skip_gap, value};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ListForm {
    /// `[[1, 2], [3, 4]]`
    Nested,
    /// `["12", "34"]`
    Strings,
    /// `[1 2; 3 4]`, or `[1, 2]` and `[3, 4]` with no list around them.
    Flat,
}

/// Where the list's first bracket is, and its form.
pub(super) fn find_list(setup: Setup, text: &str) -> Result<Option<(usize, ListForm)>, ReadError> {
    let near = head(text, BLOCK);
    let may_be_list = match setup.reader.layout {
        Some(Layout::Verbatim) => false,
        _ if setup.layout.is_picture() || setup.is_symbol('[') => {
            let first = near.match_indices(['[', '{']).map(|(place, _)| near.split_at(place));
            let found = first.take(MAX_DEPTH).find(|(_, list)| opens_with_list(setup, list));
            let is_list = opens_with_list(setup, near)
                || found.is_some_and(|(before, list)| is_declared(before, list));
            if let Some((_, list)) = found.filter(|_| !is_list) {
                let note = "this looks like a list, but each of its characters is read as a cell";
                setup.note(NoteKind::Skipped, list, note);
            }
            is_list
        }
        // R prints a matrix with labels in brackets.
        _ => !near.contains("[,1]") && !near.contains("[1,] "),
    };
    let (mut depth, mut flat) = (0, None);
    for (place, opens) in brackets(near).take_while(|_| may_be_list) {
        depth = if opens { depth + 1 } else { usize::saturating_sub(depth, 1) };
        if depth > MAX_DEPTH {
            let cause = "brackets are nested too deeply; a grid is a list of rows";
            return Err(ReadErrorKind::TooLarge.at(&text[place..], cause));
        }
        match opens.then(|| form_at(setup, text, place)).flatten() {
            Some(ListForm::Flat) if follows(text, place, "=:!(") => flat = flat.or(Some(place)),
            Some(ListForm::Flat) | None => {}
            Some(form) => return Ok(Some((place, form))),
        }
    }
    Ok(flat.map(|place| (place, ListForm::Flat)))
}

/// True if the text begins with a list of lists or of quoted rows. Brackets that are cells of a
/// picture do not begin that way.
fn opens_with_list(setup: Setup, text: &str) -> bool {
    let start = head(text.trim_start(), LOOKAHEAD);
    let inside = start.strip_prefix(OPENERS).map(skip_gap);
    inside.is_some_and(|inside| {
        inside.starts_with(OPENERS) && start.contains(',') || quoted(inside).is_some()
    }) && form_at(setup, start, 0).is_some()
}

/// True if a list follows a name, as in `grid = ["#."]`. A picture of many symbols may have either
/// by chance, so both are held to their usual shape.
fn is_declared(before: &str, list: &str) -> bool {
    let lead = before.trim_end().rsplit('\n').next().unwrap_or(before).trim_start();
    let is_name = lead.trim_start_matches("{\"").starts_with(char::is_alphabetic)
        && (lead.ends_with(['=', ':', '(', '!']) || lead.contains(" = "))
        && !lead.contains(['#', '$', '%', '*', '+', '/', '?', '@', '\\', '^', '|', '~']);
    // With no space in it, only the simplest will do: `grid=`, `np.array(` or `{"grid":`.
    let is_plain = before.contains(' ')
        || before.starts_with("{\"")
        || before
            .trim_end()
            .strip_suffix(['=', '('])
            .is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)));
    let inside = list.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
    let (item, after) = value(inside);
    is_name
        && is_plain
        && (quoted(inside).is_some() || item.len() == 1)
        && skip_gap(after).starts_with([',', ']', '}'])
}

/// True if `place` starts a line, or the last visible character before it is one of `marks`.
pub(super) fn follows(text: &str, place: usize, marks: &str) -> bool {
    let last = text[..place].trim_end_matches([' ', '\t']).chars().next_back();
    last.is_none_or(|last| last == '\n' || marks.contains(last))
}

/// The form of the list that the bracket at `place` opens, unless it opens a call, an object or a type.
pub(super) fn form_at(setup: Setup, text: &str, place: usize) -> Option<ListForm> {
    let list = head(&text[place..], LOOKAHEAD);
    let inside = skip_gap(&list[1..]);
    if is_type(list) {
        return None;
    }
    if let Some((_, row)) = opening(setup, inside) {
        let row = skip_gap(row);
        let is_call = list.starts_with('(') && text[..place].ends_with(char::is_alphanumeric);
        // Neither `array(["12"])` nor `print(Solution().solve(...))` opens a row.
        let is_wrapper =
            is_call && (inside.starts_with('[') && quoted(row).is_some() || row.starts_with(")."));
        return (!is_wrapper && opening(setup, row).is_none()).then_some(ListForm::Nested);
    }
    if inside.starts_with(['"', '\'']) {
        // A long first row has its closing quote beyond the lookahead.
        let (first, after) = quoted(inside).unwrap_or((&inside[1..], ""));
        let is_key = skip_gap(after).starts_with([':', '=']);
        let is_row =
            words(first).next().is_none_or(|w| setup.is_cell(w) || setup.is_mostly_cells(w));
        return (is_row && !is_key).then_some(ListForm::Strings);
    }
    let (first, after) = value(inside);
    // `[3][5]int` and `[]int` are types.
    let after_list = after.strip_prefix(CLOSERS);
    let is_dimension =
        after_list.is_some_and(|rest| rest.starts_with(|c: char| c == '[' || c.is_alphabetic()));
    let is_empty = first.is_empty() && after_list.is_some();
    if is_dimension || list.starts_with('(') || first.ends_with(':') {
        None
    } else if is_empty || setup.is_cell(first) {
        Some(ListForm::Flat)
    } else {
        setup.is_cells(first).then_some(ListForm::Strings)
    }
}

/// True for brackets that an `=` follows, as in `let g: [[u8; 5]; 3] = ...`.
fn is_type(list: &str) -> bool {
    let mut depth = 0;
    let end = brackets(list).find(|&(_, opens)| {
        depth += if opens { 1 } else { -1 };
        depth == 0
    });
    end.is_some_and(|(end, _)| list[end + 1..].trim_start_matches(['>', ' ']).starts_with('='))
}
