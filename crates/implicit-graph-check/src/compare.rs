//! Every solver that applies, beside petgraph.

use std::fmt::Debug;
use std::time::Instant;

use implicit_graph::{ImplicitGraph, Route, Search, SearchError, Solver, Weight};
use itertools::Itertools;
use petgraph::algo::toposort;
use petgraph::visit::EdgeRef;

use crate::reference::Checked;
use crate::{CheckError, Finding, Reference, Report, Row, Verdict};

type ReportOn<G> = Report<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

/// Runs every solver that applies to `graph` beside petgraph: [`Reference::new`] and then
/// [`Reference::compare`].
///
/// # Errors
/// If the starts reach more than five million nodes, or any weight is not valid.
pub fn compare<G: ImplicitGraph<Node: Debug, Weight: Debug>>(
    graph: G,
    starts: impl IntoIterator<Item = G::Node>,
    is_goal: impl FnMut(&G::Node) -> bool,
) -> Result<ReportOn<G>, CheckError<G::Node, G::Weight>> {
    Ok(Reference::new(graph, starts)?.compare(is_goal))
}

impl<G: ImplicitGraph<Node: Debug, Weight: Debug>> Reference<G> {
    /// Runs every solver that applies. It compares the least cost of a goal, walks the route edge
    /// by edge, and compares the cost of every reachable node.
    pub fn compare(&self, mut is_goal: impl FnMut(&G::Node) -> bool) -> ReportOn<G> {
        let best = self.best_goal(&mut is_goal);
        let has_negative_edge = self.has_negative_edge();
        let reference = Row {
            name: if has_negative_edge { "petgraph spfa" } else { "petgraph dijkstra" }.into(),
            cost: best.clone().ok().map(|best| best.map(|(_, cost)| cost)),
            expanded: (!has_negative_edge).then(|| self.listed.node_count()),
            time: Some(self.time),
            verdict: Verdict::Reference,
        };
        let rows = Solver::ALL.iter().map(|&solver| match self.objection(solver) {
            Some(reason) => Row::skipped(solver.name(), reason),
            None => self.run(solver, &mut is_goal),
        });
        let rows = [reference].into_iter().chain(rows).collect();
        Report { rows, best: best.map(|best| best.map(|(id, cost)| (self.witness(id), cost))) }
    }

    /// Why `solver` does not apply, judged from the listed graph.
    fn objection(&self, solver: Solver) -> Option<String> {
        let outside = |low: u32, high: u32| {
            let fits = |weight: &G::Weight| {
                weight.as_small_integer().is_some_and(|n| low <= n && n <= high)
            };
            let is_level = self.starts.iter().map(|(_, cost)| cost).all_equal();
            let start = self.starts.iter().find(|(_, cost)| !is_level && !fits(cost));
            let start =
                start.map(|(id, cost)| format!("the start {:?} costs {cost:?}", self.listed[*id]));
            self.unfit_edge(fits).or(start)
        };
        match solver {
            Solver::Bfs => outside(1, 1),
            Solver::ZeroOneBfs => outside(0, 1),
            Solver::Buckets => outside(0, 4095),
            Solver::TopologicalDp => {
                toposort(&self.listed, None).err().map(|_| "the graph has a cycle".into())
            }
            Solver::BellmanFord => None,
            Solver::Auto if self.graph.topological_order().is_some() => None,
            _ => self.unfit_edge(|weight| *weight >= Weight::zero()),
        }
    }

    fn unfit_edge(&self, fits: impl Fn(&G::Weight) -> bool) -> Option<String> {
        let edge = self.listed.edge_references().find(|edge| !fits(edge.weight()))?;
        let (from, to) = (&self.listed[edge.source()], &self.listed[edge.target()]);
        Some(format!("{from:?} -> {to:?} weighs {:?}", edge.weight()))
    }

    fn run(
        &self,
        solver: Solver,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Row<G::Node, G::Weight> {
        let starts = || self.starts.iter().map(|(id, _)| self.listed[*id].clone());
        // The limit ends a search whose graph gives new edges on each call.
        let mut search =
            Search::new(&self.graph).solver(solver).max_nodes(self.listed.node_count());
        let clock = Instant::now();
        let cost = search.cost(starts(), &mut is_goal);
        let (time, expanded) = (clock.elapsed(), search.stats().expanded);

        let mut check = || {
            self.verify_cost(&mut is_goal, cost.clone()?)?;
            let route = search.route(starts(), &mut is_goal)?;
            self.verify_cost(&mut is_goal, route.as_ref().map(Route::cost))?;
            route.map_or(Ok(()), |route| self.walk(&route, &mut is_goal))?;
            match search.distances(starts()) {
                Err(SearchError::Overflow { .. }) if self.costs()?.contains(&None) => Ok(()),
                all => self.verify_distances(all?.iter().map(|(node, cost)| (node.clone(), cost))),
            }
        };
        let verdict = self.verdict(check(), is_goal);
        Row {
            name: solver.name().into(),
            cost: cost.ok(),
            expanded: Some(expanded),
            time: Some(time),
            verdict,
        }
    }

    fn walk(
        &self,
        route: &Route<G::Node, G::Weight>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Checked<(), G> {
        self.verify_route(is_goal, route.nodes())?;
        match route.steps().find(|&(from, to, weight)| self.lightest_edge(from, to) != Some(weight))
        {
            Some((from, to, _)) => Err(Finding::MissingEdge { from: from.clone(), to: to.clone() }),
            None => Ok(()),
        }
    }

    /// An error is the right answer where petgraph finds the same fault.
    fn verdict(
        &self,
        outcome: Checked<(), G>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Verdict<G::Node, G::Weight> {
        use SearchError::{NegativeCycle, Overflow};
        let Err(finding) = outcome else { return Verdict::Agrees };
        match (&finding, &self.truth) {
            (Finding::Search(NegativeCycle { nodes }), Err(_)) if self.is_negative_cycle(nodes) => {
                Verdict::Agrees
            }
            (Finding::Search(Overflow { .. }), Err(Finding::Overflow)) => Verdict::Agrees,
            (Finding::Overflow | Finding::Unsettled, Err(_)) => {
                Verdict::DoesNotApply(finding.to_string())
            }
            // Where any overflow is an error, whether one occurs depends on the order of work.
            (Finding::Search(Overflow { .. }), _)
                if self.has_negative_edge() || !G::Weight::overflow_is_dearest() =>
            {
                Verdict::DoesNotApply(finding.to_string())
            }
            (Finding::Search(Overflow { .. }), Ok(costs))
                if self.some_sum_overflows(costs)
                    && !matches!(self.best_goal(is_goal), Ok(Some(_))) =>
            {
                Verdict::Agrees
            }
            _ => Verdict::Disagrees(finding),
        }
    }

    fn has_negative_edge(&self) -> bool {
        self.listed.edge_weights().any(|weight| *weight < Weight::zero())
    }

    fn some_sum_overflows(&self, costs: &[Option<G::Weight>]) -> bool {
        self.listed.edge_references().any(|edge| {
            let cost = costs[edge.source().index()].as_ref();
            cost.is_some_and(|cost| cost.checked_sum(edge.weight()).is_none())
        })
    }

    /// A lap whose cost overflows gets the benefit of the doubt.
    fn is_negative_cycle(&self, nodes: &[G::Node]) -> bool {
        let steps =
            nodes.iter().circular_tuple_windows().map(|(from, to)| self.lightest_edge(from, to));
        let Some(weights) = steps.collect::<Option<Vec<_>>>() else { return false };
        let lap =
            weights.into_iter().try_fold(G::Weight::zero(), |sum, weight| sum.checked_sum(weight));
        lap.is_none_or(|lap| lap < Weight::zero())
    }
}
