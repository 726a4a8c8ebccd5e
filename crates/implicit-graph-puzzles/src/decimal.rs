//! Exact decimals: as the cells of a grid, and as the sum of a route.

use std::{array, fmt, sync::LazyLock};

use implicit_graph::Weight;
use implicit_graph::grid::FromCell;

use crate::weights::Number;

/// Twice ten to this power fits `u128`.
const MAX_PLACES: u8 = 38;
const ONE: u128 = 10_u128.pow(MAX_PLACES as u32);

static POWERS: LazyLock<[u128; 39]> = LazyLock::new(|| array::from_fn(|n| 10_u128.pow(n as u32)));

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

    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let has_digit = mantissa.contains(|c: char| c.is_ascii_digit());
        if !has_digit || mantissa.ends_with(',') || !fraction.bytes().all(|b| b.is_ascii_digit()) {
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
        let scale = 10_i64.checked_pow((-places).max(0).try_into().ok()?)?;
        let places = u8::try_from(places.max(0)).ok().filter(|&places| places <= MAX_PLACES)?;
        Some(Self { digits: digits.checked_mul(scale)?, places })
    }
}

impl Number for Decimal {
    type Sum = Sum;

    #[inline]
    fn to_sum(self) -> Option<Sum> {
        let (digits, unit) = (self.digits, *POWERS.get(usize::from(self.places))? as i128);
        let whole = i64::try_from(unit).map_or(digits >> 63, |unit| digits.div_euclid(unit)).into();
        let rest = (i128::from(digits) - whole * unit) as u128;
        Some(Sum { whole, fraction: rest * POWERS[usize::from(MAX_PLACES - self.places)] })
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
        f.pad(&self.to_sum().map_or("inf".into(), |sum| sum.to_string()))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An exact sum of [`Decimal`]s. It prints with no exponent and no trailing zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    /// Rounded down.
    whole: i128,
    /// Less than [`ONE`].
    fraction: u128,
}

impl Weight for Sum {
    #[inline]
    fn zero() -> Self {
        Self { whole: 0, fraction: 0 }
    }

    #[inline]
    fn checked_sum(&self, other: &Self) -> Option<Self> {
        let fraction = self.fraction + other.fraction;
        let whole = self.whole.checked_add(other.whole)?.checked_add((fraction >= ONE).into())?;
        Some(Self { whole, fraction: fraction.checked_sub(ONE).unwrap_or(fraction) })
    }

    #[inline]
    fn as_small_integer(&self) -> Option<u32> {
        self.whole.try_into().ok().filter(|_| self.fraction == 0)
    }

    fn approximate(&self) -> Option<f64> {
        self.to_string().parse().ok()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, whole, fraction) = match *self {
            Self { whole: whole @ ..0, fraction: part @ 1.. } => ("-", -(whole + 1), ONE - part),
            Self { whole, fraction } => ("", whole, fraction),
        };
        let text = format!("{sign}{whole}.{fraction:00$}", usize::from(MAX_PLACES));
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
