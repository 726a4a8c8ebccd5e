//! The questions about the cost of every node.

use core::mem;

use super::{DistanceMap, Everything, Memory, MemoryOf, Query, Search, Seeker};
use crate::model::{Answer, ImplicitGraph, Task};
use crate::run::{Fallible, Objective, Progress};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// The least cost of every node that the starts reach, or of every one within
    /// [`max_cost`](Self::max_cost).
    ///
    /// The preconditions and the complexity are those of the [`Solver`](crate::Solver). The result
    /// borrows the search, whose memory the next query reuses. For a map that can be kept, use
    /// [`into_distances`](Self::into_distances).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). An overflow is an error if it leaves a node without a cost.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = from_fn(|&n: &i32| [(n - 1, 1_u32), (n + 1, 1)]);
    /// let mut search = Search::new(line).max_cost(3);
    /// let near = search.distances([0])?;
    /// assert_eq!((near.len(), near.cost(&-3), near.cost(&4)), (7, Some(3), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<&G, &MemoryOf<G>>, G> {
        self.ask(|query| {
            query.begin_map(starts)?;
            query.settle_all()
        })?;
        Ok(self.borrow_map())
    }

    /// As [`distances`](Self::distances), but the search ends and the map takes over its memory.
    /// So the map can be kept, and several can exist at once.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let ring = unweighted(|&n: &u8| [(n + 1) % 10, (n + 9) % 10]);
    /// let from_0 = Search::new(&ring).into_distances([0])?;
    /// let from_3 = Search::new(&ring).into_distances([3])?;
    /// let on_the_way = (0..10).filter(|&n| from_0[n] + from_3[n] == from_0[3]);
    /// assert!(on_the_way.eq([0, 1, 2, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_distances(
        mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<G>, G> {
        self.distances(starts)?;
        Ok(self.into_map(Objective::Shortest))
    }

    /// The greatest cost of every node of a DAG that the starts reach, with a dearest route to each.
    ///
    /// It always runs [`Solver::TopologicalDp`](crate::Solver::TopologicalDp), with that solver's
    /// preconditions and complexity.
    ///
    /// # Errors
    /// As for [`longest_route`](Self::longest_route), with every node as a goal.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let divisors = unweighted(|&n: &u32| (1..n).filter(move |part| n % part == 0));
    /// let chains = Search::new(divisors).into_longest_distances([24])?;
    /// assert_eq!((chains[6], chains[1], chains.cost(&5)), (2, 4, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_longest_distances(
        mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<G>, G> {
        self.ask(|query| {
            query.begin_map(starts)?;
            let (limit, mut is_within_limit) = (query.limit, true);
            query.listing_settled(|query, everything| {
                query.solve_longest(Task::Distances, |node, cost| {
                    is_within_limit &= limit.allows(cost);
                    everything.meets(node, cost)
                })
            })?;
            if is_within_limit { Ok(()) } else { limit.passed() }
        })?;
        Ok(self.into_map(Objective::Longest))
    }

    pub(super) fn borrow_map(&self) -> DistanceMap<&G, &MemoryOf<G>> {
        let limit = self.options.max_cost.clone();
        DistanceMap::new(&self.graph, &self.memory, limit, Objective::Shortest)
    }

    pub(super) fn into_map(self, objective: Objective) -> DistanceMap<G> {
        let memory = Memory { tree: self.memory.tree, ..Memory::default() };
        DistanceMap::new(self.graph, memory, self.options.max_cost, objective)
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Settles every node within the cost limit, and leaves the tree ready to be read as a map.
    pub(super) fn settle_all(&mut self) -> Fallible<(), G> {
        self.listing_settled(|query, everything| query.solve(Task::Distances, everything))?;
        self.check_no_node_lost()
    }

    fn listing_settled<T>(
        &mut self,
        solve: impl FnOnce(&mut Self, &mut Everything<G::Node>) -> Fallible<T, G>,
    ) -> Fallible<(), G> {
        let mut everything =
            Everything { nodes: mem::take(&mut self.memory.tree.settled), room: Ok(()) };
        everything.nodes.clear();
        let solved = solve(self, &mut everything);
        self.memory.tree.settled = everything.nodes;
        self.memory.tree.index_starts();
        solved?;
        Ok(everything.room?)
    }
}
