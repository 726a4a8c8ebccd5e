//! The regions of a graph.

use alloc::vec::Vec;

use super::Search;
use crate::engine::flood_fill;
use crate::model::{Answer, ImplicitGraph, Internal, Solver};
use crate::run::Progress;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// Splits `nodes`, and all that they reach, into connected components. An edge joins its two
    /// ends whichever way it runs. Each component begins with the first of `nodes` that lies in
    /// it, and the components come in that order.
    ///
    /// In a maze, pass the open cells, since each wall would be a component of its own.
    ///
    /// The reachable graph must be finite. Costs play no part, so [`max_cost`](Self::max_cost) is
    /// refused. Takes O(n) memory and O(n + m) time; one-way edges can add a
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
        self.ask(|query| {
            query.refuse_cost_limit()?;
            query.meter.set_solver(Solver::Bfs);
            let ids = &mut query.fresh_ids()?;
            flood_fill::run(query.graph.innermost(Internal), nodes.into_iter(), ids, query.meter)
        })
    }
}
