//! Proving an estimate too high, or a bound too low, from the route that a search has found.

use crate::model::{Kind, Route, SearchError, Weight};
use crate::run::Objective;

/// At each node of a route, the cost so far plus the estimate must be at least as good as the route's
/// cost, since the rest of the route is one way to a goal. This names the first node where it is not.
pub(crate) fn check_along<N: Clone, W: Weight>(
    route: &Route<N, W>,
    start_cost: W,
    objective: Objective,
    estimate: &mut dyn FnMut(&N) -> W,
) -> Result<(), SearchError<N, W>> {
    let costs = || {
        let mut weights = route.weights.iter();
        core::iter::successors(Some(start_cost.clone()), move |cost| {
            cost.checked_sum(weights.next()?)
        })
    };
    let value = |cost: &W| cost.approximate().unwrap_or(0.0);
    // Each sum of floats may round by this much, and on a long route that comes to more than a tie.
    let epsilon = if W::KIND == Kind::F32 { f32::EPSILON.into() } else { f64::EPSILON };
    let drift: f64 = costs().map(|cost| value(&cost).abs() * epsilon).sum();
    for (node, cost) in route.nodes.iter().zip(costs()) {
        let left = estimate(node);
        if let Some(total) = cost.checked_sum(&left)
            && objective.prefers(&route.cost, &total)
            && !total.ties_with(&route.cost)
            && !(W::KIND.is_float() && (value(&total) - value(&route.cost)).abs() <= drift)
        {
            let node = node.clone();
            return Err(match objective {
                Objective::Shortest => SearchError::EstimateTooHigh { node, estimate: left },
                Objective::Longest => SearchError::BoundTooLow { node, bound: left },
            });
        }
    }
    Ok(())
}
