//! The arrow grid's cost alone, 64 cells at a time.
//!
//! The grid is cut into 8×8 tiles, and a set of a tile's cells is one word, with bit `8·row + col`.
//! The cells of one cost are found by flooding along the arrows, tile by tile, from a work list.
//! Their unvisited neighbours then seed the flood for the next cost.

use std::mem;

use implicit_graph::prelude::*;

use super::{Arrow, Arrows};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// A grid laid out as bitboards for finding the cost of [`Arrows`]. It gives no route.
///
/// It takes about one byte for each cell while it runs, and O(cells) time.
///
/// ```
/// use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
///
/// let arrows = Arrows::new(">>>>\n<<<<\n>>>>\n<<<<".parse()?)?;
/// assert_eq!(ArrowsKernel::new(&arrows).cost(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ArrowsKernel {
    /// Row by row, with a border of empty tiles so that no step needs a test for the edge.
    tiles: Vec<Tile>,
    stride: usize,
    goal: (usize, u64),
}

#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// The cells that point left or right.
    sideways: u64,
    /// The cells that point down or left.
    down_or_left: u64,
    /// The cells that are on the grid.
    cells: u64,
}

/// The tiles that have cells to flood from, and those cells.
struct WorkList {
    seeds: Vec<u64>,
    tiles: Vec<u32>,
    len: usize,
}

impl WorkList {
    fn new(tile_count: usize) -> Self {
        Self { seeds: vec![0; tile_count], tiles: vec![0; tile_count + 1], len: 0 }
    }

    /// Whether a tile gets seeds is a coin toss, so this has no branch to mispredict.
    #[inline(always)]
    fn add(&mut self, tile: usize, seeds: u64) {
        let old = self.seeds[tile];
        self.seeds[tile] = old | seeds;
        self.tiles[self.len] = tile as u32;
        self.len += usize::from((old == 0) & (seeds != 0));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.len = self.len.checked_sub(1)?;
        let tile = self.tiles[self.len] as usize;
        Some((tile, mem::take(&mut self.seeds[tile])))
    }
}

impl ArrowsKernel {
    /// Lays out the grid.
    pub fn new(arrows: &Arrows) -> Self {
        let Shape { rows, cols } = arrows.grid.shape();
        let (rows, cols) = (rows as usize, cols as usize);
        let stride = cols.div_ceil(8) + 1;
        let tile_of = |row: usize, col: usize| (row / 8 + 1) * stride + col / 8;
        let mut tiles = vec![Tile::default(); (rows.div_ceil(8) + 2) * stride];
        for (row, cells) in arrows.grid.rows().enumerate() {
            let (whole, rest) = cells.as_chunks::<8>();
            let mut last = [Arrow(Dir::Up); 8];
            last[..rest.len()].copy_from_slice(rest);
            let tiles = &mut tiles[tile_of(row, 0)..][..=whole.len()];
            for (tile, &eight) in tiles.iter_mut().zip(whole) {
                tile.set_row(row % 8, eight, 8);
            }
            tiles[whole.len()].set_row(row % 8, last, rest.len());
        }
        let goal = (tile_of(rows - 1, cols - 1), 1 << ((rows - 1) % 8 * 8 + (cols - 1) % 8));
        Self { tiles, stride, goal }
    }

    /// The fewest arrows to turn. There is always a route.
    pub fn cost(&self) -> u32 {
        let mut unvisited: Vec<u64> = self.tiles.iter().map(|tile| tile.cells).collect();
        let (mut current, mut next) =
            (WorkList::new(unvisited.len()), WorkList::new(unvisited.len()));
        current.add(self.stride, 1);
        let mut cost = 0;
        loop {
            while let Some((at, seeds)) = current.pop() {
                let [up, right, down, left] = self.tiles[at].pointing();
                let (mut wave, mut open) = (seeds & unvisited[at], unvisited[at]);
                while wave != 0 {
                    open ^= wave;
                    wave = step_inside([wave & up, wave & right, wave & down, wave & left]) & open;
                }
                let flooded = mem::replace(&mut unvisited[at], open) ^ open;

                next.add(at, step_inside([flooded; 4]) & open);
                let followed =
                    step_outside([flooded & up, flooded & right, flooded & down, flooded & left]);
                let touched = step_outside([flooded; 4]);
                for (side, tile) in
                    [at - self.stride, at + 1, at + self.stride, at - 1].into_iter().enumerate()
                {
                    current.add(tile, followed[side] & unvisited[tile]);
                    next.add(tile, touched[side] & !followed[side] & unvisited[tile]);
                }
            }
            if unvisited[self.goal.0] & self.goal.1 == 0 {
                return cost;
            }
            mem::swap(&mut current, &mut next);
            cost += 1;
        }
    }
}

impl Tile {
    #[inline(always)]
    fn set_row(&mut self, row: usize, arrows: [Arrow; 8], len: usize) {
        // The product gathers the lowest bit of each byte into the top byte.
        let gather = |bytes: u64| (bytes & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        // Up, right, down and left are 0 to 3, so their two bits are the two planes.
        let bytes = u64::from_le_bytes(arrows.map(|Arrow(dir)| dir as u8));
        self.sideways |= gather(bytes) << (8 * row);
        self.down_or_left |= gather(bytes >> 1) << (8 * row);
        self.cells |= ((1 << len) - 1) << (8 * row);
    }

    /// The cells that point up, right, down and left.
    #[inline(always)]
    fn pointing(self) -> [u64; 4] {
        let (across, back) = (self.sideways, self.down_or_left);
        [!across & !back, across & !back, !across & back, across & back]
    }
}

/// Where cells that go up, right, down and left arrive within their tile.
#[inline(always)]
fn step_inside([up, right, down, left]: [u64; 4]) -> u64 {
    up >> 8 | (right & !RIGHT_COLUMN) << 1 | down << 8 | (left & !LEFT_COLUMN) >> 1
}

/// Where they arrive in the tiles above, to the right, below and to the left.
#[inline(always)]
fn step_outside([up, right, down, left]: [u64; 4]) -> [u64; 4] {
    [up << 56, (right & RIGHT_COLUMN) >> 7, down >> 56, (left & LEFT_COLUMN) << 7]
}
