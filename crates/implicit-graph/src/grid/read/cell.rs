//! From the text of one cell to its value.

use super::Layout;
use crate::grid::Dir;

/// A type that the cells of a grid can be read as.
///
/// | Type | Spellings |
/// |---|---|
/// | `char` | any one character |
/// | `bool` | `0`/`1`, `false`/`true`, `.`/`#` |
/// | integers | `7`, `-7`, and `7.0` or `7e+00` as spreadsheets write it |
/// | `f32`, `f64` | any number, and `inf` |
/// | [`Dir`] | `^>v<`, `↑→↓←`, `URDL`, or the word |
///
/// Letter case does not matter, except to `char`.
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
/// assert_eq!(error.to_string(), r#"line 2, column 1: "x" is not a tile (~ or O)"#);
/// ```
pub trait FromCell: Clone {
    /// Completes the message `"x" is not ...`, and so should list the valid spellings.
    const EXPECTED: &'static str;

    /// The layout to use if the reader is not given one.
    const LAYOUT: Layout = Layout::Auto;

    /// The value that `text` spells, if any. Quotes and padding have been taken off.
    fn from_cell(text: &str) -> Option<Self>;

    /// True for the value that a space spells, such as a maze's floor. [`Layout::Auto`] then takes
    /// spaces as cells in a text that does not work with them as separators.
    fn is_blank(&self) -> bool {
        false
    }
}

pub(super) fn space_is_blank<T: FromCell>() -> bool {
    T::from_cell(" ").is_some_and(|cell| cell.is_blank())
}

pub(super) fn is_cell<T: FromCell>(text: &str) -> bool {
    T::from_cell(text).is_some()
}

/// The characters of `text`, each as a part of it.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}

/// True for one cell, or for a run of cells of one character each.
pub(super) fn is_cells<T: FromCell>(text: &str) -> bool {
    is_cell::<T>(text) || !text.is_empty() && characters(text).all(is_cell::<T>)
}

/// True if more than half of the characters are cells: a row, though perhaps with a typo.
pub(super) fn is_mostly_cells<T: FromCell>(text: &str) -> bool {
    2 * characters(text).filter(|text| is_cell::<T>(text)).count() > text.chars().count()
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

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            "0" | "." => Some(false),
            "1" | "#" => Some(true),
            _ if text.eq_ignore_ascii_case("false") => Some(false),
            _ if text.eq_ignore_ascii_case("true") => Some(true),
            _ => whole_float(text).filter(|n| (0..=1).contains(n)).map(|n| n == 1),
        }
    }
}

impl FromCell for Dir {
    const EXPECTED: &'static str = "a direction (^ > v <, ↑ → ↓ ←, or U R D L)";

    fn from_cell(text: &str) -> Option<Self> {
        const SPELLINGS: [[&str; 4]; 4] = [
            ["^", "↑", "u", "up"],
            [">", "→", "r", "right"],
            ["v", "↓", "d", "down"],
            ["<", "←", "l", "left"],
        ];
        let is_spelt =
            |spellings: &[&str; 4]| spellings.iter().any(|s| s.eq_ignore_ascii_case(text));
        SPELLINGS.iter().position(is_spelt).map(|place| Self::ALL[place])
    }
}

/// The value of a whole number that is written as a float: `7.`, `7.0` or `7.000e+00`.
fn whole_float(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // In `1.000`, the point may mark thousands.
    let is_clear = fraction.len() != 3 || mantissa != text;
    if !is_clear || whole == text || !whole.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let shift = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    [whole, fraction].concat().parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(shift)?)
}

macro_rules! integer_cells {
    ($($int:ty),*) => {$(
        impl FromCell for $int {
            const EXPECTED: &'static str = concat!("a whole number that fits ", stringify!($int));

            #[inline]
            fn from_cell(text: &str) -> Option<Self> {
                text.parse().ok().or_else(|| whole_float(text)?.try_into().ok())
            }
        }
    )*};
}
integer_cells!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_cells {
    ($($float:ty),*) => {$(
        impl FromCell for $float {
            const EXPECTED: &'static str = "a number";

            fn from_cell(text: &str) -> Option<Self> {
                // Too large a number parses as infinity, which would mean "no edge".
                let is_spelt_out = !text.contains(|c: char| c.is_ascii_digit());
                text.parse().ok().filter(|n: &Self| n.is_finite() || n.is_infinite() && is_spelt_out)
            }
        }
    )*};
}
float_cells!(f32, f64);
