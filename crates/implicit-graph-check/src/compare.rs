//! Every solver that applies, beside petgraph.

use std::fmt::Debug;

use implicit_graph::{ImplicitGraph, Route, Search, SearchError, Solver, Space, SumLaw, Weight};
use itertools::Itertools;
use petgraph::visit::EdgeRef;

use crate::oracle::has_negative_edge;
use crate::reference::{BestGoal, Checked, IsGoal, OnSettle};
use crate::report::Trial;
use crate::{Finding, Reference, Report, Row, Verdict};

type ReportOn<G> = Report<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

/// Runs every solver that applies to `graph` beside petgraph: [`Reference::new`] and then
/// [`Reference::compare`].
///
/// # Errors
/// As for [`Reference::new`].
pub fn compare<G: ImplicitGraph<Node: Debug, Weight: Debug>>(
    graph: G,
    starts: impl IntoIterator<Item = G::Node>,
    is_goal: impl FnMut(&G::Node) -> bool,
) -> Checked<ReportOn<G>, G> {
    Ok(Reference::new(graph, starts)?.compare(is_goal))
}

impl<G: ImplicitGraph<Node: Debug, Weight: Debug>> Reference<G> {
    /// Runs every solver that applies. It compares the least cost of a goal, walks the route edge
    /// by edge, and compares the cost of every reachable node.
    pub fn compare(&self, mut is_goal: impl FnMut(&G::Node) -> bool) -> ReportOn<G> {
        let best = self.best_goal(&mut is_goal);
        let has_negative_edge = has_negative_edge(&self.listed);
        let name = if has_negative_edge { "petgraph spfa" } else { "petgraph dijkstra" };
        let reference = Row {
            cost: best.clone().ok().map(|best| best.map(|(_, cost)| cost)),
            expanded: (!has_negative_edge).then(|| self.listed.node_count()),
            time: self.time,
            ..Row::new(name, Verdict::Reference)
        };
        let limit = self.node_limit();
        let rows = Solver::ALL.iter().map(|&solver| match self.objection(solver) {
            None => self.run(solver, limit, &best, &mut is_goal),
            Some(reason) => Row::new(solver.name(), Verdict::DoesNotApply(reason)),
        });
        let rows = [reference].into_iter().chain(rows).collect();
        let best = best.map(|best| best.map(|(id, cost)| (self.witness(id), cost)));
        Report { rows, best, dip: self.dip.clone() }
    }

    /// Why `solver` does not apply, judged from the listed graph.
    pub(crate) fn objection(&self, solver: Solver) -> Option<String> {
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
            _ if G::Weight::sum_law() == SumLaw::Unordered => {
                Some(Finding::<G::Node, G::Weight>::Unordered.to_string())
            }
            Solver::Bfs => outside(1, 1),
            Solver::ZeroOneBfs => outside(0, 1),
            Solver::Buckets => outside(0, 4095),
            Solver::TopologicalDp => self.has_cycle().then(|| "the graph has a cycle".into()),
            Solver::Auto | Solver::BellmanFord => None,
            _ => self.unfit_edge(|weight| *weight >= Weight::zero()),
        }
    }

    /// Peels off nodes that no edge enters. On a grid of two-way moves that ends at once.
    fn has_cycle(&self) -> bool {
        let mut entering = vec![0_u32; self.listed.node_count()];
        self.listed.edge_references().for_each(|edge| entering[edge.target().index()] += 1);
        let mut free =
            self.listed.node_indices().filter(|id| entering[id.index()] == 0).collect_vec();
        while let Some(from) = free.pop() {
            for to in self.listed.neighbors(from) {
                entering[to.index()] -= 1;
                free.extend((entering[to.index()] == 0).then_some(to));
            }
        }
        entering.iter().any(|&count| count > 0)
    }

    fn unfit_edge(&self, fits: impl Fn(&G::Weight) -> bool) -> Option<String> {
        let edge = self.listed.edge_references().find(|edge| !fits(edge.weight()))?;
        let [from, to] = self.ends(edge);
        Some(format!("{from:?} -> {to:?} weighs {:?}", edge.weight()))
    }

    pub(crate) fn start_nodes(&self) -> impl Iterator<Item = G::Node> {
        self.starts.iter().map(|(id, _)| self.listed[*id].clone())
    }

    /// A limit that ends a search if the graph gives new edges on each call.
    ///
    /// A graph's own engine steps aside for a limit below the size of the space, and would go
    /// unchecked. So only a graph that is caught changing its edges gets a lower one.
    pub(crate) fn node_limit(&self) -> usize {
        let reached = self.listed.node_count();
        let is_safe = |&count: &usize| count / 8 <= reached || self.audit_neighbors().is_ok();
        self.graph.space().node_count().filter(is_safe).unwrap_or(0).max(reached)
    }

    fn run(
        &self,
        solver: Solver,
        limit: usize,
        best: &BestGoal<G>,
        is_goal: IsGoal<G>,
    ) -> Row<G::Node, G::Weight> {
        let starts = || self.start_nodes();
        let mut search = Search::new(&self.graph).solver(solver).max_nodes(limit);
        // Bellman-Ford takes longest, and solves the whole graph whatever it is asked. So one run
        // gives its cost, its route and the cost of every node.
        let (mut settled, mut route) = (Vec::new(), None);
        let trial = Trial::run(&mut search, |search| {
            if solver != Solver::BellmanFord {
                return search.cost(starts(), &mut *is_goal);
            }
            let keep: OnSettle<G> = &mut |node, cost| settled.push((node.clone(), cost.clone()));
            let found = route.insert(search.route_observed(starts(), &mut *is_goal, keep)?);
            Ok(found.as_ref().map(Route::cost))
        });

        let check = || {
            self.verify_best(best, trial.cost.clone()?)?;
            let route = route.map(Ok).unwrap_or_else(|| search.route(starts(), &mut *is_goal))?;
            self.walk(route.as_ref(), best, is_goal)?;
            // A graph may have engines that run only for a goal that is known beforehand.
            if let (Solver::Auto, [(start, _)], Ok(Some((goal, _)))) =
                (solver, &self.starts[..], best)
            {
                let [start, goal] = [*start, *goal].map(|id| self.listed[id].clone());
                let route = search.route_between(start, goal.clone())?;
                self.walk(route.as_ref(), best, &mut |node| *node == goal)?;
            }
            if !settled.is_empty() && self.verify_distances(settled).is_ok() {
                return Ok(());
            }
            match search.distances(starts()) {
                Err(SearchError::Overflow { .. }) if self.costs()?.contains(&None) => Ok(()),
                all => self.verify_distances(all?.iter().map(|(node, cost)| (node.clone(), cost))),
            }
        };
        let verdict = self.verdict(check(), best);
        trial.into_row(solver.name(), verdict)
    }
}
