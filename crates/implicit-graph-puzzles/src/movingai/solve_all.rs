//! Many queries on one map, on all cores.

use implicit_graph::prelude::*;

use super::cores::Cores;
use super::preparation::Preparation;
use super::search::Answer;
use super::{Map, Query, Searcher};

/// One query in so many is solved first, to learn how much work the rest are.
const SAMPLE_STRIDE: usize = 32;

impl Map {
    /// The shortest length for each query, or `None` where there is no route, by a [`Searcher`] on
    /// each thread of the current rayon pool. If the queries are work enough to pay for it, the map
    /// is prepared for this call.
    ///
    /// `on_solved` is called once for each query. A query reaches `max_nodes` if jump point search
    /// and A* both discover more nodes than that.
    ///
    /// # Errors
    /// If a query starts off the map or reaches the limit.
    pub fn solve_all(
        &self,
        queries: &[Query],
        max_nodes: Option<usize>,
        on_solved: impl Fn() + Sync,
    ) -> Result<Vec<Option<Octile>>, SearchError<Pos, Octile>> {
        let limit = max_nodes.unwrap_or(usize::MAX);
        let mut cores = Cores::new(Searcher::new().max_nodes(limit));
        let solve = |searcher: &mut Searcher, preparation: Option<&Preparation>, query: &Query| {
            let length = self.solve(searcher, preparation, query, limit);
            on_solved();
            length
        };

        let sample = cores.map(queries.len().div_ceil(SAMPLE_STRIDE), |searcher, index| {
            let query = &queries[index * SAMPLE_STRIDE];
            solve(searcher, self.preparation.as_ref(), query)
                .map(|length| (length, searcher.work()))
        })?;
        let work: usize = sample.iter().map(|&(_, work)| work).sum();
        let work_left = work as f64 * (queries.len() - sample.len()) as f64 / sample.len() as f64;
        // The choice ignores the number of threads. So more of them are never slower, and whether a
        // limit is reached does not depend on the machine.
        let made = (!self.is_prepared() && self.is_worth_preparing(work_left))
            .then(|| Preparation::new(&self.moves));

        let preparation = self.preparation.as_ref().or(made.as_ref());
        cores.map(queries.len(), |searcher, index| match index % SAMPLE_STRIDE {
            0 => Ok(sample[index / SAMPLE_STRIDE].0),
            _ => solve(searcher, preparation, &queries[index]),
        })
    }

    fn solve(
        &self,
        searcher: &mut Searcher,
        preparation: Option<&Preparation>,
        &Query { start, goal, .. }: &Query,
        limit: usize,
    ) -> Answer<Octile> {
        match searcher.cost_with(self, preparation, start, goal) {
            // A short query may see more jump points, far away, than A* sees cells.
            Err(SearchError::NodeLimit { .. }) => {
                let mut search = Search::new(self).max_nodes(limit);
                search.astar_cost([start], |&pos| pos == goal, |pos| pos.octile(goal))
            }
            Err(SearchError::OutsideSpace { .. }) if self.shape().contains(start) => Ok(None),
            answer => answer,
        }
    }

    /// Preparing takes about as long as queueing four points for each open cell and a quarter of a
    /// point for every cell, and it saves about half of the work.
    fn is_worth_preparing(&self, work: f64) -> bool {
        let cells = self.moves.cells();
        let open_cells = || cells.iter().filter(|&&moves| moves != 0).count();
        let (saved, overhead) = (work / 2.0, cells.len() as f64 / 4.0);
        saved > overhead && saved > overhead + 4.0 * open_cells() as f64
    }
}
