//! Numbers with a point or a comma in them.

use super::error::{NoteKind, ReadError, ReadErrorKind, Spot};
use super::setup::Setup;

const MARKS: [char; 2] = ['.', ','];

/// The value of a whole number that is written as a float: `7.`, `7,0` or `7.000e+00`.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(MARKS).unwrap_or((mantissa, ""));
    if whole == text || text.ends_with(',') || !whole.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let shift = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    [whole, fraction].concat().parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(shift)?)
}

/// True for `1.500` and `12,000`, and false for `0.500`.
pub(super) fn may_be_thousands(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).split_once(MARKS).is_some_and(|(whole, fraction)| {
        let is_group = fraction.len() == 3 && fraction.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    })
}

/// True if blanks part the line, and each comma is alone in its word and between digits.
pub(super) fn has_decimal_commas(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut numbers = line.split([' ', '\t']).filter_map(|word| word.split_once(','));
    line.contains([' ', '\t'])
        && numbers.all(|(whole, rest)| {
            whole.ends_with(is_digit) && rest.starts_with(is_digit) && !rest.contains(',')
        })
}

/// How a grid's numbers use the point and the comma. Each array has the point first.
#[derive(Default)]
pub(super) struct Marks {
    /// The first number in which each may mark thousands.
    pub(super) doubts: [Spot; 2],
    /// Whether each can only be the decimal mark in some number.
    is_decimal: [bool; 2],
    count: u64,
    pub(super) has_semicolons: bool,
}

impl Marks {
    #[inline]
    pub(super) fn see(&mut self, number: &str, at: &str) {
        let Some(mark) = number.bytes().find(|byte| matches!(byte, b'.' | b',')) else { return };
        let mark = usize::from(mark == b',');
        self.count += 1;
        if !may_be_thousands(number) {
            self.is_decimal[mark] = true;
        } else if self.doubts[mark] == Spot::Nowhere {
            self.doubts[mark] = at.into();
        }
    }

    /// Refuses or notes a doubt that none of the grid's `cells` has settled.
    pub(super) fn check(&self, setup: Setup, cells: u64) -> Result<(), ReadError> {
        let doubt = |mark: usize| {
            Some(self.doubts[mark]).filter(|&spot| spot != Spot::Nowhere && !self.is_decimal[mark])
        };
        if let Some(spot) = doubt(1).or(doubt(0).filter(|_| self.is_decimal[1])) {
            let cause = "this number may have thousands or decimals; write it as 1500 or as 1.5";
            return Err(ReadErrorKind::BadCell.at(spot, cause));
        }
        let (kind, text) = match self.has_semicolons && self.count < cells {
            true => (NoteKind::Thousands, "this point may mark thousands, and not decimals"),
            false => (NoteKind::Number, "this point is read as a decimal point"),
        };
        doubt(0).inspect(|&spot| setup.note(kind, spot, text));
        Ok(())
    }
}
