//! Cross a grid of heights from the top left to the bottom right, climbing as low as you can. Of the
//! routes with that lowest peak, take the shortest.
//!
//! A route costs its highest cell, which is what `Bottleneck` keeps. One search cannot also count
//! the steps: a detour that keeps low is wasted if a higher cell comes later anyway. So a second
//! search walks the cells that are no higher than the peak.

use implicit_graph::{Bottleneck, grid::Reader, prelude::*};

const HEIGHTS: &str = "\
1192222
3192982
1432712
1989913
1111961";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let heights: Grid<u32> =
        file.map_or_else(|| HEIGHTS.parse(), |file| Reader::new().read_file(file))?;
    let at_end = |&pos: &Pos| Some(pos) == heights.shape().bottom_right();

    let climb = heights.graph(Dir::ALL, |_, &to, _| Some(Bottleneck(to)));
    let climb = climb.with_start_cost(|&first| Bottleneck(first));
    let Bottleneck(peak) = Search::new(climb).cost([Pos::ORIGIN], at_end)?.ok_or("no route")?;

    let walk = heights.walk(|_, &to| to <= peak);
    let route = Search::new(walk).route([Pos::ORIGIN], at_end)?.ok_or("no route")?;
    println!("a peak of {peak}, in {} steps", route.cost());
    println!("{}", Picture::new(&heights).route(route.into_nodes()).color_for_stdout());
    assert!(implicit_graph_check::compare(climb, [Pos::ORIGIN], at_end)?.agrees());
    Ok(())
}
