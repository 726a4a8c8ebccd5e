//! A page on which the solvers race.

mod json;
mod page;
mod tiles;

use std::fmt::{self, Debug, Display};

use implicit_graph::Solver::{Auto, Dijkstra, TopologicalDp};
use implicit_graph::grid::{Pos, Shape};
use implicit_graph::{Algorithm, ImplicitGraph, Route, Search, SearchError, Solver, Weight};

use crate::{Finding, IsGoal, OnSettle, Reference, Report, Row, Verdict, timed};

type GoalTest<'a, N> = Box<dyn FnMut(&N) -> bool + 'a>;
type Asked<'a, From, To> = Box<dyn Fn(&From) -> To + 'a>;

/// A record of the order in which each solver settled a graph's nodes, with petgraph's verdicts.
/// [`Reference::race`] makes one, and [`to_html`](Self::to_html) gives a page that plays it.
///
/// ```
/// use implicit_graph::prelude::*;
/// use implicit_graph_check::Reference;
///
/// let maze: Grid<char> = "S#...\n...#E".parse()?;
/// let walk = maze.walk(|_from, &to| to != '#');
/// let reference = Reference::new(walk, [maze.find(&'S').ok_or("no S")?])?;
/// let race = reference
///     .race(|&pos| maze[pos] == 'E', |&pos| pos)
///     .labels(maze.shape(), |pos| maze[pos])
///     .astar("a-star", |pos| 4 - pos.col);
/// assert!(race.report().agrees());
/// assert!(race.to_html().starts_with("<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a race shows nothing until `to_html` makes its page"]
pub struct Race<'a, G: ImplicitGraph> {
    reference: &'a Reference<G>,
    is_goal: GoalTest<'a, G::Node>,
    cell_of: Asked<'a, G::Node, Pos>,
    title: String,
    rules: String,
    /// The cells that `label` and `is_wall` may be asked about.
    shape: Shape,
    label: Asked<'a, Pos, String>,
    is_wall: Asked<'a, Pos, bool>,
    starts: Vec<Pos>,
    goals: Vec<Pos>,
    /// Which cells of a route have a mark.
    marks_of: Asked<'a, [Pos], Vec<Pos>>,
    mark_name: String,
    report: Report<G::Node, G::Weight>,
    /// Dijkstra's comes first.
    panels: Vec<Panel<G::Weight>>,
}

/// What one solver did.
struct Panel<W> {
    /// Its place in the report.
    row: usize,
    algorithm: Option<Algorithm>,
    /// The cell and the cost of each node, in the order in which they were settled.
    settled: Vec<(Pos, W)>,
    route: Vec<Pos>,
}

impl<G: ImplicitGraph<Node: Debug, Weight: Debug>> Reference<G> {
    /// Does what [`compare`](Self::compare) does, and records each solver that applies.
    /// [`Solver::Auto`] is recorded only if it runs an algorithm that none of the others does.
    ///
    /// `cell_of` says where a node is drawn. A cell that several nodes share lights up with the
    /// first of them, and shows the least of their costs.
    ///
    /// It runs each solver once more than `compare`, and keeps a cell and a cost for every node
    /// that each one settles. [`Race`] has an example.
    pub fn race<'a>(
        &'a self,
        mut is_goal: impl FnMut(&G::Node) -> bool + 'a,
        cell_of: impl Fn(&G::Node) -> Pos + 'a,
    ) -> Race<'a, G> {
        let (report, limit) = (self.compare(&mut is_goal), self.node_limit());
        // The report has petgraph's row, and then one for each of `Solver::ALL`.
        let mut entrants: Vec<_> = (1..).zip(Solver::ALL.iter().copied()).collect();
        entrants.retain(|&(row, _)| !matches!(report.rows[row].verdict, Verdict::DoesNotApply(_)));
        // The DP differs most from Dijkstra's, so it stands next to it.
        entrants.sort_by_key(|&(_, each)| (each != Dijkstra, each != TopologicalDp, each == Auto));

        let mut panels: Vec<Panel<G::Weight>> = Vec::new();
        for (row, solver) in entrants {
            let mut search = Search::new(&self.graph).solver(solver).max_nodes(limit);
            let mut settled = Vec::new();
            let keep: OnSettle<G> = &mut |node, cost| settled.push((cell_of(node), cost.clone()));
            let found = search.route_observed(self.start_nodes(), &mut is_goal as IsGoal<G>, keep);
            let algorithm = search.stats().algorithm;
            if solver != Auto || panels.iter().all(|panel| panel.algorithm != algorithm) {
                panels.push(Panel { row, algorithm, settled, route: cells(&found, &cell_of) });
            }
        }
        // The cheapest goal comes first, so that it stands for its block on a large board.
        let cheapest = report.best.iter().flatten().filter_map(|(route, _)| route.last());
        let goals = cheapest.chain(self.listed.node_weights().filter(|node| is_goal(node)));
        Race {
            reference: self,
            title: "Solver race".into(),
            rules: String::new(),
            shape: Shape::new(0, 0),
            label: Box::new(|_| String::new()),
            is_wall: Box::new(|_| false),
            starts: self.start_nodes().map(|node| cell_of(&node)).collect(),
            goals: goals.map(&cell_of).collect(),
            marks_of: Box::new(|_| Vec::new()),
            mark_name: String::new(),
            is_goal: Box::new(is_goal),
            cell_of: Box::new(cell_of),
            report,
            panels,
        }
    }
}

impl<'a, G: ImplicitGraph<Node: Debug, Weight: Debug>> Race<'a, G> {
    /// Sets the page's heading.
    pub fn title(self, title: impl Display) -> Self {
        Self { title: title.to_string(), ..self }
    }

    /// States the puzzle's rules under the heading, so that a reader can fit the cost to the route.
    pub fn rules(self, rules: impl Display) -> Self {
        Self { rules: rules.to_string(), ..self }
    }

    /// Gives each cell of `shape` its text, of which at most 24 characters are kept. A cell that
    /// reads `#` is drawn as a wall. With or without this, the board holds every node's cell.
    pub fn labels<L: Display>(self, shape: Shape, label: impl Fn(Pos) -> L + 'a) -> Self {
        Self { shape, label: Box::new(move |&pos| label(pos).to_string()), ..self }
    }

    /// Draws more cells as walls, whatever they read. `is_wall` is asked only about cells of the
    /// shape that [`labels`](Self::labels) is given.
    pub fn walls(self, is_wall: impl Fn(Pos) -> bool + 'a) -> Self {
        Self { is_wall: Box::new(move |&pos| is_wall(pos)), ..self }
    }

    /// Marks more cells as starts and as goals. The race marks those that the search can reach by
    /// itself, so this is for the others, such as a goal that is walled off.
    pub fn ends(
        mut self,
        starts: impl IntoIterator<Item = Pos>,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Self {
        self.starts.extend(starts);
        self.goals.extend(goals);
        self
    }

    /// Highlights some cells of each solver's route. `marks_of` is given the route's cells and
    /// picks them, and the legend calls them `name`.
    pub fn route_marks(self, name: &str, marks_of: impl Fn(&[Pos]) -> Vec<Pos> + 'a) -> Self {
        Self { mark_name: name.into(), marks_of: Box::new(marks_of), ..self }
    }

    /// Runs [A*](Search::astar) with `estimate`, and adds its panel and its row under `name`.
    ///
    /// The estimate is [audited](Reference::audit_estimate). If it is too high and misleads the
    /// search, the verdict says where. If the cost is right all the same, the row's
    /// [`warning`](Row::warning) does.
    pub fn astar(mut self, name: &str, mut estimate: impl FnMut(&G::Node) -> G::Weight) -> Self {
        let (reference, is_goal, cell_of) = (self.reference, &mut *self.is_goal, &self.cell_of);
        let estimate: &mut dyn FnMut(&G::Node) -> G::Weight = &mut estimate;
        if let Some(reason) = reference.objection(Dijkstra) {
            self.report.rows.push(Row::new(name, Verdict::DoesNotApply(reason)));
            return self;
        }
        // The page is to show where a high estimate leads, and the audit below names it.
        let search = Search::new(&reference.graph).allow_overestimates();
        let (mut search, mut settled) = (search.max_nodes(reference.node_limit()), Vec::new());
        let keep: OnSettle<G> = &mut |node, cost| settled.push((cell_of(node), cost.clone()));
        let starts = reference.start_nodes();
        let (found, time) =
            timed(|| Ok(search.astar_observed(starts, &mut *is_goal, &mut *estimate, keep)?));
        let (algorithm, route) = (Some(Algorithm::AStar), cells(&found, cell_of));
        self.panels.push(Panel { row: self.report.rows.len(), algorithm, settled, route });

        let cost = found.clone().map(|route| route.as_ref().map(Route::cost));
        let goals = reference.goals(is_goal);
        let mut row = reference.row(name, &goals, cost, || reference.walk(&goals, found?.as_ref()));
        let fault = reference.audit_estimate(is_goal, &mut *estimate).err();
        match (&mut row.verdict, fault.filter(Finding::blames_estimate)) {
            (Verdict::Disagrees(finding), Some(fault)) => *finding = fault,
            (_, Some(fault)) => row.warning = Some(fault),
            // No estimate is too high where no goal is reached, but one can still overflow.
            (Verdict::Disagrees(Finding::Search(SearchError::Overflow { to, .. })), None) => {
                let (node, estimate) = (to.clone(), estimate(to));
                let cost = reference.node_index(to).and_then(|id| reference.cost_of(id));
                if cost.is_some_and(|cost| cost.checked_sum(&estimate).is_none()) {
                    row.verdict = Verdict::Disagrees(Finding::EstimateOverflows { node, estimate });
                }
            }
            _ => {}
        }
        self.report.rows.push(Row { expanded: Some(search.stats().expanded), time, ..row });
        self
    }

    /// Runs a solver of your own, as [`Report::include`] does. It gets a row, and no panel.
    pub fn include(mut self, name: &str, solve: impl FnOnce() -> Option<G::Weight>) -> Self {
        self.report.include(name, solve);
        self
    }

    /// The table that the page shows.
    pub fn report(&self) -> &Report<G::Node, G::Weight> {
        &self.report
    }
}

/// The cells of the route, if one was found. An error is already in the report.
fn cells<N, W: Clone, E>(
    found: &Result<Option<Route<N, W>>, E>,
    cell_of: impl Fn(&N) -> Pos,
) -> Vec<Pos> {
    found.iter().flatten().flat_map(Route::nodes).map(cell_of).collect()
}

impl<G: ImplicitGraph> Debug for Race<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race")
            .field("title", &self.title)
            .field("panels", &self.panels.len())
            .finish_non_exhaustive()
    }
}
