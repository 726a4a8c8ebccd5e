//! Shortest paths for grid and state-space puzzles.
//!
//! Say what moves a puzzle has, and then ask a [`Search`]. It picks the solver, and returns a
//! [`SearchError`] where a number would be wrong. On a grid, the moves are often a one-line rule.
//!
//! ```
//! use implicit_graph::prelude::*;
//!
//! let maze: Grid<char> = "S#...\n...#E".parse()?;
//! let (start, end) = (maze.find(&'S').ok_or("no S")?, maze.find(&'E').ok_or("no E")?);
//! let walk = maze.walk_on(|&cell| cell != '#');
//! assert_eq!(Search::new(walk).cost_between(start, end)?, Some(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | A node is | Write |
//! |---|---|
//! | A cell | [`Grid::walk_on`](grid::Grid::walk_on) or [`Grid::graph`](grid::Grid::graph) |
//! | A cell and a small state | [`Grid::graph_with_state`](grid::Grid::graph_with_state) |
//! | A name in a list of edges | [`EdgeList`] |
//! | Anything else | A closure, with [`unweighted`], [`from_fn`], [`from_emit`] or [`from_moves`] |
//!
//! Each of them implements one trait, [`ImplicitGraph`], and so can a type of your own.
//!
//! [`Search`] lists the questions that can be asked, [`Solver`] the algorithms, and [`grid`] holds
//! positions, directions, a reader and pictures.
//!
//! The crate is `no_std` with `alloc` when its default feature, `std`, is off. The feature `rayon`
//! adds `Search::parallel`.

#![no_std]

extern crate alloc;
// As `derive`, but it asks nothing of type parameters, such as `Default` of a node.
#[macro_use]
extern crate derive_where;
#[cfg(any(feature = "std", test))]
extern crate std;

mod bulk;
mod distance_grid;
mod draw;
mod engine;
mod frontier;
pub mod grid;
mod guard;
mod model;
mod read;
mod rule;
mod run;
mod search;
mod store;

pub use model::{
    Algorithm, Bottleneck, Contracted, EdgeList, FnGraph, ImplicitGraph, Modular, Number, Octile,
    Probability, Reversed, Reversible, Route, SearchError, Solver, Space, SumLaw, Symmetric,
    Unnumbered, Weight, WeightFault, Widest, WithStartCosts, by_key, from_emit, from_fn,
    from_moves, unweighted,
};
pub use run::{Progress, Stats};
pub use search::Search;
pub use search::best_routes::BestRoutes;
pub use search::closest::{Approach, Closest};
pub use search::distance_map::DistanceMap;
pub use search::memory::Memory;
pub use search::nearest::Nearest;
pub use search::options::Options;
pub use search::routes_by_cost::RoutesByCost;

/// What nearly every puzzle needs: `use implicit_graph::prelude::*;`.
pub mod prelude {
    pub use crate::grid::{Dir, Dir8, Grid, Offset, Picture, Pos, Shape};
    pub use crate::{
        EdgeList, ImplicitGraph, Memory, Octile, Reversible, Route, Search, SearchError, Solver,
        Space, Symmetric, by_key, from_emit, from_fn, from_moves, unweighted,
    };
}
