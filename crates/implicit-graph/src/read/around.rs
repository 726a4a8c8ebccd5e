//! Making sure that the text around a list can neither add to the grid nor change it.

use alloc::{format, string::String, vec::Vec};

use super::call::{check_call, check_name, ends_name, may_change};
use super::error::ReadErrorKind::{SecondGrid, Syntax, TooLarge};
use super::error::{NoteKind, ReadError, excerpt};
use super::line::words;
use super::locate::{ListForm, follows, form_at};
use super::setup::{BLOCK, Setup};
use super::size::SizeLine;
use super::syntax::{CLOSERS, OPENERS, brackets, head, skip_gap};

/// Checks the text before the list at `start`, and returns its size line if it has one.
pub(super) fn check_before(
    setup: Setup,
    text: &str,
    start: usize,
    form: ListForm,
) -> Result<Option<SizeLine>, ReadError> {
    let (before, list) = text.split_at(start);
    if [setup.reader.header, setup.reader.index_column].contains(&Some(true)) {
        return Err(Syntax.at(list, "this is a list; only a table has a header or an index"));
    }
    check_for_lists(setup, text, start, "[{(")?;
    let (lines, lead) = before.rsplit_once('\n').unwrap_or(("", before));
    // Indented JSON gives each number of `"start": [0, 4]` a line of its own.
    let size = lines.lines().take_while(|line| !opens_member(line)).find_map(SizeLine::parse);
    check_lines(
        setup,
        lines.lines().filter(|line| size.is_none() || SizeLine::parse(line) != size),
    )?;

    // The list's own bracket may be a call's too, as in `zip([1, 2], [3, 4])`.
    let mut open = Vec::new();
    for (place, opens) in brackets(&text[..start + usize::from(list.starts_with('('))]) {
        if opens {
            open.push(place);
        } else {
            open.pop();
        }
    }
    for place in open.into_iter().filter(|&place| !text[place..].starts_with('{')) {
        let call = &text[..place];
        check_call(
            setup,
            if text[place..].starts_with('(') { call.trim_end_matches(' ') } else { call },
        )?;
    }

    // What the list is part of, such as `2 * np.array(` in `grid = 2 * np.array([[1]])`.
    let term = lead.rsplit(['=', ':']).next().unwrap_or(lead).trim_start();
    let operator = term.trim_start_matches(|c: char| c.is_ascii_digit() || " .(".contains(c));
    let is_prose = ["- ", "* ", "**", "--", "->", "/", "./"].iter().any(|m| term.starts_with(m));
    if operator.starts_with(['*', '+', '-', '/', '~']) && !is_prose {
        return Err(may_change(term));
    } else if form == ListForm::Flat && lead.contains("][") && !lead.contains("][]") {
        return Err(Syntax.at(list, "give each row of this array its own brackets"));
    } else if term.strip_suffix(' ').is_some_and(|term| term.ends_with(char::is_alphabetic)) {
        // Prose cannot be told from a call with no brackets.
        note_skipped(setup, term.trim_end(), 0);
    }
    if has_other_data(lead) {
        note_skipped(setup, lead.trim(), 0);
    }
    Ok(size)
}

/// True if what leads up to the list is more than its name and type: if it has a number, or another
/// member or argument. A comma in brackets that close again belongs to a type.
fn has_other_data(lead: &str) -> bool {
    let (mut depth, has_generics) = (0_usize, lead.contains('<'));
    let is_separator = |symbol| {
        match symbol {
            ']' | '}' | ')' => depth += 1,
            '>' if has_generics => depth += 1,
            '[' | '{' | '(' | '<' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(symbol, ',' | ';')
    };
    lead.chars().rev().any(is_separator) || lead.split(' ').any(|word| word.parse::<f64>().is_ok())
}

/// Checks the text after the list. `is_quoted` says that a `'` there closes a quote, and is no
/// transpose.
pub(super) fn check_after(setup: Setup, rest: &str, is_quoted: bool) -> Result<(), ReadError> {
    let tail = head(rest, BLOCK);
    check_for_lists(setup, tail, tail.len(), "]}")?;
    check_lines(setup, tail.lines())?;
    if tail.len() < rest.trim_end().len() {
        return Err(TooLarge.at(rest, "too much text follows the list"));
    }
    let code = tail.split(['\n', '#', '/', ':']).next().unwrap_or(tail);
    // The list ends here, and each call around it at a `)`.
    for end in [0].into_iter().chain(code.match_indices(')').map(|(place, _)| place + 1)) {
        let next = tail[end..].trim_start_matches([' ', '\t', ']', '}']);
        let method =
            next.trim_start().strip_prefix('.').filter(|m| m.starts_with(|c| c > ' ' && c != '.'));
        let name = method.and_then(|method| method.split(ends_name).next());
        let is_changed =
            name.is_some_and(|name| name.is_empty() || check_name(setup, name).is_err());
        if is_changed || starts_with_operator(next) || next.starts_with('\'') && !is_quoted {
            return Err(may_change(next.trim_start()));
        }
    }
    let is_assignment =
        |line: &&str| line.contains("][") && line.replace("==", "").replace(' ', "").contains("]=");
    tail.lines().find(is_assignment).map_or(Ok(()), |line| Err(may_change(line)))
}

/// Comments, arrows, bold type and a dash before a word only look like operators.
fn starts_with_operator(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    match text.as_bytes() {
        [b'/', b'/' | b'*', ..] | [b'-', b'-' | b'>', ..] => false,
        [b'*', b'*', ..] => text[2..].trim_start().starts_with(|c: char| c.is_ascii_digit()),
        [b'-', b' ', ..] => !text[2..].split([' ', ':', '\n']).next().is_some_and(is_word),
        _ => text.starts_with(['*', '+', '-', '/', '@', '^', '[', '×']) || text.starts_with("for "),
    }
}

/// Refuses a row among lines outside the list, and notes those that have words in them.
fn check_lines<'t>(setup: Setup, lines: impl Iterator<Item = &'t str>) -> Result<(), ReadError> {
    let (mut skipped, mut is_in_member) = (Vec::new(), false);
    for line in lines.filter(|line| words(line).next().is_some() && !line.contains("```")) {
        if !is_in_member
            && !line.contains(['=', ':', '`'])
            && words(line).all(|word| setup.is_cells(word))
        {
            return Err(stray_row(line));
        }
        is_in_member = opens_member(line) || is_in_member && !line.contains(']');
        skipped.extend(Some(line).filter(|line| line.contains(char::is_alphanumeric)));
    }
    skipped.first().inspect(|line| note_skipped(setup, line, skipped.len() - 1));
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

fn opens_member(line: &str) -> bool {
    line.trim_end().ends_with("\": [")
}

fn note_skipped(setup: Setup, text: &str, more_lines: usize) {
    let more = match more_lines {
        0 => String::new(),
        1 => ", and 1 more line".into(),
        _ => format!(", and {more_lines} more lines"),
    };
    let note = format!("skipped text outside the list: {}{more}", excerpt(text));
    setup.note(NoteKind::Skipped, text, &note);
}

fn stray_row(at: &str) -> ReadError {
    SecondGrid.at(at, "this looks like a row, but it is outside the list")
}
