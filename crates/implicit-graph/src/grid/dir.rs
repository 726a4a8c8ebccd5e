//! Directions and offsets.

use core::fmt::{self, Write};
use core::ops::Add;

/// A move by some rows and columns. Down and right are positive.
///
/// It also serves as a position on a plane with no edges, counted from wherever the search starts.
/// If that plane is tiled with a grid, [`Shape::step_wrapping`](super::Shape::step_wrapping) finds
/// the cell.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let tile: Grid<char> = "ab\ncd".parse()?;
/// let far_away = Offset::new(-100, 40) + Dir::Up;
/// assert_eq!(tile[tile.shape().step_wrapping(Pos::ORIGIN, far_away)], 'c');
/// assert_eq!(far_away.manhattan(Offset::ZERO), 141);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Rows down.
    pub rows: i32,
    /// Columns to the right.
    pub cols: i32,
}

impl Offset {
    /// No move at all.
    pub const ZERO: Self = Self::new(0, 0);

    /// The eight moves of a chess knight, clockwise. The first four go rightward.
    pub const KNIGHT: [Self; 8] = [
        Self::new(-2, 1),
        Self::new(-1, 2),
        Self::new(1, 2),
        Self::new(2, 1),
        Self::new(2, -1),
        Self::new(1, -2),
        Self::new(-1, -2),
        Self::new(-2, -1),
    ];

    /// The six moves on a board of hexagons, clockwise from the one up and to the right.
    ///
    /// The coordinates are axial: each row lies half a cell further right than the one above it.
    pub const HEX: [Self; 6] = [
        Self::new(-1, 1),
        Self::new(0, 1),
        Self::new(1, 0),
        Self::new(1, -1),
        Self::new(0, -1),
        Self::new(-1, 0),
    ];

    /// The move by `rows` down and `cols` to the right.
    #[inline]
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols }
    }

    /// The fewest four-way steps to `other` on an open plane. It stops at `u32::MAX`.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.rows.abs_diff(other.rows).saturating_add(self.cols.abs_diff(other.cols))
    }

    /// The fewest [`HEX`](Self::HEX) moves to `other` on an open plane. It stops at `u32::MAX`.
    #[inline]
    pub fn hex_distance(self, other: Self) -> u32 {
        // One move can change both coordinates, but only in opposite directions.
        if (self.rows < other.rows) == (self.cols < other.cols) {
            self.manhattan(other)
        } else {
            self.rows.abs_diff(other.rows).max(self.cols.abs_diff(other.cols))
        }
    }
}

/// Adds an `Offset`, a [`Dir`] or a [`Dir8`]. Panics if a coordinate leaves the range of `i32`, in
/// release builds too.
impl<T: Into<Offset>> Add<T> for Offset {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, by: T) -> Self {
        let by = by.into();
        let sum = self.rows.checked_add(by.rows).zip(self.cols.checked_add(by.cols));
        let (rows, cols) = sum.expect("an offset has left the range of i32");
        Self { rows, cols }
    }
}

/// One of the four sides of a cell. It is displayed as one of `^>v<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Toward row 0.
    Up,
    /// Toward higher columns.
    Right,
    /// Toward higher rows.
    Down,
    /// Toward column 0.
    Left,
}

impl Dir {
    /// The four directions, clockwise from up. This is also their [`Space`](crate::Space).
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction of one of `^>v<`, `↑→↓←` or `URDL`. Letters may be in either case. Points of
    /// the compass are left out, since `S` and `E` so often mark a maze's ends.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// assert_eq!(['v', 'L', 'S'].map(Dir::from_char), [Some(Dir::Down), Some(Dir::Left), None]);
    /// ```
    #[inline]
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '^' | '↑' | 'U' => Some(Self::Up),
            '>' | '→' | 'R' => Some(Self::Right),
            'V' | '↓' | 'D' => Some(Self::Down),
            '<' | '←' | 'L' => Some(Self::Left),
            _ => None,
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A quarter turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.reverse().turn_right()
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn reverse(self) -> Self {
        self.turn_right().turn_right()
    }
}

impl From<Dir> for Offset {
    #[inline]
    fn from(dir: Dir) -> Self {
        // A `match` can become an indirect jump, where a table needs no branch.
        const ROWS: [i32; 4] = [-1, 0, 1, 0];
        const COLS: [i32; 4] = [0, 1, 0, -1];
        Self::new(ROWS[dir as usize], COLS[dir as usize])
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(['^', '>', 'v', '<'][*self as usize])
    }
}

/// One of the four sides or four corners of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir8 {
    /// Toward row 0.
    Up,
    /// Between up and right.
    UpRight,
    /// Toward higher columns.
    Right,
    /// Between down and right.
    DownRight,
    /// Toward higher rows.
    Down,
    /// Between down and left.
    DownLeft,
    /// Toward column 0.
    Left,
    /// Between up and left.
    UpLeft,
}

impl Dir8 {
    /// The eight directions, clockwise from up. This is also their [`Space`](crate::Space).
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// The four directions toward a corner, clockwise from up and to the right.
    pub const DIAGONALS: [Self; 4] = [Self::UpRight, Self::DownRight, Self::DownLeft, Self::UpLeft];

    /// An eighth of a turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 8]
    }

    /// An eighth of a turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 7) % 8]
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn reverse(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// True toward a corner.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}

impl From<Dir> for Dir8 {
    #[inline]
    fn from(dir: Dir) -> Self {
        Self::ALL[dir as usize * 2]
    }
}

impl From<Dir8> for Offset {
    #[inline]
    fn from(dir: Dir8) -> Self {
        const ROWS: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        const COLS: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Self::new(ROWS[dir as usize], COLS[dir as usize])
    }
}
