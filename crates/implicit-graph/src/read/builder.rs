//! Collecting cells into rows of one length, within the limits.

use alloc::{format, string::String, vec::Vec};
use core::array;

use super::error::ReadErrorKind::{AmbiguousFloor, AmbiguousNumber, BadCell, EmptyCell, Ragged};
use super::error::{ReadError, Spot, excerpt};
use super::input::{DAMAGE, Input};
use super::number::Marks;
use super::sink::Sink;
use crate::grid::Shape;

pub(super) struct Builder<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) marks: Marks<'a>,
    pub(super) shape: Shape,
    pub(super) row_len: usize,
    pub(super) sink: &'a mut dyn Sink,
    /// Each byte that cannot be punctuation, or else 0.
    plain: [u8; 256],
    /// The last row of one-byte cells, without its separators.
    run: Vec<u8>,
    /// The length of each row, if short ones are to be padded.
    lengths: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(input: &'a Input<'a>, sink: &'a mut dyn Sink) -> Result<Self, ReadError> {
        let pad = input.reader.pad.map(String::from);
        for (name, value) in [("padding", &pad), ("empty cell's value", &input.reader.empty_cell)] {
            if let Some(value) = value.as_deref().filter(|value| !input.is_cell(value)) {
                let cause =
                    format!("the {name} {} is not {}", excerpt(value), input.cells.expected);
                return Err(BadCell.at(Spot::default(), &cause));
            }
        }
        let mut plain = array::from_fn(|byte| byte as u8);
        b" \t\n,;|/\"'()[]{}".iter().for_each(|&byte| plain[usize::from(byte)] = 0);
        let (marks, shape, row_len, run, lengths) = Default::default();
        Ok(Self { input, marks, shape, row_len, sink, plain, run, lengths })
    }

    /// Adds the cell that `text` spells. `at` is where it is written, perhaps with quotes.
    #[inline]
    pub(super) fn push(&mut self, text: &str, at: &'a str) -> Result<(), ReadError> {
        let filled = self.input.reader.empty_cell.as_deref().filter(|_| text.is_empty());
        let text = filled.unwrap_or(text);
        if !text.is_ascii() && text.contains(DAMAGE) || !self.sink.push(text) {
            return Err(self.input.bad_cell(text, at));
        }
        self.marks.see(text, at);
        self.row_len += 1;
        self.input.check_size(1, self.row_len as u64, at)
    }

    pub(super) fn push_no_data(&mut self, at: &'a str) -> Result<(), ReadError> {
        if self.input.reader.empty_cell.is_some() {
            return self.push("", at);
        } else if !self.sink.push_no_data() {
            return Err(self.input.error(EmptyCell, at, "this cell has no data"));
        }
        self.row_len += 1;
        Ok(())
    }

    /// The fast path: takes a whole row if each cell is one byte, with `gap` between them.
    pub(super) fn push_run(&mut self, row: &str, gap: &str) -> bool {
        let len = (row.len() + gap.len()) / (1 + gap.len());
        let is_taken = self.input.check_size(1, len as u64, row).is_ok()
            && match *gap.as_bytes() {
                [] => self.sink.push_bytes(row.as_bytes()),
                [gap] => self.push_separated(row, [0, gap]),
                [comma, space] => self.push_separated(row, [0, comma, space]),
                _ => false,
            };
        self.row_len += if is_taken { len } else { 0 };
        is_taken
    }

    /// `pattern` is a byte that stands for a cell, and then the gap.
    fn push_separated<const N: usize>(&mut self, row: &str, pattern: [u8; N]) -> bool {
        let (chunks, &[last]) = row.as_bytes().as_chunks::<N>() else { return false };
        if !chunks.iter().fold(true, |all, chunk| all & (chunk[1..] == pattern[1..])) {
            return false;
        }
        self.run.clear();
        self.run.extend(chunks.iter().map(|chunk| self.plain[usize::from(chunk[0])]));
        self.run.push(self.plain[usize::from(last)]);
        !self.run.contains(&0) && self.sink.push_bytes(&self.run)
    }

    pub(super) fn end_row(&mut self, at: &str) -> Result<(), ReadError> {
        let (found, Shape { rows, cols }) = (self.row_len as u32, self.shape);
        if self.input.reader.pad.is_some() {
            self.lengths.push(found);
        } else if rows > 0 && found != cols {
            let others = if rows == 1 { "row before it has" } else { "rows before it have" };
            let cells = if found == 1 { "cell" } else { "cells" };
            let cause = format!("this row has {found} {cells}, but the {others} {cols}");
            return Err(self.input.error(Ragged, at, &cause));
        }
        (self.shape, self.row_len) = (Shape::new(rows + 1, cols.max(found)), 0);
        self.input.check_size(self.shape.rows.into(), self.shape.cols.into(), at)
    }

    /// Checks what only the whole grid shows, and pads the short rows.
    pub(super) fn finish(self) -> Result<Shape, ReadError> {
        if let Some(number) = self.marks.doubt(self.input.reader.decimal_mark) {
            let cause = format!("{} may have thousands or decimals", excerpt(number));
            return Err(self.input.error(AmbiguousNumber, number, &cause));
        } else if let Some([first, second]) = self.sink.rival_floors()
            // If the usual wall is none, the user has named the walls.
            && self.input.is_wall("#")
        {
            let cause = format!("nothing is a wall, since {first:?} and {second:?} are both floor");
            return Err(AmbiguousFloor.at(Spot::default(), &cause));
        } else if let Some(pad) = self.input.reader.pad {
            self.sink.pad(&self.lengths, self.shape.cols, &String::from(pad));
        }
        Ok(self.shape)
    }
}
