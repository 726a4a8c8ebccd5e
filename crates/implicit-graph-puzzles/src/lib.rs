//! Grid puzzles as adapters of [`implicit_graph::ImplicitGraph`], built on its public API alone.
//!
//! | Module | Puzzle |
//! |---|---|
//! | [`knight`] | A knight that moves only rightward: a DAG, with a tuned kernel |
//! | [`arrows`] | Arrows that cost 1 to turn: 0/1 weights, with a tuned kernel |
//! | [`maze`] | A maze, counted in steps or in walls broken |
//! | [`weights`] | The least sum over a route's cells |
//! | [`movingai`] | Game maps with a fast searcher, and Moving AI's files |
//!
//! ```
//! use implicit_graph_puzzles::{Puzzle, knight::Knight};
//!
//! let knight = Knight::new("....\n....\n....".parse()?);
//! let route = knight.route()?.ok_or("no route")?;
//! assert_eq!(route.cost(), 3);
//! println!("{}", knight.picture(route.nodes()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod arrows;
mod decimal;
mod ends;
pub mod generate;
pub mod knight;
pub mod maze;
pub mod movingai;
mod puzzle;
mod symbols;
mod wall_cells;
pub mod weights;

pub use puzzle::{Puzzle, PuzzleError};
