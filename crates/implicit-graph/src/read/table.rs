//! Deciding how rows are split, and so whether their spaces are separators, margins or floor.

use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::cell::LazyCell;

use itertools::Itertools;

use super::error::{NoteKind, ReadError, ReadErrorKind};
use super::line::{Edges, Field, Split, below, filled_lines, is_spaced, trim, trimmer};
use super::options::Layout;
use super::setup::{Setup, characters};
use super::size::SizeLine;
use super::syntax::{offset, quoted};

const MARGIN: &str = "spaces at the edge are read as a margin, and not as cells";
pub(super) const FLOOR: &str = "spaces are read as cells, and not as spacing";
const MARGIN_OR_FLOOR: &str =
    "spaces at the edge may be cells, or a margin; take them out, or choose a layout";
const SPACING_OR_FLOOR: &str = "spaces may be cells here, or only spacing; choose a layout";
const SPACED_OR_FLOOR: &str =
    "every second character is a space, which may be floor or only spacing; choose a layout";
const SYMBOL_OR_SEPARATOR: &str =
    "the separator of this table is also named as a symbol; leave it out, or choose a layout";

/// The first rows of the input, from some line on, and how they are cut into cells.
pub(super) struct Table<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) text: &'a str,
    /// The lines that are not blank.
    pub(super) rows: Vec<&'a str>,
    pub(super) split: Split,
    /// For a picture, where the cells of each line start and end.
    pub(super) start: usize,
    pub(super) end: usize,
    /// What was assumed about the spaces, or why they are in doubt.
    remark: Result<Option<&'static str>, &'static str>,
}

impl<'a> Table<'a> {
    /// `cols` is the number of columns, if a size line gives it.
    pub(super) fn new(setup: Setup<'a>, text: &'a str, cols: Option<usize>) -> Self {
        let rows = filled_lines(setup, text).collect_vec();
        // One split serves all rows, so that a row that lost its separators is not taken for packed.
        let splits = rows.iter().take(2).map(|row| (Split::of(setup, trimmer(setup)(row)), row));
        let best = (splits.filter(|&(split, _)| split != Split::Packed))
            .min_by_key(|(split, row)| split.fields(row).nth(1).is_none());
        let mut values = rows.iter().take(2).flat_map(|row| Split::Spaces.fields(row));
        let split = match best {
            _ if setup.layout == Layout::Verbatim => Split::Verbatim,
            _ if setup.layout == Layout::Spaced => Split::Spaced,
            Some((split, _)) => split,
            None if cols == Some(1) && values.any(|v| setup.is_cell(&v.text)) => Split::Spaces,
            None => Split::Packed,
        };
        let may_be_picture = match split {
            Split::Verbatim | Split::Spaced => true,
            _ if setup.layout != Layout::Auto || !setup.is_blank(" ") => false,
            // Where any symbol is a cell, a separator must be in both of the first rows.
            Split::At(mark, _) => {
                let is_missing = rows.iter().take(2).any(|row| !row.contains(mark));
                setup.is_symbol(mark) || is_missing && setup.is_cell(mark.encode_utf8(&mut [0; 4]))
            }
            _ => text.contains(' ') && rows.first().and_then(|row| quoted(trim(row))).is_none(),
        };
        let mut table = Self { setup, text, rows, split, start: 0, end: 0, remark: Ok(None) };
        if may_be_picture {
            table.survey_spaces(cols);
        }
        if setup.layout == Layout::Auto && setup.is_blank(" ") && !table.split.has_separator() {
            table.remark = table.doubt_of_picture().map_or(table.remark, Err);
        }
        table
    }

    /// The table under one of this table's lines.
    pub(super) fn below(&self, line: &str, cols: Option<usize>) -> Self {
        Self::new(self.setup, below(self.text, line), cols)
    }

    /// The number of cells in a row.
    pub(super) fn width(&self) -> usize {
        match self.split {
            Split::Verbatim => self.end - self.start,
            Split::Spaced => (self.end - self.start).div_ceil(2),
            split => self.rows.first().map_or(0, |row| split.fields(row).count()),
        }
    }

    /// Runs `test` with the fallback held to what these rows use. One number stands for all, and
    /// so does one symbol if `symbols_are_alike`.
    pub(super) fn by_own_symbols(
        &self,
        symbols_are_alike: bool,
        test: impl FnOnce(Setup) -> bool,
    ) -> bool {
        let key = |text: &str| match text.parse::<f64>() {
            Ok(_) => String::from("0"),
            Err(_) => String::from(if symbols_are_alike { "" } else { text }),
        };
        let unknown = LazyCell::new(|| {
            let fields = self.rows.iter().flat_map(|row| self.split.fields(row));
            let unknown = fields.filter(|field| !self.setup.known_only().is_cell(&field.text));
            unknown.map(|field| key(&field.text)).dedup().collect::<BTreeSet<_>>()
        });
        test(Setup { in_rows: Some(&|text| unknown.contains(&key(text))), ..self.setup })
    }

    /// Why these rows, which are read as a picture, may well have separators.
    fn doubt_of_picture(&self) -> Option<&'static str> {
        let (setup, rows) = (self.setup, &self.rows);
        let is_table = |mark| {
            let split = Split::At(mark, Edges::Dropped);
            let is_rule = |row: &str| row.contains("--") && row.chars().all(|c| "|-: ".contains(c));
            let rows = rows.iter().filter(|row| !is_rule(row));
            // Between bars, a space is more likely floor than an empty cell.
            let is_cell =
                |field: Field| setup.is_cell(&field.text) || mark != '|' && field.text.is_empty();
            (setup.reader.pad.is_some()
                || rows.clone().map(|row| row.matches(mark).count()).all_equal())
                && rows.clone().any(|row| split.fields(row).nth(1).is_some())
                && rows.clone().all(|row| row.contains(mark) && split.fields(row).all(is_cell))
        };
        // A picture with such a row, and with every second column open, has no wall that holds.
        let has_wall = |row: &&str| {
            row.chars().tuple_windows().any(|(a, _, b, _, c)| ![a, b, c].contains(&' '))
        };
        let is_in_step = || rows.iter().map(|row| indent(row) % 2).all_equal();
        if [',', ';', '|'].into_iter().any(|mark| setup.is_symbol(mark) && is_table(mark)) {
            Some(SYMBOL_OR_SEPARATOR)
        } else if rows.len() > 1
            && rows.iter().all(|row| is_spaced(row))
            && is_in_step()
            && rows.iter().any(has_wall)
        {
            Some(SPACED_OR_FLOOR)
        } else {
            None
        }
    }

    /// Notes what was assumed about the spaces, or refuses them.
    pub(super) fn report_spaces(&self) -> Result<(), ReadError> {
        let gap = || &self.text[self.text.find([' ', ',', ';']).unwrap_or(0)..];
        let remark = self.remark.map_err(|cause| ReadErrorKind::AmbiguousLayout.at(gap(), cause));
        remark?.inspect(|text| self.setup.note(NoteKind::Spaces, self.rows[0], text));
        Ok(())
    }

    fn survey_spaces(&mut self, cols: Option<usize>) {
        let (setup, rows) = (self.setup, &self.rows);
        // The last symbol of any row ends at `edge`, and the spaces that all rows have at `end`.
        let edge = rows.iter().map(|row| len(row.trim_end())).max().unwrap_or(0);
        let end = rows.iter().map(|row| len(row)).min().or(cols).unwrap_or(0).max(edge);
        self.end = end;
        if self.split == Split::Spaced {
            self.start = rows.iter().map(|row| indent(row)).min().unwrap_or(0) % 2;
            return;
        } else if self.split == Split::Verbatim || cols == Some(end) {
            self.split = Split::Verbatim;
            return;
        }
        let Some(first) = rows.first().map(|row| row.trim()) else { return };
        let is_row =
            |line: &&str| !trim(line).is_empty() || line.trim().is_empty() && line.len() == end;
        let lines = self.text.split('\n').filter(is_row);
        let indents = lines.clone().map(indent);
        let (indent, is_level) = (indents.clone().min().unwrap_or(0), indents.clone().all_equal());
        let is_rectangle = lines.clone().map(len).all_equal();
        // If a column is all wall but for one opening, floor outside it changes no route.
        let is_wall = |col, counts: fn(&&str) -> bool| {
            let column =
                lines.clone().filter(counts).map(|line| line.chars().nth(col).unwrap_or(' '));
            let openings = |wall| column.clone().filter(|&cell| cell != wall).count();
            column.clone().take(2).any(|wall| wall != ' ' && openings(wall) <= 1)
        };
        let is_closed = |col| is_wall(col, |_| true);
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
        // A first row with no gap gives the width, and a row that a stray space pushed out has it too.
        let is_as_wide =
            !first.contains(' ') && rows.iter().all(|row| len(row.trim()) == len(first));
        if self.split == Split::Spaces && has_runs && is_as_wide && !is_rectangle && !is_level {
            self.split = Split::Packed;
        }
        let is_even = rows.iter().map(|row| self.split.fields(row).count()).all_equal();
        // The margin that makes the rows as wide as a size line says.
        let margin = cols
            .and_then(|cols| end.checked_sub(cols))
            .filter(|&margin| margin <= indent && is_rectangle && !has_other_floor);

        // Rows that are to be padded are not expected to match.
        let is_uneven = setup.reader.pad.is_some() && !has_other_floor && !is_level;
        let is_table = match self.split {
            Split::Spaces if has_long_words && !has_runs => return,
            _ if margin.is_some() || is_uneven => false,
            Split::Packed if is_rectangle && !has_other_floor && indent == 0 && !is_level => false,
            Split::Packed => is_even || has_other_floor && is_level && !has_gaps,
            Split::Spaces => !has_runs && (is_even || has_other_floor && !is_rectangle),
            _ => false,
        };
        if is_table {
            let is_packed = self.split == Split::Packed;
            let has_margin = !is_level || is_packed && (indent > 0 || end > edge);
            let is_clear = match (has_other_floor, is_level) {
                _ if cols == Some(self.width()) => true,
                (true, _) => is_level || !is_rectangle,
                (false, true) => (is_packed || !has_gaps) && (end == edge || is_closed(edge - 1)),
                (false, false) => !is_rectangle && (is_packed || !has_gaps),
            };
            let doubt = if has_gaps { SPACING_OR_FLOOR } else { MARGIN_OR_FLOOR };
            self.remark = if is_clear { Ok(has_margin.then_some(MARGIN)) } else { Err(doubt) };
            return;
        }
        // Spaces that end every row are floor, unless a frame of walls shuts them out.
        let is_solid = rows.len() > 2 && len(first) + indent == edge && !first.contains(' ');
        let is_framed =
            end > edge && margin.is_none() && is_solid && is_closed(indent) && is_closed(edge - 1);
        let may_be_spacing = end > edge && !is_framed || has_gaps && (has_other_floor || !has_runs);
        // Indentation is a margin if a wall shuts it out. Files that read already need a wall of
        // `1`s to be judged without the rows that look like a size, such as `1 11`.
        let is_margin = margin.is_some()
            || is_closed(indent)
            || is_wall(indent, |line| SizeLine::parse(line).is_none());
        self.remark = if indent > 0 && !is_margin {
            Err(MARGIN_OR_FLOOR)
        } else {
            Ok((indent > 0).then_some(MARGIN).or(may_be_spacing.then_some(FLOOR)))
        };
        (self.split, self.start) = (Split::Verbatim, margin.unwrap_or(indent));
        self.end = if is_framed { edge } else { end };
    }
}

fn indent(line: &str) -> usize {
    offset(line, line.trim_start_matches([' ', '\t']))
}

fn len(text: &str) -> usize {
    text.chars().count()
}
