// `best_routes.rs`, with the pathfinding crate. It prints `8`.
use pathfinding::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze = Matrix::from_rows(std::hint::black_box("S.#\n#..\n##E").lines().map(str::chars))?;
    let moves = |&(pos, (down, right)): &((usize, usize), (isize, isize))| {
        let turns = [(-right, down), (right, -down)].map(|facing| ((pos, facing), 1000_u32));
        let next = maze.move_in_direction(pos, (down, right)).filter(|&next| maze[next] != '#');
        turns.into_iter().chain(next.map(|next| ((next, (down, right)), 1)))
    };
    let found = astar_bag(&((0, 0), (0, 1)), moves, |_| 0, |&(pos, _)| maze[pos] == 'E');
    let nodes: std::collections::HashSet<_> = found.ok_or("no route")?.0.flatten().collect();
    println!("{}", nodes.len());
    Ok(())
}
