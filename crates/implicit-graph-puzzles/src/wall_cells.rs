//! Walls that are named by a cell's whole value, such as a tile's id or a mark for no data.

use implicit_graph::grid::{FromCell, ReadError, Reader, Reading, Source};

use crate::decimal::Decimal;

/// What a cell's text stands for, however it is spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Exact(Decimal),
    /// The bits of a number that is past the range of `Decimal`, such as `-3.4e38`.
    Float(u64),
    /// A symbol, or a word in lower case.
    Text(String),
}

impl Value {
    pub(crate) fn new(text: &str) -> Self {
        let float = || f64::from_cell(text).map(|number| Self::Float(number.to_bits()));
        let word = || if text.chars().count() > 1 { text.to_lowercase() } else { text.into() };
        let number = Decimal::from_cell(text).map(Self::Exact).or_else(float);
        number.unwrap_or_else(|| Self::Text(word()))
    }
}

/// Reads a grid of weights in which each cell that equals one of `walls` cannot be entered.
///
/// Numbers match by value, so `-9999` matches `-9999.0`. A word such as `nan` matches in either
/// letter case, and a single letter only in its own.
///
/// ```
/// use implicit_graph::grid::{Reader, Source};
/// use implicit_graph_puzzles::weights::read_with_walls;
///
/// let raster = Source::Bytes(b"1 NaN\n-9999.0 4");
/// let grid = read_with_walls(&Reader::new(), raster, &["-9999", "nan"])?.grid;
/// assert_eq!(grid, "1 inf\ninf 4".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`Reader::read`].
pub fn read_with_walls(
    reader: &Reader,
    source: Source<'_>,
    walls: &[&str],
) -> Result<Reading<Decimal>, ReadError> {
    if walls.is_empty() {
        return reader.read(source);
    }
    let walls: Vec<_> = walls.iter().map(|wall| Value::new(wall)).collect();
    reader.read_with(source, Decimal::EXPECTED, |text| match Value::new(text) {
        value if walls.contains(&value) => Some(Decimal::INFINITY),
        Value::Exact(number) => Some(number),
        _ => None,
    })
}
