//! Cross a grid of digits from the top left to the bottom right, paying for each cell entered. Go 4
//! to 10 cells straight, and then turn.
//!
//! A whole run is one move, so the state needs no count of steps: only the cell, and the way that
//! the next run goes. The first run may go either way, which makes two starts. The weights are
//! small integers, so the search settles on its ring of buckets.

use implicit_graph::{grid::Reader, prelude::*};

const DIGITS: &str = "\
111119999999
999919999999
999919999999
999919999999
999911111111
999999999991
999999999991
999999999991
999999999991";

struct Runs(Grid<u8>);

impl ImplicitGraph for Runs {
    type Node = (Pos, Dir);
    type Weight = u32;

    fn neighbors(&self, &(pos, dir): &(Pos, Dir), mut emit: impl FnMut((Pos, Dir), u32)) {
        let mut cost = 0;
        for (len, next) in (1..=10).zip(self.0.shape().ray(pos, dir)) {
            cost += u32::from(self.0[next]);
            if len >= 4 {
                emit((next, dir.turn_left()), cost);
                emit((next, dir.turn_right()), cost);
            }
        }
    }

    fn space(&self) -> impl Space<(Pos, Dir)> {
        (self.0.shape(), Dir::ALL)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let runs = Runs(file.map_or_else(|| DIGITS.parse(), |file| Reader::new().read_file(file))?);
    let starts = [(Pos::ORIGIN, Dir::Right), (Pos::ORIGIN, Dir::Down)];
    let at_end = |&(pos, _): &(Pos, Dir)| Some(pos) == runs.0.shape().bottom_right();

    let route = Search::new(&runs).route(starts, at_end)?.ok_or("no route")?;
    let picture = Picture::new(&runs.0).route(route.nodes().iter().map(|&(pos, _)| pos));
    println!("cost {}\n{}", route.cost(), picture.color_for_stdout());
    assert!(implicit_graph_check::compare(&runs, starts, at_end)?.agrees());
    Ok(())
}
