//! Many eight-way queries on a map whose walls change. A diagonal costs √2, and may not cut a corner.
//!
//! The cell is state enough, and `Octile` keeps the lengths exact. The ready-made `Map` is edited in
//! place, and one `Searcher` is kept between queries, so each query costs only what it touches.

use implicit_graph::prelude::*;
use implicit_graph_check::Reference;
use implicit_graph_puzzles::movingai::{Map, Searcher, Terrain};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = Map::from_fn(Shape::new(9, 21), |_| Terrain::Ground)?;
    let mut searcher = Searcher::new();
    let (start, goal) = (Pos::ORIGIN, Pos::new(0, 20));

    // A wall grows down the middle until it parts the map.
    for row in 0..9 {
        map.set_terrain(Pos::new(row, 10), Terrain::Blocked)?;
        let length = searcher.cost(&map, start, goal)?;
        println!("wall of {}: {}", row + 1, length.map_or("no route".into(), |l| l.to_string()));
        Reference::new(&map, [start])?.verify_cost(|&pos| pos == goal, length)?;
    }

    map.set_terrain(Pos::new(6, 10), Terrain::Ground)?;
    let route = searcher.route(&map, start, goal)?.ok_or("no route")?;
    let symbol = |pos| if map.terrain(pos) == Some(Terrain::Blocked) { '#' } else { '.' };
    let level = Grid::from_fn(map.shape(), symbol);
    println!("{}", Picture::new(&level).route(route.cells()).color_for_stdout());
    Ok(())
}
