//! Cutting a line into cells.

use alloc::{borrow::Cow, string::String, vec};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::number::has_decimal_commas;
use super::options::Layout;
use super::setup::{Setup, characters};
use super::syntax::{at_quote, offset, quoted};

/// The pieces of a line between separators, quotes and brackets of any kind.
pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || r#",;|"'[]{}()"#.contains(c))
        .filter(|w| !w.is_empty())
}

/// A line without its indentation, and without the empty cells that spreadsheets pad it with.
pub(super) fn trim(line: &str) -> &str {
    let trimmed = line.trim_matches([' ', '\t', ',', ';']);
    // A Markdown fence, or either end of a string that spans lines.
    let lead = trimmed.strip_suffix(r#"""""#).or(trimmed.strip_suffix("'''")).map(str::trim_end);
    let is_fence = trimmed
        .strip_prefix("```")
        .is_some_and(|name| name.chars().all(|c| c.is_alphabetic() || c == '`' || c == ' '))
        || lead.is_some_and(|lead| lead.is_empty() || lead.ends_with('='));
    if is_fence { &line[..0] } else { trimmed }
}

/// The lines of `text` that are not blank.
pub(super) fn filled_lines<'t>(
    setup: Setup,
    text: &'t str,
) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
    let trim = trimmer(setup);
    text.split('\n').filter(move |line| !trim(line).is_empty())
}

/// The function that takes from a line what cannot be cells.
pub(super) fn trimmer(setup: Setup) -> fn(&str) -> &str {
    match setup.reader.empty_cell {
        _ if setup.layout.is_picture() => str::trim,
        Some(_) => {
            |line| if line.contains([',', ';', '\t']) { line.trim_matches(' ') } else { trim(line) }
        }
        None => trim,
    }
}

/// The text under `line`, which is a line of `text`.
pub(super) fn below<'t>(text: &'t str, line: &str) -> &'t str {
    &text[text.len().min(offset(text, line) + line.len() + 1)..]
}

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
    At(char, Edges),
}

/// What becomes of empty cells at the ends of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    Dropped,
    Kept,
}

impl Split {
    /// The split that a trimmed line calls for.
    pub(super) fn of(setup: Setup, line: &str) -> Self {
        // `1.0` is a number, even where `1`, `.` and `0` are cells.
        let is_one_cell = |text: &str| {
            let is_row = characters(text).all(|text| setup.is_cell(text)) && !text.contains(".0");
            setup.layout == Layout::Separated || !is_row && setup.is_cell(text)
        };
        let is_markdown = || match setup.is_cell("|") {
            false => line.starts_with('|') || line.contains(" | "),
            true => line.starts_with('|') && line.ends_with('|') && setup.is_blank("|"),
        };
        // R labels a matrix with `[1,]` and `[,1]`.
        let has_label = line.starts_with("[,") || line.starts_with('[') && line.contains(",] ");
        let edges = if setup.reader.empty_cell.is_some() { Edges::Kept } else { Edges::Dropped };
        match quoted(line) {
            _ if setup.layout == Layout::Verbatim => Self::Verbatim,
            _ if setup.layout == Layout::Spaced => Self::Spaced,
            Some((row, "")) if is_one_cell(row) => Self::Spaces,
            Some((_, "")) => Self::Packed,
            _ if line.contains(';') => Self::At(';', edges),
            _ if is_markdown() => Self::At('|', edges),
            _ if line.contains(',') && !has_decimal_commas(line) && !has_label => {
                Self::At(',', edges)
            }
            _ if line.contains('\t') => Self::At('\t', edges),
            _ if line.contains(' ') || is_one_cell(line) => Self::Spaces,
            _ => Self::Packed,
        }
    }

    pub(super) fn has_separator(self) -> bool {
        matches!(self, Self::Spaces | Self::At(..))
    }

    /// True if spaces at the ends of a line are cells.
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Verbatim | Self::Spaced)
    }

    pub(super) fn mark(self) -> Option<char> {
        if let Self::At(mark, _) = self { Some(mark) } else { None }
    }

    /// The part of a line that holds its cells, and how many empty cells come before that.
    pub(super) fn cells_in(self, line: &str) -> (&str, usize) {
        let cells = match self {
            Self::Verbatim | Self::Spaced => return (line, 0),
            Self::At('|', Edges::Kept) => {
                let inside = trim(line).strip_prefix('|').unwrap_or(trim(line));
                return (inside.strip_suffix('|').unwrap_or(inside), 0);
            }
            Self::At(mark, Edges::Kept) if line.contains(mark) => {
                return (line.trim_matches(' '), 0);
            }
            Self::At('|', _) => trim(line).trim_matches(['|', ' ']),
            _ => trim(line),
        };
        let lead = &line[..offset(line, cells)];
        (cells, lead.matches(|c| matches!(c, ',' | ';') || self.mark() == Some(c)).count())
    }

    pub(super) fn fields(self, line: &str) -> Fields<'_> {
        let cells = self.cells_in(line).0;
        let inside = quoted(cells).filter(|(_, rest)| self == Self::Packed && rest.is_empty());
        let rest = Some(inside.map_or(cells, |(row, _)| row)).filter(|rest| !rest.is_empty());
        Fields { split: self, rest, csv: None }
    }

    /// The fields of a header, without an empty one over the index.
    pub(super) fn names(self, line: &str) -> impl Iterator<Item = Field<'_>> {
        self.fields(line).skip_while(|field| field.text.is_empty())
    }
}

/// True for single characters with a space between each two.
pub(super) fn is_spaced(line: &str) -> bool {
    line.trim().chars().skip(1).step_by(2).all(|gap| gap == ' ')
}

/// A cell as it is written, and its text without quotes and padding.
pub(super) struct Field<'t> {
    pub(super) raw: &'t str,
    pub(super) text: Cow<'t, str>,
}

pub(super) struct Fields<'t> {
    split: Split,
    pub(super) rest: Option<&'t str>,
    /// The parser for fields that start with a certain quote.
    csv: Option<(u8, csv_core::Reader)>,
}

impl<'t> Iterator for Fields<'t> {
    type Item = Field<'t>;

    fn next(&mut self) -> Option<Field<'t>> {
        let delimiter = match self.split {
            Split::Verbatim | Split::Packed => {
                let raw = characters(self.rest?).next()?;
                self.rest = self.rest.map(|rest| &rest[raw.len()..]);
                return Some(Field { raw, text: raw.into() });
            }
            Split::Spaced => {
                let text = self.rest?;
                let first = characters(text).next()?.len();
                // A symbol where a space should be makes the cell too long, and so is reported.
                let (raw, rest) =
                    text.split_at(text[first..].find(' ').map_or(text.len(), |gap| first + gap));
                self.rest = rest.get(1..);
                return Some(Field { raw, text: raw.into() });
            }
            Split::Spaces => b' ',
            Split::At(delimiter, _) => delimiter as u8,
        };
        let text = self.rest?.trim_start_matches(|c| c == ' ' || c == '\t' && delimiter != b'\t');
        let is_end = |byte| byte == delimiter || byte == b'\t' && delimiter == b' ';
        let (len, inside) = match self.unquote(text, delimiter) {
            Some((len, inside)) => (len, Some(inside)),
            None => (text.bytes().position(is_end).unwrap_or(text.len()), None),
        };
        let raw = text[..len].trim_ascii_end();
        self.rest = text.get(len + 1..);
        Some(Field { raw, text: inside.map_or(raw.into(), Cow::Owned) })
    }
}

impl Fields<'_> {
    /// If `text` starts with a field in quotes: its length, and what is inside them.
    fn unquote(&mut self, text: &str, delimiter: u8) -> Option<(usize, String)> {
        let mut input = at_quote(text)?.as_bytes();
        let quote = input[0];
        let build = || (quote, ReaderBuilder::new().delimiter(delimiter).quote(quote).build());
        self.csv.take_if(|(known, _)| *known != quote);
        let (_, csv) = self.csv.get_or_insert_with(build);
        csv.reset();
        let (mut inside, mut buffer) = (vec![], [0; 64]);
        let is_last = loop {
            let (result, read, written) = csv.read_field(input, &mut buffer);
            inside.extend_from_slice(&buffer[..written]);
            input = &input[read..];
            if let ReadFieldResult::Field { record_end } = result {
                break record_end;
            }
        };
        let len = text.len() - input.len() - usize::from(!is_last);
        let (raw, inside) = (text.get(..len)?.trim_end(), String::from_utf8(inside).ok()?);
        let inside =
            if inside.starts_with(' ') && inside.trim().is_empty() { " " } else { inside.trim() };
        (raw.len() > 1 && raw.ends_with(char::from(quote))).then(|| (len, inside.into()))
    }
}
