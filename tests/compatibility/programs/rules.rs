// Grids with a rule. It prints `Some(7) Some(1) Some(3)`.

use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Four ways, and each step that the rule allows weighs `1_u32`.
    let maze: Grid<char> = "S#...\n...#E".parse()?;
    let walk = maze.walk(|_from, &to| to != '#');
    let steps = Search::new(&walk).cost(maze.find(&'S'), |&pos| maze[pos] == 'E')?;

    // Any array of moves and any weight. The rule sees both cells and the move, and `None` forbids it.
    let arrows: Grid<Dir> = "><\n^>".parse()?;
    let graph = arrows.graph(Dir::ALL, |&arrow, _to, dir| Some(u32::from(dir != arrow)));
    let turns = Search::new(&graph).cost([Pos::ORIGIN], |&pos| pos == Pos::new(1, 1))?;

    let board: Grid<bool> = "0000\n0000\n0000".parse()?;
    let jumps = [(-2, 1), (-1, 2), (1, 2), (2, 1)].map(|(rows, cols)| Offset::new(rows, cols));
    let knight = board.graph(jumps, |_, &barrier, _| (!barrier).then_some(1_u32));
    let moves = Search::new(&knight).cost([Pos::ORIGIN], |&pos| pos == Pos::new(2, 3))?;

    assert!(implicit_graph_check::compare(&knight, [Pos::ORIGIN], |pos| pos.col == 3)?.agrees());
    println!("{steps:?} {turns:?} {moves:?}");
    Ok(())
}
