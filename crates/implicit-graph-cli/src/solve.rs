//! Solving a puzzle, and comparing the solvers on one.

use std::fmt::{Debug, Display};

use implicit_graph::prelude::*;
use implicit_graph_check::{Reference, Report};
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel, Turn};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::{maze::Maze, weights::Weights};
use serde_json::{Value, json};

use crate::args::{CompareArgs, SolveArgs};
use crate::failure::Failure;
use crate::output::{note, print, print_then_fail, save};

/// A puzzle, with the extras that only some have.
pub(crate) trait Playable: Puzzle<Weight: Debug + Display + Into<Value>> {
    const KERNEL: Option<Kernel<Self>> = None;

    fn turns(&self, _route: &[Pos]) -> Option<Vec<Turn>> {
        None
    }
}

type Kernel<P> = fn(&P) -> Option<<P as ImplicitGraph>::Weight>;

impl Playable for Knight {
    const KERNEL: Option<Kernel<Self>> = Some(|knight| KnightKernel::new(knight).cost());
}

impl Playable for Arrows {
    const KERNEL: Option<Kernel<Self>> = Some(|arrows| Some(ArrowsKernel::new(arrows).cost()));

    fn turns(&self, route: &[Pos]) -> Option<Vec<Turn>> {
        Some(Arrows::turns(self, route))
    }
}

impl Playable for Maze {}

impl Playable for Weights {}

/// What is to be done with a puzzle.
pub(crate) trait Task {
    fn run(&self, puzzle: &impl Playable) -> Result<(), Failure>;
}

impl Task for CompareArgs {
    fn run(&self, puzzle: &impl Playable) -> Result<(), Failure> {
        let report = compare(puzzle, self.max_nodes)?;
        if report.agrees() {
            return print(report);
        }
        print_then_fail(report, Failure::Disagreement("a solver disagrees with petgraph".into()))
    }
}

impl Task for SolveArgs {
    fn run(&self, puzzle: &impl Playable) -> Result<(), Failure> {
        self.solve(puzzle)
    }
}

impl SolveArgs {
    fn solve<P: Playable>(&self, puzzle: &P) -> Result<(), Failure> {
        let mut search = Search::new(puzzle).solver(self.solver.unwrap_or_default());
        search.options_mut().max_nodes = self.max_nodes;
        let is_goal = |pos: &Pos| puzzle.is_goal(pos);
        let (cost, route) = if self.path || self.json || self.svg.is_some() {
            let route = search.route(puzzle.start(), is_goal)?;
            (route.as_ref().map(Route::cost), route.map(Route::into_nodes).unwrap_or_default())
        } else if let (Some(kernel), None, None) = (P::KERNEL, self.solver, self.max_nodes) {
            (kernel(puzzle), Vec::new())
        } else {
            (search.cost(puzzle.start(), is_goal)?, Vec::new())
        };
        let stats = search.stats();

        if self.check {
            let mut report = compare(puzzle, self.max_nodes)?;
            report.include("this answer", || cost.clone());
            if !report.agrees() {
                return Err(Failure::Disagreement(format!("the cross-check failed\n{report}")));
            }
            note("petgraph agrees");
        }
        let svg = match &self.svg {
            Some(path) if self.shade => {
                let costs = search.distances(puzzle.start())?;
                Some((path, puzzle.picture(&route).shade(|pos| costs.cost(&pos)).to_svg()))
            }
            path => path.as_ref().map(|path| (path, puzzle.picture(&route).to_svg())),
        };
        svg.map_or(Ok(()), |(path, svg)| save(path, &svg))?;

        if self.json {
            let route_json: Vec<_> = route.iter().map(|pos| [pos.row, pos.col]).collect();
            let solver = stats.algorithm.map(|algorithm| algorithm.to_string());
            let cost = cost.map_or(Value::Null, Into::into);
            let mut object = json!({ "cost": cost, "route": route_json, "solver": solver, "expanded": stats.expanded });
            if let Some(turns) = puzzle.turns(&route) {
                let turn = |turn: &Turn| json!({ "at": [turn.pos.row, turn.pos.col], "from": name(turn.from), "to": name(turn.to) });
                object["turns"] = turns.iter().map(turn).collect();
            }
            return print(object);
        }
        print(cost.map_or("-1".into(), |cost| cost.to_string()))?;
        if self.path {
            print(puzzle.picture(&route).color_for_stdout())?;
            for Turn { pos, from, to } in puzzle.turns(&route).unwrap_or_default() {
                print(format_args!("turn {pos} from {} to {}", name(from), name(to)))?;
            }
        }
        Ok(())
    }
}

fn compare<P: Playable>(
    puzzle: &P,
    max_nodes: Option<usize>,
) -> Result<Report<Pos, P::Weight>, Failure> {
    let reference = match max_nodes {
        Some(limit) => Reference::with_max_nodes(puzzle, puzzle.start(), limit)?,
        None => Reference::new(puzzle, puzzle.start())?,
    };
    let mut report = reference.compare(|pos| puzzle.is_goal(pos));
    if let Some(kernel) = P::KERNEL {
        report.include("kernel", || kernel(puzzle));
    }
    Ok(report)
}

fn name(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "up",
        Dir::Right => "right",
        Dir::Down => "down",
        Dir::Left => "left",
    }
}
