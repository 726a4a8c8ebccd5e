// A race's page, and what the check finds in a weight type. It prints `true true true false`.

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Race, Reference};

/// Its sum is a maximum, and it does not say so.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
struct Peak(u8);

impl Weight for Peak {
    fn zero() -> Self {
        Peak(0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        Some(Peak(self.0.max(edge.0)))
    }
}

fn is_about_the_sum<N, W>(finding: Finding<N, W>) -> bool {
    match finding {
        Finding::SumLosesOrder { costs: [_, _], edge: _, sum: _ }
        | Finding::SumReversesOrder { costs: [_, _], edge: _, sums: [_, _] }
        | Finding::Unordered => true,
        Finding::EstimateOvershoots { node: _, estimate: _, least: _ } => false,
        _ => false,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid<char> = "S#...\n...#E".parse()?;
    let walk = from_fn(|&pos: &Pos| {
        maze.adjacent(pos).filter(|&next| maze[next] != '#').map(|next| (next, 1_u32))
    });
    let reference = Reference::new(walk, maze.find(&'S'))?;
    let race: Race<'_, _> = reference
        .race(|&pos| maze[pos] == 'E', |&pos| pos)
        .title("A small maze")
        .labels(maze.shape(), |pos| maze[pos])
        .astar("a-star", |pos| 4 - pos.col)
        .include("by eye", || Some(7));
    let (agrees, page): (bool, String) = (race.report().agrees(), race.to_html());

    let ridge = from_fn(|&at: &u8| (at < 3).then(|| (at + 1, Peak(at + 1))));
    let is_caught = Reference::new(ridge, [0])?.audit().is_err_and(is_about_the_sum);
    let guess_agrees = race.include("a guess", || Some(5)).report().agrees();
    println!("{agrees} {} {is_caught} {guess_agrees}", page.contains("A small maze"));
    Ok(())
}
