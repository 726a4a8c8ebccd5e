//! Exact decimals: as the cells of a grid, and as the sum of a route.

use std::cmp::Ordering;
use std::fmt;

use implicit_graph::Weight;
use implicit_graph::grid::FromCell;

use crate::weights::Number;

/// Ten to this power is the greatest that fits `i128`.
const MAX_PLACES: u8 = 38;

/// A cell that is a decimal number, kept exactly, or `inf` for one that cannot be entered.
///
/// Its digits must fit `i64`, with at most 38 places after the point. A fraction with more than 17
/// digits, such as numpy's `1.000000000000000056e-01`, is a printed float, and stands for the
/// shortest decimal that gives the same `f64`.
// Packed, a grid of them takes little more memory than one of `i64`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct Decimal {
    digits: i64,
    /// The last of the places is never 0, so each number has one form.
    places: u8,
}

impl Decimal {
    /// The cell that cannot be entered.
    pub const INFINITY: Self = Self { digits: i64::MAX, places: u8::MAX };

    /// The value, if it is a whole number.
    #[inline]
    pub fn to_whole(self) -> Option<i64> {
        (self.places == 0).then_some(self.digits)
    }

    pub(crate) fn is_negative(self) -> bool {
        self.digits < 0
    }

    pub(crate) fn places(self) -> Option<u8> {
        Some(self.places).filter(|&places| places <= MAX_PLACES)
    }

    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit());
        if !is_plain || mantissa.ends_with(',') || !mantissa.contains(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        let all = [whole, fraction].concat();
        let kept = all.trim_end_matches('0');
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        let places = kept.len() as i64 - whole.len() as i64 - exponent;
        if ["", "-", "+"].contains(&kept) {
            return Some(0.into());
        } else if places > 0 && kept.trim_start_matches(['-', '+', '0']).len() > 17 {
            let float: f64 = text.replace(',', ".").parse().ok()?;
            return Self::parse(&format!("{float:e}")).filter(|_| float != 0.0);
        }
        let digits: i64 = kept.parse().ok()?;
        match u32::try_from(-places) {
            Ok(zeros) => digits.checked_mul(10_i64.checked_pow(zeros)?).map(Self::from),
            Err(_) => (places <= MAX_PLACES.into() && places > 0)
                .then_some(Self { digits, places: places as u8 }),
        }
    }
}

impl Number for Decimal {
    type Sum = Sum;

    #[inline]
    fn to_sum(self, places: u8) -> Option<Sum> {
        let units = Sum { units: self.digits.into(), places: self.places }.units_at(places)?;
        Some(Sum { units, places })
    }
}

impl From<i64> for Decimal {
    #[inline]
    fn from(digits: i64) -> Self {
        Self { digits, places: 0 }
    }
}

impl FromCell for Decimal {
    const EXPECTED: &'static str = "a number of at most 18 digits and 38 decimal places, or inf";
    const NO_DATA: Option<Self> = Some(Self::INFINITY);

    #[inline]
    fn from_cell(text: &str) -> Option<Self> {
        const INFINITIES: [&str; 6] = ["inf", "+inf", "infinity", "∞", "np.inf", "math.inf"];
        let is_infinite = || INFINITIES.iter().any(|word| word.eq_ignore_ascii_case(text));
        let whole = text.parse::<i64>().ok().map(Self::from);
        whole.or_else(|| Self::parse(text)).or_else(|| is_infinite().then_some(Self::INFINITY))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.places() {
            Some(places) => Sum { units: self.digits.into(), places }.fmt(f),
            None => f.pad("inf"),
        }
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An exact sum of [`Decimal`]s, of up to 38 digits. It prints with no exponent and no trailing zero.
#[derive(Clone, Copy)]
pub struct Sum {
    units: i128,
    places: u8,
}

impl Sum {
    #[inline]
    fn units_at(self, places: u8) -> Option<i128> {
        match places.checked_sub(self.places)? {
            0 => Some(self.units),
            more => self.units.checked_mul(10_i128.pow(more.into())),
        }
    }

    fn one(self) -> i128 {
        10_i128.pow(self.places.into())
    }
}

impl Weight for Sum {
    #[inline]
    fn zero() -> Self {
        Self { units: 0, places: 0 }
    }

    #[inline]
    fn checked_sum(&self, other: &Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self { units: self.units_at(places)?.checked_add(other.units_at(places)?)?, places })
    }

    #[inline]
    fn as_small_integer(&self) -> Option<u32> {
        let whole = match self.places {
            0 => self.units,
            _ => (self.units % self.one() == 0).then(|| self.units / self.one())?,
        };
        whole.try_into().ok()
    }

    fn approximate(&self) -> Option<f64> {
        // Rounding the exact digits keeps the order, whatever the number of places.
        format!("{}e-{}", self.units, self.places).parse().ok()
    }
}

impl Ord for Sum {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let places = self.places.max(other.places);
        // One that overflows with more places is the further from zero.
        match (self.units_at(places), other.units_at(places)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            (None, _) => self.units.cmp(&0),
            (_, None) => 0.cmp(&other.units),
        }
    }
}

impl PartialOrd for Sum {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Sum {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Sum {}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, places) = (if self.units < 0 { "-" } else { "" }, usize::from(self.places));
        let (whole, fraction) = (self.units / self.one(), self.units % self.one());
        let text = format!("{sign}{}.{:0places$}", whole.unsigned_abs(), fraction.unsigned_abs());
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
