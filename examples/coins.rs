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

struct Coins(Grid<i64>);

impl ImplicitGraph for Coins {
    type Node = Pos;
    type Weight = i64;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, i64)) {
        for next in [Dir::Right, Dir::Down].into_iter().filter_map(|dir| self.0.step(pos, dir)) {
            emit(next, self.0[next]);
        }
    }

    fn start_cost(&self, &pos: &Pos) -> i64 {
        self.0[pos]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let coins = Coins(file.map_or_else(|| COINS.parse(), |file| Reader::new().read_file(file))?);
    let goal = coins.0.shape().bottom_right().ok_or("no cells")?;
    let (mut search, at_end) = (Search::new(&coins), |&pos: &Pos| pos == goal);

    let route = search.longest_route([Pos::ORIGIN], at_end)?.ok_or("no route")?;
    let count: BigUint = search.count_all_routes([Pos::ORIGIN], at_end)?;
    println!("{} coins, on the best of {count} routes", route.cost());
    println!("{}", Picture::new(&coins.0).route(route.nodes().to_vec()).color_for_stdout());

    // The most coins are the least debt.
    let debts = implicit_graph_check::Reference::new(Coins(coins.0.map(|n| -n)), [Pos::ORIGIN])?;
    assert_eq!(debts.verify_route(at_end, route.nodes())?, -route.cost());
    Ok(())
}
