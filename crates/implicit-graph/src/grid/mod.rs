//! Grids for puzzles: positions and directions, [graphs](Grid::graph) given by a rule, a [`Reader`]
//! for the forms that grids come in, and [`Picture`]s of routes.
//!
//! A position is a row and then a column, counted from 0 at the top left.
//!
//! ```
//! use implicit_graph::prelude::*;
//!
//! let grid: Grid<u8> = "[[1, 2, 3], [4, 5, 6]]".parse()?;
//! let below = grid.step(Pos::new(0, 2), Dir::Down).ok_or("off the grid")?;
//! assert_eq!(grid[below], 6);
//! assert_eq!(grid.step(below, Dir::Down), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod dir;
mod pos;
mod shape;

pub use crate::draw::Picture;
pub use crate::read::{
    FromCell, Layout, Note, NoteKind, ReadError, ReadErrorKind, Reader, Reading, Source,
};
pub use crate::rule::graph::GridGraph;
pub use crate::rule::state_graph::StateGraph;
pub use cells::{Grid, ShapeError};
pub use dir::{Dir, Dir8, Offset};
pub use pos::Pos;
pub use shape::Shape;
