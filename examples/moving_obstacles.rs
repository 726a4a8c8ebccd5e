//! Cross a valley from the top left to the bottom right. Each arrow is an obstacle that moves one
//! cell a minute and wraps around. Each minute, step or wait, and never share a cell with one.
//!
//! The obstacles are all back in place after rows × columns minutes. So the state is a cell and the
//! time within that period, and the graph is finite.

use implicit_graph::{grid::Reader, prelude::*};

const VALLEY: &str = "\
..<.v.
>^..<.
.<^>..";

struct Valley(Grid<char>, i32);

impl ImplicitGraph for Valley {
    type Node = (Pos, i32);
    type Weight = u32;

    fn neighbors(&self, &(pos, time): &(Pos, i32), mut emit: impl FnMut((Pos, i32), u32)) {
        let (Valley(grid, period), t) = (self, time + 1);
        // Where each kind of obstacle must have begun, to be on a cell now.
        let origins = [('^', t, 0), ('>', 0, -t), ('v', -t, 0), ('<', 0, t)];
        for next in grid.adjacent(pos).chain([pos]) {
            let origin = |rows, cols| grid[grid.shape().step_wrapping(next, Offset { rows, cols })];
            if origins.iter().all(|&(arrow, rows, cols)| origin(rows, cols) != arrow) {
                emit((next, t % period), 1);
            }
        }
    }

    fn space(&self) -> impl Space<(Pos, i32)> {
        (self.0.shape(), 0..self.1)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let grid: Grid<char> =
        file.map_or_else(|| VALLEY.parse(), |file| Reader::new().read_file(file))?;
    let (goal, period) = (grid.shape().bottom_right(), grid.cells().len().try_into()?);
    let (valley, start) = (Valley(grid, period), [(Pos::ORIGIN, 0)]);
    let at_end = |&(pos, _): &(Pos, i32)| Some(pos) == goal;

    let route = Search::new(&valley).route(start, at_end)?.ok_or("no route")?;
    let waits = route.steps().filter(|(from, to, _)| from.0 == to.0).count();
    let picture = Picture::new(&valley.0).route(route.nodes().iter().map(|&(pos, _)| pos));
    println!("{} minutes\n{}\n{waits} spent waiting", route.cost(), picture.color_for_stdout());
    assert!(implicit_graph_check::compare(&valley, start, at_end)?.agrees());
    Ok(())
}
