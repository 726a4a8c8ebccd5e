// A maze in which a turn costs 1000, as a closure with a space. It prints `3004`.
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid<char> = std::hint::black_box("S.#\n#..\n##E").parse()?;
    let robot = from_emit(|&(pos, facing): &(Pos, Dir), emit| {
        emit((pos, facing.turn_left()), 1000_u32);
        emit((pos, facing.turn_right()), 1000);
        if let Some(next) = maze.step(pos, facing).filter(|&next| maze[next] != '#') {
            emit((next, facing), 1);
        }
    });
    let mut search = Search::new(robot.with_space((maze.shape(), Dir::ALL)));
    let cost = search.cost([(Pos::ORIGIN, Dir::Right)], |&(pos, _)| maze[pos] == 'E')?;
    println!("{}", cost.ok_or("no route")?);
    Ok(())
}
