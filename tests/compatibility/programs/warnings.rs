// A warning in a report, and the marks on a race's boards. It prints `true Some(20) true true`.

use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Reference, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid<char> = "S.EX.".parse()?;
    let walk = from_fn(|&pos: &Pos| {
        maze.adjacent(pos).filter(|&next| maze[next] != 'X').map(|next| (next, 1_u32))
    });
    let reference = Reference::new(walk, maze.find(&'S'))?;
    let race = reference
        .race(|&pos| maze[pos] == 'E', |&pos| pos)
        .labels(maze.shape(), |pos| maze[pos])
        .walls(|pos| maze[pos] == 'X')
        .ends(maze.find(&'S'), [Pos::new(0, 4)])
        .route_marks("Halfway", |route| route.get(route.len() / 2).copied().into_iter().collect())
        .astar("hasty", |pos| 10 * pos.col.abs_diff(2));
    let too_high = race.report().rows().iter().find_map(|row| match row.warning {
        Some(Finding::EstimateTooHigh { estimate, .. }) => Some(estimate),
        _ => None,
    });

    let hopeless = reference.race(|&pos| pos.col == 4, |&pos| pos).astar("huge", |_| u32::MAX);
    let overflows = hopeless.report().rows().iter().any(|row| {
        matches!(
            row.verdict,
            Verdict::Disagrees(Finding::EstimateOverflows { node: _, estimate: _ })
        )
    });
    let (agrees, has_marks) = (race.report().agrees(), race.to_html().contains("Halfway"));
    println!("{agrees} {too_high:?} {has_marks} {overflows}");
    Ok(())
}
