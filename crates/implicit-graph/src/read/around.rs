//! Making sure that the text around a list can neither add to the grid nor change it.

use alloc::format;

use itertools::Itertools;

use super::error::ReadErrorKind::{OtherData, SecondGrid, Syntax, TooLarge};
use super::error::{NoteKind, ReadError, excerpt};
use super::input::Input;
use super::locate::{Form, List, MAX_AROUND, lists_in};
use super::syntax::{CLOSERS, OPENERS, offset, skip_gap, words};

/// The only names that may come before the bracket of a list or a row.
const CONSTRUCTORS: &str = "array arrayOf asList asarray c DataFrame from_rows intArrayOf list listOf \
    matrix of rbind return tensor vec";

const OPERATORS: [char; 8] = ['*', '+', '-', '/', '~', '@', '^', '×'];

/// The names in `text`, outside its comments.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter_map(|line| line.split("//").next()?.split('#').next());
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|name| name.starts_with(char::is_alphabetic))
}

fn may_change(input: &Input, code: &str) -> ReadError {
    input.error(Syntax, code, &format!("{} may change the grid; write the grid out", excerpt(code)))
}

/// Refuses the call whose name ends `path`, unless it only builds a list.
pub(super) fn check_call(input: &Input, path: &str) -> Result<(), ReadError> {
    let unknown = names(path).last().filter(|name| !CONSTRUCTORS.split(' ').contains(name));
    unknown.map_or(Ok(()), |name| Err(may_change(input, name)))
}

/// Refuses whatever applies to the list from the left, as in `2 * f [[1]]`.
pub(super) fn check_before(input: &Input, list: List) -> Result<(), ReadError> {
    let term = list.before.rsplit(['\n', '=', ':']).next().unwrap_or("");
    let callee = term.trim_end_matches([' ', '(', '[', '!']);
    if let Some(operator) = term.matches(OPERATORS).next() {
        return Err(may_change(input, operator));
    } else if callee.ends_with(char::is_alphanumeric)
        && (callee != term.trim_end() || !list.text.starts_with('{'))
    {
        check_call(input, callee)?;
    }
    names(list.before).try_for_each(|name| check_name(input, list, name))
}

/// Checks all else that is around a list, which `after` follows.
pub(super) fn check<'a>(
    input: &'a Input<'a>,
    list: List<'a>,
    after: &'a str,
) -> Result<(), ReadError> {
    let (before, after) = (list.before, after.trim_end());
    if after.len() > MAX_AROUND {
        return Err(input.error(TooLarge, after, "too much text follows the list"));
    }
    let stray_row = |row| input.error(SecondGrid, row, "this looks like a row outside the list");
    for other in lists_in(input, before).chain(lists_in(input, after)) {
        let is_empty = skip_gap(&other.text[1..]).starts_with(CLOSERS);
        if other.form == Form::Nested || other.form == Form::Strings && other.follows("=:") {
            return Err(input.error(SecondGrid, other.text, "a second grid starts here"));
        } else if other.follows(",[{(") && !is_empty {
            return Err(stray_row(other.text));
        }
    }
    check_operators(input, list, after)?;
    names(after).try_for_each(|name| check_name(input, list, name))?;
    let above = before.rsplit_once('\n').map_or("", |(above, _)| above);
    let mut lines = above.lines().chain(after.lines()).filter(|line| words(line).next().is_some());
    let is_row =
        |line: &&str| !line.contains(['=', ':']) && words(line).all(|word| input.is_cells(word));
    // Indented JSON gives each number a line of its own.
    if let Some(row) = lines.clone().find(is_row).filter(|_| !before.contains('{')) {
        return Err(stray_row(row));
    } else if let Some(line) = lines.find(|line| line.contains(char::is_alphanumeric)) {
        input.note(NoteKind::Skipped, line, "text outside the list, such as");
    }
    Ok(())
}

/// Refuses whatever applies to the list from the right, as in `f([[1]]).T`.
fn check_operators(input: &Input, list: List, after: &str) -> Result<(), ReadError> {
    // The list ends where `after` starts, and each call around it at a `)`.
    let calls = list.before.matches('(').count().saturating_sub(list.before.matches(')').count());
    for end in after.match_indices(')').take(calls).map(|(place, _)| place + 1).chain([0]) {
        let next = after[end..].trim_start_matches([' ', '\t', ']', '}', ')', '`', '"']);
        let is_method =
            next.trim_start().strip_prefix('.').is_some_and(|name| name.starts_with(|c| c > ' '));
        let is_end = [",", ";", "\n", ".", "#", "//", "/*"].iter().any(|end| next.starts_with(end));
        if is_method || !is_end && !next.is_empty() {
            return Err(may_change(
                input,
                next.trim_start().split(['(', '\n']).next().unwrap_or(next),
            ));
        }
    }
    Ok(())
}

/// Refuses a name that is called, that labels a number, or that changes after the list.
fn check_name(input: &Input, list: List, name: &str) -> Result<(), ReadError> {
    let next = &input.text[offset(input.text, name) + name.len()..];
    let (is_after, mark) =
        (name.as_ptr() > list.text.as_ptr(), next.trim_start_matches(['"', '\'', ' ']));
    let value = mark.strip_prefix([':', '=']).unwrap_or("");
    let digits =
        value.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace() || c == '"');
    let is_number = digits.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && !(value.as_ptr()..=digits.as_ptr()).contains(&list.text.as_ptr());
    let is_sized = is_number
        || next.starts_with('[') && list.before.contains("][") && !list.before.contains("][]");
    if list.form == Form::Flat && is_sized {
        let cause = "this list of cells may be more than one row; give each row its own brackets";
        Err(input.error(Syntax, list.text, cause))
    } else if is_number
        && !["Output", "Explanation"].contains(&name)
        && !input.reader.skips_other_data
    {
        let cause = format!("{} may be an end or a size, and would not be used", excerpt(name));
        Err(input.error(OtherData, name, &cause))
    } else if next.starts_with('(') {
        check_call(input, name)
    } else if is_after
        && !is_number
        && name != "dtype"
        && (next.starts_with('[') || mark.trim_start_matches(OPERATORS).starts_with('='))
    {
        Err(may_change(input, name))
    } else {
        Ok(())
    }
}
