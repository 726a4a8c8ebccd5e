//! The fewest moves of a chess knight between two squares of a board with no edges.
//!
//! The square is state enough. The graph is infinite, so a limit stands between a goal that cannot
//! be reached and a search that never ends. Each move can be undone, so it can be searched from
//! both ends, and each side then covers half the distance.

use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = from_fn(|&(row, col): &(i32, i32)| {
        Offset::KNIGHT.map(|jump| ((row + jump.rows, col + jump.cols), 1_u32))
    });
    let (start, goal) = ((0, 0), (100, 100));
    let mut search = Search::new(Symmetric(board)).max_nodes(50_000);

    let route = search.bidirectional([start], [goal])?.ok_or("no route")?;
    println!("{} moves, beginning {:?}", route.cost(), &route.nodes()[..4]);
    println!("both ends together discovered {} squares", search.stats().discovered);

    let cost = search.cost([start], |&square| square == goal);
    println!("from one end: {cost:?}");
    assert_eq!(cost, Err(SearchError::NodeLimit { limit: 50_000 }));
    println!("{} squares lie within 3 moves", search.max_cost(3).distances([start])?.len());
    Ok(())
}
