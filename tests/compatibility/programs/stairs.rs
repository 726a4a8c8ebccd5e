// A DAG that knows its order, and a solver chosen by name. It prints `Some(-6)`.

use implicit_graph::prelude::*;

/// A step of one earns 2; a jump of two costs 1.
struct Stairs(u8);

impl ImplicitGraph for Stairs {
    type Node = u8;
    type Weight = i32;

    fn neighbors(&self, &stair: &u8, mut emit: impl FnMut(u8, i32)) {
        for (rise, cost) in [(1, -2), (2, 1)] {
            if stair.saturating_add(rise) < self.0 {
                emit(stair + rise, cost);
            }
        }
    }

    fn space(&self) -> impl Space<u8> {
        0..self.0
    }

    // Optional: without it the solver finds an order by itself.
    fn topological_order(&self) -> Option<impl Iterator<Item = u8>> {
        Some(0..self.0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cost = Search::new(Stairs(4)).solver(Solver::TopologicalDp).cost([0], |&stair| stair == 3)?;
    println!("{cost:?}");
    Ok(())
}
