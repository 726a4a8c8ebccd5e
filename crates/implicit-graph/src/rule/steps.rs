//! A grid and some moves: the steps that stay on it, before any rule has had its say.
//!
//! A cell is found by its number, to which each move adds a fixed amount. Only near the grid's
//! edges is a move tested for leaving it.

use core::marker::PhantomData;

use super::order::Order;
use crate::grid::{Grid, Offset, Pos, Shape};
use crate::model::Space;

/// The grid's parts are copied here, so that a hot loop need not read them again after each write.
#[derive_where(Clone, Copy; L)]
pub(super) struct Steps<'a, T, M, L> {
    pub(super) shape: Shape,
    pub(super) cells: &'a [T],
    moves: L,
    pub(super) order: Option<Order>,
    survey: Survey,
    by: PhantomData<fn(M)>,
}

pub(super) struct Step<'a, T, M> {
    pub(super) from: &'a T,
    pub(super) to: &'a T,
    pub(super) by: M,
    /// The end that was not asked about.
    pub(super) end: Pos,
    /// The numbers of `from` and `to`.
    pub(super) numbers: [usize; 2],
}

impl<'a, T, M: Copy + Into<Offset>, L: AsRef<[M]>> Steps<'a, T, M, L> {
    pub(super) fn new(grid: &'a Grid<T>, moves: L) -> Self {
        let (shape, list) = (grid.shape(), moves.as_ref());
        let (order, survey) = survey(shape, list.len(), &|nth| list[nth].into());
        Self { shape, cells: grid.cells(), moves, order, survey, by: PhantomData }
    }

    #[inline(always)]
    pub(super) fn moves(&self) -> &[M] {
        self.moves.as_ref()
    }

    #[inline(always)]
    pub(super) fn cell(&self, pos: Pos) -> Option<&'a T> {
        self.cells.get(self.shape.index_of(&pos)?)
    }

    /// `visit` goes behind `dyn` for the reason that `numbered_neighbors` gives.
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "each caller needs a type of its own")]
    pub(super) fn leaving(&self, pos: Pos, mut visit: impl FnMut(Step<'a, T, M>)) {
        let visit: &mut dyn FnMut(_) = &mut visit;
        self.each_leaving(pos, |step| visit(step));
    }

    #[inline]
    fn each_leaving(&self, pos: Pos, mut visit: impl FnMut(Step<'a, T, M>)) {
        let (Some(from), (corner, inner)) = (self.cell(pos), self.survey.inner) else { return };
        let is_inner = (pos.row.wrapping_sub(corner.row) < inner.rows)
            & (pos.col.wrapping_sub(corner.col) < inner.cols);
        for (nth, &by) in self.moves().iter().enumerate() {
            let (offset, stride) = match self.survey.known.get(nth) {
                Some(&known) => known,
                None => (by.into(), self.shape.stride(by.into())),
            };
            let number = self.shape.number(pos).wrapping_add_signed(stride);
            if (is_inner || stays_on(self.shape, pos, offset))
                && let Some(to) = self.cells.get(number)
            {
                let end = pos.after(offset);
                visit(Step { from, to, by, end, numbers: [self.shape.number(pos), number] });
            }
        }
    }
}

/// Whether any step passes `test`. That is made for a whole row with no branch, as vector code.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn any_step<T, M: Copy + Into<Offset>, L: AsRef<[M]>, F: Fn(&T, &T, M) -> bool>(
    steps: &Steps<'_, T, M, L>,
    test: F,
) -> bool {
    let (shape, mut passes) = (steps.shape, false);
    for row in 0..shape.rows {
        for &by in steps.moves() {
            let [rows, cols] = shape.sources(by.into());
            if rows.contains(&row) && !cols.is_empty() {
                let first = shape.number(Pos::new(row, cols.start));
                let targets = &steps.cells[first.wrapping_add_signed(shape.stride(by.into()))..];
                for (from, to) in steps.cells[first..][..cols.len()].iter().zip(targets) {
                    passes |= test(from, to, by);
                }
            }
        }
    }
    passes
}

/// Out of line, or the compiler would make the test for inner cells as well.
#[cold]
#[inline(never)]
fn stays_on(shape: Shape, pos: Pos, by: Offset) -> bool {
    shape.step(pos, by).is_some()
}

/// What a hot loop needs to know of the moves.
#[derive(Clone, Copy)]
struct Survey {
    /// The top left cell and the size of the part from which every move stays on the grid.
    inner: (Pos, Shape),
    /// For each of the first moves, its offset and what it adds to a cell's number.
    known: [(Offset, isize); 8],
}

fn survey(shape: Shape, count: usize, offset: &dyn Fn(usize) -> Offset) -> (Option<Order>, Survey) {
    let (mut first, mut end) = (Pos::ORIGIN, Pos::new(shape.rows, shape.cols));
    for [rows, cols] in (0..count).map(|nth| shape.sources(offset(nth))) {
        first = Pos::new(first.row.max(rows.start), first.col.max(cols.start));
        end = Pos::new(end.row.min(rows.end), end.col.min(cols.end));
    }
    let inner = Shape::new(end.row.saturating_sub(first.row), end.col.saturating_sub(first.col));
    let known = core::array::from_fn(|nth| if nth < count { offset(nth) } else { Offset::ZERO });
    let known = known.map(|by| (by, shape.stride(by)));
    (Order::of(shape, (0..count).map(offset)), Survey { inner: (first, inner), known })
}
