//! Cutting text into lines, and a line into cells.

use core::iter;

use super::builder::Builder;
use super::cell::{characters, is_cell};
use super::syntax::quoted;
use super::{Fault, FromCell, Layout};

/// The lines of `text`, whichever way they end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // Searching for one character is fast, and nearly every text has only one kind of line end.
    let ends_with_cr = text.find(['\n', '\r']).is_some_and(|end| {
        text[end..].starts_with('\r') && !text[end..].trim_start_matches('\r').starts_with('\n')
    });
    let (usual, other) = if ends_with_cr { ('\r', '\n') } else { ('\n', '\r') };
    text.split(usual).flat_map(move |line| line.trim_matches(other).split(other))
}

/// The pieces of a line between separators, quotes and brackets of any kind.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || r#",;"'[]{}()"#.contains(c)).filter(|w| !w.is_empty())
}

/// A line without its indentation, and without the empty cells that spreadsheets pad it with.
pub(super) fn trim(line: &str) -> &str {
    let trimmed = line.trim_matches([' ', '\t', ',', ';']);
    // A Markdown fence, or either end of a string that spans lines.
    let lead = trimmed.strip_suffix(r#"""""#).or(trimmed.strip_suffix("'''")).map(str::trim_end);
    let is_fence = trimmed.starts_with("```")
        || lead.is_some_and(|lead| lead.is_empty() || lead.ends_with('='));
    if is_fence { &line[..0] } else { trimmed }
}

/// How a line is cut into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// Each character is a cell.
    Verbatim,
    /// Each character is a cell, but the row may be in quotes.
    Packed,
    Spaces,
    At(char),
}

impl Split {
    /// The split that a trimmed line calls for.
    pub(super) fn of<T: FromCell>(line: &str, layout: Layout) -> Self {
        if layout == Layout::Verbatim {
            return Self::Verbatim;
        }
        if let Some((row, "")) = quoted(line) {
            return if Self::is_one_cell::<T>(row, layout) { Self::Spaces } else { Self::Packed };
        }
        if let Some(delimiter) = [';', ',', '\t'].into_iter().find(|&c| line.contains(c)) {
            Self::At(delimiter)
        } else if line.contains(' ') || Self::is_one_cell::<T>(line, layout) {
            Self::Spaces
        } else {
            Self::Packed
        }
    }

    /// The split for a row that was a string in a list, where a space that can be a cell is one.
    pub(super) fn of_string<T: FromCell>(row: &str, layout: Layout) -> Self {
        let is_verbatim = layout != Layout::Separated && is_cell::<T>(" ");
        if is_verbatim { Self::Verbatim } else { Self::of::<T>(row, layout) }
    }

    fn is_one_cell<T: FromCell>(text: &str, layout: Layout) -> bool {
        layout == Layout::Separated || is_cell::<T>(text) && !characters(text).all(is_cell::<T>)
    }

    pub(super) fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(self.unquote(line)).filter(|rest| !rest.is_empty());
        iter::from_fn(move || {
            let cell;
            (cell, rest) = self.first_cell(rest?);
            Some(cell)
        })
    }

    pub(super) fn push<T: FromCell>(self, line: &str, grid: &mut Builder<T>) -> Result<(), Fault> {
        let separator = match self {
            Self::Verbatim | Self::Packed => return grid.push_packed(self.unquote(line)),
            Self::Spaces => b' ',
            Self::At(delimiter) => delimiter as u8,
        };
        let mut rest = Some(line.trim_end());
        while let Some(text) = rest {
            let cell;
            (cell, rest) = self.first_cell(grid.push_run::<2>(text, &[separator])?);
            grid.push(cell)?;
        }
        Ok(())
    }

    fn unquote(self, line: &str) -> &str {
        match quoted(line) {
            Some((row, "")) if self == Self::Packed => row,
            _ => line,
        }
    }

    /// The first cell, and the text after its separator if it has one.
    fn first_cell(self, text: &str) -> (&str, Option<&str>) {
        let separators = match self {
            Self::Verbatim | Self::Packed => {
                let (cell, rest) = text.split_at(characters(text).next().map_or(0, str::len));
                return (cell, Some(rest).filter(|rest| !rest.is_empty()));
            }
            Self::Spaces => [' ', '\t'],
            Self::At(delimiter) => [delimiter; 2],
        };
        let is_padding = |c| c == ' ' || c == '\t' && self != Self::At('\t');
        let text = text.trim_start_matches(is_padding);
        if let Some((cell, after)) = quoted(text) {
            let after =
                if self == Self::Spaces { after } else { after.trim_start_matches(is_padding) };
            if after.is_empty() || after.starts_with(separators) {
                let cell = if cell == " " { cell } else { cell.trim() };
                return (cell, after.get(1..));
            }
        }
        let (cell, rest) = text.split_once(separators).map_or((text, None), |(c, r)| (c, Some(r)));
        (cell.trim_end(), rest)
    }
}
