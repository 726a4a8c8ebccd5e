//! Pictures of a grid with a route on it.

mod svg;
mod text;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashSet;
use itertools::Itertools;

use crate::grid::{Dir8, Grid, Offset, Pos, Shape};
use crate::model::Weight;

/// A grid with a route or a set of cells drawn over it. `Display` gives text, and
/// [`to_svg`](Self::to_svg) an image. A cell that reads `#` is drawn as a wall.
///
/// Both forms are bounded: text shows at most 200 rows and 200 columns and says so, and the image
/// of a large grid is scaled down.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let maze: Grid<char> = "..#\n#..".parse()?;
/// let route = [(0, 0), (0, 1), (1, 1), (1, 2)].map(|(row, col)| Pos::new(row, col));
/// assert_eq!(Picture::new(&maze).route(route).to_string(), "→↓#\n#→◎");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct Picture<'a> {
    shape: Shape,
    label: Box<dyn Fn(Pos) -> String + 'a>,
    shade: Box<dyn Fn(Pos) -> Option<f64> + 'a>,
    route: Vec<Pos>,
    marks: HashSet<Pos>,
    is_numbered: bool,
    is_colored: bool,
}

impl<'a> Picture<'a> {
    /// A picture of `grid`.
    pub fn new<T: fmt::Display>(grid: &'a Grid<T>) -> Self {
        Self::from_fn(grid.shape(), |pos| &grid[pos])
    }

    /// A picture whose cells read as `label` says.
    pub fn from_fn<L: fmt::Display>(shape: Shape, label: impl Fn(Pos) -> L + 'a) -> Self {
        Self {
            shape,
            label: Box::new(move |pos| label(pos).to_string()),
            shade: Box::new(|_| None),
            route: Vec::new(),
            marks: HashSet::new(),
            is_numbered: false,
            is_colored: false,
        }
    }

    /// Draws a route with arrows, or numbers its stops if it jumps as a knight does. A position
    /// that repeats, for a turn or a wait, counts once, and those off the grid are left out.
    pub fn route(mut self, route: impl IntoIterator<Item = Pos>) -> Self {
        self.route = route.into_iter().filter(|&pos| self.shape.contains(pos)).dedup().collect();
        self
    }

    /// Numbers the route's stops instead of drawing arrows, which suits a route that wraps around
    /// or crosses itself.
    pub fn numbered(mut self) -> Self {
        self.is_numbered = true;
        self
    }

    /// Highlights cells. Text shows them as `*`, or as a double arrow where they are on the route.
    pub fn mark(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.marks.extend(cells);
        self
    }

    /// Shades each cell of the image by its cost, from pale for the least to dark for the greatest.
    /// It needs weights that can be [approximated](Weight::approximate).
    pub fn shade<W: Weight>(mut self, cost: impl Fn(Pos) -> Option<W> + 'a) -> Self {
        self.shade = Box::new(move |pos| cost(pos)?.approximate().filter(|cost| cost.is_finite()));
        self
    }

    /// Colours the text if standard output is a terminal, `TERM` is not `dumb`, and `NO_COLOR` is
    /// unset or empty.
    #[cfg(feature = "std")]
    pub fn color_for_stdout(mut self) -> Self {
        use std::io::IsTerminal;
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|value| value == "dumb");
        self.is_colored = std::io::stdout().is_terminal() && !is_refused;
        self
    }

    /// The picture as an SVG document.
    #[must_use]
    pub fn to_svg(&self) -> String {
        svg::Svg::new(self).to_string()
    }

    /// A cell's text, cut short, and with nothing in it that a terminal or XML would act on.
    fn label(&self, pos: Pos) -> String {
        const LONGEST: usize = 24;
        let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        let label = (self.label)(pos);
        let mut safe =
            label.chars().map(|c| if is_unsafe(c) { char::REPLACEMENT_CHARACTER } else { c });
        let shown: String = safe.by_ref().take(LONGEST).collect();
        if safe.next().is_some() { shown + "…" } else { shown }
    }

    fn shows_numbers(&self) -> bool {
        let is_jump = |(&from, &to)| heading(from, to).is_none();
        self.is_numbered || self.route.iter().tuple_windows().any(is_jump)
    }
}

/// The direction from one cell to another on the same row, column or diagonal.
fn heading(from: Pos, to: Pos) -> Option<Dir8> {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let unit = Offset::new(to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
    let is_straight = rows == 0 || cols == 0 || rows == cols;
    Dir8::ALL.into_iter().find(|&dir| is_straight && Offset::from(dir) == unit)
}
