//! The only part of reading that depends on the type of the cells. The rest hands them over as
//! text, through `dyn`, and so is compiled once and not again for each type.

use alloc::vec::Vec;

use super::cell::FromCell;

/// Takes what comes next in the grid, and says whether it could.
pub(super) type Sink<'a> = &'a mut dyn FnMut(Next) -> bool;

pub(super) enum Next<'t> {
    Cell(&'t str),
    NoData,
    /// One or more bytes that each spell a cell, and a guess at the whole grid's cells.
    Run(&'t [u8], usize),
}

/// The [`Sink`] that adds to `cells`.
pub(super) fn filling<T: FromCell>(
    cells: &mut Vec<T>,
    from_cell: impl Fn(&str) -> Option<T>,
) -> impl FnMut(Next) -> bool {
    let mut by_byte = Vec::new();
    move |next| match next {
        Next::Cell(text) => from_cell(text).map(|cell| cells.push(cell)).is_some(),
        Next::NoData => T::NO_DATA.map(|cell| cells.push(cell)).is_some(),
        Next::Run(run, guess) => {
            if by_byte.is_empty() {
                _ = cells.try_reserve_exact(guess);
            }
            while by_byte.len() < 256 {
                // Bytes that spell nothing, as none beyond ASCII does, have a cell too. That spares a branch.
                let spelt = |byte: u8| from_cell(str::from_utf8(&[byte]).ok()?);
                let Some(cell) = spelt(by_byte.len() as u8).or_else(|| spelt(run[0])) else {
                    return false;
                };
                by_byte.push(cell);
            }
            let Some(by_byte) = by_byte.first_chunk::<256>() else { return false };
            cells.extend(run.iter().map(|&byte| by_byte[usize::from(byte)].clone()));
            true
        }
    }
}
