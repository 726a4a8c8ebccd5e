//! Collecting cells into rows of one length, within the limits.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use super::error::ReadErrorKind::{AmbiguousFloor, BadCell, Ragged};
use super::number::Marks;
use super::sink::{Next, Sink};
use super::{DAMAGE, Input, Result, excerpt};
use crate::grid::Shape;

pub(super) struct Builder<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) marks: Marks<'a>,
    pub(super) shape: Shape,
    pub(super) row_len: usize,
    pub(super) sink: Sink<'a>,
    /// The bytes that have not been met as cells.
    is_new: [bool; 256],
    /// The last few that have, which are all that most pictures use. No text has the byte 255.
    recent: [u8; 4],
    /// The symbols that have spelt a maze's floor, until a wall is met.
    floors: Option<Vec<char>>,
}

impl<'a> Builder<'a> {
    /// Short rows will be padded to `cols` at least.
    pub(super) fn new(input: &'a Input<'a>, sink: Sink<'a>, cols: u32) -> Result<Self> {
        let (pad, empty) = (input.reader.pad.map(String::from), &input.reader.empty_cell);
        if let Some(filler) = pad.iter().chain(empty).find(|filler| !input.is_cell(filler)) {
            let (filler, expected) = (excerpt(filler), input.cells.expected);
            return Err(BadCell.because(format!("the filler {filler} is not {expected}")));
        }
        // If the usual wall is none, the user has named the walls.
        let floors = (input.is_maze && input.meaning("#").is_wall).then(Vec::new);
        let (marks, shape, is_new) = (Marks::default(), Shape::new(0, cols), [true; 256]);
        Ok(Self { input, marks, shape, row_len: 0, sink, is_new, recent: [255; 4], floors })
    }

    /// Checks what only the whole grid shows.
    pub(super) fn finish(self) -> Result<Shape> {
        self.marks.check(self.input)?;
        let Some([first, second, ..]) = self.floors.as_deref() else { return Ok(self.shape) };
        let cause = format!("nothing is a wall, since {first:?} and {second:?} are both floor");
        Err(AmbiguousFloor.because(cause))
    }

    /// Adds the cell that `text` spells. `at` is where it is written, perhaps with escapes.
    #[inline]
    pub(super) fn push(&mut self, text: &str, at: &'a str) -> Result {
        let text = self.input.filled(text);
        if !text.is_ascii() && text.chars().any(|c| c == DAMAGE) || !(self.sink)(Next::Cell(text)) {
            return Err(self.input.bad_cell(text, at));
        }
        self.marks.see(text, at);
        self.see_floor(text);
        self.row_len += 1;
        self.input.check_size(1, self.row_len as u64, at)
    }

    #[inline]
    fn see_floor(&mut self, text: &str) {
        if let Some(floors) = &mut self.floors {
            let meaning = self.input.meaning(text);
            floors.extend(text.parse().ok().filter(|c| meaning.is_floor && !floors.contains(c)));
            self.floors.take_if(|_| meaning.is_wall);
        }
    }

    /// The fast path: takes a whole row if each cell is one byte, with `gap` between them.
    pub(super) fn push_run(&mut self, row: &str, gap: &str) -> bool {
        let run: Cow<[u8]> = match *gap.as_bytes() {
            [] => row.as_bytes().into(),
            [gap] => without_gaps(row, [0, gap]).into(),
            [comma, space, ..] => without_gaps(row, [0, comma, space]).into(),
        };
        // With no early exit, these scans have no branch, and the first is vectorised.
        let is_recent = |byte| self.recent.iter().fold(false, |any, &old| any | (byte == old));
        let are_recent = |part: &[u8]| part.iter().fold(true, |all, &byte| all & is_recent(byte));
        let has_new = !(are_recent(&run[..run.len().min(8)]) && are_recent(&run))
            && run.iter().fold(false, |any, &byte| any | self.is_new[usize::from(byte)]);
        let is_taken = (!has_new || run.iter().all(|&byte| self.learn(byte, gap)))
            && !run.is_empty()
            && self.input.check_size(1, run.len() as u64, row).is_ok()
            && (self.sink)(Next::Run(&run, self.input.text.len() / (1 + gap.len())));
        self.row_len += if is_taken { run.len() } else { 0 };
        is_taken
    }

    /// True if `byte` spells a cell. Between gaps, punctuation needs the slow path.
    fn learn(&mut self, byte: u8, gap: &str) -> bool {
        let (place, bytes) = (usize::from(byte), [byte]);
        let is_mark = || !gap.is_empty() && b" \t\n,;|/\"'()[]{}".contains(&byte);
        if let Some(Ok(text)) = (self.is_new[place] && !is_mark()).then(|| str::from_utf8(&bytes))
            && self.input.is_cell(text)
        {
            self.is_new[place] = false;
            self.recent = [byte, self.recent[0], self.recent[1], self.recent[2]];
            // One byte is never in doubt, so it needs no place.
            self.marks.see(text, "");
            self.see_floor(text);
        }
        !self.is_new[place]
    }

    pub(super) fn end_row(&mut self, at: &'a str) -> Result {
        let (found, Shape { rows, cols }) = (self.row_len as u32, self.shape);
        self.input.check_size(u64::from(rows) + 1, cols.max(found).into(), at)?;
        if let Some(pad) = self.input.reader.pad {
            (found..cols).try_for_each(|_| self.push(pad.encode_utf8(&mut [0; 4]), at))?;
        } else if rows > 0 && found != cols {
            let others = if rows == 1 { "row before it has" } else { "rows before it have" };
            let cells = if found == 1 { "cell" } else { "cells" };
            let cause = format!("this row has {found} {cells}, but the {others} {cols}");
            return Err(self.input.error(Ragged, at, &cause));
        }
        (self.shape, self.row_len) = (Shape::new(rows + 1, cols.max(found)), 0);
        Ok(())
    }
}

/// The cells of a row that repeats `pattern`, which is any byte and then the gap. Others have none.
fn without_gaps<const N: usize>(row: &str, pattern: [u8; N]) -> Vec<u8> {
    let (chunks, last) = row.as_bytes().as_chunks::<N>();
    let mut run = Vec::with_capacity(chunks.len() + 1);
    if last.len() == 1 && chunks.iter().fold(true, |all, one| all & (one[1..] == pattern[1..])) {
        run.extend(chunks.iter().map(|chunk| chunk[0]));
        run.push(last[0]);
    }
    run
}
