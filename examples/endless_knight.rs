//! The fewest moves of a chess knight between two squares of a board with no edges.
//!
//! The square is state enough. The graph is infinite, so a limit stands between a goal that cannot
//! be reached and a search that never ends. Each move can be undone, so it can be searched from
//! both ends, and each side then covers half the distance.

use implicit_graph::{prelude::*, unweighted};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = unweighted(|&square: &Offset| Offset::KNIGHT.map(|jump| square + jump));
    let (start, goal) = (Offset::ZERO, Offset::new(100, 100));
    let mut search = Search::new(Symmetric(board)).max_nodes(50_000);

    let route = search.bidirectional([start], [goal])?.ok_or("no route")?;
    println!("{} moves\nthe first is {:?}", route.cost(), route.nodes()[1]);
    println!("both ends together discovered {} squares", search.stats().discovered);

    let cost = search.cost([start], |&square| square == goal);
    println!("from one end: {cost:?}");
    assert_eq!(cost, Err(SearchError::NodeLimit { limit: 50_000 }));
    println!("{} squares lie within 3 moves", search.max_cost(3).distances([start])?.len());
    Ok(())
}
