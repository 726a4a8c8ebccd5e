// Moves, bounds and near misses. It prints `done`.
use implicit_graph::from_moves;
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The answer is the list of moves. `unweighted` and `from_emit` are in the prelude.
    let keypad = from_moves(|&n: &u32| [("add", n + 1, 1_u32), ("double", n * 2, 1)]);
    let route = Search::new(&keypad).route([3], |&n| n == 13)?.ok_or("no route")?;
    assert_eq!(keypad.moves_of(&route)?, ["double", "double", "add"]);

    let maze: Grid<char> = "S.#E\n#.##".parse()?;
    let walk = maze.walk(|_, &to| to != '#');
    let route = Search::new(&walk).route([Pos::ORIGIN], |&pos| pos.row == 1)?.ok_or("no route")?;
    assert_eq!(walk.moves_of(&route)?, [Dir::Right, Dir::Down]);

    // The goal is walled off, so the route ends at the node with the least estimate.
    let end = Pos::new(0, 3);
    let near = Search::new(&walk).astar_closest(
        [Pos::ORIGIN],
        |&pos| pos == end,
        |pos| pos.manhattan(end),
    )?;
    assert_eq!(near.map(|route| *route.goal()), Some(Pos::new(0, 1)));

    // The greatest total, given a bound on what is still to be gained that is never too low.
    let days = from_emit(|&left: &u32, emit| {
        for (takes, earns) in [(2, 3_u32), (3, 5)] {
            if takes <= left {
                emit(left - takes, earns);
            }
        }
    });
    let best = Search::new(days).astar_longest([7], |_| true, |&left| 2 * left)?;
    assert_eq!(best.map(|route| route.cost()), Some(11));
    assert_eq!(Search::new(unweighted(|&n: &u8| [n / 2])).cost([9], |&n| n == 1)?, Some(3));
    println!("done");
    Ok(())
}
