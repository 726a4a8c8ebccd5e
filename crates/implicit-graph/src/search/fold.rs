//! Values on a DAG, and its order.

use alloc::vec::Vec;

use super::Search;
use crate::engine::postorder;
use crate::model::{Answer, ImplicitGraph, Internal, RoutesKept, Solver};
use crate::run::Progress;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// The value of `start`, where each node's value follows from those of its targets: a memoised
    /// recursion that does not recurse.
    ///
    /// `value_of` is called once for each node that the start reaches, after all that node's targets.
    /// It gets the weight of each edge with the value at its end, in the order of `neighbors`. A value is
    /// cloned for each edge, so wrap a large one in an `Rc`. Weights are not added up, and start costs
    /// play no part. The reachable graph must be finite. Takes O(n + m).
    ///
    /// # Errors
    /// [`Cycle`](crate::SearchError::Cycle), which holds the cycle, a limit, an invalid weight, or a node
    /// outside the space. [`max_cost`](Self::max_cost) is refused.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // How many tosses of a coin does it take, on average, to score 3 with heads worth 2 and tails 1?
    /// let tosses = from_fn(|&left: &u32| [1, 2].into_iter().filter(move |_| left > 0).map(move |score| (left.saturating_sub(score), 0.5)));
    /// let mean: f64 = Search::new(tosses).fold(3, |_, edges| edges.iter().map(|(chance, rest)| chance * (1.0 + rest)).sum())?;
    /// assert_eq!(mean, 2.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fold<V: Clone>(
        &mut self,
        start: G::Node,
        value_of: impl FnMut(&G::Node, &[(G::Weight, V)]) -> V,
    ) -> Answer<V, G> {
        self.ask(|query| {
            query.refuse_cost_limit()?;
            query.require(RoutesKept::All)?;
            query.meter.set_solver(Solver::TopologicalDp);
            let ids = &mut query.fresh_ids()?;
            ids.id_of(&query.graph.space(), start)?;
            let value =
                postorder::fold(query.graph.innermost(Internal), ids, query.meter, value_of);
            query.meter.count_discovered(ids.len());
            value
        })
    }

    /// All that the starts reach, in an order in which every edge leads from an earlier node to a later
    /// one. The reachable graph must be finite. Takes O(n + m) time and memory.
    ///
    /// # Errors
    /// As for [`fold`](Self::fold).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let before = EdgeList::directed_unweighted([("socks", "shoes"), ("trousers", "shoes")]);
    /// assert_eq!(Search::new(&before).topological_sort(before.nodes().to_vec())?, ["socks", "trousers", "shoes"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn topological_sort(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<Vec<G::Node>, G> {
        self.ask(|query| {
            query.refuse_cost_limit()?;
            query.set_starts(starts)?;
            let (listing, mut order) = (query.list()?, Vec::new());
            listing.sort_topologically(&mut order, &mut Vec::new())?;
            Ok(order.into_iter().map(|id| listing.nodes[id].clone()).collect())
        })
    }
}
