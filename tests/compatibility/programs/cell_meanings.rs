// Saying what cells mean. It prints `Some(2) 2 7 [Kept, Symbols] [1, 0, 0, 0, 0, 1]`.

use implicit_graph::grid::{FromCell, Grid, Layout, Note, NoteKind, Reader, Source};
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::maze::{Maze, Symbols};
use implicit_graph_puzzles::weights::{DecimalWeights, Moves, read_with_walls};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sheet = Source::Bytes(b"S,255,S\n,255,\n7,,E");
    let tiles = Symbols::new().wall_cell("255").read(&Reader::new().empty_cell("0"), sheet)?.grid;
    let maze = Maze::with_several_ends(tiles, None, None)?;
    let (steps, starts) = (maze.cost()?, maze.starts().len());

    let raster = read_with_walls(&Reader::new(), Source::Bytes(b"1 -9999\n2 4"), &["-9999"])?.grid;
    let sum = DecimalWeights::new(raster, Moves::Four)?.cost()?.ok_or("no route")?;

    assert!("5,6,7\n8,,9".parse::<Grid<u8>>().is_err_and(|error| error.is_empty_cell()));
    let spaced: Grid<char> = Reader::new().layout(Layout::Spaced).read_str("#   #")?;
    assert_eq!(spaced.cells(), ['#', ' ', '#']);

    let other = |cell: &str| char::from_cell(cell).map(|_| false);
    let text = Source::Bytes(b"#,~\n,\n~,#");
    let mut reading = Reader::new()
        .empty_cell(".")
        .read_with_fallback(text, "a symbol", bool::from_cell, other)?
        .map(|&is_wall| u8::from(is_wall));
    reading.notes.push(Note::new(NoteKind::Symbols, "every unknown symbol is floor"));
    let kinds: Vec<NoteKind> = reading.notes.iter().map(Note::kind).collect();
    assert_eq!(kinds[0], NoteKind::Kept);
    println!("{steps:?} {starts} {sum} {kinds:?} {:?}", reading.grid.cells());
    Ok(())
}
