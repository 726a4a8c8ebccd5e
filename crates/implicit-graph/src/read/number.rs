//! Numbers with a point or a comma in them.

use super::{Input, ReadErrorKind::AmbiguousNumber, Result};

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
pub(super) struct Marks<'a> {
    /// The first number in which each may mark thousands.
    doubts: [Option<&'a str>; 2],
    /// Whether each can only be the decimal mark in some number.
    is_decimal: [bool; 2],
    has_whole_number: bool,
    pub(super) separator: Option<char>,
}

impl<'a> Marks<'a> {
    #[inline]
    pub(super) fn see(&mut self, cell: &str, at: &'a str) {
        match cell.bytes().find(|byte| matches!(byte, b'.' | b',')).map(|b| usize::from(b == b','))
        {
            None => self.has_whole_number = true,
            Some(mark) if may_be_thousands(cell) => _ = self.doubts[mark].get_or_insert(at),
            Some(mark) => self.is_decimal[mark] = true,
        }
    }

    /// Refuses a number whose mark is not the decimal one that the user names, or else another number shows.
    pub(super) fn check(&self, input: &Input) -> Result {
        let is_decimal = |i: usize| {
            input.reader.decimal_mark.map_or(self.is_decimal[i], |mark| mark == MARKS[i])
        };
        // Only a spreadsheet writes thousands with a point, and then never between commas.
        let is_sheet =
            self.separator.is_some_and(|c| c == ';' || c == '\t' && self.has_whole_number);
        let point = self.doubts[0].filter(|_| !is_decimal(0) && (is_decimal(1) || is_sheet));
        let Some(at) = self.doubts[1].filter(|_| !is_decimal(1)).or(point) else { return Ok(()) };
        Err(input.error(AmbiguousNumber, at, "this number may have thousands or decimals"))
    }
}
