// Tables, decimals and a maze in other symbols. It prints `0.7 [Header] Some(2) [1, 1, 1, 0]`.

use implicit_graph::grid::{Grid, Note, NoteKind, ReadErrorKind, Reader, Reading, Source};
use implicit_graph_puzzles::maze::{Maze, Symbols};
use implicit_graph_puzzles::weights::{Decimal, DecimalWeights, Moves, Sum};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Source::Bytes(b"id;x;y\n1;0,1;inf\n2;0,2;0,4");
    let Reading { grid, notes, .. } = Reader::new().index_column(true).read::<Decimal>(table)?;
    let kinds: Vec<NoteKind> = notes.iter().map(Note::kind).collect();
    assert_eq!(grid.cells()[1], Decimal::INFINITY);
    assert_eq!(Decimal::from(3).to_whole(), Some(3));
    let weights = DecimalWeights::new(grid, Moves::Four)?;
    let sum: Sum = weights.cost()?.ok_or("no route")?;
    assert_eq!(weights.skip_start().cost()?.ok_or("no route")?.to_string(), "0.6");

    let negative = DecimalWeights::new("1 -0.5".parse()?, Moves::Four);
    assert!(matches!(negative, Err(PuzzleError::NegativeDecimal { .. })));
    let far_apart = DecimalWeights::new("1e18 1e-30".parse()?, Moves::Four);
    assert!(matches!(far_apart, Err(PuzzleError::TooManyDigits { .. })));

    let markdown = "|1|2|\n|-|-|\n|3|4|";
    let doubt = markdown.parse::<Grid<u8>>().map_err(|error| error.kind());
    assert_eq!(doubt, Err(ReadErrorKind::AmbiguousHeader));
    assert_eq!(Reader::new().header(true).read_str::<u8>(markdown)?.cells(), [3, 4]);

    let symbols = Symbols::new().walls("X").start("@").goal("*");
    let tiles = symbols.read(&Reader::new(), Source::Stream(&mut &b"@X-\nX-*"[..]))?.grid;
    let steps = Maze::new(tiles, None, None)?.eight_ways().cost()?;

    let height = |cell: &str| ["_", "^"].iter().position(|&symbol| symbol == cell);
    let hills = Reader::new().pad('_').read_with(Source::Bytes(b"^^\n^"), "_ or ^", height)?.grid;
    println!("{sum} {kinds:?} {steps:?} {:?}", hills.cells());
    Ok(())
}
