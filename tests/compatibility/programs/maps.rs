// A game map that is searched, edited, prepared and checked. It prints `5 + 1√2, 3 turns, 7 cells; 2 + 0√2`.

use std::error::Error;

use implicit_graph::prelude::*;
use implicit_graph_check::Reference;
use implicit_graph_puzzles::movingai::{
    Batch, Map, MapError, MapRoute, Scenario, Searcher, Terrain,
};

fn shared<T: Clone + std::fmt::Debug + Send + Sync>(value: T) -> T {
    value
}

fn main() -> Result<(), Box<dyn Error>> {
    let level: Grid<char> = "..#.\n..#.\n....".parse()?;
    let mut map = shared(Map::from_grid(&level, |&cell| cell != '#')?);
    let mut searcher = shared(Searcher::default().max_nodes(100));
    let (start, goal, door) = (Pos::ORIGIN, Pos::new(0, 3), Pos::new(0, 2));

    let plain_bytes = map.heap_bytes();
    map.prepare();
    assert!(map.is_prepared() && map.heap_bytes() > plain_bytes);
    let route: MapRoute = shared(searcher.route(&map, start, goal)?.ok_or("no route")?);
    let (around, turns, cells) = (route.cost(), route.waypoints().len() - 2, route.cells().count());
    Reference::new(&map, [start])?.verify_cost(|&pos| pos == goal, Some(around))?;

    assert_eq!(map.terrain(door), Some(Terrain::Blocked));
    map.set_terrain(door, Terrain::Ground)?;
    let through = Searcher::new().cost(&map, Pos::new(0, 1), goal)?.ok_or("no route")?;

    let mut search = Search::new(map);
    search.graph_mut().set_terrain(door, Terrain::Blocked)?;
    assert_eq!(
        search.astar_cost([start], |&pos| pos == goal, |pos| pos.octile(goal))?,
        Some(around)
    );

    let mut lake = Map::from_fn(Shape::new(1, 1), |_| Terrain::Water)?;
    assert!(matches!(
        lake.set_terrain(goal, Terrain::Water),
        Err(MapError::Outside { pos: _, shape: _ })
    ));
    let empty = Map::from_fn(Shape::default(), |_| Terrain::Water);
    assert!(matches!(empty, Err(MapError::BadSize { shape: _ })));

    let scenario: Scenario = "0 no-such-file.map 0 0 1 1 1.41".parse()?;
    for batch in scenario.batches(None) {
        let batch = batch
            .map(|Batch { map, queries, path, scaled_from, .. }| (map, queries, path, scaled_from));
        assert!(batch.is_err_and(|error| error.is_missing_map()));
    }

    println!("{around}, {turns} turns, {cells} cells; {through}");
    Ok(())
}
