//! Many queries on one map, on all cores.

use implicit_graph::prelude::*;
use rayon::prelude::*;

use super::preparation::Preparation;
use super::search::Answer;
use super::{Map, Query, Searcher};

/// One query in so many is solved first, to learn how much work the rest are.
const SAMPLE_STRIDE: usize = 32;

impl Map {
    /// The shortest length for each query, or `None` where there is no route, by a [`Searcher`] on
    /// each core. If the queries are work enough to pay for it, the map is prepared for this call.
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
        let new_searcher = || Searcher::new().max_nodes(limit);
        let solve = |searcher: &mut Searcher, preparation: Option<&Preparation>, query: &Query| {
            let length = self.solve(searcher, preparation, query, limit);
            on_solved();
            length
        };

        let sample = queries.par_iter().step_by(SAMPLE_STRIDE);
        let sample: Vec<_> = sample
            .map_init(new_searcher, |searcher, query| {
                Ok((solve(searcher, self.preparation.as_ref(), query)?, searcher.work()))
            })
            .collect::<Result<_, SearchError<_, _>>>()?;
        let work: usize = sample.iter().map(|&(_, work)| work).sum();
        let work_left = work as f64 * (queries.len() - sample.len()) as f64 / sample.len() as f64;
        // Whether a limit is reached must not depend on the machine.
        let threads = if max_nodes.is_some() { 1 } else { rayon::current_num_threads() };
        let made = (!self.is_prepared() && self.is_worth_preparing(work_left / threads as f64))
            .then(|| Preparation::new(&self.moves));

        let preparation = self.preparation.as_ref().or(made.as_ref());
        let solve_rest =
            |searcher: &mut Searcher, (index, query): (usize, _)| match index % SAMPLE_STRIDE {
                0 => Ok(sample[index / SAMPLE_STRIDE].0),
                _ => solve(searcher, preparation, query),
            };
        queries.par_iter().enumerate().map_init(new_searcher, solve_rest).collect()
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
