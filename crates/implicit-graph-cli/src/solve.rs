//! Solving a puzzle.

use implicit_graph::Stats;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::Turn;
use serde_json::json;

use crate::args::SolveArgs;
use crate::bitmap;
use crate::compare::compare;
use crate::failure::Failure;
use crate::output::{note, print};
use crate::playable::{Playable, Setting, Task};
use crate::save::Destination;

impl Task for SolveArgs {
    fn run<P: Playable>(&self, puzzle: &P, setting: Setting) -> Result<(), Failure> {
        let path = self.svg.as_ref().or(self.png.as_ref());
        let file = path.map(|path| Destination::new(path, setting.file)).transpose()?;
        let solver = self.solver.unwrap_or_default();
        // The others stop at the goal, and so may never meet the cell.
        if !matches!(solver, Solver::Auto | Solver::TopologicalDp | Solver::BellmanFord)
            && let Some(pos) = puzzle.negative_cell()
        {
            let cause = format!("{} cannot take the negative cell at {pos}", solver.name());
            return Err(Failure::BadInput(cause + "; leave out --solver"));
        }
        let mut search = Search::new(puzzle.graph()).solver(solver);
        search.options_mut().max_nodes = self.max_nodes;
        let (cost, route) = if self.path || self.json || file.is_some() {
            let route = puzzle.route_with(&mut search)?;
            let cost = route.as_ref().map(Route::cost);
            (cost, puzzle.neatest(route.map(Route::into_nodes).unwrap_or_default())?)
        } else if let (Some(kernel), None, None) = (P::KERNEL, self.solver, self.max_nodes) {
            (kernel(puzzle), Vec::new())
        } else {
            (puzzle.cost_with(&mut search)?, Vec::new())
        };
        let stats = search.stats();

        if self.check && !puzzle.start().is_empty() {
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

        let is_aside = file.as_ref().is_some_and(Destination::takes_stdout);
        let cost = cost.map(|cost| cost.to_string());
        let answer = if self.json {
            to_json(cost, &route, &stats, puzzle.turns(&route))
        } else {
            self.to_text(cost, &route, puzzle, is_aside)
        };
        let Some(file) = file else { return print(answer) };
        let picture = if self.png.is_some() {
            let plain = || bitmap::plain(puzzle.labels().0, |pos| puzzle.is_wall(pos));
            bitmap::with_route(setting.image.unwrap_or_else(plain), &route)?
        } else if self.shade {
            let costs = search.distances(puzzle.start())?;
            puzzle.picture(&route).shade(|pos| costs.cost(&pos)).to_svg().into()
        } else {
            puzzle.picture(&route).to_svg().into()
        };
        file.save(&picture, answer)
    }
}

impl SolveArgs {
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
