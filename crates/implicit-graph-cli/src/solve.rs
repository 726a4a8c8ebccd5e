//! Solving a puzzle.

use std::fmt::{Debug, Display};

use implicit_graph::Stats;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::{Puzzle, arrows::Turn};
use serde_json::json;

use crate::args::{InputArgs, SolveArgs};
use crate::{Extras, Failure, Game, Result, Task, bitmap, note, print, save};

impl Task for SolveArgs {
    fn run(&self, game: Game<impl Puzzle<Weight: Debug + Display>>, input: &InputArgs) -> Result {
        let (puzzle, file) = (game.puzzle, self.svg.as_deref().or(self.png.as_deref()));
        file.map_or(Ok(()), |file| save::guard(file, input.file()))?;
        let mut search = Search::new(puzzle.graph()).solver(self.solver.unwrap_or_default());
        search.options_mut().max_nodes = self.max_nodes;
        let (cost, mut route) = if self.path || self.json || file.is_some() {
            let route = puzzle.route_with(&mut search)?;
            (route.as_ref().map(Route::cost), route.map(Route::into_nodes).unwrap_or_default())
        } else if let (Some(kernel), None, None) = (game.kernel(), self.solver, self.max_nodes) {
            (kernel(), Vec::new())
        } else {
            (puzzle.cost_with(&mut search)?, Vec::new())
        };
        match game.extras {
            Extras::Maze { maze, .. } if route.windows(2).any(|by| by[0].manhattan(by[1]) > 1) => {
                route = maze.straightest_route()?.unwrap_or(route);
            }
            // A sum may be -1 too.
            Extras::Weights if cost.is_none() => note("there is no route"),
            _ => {}
        }
        if self.check {
            let mut report = game.compare(self.max_nodes)?;
            report.include("this answer", || cost.clone());
            if !report.agrees() {
                return Err(Failure::Disagreement(format!("the cross-check failed\n{report}")));
            }
            note("petgraph agrees");
        }

        let (cost, turns) = (cost.map(|cost| cost.to_string()), game.turns(&route));
        let answer = if self.json {
            to_json(cost, &route, &search.stats(), turns)
        } else if self.path {
            let (picture, is_aside) = (puzzle.picture(&route), file.is_some_and(save::is_stdout));
            to_text(cost, if is_aside { picture } else { picture.color_for_stdout() }, turns)
        } else {
            cost.unwrap_or(NO_ROUTE.into())
        };
        let Some(file) = file else { return print(answer) };
        let picture = match game.extras {
            _ if self.shade => {
                let costs = search.distances(puzzle.start())?;
                puzzle.picture(&route).shade(|pos| costs.cost(&pos)).to_svg().into()
            }
            _ if self.svg.is_some() => puzzle.picture(&route).to_svg().into(),
            Extras::Maze { image: Some(image), .. } => bitmap::with_route(image, &route)?,
            _ => bitmap::with_route(bitmap::plain(game.shape, game.is_wall), &route)?,
        };
        save::save(file, &picture, answer)
    }
}

const NO_ROUTE: &str = "-1";

fn to_text(cost: Option<String>, picture: Picture, turns: Option<Vec<Turn>>) -> String {
    let line =
        |&Turn { pos, from, to }| format!("\nturn {pos} from {} to {}", name(from), name(to));
    let turns: String = turns.iter().flatten().map(line).collect();
    format!("{}\n{picture}{turns}", cost.as_deref().unwrap_or(NO_ROUTE))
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

fn name(dir: Dir) -> String {
    format!("{dir:?}").to_lowercase()
}
