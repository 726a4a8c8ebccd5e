//! Reading a nested list. The answer is the sum of the cells.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use itertools::Itertools;

use super::*;

pub(crate) fn nested_list(side: u32) -> Vec<Contender> {
    let grid = generate::weights(Shape::new(side, side), SEED);
    let text = serde_json::to_string(&grid.rows().collect_vec()).unwrap();
    let sum = |cells: &[u8]| cells.iter().map(|&cell| u32::from(cell)).sum::<u32>();
    Contest::new(text, |_| u32::try_from(grid.cells().iter().sum::<i64>()).ok())
        .with(GENERIC, move |text| Some(sum(text.parse::<Grid<u8>>().unwrap().cells())))
        .with(SERDE_JSON, move |text| {
            let rows: Vec<Vec<u8>> = serde_json::from_str(text).unwrap();
            Some(rows.iter().map(|row| sum(row)).sum())
        })
        .contenders
}
