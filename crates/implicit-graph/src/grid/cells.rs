//! A rectangle of cells.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut};

use itertools::Itertools;

use super::{Dir, Offset, Pos, Shape};
use crate::model::Space;

/// A rectangle of cells, stored row by row and indexed by [`Pos`].
///
/// `str::parse` reads one, as [`Reader`](super::Reader) describes. `Display` writes rows of
/// characters, with spaces between the cells if any is wider than one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    shape: Shape,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Makes each cell by calling `cell`, row by row.
    pub fn from_fn(shape: Shape, cell: impl FnMut(Pos) -> T) -> Self {
        Self { shape, cells: shape.by_rows().map(cell).collect() }
    }

    /// Makes a grid from its rows.
    ///
    /// # Errors
    /// If the rows differ in length, or a side is longer than `u32::MAX`.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// assert_eq!(Grid::from_rows([[1, 2], [3, 4]])?[Pos::new(1, 0)], 3);
    /// assert!(Grid::from_rows([vec![1, 2], vec![3]]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, ShapeError> {
        let (mut shape, mut cells) = (Shape::default(), Vec::new());
        for row in rows {
            let before = cells.len();
            cells.extend(row);
            let found = u32::try_from(cells.len() - before).map_err(|_| ShapeError::TooLarge)?;
            if shape.rows > 0 && found != shape.cols {
                return Err(ShapeError::Ragged { row: shape.rows, found, expected: shape.cols });
            }
            shape = Shape::new(shape.rows.checked_add(1).ok_or(ShapeError::TooLarge)?, found);
        }
        Ok(Self { shape, cells })
    }

    /// Makes a grid from all its cells, row by row.
    ///
    /// # Errors
    /// If their number is not that of the shape.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// assert_eq!(Grid::from_vec(Shape::new(2, 3), vec![1, 2, 3, 4, 5, 6])?[Pos::new(1, 0)], 4);
    /// assert!(Grid::from_vec(Shape::new(2, 3), vec![1, 2, 3, 4]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_vec(shape: Shape, cells: Vec<T>) -> Result<Self, ShapeError> {
        match shape.node_count() == Some(cells.len()) {
            true => Ok(Self { shape, cells }),
            false => Err(ShapeError::WrongCount { shape, found: cells.len() }),
        }
    }

    /// The caller sees to it that the cells fill the shape.
    pub(crate) fn from_parts(shape: Shape, cells: Vec<T>) -> Self {
        Self { shape, cells }
    }

    /// The size, which is also the [`Space`] of the positions.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell at `pos`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(self.shape.index_of(&pos)?)
    }

    /// The cell at `pos`, to be changed, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.cells.get_mut(self.shape.index_of(&pos)?)
    }

    /// Where a move leads, or `None` if that is off the grid. [`Shape`] has other kinds of step.
    #[inline]
    pub fn step(&self, pos: Pos, by: impl Into<Offset>) -> Option<Pos> {
        self.shape.step(pos, by)
    }

    /// The positions on the grid that share a side with `pos`.
    #[inline]
    pub fn adjacent(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + use<T> {
        let shape = self.shape;
        let is_inner = |at: u32, len: u32| at.wrapping_sub(1) < len.saturating_sub(2);
        let is_inner = is_inner(pos.row, shape.rows) & is_inner(pos.col, shape.cols);
        // No turn of this loop is skipped, so the compiler can unroll the caller's.
        Dir::ALL.into_iter().map_while(move |dir| {
            if is_inner {
                Some(pos.after(dir.into()))
            } else {
                nth_adjacent(shape, pos, dir as usize)
            }
        })
    }

    /// All cells, row by row.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        let cols = self.shape.cols as usize;
        (0..self.shape.rows as usize).map(move |row| &self.cells[row * cols..][..cols])
    }

    /// Each cell with its position, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> + Clone {
        self.shape.by_rows().zip(&self.cells)
    }

    /// The first position that holds `value`.
    pub fn find(&self, value: &T) -> Option<Pos>
    where
        T: PartialEq,
    {
        self.find_where(|cell| cell == value).next()
    }

    /// The positions whose cells pass `test`, row by row.
    pub fn find_where(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = Pos> {
        self.iter().filter(move |(_, cell)| test(cell)).map(|(pos, _)| pos)
    }

    /// A grid of the same shape, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { shape: self.shape, cells: self.cells.iter().map(convert).collect() }
    }
}

/// Panics outside the grid, as a slice does. Positions from [`Grid::step`] are always inside.
impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        let Some(cell) = self.get(pos) else { outside(pos, self.shape) };
        cell
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let shape = self.shape;
        let Some(cell) = self.get_mut(pos) else { outside(pos, shape) };
        cell
    }
}

#[cold]
fn nth_adjacent(shape: Shape, pos: Pos, nth: usize) -> Option<Pos> {
    Dir::ALL.map(|dir| shape.step(pos, dir)).into_iter().flatten().nth(nth)
}

#[cold]
#[track_caller]
fn outside(pos: Pos, shape: Shape) -> ! {
    panic!("{pos} is outside the {shape} grid")
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        let is_wide = |cell: &T| {
            text.clear();
            fmt::write(&mut text, format_args!("{cell}")).is_err() || text.chars().count() != 1
        };
        let gap = if self.cells.iter().any(is_wide) { " " } else { "" };
        write!(f, "{}", self.rows().map(|row| row.iter().format(gap).to_string()).format("\n"))
    }
}

/// Why some rows or cells do not make a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A row is not as long as those before it.
    Ragged {
        /// The row, counted from 0.
        row: u32,
        /// Its length.
        found: u32,
        /// The length of the rows before it.
        expected: u32,
    },
    /// A side is longer than `u32::MAX`.
    TooLarge,
    /// The cells do not fill the shape, or more than fill it.
    WrongCount {
        /// The shape.
        shape: Shape,
        /// The number of cells.
        found: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ragged { row, found, expected } => {
                write!(f, "row {row} has {found} cells, but the rows before it have {expected}")
            }
            Self::WrongCount { shape, found } => {
                let expected = u64::from(shape.rows) * u64::from(shape.cols);
                write!(f, "a {shape} grid has {expected} cells, but {found} were given")
            }
            Self::TooLarge => write!(f, "a side of the grid is longer than {}", u32::MAX),
        }
    }
}

impl core::error::Error for ShapeError {}
