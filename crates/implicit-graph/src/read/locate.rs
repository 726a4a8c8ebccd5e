//! Finding the list in a declaration or a statement.

use super::input::Input;
use super::options::Layout;
use super::syntax::{CLOSERS, LOOKAHEAD, OPENERS, head, offset, quoted, skip_gap};
use super::syntax::{unescape, value, words};

/// How much text may come before a list, and after it.
pub(super) const MAX_AROUND: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `[[1, 2], [3, 4]]`
    Nested,
    /// `["12", "34"]`
    Strings,
    /// `[1 2; 3 4]`, or `[1, 2]` and `[3, 4]` with no list around them.
    Flat,
}

#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub(super) before: &'a str,
    /// The text from the first bracket on.
    pub(super) text: &'a str,
    pub(super) form: Form,
}

impl List<'_> {
    /// True if the list starts a line, or the last visible character before it is one of `marks`.
    pub(super) fn follows(self, marks: &str) -> bool {
        let last = self.before.trim_end_matches([' ', '\t']).chars().next_back();
        last.is_none_or(|last| last == '\n' || marks.contains(last))
    }

    /// A picture may have brackets and quotes by chance, so a list is held to its usual shape: alone,
    /// or after a name as in `grid = ["#."]`.
    fn is_declared(self) -> bool {
        let lead = self.before.trim_end().rsplit('\n').next().unwrap_or("").trim_start();
        let is_name = lead.trim_start_matches(['{', '"']).starts_with(char::is_alphabetic)
            && (lead.ends_with(['=', ':', '(', '!']) || lead.contains(" = "))
            && !lead.contains(['#', '$', '%', '*', '+', '/', '?', '@', '\\', '^', '|', '~']);
        let inside =
            self.text.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
        let inside = inside.strip_prefix("vec![").unwrap_or(inside);
        let ends: &[char] = if quoted(inside).is_some() { &[',', ']', '}', ')'] } else { &[','] };
        (lead.is_empty() || lead.starts_with("```") || is_name)
            && (quoted(inside).is_some() || value(inside).0.len() == 1 && self.form == Form::Nested)
            && skip_gap(value(inside).1).starts_with(ends)
    }
}

pub(super) fn find_list<'a>(input: &'a Input<'a>) -> Option<List<'a>> {
    let near = head(input.text, MAX_AROUND);
    let mut lists = lists_in(input, near).filter(|list| !input.is_known("[") || list.is_declared());
    let first = lists.find(|list| list.form != Form::Flat || list.follows("=:!("))?;
    let nested = || lists.find(|list| list.form != Form::Flat);
    // R prints a matrix with labels in brackets.
    let is_table = input.reader.layout == Some(Layout::Verbatim) || near.contains("[,1]");
    (!is_table).then(|| (first.form == Form::Flat).then(nested).flatten().unwrap_or(first))
}

/// The lists that open in a part of the text. Calls, objects and types are not lists.
pub(super) fn lists_in<'a>(input: &'a Input<'a>, part: &'a str) -> impl Iterator<Item = List<'a>> {
    // Where brackets are cells, there may be thousands.
    let limit = if input.is_known("[") { 32 } else { usize::MAX };
    memchr::memchr3_iter(b'[', b'{', b'(', part.as_bytes()).take(limit).filter_map(move |place| {
        let (before, text) = input.text.split_at(offset(input.text, part) + place);
        Some(List { before, text, form: form_of(input, before, head(text, LOOKAHEAD))? })
    })
}

fn form_of(input: &Input, before: &str, list: &str) -> Option<Form> {
    let inside = skip_gap(&list[1..]);
    if is_type(list) {
        return None;
    } else if let Some(row) = Opening::of(input, inside) {
        let cells = skip_gap(row.rest);
        // `array(["12"])` has one list, and a call around it.
        let is_call = list.starts_with('(') && before.ends_with(char::is_alphanumeric);
        let is_wrapper = is_call && inside.starts_with('[') && quoted(cells).is_some();
        let is_object = quoted(cells).is_some_and(|(_, next)| skip_gap(next).starts_with(':'));
        return (!is_wrapper && !is_object && Opening::of(input, cells).is_none())
            .then_some(Form::Nested);
    } else if inside.starts_with(['"', '\'']) {
        // A long first row has its closing quote beyond the lookahead.
        let (first, after) = quoted(inside).unwrap_or((&inside[1..], ""));
        let is_cells =
            |word| input.is_cell(word) || input.is_run(word) || input.is_mostly_cells(word);
        let first = unescape(first);
        let is_row = words(&first).next().is_none_or(is_cells);
        return (is_row && !skip_gap(after).starts_with([':', '='])).then_some(Form::Strings);
    }
    let (first, after) = value(inside);
    // `[3][5]int` and `[]int` are types.
    let is_dimension = after
        .strip_prefix(']')
        .is_some_and(|rest| rest.starts_with(|c: char| c == '[' || c.is_alphabetic()));
    let is_list = input.is_cell(first) || input.is_cells(first) || inside.starts_with(CLOSERS);
    (is_list && !is_dimension && !list.starts_with('(')).then_some(Form::Flat)
}

/// True for brackets that an `=` follows, as in `let g: [[u8; 5]; 3] = ...`.
fn is_type(list: &str) -> bool {
    let mut depth = 0;
    let end = list.find(|c| {
        depth += i32::from(OPENERS.contains(&c)) - i32::from(CLOSERS.contains(&c));
        depth == 0
    });
    end.is_some_and(|end| list[end + 1..].trim_start_matches(['>', ' ']).starts_with('='))
}

/// The start of a list. A name may come first, as in `vec![`, `new int[]{` and `List.of(`.
pub(super) struct Opening<'t> {
    pub(super) name: &'t str,
    pub(super) closer: char,
    pub(super) rest: &'t str,
}

impl<'t> Opening<'t> {
    pub(super) fn of(input: &Input, text: &'t str) -> Option<Self> {
        let (word, next) = value(text);
        let mut rest = text;
        if text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&')
            && (!input.is_known(word) || next.starts_with('('))
        {
            rest = text
                .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.!&<> ".contains(c));
            rest = rest
                .strip_prefix("[]")
                .map(str::trim_start)
                .filter(|body| body.starts_with('{'))
                .unwrap_or(rest);
        }
        let closer = CLOSERS[OPENERS.iter().position(|&opener| rest.starts_with(opener))?];
        Some(Self { name: &text[..offset(text, rest)], closer, rest: &rest[1..] })
    }
}
