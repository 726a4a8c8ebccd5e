//! Collecting cells into rows of one length, within the limits.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::array;

use super::error::ReadErrorKind::{BadCell, Ragged};
use super::error::{ReadError, Spot, excerpt};
use super::line::{Split, trim};
use super::number::Marks;
use super::setup::{BLOCK, Setup};
use super::sink::Sink;
use super::size::SizeLine;
use super::syntax::{quoted, unescape};
use crate::grid::Shape;

pub(super) struct Builder<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) marks: Marks,
    pub(super) size: Option<SizeLine>,
    /// Where the grid starts, and the row that is being read.
    pub(super) start: Spot,
    pub(super) row: Spot,
    /// A place that later text may show to be a fault.
    pub(super) suspect: Spot,
    /// The empty cell that was dropped from the end of the first row, and of this one.
    pub(super) empty_ends: [Spot; 2],
    sink: &'a mut dyn Sink,
    /// Whether each byte is a cell alone. Punctuation is left out, so that a run ends at it.
    is_cell: [bool; 256],
    /// Whether all ten digits are such cells.
    has_digits: bool,
    /// The last run of such cells, without its separators.
    run: Vec<u8>,
    /// The length of each row, if short ones are to be padded.
    lengths: Vec<u32>,
    has_numbers: bool,
    keeps_cells: bool,
    shape: Shape,
    pub(super) row_len: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        setup: Setup<'a>,
        sink: &'a mut dyn Sink,
        keeps_cells: bool,
    ) -> Result<Self, ReadError> {
        let pad = setup.reader.pad.map(String::from);
        for (name, value) in [("padding", &pad), ("empty cell's value", &setup.reader.empty_cell)] {
            if let Some(value) = value.as_deref().filter(|value| !setup.is_cell(value)) {
                let cause = format!("the {name} {} is not {}", excerpt(value), setup.expected);
                return Err(BadCell.at(Spot::Nowhere, cause));
            }
        }
        let is_cell: [bool; 256] = array::from_fn(|byte| {
            let symbol = char::from(byte as u8);
            let is_plain = symbol.is_ascii_graphic() && !r#",;|/"'()[]{}"#.contains(symbol);
            is_plain && sink.learn(symbol.encode_utf8(&mut [0; 4]))
        });
        Ok(Self {
            setup,
            marks: Marks::default(),
            size: None,
            start: Spot::Nowhere,
            row: Spot::Nowhere,
            suspect: Spot::Nowhere,
            empty_ends: Default::default(),
            sink,
            is_cell,
            has_digits: (b'0'..=b'9').all(|digit| is_cell[usize::from(digit)]),
            run: Vec::new(),
            lengths: Vec::new(),
            has_numbers: setup.is_cell("1,0") && !setup.is_cell("1,1,1"),
            keeps_cells,
            shape: Shape::default(),
            row_len: 0,
        })
    }

    /// Adds the cell that `text` spells. `at` is where it is written, perhaps with quotes.
    #[inline]
    pub(super) fn push(&mut self, text: &str, at: &str) -> Result<(), ReadError> {
        let text = self.setup.filled(text);
        if self.setup.is_damaged(text) || !self.sink.push(text) {
            return Err(self.setup.bad_cell(text, at));
        }
        self.row_len += 1;
        if self.has_numbers {
            self.marks.see(text, at);
        }
        self.setup.check_size(1, self.row_len as u64, self.row)
    }

    /// Adds the cells of a line, but for the first `skip`.
    pub(super) fn push_line(
        &mut self,
        split: Split,
        line: &str,
        skip: usize,
    ) -> Result<(), ReadError> {
        let mut fields = split.fields(line);
        fields.by_ref().take(skip).for_each(drop);
        while let Some(text) = fields.rest {
            fields.rest = Some(match split {
                Split::Packed if quoted(trim(line)).is_some() => {
                    return self.push_string(Split::Verbatim, text);
                }
                Split::Verbatim | Split::Packed => self.push_run::<1>(text, b""),
                Split::Spaces | Split::Spaced => self.push_run::<2>(text, b" "),
                Split::At(delimiter, _) => self.push_run::<2>(text, &[delimiter as u8]),
            });
            let Some(field) = fields.next() else { break };
            self.push(&field.text, field.raw)?;
        }
        Ok(())
    }

    /// Adds the cells of a row that is the inside of a string.
    pub(super) fn push_string(&mut self, split: Split, row: &str) -> Result<(), ReadError> {
        let text = unescape(row);
        if split.cells_in(row).1 > 0 {
            return Err(self.setup.bad_cell("", row));
        }
        self.push_line(split, text.trim_end_matches(['\r', '\n']), 0).map_err(|mut error| {
            error.spot = if let Cow::Owned(_) = text { row.into() } else { error.spot };
            error
        })
    }

    /// The fast path: takes one-byte cells for as long as each is followed by `separator`, and
    /// returns the text after them.
    #[inline(always)]
    pub(super) fn push_run<'t, const STRIDE: usize>(
        &mut self,
        text: &'t str,
        separator: &[u8],
    ) -> &'t str {
        let (chunks, _) = text.as_bytes()[..text.len().min(BLOCK)].as_chunks::<STRIDE>();
        let is_regular =
            |chunk: &[u8; STRIDE]| chunk[1..] == *separator && self.is_cell[usize::from(chunk[0])];
        if !chunks.first().is_some_and(is_regular) {
            return text;
        }
        // Digits are the usual cells, and with no early exit a group of them is checked as a vector.
        let is_digit =
            |chunk: &[u8; STRIDE]| chunk[0].is_ascii_digit() & (chunk[1..] == *separator);
        let is_regular_group = |group: &&[[u8; STRIDE]; 16]| {
            self.has_digits && group.iter().fold(true, |all, chunk| all & is_digit(chunk))
                || group.iter().all(is_regular)
        };
        let len = 16 * chunks.as_chunks().0.iter().take_while(is_regular_group).count();
        let len = len + chunks[len..].iter().take_while(|chunk| is_regular(chunk)).count();
        self.run.clear();
        self.run.extend(chunks[..len].iter().map(|chunk| chunk[0]));
        self.sink.push_run(&self.run);
        self.row_len += len;
        &text[len * STRIDE..]
    }

    /// The fast path for longer cells: takes whole numbers for as long as each is followed by
    /// `separator`, and returns the text after them.
    pub(super) fn push_numbers<'t>(&mut self, mut text: &'t str, separator: &str) -> &'t str {
        let end = text.len().saturating_sub(BLOCK);
        while text.len() > end
            && let Some(len @ 1..) = text.bytes().position(|byte| !byte.is_ascii_digit())
            && let Some(rest) =
                separator.chars().try_fold(&text[len..], |rest, c| rest.strip_prefix(c))
            && self.sink.push(&text[..len])
        {
            self.row_len += 1;
            text = rest;
        }
        text
    }

    pub(super) fn end_row(&mut self) -> Result<(), ReadError> {
        let (found, Shape { rows, cols }) = (self.row_len as u64, self.shape);
        if self.setup.reader.pad.is_some() {
            self.lengths.push(found as u32);
        } else if rows > 0 && found != u64::from(cols) {
            let empty = self.empty_ends[usize::from(found < cols.into())];
            if empty != Spot::Nowhere {
                return Err(self.setup.bad_cell("", empty));
            }
            let others = if rows == 1 { "row before it has" } else { "rows before it have" };
            let cells = if found == 1 { "cell" } else { "cells" };
            let cause = format!("this row has {found} {cells}, but the {others} {cols}");
            return Err(Ragged.at(self.row, cause + "; mend it, or use the pad option"));
        }
        self.setup.check_size(u64::from(rows) + 1, found.max(cols.into()), self.row)?;
        self.shape = Shape::new(rows + 1, cols.max(found as u32));
        self.row_len = 0;
        if !self.keeps_cells {
            self.sink.clear();
        }
        Ok(())
    }

    /// Turns each address that is kept into a line and a column, before `text` is let go.
    pub(super) fn pin_spots(&mut self, text: &str, origin: Spot) {
        let mut notes = self.setup.findings.notes.borrow_mut();
        (notes.iter_mut().map(|note| &mut note.spot))
            .chain(&mut self.marks.doubts)
            .chain(&mut self.empty_ends)
            .chain(self.size.as_mut().map(|size| &mut size.spot))
            .chain([&mut self.start, &mut self.row, &mut self.suspect])
            .for_each(|spot| spot.pin(text, origin));
    }

    /// Checks what only the whole grid shows.
    pub(super) fn finish(&self) -> Result<(), ReadError> {
        self.marks.check(self.setup, u64::from(self.shape.rows) * u64::from(self.shape.cols))?;
        self.size.map_or(Ok(()), |size| size.check(self.setup, self.shape))
    }

    /// Pads the short rows, and gives the shape of the cells in the sink.
    pub(super) fn into_shape(self) -> Shape {
        let Some(pad) = self.setup.reader.pad.map(String::from) else { return self.shape };
        let cols = self.shape.cols as usize;
        let mut given: usize = self.lengths.iter().map(|&len| len as usize).sum();
        for _ in given..self.lengths.len() * cols {
            self.sink.push(&pad);
        }
        // From the last cell back, each trades places with padding.
        for (row, &len) in self.lengths.iter().enumerate().rev() {
            for col in (0..len as usize).rev() {
                given -= 1;
                self.sink.swap(given, row * cols + col);
            }
        }
        self.shape
    }
}
