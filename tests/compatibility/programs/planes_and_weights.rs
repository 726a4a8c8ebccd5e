// Kept maps, contraction, other planes and other weights. It prints `done`.

use std::error::Error;

use implicit_graph::prelude::*;
use implicit_graph::{Contracted, DistanceMap, FromEmit, Modular, Unweighted, Widest};
use implicit_graph::{from_emit, unweighted};

fn maps() -> Result<(), Box<dyn Error>> {
    let maze: Grid<char> = "...\n.#.\n...".parse()?;
    let walk: Unweighted<Pos, _> =
        unweighted(|&pos: &Pos| maze.adjacent(pos).filter(|&next| maze[next] != '#'));
    let (start, goal) = (Pos::ORIGIN, Pos::new(0, 2));
    let map: DistanceMap<_> = Search::new(walk.with_space(maze.shape())).into_distances([start])?;
    assert_eq!((map[goal], map[&start], map.len(), map.is_empty()), (2, 0, 8, false));
    assert_eq!(map.route(&goal)?.ok_or("none")?.cost(), 2);
    assert_eq!(map.to_grid(maze.shape())[Pos::new(1, 1)], None);
    assert_eq!(map.iter().filter(|&(_, steps)| steps == 1).count(), 2);

    let small: Contracted<Pos, u32> = Search::new(walk).contract([start], |&pos| pos == goal)?;
    assert_eq!(small.nodes(), [start, goal]);
    let route = Search::new(&small).longest_simple_route([start], |&pos| pos == goal)?;
    assert_eq!(route.ok_or("none")?.cost(), 6);

    let stairs = unweighted(|&left: &u8| (1..=left.min(2)).map(move |rise| left - rise));
    assert_eq!(Search::new(stairs).into_longest_distances([5])?[0], 5);
    assert_eq!((Modular::<7>::new(12) + Modular::new(4) * Modular::new(2)).to_string(), "6");
    Ok(())
}

fn planes() -> Result<(), Box<dyn Error>> {
    let far = Offset::ZERO + Offset::HEX[0] + Dir::Right;
    assert_eq!((far.manhattan(Offset::ZERO), far.hex_distance(Offset::ZERO)), (3, 2));
    assert_eq!(Shape::new(3, 3).within(Pos::new(1, 1), 1).count(), 5);

    let pipes: FromEmit<[u8; 2], Widest<u8>, _> = from_emit(|&[x, y]: &[u8; 2], emit| {
        emit([(x + 1) % 2, y], Widest(1 + 4 * y));
        emit([x, (y + 1) % 2], Widest(3));
    });
    let width = Search::new(pipes.with_space([0..2, 0..2])).cost([[0, 0]], |&at| at == [1, 0])?;
    assert_eq!(width, Some(Widest(3)));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    maps()?;
    planes()?;
    println!("done");
    Ok(())
}
