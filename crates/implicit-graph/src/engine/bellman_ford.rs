//! Bellman-Ford: relax the edges of every node whose cost has fallen, until none falls.
//!
//! This is Tarjan's variant. When a node's cost falls, the costs of its descendants in the tree of
//! routes are out of date, so they leave the tree and are not expanded until they fall too. If the
//! node that caused the fall is one of those descendants, the two close a negative cycle.
//!
//! Turned round, it finds the greatest costs, and the cycle that it refuses is one that gains.

use alloc::vec::Vec;

use itertools::Itertools;

use super::listed_costs::ListedCosts;
use super::listing::{Listing, cycle_through};
use super::preorder::PreorderTree;
use crate::model::{SearchError, Weight};
use crate::run::{Failure, Objective, Run};

/// Gives every node of `listing` its best cost, and puts each after its parent in `order`.
pub(crate) fn run<N: Clone, W: Weight>(
    listing: &Listing<N, W>,
    costs: &mut ListedCosts<W>,
    tree: &mut PreorderTree,
    order: &mut Vec<usize>,
    objective: Objective,
    run: &mut Run<'_, N, W>,
) -> Result<(), Failure<N, W>> {
    let root = listing.nodes.len();
    tree.reset(root);
    costs.reset(listing);
    (0..listing.start_costs.len()).for_each(|start| tree.attach(start, root));
    let node = |id: usize| listing.nodes[id].clone();
    while let Some(from) = tree.pop() {
        let Some(cost) = costs.0[from].cost.clone() else { continue };
        for &(to, ref weight) in listing.edges(from) {
            let Some(sum) = cost.checked_sum(weight) else {
                run.overflows.pass_over(node(from), node(to))?;
                continue;
            };
            if let Some(old) = &costs.0[to].cost {
                // A parent's fall can be rounded away, so a tie brings a node back as well.
                if !(objective.prefers(&sum, old) || sum == *old && !tree.holds(to)) {
                    continue;
                }
                if tree.subtree_holds(to, from) {
                    let parent =
                        |id: usize| if id == to { from } else { costs.0[id].parent.unwrap_or(to) };
                    let cycle = cycle_through(to, &parent);
                    if is_rounding([old, &sum], best_steps(listing, &cycle, objective)) {
                        continue;
                    }
                    let nodes = cycle.into_iter().map(node).collect();
                    return Err(Failure(match objective {
                        Objective::Shortest => SearchError::NegativeCycle { nodes },
                        Objective::Longest => SearchError::Cycle { nodes },
                    }));
                }
            }
            tree.detach_subtree(to);
            tree.attach(to, from);
            costs.set(to, sum, from);
        }
        run.meter.expand(root)?;
    }
    order.clear();
    order.extend(tree.descendants(root));
    Ok(())
}

/// For each step of a cycle, the weight of its best edge.
fn best_steps<'a, N: Clone, W: Weight>(
    listing: &'a Listing<N, W>,
    cycle: &'a [usize],
    objective: Objective,
) -> impl Iterator<Item = &'a W> + Clone {
    cycle.iter().circular_tuple_windows().filter_map(move |(&from, &to)| {
        let weights = listing.edges(from).iter().filter(|edge| edge.0 == to).map(|edge| &edge.1);
        weights.reduce(|best, weight| if objective.prefers(weight, best) { weight } else { best })
    })
}

/// Whether a lap of these steps changes a cost only by rounding. The error of a float sum goes with
/// the largest numbers in it, so both costs are compared on top of the lap's positive edges.
#[cold]
pub(super) fn is_rounding<'a, W: Weight + 'a>(
    costs: [&W; 2],
    steps: impl Iterator<Item = &'a W> + Clone,
) -> bool {
    let climb = steps.filter(|&weight| *weight > W::zero());
    let raise =
        |cost: &W| climb.clone().try_fold(cost.clone(), |cost, step| cost.checked_sum(step));
    costs[0].ties_with(costs[1])
        || matches!(costs.map(raise), [Some(before), Some(after)] if before.ties_with(&after))
}
