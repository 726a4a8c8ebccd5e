//! Deciding how rows are split, and so whether their spaces are separators, margins or floor.

use alloc::vec::Vec;

use itertools::Itertools;

use super::Layout;
use super::line::{Split, filled_lines, trim};
use super::setup::{Setup, characters};
use super::syntax::quoted;

const MARGIN: &str = "spaces at the edge are read as a margin, and not as floor";
const FLOOR: &str = "spaces are read as floor, and not as spacing";

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) split: Split,
    /// For a verbatim split: how many spaces come before each row, and where the rows end.
    pub(super) indent: usize,
    pub(super) width: usize,
    /// What was assumed.
    pub(super) note: Option<&'static str>,
    pub(super) is_ambiguous: bool,
}

impl Spacing {
    pub(super) fn of(setup: Setup, body: &str) -> Self {
        let rows = filled_lines(setup, body);
        // One split serves all rows, so that a row that lost its separators is not taken for packed.
        let mut splits = rows.clone().take(2).map(|row| Split::of(setup, trim(row)));
        let split = match splits.find(|&split| split != Split::Packed) {
            None if setup.cols == Some(1) => Split::Spaces,
            split => split.unwrap_or(Split::Packed),
        };
        let plain = Self { split, indent: 0, width: 0, note: None, is_ambiguous: false };
        let may_be_picture = match split {
            _ if setup.layout != Layout::Auto || !setup.is_blank(" ") => {
                setup.layout == Layout::Verbatim
            }
            // Where any symbol is a cell, a separator must be in both of the first rows.
            Split::At(mark) => {
                let is_missing = rows.clone().take(2).any(|row| !row.contains(mark));
                setup.is_symbol(mark) || is_missing && setup.is_cell(mark.encode_utf8(&mut [0; 4]))
            }
            _ => body.contains(' ') && rows.clone().next().map(trim).and_then(quoted).is_none(),
        };
        if !may_be_picture {
            return plain;
        }
        let edge = rows.clone().map(|row| len(row.trim_end())).max().unwrap_or(0);
        let width = rows.clone().map(len).min().or(setup.cols).unwrap_or(0).max(edge);
        if setup.layout == Layout::Verbatim || setup.cols == Some(width) {
            return Self { split: Split::Verbatim, width, ..plain };
        }
        let is_line =
            |line: &&str| !trim(line).is_empty() || line.trim().is_empty() && line.len() == width;
        let lines = body.split('\n').filter(is_line).collect();
        Survey { setup, rows: rows.collect(), lines, edge, width }.decide(plain)
    }
}

fn len(text: &str) -> usize {
    text.chars().count()
}

/// The rows of a maze that has spaces in it.
struct Survey<'a> {
    setup: Setup<'a>,
    rows: Vec<&'a str>,
    /// Those rows, and the lines of spaces that are as wide.
    lines: Vec<&'a str>,
    /// Where the last symbol of any row ends, and where the spaces that all rows have end.
    edge: usize,
    width: usize,
}

impl Survey<'_> {
    fn decide(&self, plain: Spacing) -> Spacing {
        let Self { setup, ref rows, ref lines, edge, width } = *self;
        let first = rows.first().map_or("", |row| row.trim());
        let indents =
            lines.iter().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
        let (indent, is_level) = (indents.clone().min().unwrap_or(0), indents.clone().all_equal());
        let is_rectangle = lines.iter().map(|line| len(line)).all_equal();
        let has_gaps = rows.iter().any(|row| row.trim().contains(' '));
        let words = rows.iter().flat_map(|row| row.split_whitespace());
        let has_other_floor = words.clone().any(|word| {
            setup.is_blank(word)
                || characters(word).any(|cell| setup.is_blank(cell)) && setup.is_cells(word)
        });
        // A run is cells with nothing between them, where a table would have one cell, or a label.
        let is_run = |word: &str| {
            let is_value = setup.is_cell(word) || has_other_floor && word.parse::<f64>().is_ok();
            let is_label = word.starts_with(['"', '[']) && !setup.is_symbol('[');
            !(is_value && (first.contains(' ') || !has_gaps) || is_label)
                && setup.is_mostly_cells(word)
        };
        let mut long_words = words.filter(|word| len(word) > 1).peekable();
        let (has_long_words, has_runs) = (long_words.peek().is_some(), long_words.any(is_run));

        let is_table = match plain.split {
            Split::Packed if is_rectangle && !has_other_floor && indent == 0 && !is_level => false,
            Split::Packed => {
                rows.iter().map(|row| len(row.trim())).all_equal()
                    || has_other_floor && is_level && !has_gaps
            }
            Split::Spaces if !has_runs && has_long_words => return plain,
            Split::Spaces if !has_runs => {
                rows.iter().map(|row| row.split_whitespace().count()).all_equal()
                    || has_other_floor && !is_rectangle
            }
            _ => false,
        };
        // Rows that are to be padded are not expected to match.
        if is_table && (has_other_floor || is_level || setup.reader.pad.is_none()) {
            let is_clear = match plain.split {
                _ if has_other_floor => is_level || !is_rectangle,
                split if is_level && (split == Split::Packed || !has_gaps) => {
                    width == edge || self.is_closed(edge - 1)
                }
                _ => !is_rectangle && !has_gaps,
            };
            let has_margin =
                !is_level || plain.split == Split::Packed && (indent > 0 || width > edge);
            return Spacing {
                note: has_margin.then_some(MARGIN),
                is_ambiguous: !is_clear,
                ..plain
            };
        }
        // Spaces that end every row are floor, unless a frame of walls shuts them out.
        let is_solid = rows.len() > 2 && len(first) + indent == edge && !first.contains(' ');
        let is_framed =
            width > edge && is_solid && self.is_closed(indent) && self.is_closed(edge - 1);
        let may_be_spacing =
            width > edge && !is_framed || has_gaps && (has_other_floor || !has_runs);
        Spacing {
            split: Split::Verbatim,
            indent,
            width: if is_framed { edge } else { width },
            note: may_be_spacing.then_some(FLOOR).or((indent > 0 || is_framed).then_some(MARGIN)),
            is_ambiguous: indent > 0 && !self.is_closed(indent),
        }
    }

    /// True if a column is all wall but for one opening, so that floor outside it changes no route.
    fn is_closed(&self, col: usize) -> bool {
        let column = self.lines.iter().map(|line| line.chars().nth(col).unwrap_or(' '));
        let is_wall =
            |wall| wall != ' ' && column.clone().filter(|&cell| cell != wall).count() <= 1;
        column.clone().take(2).any(is_wall)
    }
}
