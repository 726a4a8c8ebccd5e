//! Many eight-way queries on a map whose walls change. A diagonal costs √2, and may not cut a corner.
//!
//! The cell is state enough. `Octile` keeps the lengths exact. The search owns the map and is kept
//! between queries, so it sets up its memory once, and each query costs only what it touches.

use implicit_graph::prelude::*;
use implicit_graph_check::Reference;

struct Map(Grid<char>);

impl ImplicitGraph for Map {
    type Node = Pos;
    type Weight = Octile;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, Octile)) {
        for next in Dir8::ALL.into_iter().filter_map(|dir| self.0.step(pos, dir)) {
            let passed = [next, Pos::new(pos.row, next.col), Pos::new(next.row, pos.col)];
            if passed.iter().all(|&cell| self.0[cell] != '#') {
                emit(next, pos.octile(next));
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut search = Search::new(Map(Grid::from_fn(Shape::new(9, 21), |_| '.')));
    let (start, goal) = (Pos::ORIGIN, Pos::new(0, 20));
    let at_goal = |&pos: &Pos| pos == goal;

    // A wall grows down the middle until it parts the map.
    for row in 0..9 {
        search.graph_mut().0[Pos::new(row, 10)] = '#';
        let length = search.astar_cost([start], at_goal, |pos| pos.octile(goal))?;
        println!("wall of {}: {}", row + 1, length.map_or("no route".into(), |l| l.to_string()));
        Reference::new(search.graph(), [start])?.verify_cost(at_goal, length)?;
    }

    search.graph_mut().0[Pos::new(6, 10)] = '.';
    let route = search.astar([start], at_goal, |pos| pos.octile(goal))?.ok_or("no route")?;
    println!("{}", Picture::new(&search.graph().0).route(route.into_nodes()).color_for_stdout());
    Ok(())
}
