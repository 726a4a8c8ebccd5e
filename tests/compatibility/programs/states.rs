// A cell with a small state. It prints `done`.
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid<char> = "S.#\n#..\n##E".parse()?;
    let at_end = |pos: Pos| maze[pos] == 'E';

    // The states are any space. The rule sees both cells, the state and the move, and gives the next state and the weight.
    let robot = maze.graph_with_state(Dir::ALL, Dir::ALL, |_from, &to, facing, dir| {
        (to != '#').then_some((dir, if dir == facing { 1 } else { 1001_u32 }))
    });
    let start = (Pos::ORIGIN, Dir::Right);
    assert_eq!(Search::new(&robot).cost([start], |&(pos, _)| at_end(pos))?, Some(3004));

    // From states to cells: each cell gets the least cost of its states.
    let costs =
        Search::new(&robot).into_distances([start])?.to_grid_by(maze.shape(), |&(pos, _)| pos);
    assert_eq!((costs[Pos::new(1, 1)], costs[Pos::new(1, 0)]), (Some(1002), None));

    // Every node that can be reached, with no costs. Here one wall may be broken.
    let digger = maze.graph_with_state(0..2_u8, Dir::ALL, |_, &to, broken, _| {
        let broken = broken + u8::from(to == '#');
        (broken < 2).then_some((broken, 1_u32))
    });
    let reached: Vec<(Pos, u8)> = Search::new(&digger).reachable([(Pos::ORIGIN, 0)])?;
    assert_eq!(reached.len(), 13);
    println!("done");
    Ok(())
}
