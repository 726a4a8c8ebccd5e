//! A page on which the solvers race.

mod board;
mod json;
mod page;
mod tiles;

use std::fmt::{self, Debug, Display};

use implicit_graph::grid::{Pos, Shape};
use implicit_graph::{Algorithm, ImplicitGraph, Route, Search, Solver};

use crate::reference::{IsGoal, OnSettle};
use crate::report::Trial;
use crate::{Finding, Reference, Report, Row, Verdict};
use board::Board;

type GoalTest<'a, N> = Box<dyn FnMut(&N) -> bool + 'a>;
type CellOf<'a, N> = Box<dyn Fn(&N) -> Pos + 'a>;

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
    cell_of: CellOf<'a, G::Node>,
    title: String,
    rules: String,
    board: Board<'a>,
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
        entrants.sort_by_key(|(_, solver)| match solver {
            Solver::Dijkstra => 0,
            // It differs most from Dijkstra's, so it stands next to it.
            Solver::TopologicalDp => 1,
            Solver::Auto => 3,
            _ => 2,
        });

        let mut panels: Vec<Panel<G::Weight>> = Vec::new();
        for (row, solver) in entrants {
            let mut search = Search::new(&self.graph).solver(solver).max_nodes(limit);
            let mut settled = Vec::new();
            let keep: OnSettle<G> = &mut |node, cost| settled.push((cell_of(node), cost.clone()));
            let outcome =
                search.route_observed(self.start_nodes(), &mut is_goal as IsGoal<G>, keep);
            let algorithm = search.stats().algorithm;
            if solver != Solver::Auto || panels.iter().all(|panel| panel.algorithm != algorithm) {
                panels.push(Panel { row, algorithm, settled, route: cells(&outcome, &cell_of) });
            }
        }
        // The cheapest goal comes first, so that it stands for its block on a large board.
        let cheapest = report.best.iter().flatten().filter_map(|(route, _)| route.last());
        let goals = cheapest.chain(self.listed.node_weights().filter(|node| is_goal(node)));
        let starts = self.start_nodes().map(|node| cell_of(&node));
        let board = Board::blank(starts.collect(), goals.map(&cell_of).collect());
        Race {
            reference: self,
            is_goal: Box::new(is_goal),
            cell_of: Box::new(cell_of),
            title: "Solver race".into(),
            rules: String::new(),
            board,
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
    pub fn labels<L: Display>(mut self, shape: Shape, label: impl Fn(Pos) -> L + 'a) -> Self {
        self.board.shape = shape;
        self.board.label = Box::new(move |pos| label(pos).to_string());
        self
    }

    /// Draws more cells as walls, whatever they read. `is_wall` is asked only about cells of the
    /// shape that [`labels`](Self::labels) is given.
    pub fn walls(mut self, is_wall: impl Fn(Pos) -> bool + 'a) -> Self {
        self.board.is_wall = Box::new(is_wall);
        self
    }

    /// Marks more cells as starts and as goals. The race marks those that the search can reach by
    /// itself, so this is for the others, such as a goal that is walled off.
    pub fn ends(
        mut self,
        starts: impl IntoIterator<Item = Pos>,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Self {
        self.board.starts.extend(starts);
        self.board.goals.extend(goals);
        self
    }

    /// Highlights some cells of each solver's route. `marks_of` is given the route's cells and
    /// picks them, and the legend calls them `name`.
    pub fn route_marks(mut self, name: &str, marks_of: impl Fn(&[Pos]) -> Vec<Pos> + 'a) -> Self {
        self.board.mark_name = name.into();
        self.board.marks_of = Box::new(marks_of);
        self
    }

    /// Runs [A*](Search::astar) with `estimate`, and adds its panel and its row under `name`.
    ///
    /// The estimate is [audited](Reference::audit_estimate). If it is too high and misleads the
    /// search, the verdict says where. If the cost is right all the same, the row's
    /// [`warning`](Row::warning) does.
    pub fn astar(mut self, name: &str, mut estimate: impl FnMut(&G::Node) -> G::Weight) -> Self {
        let (reference, is_goal) = (self.reference, &mut *self.is_goal);
        let estimate: &mut dyn FnMut(&G::Node) -> G::Weight = &mut estimate;
        if let Some(reason) = reference.objection(Solver::Dijkstra) {
            self.report.rows.push(Row::new(name, Verdict::DoesNotApply(reason)));
            return self;
        }
        let starts = || reference.start_nodes();
        // The page is to show where a high estimate leads, and the audit below names it.
        let mut search =
            Search::new(&reference.graph).allow_overestimates().max_nodes(reference.node_limit());
        let trial = Trial::run(&mut search, |search| {
            search.astar_cost(starts(), &mut *is_goal, &mut *estimate)
        });

        let mut settled = Vec::new();
        let keep: OnSettle<G> =
            &mut |node, cost| settled.push(((self.cell_of)(node), cost.clone()));
        let outcome = search.astar_observed(starts(), &mut *is_goal, &mut *estimate, keep);
        let (route, best) = (cells(&outcome, &self.cell_of), reference.best_goal(is_goal));
        let checked = outcome.map_err(Finding::from).and_then(|route| {
            reference.verify_best(&best, trial.cost.clone()?)?;
            reference.walk(route.as_ref(), &best, is_goal)
        });
        let mut row = trial.into_row(name, reference.verdict(checked, &best));
        reference.blame_estimate(&mut row, is_goal, estimate);
        self.report.rows.push(row);
        let (row, algorithm) = (self.report.rows.len() - 1, Some(Algorithm::AStar));
        self.panels.push(Panel { row, algorithm, settled, route });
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

    /// The page, as one HTML document that needs no other file and no network.
    ///
    /// Beyond 256 rows or columns, it shows one cell of each block and says so. So a larger grid
    /// gives a page of much the same size.
    #[must_use]
    pub fn to_html(&self) -> String {
        page::html(self)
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
