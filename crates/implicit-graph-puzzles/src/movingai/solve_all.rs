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
        let mut lengths = vec![None; queries.len()];
        // Solves the sample or the rest, and returns how much work that was. Each thread takes one
        // query at a time, since a scenario has its long queries last.
        let mut solve_part = |is_sample: bool, preparation: Option<&Preparation>| {
            let jobs = queries.iter().zip(&mut lengths).enumerate();
            let part = jobs.filter(|(index, _)| (index % SAMPLE_STRIDE == 0) == is_sample);
            let solve = |searcher: &mut Searcher, (_, (query, length)): (_, (_, &mut _))| {
                let answer = self.solve(searcher, preparation, query, limit);
                on_solved();
                *length = answer?;
                Ok(searcher.work())
            };
            let new_searcher = || Searcher::new().max_nodes(limit);
            part.par_bridge().map_init(new_searcher, solve).sum::<Result<usize, _>>()
        };

        let work = solve_part(true, self.preparation.as_ref())? as f64;
        let sampled = queries.len().div_ceil(SAMPLE_STRIDE);
        let work_left = work * (queries.len() - sampled) as f64 / sampled as f64;
        // The choice ignores the number of threads. So more of them are never slower, and whether a
        // limit is reached does not depend on the machine.
        let made = (!self.is_prepared() && self.is_worth_preparing(work_left))
            .then(|| Preparation::new(&self.moves));
        solve_part(false, self.preparation.as_ref().or(made.as_ref()))?;
        Ok(lengths)
    }

    fn solve(
        &self,
        searcher: &mut Searcher,
        preparation: Option<&Preparation>,
        &Query { start, goal, .. }: &Query,
        limit: usize,
    ) -> Answer<Octile> {
        match searcher.route_with(self, preparation, [start, goal]) {
            // A short query may see more jump points, far away, than A* sees cells.
            Err(SearchError::NodeLimit { .. }) => {
                let mut search = Search::new(self).max_nodes(limit);
                search.astar_cost([start], |&pos| pos == goal, |pos| pos.octile(goal))
            }
            Err(SearchError::OutsideSpace { .. }) if self.shape().contains(start) => Ok(None),
            route => Ok(route?.map(|route| route.cost())),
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
