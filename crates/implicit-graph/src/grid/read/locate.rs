//! Finding the list in a declaration or a statement, and making sure that no row lies outside it.

use super::cell::{is_cell, is_cells, is_mostly_cells};
use super::heading::SizeLine;
use super::line::{lines, words};
use super::syntax::{CLOSERS, OPENERS, head, opening, quoted, skip_gap, value};
use super::{Fault, FromCell, ReadErrorKind};

/// How much text may come before a list, and how much after it.
const MAX_SURROUNDINGS: usize = 1 << 16;
/// How far past a bracket the text is read to tell what the bracket opens.
const LOOKAHEAD: usize = 1 << 10;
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

/// Where a list's first bracket is, and its form.
pub(super) type FoundList = (usize, ListForm);

pub(super) fn find_list<T: FromCell>(text: &str) -> Result<Option<FoundList>, Fault> {
    let mut depth = 0;
    let mut flat = None;
    for (place, bracket) in head(text, MAX_SURROUNDINGS).match_indices(is_bracket) {
        if bracket.starts_with(CLOSERS) {
            depth = usize::saturating_sub(depth, 1);
            continue;
        }
        depth += 1;
        if depth > MAX_DEPTH {
            let cause = "brackets are nested too deeply; a grid is a list of rows";
            return Err(Fault::at(bracket, ReadErrorKind::TooLarge, cause));
        }
        match form_at::<T>(text, place) {
            Some(ListForm::Flat) if follows(text, place, "=:!(") => flat = flat.or(Some(place)),
            Some(ListForm::Flat) | None => {}
            Some(form) => return Ok(Some((place, form))),
        }
    }
    Ok(flat.map(|place| (place, ListForm::Flat)))
}

/// True if the text begins with a list of lists or of quoted rows. Brackets that are cells of a
/// picture do not begin that way.
pub(super) fn opens_with_list<T: FromCell>(text: &str) -> bool {
    let start = head(text.trim_start(), LOOKAHEAD);
    let inside = start.strip_prefix(OPENERS).map(skip_gap);
    inside.is_some_and(|inside| {
        inside.starts_with(OPENERS) && start.contains(',') || quoted(inside).is_some()
    }) && form_at::<T>(start, 0).is_some()
}

/// Checks the text before a list, and returns its size line if it has one.
pub(super) fn check_before<T: FromCell>(
    text: &str,
    start: usize,
) -> Result<Option<SizeLine<'_>>, Fault> {
    check_for_lists::<T>(text, start, "[{(")?;
    let whole_lines = &text[..text[..start].rfind(['\n', '\r']).unwrap_or(0)];
    let mut rows =
        lines(whole_lines).filter(|line| is_row::<T>(line) || SizeLine::parse(line).is_some());
    let first = rows.next();
    let size = first.and_then(SizeLine::parse);
    match if size.is_some() { rows.next() } else { first } {
        Some(row) => Err(stray_row(row)),
        None => Ok(size),
    }
}

pub(super) fn check_after<T: FromCell>(rest: &str) -> Result<(), Fault> {
    let rest = rest.trim_end();
    let near = head(rest, MAX_SURROUNDINGS);
    check_for_lists::<T>(near, near.len(), "]}")?;
    if let Some(row) = lines(near).find(|line| is_row::<T>(line)) {
        return Err(stray_row(row));
    }
    if near.len() < rest.len() {
        return Err(Fault::at(rest, ReadErrorKind::TooLarge, "too much text follows the list"));
    }
    Ok(())
}

/// Refuses grids before `end`, and rows that start a line or come after a comma or one of `marks`.
/// A flat list with a label, such as `"start": [0, 0]`, is other data.
fn check_for_lists<T: FromCell>(text: &str, end: usize, marks: &str) -> Result<(), Fault> {
    for (place, bracket) in text[..end].match_indices(OPENERS) {
        let is_empty = || skip_gap(&text[place + 1..]).starts_with(CLOSERS);
        match form_at::<T>(text, place) {
            Some(ListForm::Flat) if is_empty() => {}
            Some(ListForm::Flat) if follows(text, place, ",") || follows(text, place, marks) => {
                return Err(stray_row(bracket));
            }
            Some(ListForm::Flat) | None => {}
            Some(_) => {
                return Err(Fault::at(
                    bracket,
                    ReadErrorKind::SecondGrid,
                    "a second grid starts here",
                ));
            }
        }
    }
    Ok(())
}

fn stray_row(at: &str) -> Fault {
    Fault::at(at, ReadErrorKind::SecondGrid, "this looks like a row, but it is outside the list")
}

fn is_row<T: FromCell>(line: &str) -> bool {
    !line.contains(['=', ':', '`'])
        && words(line).next().is_some()
        && words(line).all(is_cells::<T>)
}

fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

/// True if `place` starts a line, or the last visible character before it is one of `marks`.
fn follows(text: &str, place: usize, marks: &str) -> bool {
    let last = text[..place].trim_end_matches([' ', '\t']).chars().next_back();
    last.is_none_or(|last| matches!(last, '\n' | '\r') || marks.contains(last))
}

/// The form of the list that the bracket at `place` opens, unless it opens a call, an object or a type.
fn form_at<T: FromCell>(text: &str, place: usize) -> Option<ListForm> {
    let list = head(&text[place..], LOOKAHEAD);
    let inside = skip_gap(&list[1..]);
    if is_type(list) {
        return None;
    }
    if let Some((_, row)) = opening::<T>(inside) {
        let row = skip_gap(row);
        let is_call = list.starts_with('(') && text[..place].ends_with(char::is_alphanumeric);
        let is_wrapper = is_call && inside.starts_with('[') && quoted(row).is_some();
        return (!is_wrapper && opening::<T>(row).is_none()).then_some(ListForm::Nested);
    }
    if inside.starts_with(['"', '\'']) {
        // A long first row has its closing quote beyond the lookahead.
        let (first, after) = quoted(inside).unwrap_or((&inside[1..], ""));
        let is_key = skip_gap(after).starts_with([':', '=']);
        let is_row = words(first).next().is_none_or(|w| is_cell::<T>(w) || is_mostly_cells::<T>(w));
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
    } else if is_empty || is_cell::<T>(first) {
        Some(ListForm::Flat)
    } else {
        is_cells::<T>(first).then_some(ListForm::Strings)
    }
}

/// True for brackets that an `=` follows, as in `let g: [[u8; 5]; 3] = ...`.
fn is_type(list: &str) -> bool {
    let mut depth = 0;
    let is_last = |(_, bracket): &(usize, &str)| {
        depth += if bracket.starts_with(OPENERS) { 1 } else { -1 };
        depth == 0
    };
    let end = list.match_indices(is_bracket).find(is_last);
    end.is_some_and(|(end, _)| list[end + 1..].trim_start_matches(['>', ' ']).starts_with('='))
}
