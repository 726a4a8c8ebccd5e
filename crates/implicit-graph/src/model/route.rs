//! The answer to "which way?".

use alloc::vec;
use alloc::vec::Vec;

use itertools::Itertools;

use super::{SearchError, Weight};

/// A way from a start to a goal: its nodes, the weight of each step, and its cost.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let parallel = from_fn(|&n: &u8| [(n + 1, 8_u32), (n + 1, 3)]);
/// let route = Search::new(parallel).route([0], |&n| n == 2)?.ok_or("no route")?;
/// assert_eq!((route.cost(), route.nodes()), (6, &[0, 1, 2][..]));
/// assert!(route.steps().eq([(&0, &1, &3), (&1, &2, &3)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route<N, W> {
    pub(crate) nodes: Vec<N>,
    pub(crate) weights: Vec<W>,
    pub(crate) cost: W,
}

impl<N, W: Clone> Route<N, W> {
    /// A route that stands at `start`, and is to cost `cost` when its steps have been added.
    pub(crate) fn starting_at(start: N, cost: W) -> Self {
        Self { nodes: vec![start], weights: Vec::new(), cost }
    }

    pub(crate) fn push(&mut self, node: N, weight: W) {
        self.nodes.push(node);
        self.weights.push(weight);
    }

    /// Adds the cost up anew, in the order in which the route runs, since floats round by that order.
    pub(crate) fn priced_from(mut self, start_cost: W) -> Result<Self, SearchError<N, W>>
    where
        N: Clone,
        W: Weight,
    {
        let cost = self.steps().try_fold(start_cost, |cost, (from, to, weight)| {
            let overflow = || SearchError::Overflow { from: from.clone(), to: to.clone() };
            cost.checked_sum(weight).ok_or_else(overflow)
        });
        self.cost = cost?;
        Ok(self)
    }

    pub(crate) fn reverse(&mut self) {
        self.nodes.reverse();
        self.weights.reverse();
    }

    /// The sum of the steps' weights, and of the [start's cost](crate::ImplicitGraph::start_cost).
    pub fn cost(&self) -> W {
        self.cost.clone()
    }

    /// The nodes from the start to the goal, both included.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The last node.
    pub fn goal(&self) -> &N {
        &self.nodes[self.weights.len()]
    }

    /// Each step as `(from, to, weight)`. The weight tells parallel edges apart.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (&N, &N, &W)> + Clone {
        let ends = self.nodes.iter().tuple_windows();
        ends.zip(&self.weights).map(|((from, to), weight)| (from, to, weight))
    }

    /// Gives up the nodes.
    pub fn into_nodes(self) -> Vec<N> {
        self.nodes
    }
}
