// A new puzzle. It prints `3`.

use implicit_graph::prelude::*;

/// Walking is free and each quarter turn costs 1.
struct FewestTurns(Grid<char>);

impl ImplicitGraph for FewestTurns {
    type Node = (Pos, Dir);
    type Weight = u32;

    fn neighbors(&self, &(pos, dir): &(Pos, Dir), mut emit: impl FnMut((Pos, Dir), u32)) {
        emit((pos, dir.turn_left()), 1);
        emit((pos, dir.turn_right()), 1);
        if let Some(next) = self.0.step(pos, dir)
            && self.0[next] != '#'
        {
            emit((next, dir), 0);
        }
    }

    // Optional: number the nodes, and the solvers use arrays where they would hash.
    fn space(&self) -> impl Space<(Pos, Dir)> {
        (self.0.shape(), Dir::ALL)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze = FewestTurns("S.#\n#..\n##E".parse()?);
    let start = maze.0.find(&'S').ok_or("the maze has no start")?;
    let at_end = |&(pos, _): &(Pos, Dir)| maze.0[pos] == 'E';

    let route = Search::new(&maze).route([(start, Dir::Right)], at_end)?.ok_or("no route")?;
    println!("{}", route.cost());
    assert_eq!(route.nodes()[0], (Pos { row: 0, col: 0 }, Dir::Right));

    let report = implicit_graph_check::compare(&maze, [(start, Dir::Right)], at_end)?;
    assert!(report.agrees(), "{report}");
    Ok(())
}
