//! The grid reader never panics, and gives the same for a stream as for bytes. A grid that it gives
//! is whole, reads back, and can be drawn.

#![no_main]

use std::fmt::{Debug, Display};
use std::io::Read;

use implicit_graph::grid::{FromCell, Layout, Picture, ReadError, Reader, Reading, Source};
use implicit_graph_puzzles::arrows::Arrow;
use implicit_graph_puzzles::maze::{Symbols, Tile};
use implicit_graph_puzzles::weights::Decimal;

fn check<T: FromCell + Display + Debug + PartialEq>(
    reader: &Reader,
    bytes: &[u8],
    read: impl Fn(&Reader, Source) -> Result<Reading<T>, ReadError>,
) {
    let result = read(reader, Source::Bytes(bytes));
    let (front, back) = bytes.split_at(bytes.len() / 3);
    assert_eq!(read(reader, Source::Stream(&mut front.chain(back))), result);
    let Reading { grid, notes, .. } = match result {
        Ok(reading) => reading,
        Err(error) => return assert!(error.to_string().len() < 500),
    };
    assert!(notes.iter().all(|note| note.to_string().starts_with("line ")));
    assert_eq!(grid.cells().len(), grid.shape().by_rows().count());
    assert!(Picture::new(&grid).to_string().lines().count() <= 201);
    let row = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>();
    let listed = format!("{:?}", grid.rows().map(row).collect::<Vec<_>>());
    if listed.is_ascii() && T::LAYOUT == Layout::Auto {
        assert_eq!(listed.parse(), Ok(grid));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let reader = match choice >> 3 & 15 {
        0 => Reader::new().layout(Layout::Auto),
        1 => Reader::new().layout(Layout::Separated),
        2 => Reader::new().layout(Layout::Verbatim),
        3 | 4 => Reader::new().size_line(choice & 8 == 0),
        5 | 6 => Reader::new().header(choice & 8 == 0),
        7 | 8 => Reader::new().index_column(choice & 8 == 0),
        9 => Reader::new().pad('1').max_cells(10_000),
        10 => Reader::new().max_cells(6),
        11 => Reader::new().layout(Layout::Spaced),
        12 => Reader::new().empty_cell("1"),
        13 => Reader::new().empty_cell("1").margins(choice < 128),
        14 => Reader::new().margins(choice < 128).skip_other_data().decimal_mark(','),
        _ => Reader::new(),
    };
    let symbols = Symbols::new().walls("X1|").start("@");
    let symbols = if choice < 128 { symbols } else { symbols.walls("X,").wall_cell("25") };
    match choice & 7 {
        0 => check::<char>(&reader, bytes, Reader::read),
        1 => check::<bool>(&reader, bytes, Reader::read),
        2 => check::<Arrow>(&reader, bytes, Reader::read),
        3 | 4 => check::<Tile>(&reader, bytes, Reader::read),
        5 => check(&reader, bytes, |reader, source| symbols.read(reader, source)),
        6 => check::<Decimal>(&reader, bytes, Reader::read),
        _ => check::<i64>(&reader, bytes, Reader::read),
    }
});
