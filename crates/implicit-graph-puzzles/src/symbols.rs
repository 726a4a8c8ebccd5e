//! Mazes that are written in other symbols.

use implicit_graph::grid::{FromCell, ReadError, Reader, Reading, Source};

use crate::maze::Tile;
use crate::wall_cells::Value;

/// The symbols of a maze's walls and ends, where they are not those of [`Tile`].
///
/// Each symbol is one character, and letter case matters. A symbol that is named twice is a wall
/// before it is a start, and a start before it is a goal.
///
/// ```
/// use implicit_graph::grid::{Reader, Source};
/// use implicit_graph_puzzles::Puzzle;
/// use implicit_graph_puzzles::maze::{Maze, Symbols};
///
/// let symbols = Symbols::new().walls("X").start("@");
/// let grid = symbols.read(&Reader::new(), Source::Bytes(b"@XE\n-~-"))?.grid;
/// assert_eq!(Maze::new(grid, None, None)?.cost()?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Symbols {
    walls: Option<String>,
    wall_cells: Vec<Value>,
    start: Option<String>,
    goal: Option<String>,
}

impl Symbols {
    /// The symbols of [`Tile`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each of `symbols` a wall, and every other cell floor, apart from the ends.
    pub fn walls(self, symbols: &str) -> Self {
        Self { walls: Some(symbols.into()), ..self }
    }

    /// Makes a wall of each cell whose whole value is `value`, such as `255` or `nan`. Numbers match
    /// by value. Every other symbol and number is then floor, apart from the ends. It adds to the
    /// walls that are named already.
    pub fn wall_cell(mut self, value: &str) -> Self {
        self.wall_cells.push(Value::new(value));
        self
    }

    /// Makes each of `symbols` mark the start, in place of `S` and `A`.
    pub fn start(self, symbols: &str) -> Self {
        Self { start: Some(symbols.into()), ..self }
    }

    /// Makes each of `symbols` mark the goal, in place of `E`, `G` and `B`.
    pub fn goal(self, symbols: &str) -> Self {
        Self { goal: Some(symbols.into()), ..self }
    }

    /// Reads a maze that is written in these symbols.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read(&self, reader: &Reader, source: Source<'_>) -> Result<Reading<Tile>, ReadError> {
        if self.names_walls() {
            let expected = "one symbol, or a number that is not made of the named symbols";
            let floor = |text: &str| self.is_other_floor(text).then_some(Tile::Floor);
            return reader.read_with_fallback(source, expected, |text| self.tile(text), floor);
        }
        let or = |symbols: &Option<String>, usual: &str| symbols.clone().unwrap_or(usual.into());
        let (start, goal) = (or(&self.start, "S or A"), or(&self.goal, "E, G or B"));
        let expected = format!(
            "a wall (# or 1), floor (., 0 or a space), a start ({start}) or a goal ({goal})"
        );
        reader.read_with(source, &expected, |text| self.tile(text))
    }

    fn names_walls(&self) -> bool {
        self.walls.is_some() || !self.wall_cells.is_empty()
    }

    fn named(&self, symbol: char) -> Option<Tile> {
        let kinds =
            [(&self.walls, Tile::Wall), (&self.start, Tile::Start), (&self.goal, Tile::Goal)];
        let names = |symbols: &Option<String>| symbols.as_ref().is_some_and(|s| s.contains(symbol));
        kinds.into_iter().find(|(symbols, _)| names(symbols)).map(|(_, tile)| tile)
    }

    /// The tile of a cell that is named, or is one of the usual ones.
    fn tile(&self, text: &str) -> Option<Tile> {
        let is_wall = |text: &str| self.wall_cells.iter().any(|wall| *wall == Value::new(text));
        let symbol = symbol_in(text);
        if is_wall(text) || symbol.is_some_and(|symbol| is_wall(symbol.encode_utf8(&mut [0; 4]))) {
            return Some(Tile::Wall);
        }
        self.named(symbol?).or_else(|| match Tile::from_cell(text)? {
            Tile::Start if self.start.is_none() => Some(Tile::Start),
            Tile::Goal if self.goal.is_none() => Some(Tile::Goal),
            _ if self.names_walls() => Some(Tile::Floor),
            usual => Some(usual).filter(|tile| matches!(tile, Tile::Wall | Tile::Floor)),
        })
    }

    fn is_other_floor(&self, text: &str) -> bool {
        if let Some(symbol) = symbol_in(text) {
            return symbol != '\t';
        }
        let is_number = match self.wall_cells[..] {
            [] => i64::from_cell(text).is_some(),
            _ => f64::from_cell(text).is_some_and(f64::is_finite),
        };
        // With the walls `-1`, to make floor of the cell `-1` would be wrong.
        is_number && !text.chars().all(|symbol| self.named(symbol).is_some())
    }
}

/// The one symbol that a cell is. `1.0` and `true` are the symbol `1`, but `01` is two symbols.
fn symbol_in(text: &str) -> Option<char> {
    text.parse().ok().or_else(|| {
        let digit = u8::from_cell(text).filter(|_| !text.bytes().all(|b| b.is_ascii_digit()));
        char::from_digit(digit.or(bool::from_cell(text).map(u8::from))?.into(), 10)
    })
}
