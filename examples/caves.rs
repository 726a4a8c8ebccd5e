//! A block of rock in three dimensions, given layer by layer. How many separate caves does it hold,
//! and how far is it from one corner to the opposite one?
//!
//! A node is an array of coordinates, and its space is an array of ranges.

use implicit_graph::{from_emit, prelude::*};
use itertools::iproduct;

const LAYERS: [[&str; 3]; 3] =
    [["...#.", "##.##", ".#..."], ["####.", "#####", "#.##."], ["...##", "##.##", "####."]];

fn is_air([layer, row, col]: [usize; 3]) -> bool {
    let cell = || LAYERS.get(layer)?.get(row)?.as_bytes().get(col);
    cell() == Some(&b'.')
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let air = from_emit(|&at: &[usize; 3], emit| {
        for (axis, step) in iproduct!(0..3, [-1, 1]) {
            let mut next = at;
            next[axis] = at[axis].wrapping_add_signed(step);
            if is_air(next) {
                emit(next, 1_u32);
            }
        }
    });
    let mut search = Search::new(air.with_space([0..3, 0..3, 0..5]));

    let cells = iproduct!(0..3, 0..3, 0..5).map(<[usize; 3]>::from);
    let caves = search.components(cells.filter(|&cell| is_air(cell)))?;
    let sizes: Vec<usize> = caves.iter().map(Vec::len).collect();
    println!("{} caves, of {sizes:?} cells", caves.len());

    let (start, at_end) = ([[0, 0, 0]], |&at: &[usize; 3]| at == [2, 2, 4]);
    println!("{} steps", search.cost(start, at_end)?.ok_or("no route")?);
    assert!(implicit_graph_check::compare(search.graph(), start, at_end)?.agrees());
    Ok(())
}
