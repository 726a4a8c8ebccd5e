//! The grid reader never panics, and a grid that it gives is whole, reads back, and can be drawn.

#![no_main]

use std::fmt::{Debug, Display};

use implicit_graph::grid::{FromCell, Grid, Layout, Picture, Reader};
use implicit_graph_puzzles::{arrows::Arrow, maze::Tile};

fn read<T: FromCell + Display + Debug + PartialEq>(reader: &Reader, bytes: &[u8]) {
    let grid: Grid<T> = match reader.read_bytes(bytes) {
        Ok(grid) => grid,
        Err(error) => return assert!(error.to_string().len() < 500),
    };
    assert_eq!(grid.cells().len(), grid.shape().by_rows().count());
    assert!(Picture::new(&grid).to_string().lines().count() <= 201);
    let quote =
        |cell: &T| if cell.to_string() == "'" { "\"'\"".into() } else { format!("'{cell}'") };
    let row = |row: &[T]| format!("[{}]", row.iter().map(quote).collect::<Vec<_>>().join(","));
    let listed = format!("[{}]", grid.rows().map(row).collect::<Vec<_>>().join(","));
    if listed.is_ascii() && T::LAYOUT == Layout::Auto {
        assert_eq!(listed.parse(), Ok(grid));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let reader = match choice >> 3 & 7 {
        0 => Reader::new().layout(Layout::Auto),
        1 => Reader::new().layout(Layout::Separated),
        2 => Reader::new().layout(Layout::Verbatim),
        3 => Reader::new().size_line(true),
        4 => Reader::new().size_line(false),
        5 => Reader::new().max_cells(6),
        _ => Reader::new(),
    };
    match choice & 7 {
        0 => read::<char>(&reader, bytes),
        1 => read::<bool>(&reader, bytes),
        2 | 3 => read::<Arrow>(&reader, bytes),
        4 | 5 => read::<Tile>(&reader, bytes),
        _ => read::<i64>(&reader, bytes),
    }
});
