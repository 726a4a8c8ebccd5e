//! Cutting a line into cells.

use alloc::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::input::Input;
use super::number::has_decimal_commas;
use super::options::Layout;
use super::syntax::{characters, head, quoted};

/// How a line is cut into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// Each character is a cell.
    Verbatim,
    /// Each character is a cell, but the row may be indented, or in quotes.
    Packed,
    /// Every second character is a cell.
    Spaced,
    Spaces,
    At(char),
}

impl Split {
    /// The split that a line calls for.
    pub(super) fn of(input: &Input, line: &str) -> Self {
        match input.cells.layout {
            Layout::Verbatim => return Self::Verbatim,
            Layout::Spaced => return Self::Spaced,
            _ => {}
        }
        let has_edges = input.reader.empty_cell.is_some() && quoted(input.trim(line)).is_none();
        let line = if has_edges { line.trim_matches(' ') } else { input.trim(line) };
        // `1.0` is a number, even where `1`, `.` and `0` are cells.
        let is_one_cell = |text: &str| {
            input.cells.layout == Layout::Separated
                || input.is_cell(text) && (!input.is_run(text) || text.contains(".0"))
        };
        let has = |mark| head(line, 1 << 16).split('"').step_by(2).any(|part| part.contains(mark));
        let is_markdown = || match input.is_cell("|") {
            false => line.starts_with('|') || line.contains(" | "),
            true => line.starts_with('|') && line.ends_with('|') && input.is_maze,
        };
        // R labels a matrix with `[1,]` and `[,1]`.
        let has_label = line.starts_with("[,") || line.starts_with('[') && line.contains(",] ");
        match quoted(line) {
            Some((row, "")) if is_one_cell(row) => Self::Spaces,
            Some((_, "")) => Self::Packed,
            _ if has(';') => Self::At(';'),
            _ if is_markdown() => Self::At('|'),
            _ if has(',') && !has_decimal_commas(line) && !has_label => Self::At(','),
            _ if has('\t') => Self::At('\t'),
            _ if line.contains(' ') || is_one_cell(line) => Self::Spaces,
            _ => Self::Packed,
        }
    }

    pub(super) fn has_separator(self) -> bool {
        matches!(self, Self::Spaces | Self::At(_))
    }

    /// True if spaces at the ends of a line are cells.
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Verbatim | Self::Spaced)
    }

    pub(super) fn mark(self) -> Option<char> {
        if let Self::At(mark) = self { Some(mark) } else { None }
    }

    /// The part of a line that holds its cells.
    pub(super) fn cells_in<'t>(self, input: &Input, line: &'t str) -> &'t str {
        match self {
            Self::Verbatim | Self::Spaced => line,
            Self::At('|') => {
                let inside = line.trim().strip_prefix('|').unwrap_or(line.trim());
                inside.strip_suffix('|').unwrap_or(inside)
            }
            Self::At(mark) => line.trim_matches(|c| c == ' ' || c == '\t' && mark != '\t'),
            Self::Spaces => input.trim(line),
            Self::Packed => match quoted(input.trim(line)) {
                Some((row, "")) => row,
                _ => input.trim(line),
            },
        }
    }

    pub(super) fn fields<'t>(self, input: &'t Input<'t>, line: &'t str) -> Fields<'t> {
        let rest = Some(self.cells_in(input, line)).filter(|rest| !rest.is_empty());
        Fields { input, split: self, rest }
    }
}

/// A cell as it is written, and its text without quotes and padding.
pub(super) struct Field<'t> {
    pub(super) raw: &'t str,
    pub(super) text: Cow<'t, str>,
}

#[derive(Clone)]
pub(super) struct Fields<'t> {
    input: &'t Input<'t>,
    split: Split,
    rest: Option<&'t str>,
}

impl<'t> Iterator for Fields<'t> {
    type Item = Field<'t>;

    #[inline]
    fn next(&mut self) -> Option<Field<'t>> {
        let text = self.rest?;
        let separator = match self.split {
            Split::Spaces => b' ',
            Split::At(mark) => mark as u8,
            Split::Verbatim | Split::Packed | Split::Spaced => {
                let (mut len, gap) = (characters(text).next()?.len(), self.split == Split::Spaced);
                // A symbol where a space should be makes the cell too long, and so is reported.
                if gap {
                    len += text[len..].find(' ').unwrap_or(text.len() - len);
                }
                self.rest = text.get(len + usize::from(gap)..);
                return Some(Field { raw: &text[..len], text: text[..len].into() });
            }
        };
        let is_padding = |&byte: &u8| byte == b' ' || byte == b'\t' && separator != b'\t';
        let text = &text[text.bytes().take_while(is_padding).count()..];
        let is_end = |byte| byte == separator || byte == b'\t' && separator == b' ';
        let (len, inside) = match text.starts_with('"').then(|| self.unquote(text, separator)) {
            Some(Some((len, inside))) => (len, Some(inside)),
            _ => (text.bytes().position(is_end).unwrap_or(text.len()), None),
        };
        self.rest = text.get(len + 1..);
        let raw = text[..len].trim_ascii_end();
        let bare = || raw.strip_prefix('\'').and_then(|raw| raw.strip_suffix('\'')).unwrap_or(raw);
        Some(Field { raw, text: inside.unwrap_or_else(|| bare().into()) })
    }
}

impl<'t> Fields<'t> {
    /// The length of the quoted field that `text` starts with, and what is inside the quotes.
    fn unquote(&self, text: &'t str, separator: u8) -> Option<(usize, Cow<'t, str>)> {
        let mut csv = self.input.csv.borrow_mut();
        csv.take_if(|(known, _)| *known != separator);
        let build = || (separator, ReaderBuilder::new().delimiter(separator).build());
        let (_, csv) = csv.get_or_insert_with(build);
        csv.reset();
        let (mut rest, mut buffer) = (text.as_bytes(), [0; 32]);
        let is_last = loop {
            let (result, read, _) = csv.read_field(rest, &mut buffer);
            rest = &rest[read..];
            if let ReadFieldResult::Field { record_end } = result {
                break record_end;
            }
        };
        let len = text.len() - rest.len() - usize::from(!is_last);
        let inside = text[1..len].trim_ascii_end().strip_suffix('"')?;
        let inside = if inside == " " { inside } else { inside.trim_ascii() };
        let has_quote = inside.bytes().any(|byte| byte == b'"');
        Some((len, if has_quote { inside.replace("\"\"", "\"").into() } else { inside.into() }))
    }
}
