//! From the text of one cell to its value.

use super::Layout;
use super::number::{may_be_thousands, whole_number};
use crate::grid::Dir;

/// A type that the cells of a grid can be read as: `char`, `bool`, a number, [`Dir`], or your own.
///
/// ```
/// use implicit_graph::grid::{FromCell, Grid};
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Tile {
///     Ice,
///     Rock,
/// }
///
/// impl FromCell for Tile {
///     const EXPECTED: &str = "a tile (~ or O)";
///
///     fn from_cell(text: &str) -> Option<Self> {
///         match text {
///             "~" => Some(Tile::Ice),
///             "O" => Some(Tile::Rock),
///             _ => None,
///         }
///     }
/// }
///
/// let error = "~O\nx~".parse::<Grid<Tile>>().unwrap_err();
/// assert_eq!(error.without_advice(), r#"line 2, column 1: "x" is not a tile (~ or O)"#);
/// ```
pub trait FromCell: Clone {
    /// Completes the message `"x" is not ...`, and so should list the valid spellings.
    const EXPECTED: &'static str;

    /// The layout to use if the reader is not given one.
    const LAYOUT: Layout = Layout::Auto;

    /// What a raster's cell is if it has no data: a wall, or infinity. With `None` such a cell is
    /// refused, unless [`Reader::empty_cell`](super::Reader::empty_cell) gives it a value.
    const NO_DATA: Option<Self> = None;

    /// The value that `text` spells, if any. Quotes and padding have been taken off.
    fn from_cell(text: &str) -> Option<Self>;

    /// True for a maze's floor, if a space spells it. [`Layout::Auto`] then takes spaces as cells in
    /// a text where they cannot be separators. Such a type should also say what [is a wall](Self::is_wall).
    fn is_blank(&self) -> bool {
        false
    }

    /// True for a maze's wall. Blank space that a wall shuts out is a margin, and not floor.
    fn is_wall(&self) -> bool {
        false
    }
}

impl FromCell for char {
    const EXPECTED: &'static str = "one character";
    const LAYOUT: Layout = Layout::Verbatim;

    fn from_cell(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl FromCell for bool {
    const EXPECTED: &'static str = "one of 0 1, false true, . #";
    const NO_DATA: Option<Self> = Some(true);

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            "0" | "." => Some(false),
            "1" | "#" => Some(true),
            _ if text.eq_ignore_ascii_case("false") => Some(false),
            _ if text.eq_ignore_ascii_case("true") => Some(true),
            _ => whole_number(text).filter(|n| (0..=1).contains(n)).map(|n| n == 1),
        }
    }
}

impl FromCell for Dir {
    const EXPECTED: &'static str = "a direction (^ > v <, ↑ → ↓ ←, or U R D L)";

    fn from_cell(text: &str) -> Option<Self> {
        const SPELLINGS: [&str; 16] = [
            "^", ">", "v", "<", "↑", "→", "↓", "←", "u", "r", "d", "l", "up", "right", "down",
            "left",
        ];
        SPELLINGS.iter().position(|s| s.eq_ignore_ascii_case(text)).map(|at| Self::ALL[at % 4])
    }
}

macro_rules! integer_cells {
    ($($int:ty),*) => {$(
        impl FromCell for $int {
            const EXPECTED: &'static str = concat!("a whole number that fits ", stringify!($int));

            #[inline]
            fn from_cell(text: &str) -> Option<Self> {
                text.parse().ok().or_else(|| {
                    let value = Self::try_from(whole_number(text)?).ok()?;
                    // `1.000` is in doubt wherever a thousand would fit too.
                    let thousands = (value as i128).checked_mul(1000).map(Self::try_from);
                    (!may_be_thousands(text) || !matches!(thousands, Some(Ok(_)))).then_some(value)
                })
            }
        }
    )*};
}
integer_cells!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_cells {
    ($($float:ty),*) => {$(
        impl FromCell for $float {
            const EXPECTED: &'static str = "a number";
            const NO_DATA: Option<Self> = Some(Self::INFINITY);

            fn from_cell(text: &str) -> Option<Self> {
                // Too large a number parses as infinity, which would mean "no edge".
                let is_spelt_out = !text.contains(|c: char| c.is_ascii_digit());
                let number = text.parse().or_else(|_| text.replacen(',', ".", 1).parse());
                number.ok().filter(|n: &Self| n.is_finite() || n.is_infinite() && is_spelt_out)
            }
        }
    )*};
}
float_cells!(f32, f64);
