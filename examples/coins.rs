//! Go right and down from the top left to the bottom right, and pick up the coins on each cell.
//! What is the most that you can collect, and how many routes are there?
//!
//! No cell can be visited twice, so the cell is state enough, and the grid is a DAG. The number of
//! routes outgrows a `u64` at 35×35, so it is counted in a big integer.

use implicit_graph::{grid::Reader, prelude::*};
use num_bigint::BigUint;

const COINS: &str = "\
301020
050001
200900
007014";

/// A route gains `sign` times the coins on each of its cells, the first included.
fn board(coins: &Grid<i64>, sign: i64) -> impl ImplicitGraph<Node = Pos, Weight = i64> {
    let steps = coins.graph([Dir::Right, Dir::Down], move |_, &to, _| Some(sign * to));
    steps.with_start_cost(move |&first| sign * first)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let coins: Grid<i64> =
        file.map_or_else(|| COINS.parse(), |file| Reader::new().read_file(file))?;
    let goal = coins.shape().bottom_right().ok_or("no cells")?;
    let (mut search, at_end) = (Search::new(board(&coins, 1)), |&pos: &Pos| pos == goal);

    let route = search.longest_route([Pos::ORIGIN], at_end)?.ok_or("no route")?;
    let count: BigUint = search.count_all_routes([Pos::ORIGIN], at_end)?;
    println!("{} coins, on the best of {count} routes", route.cost());
    println!("{}", Picture::new(&coins).route(route.nodes().to_vec()).color_for_stdout());

    // The most coins are the least debt.
    let debts = implicit_graph_check::Reference::new(board(&coins, -1), [Pos::ORIGIN])?;
    assert_eq!(debts.verify_route(at_end, route.nodes())?, -route.cost());
    Ok(())
}
