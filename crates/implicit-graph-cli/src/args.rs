//! The command line's grammar and help.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use implicit_graph::Solver;
use implicit_graph::grid::{Layout, Pos, Reader};
use implicit_graph_puzzles::weights::Moves;

const EXAMPLES: &str = "\
Examples:
  echo '[[1,1,3],[3,2,2],[1,1,4]]' | gridpath arrows
  gridpath maze level.txt --path --svg level.svg
  gridpath weights matrix.csv --moves right-down --json
  gridpath generate knight --rows 100 --cols 200 --seed 1 | gridpath compare knight
  gridpath scen arena.map.scen

Exit status:
  0  answered, \"no route\" included
  1  a cross-check or a published length disagrees
  2  bad usage or bad input
  3  a search limit was reached";

/// Solves, draws and cross-checks grid puzzles.
///
/// Solving prints the least cost, or -1 where there is no route. A grid may be a nested list, rows
/// split by spaces, commas, semicolons or tabs, or rows of characters.
#[derive(Parser)]
#[command(name = "gridpath", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Solve(PuzzleCommand<SolveArgs>),
    /// Run every solver that applies beside petgraph's Dijkstra, and print a table
    #[command(subcommand, subcommand_value_name = "PUZZLE")]
    #[command(after_help = "Example:\n  gridpath compare arrows grid.txt --html race.html")]
    Compare(PuzzleCommand<CompareArgs>),
    /// Run a Moving AI scenario against its published lengths
    #[command(after_help = "Example:\n  gridpath scen arena.map.scen --map maps/arena.map")]
    Scen(ScenArgs),
    /// Print a random grid; the same seed always gives the same one
    #[command(after_help = "Example:\n  gridpath generate maze --rows 20 --cols 60 --seed 7")]
    Generate {
        /// The puzzle that the grid is for
        puzzle: Kind,
        /// The height
        #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(Reader::MAX_SIDE)))]
        rows: u32,
        /// The width
        #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(Reader::MAX_SIDE)))]
        cols: u32,
        /// The seed
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridpath completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A puzzle with its rules, and the options of the task `T` that is to be done with it.
#[derive(Subcommand)]
pub(crate) enum PuzzleCommand<T: Args> {
    /// Fewest moves of a rightward knight, from the top left to the bottom right
    ///
    /// Barriers are 1, true or #. Empty cells are 0, false or a dot.
    #[command(after_help = "Example:\n  echo '[[0,0,0,0],[0,0,0,0],[0,0,0,0]]' | gridpath knight")]
    Knight(Job<T>),
    /// Fewest arrows to turn, so that they lead from the top left to the bottom right
    ///
    /// Right, left, down and up are 1 2 3 4, > < v ^, → ← ↓ ↑, or R L D U.
    #[command(after_help = "Example:\n  printf '>>>\\n<<<\\n>>>' | gridpath arrows")]
    Arrows(Job<T>),
    /// Fewest steps through a maze
    ///
    /// Walls are # or 1, or the dark pixels of a PNG, BMP or PGM picture. Floor is a dot, 0 or a
    /// space. The start is S or A, and the goal is E, G or B. With no marks, they are the top left
    /// and bottom right corners, or else the two openings in the outer wall.
    #[command(after_help = "Example:\n  printf 'S#...\\n...#E' | gridpath maze")]
    Maze(MazeArgs<T>),
    /// Least sum over a route's cells, from the top left to the bottom right
    ///
    /// Cells are whole numbers, decimals, or inf for one that cannot be entered. They may be
    /// negative if the moves are right-down.
    #[command(after_help = "Example:\n  printf '131\\n151' | gridpath weights --moves right-down")]
    Weights(WeightsArgs<T>),
}

#[derive(Args)]
pub(crate) struct Job<T: Args> {
    #[command(flatten)]
    pub(crate) task: T,
    #[command(flatten)]
    pub(crate) input: InputArgs,
}

#[derive(Args)]
pub(crate) struct MazeArgs<T: Args> {
    /// Count the walls entered instead of the steps
    #[arg(long)]
    pub(crate) break_walls: bool,
    /// Which ways a route may go; a diagonal is one step, and may pass between two walls
    #[arg(long, default_value = "four", value_parser = one_of([("four", 4_u8), ("eight", 8)]))]
    pub(crate) moves: u8,
    /// The walls, one character each; every other cell is then floor, apart from the ends
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub(crate) walls: Option<String>,
    /// What marks the start
    #[arg(long, value_name = "CHARS")]
    pub(crate) start: Option<String>,
    /// What marks the goal
    #[arg(long, value_name = "CHARS")]
    pub(crate) goal: Option<String>,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) job: Job<T>,
}

#[derive(Args)]
pub(crate) struct WeightsArgs<T: Args> {
    /// Which ways a route may go
    #[arg(long, default_value = "four", value_parser = one_of([("four", Moves::Four), ("right-down", Moves::RightDown)]))]
    pub(crate) moves: Moves,
    /// Leave the first cell out of the sum
    #[arg(long)]
    pub(crate) skip_start: bool,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) job: Job<T>,
}

#[derive(Args)]
pub(crate) struct CellArgs {
    /// Start here; rows and columns count from 0
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    pub(crate) from: Option<Pos>,
    /// End here
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    pub(crate) to: Option<Pos>,
    /// The whole value of a cell that cannot be entered, such as 255 or nan; may be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub(crate) wall_cell: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct InputArgs {
    /// The grid; with none, or with -, standard input is read
    #[arg(help_heading = None)]
    pub(crate) file: Option<PathBuf>,
    /// Whether the first line gives the size, where it could also be a row
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub(crate) size_line: Option<bool>,
    /// Whether a table's first row names its columns
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub(crate) header: Option<bool>,
    /// Whether a table's first column names its rows
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub(crate) index_column: Option<bool>,
    /// Whether blank rows and columns at the edge are a margin, and not cells
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub(crate) margins: Option<bool>,
    /// Read a list even if other numbers, such as its ends, stand beside it
    #[arg(long)]
    pub(crate) skip_other_data: bool,
    /// The mark before the decimals, in a number such as 1.500
    #[arg(long, value_name = "MARK", value_parser = one_of([(".", '.'), (",", ',')]))]
    pub(crate) decimal_mark: Option<char>,
    /// Fill out short rows with this cell
    #[arg(long, value_name = "CHAR")]
    pub(crate) pad: Option<char>,
    /// What the empty cells of a table hold
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub(crate) empty_cell: Option<String>,
    /// What a cell is: all between separators, each character, or every second character
    #[arg(long, value_parser = one_of([("auto", Layout::Auto), ("separated", Layout::Separated), ("verbatim", Layout::Verbatim), ("spaced", Layout::Spaced)]))]
    pub(crate) layout: Option<Layout>,
}

#[derive(Args)]
pub(crate) struct SolveArgs {
    /// The solver; with none, a tuned kernel answers where only the cost is asked for
    #[arg(long, value_name = "NAME", value_parser = one_of(Solver::ALL.iter().map(|&solver| (solver.name(), solver))))]
    pub(crate) solver: Option<Solver>,
    /// Also check the answer, and every solver, against petgraph
    #[arg(long)]
    pub(crate) check: bool,
    /// Draw the route after the answer
    #[arg(long, conflicts_with = "json")]
    pub(crate) path: bool,
    /// Save a picture of the route; with -, print it, and the answer on standard error
    #[arg(long, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
    /// Save the route as a PNG, drawn on the input if that is a picture
    #[arg(long, value_name = "FILE", conflicts_with = "svg")]
    pub(crate) png: Option<PathBuf>,
    /// Shade each cell of the SVG by its cost
    #[arg(long, requires = "svg")]
    pub(crate) shade: bool,
    /// Print one JSON object with the cost and the route
    #[arg(long)]
    pub(crate) json: bool,
    /// Give up after discovering this many nodes
    #[arg(long, value_name = "N")]
    pub(crate) max_nodes: Option<usize>,
}

#[derive(Args)]
pub(crate) struct CompareArgs {
    /// Save a page on which the solvers race; with -, print it, and the table on standard error
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
    /// Give up if the start reaches more nodes than this, in place of the cross-check's own limit
    #[arg(long, value_name = "N")]
    pub(crate) max_nodes: Option<usize>,
}

#[derive(Args)]
pub(crate) struct ScenArgs {
    /// The .scen file
    pub(crate) file: PathBuf,
    /// The .map file, if it is not where the scenario says or beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) map: Option<PathBuf>,
    /// Give up if a query discovers more than this many nodes
    #[arg(long, value_name = "N")]
    pub(crate) max_nodes: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Kind {
    Knight,
    Arrows,
    Maze,
    Weights,
}

/// A parser for values that are chosen by name.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let (names, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    PossibleValuesParser::new(&names).try_map(move |given| {
        names.iter().position(|&name| name == given).map(|place| values[place]).ok_or("unknown")
    })
}

fn parse_pos(text: &str) -> Result<Pos, &'static str> {
    let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Vec<_>>();
    let [Ok(row), Ok(col)] = numbers[..] else { return Err("give ROW,COL from 0, such as 2,5") };
    Ok(Pos::new(row, col))
}
