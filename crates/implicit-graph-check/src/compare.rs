//! Every solver that applies, beside petgraph.

use std::fmt::Debug;

use implicit_graph::SearchError::{NegativeCycle, NoStarts, Overflow, UnsuitableWeight};
use implicit_graph::{ImplicitGraph, Route, Search, Solver, Space, SumLaw, Weight};
use itertools::Itertools;
use petgraph::Direction::Incoming;
use petgraph::algo::toposort;
use petgraph::visit::EdgeRef;

use crate::{
    Checked, Finding, FindingOn, Goals, IsGoal, OnSettle, Reference, Report, Row, Verdict,
    has_negative_edge, timed,
};

type ReportOn<G> = Report<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;
type RowOn<G> = Row<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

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
        let (goals, limit) = (self.goals(&mut is_goal), self.node_limit());
        let best = self.best(&goals).map(|best| best.map(|(id, cost)| (self.witness(id), cost)));
        let has_negative_edge = has_negative_edge(&self.listed);
        let name = if has_negative_edge { "petgraph spfa" } else { "petgraph dijkstra" };
        let mut rows = vec![Row {
            cost: best.as_ref().ok().map(|best| Some(best.as_ref()?.1.clone())),
            expanded: (!has_negative_edge).then(|| self.listed.node_count()),
            time: self.time,
            ..Row::new(name, Verdict::Reference)
        }];
        rows.extend(Solver::ALL.iter().map(|&solver| match self.objection(solver) {
            None => self.run(solver, limit, &goals, &mut is_goal),
            Some(reason) => Row::new(solver.name(), Verdict::DoesNotApply(reason)),
        }));
        Report { rows, best, dip: self.dip.clone() }
    }

    /// Why `solver` does not apply, judged from the listed graph.
    pub(crate) fn objection(&self, solver: Solver) -> Option<String> {
        let range = match solver {
            _ if G::Weight::sum_law() == SumLaw::Unordered => {
                return Some(FindingOn::<G>::Unordered.to_string());
            }
            Solver::Auto | Solver::BellmanFord => return None,
            Solver::TopologicalDp => {
                return self.has_cycle().then(|| "the graph has a cycle".into());
            }
            Solver::Bfs => Some(1..=1),
            Solver::ZeroOneBfs => Some(0..=1),
            Solver::Buckets => Some(0..=Solver::MAX_BUCKET_WEIGHT),
            _ => None,
        };
        let fits = |weight: &G::Weight| match &range {
            Some(range) => weight.as_small_integer().is_some_and(|n| range.contains(&n)),
            None => *weight >= Weight::zero(),
        };
        if let Some(edge) = self.listed.edge_references().find(|edge| !fits(edge.weight())) {
            let [from, to] = self.ends(edge);
            return Some(format!("{from:?} -> {to:?} weighs {:?}", edge.weight()));
        }
        let must_fit = range.is_some() && !self.starts.iter().map(|(_, cost)| cost).all_equal();
        let (id, cost) = self.starts.iter().find(|(_, cost)| must_fit && !fits(cost))?;
        Some(format!("the start {:?} costs {cost:?}", self.listed[*id]))
    }

    /// If an edge enters every node, as on a grid of two-way moves, there is no need to sort.
    fn has_cycle(&self) -> bool {
        let is_entered =
            !self.starts.is_empty() && self.listed.externals(Incoming).next().is_none();
        is_entered || toposort(&self.listed, None).is_err()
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

    fn run(&self, solver: Solver, limit: usize, goals: &Goals, is_goal: IsGoal<G>) -> RowOn<G> {
        let starts = || self.start_nodes();
        let mut search = Search::new(&self.graph).solver(solver).max_nodes(limit);
        // Bellman-Ford takes longest, and solves the whole graph whatever it is asked. So one run
        // gives its cost, its route and the cost of every node.
        let (mut settled, mut route) = (Vec::new(), None);
        let (cost, time) = timed(|| {
            if solver != Solver::BellmanFord {
                return search.cost(starts(), &mut *is_goal);
            }
            let keep: OnSettle<G> = &mut |node, cost| settled.push((node.clone(), cost.clone()));
            let found = route.insert(search.route_observed(starts(), &mut *is_goal, keep)?);
            Ok(found.as_ref().map(Route::cost))
        });
        let expanded = Some(search.stats().expanded);
        let rest = || {
            let route = route.map_or_else(|| search.route(starts(), &mut *is_goal), Ok)?;
            self.walk(goals, route.as_ref())?;
            // A graph may have engines that run only for a goal that is known beforehand.
            let best = self.best(goals)?.filter(|_| solver == Solver::Auto);
            if let ([(start, _)], Some((goal, _))) = (&self.starts[..], best) {
                let [from, to] = [*start, goal].map(|id| self.listed[id].clone());
                self.walk(&[goal], search.route_between(from, to)?.as_ref())?;
            }
            if !settled.is_empty() && self.verify_distances(settled).is_ok() {
                return Ok(());
            }
            match search.distances(starts()) {
                Err(Overflow { .. }) if self.costs()?.contains(&None) => Ok(()),
                all => self.verify_distances(all?.iter().map(|(node, cost)| (node.clone(), cost))),
            }
        };
        Row { expanded, time, ..self.row(solver.name(), goals, cost.map_err(Finding::from), rest) }
    }

    /// The row of a solver that gave `cost`. If that is right, `rest` checks its other answers.
    pub(crate) fn row(
        &self,
        name: &str,
        goals: &Goals,
        cost: Checked<Option<G::Weight>, G>,
        rest: impl FnOnce() -> Checked<(), G>,
    ) -> RowOn<G> {
        let checked = cost.clone().and_then(|cost| self.verify_best(goals, cost));
        let verdict = match checked.and_then(|()| rest()) {
            Err(finding) if self.is_moot(&finding) => Verdict::DoesNotApply(finding.to_string()),
            Err(finding) if !self.is_confirmed(&finding, goals) => Verdict::Disagrees(finding),
            _ => Verdict::Agrees,
        };
        // An error that agrees is still no answer, so it becomes the warning.
        let warning = cost.clone().err().filter(|_| matches!(verdict, Verdict::Agrees));
        Row { cost: cost.ok(), warning, ..Row::new(name, verdict) }
    }

    /// True if a finding shows a solver neither right nor wrong.
    fn is_moot(&self, finding: &FindingOn<G>) -> bool {
        match finding {
            // Where any overflow is an error, whether one occurs depends on the order of work.
            Finding::Search(Overflow { .. }) if !matches!(self.truth, Err(Finding::Overflow)) => {
                has_negative_edge(&self.listed) || !G::Weight::overflow_is_dearest()
            }
            Finding::Overflow | Finding::Unsettled => self.truth.is_err(),
            finding => matches!(finding, Finding::Search(UnsuitableWeight { .. })),
        }
    }

    /// An error is the right answer where petgraph finds the same fault.
    fn is_confirmed(&self, finding: &FindingOn<G>, goals: &Goals) -> bool {
        match (finding, self.best(goals)) {
            (Finding::Search(NegativeCycle { nodes }), _) => self.is_negative_cycle(nodes),
            (Finding::Search(NoStarts), _) => self.starts.is_empty(),
            (Finding::Search(Overflow { .. }), Err(Finding::Overflow)) => true,
            (Finding::Search(Overflow { .. }), Ok(None)) => {
                self.listed.edge_references().any(|edge| {
                    self.cost_of(edge.source())
                        .is_some_and(|at| at.checked_sum(edge.weight()).is_none())
                })
            }
            _ => false,
        }
    }

    fn is_negative_cycle(&self, nodes: &[G::Node]) -> bool {
        let (mut cost, mut edges) = (G::Weight::zero(), Vec::new());
        let steps = || nodes.iter().circular_tuple_windows();
        if steps().any(|(from, to)| self.edges_between(from, to).is_empty()) {
            return false;
        }
        for (from, to) in steps() {
            // A lap whose cost overflows gets the benefit of the doubt.
            let Ok((edge, sum)) = self.cheapest_step(&cost, from, to) else { return true };
            edges.push(edge);
            cost = sum;
        }
        // The costs before and after are compared at the size of the lap's positive edges.
        let raised = |cost: G::Weight| {
            let mut rises = edges.iter().filter(|edge| ***edge > Weight::zero());
            rises.try_fold(cost, |cost, edge| cost.checked_sum(edge))
        };
        cost < Weight::zero()
            && !raised(cost).zip(raised(Weight::zero())).is_some_and(|(a, b)| a.ties_with(&b))
    }
}
