// Start costs, the engines' names, and watching a search. It prints `Some(7) sweep tiles 5`.

use implicit_graph::grid::GridGraph;
use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, SumLaw, Weight};
use implicit_graph_puzzles::{Puzzle, maze::Maze};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let digits: Grid<u32> = "131\n151\n421".parse()?;
    let graph = digits.graph(vec![Dir::Right, Dir::Down], |_, &to, _| Some(to));
    let mut search = Search::new(GridGraph::with_start_cost(graph, |&first| first));
    let sum = search.cost([Pos::ORIGIN], |&pos| pos == Pos::new(2, 2))?;
    assert_eq!(search.stats().algorithm, Some(Algorithm::Sweep));

    let maze = Maze::new("S#.\n..E".parse()?, None, None)?;
    let (mut search, mut settled) = (Search::new(maze.graph()), 0);
    search.route_observed(maze.start(), |_| false, |_, _| settled += 1)?;
    assert_eq!(search.stats().algorithm, Some(Algorithm::Tiles));

    let mut last = None;
    search.astar_observed(
        maze.start(),
        |pos| maze.is_goal(pos),
        |_| 0,
        |_, &cost| last = Some(cost),
    )?;
    assert_eq!(last, Some(3));

    assert!(u32::sum_law() == SumLaw::Additive && (0.1 + 0.2_f64).ties_with(&0.3));
    println!("{sum:?} {} {} {settled}", Algorithm::Sweep, Algorithm::Tiles);
    Ok(())
}
