//! Finding the list in a text: the first that holds rows, or else the first that holds cells.
//!
//! What is around it must be unable to add to the grid or change it. So there may be no operator on
//! the list, no call but to a constructor, no assignment after it, and no other rows or numbers.

use alloc::format;

use itertools::Itertools;

use super::error::ReadErrorKind::{OtherData, SecondGrid, Syntax, TooLarge};
use super::form::{Form, form_of};
use super::{
    CLOSERS, Input, LOOKAHEAD, Layout, NoteKind, OPENERS, Result, excerpt, head, is_label, offset,
    words,
};

/// How much text may come before a list, and after it.
const MAX_AROUND: usize = 1 << 16;

/// The only names that may come before the bracket of a list or a row.
const CONSTRUCTORS: &str = "array arrayOf asList asarray c DataFrame from_rows intArrayOf list listOf \
    matrix of rbind return tensor vec";

/// What may follow an expression without changing it.
const ENDS: [&str; 7] = [",", ";", "\n", ".", "#", "//", "/*"];
const OPERATORS: [char; 8] = ['*', '+', '-', '/', '~', '@', '^', '×'];

#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    before: &'a str,
    /// The text from the first bracket on.
    pub(super) text: &'a str,
    pub(super) form: Form,
}

impl<'a> List<'a> {
    pub(super) fn find(input: &'a Input<'a>) -> Option<Self> {
        let near = head(input.text, MAX_AROUND);
        let lists = || Self::all_in(input, near);
        let flat = || lists().find(|list| list.follows("=:!("));
        let list = lists().find(|list| list.form != Form::Flat).or_else(flat)?;
        // R prints a matrix with labels in brackets.
        (input.reader.layout != Some(Layout::Verbatim) && !near.contains("[,1]")).then_some(list)
    }

    fn all_in(input: &'a Input<'a>, part: &'a str) -> impl Iterator<Item = Self> {
        // Where brackets are cells, there may be thousands.
        let limit = if input.is_known("[") { 32 } else { usize::MAX };
        memchr::memchr3_iter(b'[', b'{', b'(', part.as_bytes()).take(limit).filter_map(|place| {
            let (before, text) = input.text.split_at(offset(input.text, part) + place);
            Some(Self { before, text, form: form_of(input, before, head(text, LOOKAHEAD))? })
        })
    }

    /// True if the list starts a line, or the last visible character before it is one of `marks`.
    fn follows(self, marks: &str) -> bool {
        let last = self.before.trim_end_matches([' ', '\t']).chars().next_back();
        last.is_none_or(|last| last == '\n' || marks.contains(last))
    }

    /// Refuses whatever applies to the list from the left, as in `2 * f [[1]]`.
    pub(super) fn check_before(self, input: &Input) -> Result {
        let term = self.before.rsplit(['\n', '=', ':']).next().unwrap_or("").trim_end();
        refuse(input, term.matches(OPERATORS).next())?;
        let callee = term.trim_end_matches([' ', '(', '[', '!']);
        let is_variable = callee == term && self.text.starts_with('{');
        let is_call = callee.ends_with(char::is_alphanumeric) && !is_variable;
        check_call(input, if is_call { callee } else { "" })?;
        names(self.before).try_for_each(|name| self.check_name(input, name))
    }

    /// Checks all else that is around the list, which is `cols` wide, and which `after` follows.
    pub(super) fn check(self, input: &'a Input<'a>, after: &'a str, cols: usize) -> Result {
        let (before, after) = (self.before, after.trim_end());
        input.forbid(after.len() > MAX_AROUND, TooLarge, after, "too much text follows")?;
        let cause = "a second grid starts here, or a row outside the list";
        for other in Self::all_in(input, before).chain(Self::all_in(input, after)) {
            let marks = if other.form == Form::Flat { ",[{(" } else { ",[{(=:" };
            let has_rows = other.form == Form::Nested || other.follows(marks);
            input.forbid(has_rows, SecondGrid, other.text, cause)?;
        }
        // An operator or a method may follow the list, or the `)` of a call around it.
        let calls = before.matches('(').count().saturating_sub(before.matches(')').count());
        for end in after.match_indices(')').take(calls).map(|(at, _)| at + 1).chain([0]) {
            let next = after[end..].trim_start_matches([' ', '\t', ']', '}', ')', '`', '"']);
            let is_end = next.is_empty() || ENDS.iter().any(|end| next.starts_with(end));
            let is_method = next.trim_start().strip_prefix('.').is_some_and(|name| name > "!");
            let code = next.trim_start().split(['(', '\n']).next();
            refuse(input, code.filter(|_| is_method || !is_end))?;
        }
        names(after).try_for_each(|name| self.check_name(input, name))?;
        let above = before.rsplit_once('\n').map_or("", |(above, _)| above);
        let mut lines = above.lines().chain(after.lines()).filter(|line| words(line).count() > 0);
        // Indented JSON gives each number a line of its own.
        for line in lines.clone().filter(|line| !(before.contains('{') || is_label(line))) {
            input.forbid(words(line).all(|word| input.is_cells(word)), SecondGrid, line, cause)?;
        }
        // With no list around the rows, a typo or a name before the bracket makes one look like text.
        if self.form == Form::Flat
            && let Some(row) = lines.clone().find_map(|line| row_in(input, line, cols))
        {
            let typo = words(row).find(|word| !input.is_cell(word));
            let outside = || input.error(SecondGrid, row, cause);
            return Err(typo.map_or_else(outside, |typo| input.bad_cell(typo, typo)));
        }
        if let Some(line) = lines.find(|line| line.contains(char::is_alphanumeric)) {
            input.note(NoteKind::Skipped, line, "text outside the list, such as");
        }
        Ok(())
    }

    /// Refuses a name that is called, that labels a number, or that changes after the list.
    fn check_name(self, input: &Input, name: &str) -> Result {
        let next = &input.text[offset(input.text, name) + name.len()..];
        let mark = next.trim_start_matches(['"', '\'', ' ']);
        let value = mark.strip_prefix([':', '=']).unwrap_or("");
        let digits = value.trim_start_matches(|c| OPENERS.contains(&c) || " \t\n\"-".contains(c));
        let is_number = digits.starts_with(|c: char| c.is_ascii_digit())
            && !(value.as_ptr()..=digits.as_ptr()).contains(&self.text.as_ptr());
        let is_sized = is_number || self.before.contains("][") && !self.before.contains("][]");
        let cause = "this list of cells may be more than one row; give each row its own brackets";
        input.forbid(self.form == Form::Flat && is_sized, Syntax, self.text, cause)?;
        let is_data = is_number && !["Output", "Explanation"].contains(&name);
        let cause = format!("{} may be an end or a size, and would not be used", excerpt(name));
        input.forbid(is_data && !input.reader.skips_other_data, OtherData, name, &cause)?;
        let is_set = next.starts_with('[') || mark.trim_start_matches(OPERATORS).starts_with('=');
        let changes = is_set && name.as_ptr() > self.text.as_ptr() && !is_number && name != "dtype";
        refuse(input, changes.then_some(name))?;
        check_call(input, if next.starts_with('(') { name } else { "" })
    }
}

/// A line's first brackets, if they are in no comment and hold several cells, or one among `cols` words.
fn row_in<'t>(input: &Input, line: &'t str, cols: usize) -> Option<&'t str> {
    let (before, list) = line.split_at(line.find(['[', '{'])?);
    let row = list.split(CLOSERS).next().filter(|_| !before.contains(['#', '/']))?;
    let cells = words(row).filter(|word| input.is_known(word)).count();
    (cells > 1 || cells == 1 && words(row).count() == cols).then_some(row)
}

/// The names in `text`, outside its comments.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter_map(|line| line.split("//").next()?.split('#').next());
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|name| name.starts_with(char::is_alphabetic))
}

fn refuse(input: &Input, code: Option<&str>) -> Result {
    let cause = |code| format!("{} may change the grid; write the grid out", excerpt(code));
    code.map_or(Ok(()), |code| Err(input.error(Syntax, code, &cause(code))))
}

/// Refuses the call whose name ends `path`, unless it only builds a list.
pub(super) fn check_call(input: &Input, path: &str) -> Result {
    refuse(input, names(path).last().filter(|name| !CONSTRUCTORS.split(' ').contains(name)))
}
