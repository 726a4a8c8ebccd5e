//! Solving a puzzle.

use std::path::Path;

use implicit_graph::Stats;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::Turn;
use serde_json::json;

use crate::args::SolveArgs;
use crate::compare::compare;
use crate::failure::Failure;
use crate::output::{note, print, print_aside};
use crate::playable::Playable;
use crate::save::Destination;
use crate::task::Task;

impl Task for SolveArgs {
    fn run(&self, puzzle: &impl Playable, input: Option<&Path>) -> Result<(), Failure> {
        let svg = self.svg.as_deref().map(|path| Destination::new(path, input)).transpose()?;
        self.solve(puzzle, svg)
    }
}

impl SolveArgs {
    fn solve<P: Playable>(&self, puzzle: &P, svg: Option<Destination>) -> Result<(), Failure> {
        let mut search = Search::new(puzzle.graph()).solver(self.solver.unwrap_or_default());
        search.options_mut().max_nodes = self.max_nodes;
        let is_goal = |pos: &Pos| puzzle.is_goal(pos);
        let (cost, route) = if self.path || self.json || self.svg.is_some() {
            let route = match puzzle.lone_ends() {
                Some((start, goal)) => search.route_between(start, goal)?,
                None => search.route(puzzle.starts(), is_goal)?,
            };
            (route.as_ref().map(Route::cost), route.map(Route::into_nodes).unwrap_or_default())
        } else if let (Some(kernel), None, None) = (P::KERNEL, self.solver, self.max_nodes) {
            (kernel(puzzle), Vec::new())
        } else if let Some((start, goal)) = puzzle.lone_ends() {
            (search.cost_between(start, goal)?, Vec::new())
        } else {
            (search.cost(puzzle.starts(), is_goal)?, Vec::new())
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
        if cost.is_none() && P::MAY_BE_NEGATIVE {
            note("there is no route");
        }

        let is_aside = svg.as_ref().is_some_and(Destination::takes_stdout);
        let cost = cost.map(|cost| cost.to_string());
        let answer = if self.json {
            to_json(cost, &route, &stats, puzzle.turns(&route))
        } else {
            self.to_text(cost, &route, puzzle, is_aside)
        };
        let Some(svg) = svg else { return print(answer) };
        let picture = if self.shade {
            let costs = search.distances(puzzle.starts())?;
            puzzle.picture(&route).shade(|pos| costs.cost(&pos)).to_svg()
        } else {
            puzzle.picture(&route).to_svg()
        };
        svg.save(&picture, || if is_aside { print_aside(answer) } else { print(answer) })
    }

    fn to_text(
        &self,
        cost: Option<String>,
        route: &[Pos],
        puzzle: &impl Playable,
        is_aside: bool,
    ) -> String {
        let mut lines = vec![cost.unwrap_or("-1".into())];
        if self.path {
            let picture = puzzle.picture(route);
            lines.push(if is_aside { picture } else { picture.color_for_stdout() }.to_string());
            for Turn { pos, from, to } in puzzle.turns(route).unwrap_or_default() {
                lines.push(format!("turn {pos} from {} to {}", name(from), name(to)));
            }
        }
        lines.join("\n")
    }
}

fn to_json(cost: Option<String>, route: &[Pos], stats: &Stats, turns: Option<Vec<Turn>>) -> String {
    let route: Vec<_> = route.iter().map(|pos| [pos.row, pos.col]).collect();
    let solver = stats.algorithm.map(|algorithm| algorithm.to_string());
    let mut rest = json!({ "route": route, "solver": solver, "expanded": stats.expanded });
    if let Some(turns) = turns {
        let turn = |turn: &Turn| json!({ "at": [turn.pos.row, turn.pos.col], "from": name(turn.from), "to": name(turn.to) });
        rest["turns"] = turns.iter().map(turn).collect();
    }
    // The cost goes in as it is written, since serde_json would round a decimal to a float.
    format!(r#"{{"cost":{},{}"#, cost.as_deref().unwrap_or("null"), &rest.to_string()[1..])
}

fn name(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "up",
        Dir::Right => "right",
        Dir::Down => "down",
        Dir::Left => "left",
    }
}
