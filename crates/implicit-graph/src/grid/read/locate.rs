//! Finding the list in a declaration or a statement, and making sure that the text around it can
//! neither add to the grid nor change it.

use alloc::format;

use super::ReadErrorKind::{SecondGrid, Syntax, TooLarge};
use super::builder::Notes;
use super::error::excerpt;
use super::expression::{check_lead, check_tail};
use super::line::words;
use super::setup::{BLOCK, LOOKAHEAD, Setup};
use super::size::SizeLine;
use super::syntax::{CLOSERS, OPENERS, head, opening, quoted, skip_gap, value};
use super::{Layout, NoteKind, ReadError};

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
        _ if setup.layout == Layout::Verbatim || setup.is_symbol('[') => {
            opens_with_list(setup, near)
        }
        // R prints a matrix with labels in brackets.
        _ => !near.contains("[,1]") && !near.contains("[1,] "),
    };
    let (mut depth, mut flat) = (0, None);
    for (place, bracket) in near.match_indices(is_bracket).take_while(|_| may_be_list) {
        if bracket.starts_with(CLOSERS) {
            depth = usize::saturating_sub(depth, 1);
            continue;
        }
        depth += 1;
        if depth > MAX_DEPTH {
            return Err(
                TooLarge.at(bracket, "brackets are nested too deeply; a grid is a list of rows")
            );
        }
        match form_at(setup, text, place) {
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

/// Checks the text before a list, and returns its size line if it has one.
pub(super) fn check_before(
    setup: Setup,
    text: &str,
    start: usize,
    form: ListForm,
    notes: &mut Notes,
) -> Result<Option<SizeLine>, ReadError> {
    if [setup.reader.header, setup.reader.index_column].contains(&Some(true)) {
        return Err(
            Syntax.at(&text[start..], "this is a list; only a table has a header or an index")
        );
    }
    check_for_lists(setup, text, start, "[{(")?;
    let (lines, lead) = text[..start].rsplit_once('\n').unwrap_or(("", &text[..start]));
    let size = lines.lines().find_map(SizeLine::parse);
    let is_other = |line: &&str| size.is_none() || SizeLine::parse(line) != size;
    check_lines(setup, lines.lines().filter(is_other), notes)?;
    check_lead(lead)?;
    if form == ListForm::Flat && lead.contains("][") && !lead.contains("][]") {
        return Err(Syntax.at(&text[start..], "give each row of this array its own brackets"));
    }
    Ok(size)
}

/// `is_quoted` says that a `'` came before the list, so that one after it is no transpose.
pub(super) fn check_after(
    setup: Setup,
    rest: &str,
    is_quoted: bool,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let near = head(rest, BLOCK);
    check_for_lists(setup, near, near.len(), "]}")?;
    check_lines(setup, near.lines(), notes)?;
    if near.len() < rest.trim_end().len() {
        return Err(TooLarge.at(rest, "too much text follows the list"));
    }
    check_tail(near, is_quoted)
}

/// Refuses a row among lines outside the list, and notes the first that has words in it.
fn check_lines<'t>(
    setup: Setup,
    lines: impl Iterator<Item = &'t str>,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let mut skipped = None;
    for line in lines.filter(|line| words(line).next().is_some() && !line.contains("```")) {
        if !line.contains(['=', ':', '`']) && words(line).all(|word| setup.is_cells(word)) {
            return Err(stray_row(line));
        }
        skipped = skipped.or(Some(line).filter(|line| line.contains(char::is_alphanumeric)));
    }
    if let Some(line) = skipped {
        notes.add(
            NoteKind::Skipped,
            line,
            &format!("skipped text outside the list: {}", excerpt(line)),
        );
    }
    Ok(())
}

/// Refuses grids before `end`, and rows that start a line or come after a comma or one of `marks`.
/// A flat list with a label, such as `"start": [0, 0]`, is other data.
fn check_for_lists(setup: Setup, text: &str, end: usize, marks: &str) -> Result<(), ReadError> {
    for (place, bracket) in text[..end].match_indices(OPENERS) {
        match form_at(setup, text, place) {
            Some(ListForm::Flat) if skip_gap(&text[place + 1..]).starts_with(CLOSERS) => {}
            Some(ListForm::Flat) if follows(text, place, ",") || follows(text, place, marks) => {
                return Err(stray_row(bracket));
            }
            Some(ListForm::Flat) | None => {}
            Some(_) => return Err(SecondGrid.at(bracket, "a second grid starts here")),
        }
    }
    Ok(())
}

fn stray_row(at: &str) -> ReadError {
    SecondGrid.at(at, "this looks like a row, but it is outside the list")
}

fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

/// True if `place` starts a line, or the last visible character before it is one of `marks`.
fn follows(text: &str, place: usize, marks: &str) -> bool {
    let last = text[..place].trim_end_matches([' ', '\t']).chars().next_back();
    last.is_none_or(|last| last == '\n' || marks.contains(last))
}

/// The form of the list that the bracket at `place` opens, unless it opens a call, an object or a type.
fn form_at(setup: Setup, text: &str, place: usize) -> Option<ListForm> {
    let list = head(&text[place..], LOOKAHEAD);
    let inside = skip_gap(&list[1..]);
    if is_type(list) {
        return None;
    }
    if let Some((_, row)) = opening(setup, inside) {
        let row = skip_gap(row);
        let is_call = list.starts_with('(') && text[..place].ends_with(char::is_alphanumeric);
        let is_wrapper = is_call && inside.starts_with('[') && quoted(row).is_some();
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
    let is_last = |(_, bracket): &(usize, &str)| {
        depth += if bracket.starts_with(OPENERS) { 1 } else { -1 };
        depth == 0
    };
    let end = list.match_indices(is_bracket).find(is_last);
    end.is_some_and(|(end, _)| list[end + 1..].trim_start_matches(['>', ' ']).starts_with('='))
}
