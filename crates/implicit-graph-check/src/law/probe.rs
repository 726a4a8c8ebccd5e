//! Single tests of a sum, which tell a broken law from rounding.
//!
//! Rounding also makes `a + e = b + e` for some `a < b`, and in a tuple it can then reverse their
//! order. `ties_with` does not excuse all of that: a wrapper of a float may not implement it, and
//! two tuples may differ by a last digit in one part and by much in the next. So a breach counts
//! only if it is about as large as an edge.

use std::iter::successors;

use implicit_graph::{SumLaw, Weight};

use crate::Finding;

/// A route's cost, held by the reference `R`.
#[derive(Clone, Copy)]
pub(super) struct Sample<R> {
    pub(super) cost: R,
    /// Its lightest and heaviest edges, if it has any. One of them dwarfs its rounding error.
    pub(super) span: Option<[R; 2]>,
}

pub(super) fn widen<'a, W: Weight>(span: Option<[&'a W; 2]>, edge: &'a W) -> [&'a W; 2] {
    let [light, heavy] = span.unwrap_or([edge; 2]);
    [if edge < light { edge } else { light }, if edge > heavy { edge } else { heavy }]
}

/// True if neither edge of `span` carries one of the costs past the other.
fn fits_between<W: Weight>(span: [&W; 2], low: &W, high: &W) -> bool {
    span.iter().all(|edge| {
        low.checked_sum(edge).is_some_and(|sum| sum <= *high)
            && high.checked_sum(edge).is_some_and(|sum| sum >= *low)
    })
}

/// Adds `edge` to two costs that differ.
#[inline]
pub(super) fn probe<N, W: Weight>(
    one: Sample<&W>,
    other: Sample<&W>,
    edge: &W,
) -> Result<(), Finding<N, W>> {
    let (low, high) = if one.cost < other.cost { (one, other) } else { (other, one) };
    match breach([low.cost, high.cost], edge) {
        Some(sums) if !is_rounding(low, high, edge, &sums) => {
            Err(broken_law([low.cost, high.cost], edge, sums))
        }
        _ => Ok(()),
    }
}

/// Compares ever longer runs of two edges, with `heavy` added to both. This finds a maximum in a
/// later part of a tuple, where no whole edge fits between the costs. Rounding cannot pass for one,
/// since it would have to hide the difference of a whole run, and yet show that of a single edge.
pub(super) fn probe_repeats<N, W: Weight>(
    start: &W,
    light: &W,
    heavy: &W,
) -> Result<(), Finding<N, W>> {
    const REPEATS: usize = 16;
    let lengthen = |[low, high]: [&W; 2]| {
        let costs = [low.checked_sum(light)?, high.checked_sum(heavy)?];
        let sums = breach(costs.each_ref(), heavy)?;
        Some((costs, sums))
    };
    let runs = || successors(lengthen([start; 2]), |(costs, _)| lengthen(costs.each_ref()));
    let lasting = runs().nth(REPEATS - 1).and_then(|_| runs().next());
    lasting.map_or(Ok(()), |(costs, sums)| Err(broken_law(costs.each_ref(), heavy, sums)))
}

pub(super) fn broken_law<N, W: Weight>(costs: [&W; 2], edge: &W, sums: [W; 2]) -> Finding<N, W> {
    let (costs, edge) = (costs.map(W::clone), edge.clone());
    match sums {
        [sum, other] if sum.ties_with(&other) => Finding::SumLosesOrder { costs, edge, sum },
        sums => Finding::SumReversesOrder { costs, edge, sums },
    }
}

/// The two sums, if the stated law forbids their order.
#[inline]
fn breach<W: Weight>([low, high]: [&W; 2], edge: &W) -> Option<[W; 2]> {
    let (of_low, of_high) = (low.checked_sum(edge)?, high.checked_sum(edge)?);
    let is_breach = of_low >= of_high
        && low < high
        && !low.ties_with(high)
        && (W::sum_law() == SumLaw::Additive || !of_low.ties_with(&of_high));
    is_breach.then_some([of_low, of_high])
}

#[cold]
fn is_rounding<W: Weight>(
    low: Sample<&W>,
    high: Sample<&W>,
    edge: &W,
    [of_low, of_high]: &[W; 2],
) -> bool {
    let Some(span) = low.span.or(high.span) else { return true };
    let is_wide = fits_between(span, low.cost, high.cost)
        || of_high < of_low && fits_between(span, of_high, of_low);

    // A float loses whole edges beside a huge one. Unlike a maximum, it grows if that comes again.
    let is_lost = |edge: &W| of_high.checked_sum(edge).is_none_or(|sum| sum.ties_with(of_high));
    let is_dwarfed =
        span.into_iter().all(is_lost) && of_high.checked_sum(edge).as_ref() != Some(of_high);

    let is_last_digit = match [low.cost, high.cost, of_high].map(W::approximate) {
        [Some(low), Some(high), Some(sum)] => high - low <= sum.abs() * f64::from(f32::EPSILON),
        _ => false,
    };
    !is_wide || is_dwarfed || is_last_digit && of_low == of_high
}
