//! A map: its terrain, its edits, and its graph.

use std::fmt;

use implicit_graph::grid::Reader;
use implicit_graph::prelude::*;

use super::moves::{moves_from, shifted};
use super::preparation::Preparation;
use super::stops::Stops;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Open, and joined only to ground.
    Ground,
    /// Open, and joined only to water.
    Water,
    /// A wall.
    Blocked,
}

/// Why a map could not be made or edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The map would have no cells, or would be past the limits of [`Reader`].
    #[error(
        "a map cannot be {shape}: it has 1 to {} cells, and at most {} on a side",
        Reader::MAX_CELLS,
        Reader::MAX_SIDE
    )]
    BadSize {
        /// The size that was asked for.
        shape: Shape,
    },
    /// The cell is not on the map.
    #[error("{pos} is outside the {shape} map")]
    Outside {
        /// The cell.
        pos: Pos,
        /// The size of the map.
        shape: Shape,
    },
}

/// A grid that is walked eight ways. A move needs all cells of its bounding box on the same open
/// terrain, so no diagonal cuts a corner.
///
/// A [`Searcher`](super::Searcher) answers queries on it, and so does any [`Search`], since it is
/// an [`ImplicitGraph`]. `str::parse` and [`Map::open`] read a `.map` file, and `Display` writes
/// one. Two maps are equal if their terrain is.
#[derive(Clone)]
pub struct Map {
    pub(super) terrain: Grid<Terrain>,
    /// A bit for each `Dir8` that can be taken.
    pub(super) moves: Grid<u8>,
    pub(super) stops: Stops,
    /// Every edit drops this, so it always describes the terrain as it is.
    pub(super) preparation: Option<Preparation>,
}

impl Map {
    /// Makes a map whose ground is the cells that pass `is_open`. The rest are blocked.
    ///
    /// # Errors
    /// If the grid is empty or too large.
    pub fn from_grid<T>(
        grid: &Grid<T>,
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Result<Self, MapError> {
        let terrain = |pos| if is_open(&grid[pos]) { Terrain::Ground } else { Terrain::Blocked };
        Self::from_fn(grid.shape(), terrain)
    }

    /// Makes a map by calling `terrain` for each cell, row by row.
    ///
    /// # Errors
    /// If the shape is empty or too large.
    pub fn from_fn(shape: Shape, terrain: impl FnMut(Pos) -> Terrain) -> Result<Self, MapError> {
        check_size(shape)?;
        let terrain = Grid::from_fn(shape, terrain);
        let moves = Grid::from_fn(shape, |pos| moves_from(&terrain, pos));
        Ok(Self { stops: Stops::new(&moves), moves, terrain, preparation: None })
    }

    /// The size of the map.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.terrain.shape()
    }

    /// What the cell is made of, or `None` off the map.
    #[inline]
    pub fn terrain(&self, pos: Pos) -> Option<Terrain> {
        self.terrain.get(pos).copied()
    }

    /// Opens or closes a cell, in constant time. A change also frees any
    /// [preparation](Self::prepare), so that no query can use a stale one.
    ///
    /// # Errors
    /// If the cell is off the map.
    pub fn set_terrain(&mut self, pos: Pos, terrain: Terrain) -> Result<(), MapError> {
        let shape = self.shape();
        let cell = self.terrain.get_mut(pos).ok_or(MapError::Outside { pos, shape })?;
        if std::mem::replace(cell, terrain) == terrain {
            return Ok(());
        }
        self.preparation = None;
        for near in Dir8::ALL.into_iter().filter_map(|dir| shape.step(pos, dir)).chain([pos]) {
            self.moves[near] = moves_from(&self.terrain, near);
            self.stops.refresh(near, self.moves[near]);
        }
        Ok(())
    }

    /// Works out a jump table, landmarks and component labels, which make every later query
    /// faster, until the next edit. It takes time in proportion to the cells, and 28 bytes for each.
    pub fn prepare(&mut self) {
        if self.preparation.is_none() {
            self.preparation = Some(Preparation::new(&self.moves));
        }
    }

    /// True if the map has been [prepared](Self::prepare), and has not changed since.
    pub fn is_prepared(&self) -> bool {
        self.preparation.is_some()
    }

    /// A cell's number, which counts row by row.
    #[inline(always)]
    pub(super) fn cell(&self, pos: Pos) -> usize {
        (pos.row * self.moves.shape().cols + pos.col) as usize
    }
}

pub(super) fn check_size(shape: Shape) -> Result<Shape, MapError> {
    let cells = u64::from(shape.rows) * u64::from(shape.cols);
    let is_small = shape.rows.max(shape.cols) <= Reader::MAX_SIDE;
    let fits = is_small && (1..=Reader::MAX_CELLS as u64).contains(&cells);
    fits.then_some(shape).ok_or(MapError::BadSize { shape })
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("terrain", &self.terrain)
            .field("is_prepared", &self.is_prepared())
            .finish_non_exhaustive()
    }
}

impl ImplicitGraph for Map {
    type Node = Pos;
    type Weight = Octile;

    #[inline]
    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, Octile)) {
        let moves = self.moves[pos];
        for dir in Dir8::ALL {
            if moves >> dir as u8 & 1 == 1 {
                let weight = if dir.is_diagonal() { Octile::DIAGONAL } else { Octile::STRAIGHT };
                emit(shifted(pos, dir.into(), 1), weight);
            }
        }
    }

    #[inline]
    fn space(&self) -> impl Space<Pos> {
        self.moves.shape()
    }
}

impl Reversible for Map {
    #[inline]
    fn incoming(&self, pos: &Pos, emit: impl FnMut(Pos, Octile)) {
        self.neighbors(pos, emit);
    }
}
