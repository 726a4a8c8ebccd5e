//! The three kinds of number that windows work in.
//!
//! Integers take 16 bits, so that a vector holds a whole row. Costs outgrow that, so they are stored
//! in 32 and counted from the window's key while it is relaxed. Integers that are too large for this
//! are worked in `f64`, which holds them exactly up to 2⁵³.

use alloc::vec::Vec;

use crate::bulk::blocks::{BLOCK, Lane, extremes};
use crate::model::sealed::{Internal, Kind};
use crate::model::weight::Weight;

/// The costs of a window.
pub(super) type Page<S, const N: usize> = [[S; N]; BLOCK];

/// The pages of a query. Only one of these is in use.
#[derive(Default)]
pub(crate) struct Sheets {
    narrow: Vec<Page<u32, 16>>,
    single: Vec<Page<f32, 8>>,
    double: Vec<Page<f64, 8>>,
}

impl Sheets {
    pub(super) fn clear(&mut self) {
        self.narrow.clear();
        self.single.clear();
        self.double.clear();
    }

    /// The cost at a place, if it has been reached.
    pub(super) fn cost(&self, place: usize) -> Option<f64> {
        let cost = match (self.narrow.as_flattened().as_flattened(), &self.single[..]) {
            ([], []) => self.double.as_flattened().as_flattened()[place],
            ([], single) => single.as_flattened().as_flattened()[place].into(),
            (narrow, _) => i16::value(narrow[place]),
        };
        (cost < f64::INFINITY).then_some(cost)
    }

    /// Gives up the costs, with the weight type's greatest value where there is none. If that type
    /// is as wide as the stored costs, it takes over their memory.
    pub(crate) fn take<W: Weight>(&mut self, base: f64) -> Option<Vec<W>> {
        if const { W::KIND.is_integer() } && !self.narrow.is_empty() {
            let (base, none) = (base as i64, W::cast(f64::INFINITY, Internal));
            return convert(&mut self.narrow, |cost| {
                let cost =
                    W::from_integer(base + i64::from(cost), Internal).filter(|_| cost != u32::MAX);
                cost.unwrap_or_else(|| none.clone())
            });
        }
        if const { matches!(W::KIND, Kind::F32) } {
            convert(&mut self.single, |cost| W::cast(cost.into(), Internal))
        } else {
            convert(&mut self.double, |cost| W::cast(cost, Internal))
        }
    }
}

fn convert<S, W, const N: usize>(
    sheet: &mut Vec<Page<S, N>>,
    convert: impl FnMut(S) -> W,
) -> Option<Vec<W>> {
    let costs = core::mem::take(sheet).into_flattened().into_flattened().into_iter().map(convert);
    if const { size_of::<S>() == size_of::<W>() } {
        return Some(costs.collect());
    }
    let mut converted = Vec::new();
    converted.try_reserve_exact(costs.len()).ok()?;
    converted.extend(costs);
    Some(converted)
}

/// A lane, `N` of which make a row. Its `NO_EDGE` also stands for a cell that has no cost yet.
pub(crate) trait Cost<const N: usize>: Lane {
    type Stored: Copy + PartialOrd;

    const ZERO: Self;
    const UNREACHED: Self::Stored;
    /// Whether costs are stored as counted from the cheapest start.
    const IS_RELATIVE: bool;
    /// Stored costs must stay below this.
    const CEILING: f64;
    /// Adding a weight raises a cost if it is above the cost times this.
    const EPSILON: f64;
    /// Weights must lie below this, and costs that lie this far above the key are put off.
    const SPAN: f64;
    /// The passes for every 100 cells at which the general engines would do as well.
    const WORK_PER_CELL: usize;

    fn sheet(sheets: &mut Sheets) -> &mut Vec<Page<Self::Stored, N>>;

    fn stored(value: f64) -> Self::Stored;

    /// Infinite for a cell that has no cost.
    fn value(stored: Self::Stored) -> f64;

    fn to_f64(self) -> f64;

    fn load(stored: Self::Stored, key: Self::Stored) -> Self;

    fn store(self, key: Self::Stored) -> Self::Stored;

    fn plus(self, weight: Self) -> Self;

    /// Or of the bits in which `a` and `b` differ, into those of `self`.
    fn or_differs(self, a: Self, b: Self) -> Self;

    fn has_bits(self) -> bool;

    /// The lightest weight, and the heaviest that is an edge. If one is no positive number, then
    /// neither is the lightest.
    fn extremes(weights: &[Self]) -> [Self; 2];
}

impl Cost<16> for i16 {
    type Stored = u32;

    const ZERO: Self = 0;
    const UNREACHED: u32 = u32::MAX;
    const IS_RELATIVE: bool = true;
    const CEILING: f64 = i32::MAX as f64;
    const EPSILON: f64 = 0.0;
    const SPAN: f64 = (1 << 14) as f64;
    const WORK_PER_CELL: usize = 45;

    fn sheet(sheets: &mut Sheets) -> &mut Vec<Page<u32, 16>> {
        &mut sheets.narrow
    }

    fn stored(value: f64) -> u32 {
        value as u32
    }

    #[inline(always)]
    fn value(stored: u32) -> f64 {
        if stored == u32::MAX { f64::INFINITY } else { stored.into() }
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self.into()
    }

    /// A cost below the key is final, and its edges have been relaxed. Raising it does no harm.
    #[inline(always)]
    fn load(stored: u32, key: u32) -> Self {
        stored.saturating_sub(key).min(Self::MAX as u32) as Self
    }

    #[inline(always)]
    fn store(self, key: u32) -> u32 {
        key + u32::from(self as u16)
    }

    #[inline(always)]
    fn plus(self, weight: Self) -> Self {
        self.saturating_add(weight)
    }

    #[inline(always)]
    fn or_differs(self, a: Self, b: Self) -> Self {
        self | a ^ b
    }

    #[inline(always)]
    fn has_bits(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn extremes(weights: &[Self]) -> [Self; 2] {
        extremes(weights)
    }
}

macro_rules! float_lanes {
    ($($float:ident in $sheet:ident),*) => {$(
        impl Lane for $float {
            const NO_EDGE: Self = Self::INFINITY;

            #[inline(always)]
            fn of(weight: &impl Weight) -> Self {
                weight.approximate().unwrap_or(f64::NAN) as Self
            }
        }

        impl Cost<8> for $float {
            type Stored = Self;

            const ZERO: Self = 0.0;
            const UNREACHED: Self = Self::INFINITY;
            const IS_RELATIVE: bool = false;
            const CEILING: f64 = Self::MAX as f64;
            const EPSILON: f64 = Self::EPSILON as f64;
            const SPAN: f64 = f64::INFINITY;
            const WORK_PER_CELL: usize = 100;

            fn sheet(sheets: &mut Sheets) -> &mut Vec<Page<Self, 8>> {
                &mut sheets.$sheet
            }

            fn stored(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn value(stored: Self) -> f64 {
                stored.into()
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn load(stored: Self, _: Self) -> Self {
                stored
            }

            #[inline(always)]
            fn store(self, _: Self) -> Self {
                self
            }

            #[inline(always)]
            fn plus(self, weight: Self) -> Self {
                self + weight
            }

            #[inline(always)]
            fn or_differs(self, a: Self, b: Self) -> Self {
                Self::from_bits(self.to_bits() | a.to_bits() ^ b.to_bits())
            }

            #[inline(always)]
            fn has_bits(self) -> bool {
                self.to_bits() != 0
            }

            /// Positive floats are ordered as their upper bits are, and only for integers will the
            /// compiler take a minimum in vectors. So the result is a little wider than the truth.
            #[inline(always)]
            fn extremes(weights: &[Self]) -> [Self; 2] {
                let shift = 8 * size_of::<Self>() - 32;
                let upper = |weight: Self| (weight.to_bits() >> shift) as i32;
                let (mut least, mut greatest) = (upper(Self::INFINITY), 0);
                for &weight in weights {
                    least = least.min(upper(weight));
                    greatest = greatest.max(if weight == Self::INFINITY { 0 } else { upper(weight) });
                }
                let float = |upper: i32| Self::from_bits((u64::from(upper as u32) << shift) as _);
                let has_nan = greatest >= upper(Self::INFINITY);
                [if has_nan || least < 0 { -1.0 } else { float(least) }, float(greatest.wrapping_add(1))]
            }
        }
    )*};
}
float_lanes!(f32 in single, f64 in double);
