//! The regions of a graph.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Search;
use crate::engine::flood_fill;
use crate::engine::tags::Tags;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::solver::Solver;
use crate::run::meter::Stats;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// Splits `nodes`, and all that they reach, into connected components. An edge joins its two
    /// ends whichever way it runs. Each component begins with the first of `nodes` that lies in
    /// it, and the components come in that order.
    ///
    /// On a grid, pass the open cells only. A wall from which one may step to the cells on both its
    /// sides would join them.
    ///
    /// The reachable graph must be finite. Costs play no part, and neither does
    /// [`max_cost`](Self::max_cost). Takes O(n) memory and O(n + m) time; one-way edges can add a
    /// factor of log n.
    ///
    /// # Errors
    /// A limit, an invalid weight, or a node outside the space.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let farm: Grid<char> = "aab\nbab".parse()?;
    /// let same_crop = farm.walk(|from, to| from == to);
    /// let fields = Search::new(same_crop).components(farm.shape().by_rows())?;
    /// assert!(fields.iter().map(Vec::len).eq([3, 2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn components(
        &mut self,
        nodes: impl IntoIterator<Item = G::Node>,
    ) -> Answer<Vec<Vec<G::Node>>, G> {
        let (query, mut tags) = (self.restart(), Tags::default());
        tags.reset(&query.graph.space(), query.options.dense_budget).lift()?;
        query.meter.set_solver(Solver::Bfs);
        query.meter.stats.dense = tags.is_dense();
        flood_fill::run(query.graph, nodes.into_iter(), &mut tags, query.meter)
    }
}
